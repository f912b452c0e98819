"""An uploaded picture, checked and drawn afresh so that nothing but its pixels is kept."""

import io
import warnings
from dataclasses import dataclass

from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from games.files.text import MEGABYTE, within_limit
from rules.reasons import Refusal

MAX_PIXELS = 50_000_000
LONGEST_SIDE = 4096
PHOTOGRAPH_SIDE = 1600
# A computer's file chooser does not count an iPhone's photographs among "image/*".
ACCEPTED = "image/*,.heic,.heif"

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
_PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")
_LARGEST_KEPT = 7 * MEGABYTE  # in base64, it still fits a scenario's file
_TOO_MANY_PIXELS = f"The picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels."
_NO_PICTURE = "The file is not a JPEG, HEIC, PNG, WebP or GIF picture, or is damaged."

register_heif_opener()


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int
    content_type: str = "image/webp"
    extension: str = "webp"


def clean_picture(data: bytes, longest_side: int = LONGEST_SIDE) -> Picture:
    """Upright, no larger than asked, and without the place and time at which it was taken.

    One that is so already is kept byte for byte, since each compression blurs it more.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            image, size = _pixels(within_limit(data), longest_side)
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal(_NO_PICTURE) from error
    if image.size == size and len(data) <= _LARGEST_KEPT and _is_bare_webp(data):
        return Picture(data, *size)
    output = io.BytesIO()
    image.save(output, "WEBP", quality=85, method=2)
    return Picture(output.getvalue(), image.width, image.height)


def _is_bare_webp(data: bytes) -> bool:
    """Whether it has only the chunks that hold pixels, each of them once."""
    at, wanted = 12, set(_PIXEL_CHUNKS)
    while (chunk := data[at : at + 4]) in wanted:
        wanted.remove(chunk)
        length = int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return data[8:12] == b"WEBP" and at == len(data)


def _pixels(data: bytes, longest_side: int) -> tuple[Image.Image, tuple[int, int]]:
    """With the size that it had. At full size it may be 200 MB, so it is copied only if need be."""
    image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    size = image.size
    if image.width * image.height > MAX_PIXELS:
        raise Refusal(_TOO_MANY_PIXELS)
    image.draft(None, (longest_side, longest_side))
    image.load()
    if image.mode == "I;16":  # Converting would clip a 16-bit scan to white.
        image = image.point(lambda value: value / 256)
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
        image = image.convert(mode)
    image.thumbnail((longest_side, longest_side))
    ImageOps.exif_transpose(image, in_place=True)
    image.info.clear()
    return image, size
