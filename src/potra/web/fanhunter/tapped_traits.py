"""What a tap on a trait offers: to a master the difficulties to ask for it at, and to its player the roll."""

from typing import cast

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from potra.fanhunter import DIFFICULTIES, odds
from potra.fanhunter.attempts import UNADJUSTED
from potra.names import fold
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, checks
from potra.table.models import Character, Scene
from potra.table.reads import timeline
from potra.table.reads.current_scene import current_scene
from potra.web.common.forms import Form, reason_field
from potra.web.common.registry import answer_forms
from potra.web.common.trait_forms import TraitForm
from potra.web.fanhunter.forms import MOST_CHIPS, DifficultyForm


class AskForTraitForm(TraitForm):
    """A button for each difficulty, with the chance before potra."""

    body = "fanhunter/ask_for_trait_form.html"

    reason = reason_field(_("What is at stake?"))
    hide_difficulty = DifficultyForm.base_fields["hide_difficulty"]

    def __init__(self, viewer: Viewer, scene: Scene, character: Character, trait: str) -> None:
        super().__init__(reverse("ask_check", args=[scene.id]), viewer, scene, character)
        self.terms = terms = attempts.roll_terms(viewer, character, trait, UNADJUSTED)
        self.chances = {each: odds.check(terms.level, each) for each in DIFFICULTIES.values()}
        # As `RequestForm.warning_mark`: the warning is shown above the buttons.
        self.warning_mark = "" if terms.dice else fold(f"{character.name}/{terms.trait}")


class RollTraitForm(TraitForm):
    """The potra to spend on a volunteered roll."""

    body = "fanhunter/roll_trait_form.html"
    involves_others = False

    reason = reason_field(_("What is at stake?"))

    def __init__(self, viewer: Viewer, scene: Scene, character: Character, trait: str) -> None:
        super().__init__(reverse("volunteer_roll", args=[scene.id]), viewer, scene, character)
        self.terms = attempts.roll_terms(viewer, character, trait, UNADJUSTED)
        self.amounts = range(min(self.terms.spendable, MOST_CHIPS) + 1)


def trait_form(viewer: Viewer, scene: Scene, character: Character, trait: str) -> Form:
    """Return the form for a tapped trait. If the player has been asked for that trait, it rolls that check."""
    if viewer.is_master:
        return AskForTraitForm(viewer, scene, character, trait)
    for request in timeline.pending(viewer, scene):
        own = request["kind"] == checks.CHECK.name and (request["character"] or {"id": ""})["id"] == character.id
        if own and fold(checks.CHECK.details(request)["trait"]) == fold(trait):
            forms = answer_forms(viewer, request)
            form = forms["form"] if "form" in forms else forms["faces_forms"][0]
            # The check's own card is on the page too.
            form.id, form.auto_id = f"{form.id}-tapped", f"{form.id}-tapped-%s"
            if "form" in forms:
                form.body, form.check = "fanhunter/roll_asked_form.html", request
            return cast(Form, form)
    return RollTraitForm(viewer, scene, character, trait)


def trait_page(viewer: Viewer, character_id: str) -> str | None:
    """Return the address of a character's sheet in the scene where something last happened, if any is open."""
    scene = current_scene(viewer)
    return reverse("scene_sheet", args=[scene.id, character_id]) if scene else None
