"""An upload's bytes, within the size limit, and the text in them."""

import logging
import unicodedata
from typing import Protocol

from bs4 import UnicodeDammit

from rules.reasons import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE

# Tried in order, after any byte-order mark. Weighing one against another misreads short texts.
_NOT_TEXT = "latin-1"  # which takes any bytes at all
_ENCODINGS = ["utf-8", "windows-1252", _NOT_TEXT]
_WIDE_LETTERS = {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of every empty file.


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_upload(file: Readable) -> bytes:
    """The whole of an uploaded or opened file. No more than the limit is ever read."""
    return within_limit(file.read(MAX_BYTES + 1))


def within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB.")
    return data


def decode(data: bytes) -> str:
    found = UnicodeDammit(within_limit(data), user_encodings=_ENCODINGS)
    text = found.unicode_markup
    if text is None or "\0" in text or found.original_encoding == _NOT_TEXT:
        raise Refusal("The file is not text that can be read. Save it as UTF-8 and try again.")
    return unicodedata.normalize("NFC", text)


def narrowed(text: str) -> str:
    """With full-width digits and letters made plain. NFKC would also take “½” apart."""
    return text if text.isascii() else text.translate(_WIDE_LETTERS)


def fold(text: str) -> str:
    """Text for comparing, with no case, accents, spaces or punctuation other than "#"."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in letters if each.isalnum() or each == "#")


def quoted(text: str) -> str:
    """Somebody's words, cut short enough to go in a message."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
