"""Answering which kind a weapon is."""

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.fanhunter import WeaponKind
from potra.table.fanhunter import weapons
from potra.table.models import Character
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Chips, Form, Line, Values, caller, serve
from potra.wording.fanhunter import kind_name


def kind_choices() -> list[tuple[str, str]]:
    """Return the kinds of weapon as a field's choices."""
    return [(each.value, kind_name(each).capitalize()) for each in WeaponKind]


class KindForm(Form):
    """A weapon that has no kind, and its kind."""

    weapon = Line(_("Weapon"))
    kind = Chips(label=_("Kind"), choices=kind_choices)


def weapon_kind(request: Visit, id: str) -> HttpResponse:
    """Give a weapon the kind that its sheet does not say."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("fanhunter")
    viewer.must_see_sheet(id)
    back = reverse("character", args=[id])

    def act(values: Values) -> str:
        weapons.set_weapon_kind(caller(request), id, values["weapon"], WeaponKind(values["kind"]))
        return back

    return serve(request, KindForm(request.path, request), act, viewer=viewer, title=character.name, back=back)


urlpatterns = [path("characters/<id>/weapon-kind", weapon_kind, name="weapon_kind")]
