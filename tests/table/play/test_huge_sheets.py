"""A sheet of thousands of skills is refused, and one that was stored before the limit still opens."""

from potra.limits import MAX_TRAITS
from potra.table.models import Character

NAMES = [f"Arte{number}x" for number in range(5_000)]


def test_a_new_one_is_refused(fh):
    sheet = "Nombre: Sabia\n" + ", ".join(f"{name} 1" for name in NAMES)
    assert fh.master.refused(f"/games/{fh.game}/characters", sheet=sheet) == (413, "too_large")


def test_a_stored_one_is_shown_whole_but_does_not_swell_the_check_form(fh):
    hero = Character.objects.get(pk=fh.hero)
    hero.sheet["traits"] += [{"name": name, "level": 1, "kind": "skill"} for name in NAMES]
    hero.save()
    assert NAMES[-1] in fh.master.call("GET", f"/characters/{fh.hero}").json()["sheet"]
    assert 0 < fh.master.page(f"/scenes/{fh.scene}/check").count('value="Arte') <= MAX_TRAITS
