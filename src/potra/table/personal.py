"""Telling the player from the character, on a sheet."""

from potra.limits import MAX_NAME
from potra.names import fold
from potra.table.models import Character

_NAME_LABELS = {
    fold(label)
    for label in (
        *("Jugador", "Jugadora", "Jugador/a", "Nombre del jugador", "Nombre de la jugadora", "Nombre real"),
        *("Player", "Player name", "Real name"),
    )
}
_CONTACT_LABELS = {fold(label) for label in ("Teléfono", "Móvil", "Correo", "Email", "E-mail", "Phone")}


def names_a_player(label: str) -> bool:
    """Whether a sheet's fact names or reaches the person behind the character."""
    return fold(label) in _NAME_LABELS or fold(label) in _CONTACT_LABELS


def meant_for(character: Character) -> str:
    """The player whom the roster or the sheet names. It goes on a public badge, so it is never a way to reach them."""
    on_sheet = (value for label, value in character.sheet.get("facts", ()) if fold(label) in _NAME_LABELS)
    return (character.casting.player if hasattr(character, "casting") else "") or next(on_sheet, "")[:MAX_NAME]
