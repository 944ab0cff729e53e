"""Changing a sheet. A master's change is made at once; whatever of a player's could alter a roll waits for one."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from potra.errors import Notice
from potra.formats import Reading
from potra.table.core import authorship, ledger
from potra.table.core.authorship import Text
from potra.table.core.command import command
from potra.table.core.conflicts import must_be_current
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be, must_be_pending
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Game, Seat, Turn
from potra.table.models.record import COUNTER
from potra.table.play import sheet_parts
from potra.table.play.characters import first_stored, must_be_in_play, name_on, open_balances
from potra.table.play.old_sheets import store_upgraded
from potra.table.play.sheet_parts import ROLE, Parts
from potra.table.reads import timeline
from potra.table.reads.entries import view_entries, view_entry
from potra.table.reads.profiles import profile, version_of_sheet
from potra.table.systems import sheet_changes
from potra.table.systems.hooks import hooks_of
from potra.table.systems.registry import system_of
from potra.table.systems.shared_kinds import AWARD, CANCELLATION, DECLINING, AmountFacts
from potra.table.systems.sheet_changes import SHEET, SHEET_REQUEST, SheetFacts
from potra.wording import explain


@dataclass(frozen=True)
class Proposal:
    """A request that waits, and the sheet as it would be once approved."""

    entry: EntryView
    sheet: Any
    balance: int
    # Where a first sheet is unlike a new character's.
    warnings: list[str]
    # What has changed since it was asked for, and approving it would overwrite.
    overtaken: list[sheet_changes.Amendment]


@command(Character)
def edit_sheet(
    recorder: Recorder,
    character: Character,
    sheet: Any,
    *,
    npc: bool | None = None,
    hidden: bool | None = None,
    opened: Parts | None = None,
    version: int | None = None,
) -> Character:
    """Replace the sheet, or as a player ask to. Balances stay as they are, unless it is an empty seat's first.

    With `opened`, the `parts_to_edit` that a form began with, only what differs from those is changed.
    """
    recorder.viewer.must_see_sheet(character.id)
    must_be_current(version, version_of_sheet(character))
    store_upgraded(recorder, character)
    if opened is not None:
        sheet, flags = _merged(recorder.viewer, character, sheet, opened, npc, hidden)
        npc, hidden = flags.get("npc"), flags.get("hidden")
    if npc is not None or hidden is not None:
        recorder.viewer.must_be_master()
        _set_role(recorder, character, npc, hidden)
    if recorder.viewer.is_master:
        update_sheet(recorder, character, sheet)
    else:
        _propose(recorder, character, sheet)
    return character


def parts_to_edit(viewer: Viewer, character: Character, sheet: Any) -> Parts:
    """Return the parts of a sheet that is about to be edited, and for a master its `ROLE` too."""
    parts = sheet_parts.parts_of(system_of(viewer.game), sheet) if sheet else {"name": ""}
    return parts | ({ROLE: sheet_parts.role_of(character.npc, character.hidden)} if viewer.is_master else {})


def _merged(
    viewer: Viewer, character: Character, sheet: Any, opened: Parts, npc: bool | None, hidden: bool | None
) -> tuple[Any, dict[str, bool]]:
    """Return the sheet as it is now with the form's changes, and its `npc` and `hidden` if the form changed them."""
    system = system_of(viewer.game)
    now = sheet_to_edit(viewer, character, system.sheet_of(character))
    mine, current = sheet_parts.parts_of(system, sheet), parts_to_edit(viewer, character, now)
    if now is None:
        # An empty seat has no sheet to keep anything of.
        current |= mine
    if ROLE in opened:
        mine[ROLE] = opened[ROLE] if npc is None else sheet_parts.role_of(npc, bool(hidden))
    parts = sheet_parts.merged(opened, mine, current)
    flags = sheet_parts.flags_of_role(parts[ROLE]) if parts.get(ROLE) != current.get(ROLE) else {}
    return sheet_parts.sheet_from(system, parts, sheet), flags


