"""The master asks for a check, and the character's player rolls it."""

from collections.abc import Sequence
from dataclasses import asdict

from potra import fanhunter
from potra.fanhunter import Adjustments, Team
from potra.fanhunter.attempts import UNADJUSTED
from potra.fanhunter.checks import settle_difficulty
from potra.limits import whole
from potra.table import ledger, texts
from potra.table.fanhunter import attempts
from potra.table.models import Character, Entry, Scene
from potra.table.models.record import POTRA
from potra.table.pen import RULES_VERSION, Pen
from potra.table.turns import must_be, open_turns
from potra.table.writing import command


@command(Scene, masters=True, system="fanhunter")
def ask_check(
    pen: Pen,
    scene: Scene,
    character: str,
    trait: str,
    difficulty: int | str,
    *,
    hide_difficulty: bool = False,
    adjustments: Adjustments = UNADJUSTED,
    helpers: Sequence[str] = (),
    reason: str = "",
    recipients: Sequence[str] | None = None,
) -> Entry:
    """With `helpers` it is work *en peña*: `character` throws, and what they add is the dice modifier (F18)."""
    thrower = pen.viewer.get(Character, character)
    team = Team(thrower.id, tuple(helpers))
    terms = attempts.prospect(pen.viewer, thrower, trait, adjustments)
    fanhunter.Side(terms.level, adjustments=adjustments).cost()  # too many dice are refused now, not at the roll
    facts = {
        "trait": terms.trait,
        "difficulty": settle_difficulty(difficulty, adjustments),
        "hide_difficulty": hide_difficulty,
        "adjustments": asdict(adjustments),
        "cast": list(team.helpers),
        "fails_automatically": not terms.dice,
        "hint": terms.hint,
    }
    audience = pen.address(scene, recipients, [thrower, *pen.viewer.cast(team.helpers)])
    check = pen.append("check", facts, scene=scene, character=thrower, audience=audience, text=texts.line(reason))
    pen.ask(check, [thrower])
    return check


@command(Entry)
def roll_check(pen: Pen, check: Entry, luck: int = 0) -> Entry:
    """The level is the sheet's at this moment. A master may roll for a player, but not with their potra."""
    must_be(check, "check")
    viewer, asked, thrower = pen.viewer, check.facts, check.character
    assert thrower is not None
    whole(luck, "luck", least=0)
    if viewer.plays.intersection(asked["cast"]):
        attempts.own_luck(viewer, thrower, luck)
    viewer.must_know(thrower.id)
    open_turns(check)
    terms = attempts.prospect(viewer, thrower, asked["trait"], Adjustments(**asked["adjustments"]))
    result = fanhunter.check(
        terms.level,
        asked["difficulty"],
        luck=attempts.own_luck(viewer, thrower, luck),
        pool=terms.pool,
        adjustments=terms.adjustments,
        faces=pen.dice,
    )
    facts = {
        **{key: asked[key] for key in ("trait", "difficulty", "hide_difficulty", "cast")},
        **attempts.recorded(result, thrower, by_master=not viewer.runs(thrower)),
        "outcome": result.outcome.value,
        "rules": RULES_VERSION,
    }
    roll = pen.answer(check, "roll", facts, character=thrower, text=check.content.text)
    ledger.move(pen, roll, thrower, POTRA, -result.luck_spent)
    return roll
