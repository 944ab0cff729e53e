"""Free rolls in a scene, for damage, scatter and money."""

from collections.abc import Sequence
from dataclasses import asdict

from potra import dice
from potra.table.core.command import command
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.text import clean_line
from potra.table.models import Entry, Scene
from potra.table.play.posts import speaker_in


@command(Scene)
def free_roll(
    recorder: Recorder,
    scene: Scene,
    expression: str,
    *,
    reason: str = "",
    character: str | None = None,
    recipients: Sequence[str] | None = None,
) -> Entry:
    """With no `reason`, the expression's comment is the *motivo*."""
    roller = speaker_in(recorder.viewer, scene, character)
    audience = recorder.address(scene, recipients, [roller] if roller else [])
    done = dice.roll(expression, recorder.dice)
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
    return recorder.append("free_roll", facts, scene=scene, character=roller, audience=audience, text=reason)
