"""A character's page, adding and editing one, and the master's awards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table import characters, timeline
from potra.table.models import Character, Game
from potra.table.systems import system_of
from potra.web.forms import Chips, Form, Number, Values, caller, reason_field, serve
from potra.web.sheets import CharacterForm, PasteForm
from potra.web.systems import SHEET_FORMS
from potra.web.visits import Visit, find


class BalanceForm(Form):
    button = _("Write it down")
    how = Chips(label=_("What to do"), choices=[("give", _("Give")), ("take", _("Take")), ("set", _("Set it to"))])
    amount = Number(_("How many"), least=0, required=True, initial=1)
    reason = reason_field()

    def __init__(self, character_id: str, request: Visit | None = None) -> None:
        super().__init__(reverse("balance", args=[character_id]), request, initial={"how": "give"})


def _form_class(game: Game, way: str) -> type[CharacterForm]:
    return PasteForm if way == "paste" else SHEET_FORMS[game.system]


def add(request: Visit, id: str, way: str) -> HttpResponse:
    viewer, game = find(request, Game, id, masters=True)
    form = _form_class(game, way)(request, system_of(game))
    form.button = _("Add the character")

    def act(values: Values) -> str:
        done = characters.add_character(caller(request), id, form.sheet(), **form.standing())
        return reverse("character", args=[done.value.id])

    ways = {each: reverse(f"add_character_{each}", args=[id]) for each in ("paste", "form")}
    return serve(request, form, act, "characters/sheet_page.html", viewer=viewer, way=way, ways=ways)


def edit(request: Visit, id: str, way: str) -> HttpResponse:
    viewer, found = find(request, Character, id, masters=True)
    role = "hidden" if found.hidden else "npc" if found.npc else "player"
    old = characters.profile(viewer, found).sheet
    form = _form_class(viewer.game, way)(request, system_of(viewer.game), old, initial={"role": role})
    if found.seat_id:
        del form.fields["role"]

    def act(values: Values) -> str:
        characters.edit_character(caller(request), id, form.sheet(), **form.standing())
        return reverse("character", args=[id])

    ways = {each: reverse(f"edit_character_{each}", args=[id]) for each in ("paste", "form")}
    return serve(request, form, act, "characters/sheet_page.html", viewer=viewer, character=found, way=way, ways=ways)


def character(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Character, id)
    context: Values = {"viewer": viewer, "system": system_of(viewer.game), "who": characters.profile(viewer, found)}
    if viewer.knows(id):
        context["history"], context["older"] = timeline.history(viewer, found, request.GET.get("before"))
    if viewer.is_master:
        context["balance_form"] = BalanceForm(id)
    return render(request, "characters/character.html", context)


def balance(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Character, id, masters=True)

    def act(values: Values) -> str:
        write = characters.correct if values["how"] == "set" else characters.award
        amount = -values["amount"] if values["how"] == "take" else values["amount"]
        write(caller(request), id, amount, reason=values["reason"])
        messages.success(request, _("Written down."))
        return reverse("character", args=[id])

    back = reverse("character", args=[id])
    return serve(request, BalanceForm(id, request), act, viewer=viewer, title=found.name, back=back)


urlpatterns = [
    path("games/<id>/characters/new", add, {"way": "paste"}, name="add_character_paste"),
    path("games/<id>/characters/new/form", add, {"way": "form"}, name="add_character_form"),
    path("characters/<id>", character, name="character"),
    path("characters/<id>/edit", edit, {"way": "form"}, name="edit_character_form"),
    path("characters/<id>/edit/text", edit, {"way": "paste"}, name="edit_character_paste"),
    path("characters/<id>/balance", balance, name="balance"),
]
