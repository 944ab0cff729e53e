"""The examples in the roster's template, in the current language."""

from collections.abc import Sequence

from potra.formats.roster.characters import BagSource, Character
from potra.formats.story import Story, StoryPart, Topic
from potra.gominolas import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon
from potra.wording.catalogue import gettext as _
from potra.wording.stories import topic_header


def template_characters() -> tuple[Character, ...]:
    """Return two example characters to write over.

    They show a mark, a blank skill, a modifier, a weapon, both kinds of bag, and every known story column.
    """

    def traits(levels: Sequence[int], *skills: Trait) -> tuple[Trait, ...]:
        return (*map(Trait, CHARACTERISTICS, levels), *skills)

    athletics, brawling, dodging = _("Athletics"), _("Brawling"), _("Dodging")
    smuggler = Sheet(
        _("Example: the smuggler"),
        traits((1, 2, 3, 2, 1, 1, 1), Trait(athletics, 2, marked=True), Trait(brawling, 1), Trait(dodging, 2)),
        bag=12,
        modifiers=(Modifier(_("Lockpicks"), 1),),
    )
    guard = Sheet(
        _("Example: the guard"),
        traits((3, 3, 2, 1, 2, 0, 0), Trait(brawling, 3), Trait(dodging, 1)),
        weapons=(Weapon(_("Halberd"), 2, 3),),
    )
    return (
        Character(smuggler, _("Who plays her"), story=_smugglers_story()),
        Character(guard, _("Who plays him"), pequis=10, bag_source=BagSource.MISSING, story=_guards_story()),
    )


def usual_story(*texts: str) -> Story:
    """Return a story with a text for each `Topic`, in order, under its usual header. Empty texts are left out."""
    return tuple(
        StoryPart(topic.readers, topic_header(topic), text) for topic, text in zip(Topic, texts, strict=True) if text
    )


def _smugglers_story() -> Story:
    return usual_story(
        _("Sells sardines on the quay, and knows everybody."),
        _("You inherited a boat and its debts.\n\nOn moonless nights you land liquorice under the old lighthouse."),
        _("It was you who put out the lighthouse on the night of the wreck."),
        _("Get the last barrel out of the harbour before dawn."),
        _("The guard: you grew up together, and he owes you a favour."),
        _("Lighthouse key"),
        _("The Quay"),
        _("The wreck: she caused it, by accident.\nThe last barrel: she knows where it is."),
        _("If she is stuck by midnight, let her find the logbook."),
    )


def _guards_story() -> Story:
    return usual_story(
        _("Guards the customs house, in a uniform two sizes too large."),
        _("Twenty years on the same gate, and not one arrest."),
        _("You were asleep on the night of the wreck."),
        _("Catch one smuggler before the inspector arrives."),
        _("The smuggler: an old friend. You would rather not know what she does."),
        _("Whistle"),
        _("The Customs House"),
        _("The wreck: he believes that it was his fault."),
        "",
    )
