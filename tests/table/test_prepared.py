import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from potra.table.models import Character, Content, Entry, Scene, Seat, Setting
from potra.table.prepared import MOST_VALUES, execute, insert, prepared


def named(game, names, npcs_too):
    found = Character.objects.filter(game=game, name__in=names).select_related("seat").annotate(title=F("game__name"))
    return (found if npcs_too else found.filter(npc=False)).order_by("name")


def contents(row):
    """Every value with its type."""
    values = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
    return values, row._state.adding, row._state.db


def described(characters):
    return [(contents(each), each.seat and contents(each.seat)) for each in characters]


def test_a_prepared_query_answers_as_its_queryset_does_whatever_was_asked_before(fh, gm):
    quick = prepared(named)
    lists = [[], ["Bigotes"], ["Guardia"], ["Begoña", "Guardia"], ["%s", "' OR ''='"], ["Íñigo"] * (MOST_VALUES + 1)]
    answers = [
        (described(quick(game, names, npcs_too)), described(named(game, names, npcs_too)))
        for game in (fh.game, gm.game)
        for names in lists
        for npcs_too in (True, False)
    ]
    assert [ours for ours, _theirs in answers] == [theirs for _ours, theirs in answers]
    assert sum(bool(ours) for ours, _theirs in answers) == 8


def test_it_is_built_once_for_each_shape(fh):
    built = []

    @prepared
    def seats(game, role):
        built.append(role)
        return Seat.objects.filter(game=game, role=role).order_by("name").values_list("name", flat=True)

    assert seats("none", Seat.Role.PLAYER) == []
    assert seats(fh.game, Seat.Role.PLAYER) == ["Pablo", "Rosa"]
    assert seats(fh.game, Seat.Role.MASTER) == ["fanhunter master"]
    assert built == [Seat.Role.PLAYER, Seat.Role.MASTER]


def test_an_inserted_entry_reads_back_whole(fh):
    posted = fh.player.post(f"/scenes/{fh.scene}/posts", text="100% ñ %s", recipients=[fh.foe])
    entry = Entry.objects.get(pk=posted["id"])
    assert (entry.content.text, entry.content.secret, entry.facts) == ("100% ñ %s", True, {})
    assert {each.character_id for each in entry.recipients.all()} == {fh.hero, fh.foe}


def test_a_watched_query_is_seen_and_answers_the_same(fh):
    quick = prepared(named)
    unwatched = described(quick(fh.game, ["Bigotes"], True))
    with CaptureQueriesContext(connection) as queries:
        assert described(quick(fh.game, ["Bigotes"], True)) == unwatched != []
    assert len(queries) == 1


def test_a_refusal_by_the_database_is_djangos_error(fh):
    with pytest.raises(IntegrityError), transaction.atomic():
        execute("UPDATE table_balance SET amount = %s WHERE character_id = %s", -1, fh.hero)


def test_insert_gives_the_row_as_it_is_stored_with_its_links_at_hand(fh, django_assert_num_queries):
    scene = Scene.objects.get(pk=fh.scene)
    entry = insert(Entry, game_id=fh.game, scene=scene, number=2**40, kind="post", facts={"a": ["ñ", None]}, seat=None)
    content = insert(Content, entry=entry, text="{}")
    with django_assert_num_queries(0):
        assert (entry.scene, entry.seat, entry.content, content.entry) == (scene, None, content, entry)
    assert contents(entry) == contents(Entry.objects.get(pk=entry.id))
    assert contents(content) == contents(Content.objects.get(pk=entry.id))
    with pytest.raises(TypeError, match="txet"):
        insert(Content, entry=entry, txet="")


@pytest.mark.django_db(transaction=True)
def test_a_statement_that_opens_a_transaction_is_undone_with_it():
    for name in ("undone", "undone again"):
        with transaction.atomic():
            insert(Setting, name=name, value="")
            transaction.set_rollback(True)
    insert(Setting, name="kept", value="")
    with transaction.atomic():
        assert execute("DELETE FROM table_setting WHERE name = 'kept'") == 1
        transaction.set_rollback(True)
    assert list(Setting.objects.filter(value="").values_list("name", flat=True)) == ["kept"]


def test_postgresql_keeps_a_bounded_number_of_plans(fh):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite's driver bounds its own")
    from potra.table.prepared.libpq import MOST_KEPT

    for _again in range(2):
        for number in range(MOST_KEPT + 5):
            assert execute(f"UPDATE table_scene SET position = {number} WHERE id = %s", fh.scene) == 1
    assert Scene.objects.get(pk=fh.scene).position == MOST_KEPT + 4
    assert 0 < execute("SELECT name FROM pg_prepared_statements") <= MOST_KEPT
