"""All that someone can fetch. Routes are found, not listed, so a new one is covered without anyone remembering to."""

import re
from functools import cache
from io import BytesIO
from unittest.mock import patch
from urllib.parse import urlencode
from zipfile import ZipFile

from django.test.signals import template_rendered

from potra.api.routes import api
from potra.web.urls import urlpatterns

# They know nothing of any game, or make something new each time.
_APART = ("/account", "/sign-", "/odds", "/api/v1/odds", "/host", "/rules")
_TOKENS = re.compile(rb'name="(key|csrfmiddlewaretoken)" value="[^"]*"')
_CURSORS = re.compile(r'"(before|after)": "(\w+)"|[?;](before|after)=(\w+)')


@cache
def _routes():
    """Each with the query parameters that it takes."""
    routes = {re.sub(r"<(\w+:)?id>", "{id}", f"/{each.pattern}"): {"q", "before", "after"} for each in urlpatterns}
    for path, methods in api.get_openapi_schema(path_prefix="/api/v1/")["paths"].items():
        if "get" in methods:
            routes[path] = {each["name"] for each in methods["get"]["parameters"]}
    usable = [
        each for each in routes if not re.search(r"<(?!character>)|{(?!id})", each) and not each.startswith(_APART)
    ]
    assert {"/scenes/{id}", "/api/v1/scenes/{id}/entries"} <= set(usable)
    # Opening a scene marks it as read, so whatever counts the unread comes first.
    return {each: routes[each] for each in sorted(usable, key=lambda each: each.startswith("/scenes/"))}


def _timeless(body):
    """Without what differs each time that it is made: form tokens, and the clock in a zip or a PDF."""
    if body.startswith(b"PK"):
        with ZipFile(BytesIO(body)) as bundle:
            return b"".join(bundle.read(name) for name in bundle.namelist() if name != "docProps/core.xml")
    return re.sub(rb"\(D:[^)]*\)|/ID\s*\[[^]]*]", b"", body) if body.startswith(b"%PDF") else _TOKENS.sub(b"", body)


# The test client would copy the context of every template drawn, which takes longer than drawing them.
@patch.object(template_rendered, "send", lambda **drawn: None)
def everything(person, table, *, view_as="", **ids):
    """By address. `ids` adds things to ask for, by the first part of their routes, such as `entries`."""
    known = {"games": [table.game], "scenes": [table.scene], "characters": [table.hero, table.foe, table.npc]}
    found = {}

    def fetch(route, subject_id, **cursor):
        asked = {"q": "palabra", "view_as": view_as, **cursor}
        query = urlencode({name: value for name, value in asked.items() if value and name in _routes()[route]})
        address = f"{route.replace('{id}', subject_id).replace('<character>', table.hero)}?{query}"
        if address not in found:
            response = person.browser.get(address, headers={"Authorization": f"Bearer {person.token}"})
            body = _timeless(response.getvalue()).decode(errors="replace")
            found[address] = (response.status_code, response.get("Location"), body)
            assert response.status_code < 429, address
            for match in _CURSORS.findall(body):
                name, value = filter(None, match)
                fetch(route, subject_id, **{name: value})

    for route in _routes():
        subject = route.removeprefix("/api/v1").split("/")[1]
        subject = "entries" if subject in ("checks", "contests", "actions", "fights", "opposed") else subject
        for each in [*known.get(subject, ()), *ids.get(subject, ())] if "{id}" in route else [""]:
            fetch(route, each)
    for each in ids.get("entries", ()):
        fetch("/api/v1/scenes/{id}/entries", table.scene, after=each)
    return found
