"""Finding the lines of a sheet that name the player, or say how to reach them, rather than the character."""

import re

from potra.limits import MAX_NAME
from potra.names import fold
from potra.table.core import authorship
from potra.table.core.authorship import Text
from potra.table.models import Character, Seat

_NAME_LABELS = {
    fold(label)
    for label in (
        *("Jugador", "Jugadora", "Jugador/a", "Nombre del jugador", "Nombre de la jugadora", "Nombre real"),
        *("Player", "Player name", "Real name"),
    )
}
_CONTACT_LABELS = {
    fold(label)
    for label in (
        *("Teléfono", "Tel", "Tel.", "Tlf", "Tfno", "Móvil", "Correo", "Correo electrónico"),
        *("Email", "E-mail", "Phone", "Mobile", "WhatsApp", "Telegram"),
    )
}
_NUMBER_OR_ADDRESS = re.compile(r"@|\d{3}")


def names_a_player(label: str) -> bool:
    """Return whether a sheet's fact with that label names the player or says how to reach them."""
    return fold(label) in _NAME_LABELS or fold(label) in _CONTACT_LABELS


def intended_player_name(character: Character) -> str:
    """Return the player's name from the roster or the sheet. It goes on a badge, so never a phone or address."""
    on_sheet = (value for label, value in character.sheet.get("facts", ()) if fold(label) in _NAME_LABELS)
    return (character.casting.player if hasattr(character, "casting") else "") or next(on_sheet, "")[:MAX_NAME]


def personal_lines(character: Character) -> list[bool]:
    """Return, for each of `authorship.sheet_lines`, whether it names or reaches a player."""
    notes = (each.partition(":") for each in character.sheet["notes"])
    return [
        *(names_a_player(label) for label, _value in character.sheet["facts"]),
        # Among the equipment, “Móvil: sin batería” is the character's.
        *(
            fold(label) in _NAME_LABELS or (names_a_player(label) and bool(_NUMBER_OR_ADDRESS.search(value)))
            for label, _colon, value in notes
        ),
    ]


def words_about(seat: Seat, character: Character, sheet: Text) -> list[bool]:
    """Return, for each word of the sheet's text, whether its line names or reaches that one of its players.

    A name says whose the lines are. Failing that, they are this player's unless another player wrote them.
    """
    lines, personal = authorship.sheet_lines(character.sheet), personal_lines(character)
    if not any(personal):
        return [False] * len(sheet.authors)
    table = list(Seat.objects.filter(game=character.game_id))
    named = {
        index: seats_named(line.partition(":")[2], table)
        for index, line in enumerate(lines)
        if fold(line.partition(":")[0]) in _NAME_LABELS
    }
    on_the_sheet, players = set[str]().union(*named.values()), set(authorship.players_of(character))
    found: list[bool] = []
    for index, line in enumerate(lines):
        count = len(line.split())
        writers = players & set[str]().union(*sheet.authors[len(found) : len(found) + count])
        whose = named.get(index) or (on_the_sheet if len(on_the_sheet) == 1 else writers)
        found += [personal[index] and (not whose or seat.id in whose)] * count
    return found


def seats_named(name: str, seats: list[Seat]) -> set[str]:
    """Return the ids of the seats whose name is all or part of that one, or has it as a part."""
    wanted = set(map(fold, name.split()))
    own = ((each.id, set(map(fold, each.name.split()))) for each in seats)
    return {key for key, words in own if words and wanted and (words <= wanted or wanted <= words)}
