"""Static files, as pages link to them and as the book embeds them."""

import hashlib
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from markupsafe import Markup

STYLES = Path(__file__).parent.parent / "static" / "potra"


@cache
def asset(path: str) -> str:
    """Return a static file's address, which changes with its content so that browsers can keep it."""
    digest = hashlib.sha256(Path(str(finders.find(path))).read_bytes()).hexdigest()
    return f"{static(path)}?{digest[:8]}"


@cache
def all_styles() -> Markup:
    """Return every style sheet as one text, for the book: the shared ones first, and its own last."""
    places = {"base.css": -3, "forms.css": -2, "story.css": -1, "book.css": 1}
    sheets = sorted(STYLES.glob("*.css"), key=lambda each: (places.get(each.name, 0), each))
    return Markup(re.sub(r"(?s)/\*.*?\*/", "", "".join(each.read_text("utf-8") for each in sheets)))


GLOBALS = {"asset": asset, "all_styles": all_styles}
