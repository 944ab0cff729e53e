"""A round declared at once: every fighter seals a choice, and it resolves in order when the last is in (F24, F32)."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from django.utils import timezone

from potra.limits import check_whole
from potra.table.core import deadlines, ledger
from potra.table.core.entry_kind import EntryContext, EntryKind, EntryView, Named, only_if
from potra.table.core.recorder import Recorder
from potra.table.core.replay import Replay, require
from potra.table.fanhunter import choices, other_actions, real_dice
from potra.table.fanhunter.attacks import ATTACK
from potra.table.fanhunter.fight_state import CHOICE, Action, Choice, Dodge, Fight, fight_or_refuse, stored
from potra.table.models import Character, Entry, Seat, Turn
from potra.table.models.record import POTRA
from potra.table.models.waiting import Deadline
from potra.table.systems.shared_kinds import CANCELLATION

# After so many rounds in a row with nobody choosing, the next has no deadline, or an abandoned fight would never end.
MOST_UNATTENDED = 3


class RoundNumber(TypedDict):
    """The facts of a declared round, and of its report."""

    round: int


class ChoiceView(TypedDict):
    """A sealed choice, for whoever made it. `target` is a character's id."""

    action: Action
    target: str | None
    weapon: str | None
    range: str
    luck: int
    words: str
    recipients: list[str] | None
    real_dice: bool


class DeclarationView(TypedDict):
    """Whether a fighter has chosen. Not even a master sees a player's `choice`."""

    character: Named
    sealed: bool
    choice: ChoiceView | None


class DeclaredRoundView(RoundNumber):
    """What a viewer sees of a round that waits for its choices."""

    declarations: list[DeclarationView]


class ReportView(RoundNumber):
    """What a viewer sees of a round once it has resolved: its attacks in acting order, and what else was done."""

    attacks: list[EntryView]
    others: list[EntryView]


def open_round(recorder: Recorder, fight: Fight) -> None:
    """Ask everyone who is not out for a choice. With nobody to ask, the fight is left to go turn by turn."""
    fight.forget_round()
    fight.tracker.request = fight.request = None
    fight.tracker.since = timezone.now()
    if standing := fight.standing():
        fight.tracker.acting_id = standing[0].id
        with recorder.signed_by(None):
            request = recorder.append(DECLARED_ROUND, RoundNumber(round=fight.tracker.round), scene=fight.scene)
        recorder.ask(request, standing)
        if fight.state.unattended < MOST_UNATTENDED and not fight.scene.closed:
            deadlines.start(recorder, request, fight.state.deadline_in)
        fight.tracker.request = fight.request = request
    fight.save()


def note_attendance(recorder: Recorder, fight: Fight, request: Entry) -> None:
    """Note that someone has chosen, which starts the deadline again if it had stopped for want of anybody."""
    if fight.state.unattended >= MOST_UNATTENDED and not Deadline.objects.filter(request=request).exists():
        deadlines.start(recorder, request, fight.state.deadline_in)
    fight.state.unattended = 0


def call_off(recorder: Recorder, fight: Fight) -> None:
    """Withdraw the round that is open, if there is one, and release its stakes."""
    if fight.request:
        recorder.answer(fight.request, CANCELLATION)
    fight.tracker.request = fight.request = None


def seal(recorder: Recorder, turn: Turn, choice: Choice) -> None:
    """Fix a choice unseen, and hold its potra."""
    ledger.seal(recorder, turn, stored(choice), POTRA, choice.luck)


def choice_in(turn: Turn) -> Choice | None:
    """Return what is sealed in a turn of a declared round, if anything."""
    return None if turn.sealed is None else CHOICE.validate_python(turn.sealed)


def resolve_if_ready(recorder: Recorder, fight: Fight) -> None:
    """Make the open round wait for just those who are standing, and resolve it if they have all chosen."""
    request = fight.request
    assert request is not None
    standing = {each.id: each for each in fight.standing()}
    turns = {turn.character_id: turn for turn in request.turns.all()}
    if not standing:
        return call_off(recorder, fight)
    if turns.keys() != standing.keys():
        request.turns.exclude(character__in=standing).delete()
        recorder.ask(request, [each for each in standing.values() if each.id not in turns])
        recorder.notify_entry(request)
    chosen = [
        (each, choice) for each in standing.values() if each.id in turns and (choice := choice_in(turns[each.id]))
    ]
    if len(chosen) == len(standing):
        fight.save()
        with real_dice.throwing(recorder, request) as fight.dice:
            return _resolve(recorder, fight, request, chosen)
        fight.reload()  # it waits for the faces of real dice
    return None


def go_ahead(recorder: Recorder, request: Entry) -> None:
    """Choose for those who have not, as their standing orders say, and resolve the round."""
    fight = fight_or_refuse(request.scene)
    turns = list(request.turns.all())
    nobody_came = recorder.automatic and all(turn.sealed is None for turn in turns)
    fight.state.unattended = fight.state.unattended + 1 if nobody_came else 0
    for turn in turns:
        if turn.sealed is None and (character := fight.fighters.get(turn.character_id or "")):
            seal(recorder, turn, choices.for_the_absent(recorder, fight, character))
    resolve_if_ready(recorder, fight)


