"""Making a new game from an archive. The file may come from anyone, so all of it is checked."""

import io
from typing import IO, Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError, models
from django.utils.translation import gettext as _
from PIL import Image

from potra.names import fold
from potra.table.archive import batched_import, json_checks, table_zip
from potra.table.archive.contents import FORMAT, TABLES, VERSION
from potra.table.audit import verify
from potra.table.core.command import Caller, CommandResult, Idempotency
from potra.table.core.errors import bad_input
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import ID, Viewer, viewer_at, viewer_of
from potra.table.models import Account, Character, Content, Game, Seat
from potra.table.models.base import Row, new_id
from potra.table.models.pictures import Picture
from potra.table.play import games, invitation_codes
from potra.table.reads import profiles
from potra.table.reads.entries import view_entries
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import SYSTEMS

MOST_UNPACKED = 1024 * 1024 * 1024
# The most that any version has stored, in characters, so they must not follow today's limits on what is typed.
# Version 0.1 measured a text and then normalised it, which can make it three times as long.
LONGEST_POST = 3 * 50_000
LONGEST_TEXT = 3 * 2 * 1024 * 1024


def import_game(
    caller: Caller, source: IO[bytes], *, same_person: bool = False, new_players: bool = False
) -> CommandResult[Game]:
    """Make a new game of an archive, with the caller as its master and an invitation for each character's player.

    The caller takes the seat of the master who has their name, or with `same_person` that of whoever exported it.
    Anyone else gets a new seat, so that what others wrote is never signed with their name. The invitations give the
    players their own seats back, unless they are for `new_players`.
    """
    account = caller.account
    games.must_create_games(account)
    with table_zip.reading(ValidationError, ObjectDoesNotExist, IntegrityError, DataError, AttributeError):
        archive = table_zip.Bundle(source, FORMAT, VERSION, MOST_UNPACKED)
        asked = [archive.manifest, same_person, new_players] if same_person or new_players else archive.manifest
        once = Idempotency(caller.key, (account.id, "import_game"), asked)
        if repeat := once.earlier_result():
            return CommandResult(viewer_of(account, repeat[0].id), *repeat)
        copy = _Renumbered(archive)
        (game_id,) = copy.ids[Game].values()
        with batched_import.staged(game_id) as staged:
            for model in TABLES:
                staged.insert(model, (copy.of(model, row) for row in archive.rows(table_zip.name_of(model))))
            copy.must_name_no_other_game()
            exporter = Seat.objects.get(pk=copy.ids[Seat][archive.manifest["seat"]], role=Seat.Role.MASTER)
            _must_be_consistent(viewer_at(exporter))
            with locked(account.id), locked(game_id):
                # The same call may have been sent again meanwhile, and have finished first.
                if repeat := once.earlier_result():
                    return CommandResult(viewer_of(account, repeat[0].id), *repeat)
                staged.publish()
                _seat_people(account, exporter, same_person, new_players)
                recorder = Recorder(viewer_of(account, game_id))
                once.save_receipt(recorder, recorder.game)
                return CommandResult(recorder.viewer, recorder.game, recorder.last_number)


class _Renumbered:
    """An archive's rows with new ids, so that a game can be imported beside itself."""

    def __init__(self, archive: table_zip.Bundle) -> None:
        if archive.counts.keys() - set(map(table_zip.name_of, TABLES)) or archive.counts["game"] != 1:
            raise ValueError("tables")
        self.ids: dict[Any, dict[str, str]] = {
            model: {row["id"]: new_id() for row in archive.rows(table_zip.name_of(model))}
            for model in TABLES
            if issubclass(model, Row)
        }
        self._new_ids = {old: new for ids in self.ids.values() for old, new in ids.items()}
        if len(self._new_ids) < sum(map(len, self.ids.values())) or not all(map(ID.fullmatch, self._new_ids)):
            raise ValueError("id")
        self._unknown_ids: set[str] = set()

    def of(self, model: type[models.Model], row: table_zip.Row) -> models.Model:
        """Return an archive's row as an unsaved instance, checked and with the new ids."""
        made = table_zip.instance_from(model, row)
        for field in model._meta.fields:
            value = getattr(made, field.attname)
            if value is None:
                continue
            if field.is_relation or (field.primary_key and model in self.ids):
                # One that leads outside the archive, to an account or to another game, is not found.
                value = self.ids[field.related_model or model][value]
            elif field.primary_key:
                value = None
            elif isinstance(field, models.JSONField) or field.name in ("portrait", "cover"):
                value = self._renamed(value)
            elif not isinstance(field, models.BinaryField):
                value = _checked(field, value)
            setattr(made, field.attname, value)
        if isinstance(made, Picture):
            _must_be_a_picture(made)
        elif isinstance(made, Content) and max(len(made.text), len(made.notes)) > LONGEST_POST:
            raise ValueError("text")
        json_checks.must_fit(made)
        return made

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._renamed(key): self._renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._renamed(each) for each in value]
        if not isinstance(value, str):
            return value
        _must_be_text(value)
        if value not in self._new_ids and ID.fullmatch(value):
            self._unknown_ids.add(value)
        return self._new_ids.get(value, value)

    def must_name_no_other_game(self) -> None:
        """Refuse JSON that names a row of another game. What only looks like an id may be a long word."""
        for model in self.ids:
            if model._base_manager.only("id").in_bulk(self._unknown_ids):
                raise ValueError("id")


def _checked(field: "models.Field[Any, Any]", value: Any) -> Any:
    value = field.to_python(value)
    field.run_validators(value)
    if field.choices:
        field.validate(value, None)
    if isinstance(value, str):
        _must_be_text(value)
    return value


def _must_be_text(value: str) -> None:
    """Refuse too long a text, a NUL or half a surrogate pair: JSON can spell those, but PostgreSQL cannot."""
    if b"\0" in value.encode() or len(value) > LONGEST_TEXT:
        raise ValueError("text")


def _must_be_a_picture(picture: Picture) -> None:
    try:
        Image.open(io.BytesIO(picture.data), formats=["WEBP"]).close()
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError("picture") from error


def _seat_people(account: Account, exporter: Seat, same_person: bool, new_players: bool) -> None:
    game = exporter.game
    Game.objects.filter(pk=game.pk).update(is_demo=False)
    masters = [exporter, *game.seats.filter(role=Seat.Role.MASTER, erased=False).order_by("created")]
    namesakes = (each for each in masters if fold(each.name) == fold(account.name))
    own = exporter if same_person else next(namesakes, Seat(game=game, role=Seat.Role.MASTER))
    own.account, own.name = account, account.name
    own.save()
    played = Character.objects.filter(game=game, seat__isnull=False).exclude(seat=own)
    for character in played.filter(retired=False).select_related("seat"):
        invitation_codes.issue(game, character, for_seat=None if new_players else character.seat)
    played.update(seat=None)


def _must_be_consistent(viewer: Viewer) -> None:
    """Refuse a game that fails `verify`, or whose characters, fights or entries cannot be read."""
    if viewer.game.system not in SYSTEMS:
        raise ValueError("system")
    profiles.profiles(viewer)
    if differences := verify(viewer.game).differences:
        message = _("That archive's record does not add up, so it was not imported. %(first)s")
        raise bad_input(message % {"first": differences[0].message})
    hooks_of(viewer.game).check_fights(viewer.game)
    last = 0
    while batch := list(viewer.entries().filter(number__gt=last).order_by("number")[: table_zip.BATCH]):
        view_entries(batch, viewer)
        last = batch[-1].number