def update_sheet(recorder: Recorder, character: Character, sheet: Any, *, approving: Entry | None = None) -> None:
    """Store a sheet and log what changed. Only an empty seat takes its balances from it."""
    store_upgraded(recorder, character)
    system, name, first = system_of(recorder.game), name_on(sheet), character.blank
    stored = first_stored(system, sheet) if first else system.to_store(sheet)
    _record_authors(recorder, character, authorship.sheet_words(stored), approving)
    facts: SheetFacts = {
        "changes": sheet_changes.between(character.sheet, stored),
        "notes_changed": any(character.sheet[part] != stored[part] for part in sheet_changes.WORDS),
        "first": first,
    }
    if approving and (trade := SHEET_REQUEST.facts(approving).get("trade")):
        facts["trade"] = trade
    renamed = f"{character.name} → {name}" if name != character.name and not first else ""
    if approving:
        recorder.answer(approving, SHEET, facts, character=character, text=renamed)
    elif renamed or any(facts.values()):
        recorder.note(SHEET, character, facts, text=renamed)
    if first and (overtaken := pending_request(character)):
        recorder.answer(overtaken, CANCELLATION, character=character)
    recorder.notify(audience=None if (first or renamed) and not character.hidden else frozenset([character.id]))
    before = character.sheet
    character.name, character.sheet, character.blank, character.first_sheet = name, stored, False, None
    character.save(update_fields=["name", "sheet", "blank", "first_sheet"])
    if first:
        open_balances(recorder, character, sheet)
    else:
        hooks_of(recorder.game).after_sheet_change(recorder, character, before)


def _record_authors(recorder: Recorder, character: Character, words: str, approving: Entry | None) -> None:
    """Record who wrote the sheet's notes.

    A first sheet's are its sender's, also when a master has touched them up instead of approving.
    """
    sender = first_sheet_sender(character)
    if sender and character.first_sheet:
        sent = Text(character, authorship.SHEET, "", []).edited(authorship.sheet_words(character.first_sheet), sender)
        authorship.save([sent.edited(words, sender if approving else recorder.viewer.seat)])
    else:
        authorship.record(recorder.viewer.seat, character, sheet=words)


def first_sheet_sender(character: Character) -> Seat | None:
    """Return who sent the first sheet that an empty seat holds, whether it waits or was turned down."""
    if character.first_sheet is None:
        return None
    last = character.entries.filter(kind=SHEET_REQUEST.name).select_related("seat").order_by("-number").first()
    return last.seat if last else None


def _set_role(recorder: Recorder, character: Character, npc: bool | None, hidden: bool | None) -> None:
    npc = character.npc if npc is None else npc
    hidden = character.hidden if hidden is None else hidden
    if character.seat_id and (npc or hidden):
        raise bad_input(_("Someone plays this character. Take it from them before making it a non-player character."))
    if (npc, hidden) != (character.npc, character.hidden):
        recorder.notify(audience=frozenset() if hidden and character.hidden else None)
    character.npc, character.hidden = npc, hidden
    character.group = character.group if npc else None
    character.save(update_fields=["npc", "hidden", "group"])


