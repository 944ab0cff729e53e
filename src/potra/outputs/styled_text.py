"""Text with simple styles, as chats show it, and how the pages' HTML becomes that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple


class Span(NamedTuple):
    """Some words, with any of the styles `quote`, `spoiler`, `bold`, `italic`, `underline` and `struck`."""

    text: str
    styles: tuple[str, ...] = ()
    link: str = ""


def styled(text: str, *styles: str) -> Span:
    """Return words with those styles."""
    return Span(text, styles)


def joined(texts: Iterable[list[Span]], between: str = "\n") -> list[Span]:
    """Return the texts that are not empty, one after another."""
    return [span for text in texts if text for span in (Span(between), *text)][1:]


# By tag, or by class after a dot.
_STYLES = {
    **dict.fromkeys(("b", "strong", "h2", "h3", "h4", "th", ".outcome", ".total"), "bold"),
    **dict.fromkeys(("i", "em", "cite", ".help", ".kicker", ".secrecy", ".edited", ".reason", ".badge"), "italic"),
    **dict.fromkeys(("s", "del", ".dropped", ".nothing"), "struck"),
    "blockquote": "quote",
    ".spoiler": "spoiler",
    ".luck": "underline",
}
_AROUND = {
    ".badge": ("(", ")"),
    ".dice": ("🎲 ", ""),
    ".chain": ("[", "]"),
    ".luck": ("[🍀", "]"),
    ".total": (" ", ""),
    ".secrecy": ("🔒 ", ""),
    ".struck": ("🚫 ", ""),
    ".success": ("✅ ", ""),
    ".failure": ("❌ ", ""),
    ".automatic_failure": ("❌ ", ""),
    ".verdict": ("· ", ""),
}
_LINES = {"p", "div", "header", "li", "tr", "dt", "h2", "h3", "h4", "blockquote", "cite", "details", "summary", "table"}
_LEFT_OUT = {"form", "button", "svg", ".avatar", ".pile", ".untitled", ".unseen"}
_ASIDE = ("small", "header")
_VOID = {"br", "hr", "img", "input"}
_SPACE = re.compile(r"[ \t\r\n]+")
# A chat has times of its own.
_MOMENT = re.compile(r"(<small>| · )\d\d/\d\d/\d{4} \d\d:\d\d(?=</small>|</p>)")


def from_html(markup: str) -> tuple[list[Span], list[str]]:
    """Return what a page's HTML says, and the addresses of its pictures. Links to the server's pages are left out."""
    reader = _Reader()
    reader.feed(_MOMENT.sub(lambda found: found[1].strip(" ·"), markup))
    reader.close()
    return reader.spans, reader.pictures


@dataclass
class _Element:
    """An open element. `names` are its tag and its classes."""

    names: list[str]
    link: str = ""
    after: str = ""
    left_out: bool = False
    children: int = 0
    styles: list[str] = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.spans: list[Span] = []
        self.pictures: list[str] = []
        self._open = [_Element([""])]
        # Space is written only between words, so that none is left at the end of a line.
        self._gap = ""
        self._bullet = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, parent = {name: value or "" for name, value in attrs}, self._open[-1]
        names = [tag, *(f".{each}" for each in given.get("class", "").split())]
        if tag == "img" and ".picture" in names:
            self.pictures.append(given["src"])
        if tag == "br":
            self._gap = "\n"
        if tag in _VOID:
            return
        if tag in _LINES:
            self._leave("\n\n" if ".story" in parent.names and parent.children else "\n")
        elif parent.children and (".terms" in parent.names or tag in ("td", "th") or (tag, parent.names[0]) == _ASIDE):
            self._leave(" · ")
        elif tag in ("small", "dd"):
            self._leave(" ")
        parent.children += 1
        self._bullet |= tag == "li"
        href = given.get("href", "")
        element = _Element(names, href if href.startswith(("http://", "https://")) else parent.link)
        element.left_out = parent.left_out or "aria-hidden" in given or not _LEFT_OUT.isdisjoint(names)
        # A die's faces are plain, and a spoiler's title is in the open.
        own = [_STYLES[each] for each in names if each in _STYLES and not (each in ("b", "i") and self._in(".chain"))]
        element.styles = (self._open[-2].styles if tag == "summary" else parent.styles) + own
        self._open.append(element)
        if around := [_AROUND[each] for each in names if each in _AROUND]:
            before, element.after = around[-1]
            self.handle_data(before)

    def handle_endtag(self, tag: str) -> None:
        if self._open[-1].names[0] == tag:
            self.handle_data(self._open[-1].after)
            self._open.pop()
            if (tag in _LINES and tag != "dt") or tag == "dd":
                self._leave("\n")

    def handle_data(self, data: str) -> None:
        element, text = self._open[-1], _SPACE.sub(" ", data)
        if element.left_out:
            return
        if text.startswith(" "):
            self._leave(" ")
        if words := text.strip(" "):
            self._write(Span(words, tuple(dict.fromkeys(element.styles)), element.link))
            self._gap = " " if text.endswith(" ") else ""

    def _in(self, name: str) -> bool:
        return any(name in each.names for each in self._open)

    def _leave(self, gap: str) -> None:
        self._gap = max(self._gap, gap, key=lambda each: (each.count("\n"), len(each)))

    def _write(self, span: Span) -> None:
        if self.spans and self._gap:
            last = self.spans[-1]
            shared = tuple(each for each in last.styles if each in span.styles)
            self._append(Span(self._gap, shared, span.link if span.link == last.link else ""))
        if self._bullet:
            self._append(Span("• ", tuple(each for each in span.styles if each == "quote")))
            self._bullet = False
        self._append(span)

    def _append(self, span: Span) -> None:
        if self.spans and self.spans[-1][1:] == span[1:]:
            span = span._replace(text=self.spans.pop().text + span.text)
        self.spans.append(span)
