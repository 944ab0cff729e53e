"""What asking for a check and for a contest share, and the choice of potra."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.fanhunter import ATTRIBUTES, DIFFICULTIES, Adjustments, Sheet, TraitKind
from potra.limits import MAX_TRAITS
from potra.names import alphabetical, fold
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer
from potra.table.fanhunter.attempts import RollTerms
from potra.table.models import Scene
from potra.table.systems.registry import FANHUNTER
from potra.web.common.auth import Visit
from potra.web.common.forms import Form, Line, Number, SceneForm, reason_field
from potra.web.entries.deadlines import deadline_field
from potra.wording import difficulty_label

MOST_CHIPS = 11
MOST_TRAITS = 2_000
# Past this, every further button would show the same figure.
AS_GOOD_AS_SURE = Fraction(999, 1000)


def trait_choices(sheets: Iterable[Sheet]) -> list[Any]:
    """Return every trait on those sheets, once. Attributes come last: they are for when no skill suits (F6)."""
    # A sheet from before there was a limit may have thousands.
    every = {fold(trait.name): trait for sheet in sheets for trait in sheet.traits[:MAX_TRAITS]}
    traits = list(every.values())[:MOST_TRAITS]
    groups = {
        label: sorted((each.name for each in traits if each.kind is kind), key=alphabetical)
        for kind, label in ((TraitKind.SKILL, _("Skills")), (TraitKind.POWER, _("Powers")))
    }
    groups[_("Attributes")] = list(ATTRIBUTES)
    return [(label, [(name, name) for name in names]) for label, names in groups.items() if names]


def _overruling(buttons: str) -> dict[str, str]:
    """Return the attributes of a number that overrules those buttons. The placeholder tells styles if it is empty."""
    return {"data-overrules": buttons, "placeholder": " "}


class DifficultyForm(Form):
    """A named or an exact difficulty, and whether to hide it."""

    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"),
        choices=lambda: [(each, difficulty_label(each)) for each in DIFFICULTIES.values()],
        coerce=int,
        widget=forms.RadioSelect,
        initial=DIFFICULTIES["Normal"],
    )
    exact = Number(_("Or an exact difficulty"), least=1, help_text=_("A number here overrules the buttons above."))
    exact.widget.attrs |= _overruling("difficulty")
    hide_difficulty = forms.BooleanField(label=_("Hide the difficulty from the players"), required=False)

    @property
    def chosen_difficulty(self) -> int:
        """The exact difficulty if one was typed, or else the named one."""
        return int(self.values["exact"] or self.values["difficulty"] or DIFFICULTIES["Normal"])


class RequestForm(SceneForm):
    """The master's request. One that would fail automatically goes only once its warning has been shown."""

    trait = forms.ChoiceField(label=_("Trait"), required=False)
    other_trait = Line(_("A trait that is on no sheet"), required=False)
    reason = reason_field(_("What is at stake?"))
    modifier = Number(_("Dice to add or take away"), blank=0)
    divide = Number(_("Divide the trait by"), least=1, blank=1)
    divide_total = Number(_("Divide the total by"), least=1, blank=1)
    plain = forms.BooleanField(label=_("Plain dice: sixes do not go again, and ones count"), required=False)
    deadline_in = deadline_field(
        help_text=_("Then it rolls by itself, with only the potra that each player's standing order allows.")
    )

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene, **options: Any) -> None:
        viewer.must_use_system("fanhunter")
        super().__init__(request.path, request, viewer, scene, **options)
        self.sheets = {each.id: FANHUNTER.sheet_of(each) for each in self.present}
        self.offer("trait", [("", _("Choose…")), *trait_choices(self.sheets.values())])

    @property
    def chosen_trait(self) -> str:
        """The trait typed, or else the one chosen."""
        return str(self.values["other_trait"] or self.values["trait"] or "")

    @property
    def adjustments(self) -> Adjustments:
        """The adjustments entered so far."""
        values = self.values
        return Adjustments(
            values["divide"] or 1, values["modifier"] or 0, values["divide_total"] or 1, bool(values["plain"])
        )

    @property
    def adjusted(self) -> bool:
        """Whether any of the less usual fields has been filled in."""
        names = ("other_trait", "modifier", "divide", "divide_total", "plain")
        return any(self[name].value() for name in names)

    def doomed(self) -> Sequence[tuple[str, RollTerms]]:
        """Return the name and terms of each character who would fail automatically."""
        raise NotImplementedError

    @property
    def warning_mark(self) -> str:
        """A mark that goes out with the warning and comes back with the form, to tell that this one was seen."""
        return " ".join(fold(f"{name}/{terms.trait}") for name, terms in self.doomed())

    def must_have_warned(self) -> None:
        """Refuse a request that would fail automatically, unless its warning has been shown."""
        if self.warning_mark and self.data.get("warned") != self.warning_mark:
            raise bad_input(gettext("Not sent yet: read the warning below, and send it again if you mean it."))


class LuckForm(Form):
    """How much potra: a button for each amount, with the chance that it buys when that may be known."""

    body = "fanhunter/luck_form.html"

    luck = Number(_("Potra"), least=0, blank=0, initial=0)
    more = Number(_("Potra to spend"), least=0)
    more.widget.attrs |= _overruling("luck")
    real_dice = forms.BooleanField(required=False)

    # The label of a second button, for throwing real dice.
    real_button: Any = ""

    def __init__(
        self,
        action: str,
        request: Visit | None,
        terms: RollTerms,
        chances: Sequence[Fraction] | None = None,
        *,
        standing_in: bool = False,
    ) -> None:
        """A master who is `standing_in` starts from all that the player's standing order allows."""
        usual = min(terms.spendable, terms.by_order)
        enough = next((luck for luck, chance in enumerate(chances or ()) if chance > AS_GOOD_AS_SURE), MOST_CHIPS)
        most = min(terms.spendable, enough, MOST_CHIPS)
        super().__init__(action, request, initial={"luck" if usual <= most else "more": usual})
        self.terms, self.standing_in = terms, standing_in
        self.has_more = terms.spendable > most
        chosen = str(self["luck"].value() or 0)
        self.amounts = [
            {
                "luck": luck,
                "dice": terms.dice + luck,
                "chance": chances[luck] if chances else None,
                "chosen": str(luck) == chosen,
            }
            for luck in range(most + 1)
        ]
        more = self.values["more"]
        self.chance_with_more = chances[more] if chances and more is not None and more < len(chances) else None

    @property
    def chosen(self) -> int:
        """The potra typed, or else that of the button chosen."""
        return int(self.values["luck"] if self.values["more"] is None else self.values["more"])
