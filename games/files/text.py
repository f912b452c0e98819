"""An upload's bytes, within the size limit, and the text in them."""

import unicodedata
from typing import Protocol

from charset_normalizer import from_bytes

from rules.reasons import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE

# Among all code pages, a short file with three accents is as often misread as not.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WIDE_LETTERS = {0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)}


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
    match = from_bytes(within_limit(data), cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise Refusal("The file is not text that can be read. Save it as UTF-8 and try again.")
    return unicodedata.normalize("NFC", str(match))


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
