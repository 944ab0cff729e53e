"""Avatars, icons and QR codes, as HTML."""

import re

import segno
from django.urls import reverse
from django.utils.translation import gettext as _
from markupsafe import Markup, escape

from potra.web.common.assets import asset

FACES = 12


def avatar(row_id: str, name: str, portrait: str | None = None, css: str = "", book: bool | None = None) -> Markup:
    """Return a portrait, or else one of our drawn faces on one of eight colours.

    The book loads nothing: it has its portraits in its style sheet, and an initial in place of a face.
    """
    classes = f"avatar {escape(css)} hue{sum(row_id.encode()) % 8}"
    if not book:
        face = f"potra/faces/{sum(name.encode()) % FACES}.svg"
        source = reverse("picture", args=[portrait]) if portrait else asset(face)
        return Markup(f'<img class="{classes}" src="{escape(source)}" alt="">')
    if portrait:
        return Markup(f'<span class="{classes} portrait portrait-{escape(portrait)}" aria-hidden="true"></span>')
    initial = found[0].upper() if (found := re.search(r"\w", name)) else "?"
    return Markup(f'<span class="{classes}" aria-hidden="true">{escape(initial)}</span>')


def icon(name: str) -> Markup:
    """Return one of the drawings in `icons.svg`, in the colour of the text round it."""
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{asset("potra/icons.svg")}#{escape(name)}"/></svg>')


def qr(url: str) -> Markup:
    """Return an address as a QR code, in SVG."""
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code of the link")))


GLOBALS = {"avatar": avatar, "icon": icon, "qr": qr}
