"""Dice thrown on a real table.

A request whose choices are all sealed is resolved inside `throwing`. At the first real throw whose faces are missing,
all that it wrote is undone and that character's turn waits for them. When they come it is resolved again from the
start, with every throw made so far. So a contest, an attack and a whole round need no steps of their own.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, cast

from django.utils.translation import gettext as _

from potra import dice, fanhunter
from potra.dice.throwing import throw_dice
from potra.errors import Refusal
from potra.limits import MAX_DICE
from potra.table.core.command import command
from potra.table.core.entry_kind import KINDS, EntryContext
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.turns import open_turns
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Game, Turn

MOST_FACES = 2 * MAX_DICE

Faces = str | Sequence[int | Sequence[int]]
"""What real dice showed, die by die: `"6+3,5,2"` or `[[6, 3], 5, 2]`."""

Purpose = Literal["roll", "attack", "dodge", "damage"]


class Throw(TypedDict):
    """One throw of one character's. Its `key` tells it from their others for the same request, as in `damage-2`."""

    key: str
    purpose: Purpose
    dice: int
    sides: int
    exploding: bool
    target: str | None


class Thrown(TypedDict):
    """A throw that has been made, with every face in the order thrown."""

    throw: Throw
    faces: list[int]
    real: bool
    by_master: bool


class _FacesMissing(Exception):
    """Stops a resolution at a real throw that has yet to be made."""


def must_be_allowed(game: Game) -> None:
    """Refuse unless the game allows real dice."""
    if not game.real_dice:
        raise Refusal("real_dice_off", message=_("This game does not use real dice. The master can allow them."))


def checked_faces(game: Game, faces: Faces) -> Faces:
    """Return faces from a real table, refusing them if the game allows none or there are absurdly many."""
    must_be_allowed(game)
    if isinstance(faces, str):
        count = faces.count(",") + faces.count("+")
    else:
        count = sum(len(die) if isinstance(die, Sequence) else 1 for die in faces)
    if count > MOST_FACES:
        raise too_large(_("One throw can have up to %(most)d faces.") % {"most": MOST_FACES})
    return faces


class Dice:
    """Gives each throw of one resolution its faces: those already thrown, or else real ones or the table's own."""

    def __init__(self, recorder: Recorder, turns: Sequence[Turn] = (), real: Collection[str] = ()) -> None:
        """`real` has the ids of the characters who throw real dice. With none, every face is the recorder's."""
        self._recorder, self._real = recorder, real
        self._turns = {turn.character_id: turn for turn in turns}
        self._thrown = defaultdict(list, {turn.character_id: cast(list[Thrown], turn.thrown) for turn in turns})
        self._made: Counter[tuple[str, str]] = Counter()
        self._due: dict[str | None, Throw] = {}

    def source(
        self,
        character: Character,
        purpose: Purpose,
        count: int,
        *,
        sides: int = 6,
        exploding: bool = True,
        target: Character | None = None,
    ) -> "ThrowSource":
        """Return what the rules are to take one throw's faces from. Nobody is asked for them until the rules do."""
        self._made[character.id, purpose] += 1
        key = f"{purpose}-{self._made[character.id, purpose]}"
        aim = target.id if target else None
        throw = Throw(key=key, purpose=purpose, dice=count, sides=sides, exploding=exploding, target=aim)
        return ThrowSource(self, character.id, throw)

    def ask_together(self, sources: Sequence["ThrowSource"]) -> None:
        """Ask at once for all those throws that are real, since none of them depends on another."""
        for each in sources:
            if each.throw["dice"] and each.character_id in self._real and not self._found(each):
                self._due[each.character_id] = each.throw
        if self._due:
            raise _FacesMissing

    def thrown(self, source: "ThrowSource") -> Thrown:
        """Return a throw as it was made, making it now unless it is real."""
        self.ask_together([source])
        if found := self._found(source):
            return found
        made = _by_the_table(self._recorder, source.throw)
        self._thrown[source.character_id].append(made)
        return made

    def wait(self, request: Entry) -> None:
        """Keep all that has been thrown, and have the request's turns wait for the faces that are missing."""
        for character_id in {**self._thrown, **self._due}:
            # Whoever only dodges has had no choice to make.
            blank = Turn(request=request, game_id=request.game_id, character_id=character_id, sealed={})
            turn = self._turns.get(character_id, blank)
            turn.thrown, turn.throw_due = self._thrown[character_id], self._due.get(character_id)
            turn.save()

    def _found(self, source: "ThrowSource") -> Thrown | None:
        """Return the throw if it has been made. It stands even if its attack now falls on another target."""
        made = self._thrown.get(source.character_id, ())
        return next((each for each in made if each["throw"] | {"target": source.throw["target"]} == source.throw), None)


