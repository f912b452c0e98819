"""Real `up` processes, set up from the environment, and used over HTTP as a browser would."""

import re
import socket
import ssl

import pytest
from aiosmtpd.smtp import AuthResult
from bs4 import BeautifulSoup
from icalendar import Calendar

from games.templatetags.games import qr
from tests.campaign.delivery.servers import mail_server
from tests.campaign.site.visitors import Visitor
from tests.services.sites import Site

LOGIN, MAIL_PASSWORD = "club@mail.example", "sec#ret/1"


def knows_the_club(server, session, envelope, mechanism, given):
    return AuthResult(success=tuple(given) == (LOGIN.encode(), MAIL_PASSWORD.encode()))


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_forgotten_password_is_reset_by_email_over_tls_with_a_login(certificate, scheme):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    ways = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtps": {"ssl": tls, "auth_require_tls": False},  # aiosmtpd counts only STARTTLS as TLS
    }
    with (
        mail_server(authenticator=knows_the_club, auth_required=True, **ways[scheme]) as mailbox,
        Site(
            EMAIL_URL=f"{scheme}://{LOGIN}:{MAIL_PASSWORD}@127.0.0.1:{mailbox.port}",
            SSL_CERT_FILE=str(certificate),
        ) as site,
    ):
        first = site.serve().wait_for("first account").split()[-1]
        laptop, phone = Visitor(site, "127.0.0.1"), Visitor(site, "127.0.0.1")
        laptop.send(first, username="livia", email="livia@club.example", password1="soon forgotten")

        phone.send("/accounts/password/reset/", email="livia@club.example")
        ((readers, message),) = mailbox.received
        link = re.search(r"http\S+", message.get_content())[0]
        phone.send(link, password1="alea iacta est", password2="alea iacta est")
        phone.send("/accounts/login/", login="livia", password="alea iacta est")

        assert (readers, message["From"]) == (["livia@club.example"], f"Praetorium <{LOGIN}>")
        assert "Signed in as livia" in phone.open("/account/").text
        assert "Signed in as livia" not in laptop.open("/account/").text
        assert not laptop.open(link).find(attrs={"name": "password1"})


def shared_on(page):
    """The link that the page offers to copy, once its QR code is known to hold the same."""
    share = page.select_one(".share")
    link = share.select_one("input[readonly]")["value"]
    assert share.svg == BeautifulSoup(qr(link), "html.parser").svg
    return link


def test_a_site_is_used_by_its_lan_name_and_gives_out_links_that_carry_it():
    with Site() as site:
        site.serve("--demo")
        name = f"{socket.gethostname().lower().partition('.')[0]}.local"
        organiser, newcomer, stranger = (Visitor(site, each) for each in (name, name, "not.ours"))
        # The command is not told the port, and has to find it.
        reset = site.command("reset_link", "organiser").stdout.strip().removeprefix(site.url)
        organiser.send(reset, password1="alea iacta est", password2="alea iacta est")
        organiser.send("/accounts/login/", login="organiser", password="alea iacta est")

        invitation = shared_on(organiser.open("/campaigns/gaul-52/organise/"))
        assert invitation.startswith(organiser.origin)
        sign_up = newcomer.open(invitation).find("a", string="Make an account")["href"]
        newcomer.send(sign_up, username="livia", password1="alea iacta est")
        assert "livia" in organiser.open("/campaigns/gaul-52/members/").text

        page = newcomer.send("/notices/choices/", to="/notices/calendar/")
        newcomer.open(page.select_one("#feed")["value"])
        assert Calendar.from_ical(newcomer.reply.content).subcomponents

        assert "PRAETORIUM_URL" in stranger.open("/").text
        assert stranger.reply.status_code == 400


def test_links_made_on_the_laptop_itself_carry_the_name_that_the_site_is_given():
    with Site() as site:
        laptop, phone = Visitor(site, "localhost"), Visitor(site, "wars.club.test")
        site.environment["PRAETORIUM_URL"] = phone.origin
        site.serve("--demo")
        laptop.send("/", to="/demo/", username="organiser")

        invitation = shared_on(laptop.open("/campaigns/gaul-52/organise/"))

        assert phone.open(invitation).find("a", string="Make an account")
        assert not phone.open("/").select("form[action='/demo/']")
