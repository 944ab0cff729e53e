"""Awards and corrections: potra, sweets and free counters."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.names import alphabetical, fold
from potra.table.core import bulk_ledger, ledger
from potra.table.core.command import command
from potra.table.core.errors import bad_input, too_large
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line, clean_name
from potra.table.core.viewer import Viewer
from potra.table.models import Balance, Character, Entry, Game
from potra.table.models.record import COUNTER, NEVER_NEGATIVE
from potra.table.play.old_sheets import store_upgraded
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import system_of
from potra.table.systems.shared_kinds import AWARD, CORRECTION, AmountFacts

MOST_COUNTERS = 1000
_EXPERIENCE = {
    "pequis",
    "px",
    "pxs",
    "xp",
    "exp",
    "experiencia",
    "experience",
    "experiencepoints",
    "puntosdeexperiencia",
}


def may_move(viewer: Viewer, counter: str | None) -> bool:
    """Return whether the viewer may change that counter, or with None the balance that rolls spend.

    A player keeps their own counters, in the master's sight. What buys dice, sweets or levels is the master's.
    """
    return viewer.is_master or (counter is not None and not is_experience(counter))


def is_experience(counter: str) -> bool:
    """Return whether a counter's name is one of those for experience, such as `PX` or `P.X.`."""
    return fold(counter).replace(".", "") in _EXPERIENCE


def _must_move(viewer: Viewer, character: Character, counter: str | None) -> None:
    viewer.must_see_sheet(character.id)
    if not may_move(viewer, counter and clean_name(counter)):
        viewer.must_be_master()


@command(Character)
def award(
    recorder: Recorder, character: Character, amount: int, *, reason: str = "", counter: str | None = None
) -> Entry:
    """Give potra or sweets, or add to a counter. A negative amount takes away."""
    _must_move(recorder.viewer, character, counter)
    entry = _give(recorder, character, amount, reason=reason, counter=counter)
    hooks_of(recorder.game).after_balance_change(recorder)
    return entry


@command(Game, masters=True)
def award_all(
    recorder: Recorder,
    game: Game,
    amount: int,
    *,
    reason: str = "",
    counter: str | None = None,
    to: Sequence[str] | None = None,
) -> Entry:
    """Give to the characters named, or else to the whole party: to all or to none. Returns the last award."""
    chosen = party(recorder.viewer) if to is None else recorder.viewer.cast(dict.fromkeys(to))
    if not chosen:
        raise bad_input(_("There is nobody to give it to. Choose at least one character."))
    given = [_give(recorder, each, amount, reason=reason, counter=counter) for each in chosen]
    hooks_of(game).after_balance_change(recorder)
    return given[-1]


def party(viewer: Viewer) -> list[Character]:
    """Return the players' characters that are in play, by name."""
    found = viewer.characters().filter(npc=False, retired=False, blank=False).only("id", "name", "game")
    return sorted(found, key=lambda each: alphabetical(each.name))


def counters_in(viewer: Viewer) -> list[str]:
    """Return, for a master, the names of the counters that the game's characters have."""
    viewer.must_be_master()
    kinds = Balance.objects.filter(character__game=viewer.game, kind__startswith=COUNTER).values_list("kind", flat=True)
    names = {fold(kind): kind.removeprefix(COUNTER) for kind in kinds.distinct()}
    return sorted(
        (each for each in names.values() if not system_of(viewer.game).names_a_balance(each)), key=alphabetical
    )


def _give(
    recorder: Recorder, character: Character, amount: int, *, reason: str = "", counter: str | None = None
) -> Entry:
    """Record an award and move the balance. The caller has checked that it is allowed."""
    kind = ledger_kind(recorder, character, counter)
    if not check_whole(amount, "amount"):
        raise bad_input(_("Giving 0 changes nothing. Use a positive number to give, or a negative one to take."))
    if kind in NEVER_NEGATIVE and -amount > (left := ledger.balance(character, kind)):
        raise bad_input(
            _("%(name)s has only %(left)d, so no more than that can be taken.") % {"name": character.name, "left": left}
        )
    entry = recorder.note(AWARD, character, AmountFacts(resource=kind, amount=amount), text=clean_line(reason))
    ledger.move(recorder, entry, character, kind, amount)
    return entry


@command(Character)
def correct(
    recorder: Recorder,
    character: Character,
    amount: int,
    *,
    reason: str = "",
    counter: str | None = None,
    shown: int | None = None,
) -> Entry:
    """State a balance outright. Annulling something from before this moves nothing.

    `shown` is the amount that the caller was looking at: if it has changed since, the correction is refused.
    """
    _must_move(recorder.viewer, character, counter)
    kind = ledger_kind(recorder, character, counter)
    check_whole(amount, "amount", least=0 if kind in NEVER_NEGATIVE else None)
    bulk_ledger.must_be_as_shown(kind, shown, ledger.balance(character, kind), amount)
    entry = recorder.note(CORRECTION, character, AmountFacts(resource=kind, amount=amount), text=clean_line(reason))
    ledger.recount(recorder, entry, character, kind, amount)
    hooks_of(recorder.game).after_balance_change(recorder)
    return entry


def ledger_kind(recorder: Recorder, character: Character, counter: str | None) -> str:
    """Return the ledger kind of a counter, or with None of what rolls spend.

    A new counter cannot take the name of one of the game's own balances.
    """
    if counter is None:
        return system_of(recorder.game).resource
    store_upgraded(recorder, character)
    wanted = COUNTER + clean_name(counter)
    existing = list(character.balances.filter(kind__startswith=COUNTER).values_list("kind", flat=True))
    for kind in existing:
        if fold(kind) == fold(wanted):
            return kind
    if system_of(recorder.game).names_a_balance(counter):
        message = _(
            "“%(name)s” is one of the game's own balances. Change that balance, or give the counter another name."
        )
        raise bad_input(message % {"name": clean_name(counter)})
    if len(existing) >= MOST_COUNTERS:
        raise too_large(_("A character can have at most %(limit)d counters.") % {"limit": MOST_COUNTERS})
    return wanted
