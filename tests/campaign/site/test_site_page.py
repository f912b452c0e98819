import pytest

from campaign.configuration.models import Site
from tests.campaign.delivery.servers import mail_server
from tests.services.servers import free_port


@pytest.fixture
def operator(club, client_for):
    club.roman.is_superuser = True
    club.roman.save()
    return client_for(club.roman)


def mail(port, **changes):
    server = {"mail_host": "127.0.0.1", "mail_port": port, "mail_encryption": "none"}
    return server | {"mail_sender": "club@club.example", "test_to": "me@club.example"} | changes


def test_a_reset_link_is_made_known_to_its_member_and_their_rivals(club, operator):
    page = operator.post("/site/reset-link/", {"member": club.etruscan.pk}, follow=True)
    assert "/accounts/password/reset/key/" in page.text
    assert "/accounts/password/reset/key/" not in operator.get("/site/").text
    for reader in (club.etruscan, club.samnite):
        [notice] = club.told(reader, "site")
        assert notice == "etruscan can have a new password set, by a link that roman has made."


def test_a_mail_server_is_kept_only_if_it_takes_the_test_and_everybody_is_told(club, operator):
    page = operator.post("/site/mail/", mail(free_port(), mail_login="me", mail_password="hunter2"))
    assert "cannot be reached on that port" in page.text
    assert "hunter2" not in page.text
    assert not Site.stored().mail_host
    with mail_server() as mailbox:
        operator.post("/site/mail/", mail(mailbox.port))
    assert [readers for readers, _ in mailbox.received] == [["me@club.example"]]
    assert "send its email through 127.0.0.1" in club.told(club.samnite, "site")[0]


def test_the_saved_mail_password_is_never_shown_or_sent_to_another_server(operator):
    Site.change(mail_host="smtp.club.example", mail_login="me", mail_password="hunter2")
    assert "hunter2" not in operator.get("/site/").text
    assert "Type the password" in operator.post("/site/mail/", mail(25, mail_login="me")).text


def test_the_environment_wins_and_the_page_says_so(operator, settings):
    settings.OPEN_SIGNUP = False
    page = operator.post("/site/", {"time_zone": "UTC", "open_signup": "on"}, follow=True)
    assert "Set by PRAETORIUM_OPEN_SIGNUP" in page.text
    assert not Site.stored().is_open_to_all


def test_a_new_address_holds_only_once_the_site_is_reached_by_it(operator, client_for):
    page = operator.post("/site/address/", {"address": "http://Wars.Club.test/site/"}, follow=True)
    path = page.context["proof"].removeprefix("http://wars.club.test")
    client_for(None).get(path)
    assert Site.stored().address == ""
    client_for(None).get(path, headers={"Host": "wars.club.test"})
    assert Site.stored().address == "http://wars.club.test"
    assert operator.get("/site/").status_code == 200
