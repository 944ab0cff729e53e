"""The core models. Those of a single feature are imported from their own module."""

from potra.table.models import authorship, budgets, days, news, organising, pictures, rounds, waiting  # noqa: F401 (for Django)
from potra.table.models.accounts import Account, Link, Token
from potra.table.models.games import Character, Game, Group, Invitation, Scene, Seat
from potra.table.models.record import Balance, Content, Entry, Movement, Receipt, Recipient, Turn
from potra.table.models.settings import Setting

__all__ = [
    "Account",
    "Balance",
    "Character",
    "Content",
    "Entry",
    "Game",
    "Group",
    "Invitation",
    "Link",
    "Movement",
    "Receipt",
    "Recipient",
    "Scene",
    "Seat",
    "Setting",
    "Token",
    "Turn",
]
