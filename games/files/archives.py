"""Workbooks and KMZ files are ZIP archives, which are measured before they are parsed."""

import io
import zipfile
import zlib
from collections import Counter

from games.files.text import MEGABYTE, read_upload
from rules.reasons import Refusal

MAX_MEMBERS = 2_000
MAX_UNPACKED_BYTES = 30 * MEGABYTE
MAX_BYTES_BESIDE_SHEETS = 4 * MEGABYTE  # texts and styles, which are read whole before any row

# The time to read a workbook goes by its XML elements: a cell is two, and so is a text.
_ELEMENTS_A_ROW = 6
_FEWEST_ELEMENTS = 100_000
_MOST_TEXT_ELEMENTS = 60_000
_MOST_OTHER_ELEMENTS = 20_000
_MOST_OPENINGS = 4


def _archive(data: bytes) -> zipfile.ZipFile:
    if data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise Refusal(f"The file holds more than the limit of {MAX_MEMBERS:,} others.")
    return zipfile.ZipFile(io.BytesIO(data))


def member_ending(data: bytes, ending: str) -> bytes | None:
    """The first file in an archive whose name ends so. None if there is none, or no archive."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return None
    try:
        with _archive(data) as archive:
            for name in archive.namelist():
                if name.lower().endswith(ending):
                    with archive.open(name) as member:
                        return read_upload(member)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError) as error:
        raise Refusal("The file is a damaged or locked archive. Save it again.") from error
    return None


class _OpenedSparingly(io.BytesIO):
    """A workbook could list one sheet a thousand times, and have it read each time."""

    def __init__(self, data: bytes, members: list[zipfile.ZipInfo]) -> None:
        super().__init__(data)
        self.starts = {member.header_offset for member in members}
        self.openings: Counter[int] = Counter()

    def read(self, size: int | None = -1, /) -> bytes:
        self.openings[self.tell()] += self.tell() in self.starts
        if self.openings[self.tell()] > _MOST_OPENINGS:
            raise zipfile.BadZipFile("A part is used over and over.")
        return super().read(size)


def checked_workbook(data: bytes, max_rows: int) -> io.BytesIO:
    with _archive(data) as archive:
        members = archive.infolist()
        _check_sizes(members)
        elements: Counter[str] = Counter()
        for member in members:
            with archive.open(member) as file:
                xml = file.read(member.file_size)
            elements[_part(member)] += xml.count(b"<") - xml.count(b"</")
    if (
        elements["sheets"] > max(_FEWEST_ELEMENTS, _ELEMENTS_A_ROW * max_rows)
        or elements["texts"] > _MOST_TEXT_ELEMENTS
        or elements["other"] > _MOST_OTHER_ELEMENTS
    ):
        raise Refusal("The workbook has more cells or styles than the limit. Save it as CSV.")
    return _OpenedSparingly(data, members)


def _part(member: zipfile.ZipInfo) -> str:
    if member.filename.startswith(("xl/worksheets/", "xl/media/", "xl/calcChain")):
        return "sheets"
    return "texts" if member.filename == "xl/sharedStrings.xml" else "other"


def _check_sizes(members: list[zipfile.ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise Refusal(f"The workbook unpacks to more than the limit of {limit} MB.")
    if sum(it.file_size for it in members if _part(it) != "sheets") > MAX_BYTES_BESIDE_SHEETS:
        limit = MAX_BYTES_BESIDE_SHEETS // MEGABYTE
        raise Refusal(
            f"The workbook’s texts and styles pass the limit of {limit} MB. Save it as CSV."
        )
