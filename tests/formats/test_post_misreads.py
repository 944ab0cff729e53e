"""What looks like markup and is none, and markup that is easily missed."""

from html import escape

import pytest

from potra.formats.posts import MAX_MARKUP, has_too_much_markup, plain, render


@pytest.mark.parametrize(
    "text",
    [
        r"Ni idea ¯\_(ツ)_/¯",
        r"¯\_(ツ)_/¯ y tú \_(o.o)_/",
        "^_^ hola ^_^",
        "-_- vale -_-",
        "*_* qué bonito *.*",
        r"\(^o^)/",
        ">> Y aún hay más —siguió.",
        ">>Y aún hay más.",
        ">>> y más",
        ">_> nada <_<",
        ">=12 para acertar",
        ">5 es un éxito",
    ],
)
def test_faces_sums_and_continued_speech_stay_as_typed(text):
    assert render(text) == f"<p>{escape(text)}</p>"


def test_a_shrug_that_was_escaped_for_a_chat_has_one_arm():
    assert plain(r"¯\\\_(ツ)\_/¯") == r"¯\_(ツ)_/¯"


@pytest.mark.parametrize("tag", ['="Pista [2]"', "=Pista [2]", "='Pista [2]'", ' title="Pista [2]"', ":Pista [2]"])
def test_a_spoilers_title_may_have_brackets(tag):
    html = render(f"[spoiler{tag}]Fue el farero[/spoiler]")
    assert html == '<details class="spoiler"><summary>Pista [2]</summary><p>Fue el farero</p></details>'


def test_an_author_and_a_links_label_may_have_brackets():
    assert "<cite>Ana [GM]</cite>" in render("[quote=Ana [GM]]Hola[/quote]")
    assert ">mapa [2]</a>" in render("[mapa [2]](https://example.org)")


def test_a_post_with_too_much_markup_is_drawn_as_typed_with_its_spoilers_covered():
    text = "[quote][b][i]||" + "<a>\n\n" * 16_000 + "fin||"
    html = render(text)
    assert html.startswith('<details class="spoiler">')
    assert (html.count("<p>"), html.count("&lt;a&gt;<br>")) == (1, 16_000)
    assert "fin" not in plain(text, spoiler="…")


def test_a_long_chapter_is_within_the_limit_and_blank_lines_count_once():
    assert not has_too_much_markup("**—¿Quién va?** —dijo el guardia, que llevaba toda la noche en pie.\n\n" * 450)
    assert not has_too_much_markup("a" + "\n" * 40_000 + "b")
    assert has_too_much_markup("a\u2028" * (MAX_MARKUP + 1))
