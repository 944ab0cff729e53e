def titles(person, table):
    return [each["title"] for each in person.get(f"/games/{table.game}/scenes")["scenes"]]


def test_scenes_keep_the_masters_order(fh):
    second, third = (fh.master.post(f"/games/{fh.game}/scenes", title=title)["id"] for title in ("Dos", "Tres"))
    fh.master.post(f"/scenes/{third}/move", before=fh.scene)
    assert titles(fh.player, fh) == ["Tres", "La escena", "Dos"]
    fh.master.browser.post(f"/scenes/{fh.scene}/move", {"before": ""})
    assert titles(fh.player, fh) == ["Tres", "Dos", "La escena"]
    page = fh.master.page(f"/games/{fh.game}/scenes")
    assert page.index("Tres") < page.index("Dos") < page.index("La escena")
    assert fh.player.refused(f"/scenes/{second}/move", before=None) == (403, "forbidden")


def test_nothing_starts_in_a_closed_scene_but_what_was_pending_can_end(fh, dice):
    post = fh.player.post(f"/scenes/{fh.scene}/posts", text="Hola")["id"]
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="sigilo", difficulty=4)["id"]
    assert fh.master.post(f"/scenes/{fh.scene}/edit", closed=True)["closed"]
    assert fh.player.refused(f"/scenes/{fh.scene}/posts", text="Hola") == (403, "forbidden")
    assert fh.player.refused(f"/entries/{post}/edit", text="Adiós") == (403, "forbidden")
    assert 'name="text"' not in fh.player.page(f"/scenes/{fh.scene}")
    dice(2, 2)
    fh.player.post(f"/checks/{check}/roll")
    fh.master.browser.post(f"/scenes/{fh.scene}/settings", {"title": "Otra vez", "reach": "all"})
    fh.player.post(f"/scenes/{fh.scene}/posts", text="Hola")
    assert titles(fh.player, fh) == ["Otra vez"]


def test_a_limited_scene_exists_only_for_its_cast(gm):
    opened = gm.master.browser.post(
        f"/games/{gm.game}/scenes/new", {"title": "Sótano", "reach": "some", "cast": gm.hero}
    )
    scene = opened.url.rpartition("/")[2]
    post = gm.player.post(f"/scenes/{scene}/posts", text="Qué oscuro")["id"]
    assert (titles(gm.player, gm), titles(gm.rival, gm)) == (["La escena", "Sótano"], ["La escena"])
    assert gm.rival.call("GET", f"/entries/{post}").status_code == 404
    assert gm.player.refused(f"/scenes/{scene}/posts", text="Ven", recipients=[gm.foe]) == (422, "bad_input")
    assert gm.master.post(f"/scenes/{scene}/edit", title="Cripta")["cast"][0]["id"] == gm.hero
    gm.master.post(f"/scenes/{scene}/edit", cast=[gm.foe])
    assert [person.call("GET", f"/entries/{post}").status_code for person in (gm.player, gm.rival)] == [404, 200]
    assert gm.master.post(f"/scenes/{scene}/edit", cast=None)["cast"] is None
    assert titles(gm.player, gm) == ["La escena", "Cripta"]


def test_nobody_is_taken_out_of_a_scene_that_waits_for_them(fh):
    fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="sigilo", difficulty=4)
    assert fh.master.refused(f"/scenes/{fh.scene}/edit", cast=[fh.foe]) == (422, "bad_input")
    assert titles(fh.player, fh) == ["La escena"]
