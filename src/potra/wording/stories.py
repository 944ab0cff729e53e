"""Words for a story's usual headers, and for who reads a text."""

from potra.wording.catalogue import pgettext


def topic_header(topic: str) -> str:
    """Return the usual header for a story's `Topic`."""
    return {
        "description": pgettext("in a story", "Description"),
        "background": pgettext("in a story", "Background"),
        "secret": pgettext("in a story", "Secret"),
        "goals": pgettext("in a story", "Goals"),
        "relationships": pgettext("in a story", "Relationships"),
        "items": pgettext("in a story", "Items"),
        "faction": pgettext("in a story", "Faction"),
        "plots": pgettext("in a story", "Plots"),
        "master_notes": pgettext("in a story", "Master's notes"),
    }[topic]


def readers_name(readers: str) -> str:
    """Return the words for a text's `Readers`."""
    return {
        "public": pgettext("who reads it", "Everyone"),
        "player": pgettext("who reads it", "Its player and the masters"),
        "masters": pgettext("who reads it", "Only the masters"),
    }[readers]
