"""A site run by real `up` processes, embedded or on PostgreSQL and Redis."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
import requests

from tests.services.servers import PostgreSQL, Redis, free_port, wait_until

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def environment_for(home, **more):
    """This process's environment, with none of the settings that the tests run under."""
    ours = ("DATABASE_URL", "REDIS_URL", "DJANGO_", "PRAETORIUM_", "PORT")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PRAETORIUM_HOME": str(home)} | more


class Process:
    """One run of `up`, and the lines that it has printed."""

    def __init__(self, environment, *arguments):
        self.lines, self.printed = [], threading.Condition()
        self.child = subprocess.Popen(
            [*MANAGE, "up", *arguments],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        with self.child.stdout as output:
            for line in output:
                with self.printed:
                    self.lines.append(line.rstrip())
                    self.printed.notify_all()

    def wait_for(self, words, since=0):
        def line():
            return next((each for each in self.lines[since:] if words in each), None)

        with self.printed:
            found = self.printed.wait_for(line, timeout=120)
        assert found, f"`up` never printed {words!r}:\n" + "\n".join(self.lines[-30:])
        return found

    def stop(self, how=signal.SIGKILL):
        self.child.send_signal(how)
        status = self.child.wait(timeout=60)
        self.reader.join(timeout=5)
        return status


class Site(ExitStack):
    """Everything that it starts is stopped on leaving it."""

    def __init__(self, *, scaled=False, **settings):
        super().__init__()
        self.processes, self.port = [], free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="praetorium-")))
        if scaled:
            self.postgres, self.redis = map(self.enter_context, (PostgreSQL(), Redis()))
            settings |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self.environment = environment_for(self.home, **settings)

    def start(self, *arguments):
        process = Process(self.environment, "--port", str(self.port), *arguments)
        self.callback(process.stop)
        self.processes.append(process)
        return process

    @property
    def log(self):
        return "\n".join(line for process in self.processes for line in process.lines)

    def serve(self, *arguments):
        process = self.start(*arguments)
        process.wait_for("Praetorium is at")
        wait_until(self.answers, "the site")
        return process

    def answers(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=30).ok
        except requests.ConnectionError:
            return False

    def command(self, *arguments):
        return subprocess.run(
            [*MANAGE, *arguments], env=self.environment, capture_output=True, text=True
        )


@contextmanager
def joined(site):
    """Makes this process, which must not have set Django up yet, a part of the site too."""
    os.environ.clear()
    os.environ.update(site.environment, PRAETORIUM_LOG_LEVEL="WARNING")
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    django.setup()
    with site:
        yield site
