"""People's words, made safe for places where a line break or a control code is an instruction."""

import re

from django.conf import settings
from django.utils.text import Truncator

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: object, longest: int = 1000) -> str:
    return Truncator(_BREAKS.sub(" ", str(text)).strip()).chars(longest)


def link(path: str) -> str:
    """From the settings, never from a request's Host header."""
    return f"{settings.SITE_URL}{path}"
