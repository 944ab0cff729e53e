import pytest
from django.db import IntegrityError, transaction

from potra.table.models import Balance, Entry


def ask(fh):
    return fh.master.post(f"/scenes/{fh.scene}/checks", character=fh.hero, trait="Sigilo", difficulty=8)["id"]


def rolled(fh, luck=2):
    return fh.player.post(f"/checks/{ask(fh)}/roll", luck=luck)["id"]


def test_an_annulled_roll_is_refunded_once_and_stays_visible_with_its_reason(fh):
    roll = rolled(fh)
    assert fh.player.refused(f"/entries/{roll}/annul", reason="No me gusta") == (403, "forbidden")
    assert fh.master.refused(f"/entries/{roll}/annul", reason=" ") == (422, "bad_input")
    fh.master.post(f"/entries/{roll}/annul", reason="Me equivoqué")
    check, thrown, annulment = fh.entries(fh.rival)
    assert (thrown["status"], thrown["annulled_because"], len(thrown["dice"])) == ("annulled", "Me equivoqué", 4)
    assert annulment["kind"] == "annulment"
    for either in (roll, check["id"]):
        assert fh.master.refused(f"/entries/{either}/annul", reason="Otra vez") == (409, "already_resolved")
    assert fh.balance(fh.hero) == 6


def test_annulling_something_from_before_a_recount_moves_nothing(fh):
    before = rolled(fh)
    fh.master.post(f"/characters/{fh.hero}/corrections", amount=9)
    after = rolled(fh, luck=3)
    fh.master.post(f"/entries/{before}/annul", reason="Antes")
    assert fh.balance(fh.hero) == 6
    fh.master.post(f"/entries/{after}/annul", reason="Después")
    assert fh.balance(fh.hero) == 9


def test_a_cancelled_or_declined_check_cannot_be_rolled(fh):
    cancelled, declined = ask(fh), ask(fh)
    assert fh.player.refused(f"/entries/{cancelled}/cancel") == (403, "forbidden")
    assert fh.rival.refused(f"/entries/{declined}/decline") == (403, "forbidden")
    fh.master.post(f"/entries/{cancelled}/cancel")
    fh.player.post(f"/entries/{declined}/decline")
    for check, status in ((cancelled, "cancelled"), (declined, "declined")):
        assert fh.player.refused(f"/checks/{check}/roll") == (409, "already_resolved")
        assert fh.player.get(f"/entries/{check}")["status"] == status


def test_the_database_itself_refuses_credit_a_second_roll_and_a_second_annulment(fh):
    roll = Entry.objects.get(pk=rolled(fh))
    fh.master.post(f"/entries/{roll.id}/annul", reason="Sí")
    writes = [
        lambda: Balance.objects.filter(character=fh.hero, kind="potra").update(amount=-1),
        lambda: Entry.objects.create(game=roll.game, number=999, kind="roll", answers=roll.answers),
        lambda: Entry.objects.create(game=roll.game, number=999, kind="annulment", annuls=roll.answers),
    ]
    for write in writes:
        with pytest.raises(IntegrityError), transaction.atomic():
            write()
    with pytest.raises(TypeError, match="append-only"):
        roll.save()


def test_a_free_roll_keeps_its_motivo_and_can_be_annulled(fh, dice):
    dice(6, 6, 1, 4)
    roll = fh.player.post(f"/scenes/{fh.scene}/rolls", expression="1dFH + d8 x 10 # pasta")
    assert roll["total"] == 52
    assert fh.rival.get(f"/entries/{roll['id']}")["text"] == "pasta"
    assert fh.player.refused(f"/scenes/{fh.scene}/rolls", expression="d1!") == (422, "bad_input")
    fh.master.post(f"/entries/{roll['id']}/annul", reason="Era un d6")
    assert fh.entries(fh.player)[0]["status"] == "annulled"
