"""Short histories to read."""

import csv
import io
import re

from PIL import Image

from games import services as games
from tests.campaign.clubs import Club, small_war


def short_war(turns=2, **changes):
    return Club.found(small_war(settings={"last_turn": turns}, **changes), public=True)


def win_at_veii(club, destroyed=4):
    """Turn 1: the legions beat the host, which falls back to Clusium. Returns the game."""
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(destroyed))
    games.confirm(table, games.Person(club.etruscan))
    club.attend()
    return table


def play_to_the_end(club):
    while not club.fresh().finished:
        if club.campaign.phase == "orders":
            for user in club.players:
                club.order(user)
        club.pass_deadline()


def address(club, page=""):
    return f"/campaigns/{club.campaign.slug}/chronicle/{page}"


def words(response):
    """What a page says, without its markup."""
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]*>", "", response.text.split("<main", 1)[1]).split())


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def photograph(size=(40, 30)):
    picture = io.BytesIO()
    Image.new("RGB", size, "green").save(picture, "JPEG")
    return picture.getvalue()