def erase_words(seat: Seat) -> None:
    """Blank what a person has written in choices that are still sealed."""
    for turn in Turn.objects.filter(game=seat.game_id, request__kind=DECLARED_ROUND.name, sealed__seat=seat.id):
        Turn.objects.filter(pk=turn.pk).update(sealed={**(turn.sealed or {}), "words": ""})


def _sit_out(recorder: Recorder, request: Entry, turn: Turn) -> None:
    fight = fight_or_refuse(request.scene)
    seal(recorder, turn, Choice("nothing"))
    note_attendance(recorder, fight, request)
    resolve_if_ready(recorder, fight)
    fight.save()


def _go_on(recorder: Recorder, request: Entry) -> None:
    resolve_if_ready(recorder, fight_or_refuse(request.scene))


def _resolve(recorder: Recorder, fight: Fight, request: Entry, chosen: list[tuple[Character, Choice]]) -> None:
    """Carry out every choice in acting order, write the report, and open the next round."""
    request.turns.all().delete()  # the holds go first, so that they can be spent
    fight.state.dodges = {each.id: Dodge(choice.luck) for each, choice in chosen if choice.action == "dodge"}
    notes: dict[tuple[choices.What, frozenset[str] | None], list[Character]] = defaultdict(list)
    # Whoever happened to choose last is the author of none of this.
    with recorder.signed_by(None):
        for character, choice in chosen:
            choices.remember(fight, character, choice)
            if what := _carry_out(recorder, fight, request, character, choice):
                secret = None if choice.recipients is None else frozenset([*choice.recipients, character.id])
                notes[what, secret].append(character)
        choices.throw_extra_attacks(recorder, fight, request)
        for (what, secret), fighters in notes.items():
            choices.note(recorder, fight.scene, what, fighters, secret, request)
        recorder.answer(request, ROUND_REPORT, RoundNumber(round=fight.tracker.round))
    fight.tracker.round += 1
    open_round(recorder, fight)


def _carry_out(
    recorder: Recorder, fight: Fight, request: Entry, character: Character, choice: Choice
) -> choices.What | None:
    """Do what one fighter chose. Return what the report should say of them, if it has no entry of its own."""
    if choice.action == "dodge":
        return "dodges"
    if choice.action == "nothing":
        return None
    if fight.is_out(character.id):
        return "out_first"
    if choice.action == "other":
        other_actions.put_to_master(recorder, fight.scene, character, choice, request)
        return None
    return None if choices.attack(recorder, fight, character, choice, part_of=request) else "lapses"


def view_choice(choice: Choice) -> ChoiceView:
    """Return a choice as whoever may know it sees it."""
    return {
        "action": choice.action,
        "target": choice.target,
        "weapon": choice.weapon,
        "range": choice.range,
        "luck": choice.luck,
        "words": choice.words,
        "recipients": None if choice.recipients is None else list(choice.recipients),
        "real_dice": choice.real_dice,
    }


def _view_declaration(turn: Turn, context: EntryContext[RoundNumber]) -> DeclarationView:
    character = context.characters[turn.character_id or ""]
    choice = only_if(context.viewer.controls(character), choice_in(turn))
    return {
        "character": context.named(character.id),
        "sealed": turn.sealed is not None,
        "choice": view_choice(choice) if choice else None,
    }


def _view_round(context: EntryContext[RoundNumber]) -> DeclaredRoundView:
    declarations = [_view_declaration(turn, context) for turn in context.turns]
    return {"round": context.facts["round"], "declarations": declarations}


def _view_report(context: EntryContext[RoundNumber]) -> ReportView:
    others = (other_actions.OTHER_ACTION.name, choices.NOTE.name)
    return {
        "round": context.facts["round"],
        "attacks": [each for each in context.parts if each["kind"] == ATTACK.name],
        "others": [each for each in context.parts if each["kind"] in others],
    }


def _check_pending(replay: Replay[RoundNumber], turns: Sequence[Turn]) -> None:
    check_whole(replay.facts["round"], "round", least=1)
    require(fight_or_refuse(replay.entry.scene).tracker.request_id == replay.entry.id, "tracker")
    for turn in turns:
        choice = choice_in(turn)
        require(turn.character_id and turn.held == (choice.luck if choice else 0), "turns")
        require(choice is None or "hand" in (turn.sealed or ()), "hand")
        require(not (choice and choice.seat) or replay.entry.game.seats.filter(pk=choice.seat).exists(), "seat")


def _replay_report(replay: Replay[RoundNumber]) -> None:
    replay.agree(replay.facts, round=DECLARED_ROUND.facts(replay.entry.answers)["round"])


DECLARED_ROUND = EntryKind(
    "declared_round",
    RoundNumber,
    _view_round,
    request=True,
    has_character=False,
    on_decline=_sit_out,
    on_deadline=go_ahead,
    on_faces=_go_on,
    check_pending=_check_pending,
)
ROUND_REPORT = EntryKind(
    "round_report", RoundNumber, _view_report, annullable=True, shows_parts=True, replay=_replay_report
)
