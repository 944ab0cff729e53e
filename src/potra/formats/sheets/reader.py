"""Reading a sheet of either game line by line, and deciding what each thing on it is."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from potra.errors import BadInput, Notice, TooLarge, adding_facts
from potra.formats.decoding import decode
from potra.formats.numbers import read_whole
from potra.formats.sheets import combat_lines, line_shapes
from potra.formats.sheets.draft import Draft, PlacedItem
from potra.formats.sheets.extra_numbers import items_with_extra_numbers
from potra.formats.sheets.labels import Game, Label, Section, heading_of, label_of, may_be_trait, without_aside
from potra.formats.sheets.markup import Line, plain_lines
from potra.formats.sheets.prose import reads_as_prose
from potra.formats.sheets.tables import Table, read_table_header
from potra.formats.sheets.trait_lists import ListItem, ParsedList, parse_list, starts_with_level
from potra.limits import (
    MAX_NAME,
    MAX_SHEET_BYTES,
    MAX_SHEET_LINES,
    MAX_SHEET_NUMBERS,
    MAX_SHEET_PIECES,
    check_name_length,
)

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


def read_draft(source: str | bytes, game: Game) -> Draft:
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
    return _SheetReader(game).read(lines)


def _level(item: ListItem) -> int:
    return read_whole(item.number, "level")


def _with_heading(title: str, note: str) -> str:
    """Return `note` with the heading that it came under, unless that only says “Notes”."""
    return note if title.lower() in ("", "notas", "notes", "nota", "note") else f"{title}: {note}"


class _SheetReader:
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
        self.levels_are_dice = False

    def read(self, lines: list[Line]) -> Draft:
        rest = deque(lines)
        while rest:
            line = rest.popleft()
            self.line = line.number
            if line.after_blank and self.outer:
                self.section, self.outer = self.outer, None
            with adding_facts(line=line.number):
                if line.literal and self._read_literal(*line.literal):
                    continue
                table = self._table(line, rest[0] if rest else None)
                if table:
                    rest.popleft()
                elif self._read_table_line(line.text):
                    continue
                for clause in self._clauses(table or self._joined(self._with_details(line.text, rest))):
                    while clause:
                        clause = self._read_clause(clause)
        self._name_from_title()
        return self.draft

    @property
    def _in_notes(self) -> bool:
        return self.section in (Section.GEAR, Section.NOTES) or (self.game is Game.FANHUNTER and self.section in _GEAR)

    def _with_details(self, text: str, rest: deque[Line]) -> str:
        """Return a Fanhunter weapon's line with those below it that go on describing it, which leave `rest`."""
        while self.game is Game.FANHUNTER and rest and combat_lines.is_detail(rest[0].text):
            heading = line_shapes.heading_in(text, self.game)
            section, weapon = (heading.section, heading.content) if heading else (self.section, text)
            if section is not Section.WEAPONS or not combat_lines.goes_on_describing(weapon, rest[0].text):
                break
            text += f", {rest.popleft().text}"
        return text

    def _joined(self, text: str) -> str:
        """Return a line that describes a Fanhunter weapon in a form that `_clauses` will not split."""
        is_weapon = self.game is Game.FANHUNTER and self.section is not Section.NOTES
        heading = line_shapes.heading_in(text, self.game) if is_weapon and combat_lines.has_dice(text) else None
        section = heading.section if heading else self.section
        is_weapon = is_weapon and (section is Section.WEAPONS or bool(combat_lines.parse_sure_weapons(text).weapons))
        return combat_lines.without_detail_colons(text) if is_weapon and combat_lines.has_dice(text) else text

    def _label(self, name: str) -> Label | None:
        return label_of(name, self.game)

    def _table(self, line: Line, below: Line | None) -> str | None:
        """Return a row of names and the row of levels `below` it as one list, or None if they are not that."""
        table = line_shapes.side_by_side(line.text, below.text) if below and not below.literal else None
        if not table or parse_list(line.text).items or heading_of(line.text.rstrip(":")):
            return None
        return table if not self._in_notes or self._label(line_shapes.split_head(table)[0]) else None

    def _read_table_line(self, text: str) -> bool:
        """Read `text` if it is the header or a row of a table of traits, and return whether it was."""
        if table := read_table_header(text, self.game, named=bool(self.draft.name) and not self._in_notes):
            self.table, self.outer = table, None
            self.section = table.section or (self.section if self.section in _LISTS else Section.SKILLS)
            return True
        row = self.table.row(text) if self.table else None
        parsed = parse_list(f"{row.name}: {row.level}", self._label) if row else None
        if row and self.game is Game.FANHUNTER and combat_lines.parse_sure_weapons(text).weapons:
            return False
        if not row or not parsed or len(parsed.items) != 1 or parsed.unread or self._in_notes:
            return False
        self._read_list(f"{row.name}: {row.level}", parsed)
        if row.rest:
            self.draft.add_note(f"{row.name}: {row.rest}")
        if row.doubtful:
            self.draft.add_warning("level_from_table", parsed.items[0], text, self.line)
        return True

    def _clauses(self, text: str) -> Iterator[str]:
        """Yield the parts of a line. The first attributes on a sheet may have a title, or the name, before them."""
        block = None if self.draft.traits else line_shapes.stat_block(text, self.game)
        if block:
            before, text = block
            title = before.removesuffix(":")
            known = line_shapes.heading_in(before, self.game) or line_shapes.statement_in(before, self.game)
            if known or ":" in title or (title == before and parse_list(title).items):
                yield from line_shapes.clauses(before, self.game)
            else:
                self.draft.add_unread(title, self.line)
                self.block_title = self.draft.notes[-1]
        yield from line_shapes.clauses(text, self.game)

    def _read_clause(self, text: str) -> str:
        """Read how `text` begins, and return what is left of it."""
        awaited, self.awaits_name = self.awaits_name, False
        if heading := line_shapes.heading_in(text, self.game):
            return self._open_section(heading)
        if not awaited and self._read_combat(text, self.title if self._in_notes else ""):
            return ""
        statement = line_shapes.statement_in(text, self.game)
        if statement and self._in_notes:
            sure = ":" in text or starts_with_level(statement.value)
            statement = statement if sure and not self.draft.has(statement.name, statement.label) else None
        if statement:
            self.draft.add_statement(statement.label, statement.name, statement.value, self.line)
            self.awaits_name = statement.label is Label.NAME and not statement.value
            return statement.rest
        parsed = parse_list(text if self._in_notes else line_shapes.label_first(text, self.game), self._label)
        if awaited and not parsed.items and ":" not in text:
            self.draft.add_statement(Label.NAME, "", " ".join(text.split()), self.line)
        elif self._in_notes:
            self._read_note(text, parsed)
        elif self.section is Section.FACTS and not any(self._label(each.name) for each in parsed.items):
            self._read_fact(text)
        else:
            self._read_list(text, parsed)
        return ""

    def _open_section(self, heading: line_shapes.Heading) -> str:
        """Start the section of `heading`, and return any text beside it that is still to be read."""
        outer = self.outer or self.section
        self.section, self.title, self.outer = heading.section, heading.title, None
        if self.section not in (Section.INNATE, Section.SKILLS, Section.POWERS):
            self.table = None
        if heading.section is Section.TOP and heading.content and not self.draft.name:
            self.draft.add_unread(heading.content, self.line)
            return ""
        if heading.content and (self._in_notes or self.section in _GEAR):
            self.outer, self.title = outer, ""
        if _NOTHING.fullmatch(heading.content):
            return ""
        if not (heading.content and self._in_notes):
            return heading.content
        if not (self._read_combat(heading.content, heading.title) or self._read_gear(parse_list(heading.content))):
            self.draft.add_note(_with_heading(heading.title, heading.content))
        if not self.draft.traits:
            self.section, self.outer = outer, None
        return ""

    def _read_note(self, text: str, parsed: ParsedList) -> None:
        """Read a line under Equipo or Notas, where a number is no trait, but for a label that the sheet lacks."""
        is_list = parsed.items and not parsed.unread and not any(each.runs_on for each in parsed.items)
        label = self._label(parsed.items[0].name) if is_list else None
        if label and not self.draft.has(parsed.items[0].name, label):
            before = self.section
            self.section = self.outer or Section.TOP
            self._read_list(text, parsed)
            self.outer, self.title = self.section, ""
            self.section = self.section if label is Label.INNATE else before
        elif self._read_gear(parsed):
            pass
        elif is_list and self.outer and not reads_as_prose(parsed.items[0], expected=False):
            self.draft.add_unread(text, self.line)
        elif text.endswith(":"):
            self.outer, self.title = self.outer or self.section, ""
            self.draft.add_note(text)
        else:
            self.draft.add_note(_with_heading(self.title, text))

    def _read_combat(self, text: str, title: str) -> bool:
        """Read `text` if it has Fanhunter weapons, or armour among the equipment, and return whether it did."""
        if self.game is not Game.FANHUNTER or self.section in (Section.NOTES, Section.FACTS):
            return False
        listed = self.section is Section.WEAPONS
        found = combat_lines.parse_weapons(text) if listed else combat_lines.parse_sure_weapons(text)
        if not found.weapons:
            if listed and combat_lines.has_dice(text) and not self._label(line_shapes.split_head(text)[0]):
                self.draft.add_unread(_with_heading(title, text), self.line, "weapon_not_understood")
                return True
            return self._read_armour(text, title) or (listed and combat_lines.is_header_row(text))
        for weapon, said in found.weapons:
            self.draft.add_weapon(weapon, self.line)
            if said:
                self.draft.add_note(f"{weapon.name}: {said}")
        for piece in found.unread:
            if self._in_notes and not self._label(line_shapes.split_head(piece)[0].rstrip("0123456789/ ")):
                if not self._read_combat(piece, title):
                    self.draft.add_note(_with_heading(title, piece))
            elif combat_lines.has_dice(piece) or line_shapes.heading_in(piece, self.game):
                self._read_list(piece, parse_list(piece, self._label))
            else:
                while piece:
                    piece = self._read_clause(piece)
        return True

    def _read_armour(self, text: str, title: str) -> bool:
        """Read `Armadura 2` where numbers are otherwise no traits, and return whether it was there."""
        armour = combat_lines.parse_armour(text) if self._in_notes else None
        if armour:
            name, level, rest = armour
            self.draft.armour = self.draft.armour or (name, level)
            if self.draft.armour == (name, level) and self._starts_with_new_label(rest):
                while rest:
                    rest = self._read_clause(rest)
            elif rest or self.draft.armour != (name, level):
                self.draft.add_note(_with_heading(title, text))
        return bool(armour)

    def _starts_with_new_label(self, text: str) -> bool:
        """Return whether `text` starts with something that the sheet still lacks, as `Potra 4` may."""
        name = next((each.name for each in parse_list(text, self._label).items), "")
        label = self._label(name)
        return bool(label and not self.draft.has(name, label))

    def _read_gear(self, parsed: ParsedList) -> bool:
        """Read Gominolas modifiers and weapons under Equipo, such as `Garfio +1`. Return whether it had any."""
        if self.game is not Game.GOMINOLAS or self.section is not Section.GEAR or parsed.unread or not parsed.items:
            return False
        if not all(
            each.signed and not reads_as_prose(each, expected=False) and not self._label(each.name)
            for each in parsed.items
        ):
            return False
        for item in parsed.items:
            self._place(item, Section.WEAPONS if item.multiplier else Section.MODIFIERS)
        return True

    def _read_fact(self, text: str) -> None:
        name, value = line_shapes.split_head(text)
        if name and value and not starts_with_level(value):
            self.draft.add_statement(Label.FACT, name, " ".join(value.split()), self.line)
        else:
            self.draft.add_unread(text, self.line)

    def _read_list(self, text: str, parsed: ParsedList) -> None:
        if self.section is Section.FACTS:
            self.section = Section.TOP
        expected = self.section in _LISTS
        if expected and len(parsed.items) > 1 and ": " in parsed.items[0].name:
            # `Físicas: Trepar 2, Nadar 1`
            group, _colon, name = parsed.items[0].name.partition(": ")
            parsed.items[0] = replace(parsed.items[0], name=name)
            parsed.unread.append(group)
        parsed.items[1:] = [self._without_heading(*pair) for pair in pairwise(parsed.items)]
        classified = [(item, self._classify(item)) for item in parsed.items]
        good = [(item, kind) for item, kind in classified if kind]
        bad = [*parsed.unread, *(item.text for item, kind in classified if not kind)]
        # One likely piece in the middle of a sentence is more likely a piece of the sentence.
        leads = good and text.startswith(good[0][0].name[:3]) and (expected or self._label(good[0][0].name))
        if not good or (bad and len(good) <= len(bad) and not leads):
            if not (expected and _NOTHING.fullmatch(text)):
                self.draft.add_unread(text, self.line)
            return
        for item, kind in good:
            self._place(item, kind)
        if bad:
            self.draft.add_unread(", ".join(bad), self.line)
        self._warn_of_doubts(text, good)

    def _without_heading(self, previous: ListItem, item: ListItem) -> ListItem:
        """Return `item` without a heading that has no colon, as in `Potra 6 Habilidades Callejear 2`."""
        first, _space, rest = item.name.partition(" ")
        is_heading = rest[:1].isupper() and heading_of(first) is Section.SKILLS and self._label(previous.name)
        return replace(item, name=rest) if is_heading else item

    def _warn_of_doubts(self, text: str, placed: list[tuple[ListItem, Label | Section]]) -> None:
        spare = dict(items_with_extra_numbers(text, [item for item, _classify in placed]))
        for item, kind in placed:
            is_trait = kind is Label.INNATE or (isinstance(kind, Section) and kind not in _GEAR)
            if kind is Label.COUNTER and self.section is not Section.COUNTERS and not self._label(item.name):
                self.draft.add_warning("taken_as_counter", item, item.text, self.line)
            elif item in spare and kind not in line_shapes.TEXT_LABELS:
                self.draft.add_warning("several_numbers", item, spare[item], self.line)
            elif is_trait and item.out_of not in self.scales:
                # `2/5` on every line is a scale, and saying so once is enough.
                self.scales.add(item.out_of)
                self.draft.add_warning("several_numbers", item, item.text, self.line)
            elif self._may_be_weapon(item, kind):
                self.draft.add_warning("dice_as_level", item, item.text, self.line)
            elif is_trait and _level(item) >= _HIGH_LEVEL:
                self.draft.add_warning("high_level", item, item.text, self.line)

    def _may_be_weapon(self, item: ListItem, kind: Label | Section) -> bool:
        """Return whether it is like `Fusil 2d6` under no heading, on a sheet whose attributes are not written so."""
        if self.game is not Game.FANHUNTER or not combat_lines.has_dice(item.text):
            return False
        self.levels_are_dice |= kind is Label.INNATE
        return kind is Section.TOP and not self.levels_are_dice

    def _classify(self, item: ListItem) -> Label | Section | None:
        """Return the label or section that `item` belongs to, or None if it is not to be trusted."""
        if label := self._label(item.name):
            # `Con 3 amigos` gives no Constitución.
            doubtful = label is Label.INNATE and item.runs_on and item.remark[:1].islower() and not item.linked
            return None if doubtful or item.multiplier else label
        if reads_as_prose(item, expected=self.section in _LISTS):
            return None
        if heading_of(item.name) and not may_be_trait(item.name):
            return None
        if self.section is Section.COUNTERS:
            return Label.COUNTER
        if self.game is Game.GOMINOLAS:
            return self._classify_gominolas(item)
        if item.multiplier or (item.number[0] == "+" and self.section is Section.TOP):
            return None
        too_high = _level(item) >= (_HIGH_LEVEL_IN_LIST if self.section in _LISTS else _HIGH_LEVEL)
        return Label.COUNTER if too_high else self.section

    def _classify_gominolas(self, item: ListItem) -> Section | None:
        if item.multiplier:
            return Section.WEAPONS
        if self.section in _GEAR:
            if item.signed or (self.section is Section.MODIFIERS and not self.outer):
                return self.section
            return Section.SKILLS if self.outer else None
        # Some write every skill with a plus. A minus among the skills is a level out of range.
        as_skill = self.section is Section.SKILLS and not (self.unsigned_skills and item.number[0] == "+")
        if item.signed and not as_skill:
            self.draft.notices.append(Notice("taken_as_modifier", {"line": self.line, "name": item.name[:MAX_NAME]}))
            return Section.MODIFIERS
        self.unsigned_skills |= not item.signed
        return Section.SKILLS

    def _place(self, item: ListItem, kind: Label | Section) -> None:
        if isinstance(kind, Label) and kind in line_shapes.TEXT_LABELS:
            value = item.text[len(item.name) :].lstrip(" \t:=.…") if item.remark or item.out_of else item.number
            self.draft.add_statement(kind, check_name_length(item.name), " ".join(value.split()), self.line)
            return
        if kind in (Label.BALANCE, Label.FULL_BALANCE):
            self.draft.add_balance(Label(kind), PlacedItem(item, self.line, self.section))
        elif kind is Label.INNATE:
            self.draft.add_trait(
                PlacedItem(replace(item, name=without_aside(item.name, self.game)), self.line, Section.INNATE)
            )
        elif kind in _GEAR:
            self.draft.add_gear(PlacedItem(item, self.line, Section(kind)))
        else:
            self.draft.add_trait(PlacedItem(item, self.line, Section(kind)))
        if item.remark:
            self.draft.add_note(f"{item.name}: {item.remark}")

    def _read_literal(self, name: str, value: str | None = None) -> bool:
        """Read text between backticks as whatever its section holds, however it looks. Return whether it fit."""
        if value is None:
            if self._in_notes:
                self.draft.notes.append(name)
            return self._in_notes
        if self.section is Section.TOP and self._label(name) is Label.NAME:
            self.draft.name = check_name_length(value)
        elif self.section is Section.FACTS:
            self.draft.facts.append((name, value))
        elif self.game is Game.FANHUNTER and self.section is Section.WEAPONS:
            if weapon := combat_lines.parse_numbers(name, value):
                self.draft.add_weapon(weapon, self.line)
            return bool(weapon)
        elif self._in_notes or self.section not in _LISTS or not starts_with_level(value):
            return False
        else:
            item = replace(parse_list(f"A: {value}").items[0], name=name)
            if self.section is Section.COUNTERS:
                self.draft.add_counter(name, item.number)
                self.draft.stated_pupas[name] = read_whole(item.out_of or "0", "pupas") or None
            else:
                self._place(item, self.section)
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
