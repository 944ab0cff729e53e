"""Measure the processor time and memory of converting large pictures, on Linux. Exits with 1 if a goal is missed.

uv run benchmarks/pictures.py
"""

import io
import random
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pillow_heif
from django.conf import settings
from PIL import Image, ImageChops

MOST_SECONDS, MOST_MEGABYTES = 3, 250
HEIC = {"quality": 45, "tile_size": 512, "enc_params": {"preset": "ultrafast"}}
PICTURES = [
    ("JPEG", (8064, 6048), {"quality": 92}),
    ("JPEG", (8064, 6048), {"quality": 90, "progressive": True}),
    ("HEIF", (4032, 3024), HEIC),
    ("HEIF", (5712, 4284), HEIC),
    ("HEIF", (8064, 6048), HEIC),
    ("PNG", (4032, 3024), {"compress_level": 1}),
    ("WEBP", (4032, 3024), {"method": 0}),
    ("AVIF", (4752, 3564), {"speed": 10}),
]


def photo(size: tuple[int, int]) -> Image.Image:
    """Patches of colour, with grain enough to make a file as large as a phone's."""
    colours = Image.frombytes("RGB", (64, 48), random.Random(1).randbytes(64 * 48 * 3))
    grain = Image.effect_noise(size, 5).convert("RGB")
    return ImageChops.add(colours.resize(size, Image.Resampling.BILINEAR), grain, offset=-128)


def peak_megabytes() -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) // 1024


def cost(upload: bytes) -> tuple[float, int]:
    settings.configure()
    from potra.table.play import image_encoding

    began, before = time.process_time(), peak_megabytes()
    image_encoding.encode(upload)
    return time.process_time() - began, peak_megabytes() - before


def main() -> int:
    pillow_heif.register_heif_opener()
    met = True
    for kind, size, options in PICTURES:
        file = io.BytesIO()
        photo(size).save(file, kind, **options)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            seconds, megabytes = fresh.submit(cost, file.getvalue()).result()
        name = f"{kind}{', progressive' * ('progressive' in options)}, {size[0] * size[1] // 10**6} megapixels"
        print(f"{name}, {len(file.getvalue()) / 10**6:.1f} MB: {seconds:.1f} s, {megabytes} MB", flush=True)
        met &= seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
