"""The root of the routes: the pages, the API, the health check and the handlers of errors."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils.translation import gettext as _

from potra.api.common.parsing import too_much_sent
from potra.api.routes import urlpatterns as api
from potra.server import restarting
from potra.server.middleware import refuse
from potra.table.core.errors import NotFound, bad_input


def healthz(request: HttpRequest) -> HttpResponse:
    """Answer 200 if the database can be read."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM table_game LIMIT 1")
    return HttpResponse("ok\n", content_type="text/plain", headers={restarting.RUN_HEADER: restarting.run_name()})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer 404, as a page or as JSON."""
    return refuse(request, NotFound())


def unreadable(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request that Django refused to parse."""
    if isinstance(exception, RequestDataTooBig):
        return refuse(request, too_much_sent(settings.POTRA_MAX_BODY))
    return refuse(request, bad_input(_("That request could not be read, or has too many fields.")))


urlpatterns = [
    path("healthz", healthz),
    path("api/", include(api)),
    path("", include("potra.host.urls")),
    path("", include("potra.web.urls")),
]

handler400 = unreadable
handler404 = not_found
handler500 = "potra.server.failures.crashed"
