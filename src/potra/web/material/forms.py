"""The forms for writing material and for revealing it."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from potra.names import alphabetical
from potra.table.core.conflicts import Clash
from potra.table.core.viewer import Viewer
from potra.table.models import Scene
from potra.table.play.material import EVERYONE, Readers
from potra.table.reads.material import shelf
from potra.web.common.auth import Visit
from potra.web.common.edit_forms import Versions
from potra.web.common.forms import Chips, Line, ManyChips, SceneForm, Text, Values, character_choices
from potra.web.common.picture_forms import PicturesEditingForm, PicturesForm

PRIVATE, SOME, ALL = "private", "some", "all"


class MaterialForm(PicturesForm):
    """New material: its title, page and pictures, and who has it."""

    body = "material/form.html"
    button = _("Add to the shelf")

    title = Line(_("Title"), example=_("The map of the docks, the mayor's letter…"))
    text = Text(_("Page"), rows=8, required=False)
    reach = Chips(
        label=_("Who has it"),
        choices=[(PRIVATE, _("Only the master")), (SOME, _("Only some characters")), (ALL, _("Everyone"))],
        initial=PRIVATE,
        help_text=_("Whoever you reveal it to in a scene has it too."),
    )
    readers = ManyChips(label=_("Characters"), required=False)

    def __init__(self, request: Visit, viewer: Viewer, **options: Any) -> None:
        super().__init__(request.path, request, **options)
        self.viewer = viewer
        playing = Q(retired=False) & (Q(npc=False) | Q(seat__isnull=False))
        players = viewer.characters().filter(playing | Q(pk__in=self.initial.get("readers", ())))
        self.offer("readers", character_choices(sorted(players, key=lambda each: alphabetical(each.name))))

    def clean(self) -> Values:
        """Return the values as the commands take them, with `reach` folded into `readers`."""
        values = self.cleaned_data
        reach, marked = values.pop("reach", PRIVATE), values.get("readers", [])
        if reach == SOME and not marked and "readers" not in self.errors:
            self.add_error("readers", _("Mark who has it."))
        return values | {"readers": {PRIVATE: [], SOME: marked, ALL: EVERYONE}[reach]}


class EditMaterialForm(MaterialForm, PicturesEditingForm):
    """Changes material."""

    button = _("Save")

    def __init__(self, request: Visit, viewer: Viewer, opened: Values) -> None:
        readers = opened["readers"]
        who = {"reach": ALL, "readers": []} if readers == EVERYONE else {"reach": SOME if readers else PRIVATE}
        super().__init__(request, viewer, initial=opened | who | {"opened": opened})

    def versions(self, clash: Clash) -> Versions:
        if clash.part != "readers":
            return super().versions(clash)
        return Versions(str(self.fields["reach"].label), self._who(clash.theirs), self._who(clash.mine))

    def _who(self, readers: Readers) -> str:
        if readers == EVERYONE:
            return str(_("Everyone"))
        return ", ".join(each.name for each in self.viewer.cast(readers)) or str(_("Only the master"))


class RevealForm(SceneForm):
    """Material to show in a scene, to everyone in it or to some."""

    body = "material/reveal_form.html"
    involves_others = False

    material = forms.ChoiceField(label=_("Material"))

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene) -> None:
        super().__init__(request.path, request, viewer, scene, initial={"material": request.GET.get("material")})
        self.offer("material", [(each.id, each.title) for each in shelf(viewer)])