@dataclass
class ThrowSource:
    """The faces of one throw, as a `dice.Source`."""

    dice: Dice
    character_id: str
    throw: Throw
    _thrown: Thrown | None = None
    _used: int = 0

    def face(self, sides: int) -> int:
        """Return the next face."""
        self._thrown = self._thrown or self.dice.thrown(self)
        self._used += 1
        return self._thrown["faces"][self._used - 1]

    @property
    def real(self) -> bool:
        """Whether the rules took real faces from it."""
        return bool(self._thrown and self._thrown["real"])

    @property
    def by_master(self) -> bool:
        """Whether a master entered its faces for the character's player."""
        return bool(self._thrown and self._thrown["by_master"])


@contextmanager
def throwing(recorder: Recorder, request: Entry, *, also_real: Collection[str] = ()) -> Iterator[Dice]:
    """Yield the dice to resolve a request with. If faces are missing, the block is left and undone, and it waits.

    They are real for those whose sealed choice says `real_dice`, and the ids in `also_real`. A deadline waits for none.
    """
    turns = list(request.turns.all())
    wanted = {*also_real, *(each.character_id or "" for each in turns if (each.sealed or {}).get("real_dice"))}
    source = Dice(recorder, turns, wanted if recorder.game.real_dice and not recorder.automatic else ())
    try:
        with recorder.undone_on_error():
            yield source
    except _FacesMissing:
        source.wait(request)
        recorder.notify_entry(request)


@command(Entry)
def enter_faces(
    recorder: Recorder, request: Entry, faces: Faces | None, *, character: str | None = None, key: str | None = None
) -> Entry:
    """Give the faces of a throw that is awaited, or with None have the table make it. A master may, for anyone.

    With the throw's `key`, faces that come late are not taken for the next one.
    """
    turn = _turn_to_throw(recorder.viewer, request, character)
    throw = cast(Throw, turn.throw_due)
    if key not in (None, throw["key"]):
        raise AlreadyResolved(_("That throw has already been made."))
    assert turn.character is not None
    if faces is None:
        made = _by_the_table(recorder, throw)
    else:
        given, by_master = checked_faces(recorder.game, faces), not recorder.viewer.controls(turn.character)
        made = Thrown(throw=throw, faces=_in_order(throw, given), real=True, by_master=by_master)
    turn.thrown.append(made)
    turn.throw_due = None
    turn.save(update_fields=["thrown", "throw_due"])
    recorder.notify_entry(request)
    if go_on := KINDS[request.kind].on_faces:
        go_on(recorder, request)
    return request


def throws_due(viewer: Viewer, request_id: str) -> list[tuple[Character, Throw]]:
    """Return the throws that a request waits for, of those characters whose sheets the viewer may see."""
    turns = Turn.objects.filter(request=request_id, sealed__isnull=False, throw_due__isnull=False)
    return [
        (turn.character, turn.throw_due)
        for turn in turns.select_related("character")
        if turn.character and turn.throw_due and viewer.can_see_sheet(turn.character_id)
    ]


def is_being_thrown(request: Entry) -> bool:
    """Return whether a request's dice are being thrown, so that the choices sealed for it can no longer change."""
    return any(thrown or due for thrown, due in request.turns.values_list("thrown", "throw_due"))


def settled_by_sequel(context: EntryContext[Any]) -> dict[str, object]:
    """Return the keys that show an announcement as settled by the roll that follows it, once there is one.

    The roll does not answer it, since a roll may itself be answered, overruled or annulled.
    """
    return {"status": "resolved", "resolved_by": context.sequel.id} if context.sequel else {}


def _turn_to_throw(viewer: Viewer, request: Entry, character_id: str | None) -> Turn:
    due = [turn for turn in open_turns(request) if turn.is_throwing and character_id in (None, turn.character_id)]
    own = [turn for turn in due if viewer.can_see_sheet(turn.character_id)]
    if not due:
        raise AlreadyResolved(_("No throw of real dice is awaited there."))
    if not own:
        raise Forbidden(_("This is not waiting for any character of yours."))
    if len(own) > 1:
        raise bad_input(_("Several characters have yet to throw: say which one this is for."))
    return own[0]


def _by_the_table(recorder: Recorder, throw: Throw) -> Thrown:
    fallen = throw_dice(throw["dice"], throw["sides"], recorder.dice, explode=throw["exploding"])
    return {"throw": throw, "faces": [face for die in fallen for face in die], "real": False, "by_master": False}


def _in_order(throw: Throw, faces: Faces) -> list[int]:
    """Return every face in the order thrown, or raise `BadFaces` if they cannot be that throw."""
    if throw["purpose"] != "damage":
        return [
            face for die in fanhunter.throw(throw["dice"], faces, plain=not throw["exploding"]).dice for face in die
        ]
    if isinstance(faces, str):
        given = list(dice.parse_throws(faces.replace("+", ",")))
    else:
        given = [face for die in faces for face in (die if isinstance(die, Sequence) else [die])]
    return list(dice.roll(f"{throw['dice']}d{throw['sides']}{'!' if throw['exploding'] else ''}", given).throws)
