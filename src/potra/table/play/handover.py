"""Giving a character to its next player, without what was the last one's own or was never approved."""

from potra.table.core import authorship, word_diff
from potra.table.core.authorship import SHEET, Text
from potra.table.core.recorder import Recorder
from potra.table.models import Character, Seat
from potra.table.models.games import Trace
from potra.table.models.pictures import Picture
from potra.table.play import sheets
from potra.table.reads import player_names
from potra.table.systems.shared_kinds import DECLINING


def begin_playing(recorder: Recorder, character: Character, seat: Seat) -> None:
    """Record that `seat` plays the character, and remove from its view what earlier players left."""
    if (request := sheets.pending_request(character)) and request.seat_id != seat.id:
        recorder.answer(request, DECLINING, character=character)
    if character.first_sheet and sheets.first_sheet_sender(character) != seat:
        character.first_sheet = None
        character.save(update_fields=["first_sheet"])
    Trace.objects.get_or_create(seat=seat, character=character, part=Trace.Part.PLAYED)
    for former in Seat.objects.filter(pk__in=authorship.players_of(character)).exclude(pk=seat.pk):
        if character.blank:
            _clear_description_and_portrait(character, former)
        else:
            _move_personal_lines(character, former)


def _clear_description_and_portrait(character: Character, former: Seat) -> None:
    """Remove what a former player made for an empty seat whose sheet was never approved."""
    text = authorship.text_of(character, "description")
    authorship.remove_words(text, [former.id not in each for each in text.authors])
    if Picture.objects.filter(character=character, seat=former).delete()[0]:
        character.portrait = ""
        character.save(update_fields=["portrait"])


def _move_personal_lines(character: Character, former: Seat) -> None:
    """Move a player's name, phone and address from the sheet to the masters' notes, where erasing them finds it."""
    sheet = authorship.text_of(character, SHEET)
    about = player_names.words_about(former, character, sheet)
    if any(about):
        lines, notes = word_diff.keeping(sheet.words, about), authorship.text_of(character, "master_notes")
        authorship.remove_words(sheet, [not each for each in about])
        character.master_notes = f"{notes.words}\n\n{lines}".lstrip("\n")
        character.save(update_fields=["master_notes"])
        authors = [*notes.authors, *[frozenset([former.id])] * sum(about)]
        authorship.save([Text(character, notes.part, character.master_notes, authors)])
