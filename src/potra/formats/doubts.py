"""Finding list items that have more numbers than their level, to warn of how they were read."""

import re
from collections.abc import Iterator, Sequence

from potra.formats.traitlists import Entry

_NUMBER = re.compile(r"(?<![\w.,])[0-9]{1,3}(?![\w%€]|[.,][0-9])")
# Not the 80 of `Cine de los 80`, nor the 47 of `AK-47`.
_LEVEL_IN_NAME = re.compile(r"(?<![\w.,])(?<!\w-)(?:[0-9](?![\w.,])|(?<!los )(?<!años )(?<!the )[0-9]{2}\W*$)")


def with_spare_numbers(text: str, entries: Sequence[Entry]) -> Iterator[tuple[Entry, str]]:
    """Yield each of the `items` read from `text` that has another number in or after it, with its text."""
    starts = [0]
    for entry in entries:
        starts.append(max(text.find(entry.text, starts[-1]), starts[-1]))
    for at, entry in enumerate(entries):
        following = entries[at + 1] if at + 1 < len(entries) else None
        start, end = starts[at + 1], starts[at + 2] if following else len(text)
        after = text[start + len(entry.text) : end] if text.startswith(entry.text, start) else ""
        # In `Sigilo 2 coste 4` the small letters are more likely about Sigilo than a skill of their own.
        if following and after == " " and entry.name[0].isupper() and following.name[0].islower():
            yield entry, f"{entry.text} {following.text}"
        elif entry.raised or _LEVEL_IN_NAME.search(entry.name) or _NUMBER.search(f"{entry.remark} {after}"):
            yield entry, f"{entry.text}{after}".rstrip(" \t,;")
