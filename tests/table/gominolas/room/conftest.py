import pytest

from potra.table.gominolas import story_release
from tests.support.tables import Person, answered, call


@pytest.fixture
def import_story(gm):
    """`import_story(Objetos={"Begoña": "Llave"})` imports those columns for the two players' characters."""

    def run(**columns):
        rows = [[name, *(cells.get(name, "") for cells in columns.values())] for name in ("Begoña", "Íñigo")]
        lines = [["Personaje", *columns], *rows]
        gm.master.post(f"/games/{gm.game}/roster", cells="\n".join("\t".join(each) for each in lines))

    return run


@pytest.fixture
def release(gm):
    return lambda: story_release.set_release(gm.master.caller, gm.game, released=True)


@pytest.fixture
def other_master(gm):
    code = gm.master.post(f"/games/{gm.game}/invites", role="master")["code"]
    return Person(answered(call("POST", f"/invites/{code}/accept", {"name": "Olga"}))["token"])
