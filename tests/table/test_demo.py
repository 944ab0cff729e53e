"""The demo is in the language of the browser that enters it."""

from django.test import Client
from django.utils import translation

from potra.table import demo
from potra.table.models import Game


def enter(link, language):
    browser = Client(headers={"Accept-Language": language})
    with translation.override("en"):  # a request leaves its language active
        return browser.post(f"/link/{link}", follow=True).content.decode()


def test_an_unused_demo_changes_language_and_one_in_use_stays_beside_the_new(db):
    links = demo.open_demo()
    home = enter(links.master, "es")
    assert "Cena en la mansión" in home
    assert "Supper at the manor" not in home
    spanish = set(Game.objects.all())

    home = enter(links.player, "en")
    assert home.index("Supper at the manor") < home.index("Cena en la mansión")
    enter(demo.open_demo().player, "es")
    assert spanish < set(Game.objects.all())
    assert Game.objects.count() == 2 * len(spanish)
