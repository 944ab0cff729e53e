"""Running an adventure for another group copies what was prepared, and nothing that was played."""

import io
import json
from zipfile import ZipFile

import pytest

from potra.table.audit import verify
from potra.table.models import Character, Game
from tests.guard.games import picture, upload
from tests.support import cast
from tests.support.tables import seat
from tests.table.play.test_material import add, reveal


def again(table, **more):
    game = table.master.post(f"/games/{table.game}/run-again", name="Otra vez", **more)["id"]
    assert verify(Game.objects.get(pk=game)).differences == []
    return game


def listed(person, game, what):
    return person.get(f"/games/{game}/{what}")[what]


def archive_of(person, game):
    with ZipFile(io.BytesIO(person.call("GET", f"/games/{game}/archive").getvalue())) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode()


def test_the_copy_has_the_preparation_and_nothing_of_the_party_or_the_play(fh):
    master = fh.master
    second = master.post(f"/games/{fh.game}/scenes", title="El final")["id"]
    master.post(f"/scenes/{second}/notes", master_notes="Era el mayordomo")
    master.post(f"/scenes/{fh.scene}/edit", closed=True)
    master.post(f"/games/{fh.game}/cover", synopsis="Llueve mucho")
    master.post(f"/characters/{fh.npc}/description", description="Bigotudo", master_notes="Es bueno")
    master.post(
        f"/games/{fh.game}/groups", sheet="Nombre: Macute\nJugador: Pablo\nCombate 2\nPotra 3\nPupas 9/9", count=2
    )
    upload(master, f"/characters/{fh.npc}/portrait", picture())
    upload(fh.player, f"/characters/{fh.hero}/portrait", picture())
    reveal(fh, add(fh, "Secreto", drawn=True, readers=[fh.hero]), second)
    add(fh, "Reglas", readers="everyone", pinned=True)
    fh.player.post(f"/scenes/{second}/posts", text="Jugado")
    macute = Character.objects.get(name="Macute 1").id
    master.post(f"/characters/{macute}/corrections", amount=0)
    master.post(f"/characters/{macute}/awards", amount=-4, counter="Pupas")
    master.post(f"/characters/{fh.npc}/retire")

    game = again(fh)
    everything = archive_of(master, game)
    for kept in ("Era el mayordomo", "Llueve mucho", "Bigotudo", "Es bueno"):
        assert kept in everything
    for left in ("Pablo", "Rosa", "Chispas", "Jugado", fh.game, fh.npc, fh.hero, second):
        assert left not in everything
    copies = Character.objects.filter(game=game).order_by("name")
    assert [(each.npc, each.retired, each.group and each.group.game_id) for each in copies] == [
        (True, False, None), (True, False, game), (True, False, game)
    ]  # fmt: skip
    fresh = master.get(f"/characters/{copies[1].id}")
    assert (fresh["balance"], fresh["counters"]["Pupas"]) == (3, 9)

    newcomer = seat(master, master.post(f"/games/{game}/characters", sheet=cast.CHISPAS)["id"], "Nuria")
    assert [(each["title"], each["closed"]) for each in listed(newcomer, game, "scenes")] == [("La escena", False)]
    assert [(each["title"], each["pinned"]) for each in listed(newcomer, game, "material")] == [("Reglas", True)]
    assert fh.player.call("GET", f"/games/{game}").status_code == 404
    master.post(f"/games/{fh.game}/delete", confirm="La partida")
    for shown in (copies[0].portrait, listed(master, game, "material")[1]["pictures"][0]["id"]):
        assert master.call("GET", f"/pictures/{shown}").status_code == 200


def test_scenes_can_stay_open_but_a_limited_one_is_never_opened(fh):
    fh.master.post(f"/games/{fh.game}/scenes", title="Abierta")
    fh.master.post(f"/games/{fh.game}/scenes", title="Aparte", cast=[fh.hero])
    assert [each["cast"] for each in listed(fh.master, again(fh, hide_scenes=False), "scenes")] == [None, None, []]


def test_a_live_games_obstacles_and_items_start_afresh(gm):
    master = gm.master
    gate = master.post(f"/games/{gm.game}/obstacles", name="Verja", difficulty=5, description="Alta")["id"]
    master.post(f"/obstacles/{gate}/reveal")
    for name, holder in (("Llave", gm.npc), ("Daga", gm.hero)):
        item = master.post(f"/games/{gm.game}/items", name=name, holder=holder)["id"]
        master.post(f"/items/{item}/handover", to=gm.foe)
    game = Game.objects.get(pk=again(gm))
    assert list(game.obstacles.values_list("name", "difficulty", "revealed")) == [("Verja", 5, False)]
    assert dict(game.items.values_list("name", "holder")) == {"Llave": game.characters.get().id, "Daga": None}
    assert "Alta" in json.dumps(master.get(f"/seats/{game.seats.get().id}/erasure"))


@pytest.mark.parametrize("name", ["Otra vez", " "])
def test_a_form_sent_twice_makes_one_game_and_a_refused_one_none(fh, name):
    for _again in range(2):
        fh.master.browser.post(f"/games/{fh.game}/run-again", {"name": name, "key": "k"})
    assert Game.objects.count() == 1 + bool(name.strip())


def test_a_master_who_cannot_create_games_is_refused(fh):
    guest = fh.outsider
    code = fh.master.post(f"/games/{fh.game}/invites", role="master")["code"]
    guest.post(f"/invites/{code}/accept", name="Eva")
    guest.account.can_create_games = False
    guest.account.save()
    assert guest.refused(f"/games/{fh.game}/run-again", name="Mía") == (403, "forbidden")


def test_free_characters_are_offered_again_but_not_those_that_the_master_has_played(fh):
    free, played = (
        fh.master.post(f"/games/{fh.game}/characters", sheet=f"Nombre: {name}\nPotra 4")["id"]
        for name in ("Libre", "Jugada")
    )
    upload(fh.master, f"/characters/{free}/portrait", picture())
    fh.master.post(f"/characters/{free}/awards", amount=3)
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Hola", character=played)
    (copy,) = Character.objects.filter(game=again(fh), npc=False)
    assert (copy.name, fh.master.get(f"/characters/{copy.id}")["balance"]) == ("Libre", 4)
    assert fh.master.call("GET", f"/pictures/{copy.portrait}").status_code == 200
