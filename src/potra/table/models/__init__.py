from importlib import import_module
from pathlib import Path

from potra.table.models.accounts import Account, Link, Token
from potra.table.models.games import Character, Game, Invitation, Scene, Seat
from potra.table.models.record import Balance, Content, Entry, Movement, Receipt, Recipient, Turn
from potra.table.models.settings import Setting

for _path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
    import_module(f"{__name__}.{_path.stem}")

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
    "Setting",
    "Token",
    "Turn",
]
