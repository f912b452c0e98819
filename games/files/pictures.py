"""An uploaded picture, checked and drawn afresh so that nothing but its pixels is kept."""

import io
import warnings
from dataclasses import dataclass

from PIL import Image, ImageOps

from games.files.text import within_limit
from rules.reasons import Refusal

MAX_PIXELS = 50_000_000
LONGEST_SIDE = 4096
PHOTOGRAPH_SIDE = 1600

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = f"The picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels."


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int
    content_type: str = "image/webp"
    extension: str = "webp"


def clean_picture(data: bytes, longest_side: int = LONGEST_SIDE) -> Picture:
    """Upright, no larger than asked, and without the place and time at which it was taken."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _pixels(within_limit(data), longest_side)
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal("The file is not a JPEG, PNG, WebP or GIF picture, or is damaged.") from error
    output = io.BytesIO()
    image.save(output, "WEBP", quality=85, method=2)
    return Picture(output.getvalue(), image.width, image.height)


def _pixels(data: bytes, longest_side: int) -> Image.Image:
    with Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
        if opened.width * opened.height > MAX_PIXELS:
            raise Refusal(_TOO_MANY_PIXELS)
        opened.draft(None, (longest_side, longest_side))
        image = ImageOps.exif_transpose(opened)
    if image.mode == "I;16":  # Converting would clip a 16-bit scan to white.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    return image
