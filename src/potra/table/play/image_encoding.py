"""Re-encoding an uploaded picture: upright, no larger than a page needs, and with no metadata."""

import hashlib
import io
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps

from potra.table.core.errors import too_large
from potra.table.play import image_decoding

MAX_BYTES = 25 * 1024 * 1024
LONGEST_SIDE = 2000
PORTRAIT_SIDE = 384
MEDIA_TYPE = "image/webp"

# The largest picture takes about 200 MB while it is worked on.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True, repr=False)
class Encoded:
    """A picture as it is stored. Its `repr` goes into idempotency hashes, so it is a digest of the data."""

    data: bytes
    width: int
    height: int

    def __repr__(self) -> str:
        return f"Encoded({hashlib.sha256(self.data).hexdigest()})"


def encode(upload: bytes, *, portrait: bool = False) -> Encoded:
    """Return an upload as WebP. A portrait is cut square, and an animation keeps its first frame.

    It is slow, so never call it under the write lock.
    """
    if len(upload) > MAX_BYTES:
        raise too_large(_("That picture is larger than %(size)d MB, the most allowed.") % {"size": MAX_BYTES >> 20})
    with _one_at_a_time:
        if portrait:
            image = _read_upright(upload, lambda width, height: PORTRAIT_SIDE / min(width, height))
            side = min(*image.size, PORTRAIT_SIDE)
            # Faces are nearer the top than the middle.
            image = ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
        else:
            image = _read_upright(upload, lambda width, height: LONGEST_SIDE / max(width, height))
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        image = _in_screen_colours(image)
        out = io.BytesIO()
        # Built from the pixels alone, so that no metadata can come along.
        Image.frombytes(image.mode, image.size, image.tobytes()).save(out, "WEBP", quality=82, method=2)
    return Encoded(out.getvalue(), *image.size)


def _read_upright(upload: bytes, scale_for: Callable[[int, int], float]) -> Image.Image:
    image = image_decoding.read(upload, scale_for)
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _in_screen_colours(image: Image.Image) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode=mode) or image
    return image.convert(mode)
