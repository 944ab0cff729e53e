"""All that someone can fetch. Routes are found, not listed, so a new one is covered without anyone remembering to."""

import re
from functools import cache

from potra.api.routes import api
from potra.web.urls import urlpatterns

# They know nothing of any game, or make something new each time.
_APART = ("/account", "/sign-", "/odds", "/api/v1/odds", "/host")
_TOKENS = re.compile(rb'name="(key|csrfmiddlewaretoken)" value="[^"]*"')
_CURSORS = re.compile(r'"(before|after)": "(\w+)"|[?;](before|after)=(\w+)')


@cache
def _routes():
    pages = [re.sub(r"<(\w+:)?id>", "{id}", f"/{each.pattern}") for each in urlpatterns]
    calls = [
        path for path, methods in api.get_openapi_schema(path_prefix="/api/v1/")["paths"].items() if "get" in methods
    ]
    usable = [each for each in pages + calls if not re.search(r"<|{(?!id})", each) and not each.startswith(_APART)]
    # Opening a scene marks it as read, so whatever counts the unread comes first.
    return sorted(usable, key=lambda each: each.startswith("/scenes/"))


def everything(person, table, *, query="", **ids):
    """By address. `ids` adds things to ask for, by the first part of their routes, such as `entries`."""
    known = {"games": [table.game], "scenes": [table.scene], "characters": [table.hero, table.foe, table.npc]}
    found = {}

    def fetch(path, more=""):
        address = f"{path}?q=palabra&{query}&{more}"
        if address not in found:
            response = person.browser.get(address, headers={"Authorization": f"Bearer {person.token}"})
            body = _TOKENS.sub(b"", response.getvalue()).decode(errors="replace")
            found[address] = (response.status_code, response.get("Location"), body)
            assert response.status_code < 500, address
            for cursor in _CURSORS.findall(body):
                fetch(path, "=".join(filter(None, cursor)))

    for route in _routes():
        subject = route.removeprefix("/api/v1").split("/")[1]
        subject = "entries" if subject in ("checks", "contests", "actions") else subject
        for each in [*known.get(subject, ()), *ids.get(subject, ())] if "{id}" in route else [""]:
            fetch(route.replace("{id}", each))
    for each in ids.get("entries", ()):
        fetch(f"/api/v1/scenes/{table.scene}/entries", f"after={each}")
    return found
