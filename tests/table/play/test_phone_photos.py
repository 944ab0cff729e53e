"""Large photos and HEIC are taken, and pictures that would cost too much are refused before they are decoded."""

import io
import struct
import subprocess
import sys
import zlib
from functools import cache

import pillow_heif
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from potra.errors import TooLarge
from potra.table.play import image_encoding
from tests.support.tables import answered, refusal
from tests.table.play.test_pictures import saved, send


def halves(size):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return image


def on_its_side():
    notes = Image.Exif()
    notes[0x0112], notes[0x010E] = 6, "Calle del Pez"
    return notes.tobytes()


def heic(image, **options):
    out = io.BytesIO()
    pillow_heif.from_pillow(image).save(out, enc_params={"preset": "ultrafast"}, **options)
    return out.getvalue()


@cache
def large_jpeg():
    """48 megapixels and 15 MB, most of it after the picture, where a phone puts its video."""
    return saved(halves((8064, 6048)), "JPEG", exif=on_its_side()).ljust(15 * 2**20, b"v")


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_claiming(width, height, *chunks):
    """It has no pixels, so it would be called damaged if it were decoded."""
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"".join([b"\x89PNG\r\n\x1a\n", head, *chunks, chunk(b"IDAT"), chunk(b"IEND")])


def jpeg_claiming(width, height, **options):
    data = saved(kind="JPEG", **options)
    return data.replace(struct.pack(">BHH", 8, 30, 40), struct.pack(">BHH", 8, height, width))


def test_a_post_takes_four_large_photos(fh):
    files = [SimpleUploadedFile(f"{number}.jpg", large_jpeg()) for number in range(4)]
    assert fh.player.browser.post(f"/scenes/{fh.scene}/post", {"text": "Mirad", "uploads": files}).status_code == 303
    assert [(each["width"], each["height"]) for each in fh.entries(fh.rival)[0]["pictures"]] == [(1500, 2000)] * 4


@pytest.mark.parametrize("make", [large_jpeg, lambda: heic(halves((640, 480)))], ids=["jpeg", "heic"])
def test_a_phone_photo_can_be_a_portrait_or_go_through_the_api(fh, make):
    route, photo = f"/characters/{fh.hero}/portrait", make()
    assert fh.player.browser.post(route, {"picture": SimpleUploadedFile("yo", photo)}).status_code == 303
    assert answered(send(fh.player, route, photo))["portrait"]
    assert answered(send(fh.player, f"/games/{fh.game}/pictures", photo))["id"]


def test_a_tiled_heic_is_turned_upright_once_scaled_and_stripped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    encoded = image_encoding.encode(heic(halves((4032, 1008)), exif=on_its_side(), tile_size=512, icc_profile=profile))
    kept = Image.open(io.BytesIO(encoded.data))
    assert kept.size == (500, 2000)
    assert kept.getpixel((450, 100))[0] > 200 > kept.getpixel((50, 1900))[0]
    assert b"Pez" not in encoded.data


def test_a_heic_that_is_cut_short_is_called_damaged(fh):
    assert refusal(send(fh.player, f"/games/{fh.game}/pictures", heic(halves((64, 64)))[:-20])) == (422, "bad_input")


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_first_frame(kind):
    first, *rest = (Image.new("RGB", (64, 64), colour) for colour in ("red", "blue", "green"))
    kept = Image.open(io.BytesIO(image_encoding.encode(saved(first, kind, save_all=True, append_images=rest)).data))
    assert kept.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=8)


def test_a_long_screenshot_keeps_its_shape_and_its_clear_parts():
    image = Image.new("P", (300, 30_001))
    image.putpalette([0, 0, 0, 255, 0, 0])
    image.paste(1, (0, 15_000, 300, 30_001))
    kept = Image.open(io.BytesIO(image_encoding.encode(saved(image, transparency=0)).data))
    assert kept.size == (20, 2000)
    assert kept.getpixel((9, 900))[3] == 0
    assert kept.getpixel((9, 1100)) == pytest.approx((255, 0, 0, 255), abs=4)


def many_scans():
    data = saved(kind="JPEG", progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 500 + data[-2:]


COSTLY = {
    "thin": (lambda: png_claiming(1, 40_000_000), "side"),
    "wide": (lambda: png_claiming(40_000_000, 1), "side"),
    "webp": (lambda: saved(Image.new("RGB", (5000, 3000)), "WEBP", lossless=True, method=0), "13 megapixels"),
    "animated": (lambda: png_claiming(6000, 6000, chunk(b"acTL", struct.pack(">II", 9, 0))), "20 megapixels"),
    "progressive": (lambda: jpeg_claiming(8000, 6000, progressive=True, subsampling=0), "32 megapixels"),
    "jpeg": (lambda: jpeg_claiming(60_000, 60_000), "120 megapixels"),
    "scans": (many_scans, "too long"),
    "chunks": (lambda: png_claiming(9, 9, chunk(b"teSt") * 500_000), "too long"),
    "padding": (lambda: b"\xff\xd8" + b"\xff" * 5_000_000 + saved(kind="JPEG")[2:], "too long"),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_picture_that_would_cost_too_much_is_refused_with_the_cause(fh, name):
    make, cause = COSTLY[name]
    response = send(fh.player, f"/games/{fh.game}/pictures", make())
    assert refusal(response) == (413, "too_large")
    assert cause in response.json()["error"]["message"]


def test_a_heic_past_the_limit_is_refused_from_its_header():
    data = heic(halves((128, 64)))
    with pytest.raises(TooLarge):
        image_encoding.encode(
            data.replace(b"ispe" + struct.pack(">III", 0, 128, 64), b"ispe" + struct.pack(">III", 0, 9000, 9000))
        )


_MEASURE = """
import re, sys
from django.conf import settings

settings.configure()
from potra.table.play import image_encoding

def peak():
    return int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) // 1024

before = peak()
image_encoding.encode(sys.stdin.buffer.read())
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak from /proc")
@pytest.mark.parametrize(
    "make", [large_jpeg, lambda: saved(Image.new("RGBA", (7000, 5700)), compress_level=1)], ids=["jpeg", "png"]
)
def test_the_largest_pictures_are_never_copied_whole(make):
    megabytes = subprocess.run([sys.executable, "-c", _MEASURE], input=make(), capture_output=True, check=True).stdout
    assert int(megabytes) < 230
