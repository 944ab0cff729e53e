"""Two games, one of each system, that hold some of everything. They are played through the API."""

import io
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import cycle
from types import SimpleNamespace
from unittest.mock import patch

from django.test import Client
from PIL import Image

from potra.table.core.recorder import Recorder
from potra.table.models import Entry
from tests.guard import features
from tests.support import cast
from tests.support.tables import Person, answered, call

# In all that only the master and the player may read, and in all that only the master may.
WHISPER, BURIED = "susurrado", "enterrado"


def typed(words):
    """Text that would be a formula, an attribute, an element or a template if it were ever let loose."""
    return f"=1+1 {words} \"' x-typed=1 <x-typed><script>0</script>{{{{7*7}}}}"


SKILL = "Trepar <x-typed>\"'"


def picture(colour="teal"):
    file = io.BytesIO()
    Image.new("RGB", (24, 16), colour).save(file, "PNG")
    return file.getvalue()


def upload(person, route, data, content_type="image/png"):
    return Client().post(f"/api/v1{route}", data, content_type, headers={"Authorization": f"Bearer {person.token}"})


@dataclass
class Rich:
    """`ids` names what is in the game. The player plays `hero`, and the rival `foe`."""

    master: Person
    player: Person = None
    rival: Person = None
    spectator: Person = None
    ids: dict = field(default_factory=dict)

    @property
    def seats(self):
        return {role: getattr(self, role) for role in ("master", "player", "rival", "spectator")}

    def __getattr__(self, name):
        if name in self.ids:
            return self.ids[name]
        raise AttributeError(name)

    def do(self, person, route, keep=None, /, **body):
        made = person.post(route.format_map(self.ids), **body)
        if keep:
            self.ids[keep] = made["id"]
        return made

    def join(self, route, name, **body):
        code = self.do(self.master, route, **body)["code"]
        return Person(answered(call("POST", f"/invites/{code}/accept", {"name": typed(name)}))["token"])


def falling(*faces):
    script = cycle(faces)
    return patch.object(Recorder, "dice", SimpleNamespace(face=lambda sides: min(next(script), sides)))


def both_games():
    with falling(5, 3, 6, 2, 4, 1, 3):
        games = {"fanhunter": _fanhunter(), "gominolas": _gominolas()}
        for play in features.each_with("play"):
            for game in games.values():
                play(game)
        return games


def _renamed(sheet, name, notes="notas"):
    return f"Nombre: {typed(name)}\n{sheet.partition(chr(10))[2]}Habilidades: {SKILL} 1\nNotas: {typed(notes)}\n"


def _begun(system, hero, foe, npc):
    """The people, and all that the two systems have in common."""
    g = Rich(Person.master(f"{system} master"))
    master, do = g.master, g.do
    do(master, "/games", "game", name=typed(system), system=system)
    g.ids["sheet"] = _renamed(hero, "Begoña", WHISPER)
    do(master, "/games/{game}/characters", "hero", sheet=g.sheet)
    do(master, "/games/{game}/characters", "foe", sheet=_renamed(foe, "Íñigo"))
    do(master, "/games/{game}/characters", "npc", sheet=_renamed(npc, "Guardia", BURIED), npc=True)
    do(master, "/games/{game}/npcs", "secret_npc", name=typed(BURIED), level=2, hidden=True)
    do(master, "/games/{game}/npcs", "extra", name=typed("Extra"), level=1)
    player = g.player = g.join("/characters/{hero}/invites", "Pablo")
    rival = g.rival = g.join("/characters/{foe}/invites", "Rosa")
    g.spectator = g.join("/games/{game}/invites", "Sol", role="spectator")
    g.ids["code"] = do(master, "/games/{game}/invites", "invitation", role="spectator")["code"]
    g.ids["seat"] = next(each["id"] for each in player.get(f"/games/{g.game}/seats")["seats"] if each["yours"])
    g.ids["system"] = system
    g.ids |= {"account": player.account.id, "player_name": player.account.name, "game_name": typed(system)}

    do(master, "/games/{game}/scenes", "scene", title=typed("El puerto"))
    do(master, "/games/{game}/scenes", "limited_scene", title=typed(WHISPER), cast=[g.hero])
    do(master, "/characters/{hero}/description", description=typed("Alta"), master_notes=typed(BURIED))
    answered(upload(player, f"/characters/{g.hero}/portrait", picture("gold")))
    for name in ("picture", "secret_picture"):
        g.ids[name] = answered(upload(player, f"/games/{g.game}/pictures", picture()))["id"]
    posts = "/scenes/{scene}/posts"
    do(master, posts, text=f"—¡Ñam! 🎲 *{typed('Llueve')}*", notes=typed("Fuera de juego"), character=g.npc)
    do(player, posts, "post", text="Entro.", character=g.hero, pictures=[g.picture])
    do(player, "/entries/{post}/edit", text=typed("Entro"))
    do(player, posts, "secret_post", text=typed(WHISPER), recipients=[], pictures=[g.secret_picture])
    do(master, posts, text=typed(BURIED), recipients=[])
    do(master, "/scenes/{limited_scene}/posts", text=typed(WHISPER))
    do(player, "/scenes/{scene}/rolls", "free_roll", expression=f"4d6kh3+2 # {typed('nota')}", reason=typed("Al azar"))
    do(rival, "/scenes/{scene}/rolls", "voided_roll", expression="1d6")
    do(master, "/entries/{voided_roll}/annul", reason=typed("No tocaba"))
    do(master, "/characters/{hero}/corrections", amount=40, reason=typed("Recuento"))
    do(master, "/games/{game}/awards", amount=20, reason=typed("Premio"), characters=[g.hero, g.foe])
    do(master, "/characters/{hero}/awards", amount=2, counter=typed("Euros"))
    do(master, "/characters/{foe}/sheet", sheet=_renamed(foe, "Íñigo") + "Habilidades: Nadar 1\n")
    do(player, "/characters/{hero}/sheet", sheet=g.sheet + "Habilidades: Nadar 2\n")
    g.ids["sheet_request"] = Entry.objects.get(game=g.game, kind="sheet_request").id
    g.ids["next_week"] = str(date.today() + timedelta(7))
    do(rival, "/games/{game}/absences", until=g.next_week, note=typed("De viaje"))
    return g


