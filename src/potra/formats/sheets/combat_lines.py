"""Parsing what a Fanhunter sheet says of fighting: weapons, armour and pupas, however people write them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from potra.errors import PotraError
from potra.fanhunter import Weapon, WeaponKind
from potra.formats.numbers import read_whole
from potra.formats.sheets.labels import Game, label_of
from potra.limits import MAX_NAME
from potra.names import fold

LONGEST_LINE = 2_000

_KINDS = {
    WeaponKind.RANGED: "disparos?|(?:a )?distancia|fuego|proyectil(?:es)?|arrojadiz[oa]|ranged|shot|shooting|thrown",
    WeaponKind.SHORT: "cort[oa]|short",
    WeaponKind.LONG: "larg[oa]|long",
    WeaponKind.HUGE: "enorme|huge",
}
_ANY_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items())
_MELEE = "cuerpo a cuerpo|c/?a?c|mel[eé]e?"
_KIND = re.compile(rf"(?:(?:tipo|type|kind|arma|de|{_MELEE}) )*(?:{_ANY_KIND})(?: weapon| {_MELEE})?", re.I)
_DICE = re.compile(
    r"""(?<![\w.+/-]) (?: (?P<dice>[0-9]{1,6})\ ? (?: dados?(?:\ de\ (?:6|seis))? | dice | die | d(?=\W|$) )
                        | (?:(?P<count>[0-9]{1,6})\ ?)? d(?P<sides>[0-9]{1,6}) )
        (?P<points> \ ?\+\ ?[0-9]{1,6} | [-−–]\ ?[0-9]{1,6} | \ [-−–]\ ?[0-9]{1,6}(?!\ ?[^\W\d]) )? (?!\w)""",
    re.X | re.I,
)
_ANY_DICE = re.compile(r"[0-9]d[0-9]", re.I)
_FIXED = re.compile(r"(?<=[\s:=])(?P<points>[-+]?[0-9]{1,6})(?= ?[(\[])")
_MORE_ARITHMETIC = re.compile(r" ?[-+x×*/] ?[0-9]*d[0-9]| ?[+x×*/] ?[0-9]|[-.,][0-9]|!", re.I)
_DAMAGE_WORD = re.compile(r"\b(?:de )?(?:da[ñn]o|damage|dmg|pupas)\b", re.I)
_DETAIL_LABEL = re.compile(r"\b(da[ñn]o|damage|alcance|range|tipo|type|kind) ?:", re.I)
_BRACKETS_OR_BREAK = re.compile(
    r"\([^()]*+\)|\[[^\[\]]*+\]|(?P<gap>[,;·•](?![0-9])|\. | / | (?:y|e|and) (?=[A-ZÁÉÍÓÚÑ]))"
)
_NEXT_NAME = re.compile(r"(?:\s*+(?:\([^()]*+\)|\[[^\[\]]*+\]|[a-zñ]++))*+\s+(?=[A-ZÁÉÍÓÚÑ])")
_SEGMENT = re.compile(r"(?:(?! [-–—/] )[^()\[\],;:\t])++")
_EDGES = " \t:=.…,;-–—→>/"
_COLUMNS = re.compile(
    r"(?:\W*+(?:arma|nombre|da[ñn]o|dados|tipo|alcance|notas|weapon|name|damage|dice|kind|type|range|notes)\b){2,}\W*",
    re.I,
)
_ARMOUR = re.compile(r"\b(armadura|armou?r)[\s:=.(+]{0,40}+([0-9]{1,2})(?![\w%€]|[.,/][0-9]| [^\W\d])\)?", re.I)
_PUPAS = re.compile(
    r"\(?([-+−]?[0-9]{1,7})(?: ?(?:/|\(?(?:de|of|sobre|m[aá]x\.?)|\() ?([0-9]{1,7}))?\)?\.?(?: (\(.*\)|[-–—] .*))?",
    re.I,
)


class WeaponLine(NamedTuple):
    """The weapons in one line, each with whatever else was said of it, and the pieces that are no weapon."""

    weapons: list[tuple[Weapon, str]]
    unread: list[str]


def has_dice(text: str) -> bool:
    """Return whether `text` mentions dice, such as `2d6`."""
    return bool(_DICE.search(text, 0, LONGEST_LINE) or _ANY_DICE.search(text, 0, LONGEST_LINE))


def without_detail_colons(text: str) -> str:
    """Return `Pistola, daño: 2d6` without that colon, so that it is not taken for a fact about the character."""
    return _DETAIL_LABEL.sub(r"\1", text)


def is_detail(text: str) -> bool:
    """Return whether `text` starts as a weapon's detail does: `Daño:`, `Tipo:` or `Alcance:`."""
    return bool(_DETAIL_LABEL.match(text))


