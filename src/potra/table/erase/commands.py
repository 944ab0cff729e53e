"""Erasing for good. A person loses their name and words, and the numbers stay; a game loses everything."""

from django.db import connection, transaction
from django.db.models import ManyToOneRel, Q, QuerySet
from django.utils.translation import gettext as _

from potra.names import fold
from potra.table.accounts import hosting, logins
from potra.table.core import authorship, outbox
from potra.table.core.command import command
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.events import Change, announce
from potra.table.core.locking import locked, scrub
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import game_of, viewer_at, viewer_of
from potra.table.erase.plan import ErasurePlan
from potra.table.models import Account, Character, Entry, Game, Seat
from potra.table.models.organising import Casting
from potra.table.play import seats
from potra.table.reads.player_names import names_a_player, personal_lines


@command(Seat, masters=True)
def erase_seat(recorder: Recorder, seat: Seat, confirm: str) -> Seat:
    """Erase a person from one game. Their account goes too if it is a guest's with no other."""
    _confirm(confirm, seat.name)
    account_id = seat.account_id or seat.left_by_id
    _erase(recorder, seat)
    logins.drop_idle_guests([account_id])
    transaction.on_commit(scrub)
    return seat


@command(Character, masters=True)
def forget_player(recorder: Recorder, character: Character) -> Character:
    """Erase the player's name that a sheet or a roster brought, which may be all there is of someone."""
    _forget_player(character)
    transaction.on_commit(scrub)
    recorder.notify(audience=frozenset([character.id]))
    return character


def player_named_on(character: Character) -> str:
    """Return the player's names and contact details that the character's sheet or the roster gives."""
    cast = Casting.objects.filter(character=character).exclude(player="").values_list("player", flat=True)
    return ", ".join(
        dict.fromkeys([*cast, *(value for label, value in character.sheet["facts"] if names_a_player(label))])
    )


def seats_of(account: Account) -> QuerySet[Seat]:
    """Return every seat that erasing the account would erase: those that it holds and those that it has left."""
    return Seat.objects.filter(Q(account=account) | Q(left_by=account)).select_related("game").order_by("game")


def games_with_no_other_master(account: Account) -> list[Game]:
    """Return the games that would have no master without this account."""
    return [seat.game for seat in account.seats.select_related("game") if seats.is_last_master(seat)]


def erase_account(by: Account, account_id: str, confirm: str, *, delete_games: bool = False) -> None:
    """Erase a person from every game and delete their account: one's own, or as the host anyone's."""
    changes = []
    with locked():
        account = Account.objects.filter(pk=by.id).first() if account_id == by.id else hosting.account(by, account_id)
        if account is None:
            raise NotFound
        _confirm(confirm, account.name)
        found = seats_of(account)
        for game_id in dict.fromkeys(found.values_list("game", flat=True)):
            with locked(game_id):
                for seat in found.filter(game=game_id):
                    if not seats.is_last_master(seat):
                        recorder = Recorder(viewer_at(seat), automatic=True)
                        _erase(recorder, seat)
                        changes.append(recorder.change())
                    elif delete_games:
                        changes.append(_delete(seat.game))
                    else:
                        raise bad_input(
                            _("“%(game)s” has no other master. Give it one first, or agree to delete it too.")
                            % {"game": seat.game.name}
                        )
        Account.objects.filter(pk=account.pk).delete()
        transaction.on_commit(scrub)
    for change in filter(None, changes):
        announce(change)


def delete_game(by: Account, game_id: str, confirm: str) -> None:
    """Delete a game and all that is in it. `by` must be one of its masters, and `confirm` its name."""
    with locked(game_of(Game, game_id)):
        viewer = viewer_of(by, game_id)
        viewer.must_be_master()
        _confirm(confirm, viewer.game.name)
        change = _delete(viewer.game)
        transaction.on_commit(scrub)
    announce(change)


def _confirm(typed: str, name: str) -> None:
    if fold(typed) != fold(name):
        raise bad_input(_("Nothing was erased. To confirm, type “%(name)s”.") % {"name": name})


def _delete(game: Game) -> Change:
    found = list(game.seats.all())
    change = Change(game.id, None, frozenset(seat.id for seat in found))
    _delete_record(game)
    game.delete()
    logins.drop_idle_guests(seat.account_id or seat.left_by_id for seat in found)
    return change


def _delete_record(game: Game) -> None:
    """Delete a game's entries, and the rows that point to them, without loading them.

    Django would load every entry to follow its links, and a long game would hold all writers up for a minute.
    """
    for link in Entry._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.related_model is not Entry:
            link.field.model._default_manager.filter(**{f"{link.field.name}__game": game}).delete()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Entry._meta.db_table} WHERE game_id = %s", [game.id])


def _erase(recorder: Recorder, seat: Seat) -> None:
    if seat.account_id:
        seats.vacate(recorder, seat)
    seat.invitations_back.update(revoked=True)
    ErasurePlan(seat).carry_out(recorder)
    outbox.queue_all_by(seat)
    seat.name, seat.left_by, seat.erased = "", None, True
    seat.save(update_fields=["name", "left_by", "erased"])
    recorder.notify()


def _forget_player(character: Character) -> None:
    kept = [not each for each in authorship.per_word(character, personal_lines(character))]
    authorship.remove_words(authorship.text_of(character, authorship.SHEET), kept)
    if sent := character.first_sheet:
        sent["facts"] = [each for each in sent["facts"] if not names_a_player(each[0])]
        character.save(update_fields=["first_sheet"])
    Casting.objects.filter(character=character).update(player="")