def _fanhunter():
    g = _begun("fanhunter", cast.CHISPAS, cast.BIGOTES, cast.GUARDIA)
    master, player, rival, do = g.master, g.player, g.rival, g.do

    def ask(keep, **more):
        texts = {"reason": typed("Saltar"), "success_text": typed("Bien"), "failure_text": typed("Mal")}
        terms = {"character": g.hero, "trait": "Disparo", "difficulty": 10, **texts, **more}
        do(master, "/scenes/{scene}/checks", keep, **terms)

    def contest(keep, trait):
        sides = [{"character": each, "trait": trait} for each in (g.hero, g.foe)]
        do(master, "/scenes/{scene}/contests", keep, sides=sides, reason=typed("Pulso"))

    ask("rolled_check", trait=SKILL, modifier=1, hide_difficulty=True)
    do(player, "/checks/{rolled_check}/roll", "roll", luck=2)
    ask("voided_check")
    do(player, "/checks/{voided_check}/roll", luck=3)
    do(master, "/entries/{voided_check}/annul", "annulment", reason=typed("Error"))
    ask("cancelled_check")
    do(master, "/entries/{cancelled_check}/cancel", reason=typed("Ya no"))
    ask("declined_check")
    do(player, "/entries/{declined_check}/decline")
    ask(None, unseen=True, reason=typed(BURIED), success_text="", failure_text="")
    do(player, "/scenes/{scene}/volunteered-rolls", "judged_roll", trait="Sigilo", luck=1, text=typed("Me cuelo"))
    do(master, "/volunteered-rolls/{judged_roll}/judge", "judgement", difficulty=8, outcome_text=typed("Pasas"))
    contest("settled_contest", "Combate")
    do(player, "/contests/{settled_contest}/seal", luck=1)
    do(rival, "/contests/{settled_contest}/seal", luck=2)
    with falling(3):
        contest("tied_contest", "Carisma")
        for person in (player, rival):
            do(person, "/contests/{tied_contest}/seal", luck=0)
    do(master, "/scenes/{scene}/rounds", characters=[g.hero, g.foe], by_reflejos=False)
    for person in (player, rival):
        do(person, "/scenes/{scene}/rounds/next")
    do(player, "/characters/{hero}/standing-order", luck=1, keep=2)

    # All this is left waiting.
    ask("check", difficulty=1, hide_difficulty=True, failure_text=typed(BURIED))
    do(player, "/scenes/{scene}/volunteered-rolls", "volunteered_roll", trait="Sigilo", reason=typed("Por si acaso"))
    contest("contest", "Agallas")
    do(rival, "/contests/{contest}/seal", luck=7)
    return g


