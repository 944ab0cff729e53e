"""Errors and warnings in words.

Each area has a table from reason to words: a message whose `{fields}` are the problem's facts, or a function of those
facts where the sentence depends on them. Layers above this one may pass a ready `message=` instead.
"""

from potra.errors import Notice, PotraError
from potra.wording import combat, fanhunter, gominolas, notation, numbers, odds, rosters, sheets
from potra.wording.catalogue import gettext as _
from potra.wording.phrases import Reasons

REASONS: Reasons = {
    **numbers.REASONS,
    **fanhunter.REASONS,
    **gominolas.REASONS,
    **combat.REASONS,
    **sheets.REASONS,
    **rosters.REASONS,
    **notation.REASONS,
    **odds.REASONS,
}


def explain(problem: PotraError | Notice) -> str:
    """Return a sentence in the current language that names the cause and what would be allowed.

    The facts `line`, `file` and `side` say where, whatever the reason.
    """
    facts = dict(problem.facts)
    if message := facts.get("message"):
        return str(message)
    words = REASONS.get(problem.reason)
    if words is None:
        return problem.reason
    if "what" in facts:
        facts["what"] = numbers.quantity(facts["what"])
    text = _(words).format_map(facts) if isinstance(words, str) else words(facts)
    if "line" in facts:
        text = _("Line {line}: {problem}").format(line=facts["line"], problem=text)
    if "file" in facts:
        text = f"{facts['file']}: {text}"
    if "side" in facts:
        text = _("Side {side}: {problem}").format(side=facts["side"], problem=text)
    return text
