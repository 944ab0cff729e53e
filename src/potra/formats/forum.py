"""Reports ready to paste into a forum or a chat. The text in them can never become markup, a link or a mention."""

import re
from collections.abc import Callable, Mapping

from potra.formats.reports import Line, Report, Style, spans

_BBCODE = {
    Style.STRONG: "[b]{}[/b]",
    Style.GOOD: "[b][color=green]{}[/color][/b]",
    Style.BAD: "[b][color=red]{}[/color][/b]",
    Style.LUCK: "[u]{}[/u]",
    Style.DISCARDED: "[s]{}[/s]",
    Style.ASIDE: "[i]{}[/i]",
}
_MARKDOWN = {
    Style.STRONG: "**{}**",
    Style.GOOD: "**{}**",
    Style.BAD: "**{}**",
    Style.LUCK: "*{}*",
    Style.DISCARDED: "~~{}~~",
    Style.ASIDE: "*{}*",
}
# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_HARMLESS_BRACKETS = str.maketrans("[]<>", "［］＜＞")
_MARKDOWN_SIGN = re.compile(r"[\\`*_~\[\]<>|#&$]")
_LIST_MARKER = re.compile(r"^(\d*)([-+=]|[.)](?= |$))")
_LINK_OR_MENTION = re.compile(r"@|:(?=//)|(?<=www)(?=\.)", re.IGNORECASE)


def as_bbcode(report: Report) -> str:
    """Return a report as BBCode."""
    return "\n".join(_draw(line, _BBCODE, lambda text: text.translate(_HARMLESS_BRACKETS)) for line in report)


def as_markdown(report: Report) -> str:
    """Return a report as Markdown."""
    lines = (_draw(line, _MARKDOWN, lambda text: _MARKDOWN_SIGN.sub(r"\\\g<0>", text)) for line in report)
    # Two spaces end a line without ending the paragraph.
    return "  \n".join(_LIST_MARKER.sub(r"\1\\\2", line) for line in lines)


def _draw(line: Line, markup: Mapping[Style, str], escape: Callable[[str], str]) -> str:
    drawn = []
    for span in spans(line):
        text = _LINK_OR_MENTION.sub("\\g<0>\u200b", escape(span.text))
        words = text.strip()
        drawn.append(text.replace(words, markup.get(span.style, "{}").format(words), 1) if words else text)
    return "".join(drawn).strip()
