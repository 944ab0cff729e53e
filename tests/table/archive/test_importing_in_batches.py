"""Importing an archive holds no other game up, and takes whatever an earlier version stored."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from potra.table.archive import batched_import, importing
from potra.table.core.command import Caller
from potra.table.models import Character, Content, Entry, Game, Seat
from tests.guard.games import upload
from tests.support.long_scenes import long_scene
from tests.support.people import database
from tests.support.tables import answered, lay_table


def archive_of(master, game):
    return master.call("GET", f"/games/{game}/archive").getvalue()


def long_game(size):
    long = long_scene("fanhunter", size)
    return long.people["master"], Entry.objects.get(pk=long.first).game_id


def test_no_transaction_grows_with_the_archive_and_another_game_writes_in_between(transactional_db):
    (master, game), other = long_game(1_000), lay_table("gominolas")
    archive, written, listed = archive_of(master, game), [0], []

    def play():
        other.player.post(f"/scenes/{other.scene}/posts", text="Hola")
        listed.append(len(master.get("/games")["games"]))
        connection.close()

    def watch(execute, sql, parameters, many, context):
        if not connection.in_atomic_block and not listed and "table_movement" in sql:
            with ThreadPoolExecutor(1) as pool:
                pool.submit(play).result()
        if not connection.in_atomic_block or "pg_advisory_xact_lock" in sql:
            written.append(0)
        result = execute(sql, parameters, many, context)
        written[-1] += max(context["cursor"].rowcount, 0) if sql.startswith(("INSERT", "UPDATE")) else 0
        return result

    with connection.execute_wrapper(watch):
        copy = importing.import_game(master.caller, io.BytesIO(archive)).value
    assert (max(written), listed) == (batched_import.ROWS_AT_ONCE, [1])
    assert copy.entries.exclude(answers=None).count() == 100


def test_a_repeated_import_makes_one_game(fh):
    archive = archive_of(fh.master, fh.game)
    made = {importing.import_game(Caller(fh.master.account, "k"), io.BytesIO(archive)).value for _ in range(2)}
    assert (len(made), Game.objects.count()) == (1, 2)


def test_what_a_killed_import_left_is_deleted_and_one_under_way_is_not(db):
    master, game = long_game(300)
    before = {table: len(rows) for table, rows in database().items()}
    copy = importing.import_game(master.caller, io.BytesIO(archive_of(master, game))).value
    Seat.objects.filter(game=copy).update(account=None)
    Game.objects.filter(pk=copy.pk).update(importing_since=timezone.now())
    batched_import.delete_abandoned()
    assert Game.objects.count() == 2
    Game.objects.update(importing_since=F("importing_since") - batched_import.ABANDONED_AFTER - timedelta(seconds=1))
    batched_import.delete_abandoned()
    assert {table: len(rows) for table, rows in database().items()} == before


@pytest.mark.parametrize("system", ["fh", "gm"])
def test_texts_that_grew_past_the_limits_when_they_were_stored_come_back_whole(request, system):
    table, grown = request.getfixturevalue(system), "\u05e9\u05bc\u05c1" * 50_000
    post = table.player.post(f"/scenes/{table.scene}/posts", text="Hola")["id"]
    Content.objects.filter(entry=post).update(text=grown, notes=grown)
    hero = Character.objects.get(pk=table.hero)
    hero.description = hero.master_notes = grown
    hero.sheet["notes"] = ["palabra " * 30_000]
    hero.save()
    copy = answered(upload(table.master, "/archives", archive_of(table.master, table.game), "application/zip"))["id"]
    twin = Character.objects.get(game=copy, name=hero.name)
    assert (twin.description, twin.master_notes, twin.sheet) == (grown, grown, hero.sheet)
    assert Content.objects.filter(entry__game=copy, text=grown, notes=grown).count() == 1
