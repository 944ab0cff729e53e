from bs4 import BeautifulSoup


def drawn(person, scene, held=(), **headers):
    """The digests of the entries that came whole, and the ids of those that did not."""
    answer = person.browser.get(f"/scenes/{scene}", headers={"Potra-Held": " ".join(held), **headers})
    assert "Potra-Held" in answer["Vary"]
    page = BeautifulSoup(answer.content, "html.parser")
    whole = {each["id"][2:]: each["data-digest"] for each in page.select("[data-digest]")}
    return whole, [each["id"][2:] for each in page.select("[data-held]")]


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
