"""Reading a sheet of either game line by line, and deciding what each thing on it is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from potra.errors import BadInput, Notice, TooLarge
from potra.formats import phrasing
from potra.formats.decoding import decode
from potra.formats.doubts import with_spare_numbers
from potra.formats.drafts import Draft, Placed, on_line
from potra.formats.labels import Game, Label, Section, bare, heading_of, label_of, may_be_trait
from potra.formats.markup import Line, plain_lines
from potra.formats.numbers import read_whole
from potra.formats.prose import reads_as_prose
from potra.formats.tables import Table, table_headed
from potra.formats.traitlists import Entry, Listing, parse_list, starts_with_level
from potra.limits import MAX_NAME, MAX_SHEET_BYTES, MAX_SHEET_LINES, MAX_SHEET_NUMBERS, MAX_SHEET_PIECES, short

_GEAR = (Section.MODIFIERS, Section.WEAPONS)
_LISTS = (Section.INNATE, Section.SKILLS, Section.POWERS, Section.COUNTERS, *_GEAR)
_NOTHING = re.compile(r"(?:ningun[oa]|nada|no tiene|none|-+)\.?", re.I)
_TITLE = re.compile(r"(?:(?:ficha|hoja) de |ficha: )?([^\W\d_][^:=\t?!~/]{0,60}(?<![.,;]))", re.I)

_COUNTED = [
    ("too_many_lines", MAX_SHEET_LINES, re.compile(r"\S[^\n]*")),
    ("too_many_numbers", MAX_SHEET_NUMBERS, re.compile(r"[0-9]+|:(?! ?[0-9])")),
    ("too_many_words", MAX_SHEET_PIECES, re.compile(r"[^\W_]+|(\S)\1{0,3}")),
]
_HIGH_LEVEL, _HIGH_LEVEL_IN_LIST = 20, 100  # from here on, a Fanhunter number is more likely money or experience


def scan(source: str | bytes, game: Game) -> Draft:
    """Decode a sheet, check its size, and read it into a draft."""
    text = decode(source, MAX_SHEET_BYTES)
    if not text.strip():
        raise BadInput("empty_sheet")
    for reason, limit, piece in _COUNTED:
        if next(islice(piece.finditer(text), limit, None), None):
            raise TooLarge(reason, limit=limit)
    # Tags can make many lines out of one.
    lines = list(islice(plain_lines(text), MAX_SHEET_LINES + 1))
    if len(lines) > MAX_SHEET_LINES:
        raise TooLarge("too_many_lines", limit=MAX_SHEET_LINES)
    return _Scanner(game).read(lines)


def _size(entry: Entry) -> int:
    return read_whole(entry.number, "level")


def _under(title: str, note: str) -> str:
    """Return `note` with the heading that it came under, unless that only says “Notes”."""
    return note if title.lower() in ("", "notas", "notes", "nota", "note") else f"{title}: {note}"


class _Scanner:
    """Reads lines into a `Draft`, keeping track of the section and table that each is in."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.draft = Draft(game)
        self.line = 0
        self.section = Section.TOP
        self.title = ""
        # A heading with its content beside it may or may not go on below. It ends at a blank line, back in `outer`.
        self.outer: Section | None = None
        self.unsigned_skills = False
        self.awaits_name = False
        self.table: Table | None = None
        self.block_title = ""
        self.scales: set[str | None] = {None}

    def read(self, lines: list[Line]) -> Draft:
        rows = iter(zip(lines, [*lines[1:], None], strict=False))
        for line, below in rows:
            self.line = line.number
            if line.after_blank and self.outer:
                self.section, self.outer = self.outer, None
            with on_line(line.number):
                if line.literal and self._take_literal(*line.literal):
                    continue
                table = self._table(line, below)
                if table:
                    next(rows)
                elif self._take_table_line(line.text):
                    continue
                for clause in self._clauses(table or line.text):
                    while clause:
                        clause = self._take(clause)
        self._name_from_title()
        return self.draft

    @property
    def _in_notes(self) -> bool:
        return self.section in (Section.GEAR, Section.NOTES) or (self.game is Game.FANHUNTER and self.section in _GEAR)

    def _label(self, name: str) -> Label | None:
        return label_of(name, self.game)

    def _table(self, line: Line, below: Line | None) -> str | None:
        """Return a row of names and the row of levels `below` it as one list, or None if they are not that."""
        table = phrasing.side_by_side(line.text, below.text) if below and not below.literal else None
        if not table or parse_list(line.text).entries or heading_of(line.text.rstrip(":")):
            return None
        return table if not self._in_notes or self._label(phrasing.split_head(table)[0]) else None

    def _take_table_line(self, text: str) -> bool:
        """Read `text` if it is the header or a row of a table of traits, and return whether it was."""
        if table := table_headed(text, self.game, named=bool(self.draft.name) and not self._in_notes):
            self.table, self.outer = table, None
            self.section = table.section or (self.section if self.section in _LISTS else Section.SKILLS)
            return True
        row = self.table.row(text) if self.table else None
        listing = parse_list(f"{row.name}: {row.level}", self._label) if row else None
        if not row or not listing or len(listing.entries) != 1 or listing.unread or self._in_notes:
            return False
        self._take_list(f"{row.name}: {row.level}", listing)
        if row.rest:
            self.draft.note(f"{row.name}: {row.rest}")
        if row.doubtful:
            self.draft.doubt("level_from_table", listing.entries[0], text, self.line)
        return True

    def _clauses(self, text: str) -> Iterator[str]:
        """Yield the parts of a line. The first attributes on a sheet may have a title, or the name, before them."""
        block = None if self.draft.traits else phrasing.stat_block(text, self.game)
        if block:
            before, text = block
            title = before.removesuffix(":")
            known = phrasing.heading_in(before, self.game) or phrasing.statement_in(before, self.game)
            if known or ":" in title or (title == before and parse_list(title).entries):
                yield from phrasing.clauses(before, self.game)
            else:
                self.draft.report(title, self.line)
                self.block_title = self.draft.notes[-1]
        yield from phrasing.clauses(text, self.game)

    def _take(self, text: str) -> str:
        """Read how `text` begins, and return what is left of it."""
        awaited, self.awaits_name = self.awaits_name, False
        if heading := phrasing.heading_in(text, self.game):
            return self._open(heading)
        statement = phrasing.statement_in(text, self.game)
        if statement and self._in_notes:
            sure = ":" in text or starts_with_level(statement.value)
            statement = statement if sure and not self.draft.has(statement.name, statement.label) else None
        if statement:
            self.draft.state(statement.label, statement.name, statement.value, self.line)
            self.awaits_name = statement.label is Label.NAME and not statement.value
            return statement.rest
        listing = parse_list(text if self._in_notes else phrasing.label_first(text, self.game), self._label)
        if awaited and not listing.entries and ":" not in text:
            self.draft.state(Label.NAME, "", " ".join(text.split()), self.line)
        elif self._in_notes:
            self._take_note(text, listing)
        elif self.section is Section.FACTS and not any(self._label(each.name) for each in listing.entries):
            self._take_fact(text)
        else:
            self._take_list(text, listing)
        return ""

    def _open(self, heading: phrasing.Heading) -> str:
        """Start the section of `heading`, and return any text beside it that is still to be read."""
        outer = self.outer or self.section
        self.section, self.title, self.outer = heading.section, heading.title, None
        if self.section not in (Section.INNATE, Section.SKILLS, Section.POWERS):
            self.table = None
        if heading.section is Section.TOP and heading.content and not self.draft.name:
            self.draft.report(heading.content, self.line)
            return ""
        if heading.content and (self._in_notes or self.section in _GEAR):
            self.outer, self.title = outer, ""
        if _NOTHING.fullmatch(heading.content):
            return ""
        if not (heading.content and self._in_notes):
            return heading.content
        if not self._take_gear(parse_list(heading.content)):
            self.draft.note(_under(heading.title, heading.content))
        if not self.draft.traits:
            self.section, self.outer = outer, None
        return ""

    def _take_note(self, text: str, listing: Listing) -> None:
        """Read a line under Equipo or Notas, where a number is no trait, but for a label that the sheet lacks."""
        tidy = listing.entries and not listing.unread and not any(each.runs_on for each in listing.entries)
        label = self._label(listing.entries[0].name) if tidy else None
        if label and not self.draft.has(listing.entries[0].name, label):
            before = self.section
            self.section = self.outer or Section.TOP
            self._take_list(text, listing)
            self.outer, self.title = self.section, ""
            self.section = self.section if label is Label.INNATE else before
        elif self._take_gear(listing):
            pass
        elif tidy and self.outer and not reads_as_prose(listing.entries[0], expected=False):
            self.draft.report(text, self.line)
        elif text.endswith(":"):
            self.outer, self.title = self.outer or self.section, ""
            self.draft.note(text)
        else:
            self.draft.note(_under(self.title, text))

    def _take_gear(self, listing: Listing) -> bool:
        """Read Gominolas modifiers and weapons under Equipo, such as `Garfio +1`. Return whether it had any."""
        if self.game is not Game.GOMINOLAS or self.section is not Section.GEAR or listing.unread or not listing.entries:
            return False
        if not all(
            each.signed and not reads_as_prose(each, expected=False) and not self._label(each.name)
            for each in listing.entries
        ):
            return False
        for entry in listing.entries:
            self._place(entry, Section.WEAPONS if entry.multiplier else Section.MODIFIERS)
        return True

    def _take_fact(self, text: str) -> None:
        name, value = phrasing.split_head(text)
        if name and value and not starts_with_level(value):
            self.draft.state(Label.FACT, name, " ".join(value.split()), self.line)
        else:
            self.draft.report(text, self.line)

    def _take_list(self, text: str, listing: Listing) -> None:
        if self.section is Section.FACTS:
            self.section = Section.TOP
        expected = self.section in _LISTS
        if expected and len(listing.entries) > 1 and ": " in listing.entries[0].name:
            # `Físicas: Trepar 2, Nadar 1`
            group, _colon, name = listing.entries[0].name.partition(": ")
            listing.entries[0] = replace(listing.entries[0], name=name)
            listing.unread.append(group)
        listing.entries[1:] = [self._without_heading(*pair) for pair in pairwise(listing.entries)]
        homes = [(entry, self._home(entry)) for entry in listing.entries]
        good = [(entry, home) for entry, home in homes if home]
        bad = [*listing.unread, *(entry.text for entry, home in homes if not home)]
        # One likely piece in the middle of a sentence is more likely a piece of the sentence.
        leads = good and text.startswith(good[0][0].name[:3]) and (expected or self._label(good[0][0].name))
        if not good or (bad and len(good) <= len(bad) and not leads):
            if not (expected and _NOTHING.fullmatch(text)):
                self.draft.report(text, self.line)
            return
        for entry, home in good:
            self._place(entry, home)
        if bad:
            self.draft.report(", ".join(bad), self.line)
        self._name_doubts(text, good)

    def _without_heading(self, previous: Entry, entry: Entry) -> Entry:
        """Return `item` without a heading that has no colon, as in `Potra 6 Habilidades Callejear 2`."""
        first, _space, rest = entry.name.partition(" ")
        is_heading = rest[:1].isupper() and heading_of(first) is Section.SKILLS and self._label(previous.name)
        return replace(entry, name=rest) if is_heading else entry

    def _name_doubts(self, text: str, placed: list[tuple[Entry, Label | Section]]) -> None:
        spare = dict(with_spare_numbers(text, [entry for entry, _home in placed]))
        for entry, home in placed:
            is_trait = home is Label.INNATE or (isinstance(home, Section) and home not in _GEAR)
            if home is Label.COUNTER and self.section is not Section.COUNTERS and not self._label(entry.name):
                self.draft.doubt("taken_as_counter", entry, entry.text, self.line)
            elif entry in spare and home not in phrasing.TEXT_LABELS:
                self.draft.doubt("several_numbers", entry, spare[entry], self.line)
            elif is_trait and entry.out_of not in self.scales:
                # `2/5` on every line is a scale, and saying so once is enough.
                self.scales.add(entry.out_of)
                self.draft.doubt("several_numbers", entry, entry.text, self.line)
            elif is_trait and _size(entry) >= _HIGH_LEVEL:
                self.draft.doubt("high_level", entry, entry.text, self.line)

    def _home(self, entry: Entry) -> Label | Section | None:
        """Return the label or section that `item` belongs to, or None if it is not to be trusted."""
        if label := self._label(entry.name):
            # `Con 3 amigos` gives no Constitución.
            doubtful = label is Label.INNATE and entry.runs_on and entry.remark[:1].islower() and not entry.linked
            return None if doubtful or entry.multiplier else label
        if reads_as_prose(entry, expected=self.section in _LISTS):
            return None
        if heading_of(entry.name) and not may_be_trait(entry.name):
            return None
        if self.section is Section.COUNTERS:
            return Label.COUNTER
        if self.game is Game.GOMINOLAS:
            return self._gominolas_home(entry)
        if entry.multiplier or (entry.number[0] == "+" and self.section is Section.TOP):
            return None
        too_high = _size(entry) >= (_HIGH_LEVEL_IN_LIST if self.section in _LISTS else _HIGH_LEVEL)
        return Label.COUNTER if too_high else self.section

    def _gominolas_home(self, entry: Entry) -> Section | None:
        if entry.multiplier:
            return Section.WEAPONS
        if self.section in _GEAR:
            if entry.signed or (self.section is Section.MODIFIERS and not self.outer):
                return self.section
            return Section.SKILLS if self.outer else None
        # Some write every skill with a plus. A minus among the skills is a level out of range.
        as_skill = self.section is Section.SKILLS and not (self.unsigned_skills and entry.number[0] == "+")
        if entry.signed and not as_skill:
            self.draft.notices.append(Notice("taken_as_modifier", {"line": self.line, "name": entry.name[:MAX_NAME]}))
            return Section.MODIFIERS
        self.unsigned_skills |= not entry.signed
        return Section.SKILLS

    def _place(self, entry: Entry, home: Label | Section) -> None:
        if isinstance(home, Label) and home in phrasing.TEXT_LABELS:
            value = entry.text[len(entry.name) :].lstrip(" \t:=.…") if entry.remark or entry.out_of else entry.number
            self.draft.state(home, short(entry.name), " ".join(value.split()), self.line)
            return
        if home in (Label.BALANCE, Label.FULL_BALANCE):
            self.draft.add_balance(Label(home), Placed(entry, self.line, self.section))
        elif home is Label.INNATE:
            self.draft.add_trait(Placed(replace(entry, name=bare(entry.name, self.game)), self.line, Section.INNATE))
        elif home in _GEAR:
            self.draft.add_gear(Placed(entry, self.line, Section(home)))
        else:
            self.draft.add_trait(Placed(entry, self.line, Section(home)))
        if entry.remark:
            self.draft.note(f"{entry.name}: {entry.remark}")

    def _take_literal(self, name: str, value: str | None = None) -> bool:
        """Read text between backticks as whatever its section holds, however it looks. Return whether it fit."""
        if value is None:
            if self._in_notes:
                self.draft.notes.append(name)
            return self._in_notes
        if self.section is Section.TOP and self._label(name) is Label.NAME:
            self.draft.name = short(value)
        elif self.section is Section.FACTS:
            self.draft.facts.append((name, value))
        elif self._in_notes or self.section not in _LISTS or not starts_with_level(value):
            return False
        else:
            entry = replace(parse_list(f"A: {value}").entries[0], name=name)
            if self.section is Section.COUNTERS:
                self.draft.count(name, entry.number)
            else:
                self._place(entry, self.section)
        return True

    def _name_from_title(self) -> None:
        """Take the short line at the top as the name, if no line was labelled as that."""
        draft = self.draft
        first = draft.notices[0] if draft.notices else None
        if draft.name or not draft.traits or not first or first.reason != "line_not_understood":
            return
        text, line = first.facts["text"], first.facts["line"]
        below = [placed.line for placed in (*draft.traits.values(), *draft.balances.values())]
        if (
            (line < min(below) or text == self.block_title)
            and len(text.split()) <= 6
            and (title := _TITLE.fullmatch(text))
        ):
            draft.name = title[1]
            draft.notes.remove(text)
            draft.notices[0] = Notice("name_from_title", {"line": line, "name": draft.name})
