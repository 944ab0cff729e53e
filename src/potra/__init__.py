"""Potra, the referee for Fanhunter and Sistema Gominolas."""

from potra.errors import BadFaces, BadInput, Notice, PotraError, Refusal, TooLarge

__version__ = "0.1.0"

__all__ = ["BadFaces", "BadInput", "Notice", "PotraError", "Refusal", "TooLarge", "__version__"]
