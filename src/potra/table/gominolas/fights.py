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
from potra.table.gominolas.bids import BIDDING
from potra.table.gominolas.fight_state import FIGHT, FightFacts, FightState, fight_of, open_fights, state_of
from potra.table.models import Character, Entry, Game, Recipient
from potra.table.systems.shared_kinds import CANCELLATION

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
    """Start a fight, by the first of the `fighters` against the second. `surprise` is the first one's."""
    if len(fighters) < 2:
        raise bad_input(_("A fight needs at least two characters."))
    _must_fit(len(fighters))
    if len(set(fighters)) < len(fighters):
        raise BadInput("fighter_twice")
    characters = recorder.viewer.cast(fighters)
    for character in characters:
        _must_be_free(character)
    vitals.of(characters[0]).health.require_conscious()
    facts: FightFacts = {"cast": list(fighters), "duel": duel, "surprise": list(fighters[:1]) if surprise else []}
    return recorder.append(FIGHT, facts, character=characters[0], audience=frozenset(fighters), text=clean_line(reason))


@command(Entry, masters=True)
def join(recorder: Recorder, fight: Entry, character: str, *, surprise: bool = False) -> Entry:
    """Bring a character into a fight."""
    state = state_of(fight)
    state.must_be_at(None)
    _must_fit(len(state.fight.fighters) + 1)
    newcomer = recorder.viewer.get(Character, character)
    _must_be_free(newcomer)
    Recipient.objects.get_or_create(entry=fight, character=newcomer)
    return state.add_step(recorder, newcomer, step="join", surprise=surprise)


@command(Entry)
def take_step(
    recorder: Recorder, fight: Entry, step: Step, character: str, *, target: str | None = None, turn: int | None = None
) -> Entry:
    """Name a target ahead of one's go, go first in a tie, pass, or leave the fight."""
    state = state_of(fight)
    state.must_be_at(turn)
    who = state.character(character)
    recorder.viewer.must_see_sheet(who.id)
    involved = state.pending is not None and state.pending.turns.filter(character=who).exists()
    if step == "aim":
        target = target or ""
        state.fight.aim(who.id, target)
        return state.add_step(recorder, who, step=step, target=target, cast=[target])
    if step == "first":
        recorder.viewer.must_be_master()
        state.must_be_idle()
        if who.id not in state.fight.up or len(state.fight.up) < 2:
            raise Refusal("no_tie")
    elif step == "pass":
        if involved or (state.pending and state.pending.kind == BIDDING.name):
            state.must_be_idle()
        state.fight.pass_turn(who.id)
    elif not (recorder.viewer.is_master or may_flee(state, who.id)):
        raise Forbidden(_("You can flee only on your own go. At any other time, ask the master."))
    elif involved:
        _drop_pending(recorder, state)
    return state.add_step(recorder, who, step=step)


def withdraw(recorder: Recorder, character: Character) -> None:
    """Take a character out of the fight that it is in, if any."""
    if state := fight_of(character):
        state.add_step(recorder, character, step="leave")


def may_flee(state: FightState, key: str) -> bool:
    """Return whether a fighter may leave without asking the master: on their own go, or once the fight is decided."""
    fight = state.fight
    return state.pending is None and fight.fighter(key).health.can_act and (fight.up == (key,) or fight.decided)


@command(Entry)
def next_turn(recorder: Recorder, fight: Entry, *, turn: int | None = None) -> Entry:
    """Start the next turn: any fighter once all have gone, or a master at any time, cancelling what is pending."""
    state = state_of(fight)
    state.must_be_at(turn)
    fighting = any(each.key in recorder.viewer.plays for each in state.fight.fighters)
    if state.fight.up or state.pending or not fighting:
        recorder.viewer.must_be_master()
    _drop_pending(recorder, state)
    return state.add_step(recorder, step="next_turn")


@command(Entry, masters=True)
def end(recorder: Recorder, fight: Entry) -> Entry:
    """End a fight, cancelling whatever it is waiting for."""
    return _end(recorder, state_of(fight))


def end_all(recorder: Recorder) -> None:
    """End every open fight in the game."""
    for fight in open_fights(recorder.game):
        _end(recorder, state_of(fight))


def _end(recorder: Recorder, state: FightState) -> Entry:
    state.must_be_at(None)
    _drop_pending(recorder, state)
    return state.add_step(recorder, step="end")


def _drop_pending(recorder: Recorder, state: FightState) -> None:
    if state.pending:
        recorder.answer(state.pending, CANCELLATION, character=state.pending.character)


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
