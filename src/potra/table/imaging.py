"""An uploaded picture made fit to keep: upright, no larger than a page needs, and with nothing in it but its pixels."""

import hashlib
import io
import threading
import warnings
from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps

from potra.errors import PotraError
from potra.table.problems import bad_input, too_large

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 40_000_000
LONGEST_SIDE = 2000
PORTRAIT_SIDE = 384
MEDIA_TYPE = "image/webp"

# Pillow knows dozens more, some by running other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
# The largest picture takes hundreds of megabytes while it is worked on.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True, repr=False)
class Encoded:
    data: bytes
    width: int
    height: int

    def __repr__(self) -> str:
        return f"Encoded({hashlib.sha256(self.data).hexdigest()})"


def encode(upload: bytes, *, portrait: bool = False) -> Encoded:
    """Slow, so never under the write lock. A portrait is cut square, and an animation keeps its first frame."""
    if len(upload) > MAX_BYTES:
        raise too_large(_("That picture is larger than %(size)d MB, the most allowed.") % {"size": MAX_BYTES >> 20})
    with _one_at_a_time:
        image = _decode(upload, PORTRAIT_SIDE if portrait else LONGEST_SIDE)
        if portrait:
            side = min(*image.size, PORTRAIT_SIDE)
            # Faces are nearer the top than the middle.
            image = ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
        else:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        out = io.BytesIO()
        # Built from the pixels alone, so that no metadata can come along.
        Image.frombytes(image.mode, image.size, image.tobytes()).save(out, "WEBP", quality=82, method=2)
    return Encoded(out.getvalue(), *image.size)


def _decode(upload: bytes, side: int) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # our own limit is lower than the one that Pillow warns of
            image = Image.open(io.BytesIO(upload), formats=_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise _too_many_pixels()
        image.draft(None, (side, side))  # a JPEG can be decoded small
        image.load()
    except PotraError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # each of Pillow's decoders fails in its own way
        raise bad_input(
            _("That file is not a picture, or it is damaged. Send a JPEG, PNG, WebP, AVIF, GIF or BMP.")
        ) from None
    return _in_screen_colours(_upright(image))


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image)
    except Exception:  # a camera's broken notes are no reason to refuse its picture
        return image


def _in_screen_colours(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # sixteen bits of grey, which converting would clip to white
        image = image.convert("I").point(lambda value: value / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        try:
            coloured = ImageCms.profileToProfile(
                image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
            )
            return coloured or image.convert(mode)
        except ImageCms.PyCMSError:
            pass
    return image.convert(mode)


def _too_many_pixels() -> PotraError:
    return too_large(
        _("That picture has more than %(limit)d megapixels, the most allowed.") % {"limit": MAX_PIXELS // 10**6}
    )
