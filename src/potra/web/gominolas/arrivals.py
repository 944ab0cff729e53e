"""Ticking arrivals off."""

from django.http import HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from potra.table.gominolas import room
from potra.web.common.auth import Visit
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import caller
from potra.web.gominolas.organising import organiser
from potra.web.gominolas.redirects import back_after_tap, to_card


@require_POST
def mark_arrival(request: Visit, id: str) -> HttpResponse:
    """Tick off the character sent as `here`, or untick the one sent as `away`."""
    here = request.POST.get("here")
    (character,) = organiser(request, id).cast([here or request.POST.get("away", "")])
    room.mark_arrival(caller(request), character.id, arrived=bool(here))
    return back_after_tap(request)


@require_POST
def clear_arrivals(request: Visit, id: str) -> HttpResponse:
    """Untick everyone."""
    return redirect_after_form(request, to_card(room.clear_arrivals(caller(request), id).viewer))


urlpatterns = [
    path("games/<id>/arrivals", mark_arrival, name="mark_arrival"),
    path("games/<id>/arrivals/clear", clear_arrivals, name="clear_arrivals"),
]
