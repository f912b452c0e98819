"""A campaign with something in every table that an export holds."""

import io
import json
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone
from PIL import Image

from campaign.services import arrangements, commentaries, game_dates, letters
from campaign.services.copies import export_campaign, import_campaign
from campaign.services.umpire import corrections, proxies, resolving, rewinding
from games import services as games
from rules.campaign.corrections import ChangeTreasury
from rules.campaign.orders import March, OnArrival
from tests.campaign.clubs import Club
from tests.games.club import play


def photograph():
    file = io.BytesIO()
    Image.new("RGB", (8, 6), "red").save(file, "PNG")
    return file.getvalue()


def in_mid_campaign():
    """Turn 2, after a rewind, with an assault that has a date and a deputy."""
    club = Club.found(slug="small-war")
    campaign, umpire, roman = club.campaign, club.umpire, games.Person(club.roman)
    letters.send_letter(campaign, club.roman, "etruria", "Yield, or else. Ἄγε δή!")
    letters.send_letter(campaign, club.etruscan, None, "Between ourselves, umpire")
    resolving.resolve_now(campaign, umpire, "Too soon")
    rewinding.rewind(campaign, umpire, 1, "It was too soon")
    purse = ChangeTreasury(side="rome", treasury=Decimal("62.5"))
    corrections.correct(campaign, umpire, [purse], "A gift")

    club.order(club.etruscan, March(army="host", path=("clusium", "arretium", "perusia")))
    club.pass_deadline()
    assault = March(army="legions", path=("veii", "clusium"), on_arrival=OnArrival.ASSAULT)
    proxies.enter_orders(campaign, umpire, "rome", [assault], "By telephone")
    club.pass_deadline()

    key, table = club.engagement.key, club.engagement.table
    arrangements.arrange(campaign, club.etruscan, key, "deputy", club.member(club.spare))
    evening = (timezone.now() + timedelta(days=2)).replace(microsecond=0)
    game_dates.offer_dates(campaign, club.roman, key, [evening])
    game_dates.accept_date(campaign, club.etruscan, key, evening)
    table.refresh_from_db()
    play(table, club.roman, 1)
    games.add_note(table, roman, "The walls", photograph())
    commentaries.write(campaign, club.roman, 1, "I came", photograph=photograph(), sealed=True)
    club.fresh()
    return club


def finish(club):
    while not club.fresh().finished:
        resolving.resolve_now(club.campaign, club.umpire, "Time presses")
    return club


def document_of(campaign):
    return json.loads(export_campaign(campaign, None))


def imported(document, by=None, **options):
    return import_campaign(io.BytesIO(json.dumps(document).encode()), by, **options)


def before_its_import(document):
    """A copy's export, less the notice that told its members of the import."""
    *notices, last = document["notices"]
    assert "has imported this campaign" in last["text"]
    recipients = [each for each in document["recipients"] if each["notice"] <= len(notices)]
    return document | {"notices": notices, "recipients": recipients}
