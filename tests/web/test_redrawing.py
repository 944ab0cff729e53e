import re

from bs4 import BeautifulSoup

from tests.support import cast

BACKGROUND = {"Potra-Background": "1"}


def drawn(person, scene, held=(), **headers):
    """The digests of the entries that came whole, and the ids of those that did not."""
    answer = person.browser.get(f"/scenes/{scene}", headers={"Potra-Held": " ".join(held), **headers})
    assert "Potra-Held" in answer["Vary"]
    page = BeautifulSoup(answer.content, "html.parser")
    whole = {each["id"][2:]: each["data-digest"] for each in page.select("#timeline [data-digest]")}
    return whole, [each["id"][2:] for each in page.select("#timeline [data-held]")]


def test_only_entries_that_are_new_or_changed_are_drawn_again(fh):
    def say():
        return fh.master.post(f"/scenes/{fh.scene}/posts", text="Llueve.")["id"]

    same, edited = say(), say()
    check = fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Reflejos", difficulty=5)["id"]
    roll = fh.player.post(f"/checks/{check}/roll", luck=0)["id"]
    held = drawn(fh.player, fh.scene)[0].values()
    assert drawn(fh.player, fh.scene, held) == ({}, [same, edited, roll])

    fh.master.post(f"/entries/{edited}/edit", text="Nieva.")
    annulment = fh.master.post(f"/entries/{roll}/annul", reason="Otro rasgo")["id"]
    new = say()
    whole, left_out = drawn(fh.player, fh.scene, held)
    assert (list(whole), left_out) == ([edited, roll, annulment, new], [same])


def test_all_are_drawn_again_in_another_language_or_once_the_scene_closes(fh):
    fh.player.post(f"/scenes/{fh.scene}/posts", text="Corro.")
    held = drawn(fh.player, fh.scene)[0].values()
    assert drawn(fh.player, fh.scene, held)[1]
    assert not drawn(fh.player, fh.scene, held, **{"Accept-Language": "es"})[1]
    fh.master.post(f"/scenes/{fh.scene}/edit", closed=True)
    assert not drawn(fh.player, fh.scene, held)[1]


def fetched(person, scene, **headers):
    return BeautifulSoup(person.browser.get(f"/scenes/{scene}", headers=headers).content, "html.parser")


def without_tokens(element):
    return re.sub(r'name="(key|csrfmiddlewaretoken)" type="hidden" value="[^"]*"', "", str(element))


def test_an_update_has_the_pages_live_regions_and_no_frame(fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Llueve.")
    fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Reflejos", difficulty=5)
    update, page = fetched(fh.player, fh.scene, **BACKGROUND), fetched(fh.player, fh.scene)
    regions = [list(map(without_tokens, each.select("[data-live]"))) for each in (update, page)]
    assert regions[0] == regions[1] != []
    assert update.body["data-account"] == page.body["data-account"]
    assert page.footer and not update.footer


def test_a_roll_leaves_the_composer_alone_but_whoever_sent_it_gets_a_new_one(fh):
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Llueve.")
    held = {"Potra-Held": fetched(fh.rival, fh.scene).find(id="composer")["data-digest"]}
    fh.player.post(f"/scenes/{fh.scene}/rolls", expression="1d6")
    assert fetched(fh.rival, fh.scene, **held, **BACKGROUND).find(id="composer").has_attr("data-held")
    assert fetched(fh.rival, fh.scene, **held).find(id="composer").form


def test_a_composer_is_held_only_if_it_would_be_drawn_the_same(fh):
    scene, master = f"/scenes/{fh.scene}", fh.master
    changes = [
        lambda: master.post(f"{scene}/posts", text="Llueve."),
        lambda: fh.player.post(f"{scene}/rolls", expression="1d6"),
        lambda: master.post(f"{scene}/posts", text="Oyes algo.", recipients=[fh.hero, fh.foe]),
        lambda: fh.player.post(f"{scene}/posts", text="Me giro.", recipients=[]),
        lambda: master.post(f"/characters/{fh.foe}/sheet", sheet=cast.BIGOTES.replace("Bigotes", "Patillas")),
        lambda: master.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS.replace("Chispas", "Rayos")),
        lambda: master.post(f"{scene}/edit", cast=[fh.hero, fh.foe]),
        lambda: master.post(f"/characters/{fh.hero}/sheet", sheet=cast.CHISPAS),
        lambda: master.post(f"/characters/{fh.npc}/retire"),
        lambda: master.post(f"/characters/{fh.foe}/player", seat=None),
        lambda: master.post(f"{scene}/edit", cast=[fh.hero]),
    ]
    for_each_digest = {}
    for change in [lambda: None, *changes]:
        change()
        for person in (master, fh.player):
            composer = fetched(person, fh.scene).find(id="composer")
            drawing = without_tokens(composer)
            assert for_each_digest.setdefault(composer["data-digest"], drawing) == drawing
    assert len(changes) < len(for_each_digest) < 2 * len(changes)
