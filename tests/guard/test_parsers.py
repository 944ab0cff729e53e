"""The small parsers. Sheets, rosters, notation and posts are given any text beside their own tests."""

import io
import os
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from potra.dice.rolls import parse_throws
from potra.errors import PotraError
from potra.fanhunter.odds import parse_target
from potra.fanhunter.throws import parse_faces
from potra.formats.kit.obstacle_lists import read_obstacles
from potra.formats.numbers import read_whole
from potra.formats.roster.reading import read_ratio
from potra.server import environment, smtp
from potra.table.play import image_encoding
from potra.wording import explain


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(exclude_characters="\0"), max_size=8).map("".join)


NUMBERS = made_of(*"0169,./+-%e ²٣_", "9" * 5000, "nan", "inf", "e999999999")
LISTS = made_of(*';,\t\n\r"8', "Nombre", "Dificultad", "La tapia", "\0", "-1", "9" * 5000)
ADDRESSES = made_of(*":/@[]%?#.= ", "::1", "mail.example.org", "99999", "587", "%00", "%ff", "xn--", "a" * 70, "/db")


def read_or_explained(read, source):
    try:
        return read(source)
    except PotraError as error:
        assert 0 < len(explain(error)) < 2000
        return None


@pytest.mark.parametrize("read", [parse_faces, parse_throws, parse_target, read_ratio, lambda x: read_whole(x, "n")])
@given(text=NUMBERS)
def test_any_number_is_read_or_refused_in_words(read, text):
    read_or_explained(read, text)


@given(LISTS | st.binary(max_size=40))
def test_any_list_of_obstacles_is_read_or_refused_in_words(source):
    assert all(each.name for each in read_or_explained(read_obstacles, source) or ())


@pytest.mark.parametrize(
    ("variable", "start", "read"),
    [
        ("POTRA_SMTP_URL", "smtp://", lambda _text: smtp.relay("")),
        ("POTRA_MAIL_FROM", "Potra <a@", lambda _text: smtp.relay("")),
        ("POTRA_DATABASE_URL", "postgresql://", lambda _text: environment.database()),
        ("POTRA_URL", "https://", lambda _text: environment.public_url()),
    ],
)
@given(text=ADDRESSES)
def test_any_setting_is_read_or_refused_in_words(variable, start, read, text):
    """Reading one connects to nothing."""
    value = start + text.encode(errors="replace").decode()
    with patch.dict(os.environ, {"POTRA_SMTP_URL": "smtp://localhost", variable: value}):
        read_or_explained(read, text)


@given(st.sampled_from(["PNG", "JPEG", "GIF", "BMP", "WEBP"]), st.sampled_from(["RGB", "L"]), st.booleans(), st.data())
def test_any_damaged_picture_is_refused_in_words_or_kept_as_a_sound_one(kind, mode, portrait, data):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((9, 7)).convert(mode).save(file, kind)
    damaged = bytearray(file.getvalue())
    for place, byte in data.draw(
        st.dictionaries(st.integers(0, len(damaged) - 1), st.integers(0, 255), max_size=3)
    ).items():
        damaged[place] = byte
    if kept := read_or_explained(lambda source: image_encoding.encode(source, portrait=portrait), bytes(damaged)):
        assert Image.open(io.BytesIO(kept.data), formats=["WEBP"]).size == (kept.width, kept.height)
