"""A Fanhunter game on a real server, through its API."""

import socket
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

PATIENCE = 20


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


class Remote:
    def __init__(self, server, potra=100):
        self.master_token = server.master_token
        self.master = server.client(self.master_token)
        self.game = self.post("/games", name="Barnacity", system="fanhunter")["id"]
        self.scene = self.post(f"/games/{self.game}/scenes", title="Los tejados")["id"]
        self.hero, self.token = self.seat(server, f"Nombre: Chispas\nSigilo 2\nPotra {potra}")
        self.player = server.client(self.token)

    def move_to(self, server):
        self.master, self.player = server.client(self.master_token), server.client(self.token)

    def post(self, route, **body):
        return ok(self.master.post(route, json=body))

    def seat(self, server, sheet):
        character = self.post(f"/games/{self.game}/characters", sheet=sheet)["id"]
        self.code = self.post(f"/characters/{character}/invites")["code"]
        return character, ok(server.client().post(f"/invites/{self.code}/accept", json={"name": "Pablo"}))["token"]

    def ask(self):
        return self.post(f"/scenes/{self.scene}/checks", character=self.hero, trait="Sigilo", difficulty=12)["id"]

    def roll(self, check, luck=1, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return self.player.post(f"/checks/{check}/roll", json={"luck": luck}, headers=headers)

    def balance(self):
        return ok(self.master.get(f"/characters/{self.hero}"))["balance"]

    def entries(self):
        found, cursor = [], {}
        while True:
            page = ok(self.master.get(f"/scenes/{self.scene}/entries", params=cursor))
            found[:0] = page["entries"]
            if not page["before"]:
                return found
            cursor = {"before": page["before"]}


def connect(server, head):
    """A raw connection that has sent `head`."""
    address = urlsplit(server.url)
    connection = socket.create_connection((address.hostname, address.port), timeout=PATIENCE)
    connection.sendall(head.replace("\n", "\r\n").encode())
    return connection


class Stream:
    def __init__(self, connection):
        self._lines = connection.makefile("rb")
        self._connection = connection
        self.status = int(self._lines.readline().split()[1])

    def next(self):
        """`look`, or `end` when the server closes the stream."""
        for line in self._lines:
            if line.startswith(b"data:"):
                return line[5:].strip().decode()
            if line == b"0\r\n":
                break
        return "end"

    def is_silent(self):
        self._connection.settimeout(0.4)
        with suppress(TimeoutError):
            self.next()
            return False
        return True


@contextmanager
def stream(server, game, token):
    with connect(server, f"GET /live/{game} HTTP/1.1\nHost: x\nAuthorization: Bearer {token}\n\n") as connection:
        opened = Stream(connection)
        if opened.status == 200:
            assert opened.next() == "look"
        yield opened
