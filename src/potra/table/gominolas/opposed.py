"""Opposed actions outside a fight: both choose in secret, and a tie is the master's to settle (G18, G19)."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from potra import gominolas
from potra.errors import Refusal
from potra.gominolas import Attempt, Kind, Lucky, Modifier
from potra.table.core.command import command
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import RULES_VERSION, Recorder, audience_of
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, open_turns
from potra.table.gominolas import action_totals, sealed_choices, vitals
from potra.table.gominolas.action_totals import Effort, Prospect
from potra.table.gominolas.luck import luck_of
from potra.table.models import Character, Entry


@dataclass(frozen=True)
class PaperEffort:
    """What a rival copies from their own card and bag onto a borrowed phone, which may know neither."""

    left: int
    characteristic: int = 0
    skill: int = 0
    marks: int = 0
    modifier: int = 0
    eat: int = 0

    def prospect(self, character: Character) -> Prospect:
        attempt = Attempt(Kind.ACT, self.characteristic, self.skill, marks=self.marks).plus(self.modifier)
        modifiers = (Modifier("", self.modifier),) if self.modifier else ()
        return Prospect(character, attempt, self.left, None, None, modifiers, None, None, False, self.left)


@command(Character, system="gominolas")
def oppose(recorder: Recorder, character: Character, rival: str, *, reason: str = "", one_phone: bool = False) -> Entry:
    recorder.viewer.must_see_sheet(character.id)
    other = recorder.viewer.get(Character, rival)
    if other == character:
        raise bad_input(_("A character cannot aim an action at themselves."))
    action_totals.must_be_in_play(character, other)
    for side in (character, other):
        now = vitals.of(side)
        now.health.require_conscious()
        # Before either chooses: a balance opened by sealing a luck sweet would show in the character's history.
        if now.luck:
            vitals.hold_luck(recorder, side)
    cast = [character.id, other.id]
    facts = {"cast": cast, "one_phone": one_phone}
    request = recorder.append(
        "opposition", facts, character=character, audience=frozenset(cast), text=clean_line(reason)
    )
    recorder.ask(request, [character, other])
    return request


@command(Entry)
def choose(
    recorder: Recorder, request: Entry, effort: Effort, *, character: str | None = None, luck: bool = False
) -> Entry:
    """Seal one side's effort, or with `luck` a luck sweet in its place."""
    chooser = sealed_choices.chooser(recorder, request, "opposition", character)
    terms = action_totals.begin(recorder, chooser, Kind.ACT, effort)
    if luck:
        luck_of(recorder.viewer, chooser).eat()
    return _seal(recorder, request, chooser, {"luck": True} if luck else terms.recorded(terms.fix(effort)))


@command(Entry)
def choose_on_paper(recorder: Recorder, request: Entry, effort: PaperEffort, *, luck: bool = False) -> Entry:
    """The rival's choice, made on the challenger's phone. Their sheet is not read, nor their bag charged.

    A luck sweet is taken off, since those are never counted again before the day ends.
    """
    must_be(request, "opposition")
    recorder.viewer.must_see_sheet(request.character_id)
    if not request.facts["one_phone"]:
        raise Forbidden(_("The rival chooses on their own phone, or through the master."))
    turn = open_turns(request)[1]
    if turn.sealed is not None or turn.character is None:
        raise AlreadyResolved(_("That choice is already sealed, and cannot be changed."))
    terms = effort.prospect(turn.character)
    if luck:
        luck_of(recorder.viewer, turn.character).eat()
    choice = {"luck": True, "charged": True} if luck else terms.recorded(terms.eat(effort.eat))
    return _seal(recorder, request, turn.character, {**choice, "on_paper": True})


@command(Entry, masters=True)
def break_tie(recorder: Recorder, entry: Entry, winner: str) -> Entry:
    """`entry` is the opposed action or its result."""
    request = entry.answers or entry
    must_be(request, "opposition")
    result = Entry.objects.filter(answers=request, kind="opposed", answers__annulment=None).first()
    if result is None or result.facts["winner"]:
        raise Refusal("no_tie")
    if Entry.objects.filter(follows=request).exists():
        raise AlreadyResolved
    if winner not in request.facts["cast"]:
        raise bad_input(_("The winner must be one of the two who tied."))
    character = recorder.viewer.get(Character, winner)
    recorder.append("tie_break", character=character, audience=audience_of(request), follows=request)
    return result


def _seal(recorder: Recorder, request: Entry, character: Character, terms: sealed_choices.Terms) -> Entry:
    sealed_choices.seal(recorder, request, character, terms)
    if choices := sealed_choices.revealed(request):
        cast = request.facts["cast"]
        result = gominolas.oppose(*(Lucky(0) if choices[key].get("luck") else choices[key]["total"] for key in cast))
        facts = {
            **request.facts,
            "choices": choices,
            "winner": None if result.winner is None else cast[result.winner],
            "category": result.category,
            "rules": RULES_VERSION,
        }
        entry = recorder.answer(request, "opposed", facts, character=request.character, text=request.content.text)
        sealed_choices.pay(recorder, entry, choices)
    return request
