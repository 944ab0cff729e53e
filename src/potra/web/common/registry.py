"""What each game adds to the shared pages. The games fill it in, so that shared code imports neither."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from potra.table.core.entry_kind import EntryKind, EntryView
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Scene
from potra.table.systems.registry import SYSTEMS
from potra.web.common.forms import Form, Values
from potra.web.common.rules_page import RulesPage
from potra.web.common.sheet_forms import SheetForm

DEFAULT_SYSTEM = next(iter(SYSTEMS))


class Tab(NamedTuple):
    """A tab's drawing in `icons.svg`, which is also its name, the route of its page and its label."""

    icon: str
    route: str
    label: Any


@dataclass(frozen=True)
class SystemPages:
    """One game's part in the shared pages. The example and the counters are in its own words, in either language."""

    rules: RulesPage
    sheet_form: type[SheetForm]
    sheet_example: str
    usual_counters: Sequence[str]
    # The cover of a game whose master has chosen none.
    usual_drawing: str
    # The form that a tap on a trait of a character's sheet brings up in a scene.
    trait_form: Callable[[Viewer, Scene, Character, str], Form]
    # The address that a trait leads to from a character's own page, given the character's id, if there is one.
    trait_page: Callable[[Viewer, str], str | None]
    # What a player has in place of the master's tab.
    players_tab: Tab | None = None
    # How an empty seat gets its sheet, the default first. Each has a route named `edit_character_WAY`.
    first_sheet_ways: Sequence[str] = ("paste", "form")
    # What its templates need on a scene's page, given the characters that its panel shows.
    scene_context: Callable[[Viewer, Scene, Sequence[Character]], Values] = lambda viewer, scene, party: {}


SYSTEM_PAGES: dict[str, SystemPages] = {}
"""By system key. Each game adds itself in the `registration` module of its folder."""

AnswerForms = Callable[[Viewer, EntryView], Values]

_ANSWER_FORMS: dict[str, AnswerForms] = {}


def answer_forms_for(kind: EntryKind[Any, Any]) -> Callable[[AnswerForms], AnswerForms]:
    """Register the decorated function as the one that builds the forms on the card of that kind of request."""

    def register(build: AnswerForms) -> AnswerForms:
        _ANSWER_FORMS[kind.name] = build
        return build

    return register


def answer_forms(viewer: Viewer, request: EntryView) -> Values:
    """Return what a pending request's card needs to let the viewer answer it. A card of buttons needs nothing."""
    build = _ANSWER_FORMS.get(request["kind"])
    return build(viewer, request) if build else {}
