"""A game with a fixed cast: a master, a player, a rival and an outsider, each with the API and a browser."""

import json
from dataclasses import dataclass, replace
from datetime import datetime

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from potra.table.accounts import logins
from potra.table.core.command import Caller
from potra.table.models import Account, Token
from tests.support import cast


class Person:
    def __init__(self, token):
        self.token = token
        self.account = logins.token_from(token, Token.Purpose.API).account
        self.caller = Caller(self.account)
        self.browser = Client()
        login = logins.issue_token(self.account, Token.Purpose.BROWSER)
        self.browser.cookies[settings.POTRA_COOKIE] = logins.secret_of(login)

    @classmethod
    def master(cls, login):
        return cls(logins.secret_of(logins.issue_token(logins.master_named(login), Token.Purpose.API)))

    def call(self, method, route, body=None, key=None):
        return call(method, route, body, token=self.token, key=key)

    def get(self, route):
        return answered(self.call("GET", route))

    def post(self, route, key=None, /, **body):
        return answered(self.call("POST", route, body, key))

    def refused(self, route, key=None, /, **body):
        """The status and code of a POST that must fail."""
        return refusal(self.call("POST", route, body, key))

    def page(self, path):
        response = self.browser.get(path)
        assert response.status_code == 200, (path, response.status_code)
        return response.content.decode()


def call(method, route, body=None, *, token=None, key=None):
    headers = {"Authorization": f"Bearer {token}" if token else None, "Idempotency-Key": key}
    data = body if isinstance(body, bytes) else json.dumps(body) if body is not None else ""
    sent = {name: value for name, value in headers.items() if value}
    return Client(enforce_csrf_checks=True).generic(method, f"/api/v1{route}", data, "application/json", headers=sent)


def answered(response):
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    assert response.status_code != 200, response.content
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


def seat(master, character, name):
    code = master.post(f"/characters/{character}/invites")["code"]
    return Person(answered(call("POST", f"/invites/{code}/accept", {"name": name}))["token"])


@dataclass
class Table:
    """`player` plays `hero`, and `rival` plays `foe`. The outsider is the master of no game here."""

    master: Person
    player: Person
    rival: Person
    outsider: Person
    game: str
    scene: str
    hero: str
    foe: str
    npc: str

    def balance(self, character):
        return self.master.get(f"/characters/{character}")["balance"]

    def entries(self, person):
        return person.get(f"/scenes/{self.scene}/entries")["entries"]


def lay_table(system):
    sheets = {
        "fanhunter": (cast.CHISPAS, cast.BIGOTES, cast.GUARDIA),
        "gominolas": (cast.BEGONA, cast.INIGO, cast.MAYORDOMO),
    }[system]
    master = Person.master(f"{system} master")
    game = master.post("/games", name="La partida", system=system)["id"]
    hero, foe, npc = (
        master.post(f"/games/{game}/characters", sheet=sheet, npc=sheet is sheets[2])["id"] for sheet in sheets
    )
    scene = master.post(f"/games/{game}/scenes", title="La escena")["id"]
    player, rival = seat(master, hero, "Pablo"), seat(master, foe, "Rosa")
    return Table(master, player, rival, Person.master("outsider"), game, scene, hero, foe, npc)


_first_laid = {}


def quick_table(system):
    """As `lay_table`, but an empty database gets the rows of the first one laid, dated now, which is quicker."""
    if Account.objects.exists():
        return lay_table(system)
    if system not in _first_laid:
        table, models = lay_table(system), apps.get_app_config("table").get_models(include_auto_created=True)
        rows = {each: list(each._base_manager.values()) for each in models}
        rows[Token] = [row for row in rows[Token] if row["purpose"] == Token.Purpose.API]  # a Person makes the other
        _first_laid[system] = replace(table), timezone.now(), rows
        return table
    table, laid, rows = _first_laid[system]
    since = timezone.now() - laid
    with transaction.atomic():
        for model, found in rows.items():
            dated = ({key: it + since if isinstance(it, datetime) else it for key, it in row.items()} for row in found)
            model._base_manager.bulk_create(model(**row) for row in dated)
    people = {name: Person(each.token) for name, each in vars(table).items() if isinstance(each, Person)}
    return replace(table, **people)


class Script:
    """Dice that fall as told."""

    def __init__(self):
        self.faces = []

    def __call__(self, *faces):
        self.faces += faces

    def face(self, sides):
        assert self.faces, "A die was thrown that the test did not script"
        return self.faces.pop(0)
