from tests.guard.rights import MASTER, form, post

API = {
    "fanhunter": [
        post("/checks/{check}/texts", MASTER, success_text="Mejor"),
        post("/checks/{check}/cancel-all", MASTER, reason="Ya no"),
    ]
}
PAGES = {
    "fanhunter": [
        form("/checks/{check}/texts", MASTER, success_text="Mejor"),
        post("/checks/{check}/cancel-all", MASTER),
    ]
}
