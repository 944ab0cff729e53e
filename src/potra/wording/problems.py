"""Errors and warnings in words."""

from potra.errors import Notice, PotraError


def explain(problem: PotraError | Notice) -> str:
    """A sentence in the current language that names the cause and what would be allowed."""
    return problem.facts.get("message") or str(problem)
