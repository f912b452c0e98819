"""Each edition of the scripts and styles has an address of its own.

So a phone may keep them without asking again, and an upgrade leaves it none of the old ones.
"""

import hashlib
from collections.abc import Callable, Iterable
from importlib.metadata import requires
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware


def edition_of(packages: Iterable[Path]) -> str:
    """Changes with any of their static files, or with the pins of the libraries that bring more."""
    digest = hashlib.sha256(str(requires("praetorium")).encode())
    for file in sorted(file for each in packages for file in each.glob("**/static/**/*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    """Also serves each file without its edition, which is the address that 0.1 gave it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)  # type: ignore[no-untyped-call]
        for address, file in list(self.files.items()):
            self.files[address.replace(self.static_prefix, "/static/", 1)] = file
