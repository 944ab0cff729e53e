"""Starting and ending a fight, and the steps that cost no sweets (G21 to G23)."""

from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _

from potra.errors import BadInput, Refusal
from potra.table.core.command import command
from potra.table.core.errors import Forbidden, bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.gominolas import action_totals, vitals
from potra.table.gominolas.fight_state import Standing, fight_of, open_fights, standing_of
from potra.table.models import Character, Entry, Game, Recipient

MAX_FIGHTERS = 40

Step = Literal["aim", "first", "pass", "leave"]


@command(Game, masters=True, system="gominolas")
def start(
    recorder: Recorder,
    game: Game,
    fighters: Sequence[str],
    *,
    duel: bool = False,
    surprise: bool = False,
    reason: str = "",
) -> Entry:
    """The first of the `fighters` starts it, against the second. `surprise` is the first one's."""
    if len(fighters) < 2:
        raise bad_input(_("A fight needs at least two characters."))
    _must_fit(len(fighters))
    if len(set(fighters)) < len(fighters):
        raise BadInput("fighter_twice")
    characters = recorder.viewer.cast(fighters)
    for character in characters:
        _must_be_free(character)
    vitals.of(characters[0]).health.require_conscious()
    facts = {"cast": list(fighters), "duel": duel, "surprise": list(fighters[:1]) if surprise else []}
    return recorder.append(
        "fight", facts, character=characters[0], audience=frozenset(fighters), text=clean_line(reason)
    )


@command(Entry, masters=True)
def join(recorder: Recorder, fight: Entry, character: str, *, surprise: bool = False) -> Entry:
    standing = standing_of(fight)
    standing.must_be_at(None)
    _must_fit(len(standing.fight.fighters) + 1)
    newcomer = recorder.viewer.get(Character, character)
    _must_be_free(newcomer)
    Recipient.objects.get_or_create(entry=fight, character=newcomer)
    return standing.add(recorder, "fight_step", newcomer, step="join", surprise=surprise)


@command(Entry)
def take_step(
    recorder: Recorder, fight: Entry, step: Step, character: str, *, target: str | None = None, turn: int | None = None
) -> Entry:
    """Name a target ahead of one's go, go first in a tie, pass, or leave the fight."""
    standing = standing_of(fight)
    standing.must_be_at(turn)
    who = standing.character(character)
    recorder.viewer.must_see_sheet(who.id)
    involved = standing.pending is not None and standing.pending.turns.filter(character=who).exists()
    if step == "aim":
        standing.fight.aim(who.id, target or "")
        return standing.add(recorder, "fight_step", who, step=step, target=target, cast=[target])
    if step == "first":
        recorder.viewer.must_be_master()
        standing.must_be_idle()
        if who.id not in standing.fight.up or len(standing.fight.up) < 2:
            raise Refusal("no_tie")
    elif step == "pass":
        if involved or (standing.pending and standing.pending.kind == "bidding"):
            standing.must_be_idle()
        standing.fight.pass_turn(who.id)
    elif not (recorder.viewer.is_master or may_flee(standing, who.id)):
        raise Forbidden(_("You can flee only on your own go. At any other time, ask the master."))
    elif involved:
        _drop_pending(recorder, standing)
    return standing.add(recorder, "fight_step", who, step=step)


def withdraw(recorder: Recorder, character: Character) -> None:
    """Take a character out of the fight that it is in, if any."""
    if standing := fight_of(character):
        standing.add(recorder, "fight_step", character, step="leave")


def may_flee(standing: Standing, key: str) -> bool:
    fight = standing.fight
    return standing.pending is None and fight.fighter(key).health.can_act and (fight.up == (key,) or fight.decided)


@command(Entry)
def next_turn(recorder: Recorder, fight: Entry, *, turn: int | None = None) -> Entry:
    """By any fighter once all have gone. A master may at any time, and whatever was pending is cancelled."""
    standing = standing_of(fight)
    standing.must_be_at(turn)
    fighting = any(each.key in recorder.viewer.plays for each in standing.fight.fighters)
    if standing.fight.up or standing.pending or not fighting:
        recorder.viewer.must_be_master()
    _drop_pending(recorder, standing)
    return standing.add(recorder, "fight_step", step="next_turn")


@command(Entry, masters=True)
def end(recorder: Recorder, fight: Entry) -> Entry:
    return _end(recorder, standing_of(fight))


def end_all(recorder: Recorder) -> None:
    for fight in open_fights(recorder.game):
        _end(recorder, standing_of(fight))


def _end(recorder: Recorder, standing: Standing) -> Entry:
    standing.must_be_at(None)
    _drop_pending(recorder, standing)
    return standing.add(recorder, "fight_step", step="end")


def _drop_pending(recorder: Recorder, standing: Standing) -> None:
    if standing.pending:
        recorder.answer(standing.pending, "cancellation", character=standing.pending.character)


def _must_be_free(character: Character) -> None:
    action_totals.must_be_in_play(character)
    action_totals.must_be_alive(character)
    if fight_of(character):
        raise bad_input(
            _("%(name)s is already in a fight. Take them out of it, or bring the others in.") % {"name": character.name}
        )


def _must_fit(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise too_large(_("A fight takes at most %(limit)d characters.") % {"limit": MAX_FIGHTERS})
