from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command
from django.urls import reverse
from rest_framework.test import APIClient

from campaign.accounts.first_account import first_account_path
from campaign.accounts.models import User

PASSWORD = "alea iacta est"


def sign_up(client, username, **more):
    client.post(reverse("account_signup"), {"username": username, "password1": PASSWORD, **more})
    return User.objects.filter(username=username).first()


def printed(*command):
    out = StringIO()
    call_command(*command, stdout=out)
    return out.getvalue().strip()


def test_nobody_signs_up_without_a_link(client_for):
    assert sign_up(client_for(), "stranger") is None


def test_the_first_account_link_makes_the_operator_and_works_once(client_for):
    path, first, second = first_account_path(), client_for(), client_for()
    first.get(path)
    second.get(path)

    assert sign_up(first, "first").is_superuser
    assert sign_up(second, "second") is None
    assert client_for().get(path).status_code == 404


def test_an_invitation_opens_sign_up_for_an_ordinary_account(club, client_for):
    client = client_for()
    client.get(reverse("campaign:join", args=[club.campaign.invitations.get().token]))

    assert not sign_up(client, "invited").is_staff


def test_signing_up_from_an_invitation_joins_the_campaign(club, client_for):
    client, link = client_for(), club.campaign.invitations.get().get_absolute_url()
    client.get(link)

    assert club.campaign.members.filter(user=sign_up(client, "invited", next=link)).exists()


def follow_the_menu(client, path):
    menu = BeautifulSoup(client.get(path).text, "html.parser").select_one("#site-menu")
    return menu.find("a", string="Sign in")["href"]


def sign_in(client, user, address):
    user.set_password(PASSWORD)
    user.save()
    return client.post(address, {"login": user.username, "password": PASSWORD}).url


@pytest.mark.parametrize("detour", [None, "/", "/manual/", "/accounts/password/reset/"])
def test_signing_in_from_the_menu_keeps_an_invitation(club, person, client, detour):
    link = club.campaign.invitations.get().get_absolute_url()
    client.get(link)

    assert sign_in(client, person("invited"), follow_the_menu(client, detour or link)) == link


def test_an_invitation_outlasts_a_way_in_that_names_no_page(club, person, client_for):
    link, known, new = (
        club.campaign.invitations.get().get_absolute_url(),
        client_for(),
        client_for(),
    )
    known.get(link)
    new.get(link)

    assert sign_in(known, person("invited"), reverse("account_login")) == link
    assert new.post(reverse("account_signup"), {"username": "n", "password1": PASSWORD}).url == link


@pytest.mark.parametrize(
    ("path", "after"),
    [
        ("/lists/?q=gaul", "/lists/?q=gaul"),
        ("/accounts/login/?next=/lists/", "/lists/"),
        ("/accounts/password/reset/", "/"),
    ],
)
def test_signing_in_from_the_menu_returns_to_the_page(person, client, path, after):
    assert sign_in(client, person("caesar"), follow_the_menu(client, path)) == after


def test_guessing_at_a_password_is_stopped(person, client_for):
    user, client = person("caesar"), client_for()
    user.set_password(PASSWORD)
    user.save()
    for guess in range(5):
        client.post(reverse("account_login"), {"login": "caesar", "password": guess})

    page = client.post(reverse("account_login"), {"login": "caesar", "password": PASSWORD})

    assert "Too many failed" in page.text


def test_a_token_works_until_it_is_revoked(person, client_for):
    user = person("caesar")
    api = APIClient(headers={"Authorization": f"Token {printed('issue_token', 'Caesar')}"})
    assert api.get("/api/v1/campaigns/").status_code == 200

    key = user.auth_token_set.get().token_key
    client_for(user).post(reverse("accounts:tokens"), {"revoke": key})

    assert api.get("/api/v1/campaigns/").status_code == 401


def test_a_new_token_is_shown_once(person, client_for):
    client = client_for(person("caesar"))

    token = client.post(reverse("accounts:tokens"), follow=True).context["new_token"]

    assert len(token) == 64
    assert token not in client.get(reverse("accounts:profile")).text


def test_a_command_names_an_unknown_user(db):
    with pytest.raises(CommandError, match="Nobody here has the username 'brutus'"):
        call_command("issue_token", "brutus")


def test_a_reset_link_sets_a_password_with_no_mail_server(person, client_for):
    user, client = person("caesar"), client_for()
    form = client.get(printed("reset_link", "caesar")).url

    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})

    user.refresh_from_db()
    assert user.check_password(PASSWORD)


def test_an_account_is_deleted_only_when_its_name_is_typed(person, client_for):
    client = client_for(person("caesar"))

    client.post(reverse("accounts:delete"), {"username": "brutus"})
    assert User.objects.get().is_active

    client.post(reverse("accounts:delete"), {"username": "caesar"})
    assert not User.objects.get().is_active
