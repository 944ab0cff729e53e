"""A character's page, the list of them, and adding, editing and retiring one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.core import notices
from potra.table.core.errors import bad_input
from potra.table.models import Character, Entry, Game
from potra.table.play import characters, retiring, sheet_parts, sheets
from potra.table.reads import profiles, timeline
from potra.table.systems.registry import system_of
from potra.web.characters.awards import BalanceForm, CounterForm
from potra.web.characters.groups import add_group, count_field, group_initial
from potra.web.characters.paste_form import PasteForm
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Number, Text, Values, caller, serve
from potra.web.common.labels import resource
from potra.web.common.paging import page_number
from potra.web.common.registry import SYSTEM_PAGES
from potra.web.common.sheet_forms import CharacterForm
from potra.web.common.sheet_ways import ways_to_edit

RECENT_CHANGES = 3


class ExtraForm(Form):
    """A quick non-player character, with one level for everything."""

    button = _("Add the character")
    name = Line(_("Name"), example=_("Guard, barman, stray dog…"))
    level = Number(
        _("Level"), least=0, required=True, initial=2, help_text=_("For all its attributes or characteristics.")
    )
    skills = Line(_("Skills"), required=False, help_text=_("Optional. With commas between them, at the same level."))
    balance = Number(_("Potra or sweets"), least=0)
    count = count_field()
    hidden = forms.BooleanField(label=_("Keep it out of the players' lists"), required=False)

    def clean_skills(self) -> list[str]:
        """Return the skills as a list."""
        return [each for each in self.cleaned_data["skills"].split(",") if each.strip()]


class DescriptionForm(EditingForm):
    """A character's public description."""

    description = Text(_("Description"), rows=6, required=False, help_text=_("Everyone in the game can read it."))


class NotesForm(EditingForm):
    """The masters' notes on a character."""

    master_notes = Text(_("The master's notes"), rows=6, required=False, help_text=_("Only the masters can read them."))


class ApprovalForm(Form):
    """Says which version of a proposed sheet the master read."""

    version = forms.IntegerField(required=False)


class RefusalForm(Form):
    """Turns a proposed sheet down."""

    button = _("Turn it down")
    reason = Line(_("Reason"), required=False, help_text=_("The player will read it."))


def _form_class(game: Game, way: str) -> type[CharacterForm]:
    return PasteForm if way == "paste" else SYSTEM_PAGES[game.system].sheet_form


def _to_character(character_id: str | None) -> str:
    return reverse("character", args=[character_id])


def _ways_to_add(request: Visit, game_id: str) -> dict[str, str]:
    query = "?group=1" if "group" in request.GET else ""
    return {each: reverse(f"add_character_{each}", args=[game_id]) + query for each in ("paste", "form", "extra")}


def add(request: Visit, id: str, way: str) -> HttpResponse:
    """Add a character, from pasted text or field by field."""
    viewer, game = find(request, Game, id, masters=True)
    form = _form_class(game, way)(request, system_of(game))
    form.button = _("Add the character")
    del form.fields["opened"]
    form.fields["count"] = count_field()
    form.initial.update(group_initial(request))

    def act(values: Values) -> str:
        flags = form.role_flags()
        if values["count"] > 1 and flags.get("npc"):
            return add_group(request, id, form.sheet(), values["count"], flags["hidden"])
        if values["count"] > 1:
            raise bad_input(gettext("Only NPCs come in groups. Choose NPC, or add just one."))
        return _to_character(characters.add_character(caller(request), id, form.sheet(), **form.role_flags()).value.id)

    ways = _ways_to_add(request, id)
    return serve(request, form, act, "characters/sheet_page.html", viewer=viewer, way=way, ways=ways)


def add_extra(request: Visit, id: str) -> HttpResponse:
    """Add a quick non-player character."""
    viewer, game = find(request, Game, id, masters=True)
    form = ExtraForm(request.path, request, initial={"balance": system_of(game).usual_balance})
    form.initial.update(group_initial(request))
    form.fields["balance"].label = resource(system_of(game).resource)

    def act(values: Values) -> str:
        if (count := values.pop("count")) == 1:
            return _to_character(characters.add_extra(caller(request), id, **values).value.id)
        hidden = values.pop("hidden")
        return add_group(request, id, characters.extra_sheet(system_of(game), **values), count, hidden)

    ways = _ways_to_add(request, id)
    return serve(request, form, act, "characters/sheet_page.html", viewer=viewer, way="extra", ways=ways)


def edit(request: Visit, id: str, way: str) -> HttpResponse:
    """Edit a sheet, as text or field by field."""
    viewer, found = find(request, Character, id)
    viewer.must_see_sheet(id)
    old = sheets.sheet_to_edit(viewer, found, profiles.profile(viewer, found).sheet)
    opened = sheets.parts_to_edit(viewer, found, old)
    initial = {"role": opened.get(sheet_parts.ROLE), "opened": opened}
    form = _form_class(viewer.game, way)(request, system_of(viewer.game), old, opening=found.blank, initial=initial)
    if found.seat_id:
        del form.fields["role"]
    if found.blank:
        form.send_as_first_sheet(viewer)

    def act(values: Values) -> str:
        sheets.edit_sheet(caller(request), id, form.sheet_once_warned(), opened=values["opened"], **form.role_flags())
        return _to_character(id)

    ways = ways_to_edit(viewer, found)
    return serve(request, form, act, "characters/sheet_page.html", viewer=viewer, character=found, way=way, ways=ways)


