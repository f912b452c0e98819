"""CPU time to read files, and to refuse those past a limit: python -m tests.benchmarks.files"""

import io
import time
import zipfile
from functools import partial

from PIL import Image

from campaign.maps.cautions import cautions
from campaign.maps.readers.assembly import read_map
from games.files.pictures import clean_picture
from games.files.writing import write_xlsx
from games.lists.reader import file_as_text, read_list
from rules.reasons import Refusal
from tests.campaign.scenarios.examples import scattered_places

LINE = b"6 x Tenth Legion as Reg Bd(S)\n"


def check_map(data):
    found = read_map(data)
    return list(cautions(found.places, found.routes))


def price_army(data):
    return read_list(file_as_text(data))


def workbook(part, opening, repeated, times):
    """A real workbook, with one part swollen."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(write_xlsx([["name", "lon", "lat"]]))) as small,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as large,
    ):
        for name in small.namelist():
            swelling = repeated * times if part in name else b""
            large.writestr(name, small.read(name).replace(opening, opening + swelling))
    return file.getvalue()


def rows(count):
    return workbook("sheet1", b"<sheetData>", b"<row><c><v>1</v></c></row>", count)


def blank_picture(side):
    file = io.BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    return file.getvalue()


CASES = {
    "1,000 places, routes proposed": (check_map, partial(scattered_places, 1_000)),
    "10,000 places, routes proposed": (check_map, partial(scattered_places, 10_000)),
    "10,001 places": (check_map, partial(scattered_places, 10_001)),
    "300,000 places": (check_map, partial(scattered_places, 300_000)),
    "200 list lines": (price_army, lambda: LINE * 200),
    "2,000 list lines": (price_army, lambda: LINE * 2_000),
    "2,001 list lines": (price_army, lambda: LINE * 2_001),
    "a list of 9 MB": (price_army, lambda: LINE * 300_000),
    "a file of 11 MB": (check_map, lambda: b"x" * 11_000_000),
    "a workbook that unpacks to 100 MB": (check_map, partial(rows, 4_000_000)),
    "a map workbook of a million rows": (check_map, partial(rows, 1_000_000)),
    "a list workbook of a million rows": (price_army, partial(rows, 1_000_000)),
    "a workbook of four million empty rows": (
        price_army,
        partial(workbook, "sheet1", b"<sheetData>", b"<row/>", 4_000_000),
    ),
    "a workbook with a million styles": (
        price_army,
        partial(workbook, "styles", b"</cellStyleXfs>", b"<xf/>", 1_000_000),
    ),
    "a picture of 100 megapixels": (clean_picture, partial(blank_picture, 10_000)),
}


def main():
    for name, (read, make) in CASES.items():
        data, started, outcome = make(), time.process_time(), "read"
        try:
            read(data)
        except Refusal as refusal:
            outcome = f"refused: {refusal}"
        print(f"{name}: {time.process_time() - started:.2f} s, {outcome}", flush=True)


if __name__ == "__main__":
    main()
