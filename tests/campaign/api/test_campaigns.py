from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from campaign.accounts.tokens import issue_token
from campaign.services import campaigns, invitations
from campaign.services.umpire.corrections import correct
from rules.campaign.corrections import ChangeTreasury
from rules.campaign.orders import March
from tests.campaign.clubs import Club, small_war

MARCH = {"army": "legions", "kind": "march", "path": ["antium"]}


@pytest.fixture
def call(club, api_for):
    def call(user, method, path="", body=None):
        url = f"/api/v1/campaigns/{club.campaign.slug}/{path}"
        return getattr(api_for(user), method)(url, body)

    return call


def test_a_token_opens_the_summary(club):
    client = APIClient(headers={"Authorization": f"Token {issue_token(club.roman)}"})

    summary = client.get(f"/api/v1/campaigns/{club.campaign.slug}/").json()

    assert summary.items() >= {"turn": 1, "phase": "orders", "paused": False}.items()
    assert (summary["resolved_at"], summary["revealed_seed"]) == (None, None)


def test_a_private_campaign_is_closed_to_strangers_until_it_is_made_public(club, call, person):
    assert (call(None, "get").status_code, call(person("other"), "get").status_code) == (401, 403)

    campaigns.describe(club.campaign, club.organiser, name="Open", public=True)

    seen = call(None, "get", "view/").json()
    assert (seen["side"], seen["armies"], seen["realm"]) == (None, [], None)


def test_c16_the_view_holds_own_armies_and_only_a_band_for_those_next_door(club, call):
    seen = call(club.roman, "get", "view/").json()

    armies = {each["key"]: each for each in seen["armies"]}
    assert (seen["side"], set(armies)) == ("rome", {"legions", "host"})
    assert (armies["host"]["place"], armies["host"]["units"]) == ("veii", None)
    assert {"from": "perusia", "to": "samnium", "cost": 4}.items() <= seen["routes"][-1].items()


def test_a_rivals_orders_change_no_reply(club, call):
    paths = ["", "view/", "orders/", "ledger/", "standings/", "reports/1/", "orders/suggested/"]
    before = [call(club.etruscan, "get", path).content for path in paths]

    club.order(club.roman, March(army="legions", path=("veii",)), ready=True)

    assert [call(club.etruscan, "get", path).content for path in paths] == before


def test_orders_that_are_put_are_got_back_with_a_receipt(club, call):
    put = call(club.roman, "put", "orders/", {"turn": 1, "ready": True, "orders": [MARCH]}).json()

    assert call(club.roman, "get", "orders/").json() == put
    assert (put["orders"], put["ready"]) == ([MARCH], True)
    assert call(club.roman, "get", "orders/revisions/").json()[0]["receipt"] == put["receipt"]


@pytest.mark.parametrize(
    "order",
    [
        MARCH | {"path": ["samnium"]},
        MARCH | {"path": ["atlantis"]},
        MARCH | {"path": "antium"},
        MARCH | {"army": "host"},
        MARCH | {"kind": "fly"},
        MARCH | {"pth": ["rome"]},
        {"kind": "march"},
        7,
    ],
)
def test_a_bad_order_is_400_with_the_field_and_the_reason(club, call, order):
    refused = call(club.roman, "put", "orders/", {"turn": 1, "orders": [order]})

    assert refused.status_code == 400
    assert all(field.startswith("orders") and why for field, why in refused.json().items())


def test_a_hidden_army_is_refused_in_the_same_words_as_one_that_does_not_exist(club, call):
    hidden, absent = (
        call(club.roman, "put", "orders/", {"turn": 1, "orders": [MARCH | {"army": key}]})
        for key in ("hillmen", "nowhere")
    )

    assert hidden.content.replace(b"hillmen", b"nowhere") == absent.content


def test_a_closed_turn_is_409_and_the_wrong_role_403(club, call):
    assert call(club.roman, "put", "orders/", {"turn": 2, "orders": []}).status_code == 409
    assert call(club.organiser, "put", "orders/", {"turn": 1, "orders": []}).status_code == 403


def test_suggested_orders_are_accepted_as_they_come(club, call):
    suggested = call(club.roman, "get", "orders/suggested/").json()

    assert call(club.roman, "put", "orders/", suggested).status_code == 200


def test_an_armys_options_are_for_its_own_side(club, call):
    assert "march" in call(club.roman, "get", "armies/legions/options/").json()["kinds"]
    assert call(club.etruscan, "get", "armies/legions/options/").status_code == 404


def test_only_the_organiser_moves_the_deadline_and_only_into_the_future(club, call):
    soon = timezone.now() + timedelta(seconds=30)

    def move(user, moment):
        return call(user, "put", "deadline/", {"deadline": moment.isoformat()})

    assert move(club.roman, soon).status_code == 403
    assert "deadline" in move(club.organiser, soon - timedelta(days=1)).json()
    assert move(club.organiser, soon.replace(tzinfo=None)).status_code == 400
    assert move(club.organiser, soon).status_code == 200
    assert club.fresh().deadline == soon


def test_the_organiser_pauses(club, call):
    assert call(club.organiser, "put", "pause/", {"paused": True}).json()["paused"]


def test_an_engagement_leads_to_its_game_only_for_those_fighting_it(club, call):
    table = club.give_battle()

    assert call(club.roman, "get", "engagements/").json()[0]["game"] == str(table.pk)
    assert call(club.samnite, "get", "engagements/").json()[0]["game"] is None


def test_a_game_is_held_over_through_the_api(club, call):
    club.give_battle()
    path = f"engagements/{club.engagement.key}/arrangements/"

    for player in (club.roman, club.etruscan):
        assert call(player, "post", path, {"kind": "hold-over"}).status_code == 204

    assert club.engagement.held_over


def test_somebody_joins_and_is_handed_a_seat(club, call, api_for, person):
    token = invitations.invite(club.campaign, club.organiser).token
    api_for(person("late")).post(f"/api/v1/campaigns/join/{token}/")
    late = call(club.roman, "get", "members/").json()[-1]

    call(club.roman, "post", "seat/", {"kind": "hand-over", "member": late["id"]})

    assert call(person("late"), "get", "view/").json()["side"] == "rome"


def test_the_briefing_gives_the_introduction_and_marks_the_house_rules(db, api_for):
    club = Club.found(small_war(introduction="Veii stands in the way."))

    brief = api_for(club.spare).get(f"/api/v1/campaigns/{club.campaign.slug}/briefing/").json()

    assert brief["introduction"] == "Veii stands in the way."
    assert [each["value"] for each in brief["settings"] if each["house_rule"]] == ["6"]


def test_a_ruling_on_one_sides_treasury_is_listed_for_that_side_alone(club, call):
    gift = ChangeTreasury(side="rome", treasury=Decimal(70))
    correct(club.campaign, club.umpire, [gift], "A sum was miscounted.")

    own, rivals = (call(user, "get", "rulings/").json() for user in (club.roman, club.etruscan))

    assert ([each["reason"] for each in own], rivals) == (["A sum was miscounted."], [])
