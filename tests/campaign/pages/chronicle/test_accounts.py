import io

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.services import commentaries, departures
from games.errors import Stale
from rules.reasons import Refusal
from tests.campaign.pages.chronicle.wars import address, photograph, play_to_the_end, words


def write(club, user, text="I came, I saw.", turn=1, **options):
    return commentaries.write(club.campaign, user, turn, text, **options)


def test_an_account_and_its_photograph_are_posted_and_anybody_can_see_them(club, read, client_for):
    upload = SimpleUploadedFile("table.jpg", photograph((3200, 1600)))
    form = {"turn": 1, "text": "I came, I saw.", "photograph": upload}
    client_for(club.roman).post(address(club, "accounts/new/"), form)
    assert "I came, I saw. roman, for Rome" in words(read(None))
    picture = read(None, f"accounts/{club.campaign.commentaries.get().pk}/photograph/")
    assert Image.open(io.BytesIO(picture.content)).size == (1600, 800)


def test_an_account_is_text_and_never_markup(club, read):
    write(club, club.roman, "<script>alert(1)</script>")
    assert "&lt;script&gt;alert(1)" in read(club.etruscan).text


def test_a_sealed_account_is_kept_to_its_side_and_the_umpire_until_the_end(club, read):
    account = write(club, club.roman, "We feint north.", photograph=photograph(), sealed=True)

    def readers():
        people = {
            name: getattr(club, name) for name in ("roman", "umpire", "etruscan", "organiser")
        }
        people["spectator"] = None
        told = {name for name, user in people.items() if "We feint north" in read(user).text}
        picture = f"accounts/{account.pk}/photograph/"
        assert told == {name for name in people if read(people[name], picture).status_code == 200}
        return told

    assert readers() == {"roman", "umpire"}
    assert "We feint north" not in read(club.roman, "?as=public").text
    play_to_the_end(club)
    assert readers() == {"roman", "umpire", "etruscan", "organiser"}


def test_a_player_who_gives_up_a_side_cannot_reach_its_sealed_accounts(club, read):
    account = write(club, club.roman, sealed=True)
    club.seat(club.roman)
    assert read(club.roman, f"accounts/{account.pk}/").status_code == 409


def test_changing_an_account_keeps_its_photograph(club):
    account = write(club, club.roman, photograph=photograph())
    write(club, club.roman, "I conquered.", revising=account.pk)
    kept = club.campaign.commentaries.get()
    assert (kept.text, bytes(kept.photograph)) == ("I conquered.", account.photograph)


def test_only_its_writer_can_change_an_account_but_the_organiser_can_remove_it(club):
    account = write(club, club.roman)
    with pytest.raises(PermissionDenied):
        write(club, club.organiser, revising=account.pk)
    with pytest.raises(PermissionDenied):
        commentaries.remove(club.campaign, club.etruscan, account.pk)
    commentaries.remove(club.campaign, club.organiser, account.pk)
    with pytest.raises(Stale):
        write(club, club.roman, revising=account.pk)


def test_a_spectator_cannot_write(club, person):
    with pytest.raises(PermissionDenied):
        write(club, person("passer-by"))


@pytest.mark.parametrize("fault", [{"text": " \r\n"}, {"text": "a" * 10_001}, {"turn": 2}])
def test_an_empty_overlong_or_premature_account_is_refused(club, fault):
    with pytest.raises(Refusal):
        write(club, club.roman, **fault)


def test_a_file_that_is_no_picture_is_refused_and_the_text_comes_back(club, client_for):
    form = {
        "turn": 1,
        "text": "Long thought over.",
        "photograph": SimpleUploadedFile("a.jpg", b"no"),
    }
    page = client_for(club.roman).post(address(club, "accounts/new/"), form)
    assert page.status_code == 400
    assert "is not a JPEG" in page.text
    assert "Long thought over." in page.text


def test_each_member_has_a_limit_of_photographs(club, monkeypatch):
    monkeypatch.setattr(commentaries, "MOST_PHOTOGRAPHS", 1)
    write(club, club.roman)
    write(club, club.roman, photograph=photograph())
    write(club, club.etruscan, photograph=photograph())
    with pytest.raises(Refusal, match="photographs"):
        write(club, club.roman, photograph=photograph())


def test_deleting_an_account_keeps_the_words_without_the_name(club, read):
    write(club, club.roman)
    departures.delete_account(club.roman)
    assert "I came, I saw. A former member, for Rome" in words(read(None))
