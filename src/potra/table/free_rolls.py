"""Free rolls in a scene, for damage, scatter and money."""

from collections.abc import Sequence
from dataclasses import asdict

from potra import dice
from potra.table import texts
from potra.table.models import Entry, Scene
from potra.table.pen import RULES_VERSION, Pen
from potra.table.posts import speaker_in
from potra.table.writing import command


@command(Scene)
def free_roll(
    pen: Pen,
    scene: Scene,
    expression: str,
    *,
    reason: str = "",
    character: str | None = None,
    recipients: Sequence[str] | None = None,
) -> Entry:
    """With no `reason`, the expression's comment is the *motivo*."""
    roller = speaker_in(pen.viewer, scene, character)
    audience = pen.address(scene, recipients, [roller] if roller else [])
    done = dice.roll(expression, pen.dice)
    facts = {
        # Without its comment: people's words stay out of the record.
        "notation": done.notation,
        "expression": expression.partition("#")[0].strip(),
        "throws": list(done.throws),
        "parts": [part if isinstance(part, str) else asdict(part) for part in done.parts],
        "total": done.total,
        "rules": RULES_VERSION,
    }
    reason = texts.line(reason) or texts.line(done.comment)
    return pen.append("free_roll", facts, scene=scene, character=roller, audience=audience, text=reason)
