"""What a column's header says of it, in Spanish or English."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from potra.formats.roster.escaping import split_backticks, unescape_cell
from potra.formats.roster.story_columns import split_tag
from potra.formats.sheets.labels import Game, Label, Section, heading_of, label_of, may_be_trait
from potra.formats.story import Readers
from potra.gominolas import characteristic_named
from potra.names import fold

LONGEST_HEADER = 500
_MOST_SCORED = 60  # cells of a row


class Role(StrEnum):
    """What a column holds.

    `SKILL`, `MODIFIER` and `WEAPON` are named by the header, with numbers in the cells. Their plurals have names and
    numbers in the cells. `VALUE` has the numbers for a plural on its left. `PUBLIC`, `PLAYER_STORY` and `MASTERS` are
    story, by who reads it.
    """

    NAME = "name"
    PLAYER = "player"
    FUE = "FUE"
    CON = "CON"
    DES = "DES"
    PRE = "PRE"
    PER = "PER"
    INT = "INT"
    SUE = "SUE"
    SKILL = "skill"
    SKILLS = "skills"
    MODIFIER = "modifier"
    MODIFIERS = "modifiers"
    WEAPON = "weapon"
    WEAPONS = "weapons"
    VALUE = "value"
    MARKS = "marks"
    BAG = "bag"
    PEQUIS = "pequis"
    NOTES = "notes"
    PUBLIC = "public"
    PLAYER_STORY = "player_story"
    MASTERS = "masters"
    SKIP = "skip"

    @property
    def is_characteristic(self) -> bool:
        """Return whether the column holds one of the seven characteristics."""
        return self.isupper()

    @property
    def readers(self) -> Readers | None:
        """Return who reads the column, or None if it is not story."""
        return next((readers for readers, role in STORY.items() if role is self), None)


LISTS = (Role.SKILLS, Role.MODIFIERS, Role.WEAPONS)
STORY = {Readers.PUBLIC: Role.PUBLIC, Readers.PLAYER: Role.PLAYER_STORY, Readers.MASTERS: Role.MASTERS}


class Header(NamedTuple):
    """What a header says of its column.

    `role` is None when only the cells can tell, and one that is not `sure` gives way to them or to a better column.
    `name` is the header without its mark and asides.
    """

    role: Role | None
    name: str
    marked: bool = False
    sure: bool = True


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})".replace("~", "(?: (?:de|del|el|la|tu|of|the|your|s))* "))


_CHARACTER = "(?:personajes?|characters?|pjs?|pnjs?|pcs?|npcs?)"
_PLAYER = "(?:jugador(?:a|es|as| a| es| ra| x)?|players?|participantes?|participants?|interprete)"
# In order, against the header's plain words. `~` is a space and any articles.
_PATTERNS = [
    (
        Role.NAME,
        True,
        _whole(
            f"(?:(?:tu|your) )?{_CHARACTER}(?:~(?:name|nombre)| pnj| npc)?|(?:.* )?(?:nombre|name|llama)~{_CHARACTER}"
            f"|what is your {_CHARACTER}~(?:name|called)"
        ),
    ),
    (
        Role.PLAYER,
        True,
        _whole(
            f"(?:(?:nombre|name)~)?{_PLAYER}(?:~name| (?:o )?{_PLAYER})?|nombre real|real name|jugad[oa] por|played by"
            "|interpretad[oa] por|quien lo juega"
        ),
    ),
    (
        Role.NAME,
        False,
        _whole(
            "(?:tu |your |full )?(?:nombres?|names?)(?: completo| y apellidos?)?|como te llamas|nombre name|name nombre"
        ),
    ),
    (
        Role.PEQUIS,
        True,
        _whole(
            "(?:(?:n|no|num|numero|total)~)?pequis?(?: .*)?|pxs?|p x|xp|exp|(?:puntos~)?experiencia|experience points"
        ),
    ),
    (Role.PEQUIS, False, _whole("experience")),
    (
        Role.BAG,
        True,
        _whole(
            "(?:(?:n|no|num|numero|number|total|cantidad)~)?(?:gominolas?|sweets|chuches|caramelos)|bag size|bolsas"
        ),
    ),
    (Role.NOTES, True, _whole("notas~ficha|sheet notes")),
    (Role.MARKS, False, _whole("fatiga|fatigue|marcas(?:~fatiga)?|(?:rasgos )?marcad[oa]s|(?:fatigue )?marks|marked")),
    (
        Role.VALUE,
        False,
        _whole(
            "(?:nivel|level|valor|value|bonus|bono|bonificador|ataque|attack|dano|damage|multiplicador|multiplier)"
            "(?:~(?:habilidad|skill|arma|weapon|dano|ataque))?(?: [0-9]+)?"
            "|(?:skill|weapon) (?:[0-9]+ )?(?:level|damage)"
        ),
    ),
    (
        # About people and bookings, and apt to hold small numbers.
        Role.SKIP,
        True,
        _whole(
            "(?:n|no|nr|nro|num|numero|number|id|orden|order|fila|row|index|indice|cuant[oa]s|how many|total|suma|sum)"
            "(?: [0-9]+)?|(?:n|no|nro|num|numero|number|cuant[oa]s|how many|id|total|suma|talla) .*"
            f"|(?:edad|age)~(?:{_PLAYER}|{_CHARACTER}|anos|years|real|hij.*|nin.*)"
            f"|(?:tu|your|{_PLAYER}(?: s)?) (?:edad|age)"
            "|.*(?:alerg|allerg|intoleran|celiac|coeliac|diabet|vegetarian|vegan|acompanante|telefono~contacto).*"
            "|anos|years|marca temporal|timestamp|hora|time|dia|day|tel|tlf|tfno|mobile|dni|nif|cp|codigo postal"
            "|habitacion|cama|litera|mesa|equipo|team|turno|noches|nights|room|bed|table|plazas|dieta|diet|menu"
            "|pagado|pago|paid|cuota|fee|precio|price|confirmado|confirmed|asiste|attending|ninos|children|guests"
        ),
    ),
]
_BY_LABEL = {Label.BALANCE: Role.BAG, Label.FULL_BALANCE: Role.BAG, Label.COUNTER: Role.SKIP, Label.FACT: Role.SKIP}
_BY_SECTION = {
    Section.INNATE: Role.SKILLS,
    Section.SKILLS: Role.SKILLS,
    Section.MODIFIERS: Role.MODIFIERS,
    Section.WEAPONS: Role.WEAPONS,
}
ONE_OF = {Role.SKILLS: Role.SKILL, Role.MODIFIERS: Role.MODIFIER, Role.WEAPONS: Role.WEAPON}
_USUAL_SKILLS = _whole(
    "atletismo|pelea|esquivar|esgrima|punteria|sigilo|labia|medicina|cerrajeria|trato con animales"
    "|athletics|brawling|dodging|fencing|stealth"
)

_MARK = re.compile(r"\(\*\)|^\*|\*(?=\s*(?:$|[(\[]))")
_RANGE = re.compile(r"\s*[(\[](?:de |from )?0 ?(?:[-–/]|a|al|to|\.\.) ?4[)\]]", re.I)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_IN_GROUP = re.compile(r"([^\[:]+)(?::? ?\[(.+)\]|: (.+))")
_AFTER_DASH = re.compile(r"(\w+) [-–—/>] (\D.*)")
_LEVEL_OF = re.compile(r"(?:nivel|level) (?:de|en|of|in) (\D.*)|(.+) \((?:nivel|level|habilidad|skill)\)", re.I)
_KIND_BESIDE = re.compile(
    r"(?:mod\.?|modificador|modifier) (?!de |of )(\D.*)|(.+) \((?:mod\.?|modificador|modifier)\)", re.I
)


def names_a_skill(header: Header) -> bool:
    """Return whether the header alone shows a skill: by its group, a fatigue mark, or being a usual one."""
    return header.role is Role.SKILL or header.marked or bool(_USUAL_SKILLS.fullmatch(" ".join(_words(header.name))))


def group_role(words: str) -> Role | None:
    """Return the kind of list that a heading such as `Habilidades` or `Arma 2` stands over."""
    words = words.rstrip("0123456789 .:")
    section = Section.MODIFIERS if fold(words) in ("mod", "mods") else heading_of(words)
    return _BY_SECTION.get(section) if section else None


def read_header(text: str) -> Header:
    """Return what the text of a header says of its column."""
    return _read_header(" ".join(text[:LONGEST_HEADER].split()))


@lru_cache(maxsize=4096)
def _read_header(text: str) -> Header:
    plain, readers = split_tag(text)
    if readers:
        return Header(STORY[readers], plain)
    text = unescape_cell(text)
    if quoted := split_backticks(text):
        return Header(Role.SKILL, quoted[0], "*" in quoted[1])
    name = _RANGE.sub("", _MARK.sub("", text)).strip().rstrip(":").strip()
    marked = bool(_MARK.search(text))
    # A form's grid question gives `Habilidades [Atletismo]`.
    if (found := _IN_GROUP.fullmatch(name)) and (header := _in_group(found[1].strip(), found[2], found[3])):
        return header._replace(marked=marked or header.marked)
    if (found := _AFTER_DASH.fullmatch(name)) and group_role(found[1]) is Role.SKILLS:
        return _read_header(f"{found[1]} [{found[2]}]")._replace(marked=marked)
    if found := _KIND_BESIDE.fullmatch(name):
        return Header(Role.MODIFIER, found[1] or found[2])
    role, sure = _role_of(name)
    if role is None and (found := _LEVEL_OF.fullmatch(name)):
        return _read_header(found[1] or found[2])._replace(marked=marked)
    return Header(role, name, marked, sure)


def _in_group(question: str, bracketed: str | None, after_colon: str | None) -> Header | None:
    """Return the header for one item of a question such as `Habilidades [Sigilo]`. `Conducir [moto]` is none."""
    inner, words = _read_header((bracketed or after_colon or "").strip()), _words(question)
    group = group_role(question)
    if bracketed and not group and any(map(str.isalpha, inner.name)):
        group = next(filter(None, (group_role(word) for word in words if not may_be_trait(word))), None)
    asks = bracketed and (len(words) > 3 or "?" in question or words[:1] in (["nivel"], ["level"], ["niveles"]))
    if inner.role and inner.role.is_characteristic and (group or asks):
        return inner
    if group:
        return Header(ONE_OF[group], inner.name, inner.marked)
    return inner if asks and inner.role is None and _role_of(question)[0] is not Role.SKIP else None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(map(fold, name.split())))


def _role_of(name: str) -> tuple[Role | None, bool]:
    main = _words(_ASIDE.sub(" ", name))
    # `Fuerza (FUE)` and `FUE - Fuerza` are one characteristic; `Percepción (oído)` is a skill.
    codes = {characteristic_named(word) for word in _words(name)}
    if len(codes) == 1 and (code := codes.pop()):
        return Role(code), True
    if name and not _words(name):
        return Role.SKIP, True
    for words in (" ".join(_words(name)), " ".join(main)):
        for role, sure, pattern in _PATTERNS:
            if pattern.fullmatch(words):
                return role, sure
    if listed := group_role(name):
        return listed, fold(name) in ("habilidades", "skills")
    if heading_of(name) in (Section.NOTES, Section.GEAR) and not may_be_trait(name):
        return Role.SKIP, True
    label = label_of(name, Game.GOMINOLAS) or label_of(" ".join(main), Game.GOMINOLAS)
    if label in _BY_LABEL:
        return _BY_LABEL[label], True
    return next(filter(None, map(group_role, main)), None), False


def header_score(cells: Iterable[str]) -> int:
    """Score how much a row looks like the headers: one for each role that it names, and two for the name."""
    headers = map(read_header, islice((cell for cell in cells if cell and not cell[0].isdigit()), _MOST_SCORED))
    roles = {each.role for each in headers if each.role and (each.sure or each.role is Role.NAME)} - {Role.SKIP}
    return len(roles) + (Role.NAME in roles)
