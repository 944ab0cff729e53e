"""A character's sheet beside a scene, where tapping a trait rolls it or asks for it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.vary import vary_on_headers

from potra.names import fold
from potra.table.models import Character, Scene
from potra.table.reads import profiles
from potra.table.systems.registry import system_of
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Values
from potra.web.common.frames import BACKGROUND, frame_for
from potra.web.common.registry import SYSTEM_PAGES


@vary_on_headers(BACKGROUND)
def sheet(request: Visit, id: str, character: str) -> HttpResponse:
    """Show a sheet, with the form for the trait in `?trait=`. The scene's panel fetches this page."""
    viewer, scene = find(request, Scene, id)
    found = viewer.get(Character, character)
    who = profiles.profile(viewer, found)
    playable = (
        bool(who.sheet) and not (who.blank or scene.closed or viewer.viewing_as) and found in viewer.present(scene)
    )
    wanted = fold(request.GET.get("trait", ""))
    trait = next((each for each in who.sheet.traits if fold(each.name) == wanted), None) if playable else None
    context: Values = {
        "frame": frame_for(request),
        "viewer": viewer,
        "scene": scene,
        "system": system_of(viewer.game),
        "who": who,
        "playable": playable,
        "trait": trait,
        "form": trait and SYSTEM_PAGES[viewer.game.system].trait_form(viewer, scene, found, trait.name),
    }
    return render(request, "scenes/sheet.html", context)


urlpatterns = [path("scenes/<id>/sheets/<character>", sheet, name="scene_sheet")]
