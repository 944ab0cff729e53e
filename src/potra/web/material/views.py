"""The shelf, a piece of material, and what the masters do with it."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from potra.table.models import Game, Scene
from potra.table.models.material import Material
from potra.table.play import material
from potra.table.reads.material import open_scenes, shelf, summaries, view_material
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Values, caller, serve
from potra.web.common.redirects import to_entry
from potra.web.material.forms import EditMaterialForm, MaterialForm, RevealForm

PAGE = 30


def show_shelf(request: Visit, id: str) -> HttpResponse:
    """List a game's material. A master's buttons reveal it in `?scene=`, or else in the scene played last."""
    viewer, _game = find(request, Game, id)
    search, wanted = request.GET.get("q", ""), request.GET.get("scene")
    page = Paginator(shelf(viewer, search), PAGE).get_page(request.GET.get("page"))
    scenes = sorted(open_scenes(viewer), key=lambda each: each.id != wanted) if viewer.is_master else []
    if len(scenes) > 1 and not wanted:
        # The page is live, and a post in another scene must not change where a tap will reveal.
        return redirect(f"{request.path}?{urlencode(request.GET.dict() | {'scene': scenes[0].id})}")
    context = {"viewer": viewer, "page": page, "listed": summaries(viewer, list(page)), "search": search}
    return render(request, "material/shelf.html", context | {"scenes": scenes})


def show(request: Visit, id: str) -> HttpResponse:
    """Show a piece of material."""
    viewer, found = find(request, Material, id)
    context = {"viewer": viewer, "m": view_material(viewer, found), "back": reverse("material", args=[found.game_id])}
    return render(request, "material/item.html", context | {"scenes": open_scenes(viewer) if viewer.is_master else []})


def add(request: Visit, id: str) -> HttpResponse:
    """Add material."""
    viewer, _game = find(request, Game, id, masters=True)

    def act(values: Values) -> str:
        return reverse("material_item", args=[material.add_material(caller(request), id, **values).value.id])

    form = MaterialForm(request, viewer)
    form.take_uploads(request, viewer)
    return serve(request, form, act, viewer=viewer, title=_("New material"), back=reverse("material", args=[id]))


def edit(request: Visit, id: str) -> HttpResponse:
    """Change material, and who has it."""
    viewer, found = find(request, Material, id, masters=True)
    back = reverse("material_item", args=[id])

    def act(values: Values) -> str:
        material.edit_material(caller(request), id, **values)
        return back

    form = EditMaterialForm(request, viewer, material.editable_parts(found))
    form.take_uploads(request, viewer)
    shown = view_material(viewer, found)
    return serve(request, form, act, viewer=viewer, title=_("Edit the material"), back=back, m=shown)


def reveal(request: Visit, id: str) -> HttpResponse:
    """Reveal material in a scene. A lone button sends only which; the form can also keep it secret."""
    viewer, scene = find(request, Scene, id, masters=True)

    def act(values: Values) -> str:
        return to_entry(material.reveal_material(caller(request), id, **values).value)

    if request.method == "POST" and "at_once" in request.POST:
        return redirect_after_form(request, act({"material": request.POST.get("material", "")}))
    form = RevealForm(request, viewer, scene)
    return serve(request, form, act, viewer=viewer, scene=scene, title=_("Reveal material"))


@require_POST
def pin(request: Visit, id: str) -> HttpResponse:
    """Pin material, or unpin it."""
    material.pin_material(caller(request), id, bool(request.POST.get("pinned")))
    return redirect_after_form(request, reverse("material_item", args=[id]))


@require_POST
def take_back(request: Visit, id: str) -> HttpResponse:
    """Take material back from a scene where it was revealed."""
    material.take_back(caller(request), id, request.POST.get("scene"))
    return redirect_after_form(request, reverse("material_item", args=[id]))


def delete(request: Visit, id: str) -> HttpResponse:
    """Delete material, after asking."""
    viewer, found = find(request, Material, id, masters=True)
    if request.method == "POST":
        material.delete_material(caller(request), id)
        return redirect_after_form(request, reverse("material", args=[found.game_id]))
    context = {"viewer": viewer, "m": found, "back": reverse("material_item", args=[id])}
    return render(request, "material/delete.html", context)


urlpatterns = [
    path("games/<id>/material", show_shelf, name="material"),
    path("games/<id>/material/new", add, name="new_material"),
    path("material/<id>", show, name="material_item"),
    path("material/<id>/edit", edit, name="edit_material"),
    path("material/<id>/pin", pin, name="pin_material"),
    path("material/<id>/take-back", take_back, name="take_material_back"),
    path("material/<id>/delete", delete, name="delete_material"),
    path("scenes/<id>/reveal", reveal, name="reveal_material"),
]
