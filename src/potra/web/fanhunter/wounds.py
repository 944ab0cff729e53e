"""Wounding, healing and putting out from the tracker, and overruling an attack's damage."""

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.formats.numbers import read_whole
from potra.table.core.turns import must_be
from potra.table.fanhunter import wounds
from potra.table.fanhunter.attacks import ATTACK
from potra.table.models import Entry, Scene
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Number, Values, caller, reason_field
from potra.web.common.frames import serve_for_panel
from potra.web.common.redirects import to_entry, to_scene


class DamageForm(Form):
    """The damage that an attack does after all."""

    button = _("Overrule it")
    damage = Number(
        _("Pupas that it takes"),
        least=0,
        required=True,
        help_text=_("After armour, and whether it hit or not. The dice and the potra stay as they are."),
    )
    reason = reason_field()


@require_POST
def wound(request: Visit, id: str) -> HttpResponse:
    """Wound or heal a character by the amount of the button pressed."""
    find(request, Scene, id, masters=True)
    change = read_whole(request.POST.get("change", ""), "Pupas", None)
    wounds.wound(caller(request), id, request.POST.get("character", ""), change)
    return redirect_after_form(request, to_scene(id))


@require_POST
def put_out(request: Visit, id: str) -> HttpResponse:
    """Put a fighter out, or have them go on."""
    wounds.put_out(caller(request), id, request.POST.get("character", ""), "goes_on" not in request.POST)
    return redirect_after_form(request, to_scene(id))


def overrule(request: Visit, id: str) -> HttpResponse:
    """State the damage of an attack."""
    viewer, attack = find(request, Entry, id, masters=True)
    must_be(attack, ATTACK.name)
    view = view_entry(attack, viewer)
    form = DamageForm(request.path, request, initial={"damage": ATTACK.details(view)["damage"]})

    def act(values: Values) -> str:
        return to_entry(wounds.overrule(caller(request), id, **values).value)

    context: Values = {"title": _("Change the damage"), "about": view, "plays": True}
    return serve_for_panel(request, form, act, viewer=viewer, scene=attack.scene, **context)


urlpatterns = [
    path("scenes/<id>/wounds", wound, name="wound"),
    path("scenes/<id>/rounds/out", put_out, name="put_out"),
    path("attacks/<id>/damage", overrule, name="overrule_damage"),
]
