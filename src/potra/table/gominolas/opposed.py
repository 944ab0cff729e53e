"""Opposed actions outside a fight: both choose in secret, and a tie is the master's to settle (G18, G19)."""

from dataclasses import dataclass
from typing import TypedDict

from django.utils.translation import gettext as _

from potra import gominolas
from potra.errors import Refusal
from potra.gominolas import Attempt, Kind, Lucky, Modifier
from potra.table.core.command import command
from potra.table.core.entry_kind import Empty, EntryContext, EntryKind, Named, no_details, only_if
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import RULES_VERSION, Recorder, audience_of
from potra.table.core.replay import Replay
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns
from potra.table.gominolas import action_totals, sealed_choices, vitals
from potra.table.gominolas.action_totals import Effort, PreparedEffort
from potra.table.gominolas.luck import luck_of
from potra.table.gominolas.sealed_choices import LuckChoice, WithCast, terms_of
from potra.table.gominolas.terms import Terms, replay_total
from potra.table.models import Character, Entry
from potra.table.models.record import LUCK_SWEETS
from potra.table.systems.shared_kinds import DECLINING


class OppositionFacts(WithCast):
    """A challenge. Its cast is the challenger and then the rival."""

    one_phone: bool


class OpposedFacts(OppositionFacts):
    """Both choices, by character, and who won. A tie has no winner."""

    choices: dict[str, Terms | LuckChoice]
    winner: str | None
    category: int | None
    rules: int


class OpposedDetails(TypedDict):
    """A challenge or its result in view."""

    one_phone: bool
    sides: list[dict[str, object]]
    outcome: str
    winner: Named | None
    category: int | None
    tie_broken: bool


@dataclass(frozen=True)
class PaperEffort:
    """What a rival copies from their own card and bag onto a borrowed phone, whose owner may see neither."""

    left: int
    characteristic: int = 0
    skill: int = 0
    marks: int = 0
    modifier: int = 0
    eat: int = 0

    def prepare(self, character: Character) -> PreparedEffort:
        """Work the effort out from its bare numbers."""
        attempt = Attempt(Kind.ACT, self.characteristic, self.skill, marks=self.marks).plus(self.modifier)
        modifiers = (Modifier("", self.modifier),) if self.modifier else ()
        return PreparedEffort(character, attempt, self.left, self.left, modifiers=modifiers)


@command(Character, system="gominolas")
def oppose(recorder: Recorder, character: Character, rival: str, *, reason: str = "", one_phone: bool = False) -> Entry:
    """Challenge a rival, and ask both for a sealed choice."""
    recorder.viewer.must_see_sheet(character.id)
    other = recorder.viewer.get(Character, rival)
    if other == character:
        raise bad_input(_("A character cannot aim an action at themselves."))
    action_totals.must_be_in_play(character, other)
    action_totals.must_be_alive(other, "cannot_act")
    for side in (character, other):
        now = vitals.of(side)
        now.health.require_conscious()
        # Before either chooses: a balance opened by sealing a luck sweet would show in the character's history.
        if now.luck:
            vitals.open_luck_balance(recorder, side)
    cast = [character.id, other.id]
    facts: OppositionFacts = {"cast": cast, "one_phone": one_phone}
    request = recorder.append(OPPOSITION, facts, character=character, audience=frozenset(cast), text=clean_line(reason))
    recorder.ask(request, [character, other])
    return request


@command(Entry)
def choose(
    recorder: Recorder, request: Entry, effort: Effort, *, character: str | None = None, luck: bool = False
) -> Entry:
    """Seal one side's effort, or with `luck` a luck sweet in its place."""
    chooser = sealed_choices.chooser(recorder, request, OPPOSITION, character)
    prepared = action_totals.prepare_and_apply(recorder, chooser, Kind.ACT, effort)
    if luck:
        luck_of(recorder.viewer, chooser).eat()
    return _seal(recorder, request, chooser, LuckChoice(luck=True) if luck else prepared.fix(effort))


