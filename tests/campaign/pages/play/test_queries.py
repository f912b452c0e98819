"""No page asks the database more as the campaign grows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.services import invitations
from campaign.services.engagements import reseat
from campaign.services.letters import send_letter
from campaign.services.notices import Kind, tell
from rules.campaign.orders import Hold, March
from tests.campaign.clubs import Club, army, small_war

PATHS = [
    *("", "?army=legions-0", "?place=etruria-0", "pulse/", "orders/", "orders/1/", "realm/"),
    *("armies/legions-0/", "places/rome-0/", "politics/", "letters/", "reports/", "standings/"),
    "briefing/",
]


def front(size):
    """So many Roman places, each with an army, and an Etruscan one facing it."""
    pairs = [(side, n) for side in ("rome", "etruria") for n in range(size)]
    return small_war(
        sides=[
            {"key": key, "name": key, "colour": colour, "emblem": "star", "capital": f"{key}-0"}
            for key, colour in (("rome", "red"), ("etruria", "blue"))
        ],
        places=[
            {"key": f"{side}-{n}", "name": f"{side} {n}", "lon": n, "lat": len(side), "owner": side}
            for side, n in pairs
        ],
        routes=[{"from": f"rome-{n}", "to": f"etruria-{n}", "cost": 1} for n in range(size)],
        armies=[
            army(f"{'legions' if side == 'rome' else 'host'}-{n}", side, f"{side}-{n}", 8)
            for side, n in pairs
        ],
        garrisons={},
    )


def counts(club, client):
    def count(path):
        url = club.campaign.get_absolute_url() + path
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    count("")  # the first page after a change reads the position, which is then remembered
    return {path: count(path) for path in PATHS}


def counts_at(size, client_for, person):
    """With orders open, and then with a battle at every place."""
    club = Club.found(front(size))
    for n in range(size):
        invitations.add_member(club.campaign, club.organiser, person(f"member-{n}"))
        send_letter(club.campaign, club.etruscan, "rome", "Go home.")
        club.order(club.roman, Hold(army=f"legions-{n}"))
        club.order(club.etruscan)
        club.pass_deadline()
    marches = [March(army=f"legions-{n}", path=(f"etruria-{n}",)) for n in range(size)]
    for n in range(size):
        club.order(club.roman, *marches[: n + 1])
    client = client_for(club.roman)
    giving_orders = counts(club, client)
    club.pass_deadline()
    assert club.campaign.engagements.count() == size
    return giving_orders, counts(club, client)


def test_more_places_armies_turns_letters_and_battles_take_no_more_queries(client_for, person):
    assert counts_at(4, client_for, person) == counts_at(1, client_for, person)


def test_telling_more_members_takes_no_more_queries(club):
    def count(members):
        with CaptureQueriesContext(connection) as queries:
            tell(club.campaign, members, Kind.GAME, "Bring dice.")
        return len(queries)

    everybody = list(club.campaign.members.all())

    assert count(everybody) == count(everybody[:2])


def test_reseating_leaves_alone_the_games_whose_players_are_the_same(club):
    revision = club.give_battle().revision

    reseat(club.campaign)

    assert club.engagement.table.revision == revision
