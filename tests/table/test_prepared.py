import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from potra.table.models import Character, Entry, Seat
from potra.table.prepared import MOST_VALUES, execute, prepared


def named(game, names, npcs_too):
    found = Character.objects.filter(game=game, name__in=names).select_related("seat").annotate(title=F("game__name"))
    return (found if npcs_too else found.filter(npc=False)).order_by("name")


def described(characters):
    return [
        (each.id, each.created, each.sheet, each.npc, each.seat and each.seat.name, each.title) for each in characters
    ]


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
