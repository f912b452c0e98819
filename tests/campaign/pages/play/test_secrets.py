"""Changing a hidden fact leaves a rival's pages the same."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from campaign import store
from campaign.models import Campaign
from campaign.services import campaigns
from campaign.services.letters import send_letter
from rules.campaign.orders import March, Stance
from rules.campaign.state import Objective, ScheduledEvent

PATHS = [
    *("", "?army=legions", "?army=legions&to=arretium", "?army=hillmen", "?place=samnium"),
    *("?place=clusium", "?suggest", "pulse/", "orders/", "orders/1/", "armies/legions/"),
    *("armies/hillmen/", "places/clusium/", "places/samnium/", "realm/", "politics/", "letters/"),
    *("reports/1/", "reports/2/", "standings/", "briefing/", "rules/"),
]
TOKEN = re.compile(r'(csrfmiddlewaretoken" value=|X-CSRFToken": )"\w+"')


def alter(club, table, key, **changes):
    state = club.state
    rows = getattr(state, table)
    after = replace(state, **{table: {**rows, key: replace(rows[key], **changes)}})
    store.save(club.campaign, state, after)


def change_every_hidden_fact(club):
    club.order(club.etruscan, March(army="host", path=("arretium",)))
    send_letter(club.campaign, club.etruscan, "samnites", "Come quickly.")
    aim = Objective(text="Burn Rome", places=("rome",), prestige=9)
    alter(club, "sides", "etruria", treasury=Decimal(999), briefing="Lie", objectives=(aim,))
    alter(club, "holdings", "clusium", stores=1)
    general, troops = club.state.armies["hillmen"].units
    horde = general, replace(troops, count=90)
    alter(club, "armies", "hillmen", name="Horde", units=horde, stance=Stance.AVOID_BATTLE)
    [militia] = club.state.armies["garrison-clusium"].units
    alter(club, "armies", "garrison-clusium", units=(replace(militia, count=9, name="Heroes"),))
    relief = ScheduledEvent(key="relief", turn=4, text="Help is near", side="etruria")
    store.save(club.campaign, club.state, replace(club.state, scheduled={"relief": relief}))
    Campaign.objects.update(seed="0" * 64)


@pytest.fixture
def everything(club, client_for):
    def everything(user, paths=PATHS):
        client, base = client_for(user), club.campaign.get_absolute_url()
        replies = {path: client.get(base + path) for path in paths}
        return {path: (it.status_code, TOKEN.sub("", it.text)) for path, it in replies.items()}

    return everything


def test_hidden_facts_change_no_page_of_a_rival_or_a_spectator(club, everything):
    campaigns.describe(club.campaign, club.organiser, name="Open", public=True)
    club.lay_siege()
    outsiders = club.roman, None
    telling = "", "armies/hillmen/", "places/clusium/", "letters/", "briefing/"
    before, umpires = list(map(everything, outsiders)), everything(club.umpire, telling)

    change_every_hidden_fact(club)

    assert list(map(everything, outsiders)) == before
    assert all(page != umpires[path] for path, page in everything(club.umpire, telling).items())


def test_a_hidden_army_gets_the_same_answer_as_one_that_does_not_exist(club, read):
    hidden, unreal = (read(club.roman, f"armies/{key}/") for key in ("hillmen", "nobody"))

    assert (hidden.status, hidden.text) == (unreal.status, unreal.text)


def test_a_rivals_march_out_of_sight_is_not_in_the_report(club, read):
    club.order(club.etruscan, March(army="host", path=("clusium", "arretium")))
    club.pass_deadline()

    assert "marched from Veii to Arretium" in read(club.etruscan, "reports/1/").text
    assert "Arretium" not in read(club.roman, "reports/1/").text


def test_a_private_campaign_shows_a_stranger_nothing(club, everything, person):
    assert {status for status, _ in everything(person("stranger")).values()} == {403}
    assert {status for status, _ in everything(None).values()} == {302}
