"""An entry as text, for any channel that is not a page. It is the entry's own template, so a kind is worded once."""

from dataclasses import dataclass

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.urls import resolve

from potra.outputs.styled_text import Span, from_html
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.systems.registry import system_of


@dataclass(frozen=True)
class EntryText:
    """What an entry says to one viewer, and the ids of its pictures. Mere bookkeeping says nothing."""

    spans: list[Span]
    pictures: list[str]


def entry_text(viewer: Viewer, entry: EntryView) -> EntryText:
    """Return a viewer's view of an entry as text, in the active language."""
    context = {"viewer": viewer, "system": system_of(viewer.game), "e": entry}
    try:
        spans, addresses = from_html(render_to_string("entries/as_text.html", context))
    except TemplateDoesNotExist:  # a kind that no page draws
        return EntryText([], [])
    return EntryText(spans, [resolve(each).kwargs["id"] for each in addresses])
