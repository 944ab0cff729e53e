"""Potra's own server, with the views that load.py measures it against. It takes the arguments of `potra`."""

import secrets
import sys
from inspect import unwrap
from pathlib import Path
from threading import Lock
from unittest.mock import patch

from potra.cli import main
from potra.server.data import start_django

# Also in each worker, which imports this file again but finds the folder in its environment.
start_django(Path(sys.argv[sys.argv.index("--data") + 1]) if "--data" in sys.argv else None)

from django.db import connection  # noqa: E402
from django.http import HttpResponse, JsonResponse  # noqa: E402
from django.shortcuts import render  # noqa: E402
from django.template import engines  # noqa: E402
from django.urls import path  # noqa: E402
from django.views.decorators.csrf import csrf_exempt  # noqa: E402

from potra.api.common.calls import Bearer  # noqa: E402
from potra.server.urls import urlpatterns  # noqa: E402
from potra.table.core.locking import locked  # noqa: E402
from potra.table.models import Entry, Setting  # noqa: E402
from potra.web.scenes import views  # noqa: E402

ROWS = engines["django"].from_string(
    "{% for e in entries %}<p>{{ e.character.name }}: {{ e.content.text }}</p>{% endfor %}"
)

_drawn, _drawing = {}, Lock()


@csrf_exempt
def one_row(request):
    """Commits one row for a logged-in user, and takes none of Potra's locks."""
    token = Bearer()(request)
    Setting.objects.create(name=secrets.token_hex(8), value=token.account_id)
    return JsonResponse({})


@csrf_exempt
def one_row_in_turn(request):
    """The same under the write lock, as all of Potra's own writes are."""
    token = Bearer()(request)
    with locked(token.account_id):
        Setting.objects.create(name=secrets.token_hex(8), value=token.account_id)
    return JsonResponse({})


def _newest(scene):
    entries = Entry.objects.filter(scene=scene).select_related("content", "character", "seat")
    return list(entries.order_by("-number")[:50])


def same_template(request, scene):
    """The scene page's template after one unfiltered query. All that it shows was worked out once, and kept."""
    if scene not in _drawn:
        with _drawing, patch.object(views, "render", lambda _request, _template, context: context):
            _drawn[scene] = unwrap(views.scene)(request, scene)
    queries = []
    with connection.execute_wrapper(lambda execute, *query: queries.append(query) or execute(*query)):
        _newest(scene)
        page = render(request, "scenes/scene.html", _drawn[scene])
    assert len(queries) == 1, queries
    return page


def bare_rows(request, scene):
    return HttpResponse(ROWS.render({"entries": _newest(scene)}))


urlpatterns[:0] = [
    path("api/baseline/row", one_row),
    path("api/baseline/locked", one_row_in_turn),
    path("baseline/template/<scene>", same_template),
    path("baseline/rows/<scene>", bare_rows),
]

if __name__ == "__main__":
    sys.exit(main())
