import pytest
from bs4 import BeautifulSoup

from potra.table.models import Balance, Character
from tests.support.tables import Person, seat

ROSTER = """Personaje;Jugador;FUE;CON;DES;SUE;Cerrajería;Pequis;Gominolas;Teléfono;Alergias
Begoña;Ana Ruiz;2;2;3;1;2;;12;600111222;cacahuetes
Íñigo;Luis Gil;3;1;1;2;;5;;600333444;
"""


class Live:
    """A Gominolas game with nobody in it yet."""

    def __init__(self):
        self.master = Person.master("organiser")
        self.game = self.master.post("/games", name="La casona", system="gominolas")["id"]
        self.path = f"/games/{self.game}"

    def load(self, cells=ROSTER, **more):
        return self.master.post(f"{self.path}/roster", cells=cells, **more)

    @property
    def ids(self):
        return dict(Character.objects.filter(game=self.game).values_list("name", "id"))

    def balances(self, name):
        return dict(Balance.objects.filter(character=self.ids[name]).values_list("kind", "amount"))

    def seat(self, name):
        return seat(self.master, self.ids[name], f"Player of {name}")

    def act(self, name, **effort):
        scene = self.master.post(f"{self.path}/scenes", title="El patio")["id"]
        return self.master.post(f"/scenes/{scene}/actions", character=self.ids[name], **effort)

    def obstacle(self, difficulty=8):
        return self.master.post(f"{self.path}/obstacles", name="La cancela", difficulty=difficulty)


@pytest.fixture
def empty(db):
    return Live()


@pytest.fixture
def live(empty):
    empty.load()
    return empty


@pytest.fixture
def filled():
    """What a browser would send from the page's form that has a field called `having`."""

    def read(page, having):
        form = BeautifulSoup(page, "html.parser").find(attrs={"name": having}).find_parent("form")
        ticked = [x for x in form("input") if x.get("type") not in ("checkbox", "radio") or x.has_attr("checked")]
        values = {}
        for each in ticked:
            values.setdefault(each["name"], []).append(each.get("value", ""))
        return values | {each["name"]: each.find(selected=True)["value"] for each in form("select")}

    return read
