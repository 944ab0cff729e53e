"""What a seat sees of a game through the API, to compare it with a copy."""

import hashlib
import re

ID = re.compile("[a-z2-7]{16}")
# An archive does not carry who sits where, what they have sealed, or the obstacles' codes.
NOT_CARRIED = ("player", "sealed", "held", "awaiting", "yours", "code")


def seen_by(get, game):
    """`get` takes a route, and gives Django's response or httpx's."""

    def read(route):
        response = get(route)
        return response.json() if response.status_code == 200 else response.status_code

    front = read(f"/games/{game}")
    scenes = read(f"/games/{game}/scenes")["scenes"]
    entries = [read(f"/scenes/{each['id']}/entries")["entries"] for each in scenes]
    pictures = [picture["id"] for scene in entries for entry in scene for picture in entry["pictures"]]
    pictures += [entry["portrait"] for scene in entries for entry in scene if entry["portrait"]][:1]
    per_system = {"fanhunter": (), "gominolas": ("fights", "obstacles", "days", "play")}[front["system"]]
    return {
        "game": front,
        "scenes": scenes,
        "entries": entries,
        "characters": [
            [read(f"/characters/{each['id']}{part}") for part in ("", "/history")] for each in front["characters"]
        ],
        "pictures": [hashlib.sha256(get(f"/pictures/{each}").content).hexdigest() for each in pictures],
        "rounds": read(f"/scenes/{scenes[0]['id']}/rounds"),
        **{part: read(f"/games/{game}/{part}") for part in per_system},
    }


def lost(was, now, ignoring=(), renamed=None, at=""):
    """Each place where `now` lacks what `was` had. It may have new keys, and new ids if given `renamed`."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was.keys() - set(ignoring):
            yield from lost(was[key], now.get(key, "absent"), ignoring, renamed, f"{at}/{key}")
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for place, pair in enumerate(zip(was, now, strict=True)):
            yield from lost(*pair, ignoring, renamed, f"{at}/{place}")
    elif renamed is not None and isinstance(was, str) and ID.fullmatch(was):
        if renamed.setdefault(was, now) != now or now == was:
            yield f"{at}: {was} became both {renamed[was]} and {now}"
    elif was != now:
        yield f"{at}: {was!r:.150} became {now!r:.150}"
