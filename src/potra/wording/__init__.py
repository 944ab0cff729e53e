"""Results and refusals in Spanish and English."""

from potra.wording.catalogue import LANGUAGES, language
from potra.wording.fanhunter import difficulty_label, difficulty_name
from potra.wording.odds import percent
from potra.wording.outcomes import outcome_name
from potra.wording.problems import explain

__all__ = ["LANGUAGES", "difficulty_label", "difficulty_name", "explain", "language", "outcome_name", "percent"]
