from tests.guard.rights import OWNERS, form, get, post

KIND = {"weapon": "Puños", "kind": "short"}

API = {"fanhunter": [get("/characters/{hero}/weapons", OWNERS), post("/characters/{hero}/weapon-kind", OWNERS, **KIND)]}
PAGES = {"fanhunter": [form("/characters/{hero}/weapon-kind", OWNERS, **KIND)]}
