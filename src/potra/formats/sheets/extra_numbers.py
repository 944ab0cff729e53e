"""Finding list items that have more numbers than their level, to warn of how they were read."""

import re
from collections.abc import Iterator, Sequence

from potra.formats.sheets.trait_lists import ListItem

_NUMBER = re.compile(r"(?<![\w.,])[0-9]{1,3}(?![\w%€]|[.,][0-9])")
# Not the 80 of `Cine de los 80`, nor the 47 of `AK-47`.
_LEVEL_IN_NAME = re.compile(r"(?<![\w.,])(?<!\w-)(?:[0-9](?![\w.,])|(?<!los )(?<!años )(?<!the )[0-9]{2}\W*$)")


def items_with_extra_numbers(text: str, items: Sequence[ListItem]) -> Iterator[tuple[ListItem, str]]:
    """Yield each of the `items` read from `text` that has another number in or after it, with its text."""
    starts = [0]
    for item in items:
        starts.append(max(text.find(item.text, starts[-1]), starts[-1]))
    for at, item in enumerate(items):
        following = items[at + 1] if at + 1 < len(items) else None
        start, end = starts[at + 1], starts[at + 2] if following else len(text)
        after = text[start + len(item.text) : end] if text.startswith(item.text, start) else ""
        # In `Sigilo 2 coste 4` the small letters are more likely about Sigilo than a skill of their own.
        if following and after == " " and item.name[0].isupper() and following.name[0].islower():
            yield item, f"{item.text} {following.text}"
        elif item.raised or _LEVEL_IN_NAME.search(item.name) or _NUMBER.search(f"{item.remark} {after}"):
            yield item, f"{item.text}{after}".rstrip(" \t,;")