def goes_on_describing(above: str, text: str) -> bool:
    """Return whether `text` is a detail such as `Daño: 2d6` or `Tipo: disparo` that the weapon `above` still lacks."""
    detail = _DETAIL_LABEL.match(text)
    first_word = re.split(r"[\s:=]", above, maxsplit=1)[0]
    if not (detail and above) or len(above) + len(text) > LONGEST_LINE:
        return False
    if label_of(first_word, Game.FANHUNTER) or _DETAIL_LABEL.match(above) or parse_armour(above):
        return False
    if _DAMAGE_WORD.match(text):
        return has_dice(text) and not has_dice(above)
    return fold(detail[1]) in ("alcance", "range") or bool(_kind(text[detail.end() :]))


def is_header_row(text: str) -> bool:
    """Return whether `text` only names the columns of a table of weapons."""
    return bool(_COLUMNS.fullmatch(text[:200]))


def parse_weapons(text: str) -> WeaponLine:
    """Parse a line such as `Pistola 2d6 (disparo), Bate: largo, 1d6+2`."""
    found = WeaponLine([], [])
    for piece in _pieces(without_detail_colons(text)) if len(text) <= LONGEST_LINE else ():
        if weapon := _weapon(piece):
            found.weapons.append(weapon)
        else:
            found.unread.append(piece.strip(_EDGES))
    return found


def parse_sure_weapons(text: str) -> WeaponLine:
    """Parse a line that is under no heading of weapons, where only what has both dice and a kind is one."""
    found = parse_weapons(text) if has_dice(text) else WeaponLine([], [])
    return found if all(each.kind and "d" in each.damage for each, _said in found.weapons) else WeaponLine([], [])


def parse_numbers(name: str, numbers: str) -> Weapon | None:
    """Return the weapon of exactly that name, given `1d6+2 (largo)` or `3`."""
    damage, _space, kind = numbers.partition(" ")
    with suppress(PotraError):
        return Weapon(name, damage, _kind(kind.strip("()")))
    return None


def named_apart(weapon: Weapon, others: Sequence[Weapon]) -> Weapon:
    """Return the weapon, numbered if one of the `others` has its name, since attacks choose weapons by name."""
    taken = {fold(each.name) for each in others}
    names = (f"{weapon.name[: MAX_NAME - 10]} #{number}" for number in range(2, len(others) + 2))
    if fold(weapon.name) not in taken:
        return weapon
    return replace(weapon, name=next(each for each in names if fold(each) not in taken))


def parse_armour(text: str) -> tuple[str, int, str] | None:
    """Return the trait and level in `Armadura 2` or `Chaleco (armadura 2)`, and the rest of `text`."""
    found = _ARMOUR.search(text, 0, LONGEST_LINE)
    return (found[1].capitalize(), int(found[2]), text.replace(found[0], "", 1).strip(_EDGES)) if found else None


def parse_pupas(value: str) -> tuple[int, int | None, str] | None:
    """Return the pupas left, the total and any remark in `15/20` or `20`. A 0 or less alone states no total (F31)."""
    found = _PUPAS.fullmatch(value[:LONGEST_LINE])
    if not found or len(value) > LONGEST_LINE:
        return None
    left = read_whole(found[1], "counter")
    full = read_whole(found[2], "pupas") if found[2] else left
    return left, full if full > 0 else None, (found[3] or "").strip("()" + _EDGES)


