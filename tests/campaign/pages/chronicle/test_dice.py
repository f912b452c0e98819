import hashlib
import html
import re
import subprocess
import sys

import pytest

from campaign.models import Campaign
from campaign.pages.chronicle.audit import Finding, audit
from campaign.services.locking import changing
from campaign.services.seeds import replace_seed
from games.models import Entry
from rules.campaign.orders import March
from tests.campaign.pages.chronicle.wars import play_to_the_end, words


def fight(club):
    """The armies meet head on, which is a tie to be diced, and the computer plays the battle."""
    club.order(club.etruscan, March(army="host", path=("ostia",)))
    club.give_battle()
    club.pass_deadline()


@pytest.fixture
def finished(club):
    fight(club)
    play_to_the_end(club)
    return club.campaign


def changed(values):
    return [values[0] % 6 + 1, *values[1:]]


def test_until_the_end_nobody_sees_more_than_the_hash(club, read):
    fight(club)
    for user in (club.roman, club.umpire, club.organiser, None):
        page = read(user, "dice/").text
        assert hashlib.sha256(club.campaign.seed.encode()).hexdigest() in page
        assert club.campaign.seed not in page
        assert read(user, "dice.csv").status_code == (403 if user else 302)


def test_at_the_end_the_dice_of_the_map_and_the_tables_are_found_sound(club, finished, read):
    page = words(read(None, "dice/"))
    assert "The dice are sound" in page
    assert finished.seed in page
    assert {bool(throw.game) for throw in audit(finished).throws} == {True, False}


def test_a_die_altered_on_the_map_is_found(club, finished, read):
    record = finished.records.exclude(rolls=[]).first()
    record.rolls[0]["values"] = changed(record.rolls[0]["values"])
    record.save()
    page = words(read(club.roman, "dice/"))
    assert "Something does not match" in page
    assert "and 1 did not" in page


def test_a_die_altered_in_a_game_is_found(finished):
    entry = Entry.objects.exclude(throws=[]).last()
    entry.throws[0]["values"] = changed(entry.throws[0]["values"])
    entry.save()
    assert [throw.roll.purpose for throw in audit(finished).wrong] == [entry.throws[0]["purpose"]]


def test_a_seed_that_was_swapped_does_not_match_the_hash(club, finished, read):
    Campaign.objects.update(seed="0" * 64)
    assert "The seed does not match the published hash" in words(read(club.roman, "dice/"))


def test_typed_dice_are_counted_apart(finished):
    entry = Entry.objects.exclude(throws=[]).last()
    entry.throws[0]["values"], entry.typed_dice = changed(entry.throws[0]["values"]), True
    entry.save()
    checked = audit(finished)
    assert (checked.passed, checked.findings[Finding.TYPED]) == (True, len(entry.throws))


def test_a_copy_says_which_dice_it_cannot_check(club, read):
    fight(club)
    with changing(club.campaign):
        replace_seed(club.campaign)
    play_to_the_end(club)
    page = words(read(club.roman, "dice/"))
    assert "The dice that can be checked are sound" in page
    assert "cannot be checked here" in page


def test_a_noted_hash_is_compared_whatever_its_case(club, read):
    start = club.campaign.seed_hash[:12].upper()
    assert "That is this campaign’s hash" in words(read(None, f"dice/?noted=+{start}"))
    assert "That is not this campaign’s hash" in words(read(None, f"dice/?noted={'0' * 64}"))
    assert "Give 8 to 64" in words(read(None, "dice/?noted=zz"))


def test_the_script_on_the_page_checks_the_downloaded_throws(club, finished, read, tmp_path):
    script = html.unescape(re.search("<pre>(.*)</pre>", read(club.roman, "dice/").text, re.S)[1])
    throws = read(club.roman, "dice.csv").content

    def check(content):
        (tmp_path / "dice.csv").write_bytes(content)
        command = [sys.executable, "-c", script, tmp_path / "dice.csv"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    count = len(audit(finished).throws)
    assert check(throws) == f"Hash: {finished.seed_hash}\n{count} throws, 0 dice wrong\n"
    assert ", 1 dice wrong" in check(re.sub(rb'\d"\r\n$', b'9"\r\n', throws))
