"""Telling the player from the character, on a sheet."""

from potra.names import fold

# The facts of a sheet that name or reach the person behind the character.
_PLAYER_LABELS = {
    fold(label)
    for label in (
        *("Jugador", "Jugadora", "Jugador/a", "Nombre del jugador", "Nombre de la jugadora", "Nombre real"),
        *("Player", "Player name", "Real name"),
        *("Teléfono", "Móvil", "Correo", "Email", "E-mail", "Phone"),
    )
}


def names_a_player(label: str) -> bool:
    return fold(label) in _PLAYER_LABELS
