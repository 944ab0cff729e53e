from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.playing import send, soup, state, text
from tests.support.tables import seat


def arrivals(gm):
    return {each["name"]: each["arrived"] for each in gm.master.get(f"/games/{gm.game}/room")["characters"]}


def test_a_character_arrives_by_joining_or_by_being_ticked_off(gm):
    ana, eva = (
        gm.master.post(f"/games/{gm.game}/characters", sheet=f"Nombre: {name}\nFUE 1")["id"] for name in ("Ana", "Eva")
    )
    assert arrivals(gm) == {"Ana": False, "Begoña": True, "Eva": False, "Íñigo": True, "Mayordomo": None}
    send(gm.master, f"/games/{gm.game}/arrivals", here=ana)
    send(gm.master, f"/games/{gm.game}/arrivals", away=gm.foe)
    assert not gm.master.post(f"/characters/{eva}/arrival", arrived=False)["arrived"]
    seat(gm.master, eva, "Eva")
    assert arrivals(gm) == {"Ana": True, "Begoña": True, "Eva": True, "Íñigo": False, "Mayordomo": None}
    assert "3/4" in text(gm.master, f"/games/{gm.game}/play", "#tally")
    send(gm.master, f"/games/{gm.game}/arrivals/clear")
    assert not any(arrivals(gm).values())


def test_the_console_opens_on_who_needs_a_master_and_filters_by_faction(gm, import_story):
    import_story(Facción={"Begoña": "Cuervos & Co", "Íñigo": "Servicio"})
    for character, points in ((gm.hero, 7), (gm.foe, 0), (gm.npc, -50)):
        state(gm, character, "hit_points", points)
    state(gm, gm.hero, "sweets", 2)
    gm.player.post(f"/characters/{gm.hero}/actions", reason="Trepar")

    def groups(query=""):
        page = soup(gm.master, f"/games/{gm.game}/play{query}")
        found = {each: page.select(f"#{each} .grow b") for each in ("wounded", "down", "dead", "low", "waiting")}
        return {group: [each.text for each in names] for group, names in found.items() if names}

    own = {"wounded": ["Begoña"], "low": ["Begoña"], "waiting": ["Begoña"]}
    assert groups() == {**own, "down": ["Íñigo"], "dead": ["Mayordomo"]}
    links = [each["href"] for each in soup(gm.master, f"/games/{gm.game}/play").select("#factions a")]
    assert (groups(links[1]), groups(links[2])) == (own, {"down": ["Íñigo"]})
    assert "outside this faction: 1" in text(gm.master, f"/games/{gm.game}/play{links[2]}")
    assert groups("?faction=Renombrada") == groups()
    filtered = gm.master.get(f"/games/{gm.game}/room?faction=servicio")
    assert ([each["condition"] for each in filtered["characters"]], filtered["pending"]) == (["unconscious"], [])


def test_a_large_bag_is_low_at_a_quarter(gm):
    rich = gm.master.post(f"/games/{gm.game}/characters", sheet="Nombre: Ana\nGominolas 40")["id"]
    for left, low in ((11, False), (10, True)):
        state(gm, rich, "sweets", left)
        assert gm.master.get(f"/games/{gm.game}/room")["characters"][0]["low_on_sweets"] is low


def test_the_console_takes_as_many_queries_for_hundreds_as_for_a_few(gm):
    counts = []
    for size in (3, 200):
        rows = [f"Figurante {n};1;{n % 5};Bando {n % 3};Llave {n}" for n in range(size)]
        gm.master.post(f"/games/{gm.game}/roster", cells="\n".join(["Personaje;FUE;Gominolas;Facción;Objetos", *rows]))
        with CaptureQueriesContext(connection) as queries:
            assert f"Figurante {size - 1}" in gm.master.page(f"/games/{gm.game}/play")
            gm.master.page(f"/games/{gm.game}/play?faction=Bando+1&q=llave")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_master_referees_with_the_notes_in_view_and_finds_story_items_and_notes(gm, import_story):
    import_story(**{"Notas del máster": {"Begoña": "Teme al pozo"}, "Secreto": {"Íñigo": "Cavó el pozo"}})
    gm.master.post(f"/characters/{gm.hero}/description", master_notes="Llega *tarde*")
    gm.master.post(f"/games/{gm.game}/items", name="Cubo", description="Del pozo")
    gm.master.post(f"/games/{gm.game}/log", text="El POZO está seco")
    acting = f"/characters/{gm.hero}/act"
    judging = f"/entries/{gm.player.post(f'/characters/{gm.hero}/actions')['id']}/live"
    fight = gm.master.post(f"/games/{gm.game}/fights", fighters=[gm.hero, gm.foe])
    for page in (acting, judging, f"/fights/{fight['id']}"):
        shown = soup(gm.master, page)
        folded = shown.select_one("details.referee-notes:not([open]) > div").extract()
        assert "Notes: Llega tarde Notas del máster: Teme al pozo" in folded.get_text(" ", strip=True)
        assert "Llega" not in shown.text
        assert "pozo" not in gm.player.page(page)
    for path in ("mentions", "play"):
        found = soup(gm.master, f"/games/{gm.game}/{path}?q=pozo").select("a:has(mark)")
        assert [each.b.text for each in found] == ["Cubo", "Begoña", "Íñigo", "Masters' log"]
    assert "está seco" in text(gm.master, found[-1]["href"])
