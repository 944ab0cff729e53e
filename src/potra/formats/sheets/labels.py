"""The words that give a sheet its structure, in Spanish and English."""

import re
from enum import Enum, auto
from functools import lru_cache

from potra.fanhunter import ATTRIBUTES
from potra.gominolas import characteristic_named
from potra.names import fold

LONGEST_LABEL = 60


class Game(Enum):
    """The game whose sheet is being read. The value is its name in messages."""

    FANHUNTER = "Fanhunter"
    GOMINOLAS = "Sistema Gominolas"


class Label(Enum):
    """What a known word on a sheet stands for, such as the name or the potra."""

    NAME = auto()
    BALANCE = auto()  # the potra or the sweets that are left
    FULL_BALANCE = auto()
    COUNTER = auto()
    FACT = auto()
    INNATE = auto()  # an attribute or a characteristic


class Section(Enum):
    """The part of a sheet that a heading opens. `TOP` is what comes before any."""

    TOP = auto()
    INNATE = auto()
    SKILLS = auto()
    POWERS = auto()
    MODIFIERS = auto()
    WEAPONS = auto()
    COUNTERS = auto()
    FACTS = auto()
    GEAR = auto()
    NOTES = auto()


def _folds(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split(",")))


POOL = _folds(
    "potra, dados de potra, dados potra, puntos de potra, reserva de potra, potra actual, potra restante, "
    "potra disponible, potra dice, potra left, potra pool, pool, luck dice, luck pool, current potra"
)
BAG = _folds(
    "gominolas, bolsa, bolsa de gominolas, gominolas restantes, gominolas actuales, gominolas en la bolsa, chuches, "
    "sweets, bag, bag of sweets, sweets left, candies, gummies"
)
_FULL_POOL = _folds("potra inicial, potra máxima, potra max, potra total, starting potra, max potra, full potra")
_FULL_BAG = _folds("gominolas iniciales, bolsa inicial, starting sweets, starting bag")
_SHARED = {
    Label.NAME: _folds(
        "nombre, personaje, narizón, narizona, pj, pnj, nombre del personaje, nombre de personaje, nombre del pj, "
        "nombre del narizón, nombre completo, name, character, character name, full name"
    ),
    Label.COUNTER: _folds(
        "pupas, pupa, pequis, pequi, md, mds, euros, pesetas, créditos, monedas, ahorros, herida, wound, credits, "
        "px, pxs, pasta, dinero, experiencia, puntos de experiencia, exp, vida, puntos de vida, pv, "
        "pvs, pg, puntos de golpe, heridas, gominolas de suerte, gominolas de la suerte, wounds, xp, experience, "
        "experience points, money, cash, hit points, hp, luck sweets"
    ),
    Label.FACT: _folds(
        "edad, altura, estatura, peso, jugador, jugadora, jugador/a, nombre del jugador, nombre de la jugadora, "
        "nombre real, arquetipo, alias, apodo, mote, sexo, género, raza, especie, profesión, ocupación, "
        "concepto, clase, "
        "nivel, ojos, color de ojos, pelo, color de pelo, cabello, talla, nacionalidad, origen, nacimiento, "
        "fecha de nacimiento, año de nacimiento, lugar de nacimiento, año, fecha, residencia, dirección, teléfono, "
        "móvil, correo, email, e-mail, grupo, facción, bando, célula, campaña, partida, sesión, capítulo, página, "
        "versión, animador, animadora, máster, director, frase, lema, cita, total, puntos, puntos totales, hijos, "
        "age, height, weight, player, player name, real name, archetype, nickname, sex, gender, race, species, "
        "profession, occupation, concept, class, level, eyes, hair, nationality, origin, born, date of birth, "
        "birthplace, year, date, address, phone, group, faction, campaign, game, session, chapter, page, "
        "motto, points, "
        "coste, alcance, duración, daño, cost, range, duration, damage, "  # said of a power
        "mensajes, registrado, ubicación, posts, joined, location"  # what a forum puts beside a post
    ),
}
_LABELS = {
    game: {word: label for label, words in (_SHARED | own).items() for word in words}
    for game, own in {
        # The other game's balance is no trait either.
        Game.FANHUNTER: {
            Label.COUNTER: _SHARED[Label.COUNTER] | BAG - {"bolsa"} | _FULL_BAG,
            Label.BALANCE: POOL | {"luck"},
            Label.FULL_BALANCE: _FULL_POOL,
            Label.INNATE: frozenset(map(fold, ATTRIBUTES)),
        },
        Game.GOMINOLAS: {
            Label.COUNTER: _SHARED[Label.COUNTER] | POOL | _FULL_POOL,
            Label.BALANCE: BAG,
            Label.FULL_BALANCE: _FULL_BAG,
        },
    }.items()
}
_HEADINGS = {
    word: section
    for section, words in {
        Section.TOP: "ficha, ficha de personaje, hoja de personaje, character sheet, fanhunter, sistema gominolas",
        Section.INNATE: "atributos, atributo, características, característica, rasgos, estadísticas, attributes, "
        "attribute, characteristics, characteristic, traits, trait, rasgo, stats",
        Section.SKILLS: "habilidades, habilidad, skills, skill, abilities",
        Section.POWERS: "poderes, superpoderes, poder, powers, superpowers, power",
        Section.MODIFIERS: "modificadores, modificador, talentos, especialidades, herramientas, modifiers, modifier, "
        "talents, specialities, tools",
        Section.WEAPONS: "armas, arma, armamento, weapons, weapon",
        Section.COUNTERS: "contadores, counters",
        Section.FACTS: "datos, datos personales, details, facts",
        Section.GEAR: "equipo, equipamiento, inventario, objetos, posesiones, pertenencias, mochila, equipment, gear, "
        "inventory, items",
        Section.NOTES: "notas, nota, historia, trasfondo, biografía, descripción, personalidad, aspecto, apariencia, "
        "observaciones, comentarios, contactos, objetivos, secretos, ventajas, desventajas, "
        "coñas, taras, defectos, manías, "
        "notes, note, history, background, backstory, biography, description, personality, appearance, contacts, goals",
    }.items()
    for word in _folds(words)
}
_ALSO_TRAITS = _folds(
    "historia, history, armas, arma, weapons, poder, power, herramientas, tools, contactos, contacts, apariencia, "
    "appearance, aspecto, personalidad, personality, habilidad, secretos"
)
_QUALIFIER = re.compile(
    r"(?:ganad|gastad|acumulad|maxim|comid)[oa]s?|(?:total|actual)(?:es)?|restantes?|inicial(?:es)?|max\.?|earned|spent"
)
_WORDS_ASIDE = re.compile(r"\([^\d()]*\)$|\.")
_BRACKETED = re.compile(r"([^(\[]*+)[(\[]([^()\[\]]*+)[)\]]")


