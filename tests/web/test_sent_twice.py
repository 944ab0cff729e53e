"""A form that is sent twice, with no JavaScript, acts once and says so."""

from copy import copy

from tests.web.test_plain_forms import Visitor


def test_an_award_sent_again_after_back_does_not_say_that_it_was_written_down(fh):
    form = Visitor(fh.master).open(f"/games/{fh.game}/award")
    first, second = (copy(form).press("Apuntar", amount="2").page.select_one("#toast").text for _ in range(2))
    assert fh.balance(fh.hero) == 8
    assert "Apuntado" in first
    assert "Apuntado" not in second
    assert "ya había llegado" in second


def test_a_preview_after_a_lost_answer_says_that_the_post_arrived(fh):
    form = Visitor(fh.player).open(f"/scenes/{fh.scene}/post")
    copy(form).press("Enviar", text="Hola")
    assert "ya lo enviaste" in form.press("Vista previa", text="Hola").text


def test_a_preview_does_not_make_a_post_that_is_still_on_its_way_a_new_one(fh):
    form = Visitor(fh.player).open(f"/scenes/{fh.scene}/post")
    previewed = copy(form).press("Vista previa", text="Hola")
    form.press("Enviar", text="Hola")
    previewed.press("Enviar")
    assert len(fh.entries(fh.master)) == 1


def test_only_its_sender_learns_that_a_form_arrived(fh):
    def arrived(person):
        return person.browser.get("/receipt?key=abc").json()["arrived"]

    assert not arrived(fh.player)
    fh.player.browser.post(f"/scenes/{fh.scene}/post", {"key": "abc", "text": "Hola", "character": fh.hero})
    assert (arrived(fh.player), arrived(fh.rival)) == (True, False)
