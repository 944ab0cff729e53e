"""The bases of the forms that take a character's sheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.formats import Reading
from potra.limits import MAX_SHEET_BYTES
from potra.table.core import authorship
from potra.table.core.conflicts import Clash, version_of
from potra.table.core.errors import bad_input
from potra.table.core.text import clean_prose
from potra.table.core.viewer import Viewer
from potra.table.models import Game
from potra.table.play import sheet_parts, sheets
from potra.table.reads import player_names
from potra.table.systems.registry import System
from potra.web.common.auth import Visit
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.forms import Chips, Line, Text, Values
from potra.web.common.labels import sheet_part, sheet_value
from potra.wording import explain

MOST_ROWS = 1000
SPARE_ROWS = 2

ROLES = {"player": _("A player"), "npc": _("NPC"), "hidden": _("Secret NPC")}


class CharacterForm(EditingForm):
    """A form that describes a sheet, and who plays it."""

    role = Chips(
        label=_("Who plays it"),
        choices=ROLES,
        initial="player",
        required=False,
        help_text=_("Players do not see a secret NPC in any list."),
    )

    # The game whose budget a first sheet is held against, and the warnings that its sender has been shown.
    budget_of: Game | None = None
    warned = ""

    def __init__(
        self, request: Visit, system: System[Any], old: Any = None, *, opening: bool = False, **options: Any
    ) -> None:
        """`old` is the sheet being edited. Only a new sheet, or one that is `opening`, sets a balance."""
        super().__init__(request.path, request, **options)
        self.system, self.opening = system, opening or old is None
        self.old = self._as_opened(old)

    def _as_opened(self, current: Any) -> Any:
        """Return the sheet that a returned form was filled in from, which may have changed since."""
        try:
            opened = self.fields["opened"].clean(self.data.get("opened"))
            return sheet_parts.sheet_from(self.system, opened, current) if opened else current
        except (forms.ValidationError, PotraError):
            return current

    def sheet(self) -> Any:
        """Return the sheet described. Raise a PotraError if the rules refuse it."""
        raise NotImplementedError

    def send_as_first_sheet(self, viewer: Viewer) -> None:
        """Make it the form of an empty seat. A player's is held against the game's budget, and goes to the master."""
        if not viewer.is_master:
            self.button, self.budget_of = _("Send it to the master"), viewer.game
            self.warned = self.data.get("warned", "")

    def budget_warnings(self, sheet: Any) -> list[str]:
        """Return where a first sheet is outside the budget. The caller must show them, since it counts as warning."""
        found = sheets.first_sheet_warnings(self.budget_of, Reading(sheet)) if self.budget_of else []
        said = list(map(explain, found))
        self.warned = str(version_of(said)) if said else ""
        return said

    def sheet_once_warned(self) -> Any:
        """Return the sheet. One outside the budget first comes back with its warnings, and goes when sent again."""
        sheet = self.sheet()
        if (warnings := self.budget_warnings(sheet)) and self.data.get("warned") != self.warned:
            self.button = _("Send it as it is")
            advice = _("Not sent yet. Change it, or send it as it is and the master will decide.")
            raise bad_input(" ".join([*warnings, str(advice)]))
        return sheet

    def role_flags(self) -> dict[str, bool]:
        """Return the chosen role as the arguments that commands take."""
        role = self.cleaned_data.get("role")
        return sheet_parts.flags_of_role(role) if role else {}

    def versions(self, clash: Clash) -> Versions:
        sides = (clash.theirs, clash.mine)
        if clash.part == sheet_parts.ROLE:
            return Versions(str(_("Who plays it")), *(str(ROLES.get(each, "")) for each in sides))
        if clash.part == "notes":
            return Versions(str(_("Notes")), *("\n".join(each or ()) for each in sides))
        item = clash.mine or clash.theirs
        label = item["name"] if isinstance(item, dict) else sheet_part(clash.part)
        return Versions(str(label), *("" if each is None else sheet_value(each) for each in sides))


class SheetForm(CharacterForm):
    """A sheet typed field by field. A game's own form adds its fields, and lists of any length with `add_rows`."""

    name = Line(_("Name"))
    notes = Text(_("Notes"), required=False, help_text=_("Equipment and anything else. They take no part in rolls."))

    def __init__(self, request: Visit, system: System[Any], old: Any = None, **options: Any) -> None:
        super().__init__(request, system, old, **options)
        self.fields["name"].initial = self.old.name if self.old else ""
        self.fields["notes"].initial = authorship.sheet_words(system.to_store(self.old)) if self.old else ""
        self._rows: dict[str, list[dict[str, str]]] = {}

    def described(self) -> Any:
        """Return the sheet that the game's own fields describe."""
        raise NotImplementedError

    def sheet(self) -> Any:
        # A line stays a fact while it keeps its label, so that “Jugador: …” can still be erased.
        labels = {label for label, _value in (self.old.facts if self.old else ())}
        were_notes = set(self.old.notes if self.old else ())
        facts, notes = [], []
        for line in filter(str.strip, clean_prose(self.cleaned_data["notes"], MAX_SHEET_BYTES).split("\n")):
            label, colon, value = (each.strip() for each in line.partition(":"))
            if colon and value and line not in were_notes and (label in labels or player_names.names_a_player(label)):
                facts.append((label, value))
            else:
                notes.append(line)
        return replace(self.described(), facts=tuple(facts), notes=tuple(notes))

    def add_rows(self, group: str, known: Sequence[Values], make: Callable[[], dict[str, forms.Field]]) -> None:
        """Add a row of fields for each of `known`, or for each that was sent, and some spare ones."""
        count = len(known) + SPARE_ROWS
        if self.is_bound:
            count = sum(1 for key in self.data if key.startswith(f"{group}-") and key.endswith("-name"))
            count += 2 * SPARE_ROWS if self.data.get("preview") == group else 0
        self._rows[group] = []
        for index in range(min(count, MOST_ROWS)):
            row = {}
            for column, field in make().items():
                row[column] = f"{group}-{index}-{column}"
                field.initial = known[index][column] if index < len(known) else field.initial
                self.fields[row[column]] = field
            self._rows[group].append(row)

    @property
    def rows(self) -> dict[str, list[list[forms.BoundField]]]:
        """The fields of each group's rows, for the template."""
        return {group: [[self[name] for name in row.values()] for row in rows] for group, rows in self._rows.items()}

    def uses_rows(self, *groups: str) -> bool:
        """Return whether any row of those groups is filled in, or more of them were asked for."""
        used = any(each.value() for group in groups for row in self.rows[group] for each in row)
        return used or self.data.get("preview") in groups

    def filled(self, group: str) -> Iterator[Values]:
        """Yield the values of a group's rows that have a name."""
        for row in self._rows[group]:
            values = {column: self.cleaned_data[name] for column, name in row.items()}
            if values["name"]:
                yield values

    def clean(self) -> None:
        """Refuse a row that has a name and no number."""
        for row in (row for rows in self._rows.values() for row in rows):
            name, number = list(row.values())[:2]
            if self.cleaned_data.get(name) and self.cleaned_data.get(number, 0) is None:
                self.add_error(number, _("Give it a number."))
