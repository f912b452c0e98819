"""Changing what is hidden changes nothing in what a rival or a spectator is sent."""

import re
from decimal import Decimal

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from campaign.models import Campaign
from campaign.services import commentaries, game_dates, scales
from campaign.services.umpire.corrections import correct
from games import services as games
from rules.campaign.corrections import ChangeTreasury
from rules.campaign.orders import March
from tests.campaign.clubs import army
from tests.campaign.pages.chronicle.wars import address, photograph, short_war, win_at_veii

CHRONICLE = ("", "replay/", "dice/", "dice.csv", "results.csv", "standings.csv")
GAMES = ("", "1-veii/", "1-veii/sheet/", "1-veii/scale/")
# The reader's own id differs too, since PostgreSQL's sequences are not rolled back.
_TOKEN = re.compile(r'\b[A-Za-z0-9]{64}\b|data-viewer="\d+"')


def pages(club, client):
    games_page = f"/campaigns/{club.campaign.slug}/games/"
    paths = [address(club, page) for page in CHRONICLE] + [games_page + page for page in GAMES]
    replies = {path: client.get(path) for path in paths}
    return {path: (it.status_code, _TOKEN.sub("", it.text)) for path, it in replies.items()}


def war(client_for, *, legions, horde_goes_to, scheming):
    """What each reader is sent while the battle of Veii is being arranged, and a turn after it."""
    armies = [
        army("legions", "rome", "ostia", legions),
        army("horde", "rome", "rome", legions),
        army("host", "etruria", "veii", 16, "Reg Sp(O)"),
        army("hillmen", "samnites", "samnium", 6, "Reg Ax(O)"),
    ]
    club = short_war(turns=6, armies=armies)
    campaign, readers = club.campaign, ("samnite", "organiser", "roman")
    clients = {name: client_for(getattr(club, name)) for name in readers}
    clients["spectator"] = client_for()

    table = club.give_battle()
    if scheming:
        scales.ask_for_scale(campaign, club.roman, "1-veii", 50)
        game_dates.offer_dates(campaign, club.roman, "1-veii", [club.fresh().deadline])
        games.add_note(table, games.Person(club.roman), "Our left is weak", photograph())
        commentaries.write(campaign, club.roman, 1, "A feint", photograph=photograph(), sealed=True)
    before = {name: pages(club, client) for name, client in clients.items()}

    club.report(club.roman, club.roman_victory())
    games.confirm(table, games.Person(club.etruscan))
    club.attend()
    if scheming:
        correct(campaign, club.umpire, [ChangeTreasury(side="rome", treasury=Decimal(9))], "A slip")
    club.order(club.roman, March(army="horde", path=horde_goes_to))
    club.pass_deadline()
    return {name: (before[name], pages(club, client)) for name, client in clients.items()}


@time_machine.travel(timezone.now(), tick=False)
def test_a_rival_or_a_spectator_learns_no_secret_from_any_page_or_file(db, client_for):
    with transaction.atomic():
        one = war(client_for, legions=24, horde_goes_to=("ostia",), scheming=False)
        transaction.set_rollback(True)
    other = war(client_for, legions=31, horde_goes_to=("ostia", "antium"), scheming=True)
    assert one.pop("roman") != other.pop("roman")
    assert one == other


@pytest.mark.parametrize("page", ["", "replay/"])
def test_nobody_can_borrow_another_sides_eyes(club, read, page):
    for user in (club.etruscan, club.spare, club.organiser):
        for viewpoint in ("all", "side-rome"):
            assert read(user, f"{page}?as={viewpoint}").status_code == 403


def test_a_players_public_version_says_what_a_spectators_does(club, read):
    table = win_at_veii(club)
    games.add_note(table, games.Person(club.roman), "Our left is weak")
    for page, part in (("", "chapters"), ("replay/", "film")):
        own, public = (
            read(club.roman, f"{page}{viewpoint}").context[part] for viewpoint in ("", "?as=public")
        )
        spectators = read(None, page).context[part]
        assert told(own) != told(public) == told(spectators)


def told(content):
    if isinstance(content, dict):
        return content
    return [(passage.lines, passage.report) for chapter in content for passage in chapter.passages]


def test_a_private_campaigns_chronicle_is_closed_to_outsiders(club, read, person):
    Campaign.objects.update(public=False)
    assert {read(person("passer-by"), page).status_code for page in CHRONICLE} == {403}
