"""Running an adventure for another group: a new game with what its masters prepared, and nothing that was played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from potra.table.archive import batched_import
from potra.table.archive.contents import TABLES
from potra.table.core import authorship
from potra.table.core.command import Caller, CommandResult, Idempotency
from potra.table.core.copying import Copier
from potra.table.core.locking import locked, snapshot
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import find_visible, viewer_of
from potra.table.models import Balance, Character, Content, Entry, Game, Movement, Recipient, Seat
from potra.table.models.material import Material
from potra.table.models.pictures import Picture
from potra.table.models.story import StoryText
from potra.table.play import games
from potra.table.play.free_characters import free_characters
from potra.table.reads.player_names import personal_lines
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import system_of
from potra.table.systems.shared_kinds import OPENING


def run_again(caller: Caller, game_id: str, name: str, *, hide_scenes: bool = True) -> CommandResult[Game]:
    """Make a new game of the caller's with a game's scenes, NPCs, characters still on offer, material and notes.

    Scenes start empty, and with `hide_scenes` all but the first are the masters' alone until they open them. NPCs have
    the balances that they began with. Material that was not for everyone is private again. The words and pictures
    become the caller's, as if they had typed them in.
    """
    account = caller.account
    viewer, original = find_visible(account, Game, game_id)
    viewer.must_be_master()
    games.must_create_games(account)
    once = Idempotency(caller.key, (account.id, "run_again", game_id), (name, hide_scenes))
    if repeat := once.earlier_result():
        return CommandResult(viewer_of(account, repeat[0].id), *repeat)
    copier = Copier()
    # Real dice are allowed by an entry in the record, and the new record has none.
    fresh = {"created": timezone.now(), "is_demo": account.is_demo, "real_dice": False}
    game = copier.copy(original, name=clean_name(name), **fresh)
    seat = Seat(game=game, role=Seat.Role.MASTER, name=account.name)
    with snapshot():
        cast = original.characters.filter(Q(npc=True) | Q(pk__in=_on_offer(original)))
        rows = [game, seat, *_prepared(original, cast, copier, seat, hide_scenes)]
        wanted = Q(character__in=cast) | Q(material__isnull=False) | Q(pk=original.cover)
        pictures = dict(original.pictures.filter(wanted).values_list("id", "material"))
    tables: dict[type[Model], list[Model]] = defaultdict(list)
    for row in (*rows, *authorship.passages_of_new(seat, rows)):
        tables[type(row)].append(row)
    with batched_import.staged(game.id) as staged:
        for model in TABLES:
            links = tables[Material.pictures.through]
            staged.insert(model, _pictures(pictures, copier, seat, links) if model is Picture else tables[model])
        with locked(account.id), locked(game.id):
            # The same call may have been sent again meanwhile, and have finished first.
            if repeat := once.earlier_result():
                return CommandResult(viewer_of(account, repeat[0].id), *repeat)
            staged.publish()
            game.seats.update(account=account)
            recorder = Recorder(viewer_of(account, game.id))
            once.save_receipt(recorder, recorder.game)
            return CommandResult(recorder.viewer, recorder.game, recorder.last_number)


def _on_offer(game: Game) -> QuerySet[Character]:
    """Return the free characters that have done nothing in any scene. Those of a roster, with no opening, stay."""
    found = free_characters(game).filter(entries__kind=OPENING.name)
    return found.exclude(entries__scene__isnull=False).exclude(movements__entry__scene__isnull=False)


def _prepared(
    original: Game, cast: QuerySet[Character], copier: Copier, seat: Seat, hide_scenes: bool
) -> Iterator[Model]:
    """Yield the copies of all that was prepared, but for the pictures."""
    for place, scene in enumerate(original.scenes.order_by("position", "created")):
        yield copier.copy(scene, closed=False, limited=scene.limited or (hide_scenes and place > 0))
    for number, each in enumerate(cast.order_by("created"), 1):
        made = copier.copy(each, seat_id=None, retired=False, first_sheet=None, sheet=_without_player(each))
        yield made
        yield from _opening(made, seat, number, _first_balances(original, each))
    yield from map(copier.copy, original.groups.filter(members__npc=True).distinct())
    stories = StoryText.objects.filter(game=original, character__in=cast)
    yield from map(copier.copy, stories.exclude(kind=StoryText.Kind.EPILOGUE))
    yield from map(copier.copy, original.material.all())
    yield from hooks_of(original).copy_preparation(original, copier)


def _without_player(character: Character) -> dict[str, Any]:
    """Return the stored sheet without the lines that name or reach whoever played it."""
    sheet, personal = character.sheet, iter(personal_lines(character))
    return {**sheet, **{part: [line for line in sheet[part] if not next(personal)] for part in ("facts", "notes")}}


def _first_balances(game: Game, character: Character) -> dict[str, int]:
    # A character from a roster has no opening: its first recount filled its bag.
    began = Q(entry__kind=OPENING.name) | Q(kind=system_of(game).resource)
    balances: dict[str, int] = {}
    for kind, amount in character.movements.filter(began, recount=True).order_by("id").values_list("kind", "after"):
        balances.setdefault(kind, amount)
    return {**balances, **hooks_of(game).full_balances(character)}


def _opening(character: Character, seat: Seat, number: int, balances: dict[str, int]) -> Iterator[Model]:
    entry = Entry(game_id=character.game_id, number=number, kind=OPENING.name, seat=seat, character=character)
    yield from (entry, Content(entry=entry, secret=True), Recipient(entry=entry, character=character))
    for kind, amount in balances.items():
        yield Balance(character=character, kind=kind, amount=amount)
        yield Movement(entry=entry, character=character, kind=kind, change=amount, after=amount, recount=True)


def _pictures(pictures: dict[str, Any], copier: Copier, seat: Seat, links: list[Model]) -> Iterable[Picture]:
    """Yield the copies of the pictures that are still there, and add those of material to `links`.

    They are read one at a time, since together they may not fit in memory.
    """
    for picture_id, material_id in pictures.items():
        for picture in Picture.objects.filter(pk=picture_id):
            yield (made := copier.copy(picture, seat_id=seat.id))
            if material_id:
                links.append(Material.pictures.through(material_id=copier.new_ids[material_id], picture_id=made.id))
