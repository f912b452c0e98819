"""Whether a position is on land or close to it, from the coasts that the map is drawn with."""

import json
from functools import cache
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw

GEOGRAPHY = Path(__file__).parent / "static" / "maps" / "geography.json"

_PIXELS_A_DEGREE = 8
_ROW = 360 * _PIXELS_A_DEGREE


def _pixel(lon: float, lat: float) -> tuple[int, int]:
    return int((lon + 180) * _PIXELS_A_DEGREE), int((90 - lat) * _PIXELS_A_DEGREE)


@cache
def _land() -> bytes:
    """One bit for each pixel of the world."""
    geography = json.loads(GEOGRAPHY.read_bytes())
    world = Image.new("1", (_ROW, _ROW // 2 + 1))
    pen, steps = ImageDraw.Draw(world), geography["steps"]
    for ring in geography["land"]:
        points = zip(accumulate(ring[::2]), accumulate(ring[1::2]), strict=True)
        coast = [_pixel(east / steps, north / steps) for east, north in points]
        if len(coast) > 1:
            pen.polygon(coast, fill=1)
            pen.line(coast, fill=1, width=2)
    return world.tobytes()


def is_land(lon: float, lat: float) -> bool:
    if not (-180 <= lon < 180 and -90 <= lat <= 90):
        return False
    x, y = _pixel(lon, lat)
    byte, bit = divmod(y * _ROW + x, 8)
    return bool(_land()[byte] & (0x80 >> bit))
