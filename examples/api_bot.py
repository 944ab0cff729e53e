"""A bot on the API, with only the standard library. It sets up a game, then plays one check from both seats.

python examples/api_bot.py http://127.0.0.1:8000 TOKEN     (`potra admin token bot` prints a token)
"""

import json
import sys
from fractions import Fraction
from urllib.error import HTTPError
from urllib.request import Request, urlopen

server, master = sys.argv[1:]


def call(token, method, path, **body):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = json.dumps(body).encode() if method == "POST" else None
    request = Request(f"{server.rstrip('/')}/api/v1{path}", data, headers, method=method)
    try:
        with urlopen(request, timeout=30) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        sys.exit("{code}: {message}".format(**json.load(refusal)["error"]))


game = call(master, "POST", "/games", name="Bot night", system="fanhunter")["id"]
hero = call(master, "POST", f"/games/{game}/characters", sheet="Nombre: Chispas\nDisparo 4\nPotra 6")["id"]
code = call(master, "POST", f"/characters/{hero}/invites")["code"]
player = call("", "POST", f"/invites/{code}/accept", name="Robot")["token"]
scene = call(master, "POST", f"/games/{game}/scenes", title="The rooftop")["id"]
check = call(master, "POST", f"/scenes/{scene}/checks", character=hero, trait="Disparo", difficulty="chungo")["id"]

# The least potra that gives three chances in four.
chances = call(player, "GET", f"/checks/{check}/odds")["by_luck"]
luck = next((spent for spent, chance in enumerate(chances) if Fraction(chance) >= 0.75), 0)
roll = call(player, "POST", f"/checks/{check}/roll", luck=luck)
print("{outcome}: {total} against {difficulty}. Potra left: {luck_left}".format(**roll))
