"""A game's archive, out and in again. tests/stored takes one from SQLite to PostgreSQL and back."""

import base64
import copy
import io
import json
import zipfile
from functools import partial
from random import Random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from potra.table.archive import importing, table_zip
from potra.table.archive.contents import LEFT_OUT, TABLES, VERSION
from potra.table.models import Account, Entry, Game, Turn
from tests.guard.games import upload
from tests.guard.views import NOT_CARRIED, lost, seen_by
from tests.guard.walking import undone
from tests.support.effort import EFFORT
from tests.support.people import database
from tests.support.tables import Person, answered, refusal, seat


def exported(g):
    return g.master.call("GET", f"/games/{g.game}/archive").getvalue()


def send(person, archive):
    return upload(person, "/archives", archive, "application/zip")


def rows():
    return {table: sorted(each) for table, each in database().items()}


def unpacked(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as file:
        manifest = json.loads(file.read("manifest.json"))
        tables = {name: file.read(f"tables/{name}.jsonl").splitlines() for name in manifest["tables"]}
    return {"manifest": manifest, **{name: list(map(json.loads, lines)) for name, lines in tables.items()}}


def packed(parts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("manifest.json", json.dumps(parts["manifest"]))
        for name in parts.keys() - {"manifest"}:
            file.writestr(f"tables/{name}.jsonl", "".join(json.dumps(row) + "\n" for row in parts[name]))
    return archive.getvalue()


def test_every_table_is_either_carried_or_left_out_on_purpose():
    assert set(apps.get_app_config("table").get_models(include_auto_created=True)) == set(TABLES) ^ LEFT_OUT


def test_every_column_is_of_a_type_that_a_backup_can_write_and_read(games):
    filled = set()
    for model in TABLES.keys() | LEFT_OUT:
        for row in model._base_manager.values()[:1]:
            file = io.BytesIO()
            table_zip.write(file, {"format": "any", "version": 1}, [("rows", [row])])
            (read,) = table_zip.Bundle(file, "any", 1).rows("rows")
            assert {key: getattr(table_zip.instance_from(model, read), key) for key in row} == row
            filled |= {type(field) for field in model._meta.fields}
    assert {type(field) for model in TABLES.keys() | LEFT_OUT for field in model._meta.fields} == filled


@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_a_game_comes_back_whole_and_play_goes_on_with_new_invitations(games, system):
    g = games[system]
    archive = exported(g)
    copy = answered(send(g.master, archive))["id"]
    get, ids = partial(g.master.call, "GET"), {}
    assert list(lost(seen_by(get, g.game), seen_by(get, copy), NOT_CARRIED, ids)) == []
    again = g.master.call("GET", f"/games/{copy}/archive").getvalue()
    assert unpacked(again)["manifest"]["tables"] == unpacked(archive)["manifest"]["tables"]
    assert refusal(g.player.call("GET", f"/games/{copy}")) == (404, "not_found")

    player, rival = (seat(g.master, ids[each], "Otra persona") for each in (g.hero, g.foe))
    assert player.get(f"/entries/{ids[g.secret_post]}")["text"] == g.player.get(f"/entries/{g.secret_post}")["text"]
    assert refusal(rival.call("GET", f"/entries/{ids[g.secret_post]}")) == (404, "not_found")
    if system == "fanhunter":
        pending, route, choice = g.contest, "/contests/{}/seal", {"luck": 1}
    else:
        pending, route, choice = g.strike, "/strikes/{}/choice", {"characteristic": "FUE", "eat": 1}
    for person in (rival, player):
        person.post(route.format(ids[pending]), **choice)
    assert [g.master.get(f"/entries/{each}")["status"] for each in (pending, ids[pending])] == ["pending", "resolved"]


def test_the_pages_export_and_import_it(games):
    g, other = games["fanhunter"], Person.master("otra")
    download = g.master.browser.get(f"/games/{g.game}/archive")
    assert download["Content-Disposition"].endswith('.potra.zip"')
    page = other.browser.post("/archives", {"archive": SimpleUploadedFile("a.zip", download.getvalue())}, follow=True)
    assert "send each player their new invitation" in page.content.decode()
    refused = other.browser.post("/archives", {"archive": SimpleUploadedFile("a.zip", b"PK")})
    assert (refused.status_code, "damaged" in refused.content.decode()) == (422, True)
    assert [each["name"] for each in other.get("/games")["games"]] == [g.game_name]


@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_it_holds_no_sealed_choice_no_account_and_nothing_of_another_game(games, system):
    g = games[system]
    parts = unpacked(exported(g))
    assert Turn.objects.filter(game=g.game, held__gt=0).exists()
    assert {(row["sealed"], row["held"]) for row in parts["turn"]} == {(None, 0)}
    text = json.dumps(parts)
    strangers = [*Account.objects.all(), *Game.objects.exclude(pk=g.game), *Entry.objects.exclude(game=g.game)]
    assert [each for each in strangers if each.id in text] == []


def _first(parts, kind):
    return next(row for row in parts["entry"] if row["kind"] == kind)


ALTERATIONS = {
    "newer": (lambda parts, other: parts["manifest"].update(version=VERSION + 1), "newer Potra"),
    "a backup": (lambda parts, other: parts["manifest"].update(format="potra-backup"), "whole server"),
    "a row short": (lambda parts, other: parts["content"].pop(), "damaged"),
    "a table missing": (lambda parts, other: parts.pop("movement"), "damaged"),
    "a better roll": (lambda parts, other: _first(parts, "roll")["facts"].update(total=99), "does not add up"),
    "more potra": (lambda parts, other: parts["balance"][0].update(amount=999), "does not add up"),
    "a new kind": (lambda parts, other: _first(parts, "post").update(kind="spell"), "does not add up"),
    "a seat for someone": (lambda parts, other: parts["seat"][0].update(account_id=other.account), "damaged"),
    "a scene elsewhere": (lambda parts, other: parts["scene"][0].update(game_id=other.game), "damaged"),
    "another's picture": (lambda parts, other: parts["character"][0].update(portrait=other.picture), "damaged"),
    "another's character": (lambda parts, other: parts["tracker"][0]["order"].append(other.hero), "damaged"),
    "a page as a picture": (lambda parts, other: parts["picture"][0].update(data=HTML), "damaged"),
    "an endless post": (lambda parts, other: parts["content"][0].update(text="a" * 150_001), "damaged"),
    "a NUL": (lambda parts, other: parts["content"][0].update(more={"a": "\0"}), "damaged"),
    "half a surrogate": (lambda parts, other: parts["content"][0].update(more={"a": "\ud800"}), "damaged"),
    "rounds with nobody": (lambda parts, other: parts["tracker"][0].update(order=[]), "damaged"),
    "a helper who is nobody": (lambda parts, other: _first(parts, "roll")["facts"].update(cast=[""]), "damaged"),
    "a change of nothing": (lambda parts, other: _first(parts, "sheet")["facts"].update(changes=[7]), "damaged"),
    "a list for a text": (lambda parts, other: parts["content"][0].update(more={"outcome_text": []}), "damaged"),
    "a contest of nobody": (lambda parts, other: _first(parts, "contest_roll")["facts"].update(cast=[]), "add up"),
    "no sheet": (lambda parts, other: parts["character"][0].update(sheet=[]), "damaged"),
}
HTML = base64.b64encode(b"<script>0</script>").decode()


def test_a_damaged_newer_or_altered_archive_is_refused_and_leaves_nothing(games):
    g, other = games["fanhunter"], games["gominolas"]
    archive = exported(g)
    middle = len(archive) // 2
    bad = {"cut": (archive[:-200], "damaged"), "empty": (b"", "damaged")}
    bad["scratched"] = archive[:middle] + bytes(40) + archive[middle + 40 :], "damaged"
    for name, (alter, cause) in ALTERATIONS.items():
        parts = _in_order(unpacked(archive))
        alter(parts, other)
        bad[name] = packed(parts), cause
    before = rows()
    for name, (file, cause) in bad.items():
        response = send(g.master, file)
        assert (response.status_code, cause in response.content.decode()) == (422, True), (name, response.json())
        assert rows() == before, name


def _waiting(parts, kind):
    """The oldest pending request of that kind, and its first turn."""
    entries = {row["id"]: row for row in parts["entry"] if row["kind"] == kind}
    return next((entries[turn["request_id"]], turn) for turn in parts["turn"] if turn["request_id"] in entries)


@pytest.mark.parametrize(
    ("system", "kind", "part", "change"),
    [
        ("fanhunter", "check", "facts", {"trait": None}),
        ("fanhunter", "check", "facts", {"difficulty": 0}),
        ("fanhunter", "check", "facts", {"adjustments": {"divide": "x"}}),
        ("fanhunter", "check", "turn", {"character_id": None}),
        ("fanhunter", "contest", "facts", {"cast": []}),
        ("fanhunter", "contest", "turn", {"sealed": {"luck": 1}}),
        ("gominolas", "action", "facts", {"target": None}),
        ("gominolas", "action", "facts", {"bag_left": None}),
        ("gominolas", "strike", "turn", {"sealed": {"total": 99}}),
        ("gominolas", "bidding", "turn", {"sealed": "x"}),
        ("gominolas", "sheet_request", "entry", {"character_id": None}),
    ],
)
def test_a_pending_request_that_could_not_be_answered_is_refused(games, system, kind, part, change):
    g = games[system]
    parts = unpacked(exported(g))
    entry, turn = _waiting(parts, kind)
    {"entry": entry, "facts": entry["facts"], "turn": turn}[part].update(change)
    before = rows()
    response = send(g.master, packed(parts))
    assert (response.status_code, rows()) == (422, before)
    assert f"{kind} " in response.json()["error"]["message"]


def test_an_archive_that_unpacks_to_too_much_is_refused_unread(games, monkeypatch):
    g = games["fanhunter"]
    archive = exported(g)
    monkeypatch.setattr(importing, "MOST_UNPACKED", len(archive) * 2)
    assert refusal(send(g.master, archive)) == (413, "too_large")


ODD = [None, "", "x", "a" * 16, -1, 0, 7, 2**70, 1.5, True, [], {}, [None], {"x": 1}]


def _places(value, at=()):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*at, key)
        yield from _places(each, (*at, key))


def _in_order(parts):
    """Rows come by their random ids, and a seed must always choose the same one."""
    numbers = {row["id"]: row["number"] for row in parts["entry"]}
    for name in parts.keys() - {"manifest"}:
        parts[name].sort(key=lambda row: (numbers.get(row.get("entry_id"), 0), row.get("created", "")))
    return parts


@pytest.mark.parametrize("seed", range(6 * EFFORT))
@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_with_any_value_changed_it_is_refused_or_gives_a_game_that_opens(games, system, seed):
    g, random = games[system], Random(f"{system} {seed}")
    parts = unpacked(exported(g))
    choices = _in_order({name: copy.copy(table) for name, table in parts.items()})
    table = random.choice([*(name for name in sorted(choices) if choices[name]), *["entry"] * 8])
    holder = parts[table] if table == "manifest" else random.choice(choices[table])
    *way, last = random.choice(list(_places(holder)))
    for step in way:
        holder = holder[step]
    holder[last] = random.choice(ODD)
    before = rows()
    with undone():
        response = send(g.master, packed(parts))
        if response.status_code == 200:
            made = Game.objects.get(pk=response.json()["id"])
            scenes = (f"/scenes/{each.id}" for each in made.scenes.all())
            for page in (f"/games/{made.id}", f"/games/{made.id}/book", *scenes):
                assert g.master.browser.get(page).status_code == 200
        else:
            assert (response.status_code in (413, 422), rows()) == (True, before)
