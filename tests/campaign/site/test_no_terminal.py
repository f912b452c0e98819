"""After the first command, a secretary needs only a browser."""

import io
import sqlite3
import ssl
import zipfile
from contextlib import closing
from pathlib import Path

from aiosmtpd.smtp import AuthResult

from tests.campaign.delivery.servers import PushService, chat_server, mail_server
from tests.campaign.site.visitors import Visitor
from tests.services.servers import wait_until
from tests.services.sites import Site

PASSWORD = "alea iacta est"


def a_week_old(backup, folder):
    """As if it had lain in a drawer, while a deadline went by."""
    with zipfile.ZipFile(io.BytesIO(backup)) as saved:
        saved.extractall(folder)
    with closing(sqlite3.connect(folder / "praetorium.sqlite3")) as database, database:
        database.execute("UPDATE campaign_heartbeat SET at = datetime('now', '-7 days')")
        database.execute("UPDATE campaign_campaign SET deadline = datetime('now', '-2 days')")
    aged = io.BytesIO()
    with zipfile.ZipFile(aged, "w") as out:
        for path in folder.rglob("*"):
            out.write(path, path.relative_to(folder))
    return aged.getvalue()


def start_a_campaign(secretary):
    form = secretary.open("/campaigns/new/").main.form
    shown = {
        it["name"]: it.get("value", "")
        for it in form.select("input:not([type=radio]), input[checked]")
    }
    shown |= {
        it["name"]: (it.select_one("[selected]") or it.option)["value"]
        for it in form.select("select")
    }
    page = secretary.open("/campaigns/new/", shown)
    return secretary.path.removesuffix("organise/"), page.select_one(".share input[readonly]")[
        "value"
    ]


def test_mail_an_invitation_a_reset_a_push_a_backup_and_a_restore(certificate, tmp_path):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    server = {"tls_context": tls, "require_starttls": True, "auth_required": True}
    server["authenticator"] = lambda *given: AuthResult(
        success=given[-1].password == b"app-key", handled=False
    )
    with mail_server(**server) as mailbox, chat_server(PushService) as phone:
        trusting = {"SSL_CERT_FILE": str(certificate), "PRAETORIUM_PUSH_HOSTS": phone.origin}
        with Site(**trusting) as old:
            first = old.serve().wait_for("first account").split()[-1]
            secretary, member = Visitor(old, "127.0.0.1"), Visitor(old, "127.0.0.1")
            secretary.send(first, username="livia", password1=PASSWORD)

            mail = {
                "mail_host": "127.0.0.1",
                "mail_port": mailbox.port,
                "test_to": "l@club.example",
            }
            mail |= {"mail_encryption": "starttls", "mail_login": "club@mail.example"}
            page = secretary.send("/site/", "/site/mail/", **mail, mail_password="wrong")
            assert "refuses the login or the password" in page.text
            page = secretary.send("/site/", "/site/mail/", **mail, mail_password="app-key")
            assert "Email goes out from club@mail.example" in page.text

            campaign, invitation = start_a_campaign(secretary)
            sign_up = member.open(invitation).find("a", string="Make an account")["href"]
            member.send(sign_up, username="marcus", password1="soon forgotten")
            member.send("/notices/choices/", "/notices/push/", **phone.subscription)
            link = secretary.send("/site/", "/site/reset-link/", member=2).select_one("#reset-link")
            member.send(link["value"], password1=PASSWORD, password2=PASSWORD)
            secretary.send(f"{campaign}organise/", f"{campaign}organise/start/")
            wait_until(lambda: phone.posts, "a push")

            secretary.send("/site/", "/site/backup/")
            backup = a_week_old(secretary.reply.content, tmp_path)
            assert "A copy was last taken away" in secretary.open("/site/").text

        with Site(**trusting) as new:
            first = new.serve().wait_for("first account").split()[-1]
            secretary, member = Visitor(new, "127.0.0.1"), Visitor(new, "127.0.0.1")
            restore = secretary.open(first).find("a", string="Restore a backup instead")["href"]
            page = secretary.send(restore, files={"file": ("a.zip", backup[:5000])})
            assert "is not a Praetorium backup" in page.text
            assert (
                "The site is restored"
                in secretary.send(restore, files={"file": ("a.zip", backup)}).text
            )
            secretary.open(restore)
            assert secretary.reply.status_code == 404

            member.send("/accounts/login/", login="marcus", password=PASSWORD)
            news = member.open("/notices/").text
            assert all(it in news for it in ("restored from a backup", "put back by 24 hours"))
            assert "Turn 1" in member.open(campaign).text
            wait_until(lambda: any("put back" in it["body"] for it in phone.posts), "a push")
            assert len({it["signed_by"] for it in phone.posts}) == 1
            assert wait_until(lambda: list(new.home.glob("backups/daily-*.zip")), "a backup")


def test_a_backup_from_the_first_release_is_restored_in_the_browser():
    [backup] = Path(__file__).parents[2].glob("released/0.1.0/*.zip")
    with Site() as site:
        first = site.serve().wait_for("first account").split()[-1]
        secretary = Visitor(site, "127.0.0.1")
        restore = secretary.open(first).find("a", string="Restore a backup instead")["href"]
        page = secretary.send(restore, files={"file": ("old.zip", backup.read_bytes())})
        assert "The site is restored" in page.text
        assert site.answers()
