"""Items: the masters make them, and they or the holder hand one over."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.names import alphabetical
from potra.table.core.viewer import Viewer, game_of
from potra.table.gominolas import items
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character
from potra.table.models.room import Item
from potra.table.reads import stories
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Number, Text, Values, caller, character_choices, serve
from potra.web.gominolas.organising import organiser
from potra.web.gominolas.redirects import to_card

NOBODY = "nobody"


class ItemForm(Form):
    """The fields shared by adding and editing an item."""

    body = "gominolas/room/item_form.html"

    name = Line(_("Name"), example=_("The cellar key"))
    description = Text(_("What its holder reads"), rows=2, required=False)
    modifier = Number(_("Modifier"), blank=0)
    multiplier = Number(_("Damage multiplier"), least=1)


class NewItemForm(ItemForm):
    """Adds an item."""

    button = _("Add the item")

    holder = forms.ChoiceField(label=_("Who has it"), required=False)


class EditItemForm(ItemForm, EditingForm):
    """Edits an item."""


def _cast(viewer: Viewer) -> list[Character]:
    found = active_characters(viewer).only("name", "npc", "portrait")
    return sorted(found, key=lambda each: (each.npc, alphabetical(each.name)))


def item_list(request: Visit, id: str) -> HttpResponse:
    """List the game's items for a master, with the form to add one."""
    viewer = organiser(request, id)
    form = NewItemForm(request.get_full_path(), request, initial={"holder": request.GET.get("holder")})
    form.offer("holder", [("", _("Nobody")), *character_choices(_cast(viewer))])

    def add(values: Values) -> str:
        made = items.add_item(caller(request), id, **values).value
        messages.success(request, _("“%(name)s” has been added.") % {"name": made.name})
        return request.get_full_path()

    context = {"viewer": viewer, "title": _("Items"), "back": to_card(viewer), "items": items.view_items(viewer)}
    context["unreleased"] = (
        not stories.release_of(viewer.game).released and viewer.items().filter(as_listed=True).exists()
    )
    return serve(request, form, add, "gominolas/room/items.html", **context)


def item_page(request: Visit, id: str) -> HttpResponse:
    """Show an item and its handovers, with a button for each character who could be given it."""
    viewer, item = find(request, Item, id)
    back = reverse("character_acts", args=[item.holder_id]) if item.holder_id else reverse("items", args=[item.game_id])
    context = {
        "viewer": viewer,
        "title": item.name,
        "back": back if viewer.is_master else to_card(viewer, item.holder),
        "item": items.view_item(item),
        "cast": [each for each in _cast(viewer) if each.id != item.holder_id],
        "form": Form(reverse("hand_over", args=[id])),
        "handovers": items.handovers(viewer, item),
    }
    return render(request, "gominolas/room/item.html", context)


@require_POST
def hand_over(request: Visit, id: str) -> HttpResponse:
    """Hand an item over. A repeat is recognised even when the item is no longer the caller's to see."""
    to = request.POST.get("to", "")
    done = items.hand_over(
        caller(request), game_of(Item, id), id, None if to == NOBODY else to, holder=request.POST.get("holder")
    )
    said = {"item": done.value.content.text, "name": "" if to == NOBODY else done.viewer.get(Character, to).name}
    messages.success(
        request, (_("%(name)s now has “%(item)s”.") if said["name"] else _("Nobody has “%(item)s” now.")) % said
    )
    giver = items.HANDOVER.facts(done.value)["giver"]
    return redirect_after_form(request, to_card(done.viewer, Character(id=giver) if giver else None))


def edit(request: Visit, id: str) -> HttpResponse:
    """Edit an item."""
    viewer, item = find(request, Item, id, masters=True)
    current, back = items.editable(item), reverse("items", args=[item.game_id])

    def save(values: Values) -> str:
        items.edit_item(caller(request), id, {part: values[part] for part in items.EDITABLE}, values["opened"])
        return back

    form = EditItemForm(request.path, request, initial={**current, "opened": current})
    return serve(
        request, form, save, "gominolas/room/edit_item.html", viewer=viewer, title=item.name, back=back, item=item
    )


@require_POST
def delete(request: Visit, id: str, item: str) -> HttpResponse:
    """Delete an item."""
    items.delete_item(caller(request), id, item)
    return redirect_after_form(request, reverse("items", args=[id]))


urlpatterns = [
    path("games/<id>/items", item_list, name="items"),
    path("games/<id>/items/<item>/delete", delete, name="delete_item"),
    path("items/<id>", item_page, name="item"),
    path("items/<id>/handover", hand_over, name="hand_over"),
    path("items/<id>/edit", edit, name="edit_item"),
]
