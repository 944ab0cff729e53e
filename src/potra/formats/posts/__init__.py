"""Posts as people write them on a forum or in a chat: a forgiving mix of Markdown and BBCode.

Stock Markdown turns Spanish dialogue into lists and refuses `**—¿Quién va? **`, so this is a small dialect of its own:
bold, italics, headings, quotes, spoilers and links. A `page` also has lists and tables. Whatever is not understood
stays as it was typed.
"""

import re
from itertools import islice

from potra.formats.posts.emphasis import pair_marks
from potra.formats.posts.html_tree import Element, build_tree, unformatted
from potra.formats.posts.tokens import tokenise

__all__ = ["MAX_MARKUP", "has_too_much_markup", "plain", "render"]

MAX_MARKUP = 2_000

_LINE_END = r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"
# Any number of blank lines counts as one.
_MARKUP = re.compile(rf"{_LINE_END}(?:\s*(?={_LINE_END}))?|\*+|_+|\|\||\[|>|\\|://|[wW]{{3}}\.|[oO]:")
_PAGE_MARKUP = re.compile(rf"{_MARKUP.pattern}|[|\t]")


def has_too_much_markup(text: str, *, page: bool = False) -> bool:
    """Return whether a post's lines, marks, tags and links, and a page's cells, come to more than `MAX_MARKUP`.

    Such a post is drawn unformatted.
    """
    markup = (_PAGE_MARKUP if page else _MARKUP).finditer(text)
    return len(text) > MAX_MARKUP and next(islice(markup, MAX_MARKUP, None), None) is not None


def render(text: str, *, page: bool = False) -> str:
    """Return the post as well-formed HTML, safe to put in a page. It has no inline style or script.

    A spoiler within a line is `<label class="spoiler"><input type="checkbox"><span>`, whose span the page's style must
    hide until the box is checked. A longer or titled one is `<details class="spoiler">`. Quotes name their author
    in a `<cite>`. Headings are `h2` to `h4`, and a table is inside `<div class="scrolls">`.
    """
    return _read(text, page).html()


def plain(text: str, *, spoiler: str | None = None, page: bool = False) -> str:
    """Return the words that a reader can see, without markup. This is text, not HTML.

    Spoilers are included, unless `spoiler` is given to stand in for each.
    """
    return _read(text, page).text(spoiler).strip()


def _read(text: str, page: bool) -> Element:
    if has_too_much_markup(text, page=page):
        return unformatted(text)
    return build_tree(pair_marks(tokenise(text, page=page)))
