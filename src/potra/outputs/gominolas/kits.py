"""A game's printed kit and poster. Drawing them takes seconds, so it is never done under the write lock."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from potra import wording
from potra.errors import Notice
from potra.formats import kit, posts
from potra.formats.kit import KitCharacter, KitItem, KitObstacle, KitReminder, Part, Printout
from potra.formats.kit.contents import MAX_URL_BYTES
from potra.formats.story import StoryPart, Topic
from potra.table.accounts import server_address
from potra.table.core import bulk_ledger
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.text import clean_line
from potra.table.core.viewer import Viewer
from potra.table.gominolas import items, masters_log, obstacles, rosters
from potra.table.gominolas.kits import unused_invitations
from potra.table.models import Character
from potra.table.models.record import HIT_POINTS
from potra.table.play import invitations
from potra.wording.stories import topic_header

OWN_PARTS = (Part.CARDS, Part.BADGES, Part.LABELS)


def is_public() -> bool:
    """Return whether the server's address is known, and the same, wherever the paper is printed and used."""
    return bool(settings.POTRA_URL) and server_address.reach(settings.POTRA_URL) is server_address.Reach.EVERYWHERE


def _scannable(path: str) -> str | None:
    """Return the path's full address for a QR code, or None if there is none that lasts and fits."""
    url = f"{settings.POTRA_URL}{path}"
    return url if is_public() and len(url.encode()) <= MAX_URL_BYTES else None


@dataclass(frozen=True)
class Contents:
    """What goes into a kit."""

    title: str
    characters: tuple[KitCharacter, ...]
    obstacles: tuple[KitObstacle, ...]
    whole_cast: tuple[KitCharacter, ...]
    items: tuple[KitItem, ...]
    reminders: tuple[KitReminder, ...]

    def notices(self) -> tuple[Notice, ...]:
        """Return what to know before printing, such as empty bags and texts cut short."""
        return kit.kit_notices(self.title, self.characters, self.obstacles, items=self.items)

    def printed(self, language: str, parts: Collection[Part | str] = tuple(Part)) -> Printout:
        """Draw those parts of the kit in that language."""
        with wording.language(language):
            return kit.make_kit(
                self.title,
                self.characters,
                self.obstacles,
                parts=parts,
                whole_cast=self.whole_cast,
                items=self.items,
                reminders=self.reminders,
            )


def contents(viewer: Viewer, only: str | None = None, *, folding: bool = False) -> Contents:
    """Return the kit of the game as it is now, or of `only` one character.

    `folding` obstacles carry their difficulty inside in place of a code, and so need no server.
    """
    game, cast = viewer.game, rosters.roster_lines(viewer)
    if only and not any(character.id == only for character, _line in cast):
        raise NotFound
    has_story = any(line.story for _character, line in cast)
    invited, wounds = unused_invitations(game), bulk_ledger.balances(game, HIT_POINTS)
    cards = {}
    for character, line in cast:
        card = KitCharacter(line.sheet, line.player, hit_points=wounds.get(character.id), hidden=character.hidden)
        if has_story:
            card = replace(card, story=(*line.story, *_written_on_its_page(character)))
        if not character.npc and character.id in invited:
            code = invitations.code_of(invited[character.id])
            card = replace(card, code=code, url=_scannable(reverse("invitation", args=[code])))
        cards[character.id] = card
    posted = []
    for each in () if only else (each for each in obstacles.all_of(viewer) if not each.withdrawn):
        sign, code = KitObstacle(each.name, each.difficulty, each.description), obstacles.code_of(each)
        path = f"{reverse('open_obstacle', args=[game.id])}?code={code}"
        posted.append(sign if folding else replace(sign, code=code, url=_scannable(path)))
    everyone = tuple(cards.values())
    held, reminders = tuple(map(_item_card, items.view_items(viewer, only))), () if only else tuple(_reminders(viewer))
    return Contents(game.name, (cards[only],) if only else everyone, tuple(posted), everyone, held, reminders)


def _item_card(item: items.ItemView) -> KitItem:
    holder = item["holder"]["name"] if item["holder"] else ""
    return KitItem(item["name"], item["description"], item["modifier"], item["multiplier"], holder)


def _reminders(viewer: Viewer) -> Iterator[KitReminder]:
    for each in masters_log.reminders(viewer):
        due = timezone.localtime(masters_log.LOG_NOTE.details(each)["due"])
        yield KitReminder(f"{due:%d/%m %H:%M %Z}", each["text"])


def _written_on_its_page(character: Character) -> Iterator[StoryPart]:
    """Yield the description and the masters' notes that any character can have, as parts of its story."""
    for topic, text in ((Topic.DESCRIPTION, character.description), (Topic.MASTER_NOTES, character.master_notes)):
        if text:
            yield StoryPart(topic.readers, topic_header(topic), posts.plain(text))


def poster(viewer: Viewer, came_by: str, network: str = "") -> Printout:
    """Draw the poster with the server's address and the Wi-Fi `network`. Refuse if no phone could reach it."""
    viewer.must_be_master()
    url = server_address.base(came_by)
    if server_address.reach(url) is server_address.Reach.COMPUTER:
        raise bad_input(
            _("No phone can reach this server. Join the venue's network, and choose My Wi-Fi on the host's page.")
        )
    return kit.make_poster(url, viewer.game.name, network=clean_line(network))
