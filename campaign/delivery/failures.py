"""Why a server did not take a message, which decides what the outbox does next."""

from datetime import timedelta


class Undelivered(Exception):
    """Its text is shown to people, so it never quotes an address or a server's own words."""


class Down(Undelivered):
    """The server is failing. Everything for it waits, a little longer each time."""


class Busy(Undelivered):
    """The server has said how long to wait."""

    def __init__(self, text: str, wait: timedelta) -> None:
        super().__init__(text)
        self.wait = wait


class Deferred(Undelivered):
    """This message may be taken later, and others may be taken now."""


class Disallowed(Undelivered):
    """This message is refused for how the site is set up. It can go once that is mended."""


class Rejected(Undelivered):
    """This message will never be taken, though others may."""


class Gone(Undelivered):
    """Nothing will be taken at this address until somebody mends it."""