def _gominolas():
    g = _begun("gominolas", cast.BEGONA, cast.INIGO, cast.MAYORDOMO)
    master, player, rival, do = g.master, g.player, g.rival, g.do
    brawl = {"characteristic": "FUE", "skill": "Pelea"}

    g.ids["cells"] = f"Personaje\tJugador\tFUE\tCON\tPequis\nLola <x-typed>\t{typed('Ana')}\t2\t2\t5\n"
    do(master, "/games/{game}/roster", cells=g.cells)
    do(master, "/games/{game}/days", day=1)
    do(master, "/games/{game}/days/1/reopen")
    do(master, "/games/{game}/days", day=1, bags=[{"character": g.hero, "left": 50, "pequis": 4, "bag": 60}])
    do(master, "/characters/{foe}/recounts", amount=30, reason=typed("Contadas"))
    do(master, "/characters/{hero}/recounts", resource="luck_sweets", amount=3)
    do(master, "/characters/{hero}/rulings", modifier=1, reason=typed("Cuesta abajo"))

    def act(keep, **more):
        terms = {"character": g.hero, "characteristic": "DES", "skill": SKILL, "eat": 2, **more}
        do(player, "/scenes/{scene}/actions", keep, reason=typed("Trepo"), **terms)

    act("judged_action")
    do(master, "/actions/{judged_action}/verdict", "verdict", difficulty=3)
    act("voided_action")
    do(master, "/actions/{voided_action}/verdict", difficulty=9)
    do(master, "/entries/{voided_action}/annul", "annulment", reason=typed("Error"))
    act("cancelled_action")
    do(master, "/entries/{cancelled_action}/cancel", reason=typed("Ya no"))
    act("defended_attack", move="attack", target=g.foe, eat=3, **brawl)
    do(rival, "/actions/{defended_attack}/defence", characteristic="DES", eat=1)
    do(player, "/characters/{hero}/luck", "luck", reason=typed("Por los pelos"))

    for keep in ("tried_obstacle", "obstacle"):
        made = do(
            master, "/games/{game}/obstacles", keep, name=typed("Verja"), difficulty=12, description=typed("Alta")
        )
    g.ids["obstacle_code"] = made["code"]
    do(player, "/obstacles/{tried_obstacle}/tries", "obstacle_try", character=g.hero, characteristic="DES", eat=1)
    do(master, "/obstacles/{tried_obstacle}/reveal", character=g.hero)

    for keep in ("broken_tie", "tie"):
        do(player, "/characters/{hero}/opposed", keep, rival=g.foe, reason=typed("Miradas"))
        for person in (player, rival):
            do(person, f"/opposed/{g.ids[keep]}/choice", characteristic="INT", eat=1)
    do(master, "/opposed/{broken_tie}/winner", winner=g.hero)

    do(rival, "/scenes/{scene}/actions", "attack", character=g.foe, move="attack", target=g.hero, eat=1, **brawl)
    do(master, "/games/{game}/fights", "fight", fighters=[g.hero, g.foe], duel=True, reason=typed("Bronca"))
    do(master, "/fights/{fight}/biddings", "settled_bidding")
    do(player, "/biddings/{settled_bidding}/choice", eat=3)
    do(rival, "/biddings/{settled_bidding}/choice", eat=0)
    do(player, "/fights/{fight}/strikes", "settled_strike", character=g.hero, target=g.foe, eat=3, **brawl)
    do(rival, "/strikes/{settled_strike}/choice", characteristic="FUE", eat=1)

    do(master, "/characters/{foe}/sheet", sheet=_renamed(cast.INIGO, "Íñigo").replace("CON 3", "CON 4"))

    # All this is left waiting. A character is in one fight at a time, so the player has three more.
    for name in ("bidder", "brawler", "idler"):
        do(master, "/games/{game}/characters", name, sheet=_renamed(cast.BEGONA, name))
        do(master, f"/characters/{g.ids[name]}/player", seat=g.seat)
    for name, fight in (("bidder", "bidding_fight"), ("brawler", "idle_fight")):
        do(master, "/games/{game}/npcs", "thug", name=typed(f"Contra {name}"), level=1)
        do(master, "/games/{game}/fights", fight, fighters=[g.ids[name], g.thug], duel=True)
    do(player, "/fights/{idle_fight}/steps", step="aim", character=g.brawler, target=g.thug)
    do(master, "/fights/{bidding_fight}/biddings", "bidding")
    do(rival, "/fights/{fight}/strikes", "strike", character=g.foe, target=g.hero, eat=3, **brawl)
    act("action")
    do(rival, "/characters/{foe}/opposed", "opposition", rival=g.hero, reason=typed("Carrera"))
    do(rival, "/opposed/{opposition}/choice", characteristic="FUE", eat=2)
    do(player, "/characters/{hero}/opposed", "one_phone", rival=g.foe, one_phone=True)
    do(player, "/opposed/{one_phone}/choice", characteristic="INT", eat=1)
    return g
