"""Reading an uploaded picture at a reduced size, refusing first any that would take too much memory or time."""

import io
import math
import warnings
from collections.abc import Callable

import pillow_heif
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, JpegImagePlugin

from potra.errors import PotraError
from potra.table.core.errors import bad_input, too_large

MAX_SIDE = 65_535
# Each is about 200 MB for its decoder. A plain JPEG is decoded small, and never whole.
MAX_MEGAPIXELS = {"JPEG": 120, "HEIC": 52, "PNG": 40, "GIF": 40, "BMP": 40, "AVIF": 17, "WEBP": 13}
MAX_MEGAPIXELS_ANIMATED_PNG = 20
# A JPEG that comes in several scans, such as a progressive one, is held whole, at two bytes a sample.
MAX_JPEG_SAMPLES = 98_000_000
MAX_JPEG_SCANS = 50
# Pillow reads a file's blocks one by one in Python. The largest real file needs a fifth of this.
MAX_READS = 100_000


_BAND_PIXELS = 1_000_000
_START_OF_SCAN = b"\xff\xda"

pillow_heif.options.DECODE_THREADS = 1  # each further thread keeps tens of megabytes afterwards


def read(upload: bytes, scale_for: Callable[[int, int], float]) -> Image.Image:
    """Return the first frame, in RGB, RGBA or CMYK, with its colour profile and orientation.

    `scale_for(width, height)` is the scale that is wanted. The result is no smaller, and under twice as large.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # of large pictures and broken notes, which are dealt with here
            return _read_heic(upload, scale_for) if _is_heic(upload) else _read_with_pillow(upload, scale_for)
    except PotraError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(MAX_MEGAPIXELS["JPEG"]) from None
    except Exception:  # each decoder fails in its own way
        raise bad_input(
            _("That file is not a picture, or it is damaged. Send a JPEG, HEIC, PNG, WebP, AVIF, GIF or BMP.")
        ) from None


def _is_heic(upload: bytes) -> bool:
    # An AVIF has the same container, and some say so only among their other brands.
    return pillow_heif.is_supported(upload[:16]) and b"avif" not in upload[:64]


def _read_heic(upload: bytes, scale_for: Callable[[int, int], float]) -> Image.Image:
    """Decode a HEIC, which comes upright. The Pillow plugin's copy of the pixels would double the memory."""
    photo = pillow_heif.open_heif(upload, remove_stride=False)
    _must_fit(photo.size, MAX_MEGAPIXELS["HEIC"])
    pixels, stride, width = memoryview(photo.data), photo.stride, photo.size[0]

    def band(top: int, bottom: int) -> Image.Image:
        rows = bytes(pixels[top * stride : bottom * stride])
        return Image.frombytes(photo.mode, (width, bottom - top), rows, "raw", photo.mode, stride)

    image = _reduced(photo.size, band, scale_for(*photo.size))
    image.info["icc_profile"] = photo.info.get("icc_profile")
    return image


def _read_with_pillow(upload: bytes, scale_for: Callable[[int, int], float]) -> Image.Image:
    file = _CountedReads(upload)
    # Pillow knows dozens more, some by running other programs.
    whole = Image.open(file, formats=[each for each in MAX_MEGAPIXELS if each != "HEIC"])
    if isinstance(whole, JpegImagePlugin.JpegImageFile):
        _must_fit(whole.size, _most_for_jpeg(whole, upload, first_scan=upload.rfind(_START_OF_SCAN, 0, file.tell())))
    elif whole.format == "PNG" and getattr(whole, "is_animated", False):
        _must_fit(whole.size, MAX_MEGAPIXELS_ANIMATED_PNG)
    else:
        _must_fit(whole.size, MAX_MEGAPIXELS[str(whole.format)])
    scale = scale_for(*whole.size)
    whole.draft(None, (math.ceil(whole.width * scale), math.ceil(whole.height * scale)))
    whole.load()
    image = _reduced(whole.size, lambda top, bottom: whole.crop((0, top, whole.width, bottom)), scale_for(*whole.size))
    image.info["icc_profile"] = whole.info.get("icc_profile")
    image.getexif()[ExifTags.Base.Orientation] = _orientation(whole)
    return image


def _most_for_jpeg(image: JpegImagePlugin.JpegImageFile, upload: bytes, first_scan: int) -> int:
    """Return how many megapixels that JPEG may have, which is fewer if it must be decoded whole."""
    if not image.info.get("progressive") and upload[first_scan + 4] == image.layers:
        return MAX_MEGAPIXELS["JPEG"]
    # Each scan goes over the whole picture. The file may hold other things after its end, such as a video.
    end = upload.find(b"\xff\xd9", first_scan)
    if upload.count(_START_OF_SCAN, first_scan, end) > MAX_JPEG_SCANS:
        raise _too_intricate()
    sampling = [across * down for _id, across, down, _table in image.layer]
    return MAX_JPEG_SAMPLES * max(sampling) // sum(sampling) // 10**6


def _reduced(size: tuple[int, int], band: Callable[[int, int], Image.Image], scale: float) -> Image.Image:
    """Convert and shrink by a whole factor, some rows at a time, so that no second copy is ever full size."""
    (width, height), factor = size, max(int(1 / scale), 1)
    rows = max(_BAND_PIXELS // width // factor, 1) * factor
    small = Image.new(_in_plain_mode(band(0, 1)).mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        small.paste(_in_plain_mode(band(top, min(top + rows, height))).reduce(factor), (0, top // factor))
    return small


def _in_plain_mode(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # sixteen bits of grey, which converting would clip to white
        image = image.convert("I").point(lambda value: value / 256)
    return image if image.mode == "CMYK" else image.convert("RGBA" if image.has_transparency_data else "RGB")


def _orientation(image: Image.Image) -> int:
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    except Exception:  # a camera's broken notes are no reason to refuse its picture
        return 1
    return int(orientation) if orientation in range(1, 9) else 1


class _CountedReads(io.BytesIO):
    _reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self._reads += 1
        if self._reads > MAX_READS:
            raise _too_intricate()
        return super().read(size)


def _must_fit(size: tuple[int, int], megapixels: int) -> None:
    if max(size) > MAX_SIDE:
        raise too_large(_("That picture has a side of more than %(limit)d pixels.") % {"limit": MAX_SIDE})
    if size[0] * size[1] > megapixels * 10**6:
        raise _too_many_pixels(megapixels)


def _too_many_pixels(limit: int) -> PotraError:
    message = _("That picture has more than %(limit)d megapixels, the most allowed for its kind. Make it smaller.")
    return too_large(message % {"limit": limit})


def _too_intricate() -> PotraError:
    return too_large(_("That picture would take too long to read. Save it again as a JPEG or a PNG."))
