"""A player's standing order."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.fanhunter import standing_orders
from potra.table.models import Character
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.forms import Chips, Number, Values, caller, serve


class OrderForm(EditingForm):
    """How much potra may be spent for a player, how much to leave, and what to do in a fight."""

    luck = Number(_("Potra to spend on each roll"), least=0, blank=0)
    keep = Number(_("But always leave me at least"), least=0, blank=0)
    in_fight = Chips(
        label=_("If I am away in a fight"),
        choices=[("dodge", _("Dodge")), ("attack", _("Keep attacking"))],
        required=False,
    )

    def __init__(self, character_id: str, order: standing_orders.Order, request: Visit | None = None) -> None:
        initial = {**asdict(order), "opened": asdict(order)}
        super().__init__(reverse("standing_order", args=[character_id]), request, initial=initial)


def standing_order(request: Visit, id: str) -> HttpResponse:
    """Give a character's standing order."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("fanhunter")
    back = reverse("character", args=[id])

    def act(values: Values) -> str:
        standing_orders.give_order(caller(request), id, **values)
        messages.success(request, _("Standing order saved."))
        return back

    form = OrderForm(id, standing_orders.order_of(viewer, character), request)
    return serve(request, form, act, viewer=viewer, title=_("Standing order"), back=back)


urlpatterns = [path("characters/<id>/standing-order", standing_order, name="standing_order")]
