"""Free rolls in a scene, for damage, scatter and money."""

from collections.abc import Sequence

from potra import dice
from potra.table.core.command import command
from potra.table.core.recorder import RULES_VERSION, Recorder
from potra.table.core.text import clean_line
from potra.table.models import Entry, Scene
from potra.table.play.posts import speaker_in
from potra.table.systems.shared_kinds import FREE_ROLL, FreeRollFacts, free_roll_result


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
    """Roll a dice expression in a scene. With no `reason`, the expression's comment is taken as one."""
    roller = speaker_in(recorder.viewer, scene, character)
    audience = recorder.address(scene, recipients, [roller] if roller else [])
    done = dice.roll(expression, recorder.dice)
    facts: FreeRollFacts = {
        **free_roll_result(done),
        "expression": expression.partition("#")[0].strip(),
        "throws": list(done.throws),
        "rules": RULES_VERSION,
    }
    reason = clean_line(reason) or clean_line(done.comment)
    return recorder.append(FREE_ROLL, facts, scene=scene, character=roller, audience=audience, text=reason)
