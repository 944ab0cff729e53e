"""Invented characters and obstacles, ordinary and awkward."""

from dataclasses import replace
from itertools import product
from random import Random

from potra.formats.kit import KitCharacter, KitObstacle
from potra.formats.roster.template import usual_story
from potra.gominolas import CHARACTERISTICS, Modifier, Sheet, Trait, Weapon

TITLE = "La última cena en Villa Regaliz"
NAMES = [
    *("Begoña", "Íñigo", "Don Anselmo", "Sor Tecla", "Úrsula"),
    *("Ñuño", "Capitán Ruibarbo", "Maese Pío", "Doña Urraca", "Zoe"),
]
NICKNAMES = ["del Páramo", "«Tres Dedos»", "de la Torre Vieja", "Malaspulgas"]
SKILLS = [
    *("Pelea", "Esquivar", "Esgrima", "Armas de fuego", "Atletismo", "Trato con animales", "Sigilo", "Labia"),
    *("Medicina", "Ocultismo", "Cerrajería", "Historia", "Rastrear", "Etiqueta", "Intimidar", "Cocina", "Montar"),
    *("Nadar", "Disfraz", "Tasación", "Leyes", "Música", "Callejeo", "Idiomas", "Mecánica", "Juego", "Seducción"),
    *("Supervivencia", "Primeros auxilios", "Herbolario"),
]
WEAPONS = (Weapon("Sartén", 1, 2), Weapon("Sable", 2, 3), Weapon("Trabuco", -1, 5), Weapon("Daga", 0, 2))
MODIFIERS = (Modifier("Garfio", 1), Modifier("Ganzúas finas", 2), Modifier("Cojera", -1))


def invented(count, *, online=False):
    chance = Random(count)
    names = [" ".join(each) for each in product(NAMES, NICKNAMES)]
    cast = []
    for index in range(count):
        skills = chance.sample(SKILLS[:4], chance.randint(0, 3)) + chance.sample(SKILLS[4:], chance.randint(2, 6))
        sheet = Sheet(
            names[index % 40] + (f" {index // 40 + 1}" if index >= 40 else ""),
            tuple(Trait(name, chance.randint(0, 4), chance.random() < 0.2) for name in [*CHARACTERISTICS, *skills]),
            chance.randint(6, 24),
            tuple(chance.sample(MODIFIERS, chance.randint(0, 2))),
            tuple(chance.sample(WEAPONS, chance.randint(0, 2))),
        )
        code = f"7K2M-Q9XW-{index:04}" if online else None
        cast.append(KitCharacter(sheet, f"Jugadora {index + 1}", code, code and f"https://potra.example/i/{code}"))
    return cast


def with_stories(cast):
    """The same characters, each with 6,000 characters of story for its player."""
    chance = Random(0)
    words = [
        "la",
        "noche",
        "en",
        "que",
        "tu",
        "tío",
        "heredó",
        "el",
        "faro",
        "nadie",
        "creyó",
        "aquella",
        "historia",
        "de",
        "cañones",
        "y",
        "regaliz",
    ]

    def prose(length):
        endings = chance.choices([". ", ". ", ".\n\n"], k=length // 40)
        sentences = (" ".join(chance.choices(words, k=14)).capitalize() + ending for ending in endings)
        return "".join(sentences)[:length].strip()

    def story(number):
        own = [prose(length) for length in (200, 3_800, 700, 500, 780)]
        return usual_story(*own, "Una llave", f"Bando {number % 5}", f"Trama {number % 9}: {prose(120)}", prose(300))

    return [replace(each, story=story(number)) for number, each in enumerate(cast)]


TRAITS = tuple(Trait(code, 4, code == "DES") for code in CHARACTERISTICS)
THIRTY = TRAITS + tuple(Trait(name, index % 4 + 1, index % 7 == 1) for index, name in enumerate(SKILLS))
LONG = ("Doña María de las Mercedes Fernández de Córdoba y Álvarez de Toledo, " * 3)[:200]
AWKWARD = [
    KitCharacter(Sheet("Treinta", THIRTY, 20, MODIFIERS[:1], WEAPONS[:1]), "Jugador 1", "7K2M-Q9XW-4HBD"),
    KitCharacter(Sheet(LONG, THIRTY, 70, MODIFIERS, WEAPONS), LONG, "W" * 24, "https://potra.example/" + "x" * 128),
    KitCharacter(Sheet("W" * 200, (Trait("Pelea " + "W" * 194, 4), Trait("Esquivar" + "W" * 192, 1, True)), 10**6)),
    KitCharacter(Sheet("Arsenal", THIRTY[:11], 500, (), tuple(Weapon(f"Arma {n}", n, n) for n in range(1, 26)))),
    KitCharacter(
        Sheet("Łukasz Ζωή Жанна 李 🐉 <b>&amp;", TRAITS, 0, notes=("Lleva una carta\nsin abrir.",)), hit_points=7
    ),
    KitCharacter(
        Sheet("Extremos", THIRTY[:11], 3, (Modifier("M" * 200, -(10**6)),), (Weapon("W" * 200, -(10**6), 10**6),)),
        hit_points=-(10**6),
    ),
    KitCharacter(Sheet()),
]
OBSTACLES = [
    KitObstacle("La puerta del sótano", 17, "Roble viejo y un cerrojo oxidado.\nFUE + Atletismo, o DES + Cerrajería."),
    KitObstacle(
        "El diario cifrado", 23, "INT + Idiomas. Faltan páginas.", "4HBD-7K", "https://potra.example/o/4HBD-7K"
    ),
    KitObstacle("La tapia", 29, "Tres metros, con cristales arriba.", "9XWQ-2M"),
    KitObstacle(LONG, -(10**6), "Una descripción sin fin. " * 200),
]
