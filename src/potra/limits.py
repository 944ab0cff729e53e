"""The size limits that the library, terminal, pages and API share."""

from potra.errors import BadInput, TooLarge

MAX_DICE = 1_000
MAX_SIDES_IN_CONTEST = 100
MAX_DIFFICULTY = 10_000  # times the divisor of the total
MAX_NUMBER = 1_000_000
MAX_NAME = 200
MAX_ACCENTS = 100  # piled on one letter
MAX_SHEET_BYTES = 256 * 1024
MAX_SHEET_LINES = 2_000  # that say something
MAX_SHEET_NUMBERS = 2_500
MAX_SHEET_PIECES = 30_000  # words, numbers and signs
MAX_TRAITS = 500  # on a sheet, with its modifiers and weapons
MAX_COUNTERS = 100


def check_whole(value: int, what: str, least: int | None = None) -> int:
    """Return `value`, or raise if it is not a whole number within the limits. `what` names it in the error."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise BadInput("not_whole", what=what, value=value)
    if abs(value) > MAX_NUMBER:
        raise TooLarge("number_too_large", what=what, limit=MAX_NUMBER)
    if least is not None and value < least:
        raise BadInput("below_least", what=what, value=value, least=least)
    return value


def check_name_length(name: str) -> str:
    """Return `name`, or raise if it is longer than a name may be."""
    if len(name) > MAX_NAME:
        raise TooLarge("name_too_long", length=len(name), limit=MAX_NAME)
    return name
