import gc
import os
import signal
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError

from campaign import demo
from campaign.accounts.first_account import first_account_path
from campaign.configuration.models import Site
from campaign.folder_lock import folder_held
from campaign.management.base import SiteCommand
from campaign.services import sweep
from campaign.site import processes
from campaign.site.home import keep_address
from games.links import link

PARTS = ("web", "worker", "beat")


class Command(SiteCommand):
    help = "Runs the site: its pages, the Celery worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="serve a campaign to try out")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
        parser.add_argument("--open", action="store_true", help="open the site in a browser")
        parser.add_argument("--only", choices=PARTS, help="run one part; needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, only: str | None, **options: Any) -> None:
        if only and not settings.REDIS_URL:
            raise CommandError("Separate processes talk through Redis: set REDIS_URL.")
        if not 0 <= port <= 65535:
            raise CommandError("The port must be from 0 to 65535.")
        parts = [only] if only else PARTS
        server = self.listen(host, port) if "web" in parts else None
        with folder_held(settings.HOME, shared=bool(only)):
            if server:
                self.prepare(as_demo=options["demo"])
                if options["open"]:
                    self.open_browser(server)
            self.run(parts, server)

    def run(self, parts: Sequence[str], server: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with ExitStack() as running, suppress(KeyboardInterrupt):
            if "worker" in parts:
                running.enter_context(processes.worker())
            if "beat" in parts:
                running.enter_context(processes.beat())
            # All that is loaded by now stays, so no request need wait while it is searched.
            import_module(settings.ROOT_URLCONF)
            gc.freeze()
            if server:
                self.greet()
                server.run()
            else:
                self.say(f"Praetorium's {parts[0]} is running.")
                threading.Event().wait()

    def listen(self, host: str, port: int) -> Any:
        try:
            server = processes.web_server(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot serve on {host}:{port}: {error}") from error
        names = processes.names_served(host)
        settings.ALLOWED_HOSTS += names
        port = getattr(server, "effective_port", port)
        settings.SITE_URL = settings.PUBLIC_URL or f"http://{names[0]}:{port}"
        return server

    def prepare(self, *, as_demo: bool) -> None:
        try:
            if as_demo:
                demo.claim_folder()
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from error
        if as_demo:
            demo.set_up()
            settings.DEMO = True
        keep_address(settings.HOME, settings.SITE_URL)
        sweep.wake()

    def open_browser(self, server: Any) -> None:
        """By localhost, where a browser allows what it otherwise keeps for HTTPS."""
        here = settings.PUBLIC_URL or f"http://localhost:{server.effective_port}"
        path = (not settings.DEMO and first_account_path()) or "/"
        threading.Thread(target=webbrowser.open, args=[here + path], daemon=True).start()

    def greet(self) -> None:
        self.say(f"Praetorium is at {settings.SITE_URL}/ and keeps its data in {settings.HOME}")
        site = Site.current()
        if site.chosen_address not in ("", settings.SITE_URL):
            self.say(f"Its links lead to {link('/')}, as chosen on its Site page.")
        if site.lacks_a_sender:
            self.say("Its email has no sender. Give one on the Site page, or in EMAIL_FROM.")
        if not settings.DEMO and (path := first_account_path()):
            self.say(f"Create the first account with this link: {link(path)}")

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
