"""Results and refusals in Spanish and English."""

from potra.errors import Notice, PotraError
from potra.wording.catalogue import LANGUAGES, language
from potra.wording.fanhunter import difficulty_label
from potra.wording.odds import percent
from potra.wording.outcomes import outcome_name

__all__ = ["LANGUAGES", "difficulty_label", "explain", "language", "outcome_name", "percent"]


def explain(problem: PotraError | Notice) -> str:
    """Return a sentence in the current language that names the cause and what would be allowed."""
    from potra.wording import errors  # every area's words and rules, which a roll that goes well does not need

    return errors.explain(problem)
