"""Making any call in the table of rights as anyone, and undoing it."""

import io
import os
import re
from contextlib import contextmanager
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from potra.outputs import link_urls
from potra.table.accounts import logins
from potra.table.archive.exporting import export_game
from potra.table.core.viewer import viewer_of
from potra.table.models import Link, Token
from potra.table.news import mailboxes
from tests.guard import features, rights
from tests.guard.games import Rich, picture
from tests.support.people import PASSWORD, as_host
from tests.support.tables import Person

CSRF = "x" * 32
ONLY_ROUTES = os.environ.get("POTRA_TEST_ROUTES", "")
_WRITE = re.compile(r'\s*(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "table_(\w+)"')


@dataclass(frozen=True)
class Step:
    """One line of the table, with one of its methods, in one game."""

    method: str
    right: rights.Right
    game: Rich
    other: Rich
    api: bool
    names: dict

    def __str__(self):
        return f"{self.method} {'/api/v1' * self.api}{self.right.path} ({self.game.system})"

    @property
    def path(self):
        return "/api/v1" * self.api + self.right.path.format_map(self.names)

    @property
    def allowed(self):
        return self.right.who if self.method == "POST" else self.right.who | self.right.shown_to

    @property
    def insider(self):
        """Whoever has least power among those who may."""
        order = ("player", "master", "host")
        return next(each for each in order if each in self.right.who)

    def naming(self, **names):
        return replace(self, names=self.names | names)

    def filled(self, value):
        if isinstance(value, dict):
            return {self.filled(key): self.filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.filled(each) for each in value]
        return value.format_map(self.names) if isinstance(value, str) else value


@contextmanager
def undone():
    """Gives the tables that the block left changed. Then it is as if the block had never run."""
    changed, marks = [], {}

    def watch(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("SAVEPOINT"):
            marks[sql.split()[-1]] = len(changed)
        elif sql.startswith("ROLLBACK TO"):
            del changed[marks[sql.split()[-1]] :]
        elif (write := _WRITE.match(sql)) and (sql.startswith("INSERT") or context["cursor"].rowcount):
            changed.append(write[1])
        return result

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            yield changed
        transaction.set_rollback(True)


class Walker:
    def __init__(self, games):
        self.games = games
        outsider, host = Person.master("outsider"), as_host(Person.master("host"))
        outsider.account.set_password(PASSWORD)
        outsider.account.save()
        self.strangers = {"nobody": None, "outsider": outsider, "host": host}
        mailboxes.subscribe(outsider.account, "fuera@example.org")
        mailbox = mailboxes.mailbox_of(outsider.account)
        self.names = {
            "password": PASSWORD,
            "link": logins.issue_link(Link.Purpose.MASTER),
            "confirmation": mailboxes.confirming_secret(mailbox),
            "stop": mailboxes.stopping_secret(mailbox),
        }
        archive = io.BytesIO()
        export_game(
            viewer_of(outsider.account, outsider.post("/games", name="Breve", system="fanhunter")["id"]), archive
        )
        self.files = {"picture": (picture(), "image/png"), "archive": (archive.getvalue(), "application/zip")}
        # One client, since each new one loads the middleware again.
        self.client = Client(enforce_csrf_checks=True, raise_request_exception=False, HTTP_HOST="127.0.0.1")
        self._forms = {}

    def steps(self, shared=("fanhunter",)):
        """The whole table. What both systems have is walked in the `shared` games."""
        for door in ("API", "PAGES"):
            tables = [getattr(rights, door), *features.each_with(door)]
            for part, lines in (each for table in tables for each in table.items()):
                for system in shared if part == "both" else [part]:
                    game, other = sorted(self.games.values(), key=lambda each: each.system != system)
                    token = game.player.account.tokens.get(purpose=Token.Purpose.API).id
                    names = {**self.names, **game.ids, "token": token}
                    names["personal_link"] = link_urls.personal_url(game.player.account, "").rpartition("/")[2]
                    for right in (each for each in lines if re.search(ONLY_ROUTES, each.path)):
                        for method in right.methods:
                            yield Step(method, right, game, other, door == "API", names)

    def people(self, step):
        return {**self.strangers, **step.game.seats, "other master": step.other.master}

    def body(self, step, who=None):
        """What a call that succeeds would send."""
        sends = step.filled(step.right.sends)
        if step.api or "GET" not in step.right.methods:
            return sends
        who = who if who in step.right.shown_to - step.right.who else step.insider
        key = step.right.path, step.game.system, who
        if key not in self._forms:
            page = self.send(replace(step, method="GET"), who)[0]
            self._forms[key] = _as_drawn(page.content, urlsplit(step.path).path)
        return self._forms[key] | sends

    def send(self, step, who, body=None, *, csrf=True):
        """The answer, and the tables that it changed."""
        if body is None and step.method == "POST":
            body = self.body(step, who)
        person, client = self.people(step)[who], self.client
        client.cookies.clear()
        with undone() as changed:
            if step.api:
                headers = {"Authorization": f"Bearer {person.token}"} if person else {}
                data, kind = self.files[body["file"]] if "file" in step.right.sends else (body, "application/json")
                if step.method == "POST":
                    response = client.post(step.path, data, kind, headers=headers)
                else:
                    response = client.generic(step.method, step.path, headers=headers)
            else:
                client.cookies[settings.CSRF_COOKIE_NAME] = CSRF
                if person:
                    client.cookies[settings.POTRA_COOKIE] = person.browser.cookies[settings.POTRA_COOKIE].value
                headers = {"X-CSRFToken": CSRF} if csrf else {}
                if step.method == "POST":
                    files = {key: SimpleUploadedFile(key, self.files[key][0]) for key in body.keys() & self.files}
                    response = client.post(step.path, body | files, headers=headers)
                else:
                    response = client.generic(step.method, step.path, headers=headers)
            response.body = response.getvalue()
        return response, set(changed)


def _as_drawn(page, action):
    """What a browser would send from the page's own form, untouched."""
    forms = BeautifulSoup(page, "html.parser")("form", method="post")
    values = {}
    for form in [each for each in forms if urlsplit(each.get("action") or action).path == action][:1]:
        for each in form(["input", "textarea", "select"], attrs={"name": True}):
            if each.name == "select":
                value = (each.find(selected=True) or each.find("option"))["value"]
            elif each.name == "textarea":
                value = each.text.removeprefix("\n")
            elif each.get("type") == "file" or (
                each.get("type") in ("checkbox", "radio") and not each.has_attr("checked")
            ):
                continue
            else:
                value = each.get("value", "on" if each.get("type") == "checkbox" else "")
            values.setdefault(each["name"], []).append(value)
    return {name: value for name, value in values.items() if name not in ("csrfmiddlewaretoken", "key")}


def sent_to_sign_in(response):
    return response.status_code == 401 or response.get("Location", "").startswith("/sign-in?next=")


def said(response):
    """The status, and the gist of a refusal."""
    if response["Content-Type"].startswith("text/html"):
        found = BeautifulSoup(response.body, "html.parser").select(".problem, [data-problem], .errorlist")
        return f"{response.status_code} {' '.join(' '.join(each.text for each in found).split())[:160]}"
    return f"{response.status_code} {response.body[:160]}"
