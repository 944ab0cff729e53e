"""Words for the outcome of a check, a contest or an action."""

from potra.wording.catalogue import pgettext


def outcome_name(outcome: str) -> str:
    """Return the word for an outcome of either game, or for `pending`."""
    return {
        "success": pgettext("outcome", "Success"),
        "failure": pgettext("outcome", "Failure"),
        "automatic_failure": pgettext("outcome", "Automatic failure"),
        "won": pgettext("outcome", "Won"),
        "tie": pgettext("outcome", "Tie"),
        "nobody": pgettext("outcome", "Nobody wins"),
        "pending": pgettext("outcome", "Waiting for the difficulty"),
    }[outcome]
