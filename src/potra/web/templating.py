"""The Jinja2 environment: where templates are found, and the filters and globals that they can use."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context

from potra.table.systems.registry import SYSTEMS
from potra.web.common import assets, dice_html, filters, form_html, image_html, tabs
from potra.web.common.registry import DEFAULT_SYSTEM

PACKAGE = Path(__file__).parent.parent
# Each of these folders has a `template_helpers` module, with FILTERS and GLOBALS.
FEATURES = ("accounts", "characters", "entries", "games", "material", "news", *SYSTEMS)
# What any view may leave out. Every other name that a template reads must be given, or the page fails.
OPTIONAL = dict.fromkeys(("title", "back", "viewer", "scene", "live", "book", "tab", "wide"))
# The `page` of an entry's `body` macro, unless it is bare or in the book.
ON_A_PAGE = {"bare": False, "book": False}


def environment(**options: Any) -> Environment:
    """Return the environment for Django's backend, which searches the `templates` folder of every feature."""
    options |= {"loader": FileSystemLoader(sorted(PACKAGE.rglob("templates"))), "undefined": StrictUndefined}
    env = Environment(extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True, **options)
    env.policies["ext.i18n.trimmed"] = True
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    our_filters = dict(filters.FILTERS)
    env.globals |= OPTIONAL | {"url_for": url_for, "here": here, "get_language": translation.get_language}
    env.globals |= {"DEFAULT_SYSTEM": DEFAULT_SYSTEM, "ON_A_PAGE": ON_A_PAGE}
    env.globals |= assets.GLOBALS | dice_html.GLOBALS | form_html.GLOBALS | image_html.GLOBALS | tabs.GLOBALS
    for feature in FEATURES:
        helpers = import_module(f"potra.web.{feature}.template_helpers")
        our_filters |= helpers.FILTERS
        env.globals |= helpers.GLOBALS
    env.filters |= {name: _at_render_time(each) for name, each in our_filters.items()}
    for name in ("macros.html", "forms/macros.html"):
        env.globals |= {key: each for key, each in vars(env.get_template(name).module).items() if key[0] != "_"}
    return env


def _at_render_time(function: Callable[..., Any]) -> Callable[..., Any]:
    """Keep Jinja from applying a filter to a constant once, on compiling: the result depends on the language."""
    return pass_context(lambda _context, *arguments: function(*arguments))


@lru_cache(4096)
def url_for(route: str, *arguments: str | int) -> str:
    """Return a route's address. It is remembered, since an open scene asks for the same ones at every change."""
    return reverse(route, args=arguments)


def here(request: HttpRequest) -> str:
    """Return this page's address, quoted for `?next=`. The answer to a form is no page to come back to."""
    return quote(request.get_full_path() if request.method == "GET" else "/")
