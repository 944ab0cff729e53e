"""The template filters that belong to no one feature."""

import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from threading import Lock
from typing import Any
from urllib.parse import quote

from cachetools import LRUCache, cached
from django.template.defaultfilters import date, floatformat, linebreaksbr
from django.utils import timezone
from django.utils.translation import gettext as _
from markupsafe import Markup

from potra import wording
from potra.formats import posts
from potra.table.core.entry_kind import Awaited, Named
from potra.table.models import Character
from potra.web.common.labels import resource, signed
from potra.wording.phrases import join_names

CACHED_POST_BYTES = 8 * 1024 * 1024


def story(text: str) -> Markup:
    """Return a post's markup as HTML."""
    return _rendered(text, False)[1]


def page(text: str) -> Markup:
    """Return the markup of a page of material, which may have lists and tables, as HTML."""
    return _rendered(text, True)[1]


@cached(LRUCache(CACHED_POST_BYTES, getsizeof=lambda both: sum(map(sys.getsizeof, both)) + 300), lock=Lock())
def _rendered(text: str, is_page: bool) -> tuple[str, Markup]:
    """Return the text, to count towards the cache's size, and its HTML. Every roll renders open pages again."""
    return text, Markup(posts.render(text, page=is_page))


def names(characters: Iterable[Named | Character], *others: str) -> str:
    """Return the characters' names, and then `others`, as "A, B and C"."""
    return join_names([*(each["name"] if isinstance(each, dict) else each.name for each in characters), *others])


def and_the_master(characters: Iterable[Named | Character]) -> str:
    """Return the characters' names as "A, B and the master"."""
    return names(characters, _("the master"))


def awaited(awaiting: list[Awaited]) -> str:
    """Return the names of those whom a request waits for."""
    return join_names(each["character"]["name"] if each["character"] else _("the master") for each in awaiting)


def moment(when: datetime) -> str:
    """Return a date and time in the reader's time zone."""
    return timezone.localtime(when).strftime("%d/%m/%Y %H:%M")


def role(name: str) -> str:
    """Return the name of a seat's role."""
    return {"master": _("Master"), "player": _("Player"), "spectator": _("Spectator")}[name]


FILTERS: dict[str, Callable[..., Any]] = {
    **{each.__name__: each for each in (story, page, signed, names, and_the_master, awaited, moment, resource, role)},
    "outcome": wording.outcome_name,
    "date": date,
    "floatformat": floatformat,
    "linebreaksbr": linebreaksbr,
    "localtime": timezone.localtime,
    "quote": quote,
}
