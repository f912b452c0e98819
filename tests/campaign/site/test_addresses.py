"""Addresses are only read here. Nothing is called."""

import environ
import pytest
from kombu.utils.url import parse_url

from campaign.configuration import models
from campaign.site.addresses import mail_settings, public_url, sender, with_login_escaped
from rules.reasons import Refusal
from tests.services.sites import Site


@pytest.mark.parametrize("password", ["sec#ret", "25#a", "a/b?c", "p@ss:[w]", "100%sure", "a b+é"])
def test_a_password_is_read_as_it_is_typed(password):
    mail = mail_settings(f"smtp+tls://me@club.example:{password}@mail.example:587")
    database = environ.Env.db_url_config(with_login_escaped(f"postgres://me:{password}@db/club"))
    redis = parse_url(with_login_escaped(f"redis://:{password}@queue:6379/0"))

    assert mail["EMAIL_HOST_PASSWORD"] == database["PASSWORD"] == redis["password"] == password
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST"]) == ("me@club.example", "mail.example")


@pytest.mark.parametrize(
    "url",
    [
        "smtp://me%40club.example:sec%23ret@mail.example",
        "postgres://db:5432/club?user=me@club",
        "postgres://me:secret@db/club?application_name=a@b",
        "sqlite:////home/me@club/site.sqlite3",
    ],
)
def test_an_address_that_is_already_right_is_left_alone(url):
    assert with_login_escaped(url) == url


@pytest.mark.parametrize(
    ("url", "port", "tls"),
    [
        ("smtp://mail.example", 25, []),
        ("smtp+tls://mail.example", 587, ["TLS"]),
        ("smtp+tls://mail.example:465", 465, ["SSL"]),
        ("smtp+ssl://mail.example", 465, ["SSL"]),
        ("smtps://mail.example", 465, ["SSL"]),
        ("smtps://mail.example:465", 465, ["SSL"]),
        ("smtps://mail.example:587", 587, ["TLS"]),
    ],
)
def test_each_kind_of_mail_server_gets_its_own_port_and_encryption(url, port, tls):
    found = mail_settings(url)
    assert found["EMAIL_PORT"] == port
    assert [each for each in ("TLS", "SSL") if found.get(f"EMAIL_USE_{each}")] == tls


@pytest.mark.parametrize(
    ("login", "given", "site", "sent"),
    [
        ("me@club.example", "Us <us@club.example>", "", "Us <us@club.example>"),
        ("me@club.example", "", "https://wars.example", "Praetorium <me@club.example>"),
        ("apikey", "", "https://wars.example", "Praetorium <praetorium@wars.example>"),
        ("apikey", "", "http://192.168.1.5:8000", "Praetorium <praetorium@localhost>"),
    ],
)
def test_the_sender_is_the_one_given_or_the_login_or_the_site(settings, login, given, site, sent):
    settings.SENDS_EMAIL, settings.EMAIL_HOST_USER = True, login
    settings.EMAIL_FROM, settings.PUBLIC_URL = given, site
    assert models.Site().sender == sent


@pytest.mark.parametrize(
    "url",
    ["mail.example", "smtp://me:secret", "imap://me:secret@mail.example", "smtp://me:secret@"],
)
def test_a_mail_server_that_cannot_be_read_is_refused_without_its_password(url):
    with pytest.raises(Refusal, match="EMAIL_URL cannot be read") as refusal:
        mail_settings(url)
    assert "secret" not in str(refusal.value)


def test_half_an_address_is_refused():
    with pytest.raises(Refusal, match="PRAETORIUM_URL"):
        public_url("club.local:8000")
    with pytest.raises(Refusal, match="EMAIL_FROM"):
        sender("Our Club")


def test_a_command_gives_a_bad_setting_one_line():
    with Site(EMAIL_URL="smtp://me:secret") as site:
        done = site.command("check")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line[:24]) == (1, "EMAIL_URL cannot be read")
