"""Finding the weapons, armour and pupas of a Fanhunter sheet from version 0.1, which kept them as notes and facts."""

import re
from contextlib import suppress
from dataclasses import replace

from potra.errors import PotraError
from potra.fanhunter import Sheet, Trait, Weapon
from potra.fanhunter.sheet import pupas_among
from potra.formats.sheets import combat_lines
from potra.formats.sheets.labels import Game, Section
from potra.formats.sheets.line_shapes import heading_in
from potra.limits import MAX_TRAITS
from potra.names import fold

_NOTED_PUPAS = re.compile(r"(pupas):? ([-0-9].*)", re.I)


def upgraded(sheet: Sheet) -> Sheet:
    """Return the sheet as its text would be read today. A line goes only if all that it said is now on the sheet."""
    return _with_pupas(_with_gear(_with_details_joined(sheet)))


def _with_details_joined(sheet: Sheet) -> Sheet:
    """Put `Pistola, daño: 2d6` together again. It was kept as two notes, or the first time as a note and a fact."""
    notes: list[str] = []
    for note in sheet.notes:
        text = _under_weapons(note)
        if notes and combat_lines.goes_on_describing(_under_weapons(notes[-1]), text):
            notes[-1] += f", {text}"
        else:
            notes.append(note)
    fact = next((each for each in sheet.facts if fold(each[0]) in ("dano", "damage")), None)
    text = ": ".join(fact or ())
    owners = [at for at, note in enumerate(notes) if combat_lines.goes_on_describing(_under_weapons(note), text)]
    # A fact does not say where it stood, so with several weapons that lack their dice it stays a fact.
    if len(owners) != 1:
        return replace(sheet, notes=tuple(notes))
    notes[owners[0]] = f"{notes[owners[0]].removesuffix('.')}, {text}"
    return replace(sheet, notes=tuple(notes), facts=tuple(each for each in sheet.facts if each is not fact))


def _under_weapons(note: str) -> str:
    """Return what a note says after `Armas:`, or nothing if it does not start so."""
    heading = heading_in(note[: combat_lines.LONGEST_LINE], Game.FANHUNTER)
    return note[note.rindex(heading.content) :] if heading and heading.section is Section.WEAPONS else ""


def _with_gear(sheet: Sheet) -> Sheet:
    weapons: list[Weapon] = []
    notes, traits = [], sheet.traits
    # A heading with nothing beside it, or with weapons, also covers the lines below that have none of their own.
    above = None
    for note in sheet.notes:
        heading = heading_in(note[: combat_lines.LONGEST_LINE], Game.FANHUNTER)
        section, text = (heading.section, note[note.rindex(heading.content) :]) if heading else (above, note)
        text = text.lstrip("-*•· ")
        parse = combat_lines.parse_weapons if section is Section.WEAPONS else combat_lines.parse_sure_weapons
        found = parse(text if section is not Section.NOTES and len(weapons) < MAX_TRAITS else "")
        for weapon, _said in found.weapons:
            weapons.append(combat_lines.named_apart(weapon, weapons))
        whole = bool(found.weapons) and not found.unread and not any(said for _weapon, said in found.weapons)
        armour = combat_lines.parse_armour(text) if section is not Section.NOTES else None
        if armour and traits is sheet.traits and not (sheet.armour or sheet.trait(armour[0])):
            traits, whole = (*traits, Trait(*armour[:2])), not armour[2]
        if not whole:
            notes.append(note)
        above = section if found.weapons or not text else None
    return replace(sheet, traits=traits, weapons=tuple(weapons), notes=tuple(notes))


def _with_pupas(sheet: Sheet) -> Sheet:
    # The sheet's form had only its notes for such a line.
    noted = (found.groups() for found in map(_NOTED_PUPAS.fullmatch, sheet.notes) if found)
    name = pupas_among(label for label, _value in sheet.facts)
    fact = next((each for each in sheet.facts if each[0] == name), None) or next(noted, None)
    stated = None
    with suppress(PotraError):
        stated = combat_lines.parse_pupas(fact[1]) if fact else None
    if not (fact and stated):
        return replace(sheet, full_pupas=sheet.pupas if sheet.pupas > 0 else None)
    left, full, remark = stated
    if sheet.pupas_counter:
        return replace(sheet, full_pupas=full)
    facts = tuple(each for each in sheet.facts if remark or each is not fact)
    return replace(sheet, counters=(*sheet.counters, (fact[0], left)), full_pupas=full, facts=facts)
