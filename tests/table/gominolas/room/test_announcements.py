import json

from potra.table.core import events
from potra.table.models import Seat
from tests.support.fetching import everything
from tests.support.playing import book, send, soup, text


def banners(person, path):
    return [each.text for each in soup(person, path).select(".banner b")]


def test_an_announcement_is_a_banner_on_every_page_until_it_is_seen(gm, other_master):
    send(gm.master, f"/games/{gm.game}/announcements", to="everyone", text="¡Todos al salón!")
    (made,) = gm.player.get(f"/games/{gm.game}/announcements")["banners"]
    pages = [f"/games/{gm.game}{each}" for each in ("", "/play", "/search")]
    for path in (*pages, f"/scenes/{gm.scene}", f"/characters/{gm.hero}/act"):
        assert banners(gm.player, path) == ["¡Todos al salón!"]
    refreshed = gm.player.browser.get(f"/scenes/{gm.scene}", headers={"Potra-Background": "1"})
    assert "¡Todos al salón!" in refreshed.text
    assert (banners(gm.master, pages[0]), banners(other_master, pages[0])) == ([], ["¡Todos al salón!"])

    assert send(gm.player, f"/announcements/{made['id']}/seen?next={pages[1]}") == pages[1]
    assert (banners(gm.player, pages[1]), banners(gm.rival, pages[1])) == ([], ["¡Todos al salón!"])
    assert "Not seen yet: Íñigo. Seen: Begoña." in text(gm.master, f"/games/{gm.game}/announcements")
    gm.master.post(f"/announcements/{made['id']}/take-down")
    assert banners(gm.rival, pages[1]) == []
    assert "¡Todos al salón!" in text(gm.rival, f"/games/{gm.game}/announcements")
    assert "¡Todos al salón!" in book(gm, gm.rival)


def test_a_faction_is_told_without_learning_its_members_or_an_unreleased_name(gm, import_story, release):
    import_story(Facción={"Begoña": "Los Cuervos, Servicio", "Íñigo": "los cuervos"})
    route = f"/games/{gm.game}/announcements"
    made = gm.master.post(route, text="A medianoche", faction="LOS CUERVOS")
    assert {each["name"] for each in made["recipients"]} == {"Begoña", "Íñigo"}
    (shown,) = gm.player.get(route)["banners"]
    assert (shown["faction"], gm.foe in json.dumps(shown)) == (None, False)
    release()
    assert "to los cuervos" in text(gm.player, f"/games/{gm.game}", ".banner").lower()
    assert gm.master.refused(route, text="Hola", faction="Nadie") == (422, "bad_input")
    assert gm.master.refused(route, text="Hola", faction="") == (422, "bad_input")
    assert gm.master.refused(route, text=" ") == (422, "bad_input")


def test_the_lifted_book_tells_announcements_and_handovers_and_the_log_only_if_it_is_opened(gm, import_story):
    import_story(Facción={"Íñigo": "Cuervos"})
    path = f"/games/{gm.game}"
    gm.master.post(f"{path}/announcements", text="A medianoche", faction="Cuervos")
    item = gm.master.post(f"{path}/items", name="Daga", holder=gm.foe)["id"]
    gm.master.post(f"/items/{item}/handover", to=None)
    gm.master.post(f"{path}/log", text="Sobra cena")

    def told(**shut):
        gm.master.post(f"{path}/story/lift", confirm=True, **shut)
        book = gm.player.call("GET", f"{path}/book").getvalue().decode()
        return [each for each in ("To Cuervos", "medianoche", "Daga", "Sobra", "Only for the master") if each in book]

    assert told(shut_secrets=["notes"]) == ["To Cuervos", "medianoche", "Daga"]
    assert told(shut_secrets=[], shut_characters=[gm.foe]) == ["Sobra", "Only for the master"]


def test_a_form_whose_faction_has_gone_does_not_fall_back_on_everyone(gm):
    refused = gm.master.browser.post(f"/games/{gm.game}/announcements", {"to": "faction:Ya no", "text": "Secreto"})
    assert refused.status_code == 422
    assert soup(gm.master, f"/games/{gm.game}/announcements?to=faction:Ya+no").select_one("option")["value"] == ""


def test_the_form_keeps_its_readers_for_the_next_announcement(gm):
    again = send(gm.master, f"/games/{gm.game}/announcements", to=f"character:{gm.hero}", text="Ven")
    assert soup(gm.master, again).select_one("option[selected]").text == "Begoña"


def test_those_with_no_phone_are_listed_and_can_still_be_deleted(gm):
    paper = gm.master.post(f"/games/{gm.game}/characters", sheet="Nombre: Lola\nFUE 1")["id"]
    gm.master.post(f"/games/{gm.game}/announcements", text="Ven", character=paper)
    (listed,) = gm.master.get(f"/games/{gm.game}/announcements")["entries"]
    assert [each["name"] for each in listed["reach"]["on_paper"]] == ["Lola"]
    gm.master.post(f"/characters/{paper}/delete")
    assert "Ven" in text(gm.master, f"/games/{gm.game}/announcements")


def test_the_rooms_secrets_change_nothing_that_another_player_can_fetch_or_hear(gm, import_story, release):
    import_story(Facción={"Begoña": "Cuervos"}, Objetos={"Begoña": "Una palabra +1"})
    release()
    game, heard = f"/games/{gm.game}", []
    gm.master.post(f"{game}/announcements", text="Una palabra abierta")
    before = everything(gm.rival, gm) and everything(gm.rival, gm)  # the first reading marks the scene as read
    rival = Seat.objects.get(account=gm.rival.account).id
    stop = events.listen(lambda change: heard.append(change.seats is None or rival in change.seats))
    for to in [{"faction": "Cuervos"}, {"character": gm.hero}] * 2:
        told = gm.master.post(f"{game}/announcements", text="palabra", **to)["id"]
    gm.player.post(f"/announcements/{told}/seen")
    gm.master.post(f"/announcements/{told}/take-down")
    gm.master.post(f"/log/{gm.master.post(f'{game}/log', text='palabra', at='23:00')['id']}/done")
    item = gm.master.post(f"{game}/items", name="palabra", holder=gm.hero)["id"]
    gm.player.post(f"/items/{item}/handover", to=gm.npc)
    gm.master.post(f"/characters/{gm.foe}/arrival", arrived=False)
    stop()
    assert heard == [False] * 11
    assert everything(gm.rival, gm) == before
