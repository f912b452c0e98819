"""Quick requests go one at a time; a slow one holds nobody up for long.

SQLite lets go of the interpreter's lock for every row. Threads that run together keep handing it
between cores, so all finish later than if they had queued.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

HEAD_START_SECONDS = 0.15


class Turnstile:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.freed, self.taken_until = threading.Condition(), 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self.freed:
            while (wait := self.taken_until - time.monotonic()) > 0:
                self.freed.wait(wait)
            ours = self.taken_until = time.monotonic() + HEAD_START_SECONDS
        try:
            return self.application(environ, start_response)
        finally:
            with self.freed:
                if self.taken_until == ours:
                    self.taken_until = 0.0
                    self.freed.notify()
