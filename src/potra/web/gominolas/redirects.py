"""The addresses of live play."""

from django.http import HttpResponse
from django.urls import reverse

from potra.table.core.viewer import Viewer
from potra.table.gominolas.fight_state import fight_id_of
from potra.table.models import Character, Entry
from potra.web.common.auth import Visit, find, next_page
from potra.web.common.errors import redirect_after_form


def own_character(request: Visit, id: str) -> tuple[Viewer, Character]:
    """Return the viewer and a Gominolas character whose sheet they may see, or refuse."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system("gominolas")
    viewer.must_see_sheet(character.id)
    return viewer, character


def to_card(viewer: Viewer, character: Character | None = None) -> str:
    """Return the address of the player's card, or for a master that of the console."""
    several = character is not None and len(viewer.plays) > 1 and not viewer.is_master
    return reverse("play", args=[viewer.game.id]) + (f"?as={character.id}" if character and several else "")


def back_after_tap(request: Visit) -> HttpResponse:
    """Answer a button that can be on any page, by going back to the page that `?next=` names."""
    return redirect_after_form(request, next_page(request))


def to_live_entry(entry: Entry) -> str:
    """Return the address of the entry's fight, or else of the page that it shares with its request."""
    if fight := fight_id_of(entry):
        return reverse("fight", args=[fight])
    return reverse("live_entry", args=[entry.answers_id or entry.annuls_id or entry.id])
