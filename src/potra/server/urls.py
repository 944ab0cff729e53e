from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from potra.api.routes import urlpatterns as api


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM table_game LIMIT 1")
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [path("healthz", healthz), path("api/", include(api)), path("", include("potra.web.urls"))]

handler400 = "potra.web.problems.bad_request"
handler404 = "potra.web.problems.not_found"
handler500 = "potra.web.problems.crashed"
