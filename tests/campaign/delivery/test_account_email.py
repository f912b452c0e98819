"""The emails that an account's own pages send, through a real mail server."""

import re

import pytest
from django.urls import reverse

from campaign.accounts.models import User

NEW = "new@club.example"


def link_in(message):
    return re.search(r"http\S+", message.get_content())[0]


@pytest.fixture
def roman(club, client_for):
    """A member's client. Their address is unverified, as sign-up leaves it."""
    club.roman.email = "roman@club.example"
    club.roman.save()
    club.roman.emailaddress_set.create(email=club.roman.email, primary=True)
    client = client_for(club.roman)
    client.press = lambda button, email=NEW: client.post(
        reverse("account_email"), {f"action_{button}": "", "email": email}, follow=True
    )
    client.address = lambda: User.objects.get(pk=club.roman.pk).email
    return client


def test_the_old_address_stands_until_the_new_one_is_confirmed(club, mailbox, roman):
    roman.press("add", "mistyped@club.example")
    roman.press("add")
    assert roman.address() == "roman@club.example"

    mistyped, meant = (link_in(message) for _, message in mailbox.received)
    roman.post(mistyped)
    assert roman.address() == "roman@club.example"
    roman.post(meant)
    assert roman.address() == club.roman.emailaddress_set.get().email == NEW


def test_cancelling_a_change_keeps_the_old_address(mailbox, roman):
    roman.press("add")
    assert NEW not in re.sub(r"Removed.*", "", roman.press("remove").text)
    assert roman.address() == "roman@club.example"


def test_cancelling_from_an_old_tab_does_not_erase_a_confirmed_address(mailbox, roman):
    roman.press("add")
    roman.post(link_in(mailbox.received[0][1]))
    roman.press("remove")
    assert roman.address() == NEW


def test_a_site_that_sends_no_email_changes_the_address_at_once(club, roman):
    assert "link" not in roman.press("add").text.partition("<main")[2]
    assert roman.address() == club.roman.emailaddress_set.get().email == NEW


def test_an_address_that_somebody_else_has_is_not_taken_over(club, roman):
    User.objects.filter(pk=club.etruscan.pk).update(email=NEW)
    assert "already registered" in roman.press("add").text
    assert roman.address() == "roman@club.example"


def test_a_change_whose_link_cannot_be_sent_says_so_and_can_be_tried_again(mailbox, roman):
    mailbox.answers = ["451 Not now"]
    page = roman.press("add").text
    assert "could not be sent" in page
    assert f'value="{NEW}"' in page
    assert "Cancel the change" not in page

    roman.press("add")
    assert [addresses for addresses, _ in mailbox.received] == [[NEW]]


@pytest.mark.parametrize("email", ["roman@club.example", "nobody@club.example"])
def test_a_reset_that_the_mail_server_refuses_says_what_to_do(mailbox, client, email):
    mailbox.answers = ["554 No"]
    page = client.post(reverse("account_reset_password"), {"email": email})
    assert page.status_code == 200
    assert "could not be sent" in page.text
    assert "Site page" in page.text
    assert f'value="{email}"' in page.text


def test_a_reset_asked_for_on_the_laptop_links_to_the_clubs_address(
    club, mailbox, client, settings
):
    settings.SITE_URL = "http://club.local:8000"
    client.post(reverse("account_reset_password"), {"email": club.roman.email})
    assert link_in(mailbox.to(club.roman)[0]).startswith("http://club.local:8000/accounts/")


def test_one_address_is_not_sent_links_without_end(mailbox, roman):
    assert [roman.press("add").status_code for _ in range(6)] == [200] * 5 + [429]
    assert len(mailbox.received) == 5
