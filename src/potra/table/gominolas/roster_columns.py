"""The organiser's choices of what a roster's columns hold, remembered for the game's next import."""

from collections import Counter
from collections.abc import Mapping, Sequence

from potra.formats.roster import Column, Role
from potra.formats.roster.columns import ONLY_ONE
from potra.formats.roster.headers import STORY
from potra.formats.roster.story_columns import split_tag
from potra.names import fold
from potra.table.gominolas import story_texts
from potra.table.models import Game
from potra.table.models.organising import Recipe

MOST_KEPT = 1_000

Choices = Mapping[int, Role | str]


def _saved_roles(game: Game) -> dict[str, Role]:
    """Return the saved choices, oldest first. They may come from an archive, so anything malformed is ignored."""
    stored = Recipe.objects.filter(game=game).values_list("columns", flat=True).first()
    pairs = [each for each in stored if isinstance(each, list) and len(each) == 2] if isinstance(stored, list) else []
    return {str(key): Role(role) for key, role in pairs if role in list(Role)}


def _by_key(columns: Sequence[Column]) -> dict[str, Column]:
    """Return the columns keyed by header, so that one is recognised wherever it moves, or by letter if it has none."""
    repeats, found = Counter[str](), {}
    for column in columns:
        header = fold(column.title) if column.header else f" {column.letter}"
        repeats[header] += 1
        found[f"{header} {repeats[header]}"] = column
    return found


def _is_single(role: Role | str) -> bool:
    return role in ONLY_ONE or role.isupper()


def recall(game: Game, columns: Sequence[Column], chosen: Choices) -> dict[int, Role | str]:
    """Return `chosen` with the game's earlier choices for the other `columns`. A single role goes to the latest."""
    present, roles = _by_key(columns), dict(chosen)
    for key, role in reversed(_saved_roles(game).items()):
        if key in present and not (_is_single(role) and role in roles.values()):
            roles.setdefault(present[key].index, role)
    # Who reads a column may have been changed on the site since, and an old file must not undo that.
    stored = story_texts.columns(game)
    for column in columns:
        usual, (header, tag) = roles.get(column.index, column.guess), split_tag(column.header)
        now = stored.get(fold(header))
        if now and not tag and column.index not in chosen and usual in STORY.values() and usual != STORY[now.readers]:
            roles[column.index] = STORY[now.readers]
    # Another file, such as an export, may have its names under a header that meant something else before.
    names = [each.index for each in columns if each.guess is Role.NAME]
    if Role.NAME not in roles.values():
        return {index: role for index, role in roles.items() if index in chosen or index not in names}
    return roles


def remember(game: Game, columns: Sequence[Column], chosen: Choices) -> None:
    """Save the `chosen` roles, and forget the earlier choices that this import has overruled."""
    kept = _saved_roles(game)
    for key, column in _by_key(columns).items():
        earlier = kept.pop(key, None)
        if column.index in chosen or earlier is column.role:
            kept[key] = column.role
    Recipe.objects.filter(game=game).update(columns=[[key, role.value] for key, role in kept.items()][-MOST_KEPT:])
