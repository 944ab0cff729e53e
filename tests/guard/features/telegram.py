from tests.guard.rights import ACCOUNTS, MASTER, form, get, post

API = {
    "both": [
        get("/account/telegram", ACCOUNTS),
        post("/account/telegram", ACCOUNTS),
        post("/account/telegram/unlink", ACCOUNTS),
        get("/games/{game}/telegram", MASTER),
        post("/games/{game}/telegram", MASTER),
        post("/games/{game}/telegram/untie", MASTER),
    ]
}
PAGES = {
    "both": [
        form("/telegram", ACCOUNTS),
        post("/telegram/unlink", ACCOUNTS),
        form("/games/{game}/telegram", MASTER),
        post("/games/{game}/telegram/untie", MASTER),
    ]
}
