import pytest
from django.apps import apps
from django.urls import reverse

from campaign.models import Army, Campaign, Engagement, Holding, Side, Siege
from campaign.pages.desk.admins import desk as site
from campaign.services import campaigns, invitations, seats
from games import services as games
from rules.campaign.orders import OnArrival
from tests.campaign.clubs import Club, small_war

PARTS = (Army, Holding, Side, Siege, Engagement)


@pytest.fixture
def pages(club):
    """Every page of the desk about this campaign, which has a siege and a game."""
    club.lay_siege(OnArrival.ASSAULT)
    rows = [club.campaign, *(each.objects.filter(campaign=club.campaign)[0] for each in PARTS)]
    return [
        reverse(f"admin:campaign_{row._meta.model_name}_{name}", args=[row.pk])
        for row in rows
        for name in site.get_model_admin(type(row)).pages
    ]


def lists():
    return [
        reverse(f"admin:campaign_{it._meta.model_name}_changelist") for it in (Campaign, *PARTS)
    ]


def make_superuser(user):
    user.is_superuser = user.is_staff = True
    user.save()
    return user


def everything():
    return [list(model.objects.values()) for model in apps.get_app_config("campaign").get_models()]


def test_an_umpire_opens_every_page_and_none_has_inline_script_or_style(desk, pages):
    for url in (*pages, *lists(), "/admin/"):
        if not url.endswith("/order/"):
            text = desk.read(url)
            assert not any(each in text for each in ("<style", " style=", "<script>")), url


def test_no_page_changes_anything_without_a_reason(desk, club, pages):
    before = everything()
    for url in pages:
        desk.client.post(url, {"position": club.fresh().position, "post": "yes", "reason": " "})
    assert everything() == before


