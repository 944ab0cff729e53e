"""Avatars, icons and QR codes, as HTML."""

import re

import segno
from django.urls import reverse
from django.utils.translation import gettext as _
from markupsafe import Markup, escape

from potra.web.common.assets import asset


def avatar(row_id: str, name: str, portrait: str | None = None, css: str = "", book: bool | None = None) -> Markup:
    """Return a portrait, or else an initial on one of eight colours. The book has its portraits in its style sheet."""
    classes = f"avatar {escape(css)} hue{sum(row_id.encode()) % 8}"
    if not portrait:
        initial = found[0].upper() if (found := re.search(r"\w", name)) else "?"
        return Markup(f'<span class="{classes}" aria-hidden="true">{escape(initial)}</span>')
    if book:
        return Markup(f'<span class="{classes} portrait portrait-{escape(portrait)}" aria-hidden="true"></span>')
    return Markup(f'<img class="{classes}" src="{escape(reverse("picture", args=[portrait]))}" alt="">')


def icon(name: str) -> Markup:
    """Return one of the drawings in `icons.svg`, in the colour of the text round it."""
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{asset("potra/icons.svg")}#{escape(name)}"/></svg>')


def qr(url: str) -> Markup:
    """Return an address as a QR code, in SVG."""
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code of the link")))


GLOBALS = {"avatar": avatar, "icon": icon, "qr": qr}
