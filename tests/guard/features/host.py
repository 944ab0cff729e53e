from tests.guard.rights import ANYONE, HOST, form, get, post

PAGES = {
    "both": [
        get("/host/server", HOST),
        post("/host/stop", HOST),
        get("/host/restarting?run=", ANYONE),
        form("/host/access", HOST, access="computer"),
        post("/host/access/test", HOST),
        form("/host/mail", HOST, server="", port="587"),
        post("/host/mail/test", HOST),
        form("/host/telegram", HOST, token="4242:stand-in_Secret"),
        post("/host/telegram/off", HOST),
        post("/host/telegram/test", HOST),
        form("/host/backups", HOST, kept="{backup}", agreed="on"),
        post("/host/backups/new", HOST),
        get("/host/backups/{backup}", HOST),
        form("/link/{setup_link}/backups", ANYONE, backup="backup", agreed="on"),
    ]
}
