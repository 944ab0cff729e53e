"""Every route and page, as everyone, against the table in rights.py."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.urls import get_resolver, resolve

from potra.api.routes import api
from tests.guard import rights
from tests.guard.games import BURIED, WHISPER
from tests.guard.walking import said, sent_to_sign_in
from tests.support.effort import SECOND_DATABASE, on_one_database

READING_MARKS = {"bookmark", "notice"}
# For each thing in an address, one like it that the rival may not know of.
HIDDEN = {"scene": "limited_scene", "hero": "secret_npc", "post": "secret_post", "picture": "secret_picture"}
NOTHING = "a" * 16
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
BOOK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def _routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from _routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def test_every_route_and_page_is_in_the_table(walker):
    walked = {(step.method, resolve(urlsplit(step.path).path).route) for step in walker.steps()}
    answer_nothing = {"api/", "api/v1/"}
    assert set(_routes(get_resolver().url_patterns)) - {route for _method, route in walked} == answer_nothing
    operations = {
        (method.upper(), path[1:].replace("{", "<").replace("}", ">"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert operations - walked == set()


class Markup(HTMLParser):
    """Finds what the content policy would block, and typed text that has become markup."""

    def __init__(self, page, *, standalone):
        super().__init__()
        self.faults, self.standalone = set(), standalone
        self.feed(page)
        if re.search(r"</script>49|script&gt;49", page):
            self.faults.add("typed text was run as a template")

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        inline = tag == "script" and "src" not in attrs and attrs.get("type") != "application/json"
        if inline or tag == "x-typed" or (tag == "style" and not self.standalone):
            self.faults.add(f"<{tag}>")
        self.faults |= {f"<{tag} {each}>" for each in attrs if re.match("on|hx-on|style$|x-typed", each)}
        loaded = attrs.get("src") or (tag == "link" and attrs.get("href")) or ""
        if urlsplit(loaded).netloc or (attrs.get("href") or "").startswith("javascript:"):
            self.faults.add(f"<{tag}> from elsewhere")


def _faults_in_any_answer(step, who, response, changed):
    if response.status_code >= 500:
        yield f"crashed: {response.exc_info and response.exc_info[1]!r}"
    policy = response.get("Content-Security-Policy", "")
    book = step.path.endswith("/book") and response.status_code == 200
    # The book is one file, with its style inside, and may run and load nothing.
    if policy != (BOOK_POLICY if book else POLICY):
        yield f"has the policy {policy!r}"
    if step.method != "POST" and changed - READING_MARKS:
        yield f"changed {changed}"
    if response.get("Content-Type", "").startswith("text/html"):
        yield from Markup(response.body.decode(), standalone=book).faults
    own_game = who in ("master", "other master")  # the same words are secret in both games
    for secret, readers in ((BURIED, ()), (WHISPER, ("player",))):
        if secret.encode() in response.body and not own_game and who not in readers:
            yield f"shows “{secret}”"
    stranger = who not in rights.TABLE and step.right.who != rights.ANYONE
    if stranger and step.game.game not in step.path and step.game.game.encode() in response.body:
        yield "names the game"


def _faults_in_a_refusal(step, who, response, changed):
    if changed:
        yield f"was to be refused, and changed {changed}"
    if who == "nobody":
        refused = sent_to_sign_in(response)
    elif who not in rights.TABLE and step.right.who <= rights.TABLE:
        refused = response.status_code == 404
    else:
        refused = response.status_code in (403, 404)
    if not refused:
        yield f"was to be refused: {said(response)}"


def _faults_in_a_welcome(step, who, response, changed):
    # What is sent suits one of them. The others may be told that it is wrong, but not that they may not.
    shut_out = sent_to_sign_in(response) or response.status_code in (403, 404, 405)
    if shut_out or (who == step.insider and response.status_code >= 400):
        yield f"was to be let in: {said(response)}"


def test_everyone_can_do_what_the_table_says_and_no_more(walker):
    faults = []
    for step in walker.steps():
        # Who is refused does not depend on the database, but every route's own queries do.
        for who in [step.insider] if SECOND_DATABASE else walker.people(step):
            answer = walker.send(step, who)
            judge = _faults_in_a_welcome if who in step.allowed else _faults_in_a_refusal
            found = [*judge(step, who, *answer), *_faults_in_any_answer(step, who, *answer)]
            faults += [f"{step} as {who} {each}" for each in found]
    assert not faults, "\n".join(faults)


def test_the_shared_pages_are_as_safe_in_the_other_system(walker):
    faults = [
        f"{step} as {who} {fault}"
        for step in walker.steps(shared=["gominolas"])
        if step.method == "GET" and step.right in rights.PAGES["both"] + rights.API["both"] and "{" in step.right.path
        for who in sorted(step.right.who & {"master", "rival"})
        for fault in _faults_in_any_answer(step, who, *walker.send(step, who))
    ]
    assert not faults, "\n".join(faults)


@on_one_database
def test_a_method_that_the_table_does_not_list_opens_and_changes_nothing(walker):
    steps, faults = list(walker.steps()), []
    listed = {(step.method, step.path) for step in steps}
    for step in {each.path: each for each in steps}.values():
        for method in ("GET", "POST", "DELETE"):
            if (method, step.path) in listed:
                continue
            odd = replace(step, method=method)
            for who in [step.insider, *sorted(rights.TABLE - step.right.who)[-1:]]:
                response, changed = walker.send(odd, who, step.filled(step.right.sends))
                opened = who not in step.right.who | step.right.shown_to and response.status_code < 400
                if changed - READING_MARKS or opened or response.status_code >= 500:
                    faults.append(f"{odd} as {who}: {response.status_code} {changed}")
    assert not faults, "\n".join(faults)


def test_what_may_not_be_seen_is_answered_as_what_does_not_exist(walker):
    faults = []
    for step in walker.steps():
        for name in (each for each in HIDDEN if f"{{{each}}}" in step.right.path):
            body = walker.body(step) if step.method == "POST" else None
            hidden, absent = (
                walker.send(step.naming(**{name: each}), "rival", body)[0]
                for each in (step.names[HIDDEN[name]], NOTHING)
            )
            if hidden.status_code not in (403, 404) or said(hidden) != said(absent):
                faults.append(f"{step} with a hidden {name}: {said(hidden)}, but with none {said(absent)}")
    assert not faults, "\n".join(faults)


@on_one_database
def test_no_form_is_taken_without_its_token_and_the_api_takes_no_cookie(walker):
    unguarded = set()
    for step in walker.steps():
        if step.method == "POST" and not step.api:
            response, changed = walker.send(step, step.insider, step.filled(step.right.sends), csrf=False)
            if response.status_code != 403 or changed:
                unguarded.add(step.right.path)
    assert unguarded == {"/mail/stop/{stop}"}  # mail programs post to it, with the secret as their proof
    assert walker.games["fanhunter"].master.browser.get("/api/v1/games").status_code == 401


def test_nobody_revokes_anothers_token(walker):
    step = next(each for each in walker.steps() if "{token}" in each.right.path)
    assert [who for who in walker.people(step) if walker.send(step, who)[1]] == ["player"]


def _with_each_id_swapped(value, strangers):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from ({**value, key: other} for other in _with_each_id_swapped(each, strangers))
    elif isinstance(value, list):
        for at, each in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in _with_each_id_swapped(each, strangers))
    elif value in strangers:
        yield strangers[value]


def test_an_id_from_another_game_is_refused_even_for_the_master_of_both(walker):
    first, second = walker.games.values()
    for game, other in ((first, second), (second, first)):
        other.master.post(
            f"/invites/{game.do(game.master, '/games/{game}/invites', role='master')['code']}/accept", name="x"
        )
    faults, tried = [], 0
    for step in walker.steps():
        if step.method != "POST" or "master" not in step.right.who:
            continue
        like = {"idler": "hero", "brawler": "hero", "bidder": "hero", "thug": "npc"}
        strangers = {
            mine: step.other.ids[like.get(name, name)]
            for name, mine in step.game.ids.items()
            if re.fullmatch("[a-z2-7]{16}", mine) and like.get(name, name) in step.other.ids
        }
        for body in _with_each_id_swapped(walker.body(step), strangers):
            response, changed = walker.send(step, "master", body)
            tried += 1
            if changed or not 400 <= response.status_code < 500:
                faults.append(f"{step} with {body}: {said(response)} {changed}")
    assert not faults, "\n".join(faults)
    assert tried > 50
