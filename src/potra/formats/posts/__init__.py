"""Posts as people write them on a forum or in a chat: a forgiving mix of Markdown and BBCode.

Stock Markdown turns Spanish dialogue into lists and refuses `**—¿Quién va? **`, so this is a small dialect of its own:
bold, italics, quotes, spoilers and links. Whatever is not understood stays as it was typed.
"""

from potra.formats.posts.layout import Element, layout
from potra.formats.posts.marks import pair
from potra.formats.posts.tokens import scan

__all__ = ["plain", "render"]


def render(text: str) -> str:
    """The post as well-formed HTML, safe to put in a page. It has no inline style or script.

    A spoiler within a line is `<label class="spoiler"><input type="checkbox"><span>`, whose span the page's style must
    hide until the box is checked. A longer or titled one is `<details class="spoiler">`. Quotes name their author
    in a `<cite>`.
    """
    return _read(text).html()


def plain(text: str, *, spoiler: str | None = None) -> str:
    """The words that a reader can see, without markup. This is text, not HTML.

    Spoilers are included, unless `spoiler` is given to stand in for each.
    """
    return _read(text).text(spoiler).strip()


def _read(text: str) -> Element:
    return layout(pair(scan(text)))