def _propose(recorder: Recorder, character: Character, sheet: Any) -> None:
    """Save a player's changes to the name and notes, and ask a master for the rest."""
    system = system_of(recorder.game)
    stored, name = system.to_store(sheet), name_on(sheet)
    changes, first = sheet_changes.between(character.sheet, stored), character.blank
    asked = None if first else _waiting_for(recorder.viewer, character)
    as_asked = asked and not sheet_changes.between(
        sheet_changes.applied(SHEET_REQUEST.facts(asked)["changes"], character.sheet), stored
    )
    if asked and not as_asked and "trade" in SHEET_REQUEST.facts(asked):
        # The new request would hold the levels being bought, with no price on them.
        raise bad_input(
            _("A purchase is waiting for the master. Take it back, or wait, before changing anything else.")
        )
    if first:
        character.first_sheet = system.stored.dump_python(sheet, mode="json")
        character.save(update_fields=["first_sheet"])
    else:
        update_sheet(
            recorder, character, replace(system.sheet_of(character), name=name, facts=sheet.facts, notes=sheet.notes)
        )
    if as_asked:
        return
    # A request is never altered, so the master approves exactly what they read.
    if earlier := pending_request(character):
        recorder.answer(earlier, DECLINING, character=character)
    if first or changes:
        must_be_in_play(character)
        recorder.ask(recorder.note(SHEET_REQUEST, character, SheetFacts(changes=changes, first=first)), [None])


def ask_to_buy(recorder: Recorder, character: Character, sheet: Any, trade: list[AmountFacts]) -> None:
    """Ask a master for that sheet in exchange for the `trade`. A master's own purchase is approved at once."""
    store_upgraded(recorder, character)
    if earlier := pending_request(character):
        if recorder.viewer.is_master or "trade" not in SHEET_REQUEST.facts(earlier):
            raise bad_input(_("A change to this sheet is waiting for the master. It must be settled first."))
        recorder.answer(earlier, DECLINING, character=character)
    changes = sheet_changes.between(character.sheet, system_of(recorder.game).to_store(sheet))
    request = recorder.note(SHEET_REQUEST, character, SheetFacts(changes=changes, first=False, trade=trade))
    if recorder.viewer.is_master:
        _grant(recorder, character, request)
    else:
        recorder.ask(request, [None])


def first_sheet_warnings(game: Game, reading: Reading[Any]) -> list[Notice]:
    """Return the warnings about how a first sheet was read, and where it is outside the game's budget."""
    general = reading.sheet.warnings()
    own = [each for each in reading.warnings if each not in general]
    return [*own, *hooks_of(game).budget_warnings(game, reading.sheet)]


def pending_request(character: Character) -> Entry | None:
    """Return the character's sheet request that waits for a master, if there is one."""
    turns = Turn.objects.filter(game=character.game_id, request__kind=SHEET_REQUEST.name, request__character=character)
    turn = turns.select_related("request__content").first()
    return turn.request if turn else None


def _waiting_for(viewer: Viewer, character: Character) -> Entry | None:
    """Return the request that waits, to the masters and to whoever sent it, but not to their successor."""
    request = pending_request(character) if viewer.can_see_sheet(character.id) else None
    return request if request and (viewer.is_master or request.seat_id == character.seat_id) else None


def pending_request_at(character: Character, upto: int) -> str | None:
    """Return the id of the request that was waiting when the record was `upto` entries long."""
    asked = character.entries.filter(kind=SHEET_REQUEST.name, number__lte=upto).exclude(answer__number__lte=upto)
    return asked.values_list("id", flat=True).first()


def proposal(viewer: Viewer, character: Character) -> Proposal | None:
    """Return the change that waits for a master, if there is one and the viewer may see it."""
    request = _waiting_for(viewer, character)
    if request is None:
        return None
    sheet = sheet_to_edit(viewer, character, profile(viewer, character).sheet, request)
    first = SHEET_REQUEST.facts(request)["first"]
    warnings = list(map(explain, first_sheet_warnings(viewer.game, Reading(sheet)))) if first else []
    balance = system_of(viewer.game).balance_of(sheet)
    return Proposal(view_entry(request, viewer), sheet, balance, warnings, _overtaken(character, request))


def _overtaken(character: Character, request: Entry) -> list[sheet_changes.Amendment]:
    facts = SHEET_REQUEST.facts(request)
    return [] if facts["first"] else sheet_changes.overtaken(facts["changes"], character.sheet)


