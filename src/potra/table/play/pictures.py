"""Pictures in posts and material, and portraits."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.table.core.command import command
from potra.table.core.errors import Forbidden, bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Game, Seat
from potra.table.models.pictures import Picture
from potra.table.play.image_encoding import Encoded

MOST_IN_A_POST = 4
MOST_WAITING = 20
WAITS = timedelta(days=7)


def must_take_part(viewer: Viewer) -> None:
    """Refuse a viewer who is neither a master nor plays a character."""
    if not (viewer.is_master or viewer.plays):
        raise Forbidden(_("You are watching this game: only those with a character can write in it."))


def must_fit(count: int) -> None:
    """Refuse more pictures than a post can have."""
    if count > MOST_IN_A_POST:
        raise too_large(_("A post or a page can have up to %(most)d pictures.") % {"most": MOST_IN_A_POST})


@command(Game)
def upload(recorder: Recorder, game: Game, picture: Encoded) -> Picture:
    """Keep a picture for a post that is yet to be sent. Until then only its uploader sees it."""
    must_take_part(recorder.viewer)
    waiting = _waiting(recorder.viewer.seat)
    recent = waiting.filter(created__gt=timezone.now() - WAITS).order_by("-created")[: MOST_WAITING - 1]
    waiting.exclude(pk__in=list(recent.values_list("id", flat=True))).delete()
    return Picture.objects.create(game=game, seat=recorder.viewer.seat, **vars(picture))


def attach(recorder: Recorder, post: Entry, picture_ids: Sequence[str]) -> None:
    """Make those the post's pictures, in that order. Any others that it had are erased."""
    put_in_order(recorder, picture_ids, Picture.objects.filter(entry=post), entry=post)


def put_in_order(recorder: Recorder, picture_ids: Sequence[str], own: QuerySet[Picture], **values: object) -> None:
    """Number those pictures and set `values` on them. Each is one of `own`, whose rest are erased, or a new upload."""
    ids = list(dict.fromkeys(picture_ids))
    must_fit(len(ids))
    usable = own | _waiting(recorder.viewer.seat)
    for position, picture_id in enumerate(ids):
        if not (picture_id.isalnum() and usable.filter(pk=picture_id).update(position=position, **values)):
            raise bad_input(_("One of those pictures is gone, or is in another post. Upload it again."))
    own.exclude(pk__in=ids).only("id").delete()


@command(Character)
def set_portrait(recorder: Recorder, character: Character, picture: Encoded | None) -> Character:
    """Replace the character's portrait, or with None remove it."""
    recorder.viewer.must_see_sheet(character.id)
    Picture.objects.filter(character=character).delete()
    character.portrait = ""
    if picture:
        kept = Picture.objects.create(
            game=recorder.game, seat=recorder.viewer.seat, character=character, **vars(picture)
        )
        character.portrait = kept.id
    character.save(update_fields=["portrait"])
    recorder.notify(audience=frozenset([character.id]) if character.hidden else None)
    return character


def file_of(picture: Picture) -> bytes:
    """Return the picture's stored file."""
    return bytes(picture.data)


def _waiting(seat: Seat) -> QuerySet[Picture]:
    return Picture.objects.filter(seat=seat, entry=None, character=None, material=None).exclude(pk=seat.game.cover)


def erase(seat: Seat) -> None:
    """Delete every picture that the seat uploaded, portraits and the cover included."""
    theirs = Picture.objects.filter(seat=seat)
    Character.objects.filter(portrait__in=theirs.values("id")).update(portrait="")
    Game.objects.filter(pk=seat.game_id, cover__in=theirs.values("id")).update(cover="")
    theirs.delete()