def character(request: Visit, id: str) -> HttpResponse:
    """Show a character, with its sheet and history to those who may see them."""
    viewer, found = find(request, Character, id)
    who = profiles.profile(viewer, found)
    context: Values = {"viewer": viewer, "system": system_of(viewer.game), "who": who, "group": found.group}
    if viewer.can_see_sheet(id):
        if request.method == "GET":
            notices.mark_displayed_as_seen(viewer, found)
        context["history"], context["older"] = timeline.history(viewer, found, request.GET.get("before"))
        context["proposal"] = sheets.proposal(viewer, found)
        context["changes"], context["more_changes"] = sheets.change_log(viewer, found, size=RECENT_CHANGES)
        context["counter_form"] = CounterForm(viewer, who)
    if viewer.is_master:
        context["balance_form"] = BalanceForm(id)
    return render(request, "characters/character.html", context)


def changes(request: Visit, id: str) -> HttpResponse:
    """List the changes to a character's sheet."""
    viewer, found = find(request, Character, id)
    log, older = sheets.change_log(viewer, found, request.GET.get("before"))
    context = {"viewer": viewer, "character": found, "changes": log, "older": older, "back": _to_character(id)}
    return render(request, "characters/changes.html", context)


def list_characters(request: Visit, id: str) -> HttpResponse:
    """List or search a game's characters."""
    viewer, game = find(request, Game, id)
    search, retired = request.GET.get("q", ""), "retired" in request.GET
    listing = profiles.listing(viewer, search, page_number(request), retired=retired)
    context = {"viewer": viewer, "system": system_of(game), "listing": listing, "search": search, "retired": retired}
    return render(request, "characters/list.html", context)


def describe(request: Visit, id: str, part: str) -> HttpResponse:
    """Edit a character's description, or the masters' notes on it."""
    viewer, found = find(request, Character, id, masters=part == "master_notes")
    viewer.must_see_sheet(id)

    def act(values: Values) -> str:
        characters.describe(caller(request), id, **values)
        return _to_character(id)

    kind = DescriptionForm if part == "description" else NotesForm
    now = {part: getattr(found, part)}
    form = kind(request.path, request, initial={**now, "opened": now})
    return serve(request, form, act, viewer=viewer, title=found.name, back=_to_character(id))


@require_POST
def approve(request: Visit, id: str) -> HttpResponse:
    """Approve a proposed sheet."""
    form = ApprovalForm(request.path, request)
    entry = sheets.approve(caller(request), id, version=form.values["version"]).value
    messages.success(request, _("Approved."))
    back = reverse("game", args=[entry.game_id]) if "stay" in request.POST else _to_character(entry.character_id)
    return redirect_after_form(request, back)


def turn_down(request: Visit, id: str) -> HttpResponse:
    """Turn a proposed sheet down, with a reason."""
    viewer, entry = find(request, Entry, id)
    back = _to_character(sheets.character_of_request(entry).id)

    def act(values: Values) -> str:
        sheets.turn_down(caller(request), id, reason=values["reason"])
        return back

    return serve(request, RefusalForm(request.path, request), act, viewer=viewer, title=_("Turn it down"), back=back)


def retire(request: Visit, id: str) -> HttpResponse:
    """Explain what retiring a character does, and retire it or bring it back."""
    if request.method == "POST":
        retiring.retire(caller(request), id, "back" not in request.POST)
        return redirect_after_form(request, _to_character(id))
    viewer, found = find(request, Character, id, masters=True)
    context = {"viewer": viewer, "character": found, "played": characters.has_played(found), "back": _to_character(id)}
    context["own_requests"] = len(retiring.own_requests(found))
    return render(request, "characters/retire.html", context)


@require_POST
def remove(request: Visit, id: str) -> HttpResponse:
    """Delete a character."""
    game = characters.remove(caller(request), id).value
    messages.success(request, _("The character has been deleted."))
    return redirect_after_form(request, reverse("game", args=[game.id]))


urlpatterns = [
    path("games/<id>/characters", list_characters, name="characters"),
    path("games/<id>/characters/new", add, {"way": "paste"}, name="add_character_paste"),
    path("games/<id>/characters/new/form", add, {"way": "form"}, name="add_character_form"),
    path("games/<id>/characters/new/npc", add_extra, name="add_character_extra"),
    path("characters/<id>", character, name="character"),
    path("characters/<id>/edit", edit, {"way": "form"}, name="edit_character_form"),
    path("characters/<id>/edit/text", edit, {"way": "paste"}, name="edit_character_paste"),
    path("characters/<id>/changes", changes, name="sheet_changes"),
    path("characters/<id>/description", describe, {"part": "description"}, name="describe"),
    path("characters/<id>/notes", describe, {"part": "master_notes"}, name="master_notes"),
    path("characters/<id>/retire", retire, name="retire"),
    path("characters/<id>/delete", remove, name="remove_character"),
    path("sheet-requests/<id>/approve", approve, name="approve_sheet"),
    path("sheet-requests/<id>/turn-down", turn_down, name="turn_down_sheet"),
]
