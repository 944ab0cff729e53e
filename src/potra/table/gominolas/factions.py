"""A live game's factions, as its masters know them from the characters' stories."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from potra.names import alphabetical, fold
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer
from potra.table.reads import stories
from potra.wording.phrases import excerpt


@dataclass(frozen=True)
class Faction:
    """A faction, with its characters' ids."""

    name: str
    members: set[str]


def all_of(viewer: Viewer) -> list[Faction]:
    """Return the game's factions by name. Names that differ only in case, accents or spaces are one."""
    viewer.must_be_master()
    found: dict[str, Faction] = {}
    for character, names in stories.factions(viewer).items():
        for name in names:
            found.setdefault(fold(name), Faction(name, set())).members.add(character)
    return sorted(found.values(), key=lambda each: alphabetical(each.name))


def named(factions: list[Faction], name: str) -> Faction:
    """Return the one of those factions that has that name, or refuse."""
    for each in factions:
        if fold(each.name) == fold(name):
            return each
    raise bad_input(
        _("No character is in the faction “%(name)s”. The factions are: %(names)s.")
        % {"name": excerpt(name), "names": excerpt(", ".join(each.name for each in factions), 300) or "—"}
    )
