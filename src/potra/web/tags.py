"""Tags and filters that every template has."""

import hashlib
import re
import sys
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote

import segno
from cachetools import LRUCache, cached
from django import forms, template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from potra import wording
from potra.formats import posts
from potra.table.models.record import COUNTER, HIT_POINTS, LUCK_SWEETS, POTRA, SWEETS
from potra.web.common import dice_html
from potra.web.common.forms import Form, Stepper
from potra.wording.odds import percent
from potra.wording.phrases import listed

REMEMBERED = 8 * 1024 * 1024  # bytes of posts

register = template.Library()

register.filter("outcome", wording.outcome_name)
register.filter("difficulty", wording.difficulty_label)
register.filter("percent", percent)
register.simple_tag(dice_html.fanhunter_dice)
register.simple_tag(dice_html.free_dice)
register.simple_tag(dice_html.sweets)
register.simple_tag(dice_html.pile)


@register.simple_tag
@cache
def asset(path: str) -> str:
    """A static file's address, which changes with its content so that browsers can keep it."""
    digest = hashlib.sha256(Path(str(finders.find(path))).read_bytes()).hexdigest()
    return f"{static(path)}?{digest[:8]}"


@register.simple_tag(takes_context=True)
def here(context: template.RequestContext) -> str:
    """This page's address, ready for a query string. The answer to a form is no page to come back to."""
    request = context.request
    return quote(request.get_full_path() if request.method == "GET" else "/")


@register.inclusion_tag("forms/frame.html", takes_context=True)
def show_form(context: template.Context, form: Form) -> dict[Any, Any]:
    return {**context.flatten(), "form": form}


@register.inclusion_tag("forms/field.html")
def field(bound: forms.BoundField, css: str = "") -> dict[str, Any]:
    widget = bound.field.widget
    shapes = {Stepper: "stepper", forms.RadioSelect: "chips", forms.CheckboxInput: "check"}
    shape = next((name for kind, name in shapes.items() if isinstance(widget, kind)), "plain")
    errors = () if getattr(bound.form, "previewing", False) else bound.errors
    return {"field": bound, "shape": shape, "errors": errors, "css": css}


@register.inclusion_tag("forms/button.html", takes_context=True)
def button(context: template.Context, action: str, label: str, css: str = "quiet", **more: str) -> dict[str, Any]:
    """A form that is only a button. `ask` is a question to confirm first; the rest are sent with it."""
    return {"form": Form(action), "label": label, "css": css, "ask": more.pop("ask", ""), "sent": more}


@register.filter
def story(text: str) -> SafeString:
    return mark_safe(_marked_up(text)[1])


@cached(LRUCache(REMEMBERED, getsizeof=lambda both: sum(map(sys.getsizeof, both)) + 300), lock=Lock())
def _marked_up(text: str) -> tuple[str, str]:
    """Every roll makes every open page draw its posts again. The text comes back too, to count towards the size."""
    return text, posts.render(text)


@register.simple_tag(takes_context=True)
def avatar(
    context: template.Context, character_id: str, name: str, portrait: str | None = None, css: str = ""
) -> SafeString:
    """A character's portrait, or else its initial. The book draws each portrait once, in its style sheet."""
    classes = f"avatar {css} {hue(character_id)}"
    if not portrait:
        return format_html('<span class="{}" aria-hidden="true">{}</span>', classes, initial(name))
    if context.get("book"):
        return format_html('<span class="{} portrait portrait-{}" aria-hidden="true"></span>', classes, portrait)
    return format_html('<img class="{}" src="{}" alt="">', classes, reverse("picture", args=[portrait]))


@register.simple_tag(takes_context=True)
def picture_source(context: template.Context, picture_id: str) -> str:
    if context.get("book"):
        return str(context["embedded"].get(picture_id, "data:,"))
    return reverse("picture", args=[picture_id])


@register.simple_tag
@cache
def all_styles() -> SafeString:
    """Every style sheet, for the book: the shared ones first, and its own last."""
    places = {"base.css": -3, "forms.css": -2, "story.css": -1, "book.css": 1}
    sheets = sorted(Path(__file__).parent.glob("static/potra/*.css"), key=lambda each: (places.get(each.name, 0), each))
    return mark_safe(re.sub(r"(?s)/\*.*?\*/", "", "".join(each.read_text("utf-8") for each in sheets)))


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@register.filter
def names(characters: Iterable[Any]) -> str:
    return listed(map(_name, characters))


@register.filter
def and_the_master(characters: Iterable[Any]) -> str:
    return listed([*map(_name, characters), _("the master")])


def _name(character: Any) -> str:
    return str(character["name"] if isinstance(character, dict) else character.name)


@register.filter
def awaited(awaiting: list[dict[str, Any]]) -> str:
    return listed(each["character"]["name"] if each["character"] else _("the master") for each in awaiting)


@register.filter
def having(things: Iterable[Any], condition: str) -> list[Any]:
    """Those whose attribute is as in `kind=skill`."""
    attribute, value = condition.split("=")
    return [each for each in things if str(getattr(each, attribute)) == value]


@register.filter
def template_in(kind: str, folder: str) -> str:
    return f"{folder}/{kind}.html"


@register.filter
def moment(when: datetime) -> str:
    return timezone.localtime(when).strftime("%d/%m/%Y %H:%M")


@register.filter
def hue(row_id: str) -> str:
    """One of the eight colours that tell speakers apart."""
    return f"hue{sum(row_id.encode()) % 8}"


@register.filter
def initial(name: str) -> str:
    found = re.search(r"\w", name)
    return found[0].upper() if found else "?"


@register.filter
def resource(kind: str) -> str:
    names = {POTRA: _("Potra"), SWEETS: _("Sweets"), HIT_POINTS: _("Hit points"), LUCK_SWEETS: _("Luck sweets")}
    return names.get(kind) or kind.removeprefix(COUNTER)


@register.simple_tag
def qr(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code of the link")))
