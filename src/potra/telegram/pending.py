"""The buttons that any pending request has."""

from potra.table import undo
from potra.telegram.conversation import Conversation
from potra.telegram.registry import action


@action
def decline(talk: Conversation, request: str, character: str) -> None:
    """Give up a turn."""
    undo.decline(talk.caller, request, character=character)


@action
def cancel(talk: Conversation, request: str) -> None:
    """Withdraw a request, as a master."""
    undo.cancel(talk.caller, request)
