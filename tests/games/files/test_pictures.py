import io

import pytest
from PIL import ExifTags, Image

from games.files.pictures import clean_picture
from rules.reasons import Refusal


def saved(image, kind, **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def opened(picture):
    return Image.open(io.BytesIO(picture.data))


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Vitruvius"
    picture = clean_picture(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif))
    assert (picture.width, picture.height) == opened(picture).size == (20, 40)
    assert b"Vitruvius" not in picture.data


def test_a_large_picture_is_scaled_down_in_proportion():
    picture = clean_picture(saved(Image.new("P", (400, 100)), "GIF"), longest_side=200)
    assert (picture.width, picture.height) == (200, 50)


def test_transparency_is_kept():
    picture = clean_picture(saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG"))
    assert opened(picture).getpixel((0, 0))[3] == 0


def test_a_sixteen_bit_scan_keeps_its_greys():
    picture = clean_picture(saved(Image.new("I;16", (8, 8), 32768), "PNG"))
    assert opened(picture).getpixel((0, 0))[0] == pytest.approx(128, abs=2)


@pytest.mark.parametrize("side", [7100, 14000])
def test_a_small_file_of_very_many_pixels_is_refused(side):
    with pytest.raises(Refusal, match="50 megapixels"):
        clean_picture(saved(Image.new("1", (side, side)), "PNG"))


@pytest.mark.parametrize(
    "data", [b"", b"<svg onload='x'/>", saved(Image.effect_noise((64, 64), 50), "PNG")[:300]]
)
def test_what_is_not_a_whole_picture_is_refused(data):
    with pytest.raises(Refusal, match="not a JPEG"):
        clean_picture(data)


def test_a_webp_picture_is_kept_as_it_is_only_if_it_holds_nothing_but_pixels():
    image = Image.effect_noise((64, 64), 50)
    bare = saved(image, "WEBP")
    assert clean_picture(bare).data == bare
    assert clean_picture(bare, longest_side=32).width == 32
    for data in (bare + b"Vitruvius", saved(image, "WEBP", xmp=b"Vitruvius")):
        assert b"Vitruvius" not in clean_picture(data).data


def test_an_iphones_photograph_comes_out_upright_and_without_its_metadata():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010F] = 6, "Apple"
    Image.new("RGB", (120, 80), "olive").save(file, "HEIF", exif=exif.tobytes())
    picture = clean_picture(file.getvalue())
    assert (picture.width, picture.height) == (80, 120)
    assert b"Apple" not in picture.data
    with pytest.raises(Refusal, match="damaged"):
        clean_picture(file.getvalue()[:300])