@command(Entry)
def choose_on_paper(recorder: Recorder, request: Entry, effort: PaperEffort, *, luck: bool = False) -> Entry:
    """Seal the rival's choice, made on the challenger's phone. Their sheet is not read, nor their bag charged.

    A luck sweet is taken off, since those are never counted again before the day ends.
    """
    must_be(request, OPPOSITION.name)
    recorder.viewer.must_see_sheet(request.character_id)
    if not OPPOSITION.facts(request)["one_phone"]:
        raise Forbidden(_("The rival chooses on their own phone, or through the master."))
    turn = open_turns(request)[1]
    if turn.sealed is not None or turn.character is None:
        raise AlreadyResolved(_("That choice is already sealed, and cannot be changed."))
    prepared = effort.prepare(turn.character)
    if luck:
        luck_of(recorder.viewer, turn.character).eat()
        return _seal(recorder, request, turn.character, LuckChoice(luck=True, charged=True, on_paper=True))
    terms: Terms = {**prepared.recorded(prepared.eat(effort.eat)), "on_paper": True}
    return _seal(recorder, request, turn.character, terms)


@command(Entry, masters=True)
def break_tie(recorder: Recorder, entry: Entry, winner: str) -> Entry:
    """Name the winner of a tie. `entry` is the opposed action or its result."""
    request = entry.answers or entry
    must_be(request, OPPOSITION.name)
    result = Entry.objects.filter(answers=request, kind=OPPOSED.name, answers__annulment=None).first()
    if result is None or OPPOSED.facts(result)["winner"]:
        raise Refusal("no_tie")
    if Entry.objects.filter(follows=request).exists():
        raise AlreadyResolved
    if winner not in OPPOSITION.facts(request)["cast"]:
        raise bad_input(_("The winner must be one of the two who tied."))
    character = recorder.viewer.get(Character, winner)
    recorder.append(TIE_BREAK, character=character, audience=audience_of(request), follows=request)
    return result


def _seal(recorder: Recorder, request: Entry, character: Character, choice: Terms | LuckChoice) -> Entry:
    sealed_choices.seal(recorder, request, character, choice)
    choices: dict[str, Terms | LuckChoice] = sealed_choices.revealed(request)
    if choices:
        asked = OPPOSITION.facts(request)
        sides = (terms_of(choices[key]) for key in asked["cast"])
        result = gominolas.oppose(*(terms["total"] if terms else Lucky(0) for terms in sides))
        facts: OpposedFacts = {
            **asked,
            "choices": choices,
            "winner": None if result.winner is None else asked["cast"][result.winner],
            "category": result.category,
            "rules": RULES_VERSION,
        }
        entry = recorder.answer(request, OPPOSED, facts, character=request.character, text=request.content.text)
        sealed_choices.pay(recorder, entry, choices)
    return request


def _on_deadline(recorder: Recorder, request: Entry) -> None:
    for turn in sealed_choices.unchosen(request)[:1]:
        recorder.answer(request, DECLINING, character=turn.character)


def _view(context: EntryContext[OppositionFacts] | EntryContext[OpposedFacts]) -> OpposedDetails:
    result, tie_break = sealed_choices.result_of(context, OPPOSED), context.sequel
    choices, winner, category = (
        (result["choices"], result["winner"], result["category"]) if result else ({}, None, None)
    )
    if tie_break:
        winner, category = tie_break.character_id, 0
    cast = context.facts["cast"]
    involved = any(map(context.viewer.can_see_sheet, cast))
    return {
        "one_phone": context.facts["one_phone"],
        "sides": [sealed_choices.view_choice(context, key, choices.get(key), involved) for key in cast],
        "outcome": "won" if winner else "tie" if result else "pending",
        "winner": context.named(winner) if winner else None,
        "category": only_if(involved, category),
        "tie_broken": tie_break is not None,
    }


def _replay(replay: Replay[OpposedFacts]) -> None:
    def total(key: str) -> int | Lucky:
        choice = replay.facts["choices"][key]
        payer = key if sealed_choices.is_charged(choice) else None
        if (terms := terms_of(choice)) is not None:
            return replay_total(replay, terms, payer)
        if payer:
            replay.spends(payer, LUCK_SWEETS, 1)
        return Lucky(0)

    cast = OPPOSITION.facts(replay.entry.answers)["cast"]
    again = gominolas.oppose(*map(total, cast))
    replay.agree(replay.facts, winner=None if again.winner is None else cast[again.winner], category=again.category)


OPPOSITION = EntryKind(
    "opposition",
    OppositionFacts,
    _view,
    request=True,
    on_deadline=_on_deadline,
    check_pending=sealed_choices.check_pending,
)
OPPOSED = EntryKind("opposed", OpposedFacts, _view, annullable=True, replay=_replay)
TIE_BREAK = EntryKind("tie_break", Empty, no_details)
