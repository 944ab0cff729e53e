"""Free rolls in a scene, for damage, scatter and money."""

from collections.abc import Sequence
from dataclasses import asdict

from potra import dice
from potra.table.core.command import command
from potra.table.core.recorder import RULES_VERSION, Pen
from potra.table.core.text import clean_line
from potra.table.models import Entry, Scene
from potra.table.play.posts import speaker_in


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
    reason = clean_line(reason) or clean_line(done.comment)
    return pen.append("free_roll", facts, scene=scene, character=roller, audience=audience, text=reason)
