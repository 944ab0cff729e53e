"""Results and refusals in Spanish and English."""

from potra.wording.catalogue import LANGUAGES, language
from potra.wording.problems import explain

__all__ = ["LANGUAGES", "explain", "language"]
