"""Whatever is sent to a route or a form, by someone who may use it, the server does not crash."""

import json
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

import httpx
import pytest
import schemathesis
from django.urls import resolve
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.guard.views import ID
from tests.support.effort import EFFORT, SECOND_DATABASE, briefly, on_one_database

# They take a second each, and tests/kit gives them odd text.
PRINTING = ("/kit", "/poster")
ODD = st.sampled_from(
    ["", " ", "0", "-1", "1,5", "1e9", "9" * 30, "²", "٣", "NaN", "a" * 16, "a" * 5000, "%", "9999-12-31"]
)
QUERY_KEYS = ("q", "before", "after", "at", "page", "character", "code", "as", "kind", "next", "network", "starter")


def crash(step, sent, response):
    if response.status_code >= 500:
        yield f"{step} with {sent!r:.200}: {response.exc_info and response.exc_info[1]!r:.200}"


def with_query(step, query):
    path = f"{step.right.path.partition('?')[0]}?{urlencode(query, doseq=True)}"
    return replace(step, right=replace(step.right, path=path))


def real_ids(step):
    return st.sampled_from([each for each in step.game.ids.values() if ID.fullmatch(each)])


@on_one_database
def test_the_api_keeps_to_its_schema_whatever_it_is_sent(walker):
    schema = schemathesis.openapi.from_dict(walker.client.get("/api/v1/openapi.json").json())
    faults = []

    def call(step, operation, body):
        response, _changed = walker.send(step, step.insider, body)
        faults.extend(crash(step, body, response))
        if response["Content-Type"].startswith("application/json"):
            request = httpx.Request(step.method, "http://testserver" + step.path)
            answer = httpx.Response(response.status_code, json=json.loads(response.body), request=request)
            answer.elapsed = timedelta()
            operation.validate_response(answer)

    def explore(step, operation):
        @briefly(2)
        @given(st.data())
        def run(data):
            mode = data.draw(st.sampled_from(GenerationMode)) if EFFORT > 1 else GenerationMode.POSITIVE
            case = data.draw(operation.as_strategy(generation_mode=mode))
            body = case.body if step.method == "POST" else None
            if isinstance(body, dict):
                # Mostly a call that would succeed, so that what is odd in it gets past the first checks.
                valid = walker.body(step)
                odd = data.draw(st.sets(st.sampled_from(sorted(body)), min_size=1, max_size=2)) if body else ()
                ids = [key for key in odd if isinstance(valid.get(key), str) and ID.fullmatch(valid[key])]
                body = valid | {key: body[key] for key in odd} | {key: data.draw(real_ids(step)) for key in ids}
            elif step.method == "POST":
                body = json.dumps(body, default=repr)
            call(with_query(step, case.query or {}), operation, body)

        run()

    for step in walker.steps():
        route = "/" + resolve(urlsplit(step.path).path).route.replace("<", "{").replace(">", "}")
        if route in schema.raw_schema["paths"] and not (EFFORT == 1 and route.endswith(PRINTING)):
            operation = schema[route][step.method]
            call(step, operation, None)
            if (operation.query or step.right.sends) and "file" not in step.right.sends:
                explore(step, operation)
    assert not faults, "\n".join(faults)


@on_one_database
def test_no_page_crashes_whatever_is_typed_in_its_form_or_address(walker):
    faults = []

    def explore(step, valid):
        keys = st.sampled_from(sorted(valid) or QUERY_KEYS)

        @briefly(3)
        @given(st.dictionaries(keys, ODD | real_ids(step) | st.text(), min_size=1, max_size=2 if valid else 8))
        def run(odd):
            if step.method == "POST":
                response, _changed = walker.send(step, step.insider, valid | odd)
            else:
                response, _changed = walker.send(with_query(step, odd), step.insider)
            faults.extend(crash(step, odd, response))

        run()

    for step in walker.steps():
        if not step.api and not (EFFORT == 1 and any(each in step.right.path for each in PRINTING)):
            valid = walker.body(step) if step.method == "POST" else {}
            if valid or step.right.methods == ("GET",):
                explore(step, valid)
    assert not faults, "\n".join(faults)


def _with_each_text_spoilt(value, ending):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from ({**value, key: other} for other in _with_each_text_spoilt(each, ending))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in _with_each_text_spoilt(value[0], ending))
    elif isinstance(value, str):
        yield value + ending


@pytest.mark.skipif(EFFORT == 1 and not SECOND_DATABASE, reason="slow, and run on PostgreSQL, which is stricter")
def test_a_nul_or_half_a_surrogate_in_any_field_crashes_nothing(walker):
    faults = []
    for step in walker.steps():
        if step.method == "POST" and not {"file", "archive", "picture"} & step.right.sends.keys():
            for ending in ("\0", "\ud800") if step.api else ("\0",):
                for body in _with_each_text_spoilt(walker.body(step), ending):
                    faults += crash(step, body, walker.send(step, step.insider, body)[0])
    assert not faults, "\n".join(faults)


@on_one_database
def test_any_id_of_the_game_in_place_of_another_crashes_nothing(walker):
    """An entry of the wrong kind, above all, and a route of the other system."""
    faults = []

    def explore(step, names, body):
        @briefly(2)
        @given(st.sampled_from(names), st.sampled_from([step.game, step.other]), st.data())
        def run(name, game, data):
            moved = replace(step, game=game, names=step.names | game.ids)
            moved = moved.naming(**{name: data.draw(real_ids(moved))})
            faults.extend(crash(moved.path, str(step), walker.send(moved, "master", body)[0]))

        run()

    for step in walker.steps():
        names = [key for key, each in step.game.ids.items() if f"{{{key}}}" in step.right.path and ID.fullmatch(each)]
        if set(names) - {"game", "scene", "hero"}:
            explore(step, names, walker.body(step) if step.method == "POST" else None)
    assert not faults, "\n".join(faults)