def _pieces(text: str) -> Iterator[str]:
    """Split a line into one piece for each weapon, keeping `Bate, largo, 1d6+2` together."""
    piece = ""
    for part in _parts(text):
        first = _first_segment(part)
        describes = not first or _kind(first) or _DETAIL_LABEL.match(first.partition(" ")[0] + ":")
        plain_remark = has_dice(piece) and not has_dice(part) and first[:1].islower()
        if piece and not (describes or plain_remark):
            yield piece
            piece = ""
        piece += f", {part}" if piece else part
    if piece:
        yield piece


def _parts(text: str) -> Iterator[str]:
    gaps = [each.span() for each in _BRACKETS_OR_BREAK.finditer(text) if each["gap"]]
    for (_before, start), (end, _after) in zip([(0, 0), *gaps], [*gaps, (len(text), 0)], strict=True):
        part = text[start:end].strip()
        # `Pistola 2d6 (disparo) Bate 1d6` has nothing but a space between the two.
        while (dice := _DICE.search(part)) and (gap := _NEXT_NAME.match(part, dice.end())):
            if not has_dice(part[gap.end() :]):
                break
            yield part[: gap.end()]
            part = part[gap.end() :]
        if part:
            yield part


def _first_segment(part: str) -> str:
    dice = _DICE.search(part)
    found = _SEGMENT.match(part[: dice.start()] if dice else part)
    return found[0].strip(_EDGES) if found else ""


def _kind(segment: str) -> WeaponKind | None:
    found = _KIND.fullmatch(" ".join(segment.strip(_EDGES).split()))
    return WeaponKind(found.lastgroup) if found and found.lastgroup else None


def _weapon(piece: str) -> tuple[Weapon, str] | None:
    dice = _DICE.search(piece) or _FIXED.search(piece)
    if not dice or _MORE_ARITHMETIC.match(piece, dice.end()) or _DAMAGE_WORD.match(piece):
        return None
    name, said = _name(_DAMAGE_WORD.sub("", piece[: dice.start()]))
    after = re.sub(r"^\s*de (?:da[ñn]o|pupas)\b|^\s*(?:damage|da[ñn]o)\b", "", piece[dice.end() :], flags=re.I)
    said += [each for each in (each.strip(_EDGES) for each in _SEGMENT.findall(after)) if each]
    kinds = {_kind(each) for each in said} - {None}
    # In `disparo, corto` the second word is about the range, and two sizes say nothing sure.
    kind = WeaponKind.RANGED if WeaponKind.RANGED in kinds else kinds.pop() if len(kinds) == 1 else None
    numbers = dice.groupdict()
    fixed = dice.re is _FIXED
    damage = "" if fixed else f"{numbers['dice'] or numbers['count'] or 1}d{numbers['sides'] or 6}"
    if not any(map(str.isalpha, name)) or label_of(name, Game.FANHUNTER) or (fixed and not kind):
        return None
    with suppress(PotraError):
        weapon = Weapon(name, damage + (numbers["points"] or ""), kind)
        return weapon, ", ".join(each for each in said if not kind or _kind(each) is not kind)
    return None


def _name(before: str) -> tuple[str, list[str]]:
    """Split what comes before the dice into the name and the details. `Pistola (9 mm)` is all name."""
    segments = [each for each in _SEGMENT.finditer(before) if each[0].strip(_EDGES)]
    cut = len(before)
    for each in segments[1:]:
        opened = max(before.rfind("(", 0, each.start()), before.rfind("[", 0, each.start()))
        unclosed = opened >= 0 and not re.search(r"[)\]]", before[opened:])
        if _kind(each[0]) or unclosed or before[each.start() - 1] in ",;\t":
            cut = each.start()
            break
    name = " ".join(before[:cut].rstrip(_EDGES + "([").lstrip(_EDGES).split())
    name += ")" * (name.count("(") > name.count(")"))
    return name, [each[0].strip(_EDGES) for each in segments if each.start() >= cut]
