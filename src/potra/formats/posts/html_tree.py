"""Building a post's HTML tree from its tokens. The tree is well formed however the markup was nested."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape

from potra.formats.posts.layout import Box
from potra.formats.posts.tokens import Kind, Style, Token, printable

MAX_DEPTH = 12  # of quotes and long spoilers; deeper tags stay as text

_BLOCKS = (Style.QUOTE, Style.QUOTED_LINE, Style.LONG_SPOILER)
_ENDS_A_LINE = ("p", "br", "cite", "summary", "h2", "h3", "h4")


@dataclass(slots=True)
class Element:
    """An HTML element. One with no `tag` is the root."""

    tag: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def add(self, tag: str, attributes: dict[str, str] | None = None) -> "Element":
        """Append a child element, and return it."""
        child = Element(tag, attributes or {})
        self.children.append(child)
        return child

    def html(self) -> str:
        """Return the element and its children as escaped HTML."""
        inside = ""
        for each in self.children:
            inside += escape(each).replace("\n", "<br>") if isinstance(each, str) else each.html()
        if not self.tag:
            return inside
        start = _start_tag(self.tag, *self.attributes.items()) if self.attributes else f"<{self.tag}>"
        return start if self.tag in ("br", "input") else f"{start}{inside}</{self.tag}>"

    def text(self, spoiler: str | None = None) -> str:
        """Return the words in the element, with `spoiler`, if given, in place of each spoiler."""
        if self.attributes.get("class") == "untitled":
            return ""
        if self.attributes.get("class") == "spoiler" and spoiler is not None:
            title = (each.text() for each in self.children if isinstance(each, Element) and each.tag == "summary")
            return f"{''.join(title)}{spoiler}\n" if self.tag == "details" else spoiler
        parts = (each if isinstance(each, str) else each.text(spoiler) for each in self.children)
        inside = (" · " if self.tag == "tr" else "").join(parts)
        if self.tag in ("li", "tr", "ul", "ol"):
            # A list within an item starts a line of its own.
            return f"\n{inside}" if self.tag in ("ul", "ol") else inside.rstrip("\n") + "\n"
        return inside + "\n" if self.tag in _ENDS_A_LINE else inside


@lru_cache(maxsize=64)
def _start_tag(tag: str, *attributes: tuple[str, str]) -> str:
    return f"<{tag}" + "".join(f' {name}="{escape(value)}"' for name, value in attributes) + ">"


def unformatted(text: str) -> Element:
    """Return the tree of a post as it was typed. If any of it may be a spoiler, all of it is covered."""
    root = parent = Element()
    if "||" in text or "[spoiler" in text.lower():
        parent = _element(root, Token(Kind.OPEN, style=Style.LONG_SPOILER))
    parent.add("p").children.append(printable("\n".join(text.splitlines())))
    return root


def build_tree(tokens: list[Token]) -> Element:
    """Return the tree for a post's paired tokens."""
    builder = _TreeBuilder()
    for token in tokens:
        if token.kind in (Kind.LINE, Kind.PARAGRAPH):
            builder.new_line(token)
        elif token.kind is Kind.OPEN:
            builder.open(token)
        elif token.kind is Kind.CLOSE:
            builder.close(token)
        else:
            builder.write(token.typed)
    return builder.root


class _TreeBuilder:
    """Tracks which markup is in force, and grows the tree to match only when there is something to write.

    So a style that overlaps another, or outlasts its paragraph, is closed and opened again.
    """

    def __init__(self) -> None:
        self.root = Element()
        self.blocks: list[Token] = []
        self.paragraph: Token | None = None
        self.boxes: tuple[Box, ...] = ()
        self.styles: dict[Style | None, list[Token]] = {}
        self.branch: list[tuple[Token | Box, Element]] = []
        self.needs_break = False

    def new_line(self, line: Token) -> None:
        self.needs_break = True
        if line.kind is Kind.PARAGRAPH:
            self.paragraph, self.boxes = None, line.boxes
        quoted = [block.style for block in self.blocks].count(Style.QUOTED_LINE)
        for _ in range(quoted - line.depth):
            self.close(Token(Kind.CLOSE, style=Style.QUOTED_LINE))
        for _ in range(min(line.depth - quoted, MAX_DEPTH - len(self.blocks))):
            self.open(Token(Kind.OPEN, style=Style.QUOTED_LINE))
        if line.boxes and line.boxes[-1].tag == "td":
            self._open_elements([*self.blocks, *line.boxes])  # an empty cell still holds its column

    def open(self, token: Token) -> None:
        if token.style not in _BLOCKS:
            self.styles.setdefault(token.style, []).append(token)
        elif len(self.blocks) < MAX_DEPTH:
            self.blocks.append(token)
            self.paragraph = None
            if token.detail:
                self._open_elements(self.blocks)
        else:
            self.write(token.typed)

    def close(self, token: Token) -> None:
        if token.style in self.styles:
            self.styles[token.style].pop()
            if not self.styles[token.style]:
                del self.styles[token.style]
        elif places := [place for place, block in enumerate(self.blocks) if block.style is token.style]:
            del self.blocks[places[-1]]
            self.paragraph = None
        else:
            self.write(token.typed)

    def write(self, text: str) -> None:
        if self.paragraph is None:
            if not text.strip():
                return
            self.paragraph, self.needs_break = Token(Kind.PARAGRAPH), False
        self._open_elements(
            [*self.blocks, *(self.boxes or [self.paragraph]), *(opened[0] for opened in self.styles.values())]
        ).children.append(text)

    def _open_elements(self, wanted: Sequence[Token | Box]) -> Element:
        """Make the open elements those of `wanted`, reusing what it can, and return the innermost."""
        kept = 0
        while kept < min(len(wanted), len(self.branch)) and self.branch[kept][0] is wanted[kept]:
            kept += 1
        del self.branch[kept:]
        parent = self.branch[-1][1] if self.branch else self.root
        if self.needs_break and self.paragraph:
            parent.add("br")
            self.needs_break = False
        for token in wanted[kept:]:
            parent = _box(parent, token) if isinstance(token, Box) else _element(parent, token)
            self.branch.append((token, parent))
        return parent


def _box(parent: Element, box: Box) -> Element:
    if box.tag == "table":
        # A wide table scrolls by itself, and the keyboard can reach it to do so.
        parent = parent.add("div", {"class": "scrolls", "tabindex": "0"})
    return parent.add(box.tag)


def _element(parent: Element, token: Token) -> Element:
    """Add what `token` opens to `parent`, and return the element that its words go in."""
    match token.style:
        case Style.BOLD:
            return parent.add("strong")
        case Style.ITALIC:
            return parent.add("em")
        case Style.LINK:
            return parent.add("a", {"href": token.detail, "rel": "nofollow noopener noreferrer"})
        case Style.SPOILER:
            # <details> may not stand inside a paragraph, and a checkbox is the other switch that needs no script.
            label = parent.add("label", {"class": "spoiler"})
            label.add("input", {"type": "checkbox", "aria-label": "Spoiler"})
            return label.add("span")
        case Style.LONG_SPOILER:
            details = parent.add("details", {"class": "spoiler"})
            summary = details.add("summary", {} if token.detail else {"class": "untitled"})
            summary.children.append(token.detail or "Spoiler")
            return details
        case Style.QUOTE | Style.QUOTED_LINE:
            quote = parent.add("blockquote")
            if token.detail:
                quote.add("cite").children.append(token.detail)
            return quote
        case None:
            return parent.add("p")