def label_of(name: str, game: Game) -> Label | None:
    """Return what `name` stands for, or None if it could be any skill's."""
    return _label_of(name, game) if len(name) <= LONGEST_LABEL else None


@lru_cache(maxsize=1024)
def _label_of(name: str, game: Game) -> Label | None:
    name = without_aside(name, game)
    if game is Game.GOMINOLAS and characteristic_named(name):
        return Label.INNATE
    labels = _LABELS[game]
    first, _space, last = name.rpartition(" ")
    qualified = _QUALIFIER.fullmatch(fold(last)) and labels.get(fold(first)) in (Label.COUNTER, Label.BALANCE)
    # `Pasta (Md)` and `P.X.` are counters too.
    qualified = qualified or labels.get(fold(_WORDS_ASIDE.sub("", name))) is Label.COUNTER
    return labels.get(fold(name), Label.COUNTER if qualified else None)


def without_aside(name: str, game: Game) -> str:
    """Return a label such as `Fuerza (FUE)` without its aside. `Combate (espada)` is a skill, and keeps it."""
    found = _BRACKETED.fullmatch(name)
    if not found:
        return name.rstrip(".") if characteristic_named(name.rstrip(".")) and game is Game.GOMINOLAS else name
    main, aside = found[1].strip(), found[2].strip()
    label = label_of(main, game)
    if label is Label.INNATE:
        same = characteristic_named(main) and characteristic_named(main) == characteristic_named(aside)
        return main if same or (aside and fold(main).startswith(fold(aside))) else name
    return main if label and label is not Label.COUNTER and label is not Label.FACT else name


def heading_of(words: str) -> Section | None:
    """Return the section that these words open, with or without an aside such as `(20 puntos)`."""
    return _heading_of(words) if len(words) <= LONGEST_LABEL else None


@lru_cache(maxsize=1024)
def _heading_of(words: str) -> Section | None:
    found = _BRACKETED.fullmatch(words)
    return _HEADINGS.get(fold(found[1] if found else words))


def may_be_trait(heading: str) -> bool:
    """Return whether a heading's word is as good a name for a skill, as `Historia` is."""
    return fold(heading.partition("(")[0]) in _ALSO_TRAITS
