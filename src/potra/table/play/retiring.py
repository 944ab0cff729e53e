"""Taking a character out of play, so that nothing goes on waiting on it, and bringing it back."""

from django.utils.translation import gettext as _

from potra.table.core import ledger
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.models import Character, Entry, Turn
from potra.table.systems.hooks import hooks_of, names_of
from potra.table.systems.shared_kinds import CANCELLATION


@command(Character, masters=True)
def retire(recorder: Recorder, character: Character, retired: bool = True) -> Character:
    """Take a character out of play, or bring it back. Its player stays, and can still read its secrets."""
    set_retired(recorder, character, retired)
    return character


def set_retired(recorder: Recorder, character: Character, retired: bool) -> None:
    """Do what `retire` does, as part of any write."""
    if retired:
        hooks = hooks_of(recorder.game)
        if character.turns.exclude(request__kind__in=names_of(*hooks.fight_requests)).exists():
            raise bad_input(
                _("A request is waiting for %(name)s. Settle or cancel it first.") % {"name": character.name}
            )
        for request in own_requests(character):
            ledger.refund(recorder, recorder.answer(request, CANCELLATION, character=request.character), [request])
        hooks.leave_fights(recorder, character)
        character.invitations.filter(seat=None).update(revoked=True)
    character.retired = retired
    character.save(update_fields=["retired"])
    recorder.notify(audience=frozenset() if character.hidden else None)


def own_requests(character: Character) -> list[Entry]:
    """Return the character's requests that wait for someone else: a sheet's change, a roll or an action to judge."""
    waiting = Turn.objects.filter(game=character.game_id, request__character=character).values("request")
    return list(Entry.objects.filter(pk__in=waiting).exclude(turns__character=character).order_by("number"))
