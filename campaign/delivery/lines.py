"""People's words, made safe for places where a line break or a control code is an instruction."""

import re

from django.utils.text import Truncator

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(text: object, longest: int = 1000) -> str:
    return Truncator(_BREAKS.sub(" ", str(text)).strip()).chars(longest)
