"""The tabs, the party beside a scene, and a game's cover."""

from tests.guard.rights import MASTER, get

PAGES = {"both": [get("/games/{game}/master", MASTER)]}