def test_the_admins_own_add_delete_and_bulk_actions_do_not_exist(desk, club, pages):
    before = everything()
    for url, model in zip(lists(), (Campaign, *PARTS), strict=True):
        pk = model.objects.first().pk
        for page in ("add/", f"{pk}/delete/", f"{pk}/history/"):
            assert desk.client.post(url + page, {"post": "yes"}).status_code == 404
        desk.client.post(url, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert everything() == before


def test_a_superuser_who_plays_gets_no_secrets_from_the_admin(club, pages, client_for):
    client = client_for(make_superuser(club.etruscan))
    for url in pages:
        assert (client.get(url).status_code, client.post(url).status_code) == (404, 404), url
    for url in (*lists(), "/admin/"):
        response = client.get(url, {"campaign": club.campaign.slug}, follow=True)
        assert response.status_code == 200
        assert "Legions" not in response.text
        assert "Clusium" not in response.text


def test_a_superuser_sees_secrets_only_once_appointed_and_everybody_is_told(club, client_for):
    client = client_for(make_superuser(club.spare))
    assert "Legions" not in client.get("/admin/campaign/army/").text
    club.seat(club.spare, umpire=True)
    assert "Legions" in client.get("/admin/campaign/army/").text
    assert "spare is now an umpire, and can see every side’s secrets." in club.told(club.roman)


def test_the_umpire_of_one_campaign_sees_nothing_of_another(club, pages, client_for):
    other = campaigns.create_campaign(club.organiser, small_war(), name="Another war")
    member = invitations.add_member(other, club.organiser, club.roman)
    seats.set_roles(other, club.organiser, member, side=None, umpire=True, organiser=False)
    client = client_for(club.roman)
    assert {client.get(url).status_code for url in pages} == {404}
    armies = client.get("/admin/campaign/army/").context["cl"].result_list
    assert {each.campaign for each in armies} == {other}
    asked = client.get("/admin/campaign/army/", {"campaign": club.campaign.slug})
    assert not asked.context["cl"].result_list


def test_a_former_umpire_is_shut_out_at_once(desk, club, pages):
    club.seat(club.umpire, "samnites")
    assert desk.client.get(pages[0], follow=True).status_code == 403


def test_players_and_organisers_are_refused_and_visitors_asked_to_sign_in(club, client_for):
    for user in (club.roman, club.organiser):
        assert client_for(user).get("/admin/", follow=True).status_code == 403
    [*_, (sign_in, _)] = client_for().get("/admin/", follow=True).redirect_chain
    assert sign_in == "/accounts/login/?next=/admin/"


def test_a_list_cannot_be_filtered_by_the_seed_or_a_password(desk, club):
    make_superuser(club.umpire)
    for url in (
        "/admin/campaign/campaign/?seed__startswith=a",
        "/admin/campaign/army/?campaign__seed__startswith=a",
        "/admin/accounts/user/?password__startswith=a",
    ):
        assert desk.client.get(url).status_code == 400


def test_the_seed_shows_on_no_page(desk, club, pages):
    seeds = club.campaign.seed, club.engagement.table.seed
    for url in (*pages, *lists()):
        text = desk.client.get(url).text
        assert not any(seed in text for seed in seeds)


def test_lists_are_searched_by_name_and_narrowed_by_side(desk):
    def found(url):
        return {str(each) for each in desk.client.get(url).context["cl"].result_list}

    assert found("/admin/campaign/holding/?q=CLUS") == {"clusium"}
    assert found("/admin/campaign/holding/?side=rome") == {"rome", "ostia", "antium"}
    assert found("/admin/campaign/army/?side=samnites") == {"Hillmen"}


def test_only_the_umpire_has_a_tab_that_leads_to_the_desk(desk, club, client_for):
    link, page = desk.url(club.campaign), club.campaign.get_absolute_url()
    assert link in desk.read(page)
    assert link not in client_for(club.organiser).get(page).text


def test_an_organiser_who_plays_runs_a_campaign_with_no_umpire_and_no_secrets(db, client_for):
    club = Club.found()
    club.seat(club.umpire)
    club.seat(club.roman)
    club.seat(club.organiser, "rome")
    club.roman, client = club.organiser, client_for(club.organiser)
    home = club.campaign.get_absolute_url()
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(6))
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(2))
    club.attend()

    assert client.get("/admin/", follow=True).status_code == 403
    assert client.post(f"{home}data/export/").status_code == 403
    assert client.get(f"{home}armies/hillmen/").status_code == 404
    decision = {"report": 2, "reason": "I watched it"}
    client_for(club.spare).post(reverse("games:result", args=[table.pk]), decision)
    club.attend()

    assert club.campaign.turn == 2
    assert club.state.armies["host"].units[1].count == 16 - 2
    assert "I watched it" in client.get(f"{home}rulings/").text
    assert len(club.told(club.etruscan, "ruling")) == 1


class TestAccounts:
    def url(self, user, page="change"):
        return reverse(f"admin:accounts_user_{page}", args=[user.pk])

    def test_an_umpire_cannot_see_or_change_them(self, desk, club):
        assert desk.client.get("/admin/accounts/user/").status_code == 403
        assert desk.client.post(self.url(club.umpire), {"is_superuser": "on"}).status_code == 404

    def test_a_superuser_changes_rights_but_never_a_way_to_sign_in(self, club, client_for):
        client = client_for(make_superuser(club.spare))
        typed = {"name": "Marcus", "is_active": "on", "is_superuser": "on"}
        client.post(self.url(club.roman), typed | {"email": "a@example.org", "password": "mine"})
        club.roman.refresh_from_db()
        assert (club.roman.name, club.roman.is_superuser) == ("Marcus", True)
        assert (club.roman.email, club.roman.password) == ("", "")
        assert "Marcus" in client.get("/admin/accounts/user/").text

    def test_the_last_superuser_cannot_step_down(self, club, client_for):
        client = client_for(make_superuser(club.spare))
        response = client.post(self.url(club.spare), {"is_active": "on"})
        assert "Somebody has to run this site" in response.text

    def test_erasing_a_player_keeps_their_side_and_orders(self, club, client_for):
        club.order(club.roman)
        client_for(make_superuser(club.spare)).post(self.url(club.roman, "erase"))
        rome = club.campaign.sides.get(key="rome")
        assert not rome.holders.exists()
        assert str(rome.submissions.get().user) == "A former member"
