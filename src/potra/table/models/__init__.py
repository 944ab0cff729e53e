from potra.table.models.accounts import Account, Link, Token
from potra.table.models.games import Character, Game, Invitation, Scene, Seat
from potra.table.models.record import Balance, Content, Entry, Movement, Receipt, Recipient, Turn

__all__ = [
    "Account",
    "Balance",
    "Character",
    "Content",
    "Entry",
    "Game",
    "Invitation",
    "Link",
    "Movement",
    "Receipt",
    "Recipient",
    "Scene",
    "Seat",
    "Token",
    "Turn",
]