def sheet_to_edit(viewer: Viewer, character: Character, current: Any, request: Entry | None = None) -> Any:
    """Return the sheet that an edit form starts from.

    For a player it is what they last asked for, so that a second edit does not lose the first.
    """
    if character.blank:
        # One that was turned down is offered only to its sender, to mend.
        offered = (
            request or first_sheet_sender(character) == viewer.seat or (viewer.is_master and pending_request(character))
        )
        sent = character.first_sheet if offered else None
        return sent and system_of(viewer.game).restored(sent)
    request = request or (None if viewer.is_master else _waiting_for(viewer, character))
    if request is None:
        return current
    system = system_of(viewer.game)
    return system.with_balances(_proposed(viewer, character, request), system.balance_of(current), current.counters)


def _proposed(viewer: Viewer, character: Character, request: Entry) -> Any:
    facts, system = SHEET_REQUEST.facts(request), system_of(viewer.game)
    if facts["first"]:
        return system.restored(character.first_sheet or {})
    current = system.to_store(system.sheet_of(character))
    return system.restored(sheet_changes.applied(facts["changes"], current) | {"name": character.name})


def character_of_request(request: Entry) -> Character:
    """Return the character of a sheet request, or refuse if the entry is not one that is pending."""
    must_be(request, SHEET_REQUEST.name)
    must_be_pending(request)
    assert request.character is not None
    return request.character


@command(Entry, masters=True)
def approve(recorder: Recorder, request: Entry, *, version: int | None = None) -> Entry:
    """Make the changes asked for. With the sheet's `version` as the master saw it, overwrite nothing newer."""
    character = character_of_request(request)
    if _overtaken(character, request):
        must_be_current(version, version_of_sheet(character))
    _grant(recorder, character, request)
    return request


def _grant(recorder: Recorder, character: Character, request: Entry) -> None:
    facts = SHEET_REQUEST.facts(request)
    trade = facts.get("trade", [])
    if trade and sheet_changes.between(character.sheet, sheet_changes.undone(facts["changes"], character.sheet)):
        raise bad_input(_("Those levels have changed since, so the price no longer holds. Turn it down."))
    for each in trade:
        if each["amount"] < 0 and -each["amount"] > (left := ledger.balance(character, each["resource"])):
            said = {"price": -each["amount"], "name": each["resource"].removeprefix(COUNTER), "left": left}
            raise bad_input(_("It costs %(price)d %(name)s, and there are now only %(left)d.") % said)
    update_sheet(recorder, character, _proposed(recorder.viewer, character, request), approving=request)
    for each in trade:
        entry = recorder.note(AWARD, character, each, text=_("Spending experience"))
        ledger.move(recorder, entry, character, each["resource"], each["amount"])


@command(Entry)
def turn_down(recorder: Recorder, request: Entry, *, reason: str = "") -> Entry:
    """Refuse the change as a master, or take it back as its player."""
    character = character_of_request(request)
    kind = CANCELLATION if recorder.viewer.is_master else DECLINING
    recorder.answer(request, kind, character=character, text=clean_line(reason))
    return request


def change_log(
    viewer: Viewer, character: Character, before: str | None = None, size: int = timeline.PAGE
) -> tuple[list[EntryView], str | None]:
    """Return a page of the sheet's changes and of refusals, newest first, and the cursor for older ones."""
    viewer.must_see_sheet(character.id)
    own = viewer.entries().filter(character=character, scene=None)
    refusals = own.filter(kind=CANCELLATION.name, answers__kind=SHEET_REQUEST.name)
    found = own.filter(kind=SHEET.name) | (
        refusals if viewer.is_master else refusals.filter(answers__seat=character.seat)
    )
    if before:
        try:
            found = found.filter(number__lt=viewer.get(Entry, before).number)
        except NotFound:
            raise bad_input(_("“before” must be the cursor that the previous page gave.")) from None
    newest = list(found.order_by("-number")[: size + 1])
    page = newest[:size]
    return view_entries(page, viewer), page[-1].id if len(newest) > size else None
