"""Styled text as Telegram's HTML, split into messages that it accepts, and its formatting as a post's markup."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from telegram import MessageEntity

from potra.outputs.styled_text import Span

# In UTF-16 units, as Telegram counts. It allows 4,096.
LONGEST = 4000
# Telegram drops the formatting past a message's hundredth entity, and that would uncover a spoiler.
MOST_ENTITIES = 90
# In the order that they nest, outermost first.
_TAGS = {"quote": "blockquote", "spoiler": "tg-spoiler", "bold": "b", "italic": "i", "underline": "u", "struck": "s"}
_MARKS = {
    "bold": ("[b]", "[/b]"),
    "italic": ("[i]", "[/i]"),
    "spoiler": ("[spoiler]", "[/spoiler]"),
    "blockquote": ("[quote]", "[/quote]"),
    "expandable_blockquote": ("[quote]", "[/quote]"),
    "text_link": ("[url={url}]", "[/url]"),
}


def as_html(spans: Sequence[Span]) -> str:
    """Return the text for `parse_mode=HTML`."""
    written: list[str] = []
    opened: list[str] = []
    for span in (*spans, Span("")):
        wanted = [tag for style, tag in _TAGS.items() if style in span.styles]
        wanted += [f'a href="{escape(span.link)}"'] if span.link else []
        while opened != wanted[: len(opened)]:
            written.append(f"</{opened.pop().split()[0]}>")
        written += [*(f"<{tag}>" for tag in wanted[len(opened) :]), escape(span.text, quote=False)]
        opened = wanted
    return "".join(written)


def split(spans: Sequence[Span]) -> list[list[Span]]:
    """Return the text as messages that each fit, broken at a line's end where there is one, or else at a space."""
    messages: list[list[Span]] = []
    pieces = list(_pieces(spans))
    while pieces:
        end = _fitting(pieces)
        if end < len(pieces):
            end = next((each for each in range(end, end // 2, -1) if pieces[each - 1].text.endswith("\n")), end)
        messages.append(pieces[:end])
        del pieces[:end]
    return [each for each in messages if any(span.text.strip() for span in each)]


def _pieces(spans: Sequence[Span]) -> Iterator[Span]:
    """Yield the spans cut into lines, and long lines into runs of whole words."""
    for span in spans:
        for piece in re.findall(r"[^\n]{0,200}\n|[^\n]{1,200}\Z|[^\n]{0,200} |[^\n]{200}", span.text):
            yield span._replace(text=piece)


def _fitting(pieces: list[Span]) -> int:
    """Count the first pieces that fit in one message."""
    length = entities = 0
    for count, piece in enumerate(pieces):
        length += len(piece.text.encode("utf-16-le", "replace")) // 2
        if not count or piece[1:] != pieces[count - 1][1:]:
            entities += len(piece.styles) + bool(piece.link)
        if length > LONGEST or entities > MOST_ENTITIES:
            return count
    return len(pieces)


def as_post(text: str, entities: Sequence[MessageEntity]) -> str:
    """Return a message as a post's markup, with the formatting that posts have."""
    marks: dict[int, str] = {}
    for entity in sorted(entities, key=lambda each: (each.offset, -each.length)):
        if pair := _MARKS.get(entity.type):
            start, end = entity.offset, entity.offset + entity.length
            marks[start] = marks.get(start, "") + pair[0].format(url=(entity.url or "").replace("]", "%5D"))
            marks[end] = pair[1] + marks.get(end, "")
    written, place = [], 0
    for letter in text:
        written.append(marks.pop(place, "") + letter)
        place += 2 if letter > "\uffff" else 1
    return "".join([*written, *marks.values()])
