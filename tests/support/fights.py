"""A gunfight: the fixed cast, armed, against a group of macutes."""

from dataclasses import dataclass

from tests.support import cast
from tests.support.tables import Table

MACUTE = """Nombre: Macute
Combate 2, Disparo 2, Músculos 2, Reflejos 1
Defensa 1, Armadura 1
Pupas 6
Armas:
Fusil 1d6 (disparo)
"""
ARMED = {
    "hero": cast.CHISPAS + "Habilidades: Defensa 2\nPupas 10\nArmas:\nPistola 2d6 (disparo)\n",
    "foe": cast.BIGOTES + "Pupas 12\nArmas:\nBate 1d6 (largo)\n",
}


@dataclass
class Gunfight:
    """The hero has Reflejos 3 and shoots with 4 dice, the foe 2 and strikes with 4, and each macute 1 and 2."""

    table: Table
    group: str
    macutes: list[str]

    def __getattr__(self, name):
        return getattr(self.table, name)

    def at(self, route):
        return f"/scenes/{self.scene}/{route}"

    def start(self, **options):
        fighters = [self.hero, self.foe, *self.macutes]
        return self.master.post(self.at("rounds"), characters=fighters, **{"declared": True, **options})["fight"]

    def declare(self, person, action="dodge", **body):
        return person.post(self.at("declarations"), action=action, **body)

    def refused(self, person, action="dodge", **body):
        return person.refused(self.at("declarations"), action=action, **body)

    def shoot(self, target, **body):
        return self.declare(self.player, "attack", target=target, weapon="Pistola", **body)

    def volley(self, *targets):
        return self.declare(self.master, "attack", group=self.group, targets=list(targets), weapon="Fusil")

    def all_dodge(self):
        return self.declare(self.master, group=self.group)

    def fight(self, person=None):
        return (person or self.master).get(self.at("rounds"))["fight"]

    def seen(self, key, person=None):
        """One key of each fighter, in acting order."""
        return [each[key] for each in self.fight(person)["order"]]

    def last(self, kind, person=None):
        return [each for each in self.entries(person or self.master) if each["kind"] == kind][-1]

    def rewrite(self, character, sheet):
        self.master.post(f"/characters/{character}/sheet", sheet=sheet)


def arm(table, count=2, **group):
    made = table.master.post(f"/games/{table.game}/groups", sheet=MACUTE, count=count, **group)
    gunfight = Gunfight(table, made["id"], made["characters"])
    for name, sheet in ARMED.items():
        gunfight.rewrite(getattr(table, name), sheet)
    return gunfight
