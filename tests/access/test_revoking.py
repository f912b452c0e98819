"""Whoever has come in by a link, a token or a seat is shut out as soon as it is taken back."""

import pytest
from django.test import Client

from campaign.accounts.tokens import issue_token
from campaign.services import departures, invitations
from games import services as games
from tests.access.table import ROWS
from tests.access.walking import Walker

pytestmark = pytest.mark.django_db


def still_open_to(who, world, *parts, beyond="stranger"):
    """What the table gave this person and does not give `beyond`, and they can still reach."""
    walker = Walker(world)
    visits = [
        walker.visit(who, method, row.address)
        for row in ROWS
        for method, allowed in row.allowed.items()
        if who in allowed and beyond not in allowed and any(it in row.address for it in parts)
    ]
    assert visits
    return [str(it) for it in visits if not it.refused]


def test_a_guest_whose_link_is_withdrawn_is_shut_out_though_their_page_is_open(world):
    games.revoke_guest(world.assault, games.Person(world.owner), world.guest.pk)
    assert still_open_to("guest", world, "{assault}") == []


def test_a_removed_player_loses_their_side_and_its_games_and_so_do_their_guests(world):
    club = world.club
    departures.remove_member(world.campaign, club.organiser, club.member(world.owner))
    # They may still take down what they wrote in the chronicle.
    assert still_open_to("owner", world, "/{slug}/", "{assault}", "{battle}") == [
        "owner: POST /campaigns/{slug}/chronicle/accounts/{account}/remove/ gave 302",
        "owner: DELETE /api/v1/campaigns/{slug}/accounts/{account}/ gave 204",
    ]
    assert still_open_to("guest", world, "{assault}") == []


def test_a_former_umpire_is_left_with_what_any_member_has(world):
    world.club.seat(world.club.umpire)
    parts = ("{slug}", "{assault}", "{battle}", "/admin/")
    assert still_open_to("umpire", world, *parts, beyond="bystander") == []


def test_a_withdrawn_invitation_lets_nobody_join_or_sign_up_who_had_opened_it(world):
    token, visitor = world.values["invitation"], Client()
    visitor.get(f"/campaigns/join/{token}/")
    invitations.revoke(world.campaign, world.club.organiser, token)

    visitor.post("/accounts/signup/", {"username": "latecomer", "password1": "a long password"})
    assert "_auth_user_id" not in visitor.session
    walker = Walker(world)
    for address in ("/campaigns/join/{invitation}/", "/api/v1/campaigns/join/{invitation}/"):
        visit = walker.visit("spectator", "POST", address)
        assert (visit.status in (404, 409), visit.changed) == (True, [])


def test_locking_an_account_stops_its_session_its_tokens_and_its_calendar(world, walker):
    api = Client(headers={"Authorization": f"Token {issue_token(world.owner)}"})
    browser = Client()
    browser.force_login(world.owner)

    def statuses():
        return [
            api.get(walker.path("/api/v1/campaigns/{slug}/orders/")).status_code,
            browser.get("/account/").status_code,
            Client().get(walker.path("/notices/calendar/{calendar}.ics")).status_code,
        ]

    assert statuses() == [200, 200, 200]
    operator = Client()
    operator.force_login(world.users["superuser"])
    operator.post(f"/admin/accounts/user/{world.owner.pk}/change/", {"name": "Locked out"})
    assert statuses() == [401, 302, 404]


def test_nobody_revokes_the_token_of_another(world, walker):
    token = world.owner.auth_token_set.get()
    body = {"revoke": token.token_key}
    assert walker.visit("rival", "POST", "/account/tokens/", body=body).changed == []
    assert walker.visit("owner", "POST", "/account/tokens/", body=body).changed == [
        "knox_authtoken"
    ]
