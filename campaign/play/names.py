"""A side's name within a sentence."""

import re


def mid_sentence(name: str) -> str:
    return re.sub("^The ", "the ", name)
