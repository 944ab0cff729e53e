"""Headings in posts and pages, and the lists and tables that only pages have."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potra.formats.posts import has_too_much_markup, plain, render
from tests.formats.test_posts import HIDDEN, MARKUP, Strict


def table(*rows):
    head, *rest = rows
    cells = ["".join(f"<th>{each}</th>" if each else "<td></td>" for each in head)]
    cells += ["".join(f"<td>{each}</td>" for each in row) for row in rest]
    body = "".join(f"<tr>{each}</tr>" for each in cells)
    return f'<div class="scrolls" tabindex="0"><table><tbody>{body}</tbody></table></div>'


@pytest.mark.parametrize("page", [False, True])
@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# El puerto\nLlueve.\n## *De noche* ##", "<h2>El puerto</h2><p>Llueve.</p><h3><em>De noche</em></h3>"),
        ("antes\n### Solo\ndespués", "<p>antes</p><h2>Solo</h2><p>después</p>"),
        ("# 1. Llegada\n# En C#", "<h2>1. Llegada</h2><h2>En C#</h2>"),
        ("# a\n## b\n### c\n#### d", "<h2>a</h2><h3>b</h3><h4>c</h4><h4>d</h4>"),
        ("[H1]El puerto[/h1]", "<h2>El puerto</h2>"),
        ("> # Bando", "<blockquote><h2>Bando</h2></blockquote>"),
        ("# *uno\ndos*", "<h2>*uno</h2><p>dos*</p>"),
        ("#hashtag\n#1\n#\n# # #\n\\# no", "<p>#hashtag<br>#1<br>#<br># # #<br># no</p>"),
    ],
)
def test_headings_start_at_the_second_level(text, html, page):
    assert render(text, page=page) == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Hay:\n* Soga.\n* *Luz*\nY ya.", "<p>Hay:</p><ul><li>Soga.</li><li><em>Luz</em></li></ul><p>Y ya.</p>"),
        ("- Cuerda\n- Luz", "<ul><li>Cuerda</li><li>Luz</li></ul>"),
        ("•\tCuerda\r\n•\tLuz", "<ul><li>Cuerda</li><li>Luz</li></ul>"),
        ("[list]\n[*]Cuerda\n[*] Luz\n[/list]", "<ul><li>Cuerda</li><li>Luz</li></ul>"),
        ("1. Entra.\n\n2) Sal.", "<ol><li>Entra.</li><li>Sal.</li></ol>"),
        ("1. a\n   - b.\n   - c\n2. d", "<ol><li>a<ul><li>b.</li><li>c</li></ul></li><li>d</li></ol>"),
        ("* a\n\n* b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("| A | B |\n|:--|--:|\n| 1 | |\n| *x* | a \\| b |", table("AB", ("1", ""), ("<em>x</em>", "a | b"))),
        ("A | B\n--- | ---\n1 | 2", table("AB", "12")),
        ("|A|B|\n|1|2|\nfin", table("AB", "12") + "<p>fin</p>"),
        ("\tA\tB\nx\t1\t2", table(("", "A", "B"), "x12")),
        ("| A | B |\n| 1 | ||él|| |", table("AB", ("1", HIDDEN.format("él")))),
    ],
)
def test_pages_have_lists_and_tables_and_posts_do_not(text, html):
    assert render(text, page=True) == html
    assert not re.search("<(li|table)", render(text))


@pytest.mark.parametrize(
    "text",
    [
        "- Hola, narizón.\n- Hola.",
        "- ¿Quién va\n- Yo",
        "- Hola -dijo\n- Hola",
        "- **Alto.**\n- **No.**",
        "- Hola",
        "—Hola\n—Adiós",
        "—\tHola\n—\tAdiós",
        "-Hola\n-Adiós",
        "1997. Arde la ciudad.\n1998. Llueve.",
        "3. Tres\n4. Cuatro",
        "* suspira *\n* * *\n- - -",
        "\tSangrado.\n\tOtra vez.",
        "esto | aquello\nlo uno | lo otro",
        "||uno||\n||dos||",
    ],
)
def test_dialogue_and_whatever_is_in_doubt_reads_in_a_page_as_in_a_post(text):
    assert render(text, page=True) == render(text)


@pytest.mark.parametrize(("start", "end"), [("||", "||"), ("[spoiler]\n", "\n[/spoiler]")])
def test_a_spoiler_covers_the_headings_lists_and_tables_inside_it(start, end):
    text = f"{start}Fue\n# él\n* él\n* él\n\n| él | él |\n| él | él |\n\ny él{end}"
    assert plain(text, page=True).count("él") == 8
    assert "él" not in plain(text, page=True, spoiler="…")


def test_plain_text_keeps_items_and_cells_apart():
    words = plain("# T\n* a\n  * b\n* c\n\n|d|e|\n|f|g|", page=True)
    assert [each for each in words.splitlines() if each] == ["T", "a", "b", "c", "d · e", "f · g"]


def test_cells_count_towards_the_limit_on_markup():
    text = "|a" * 1500 + "\n" + "\ta" * 1500
    assert has_too_much_markup(text, page=True)
    assert not has_too_much_markup(text)


SHAPES = ["\n* ", "\n  * ", "\n- ", "\n1. ", "\n2. ", "\n| ", " | ", "\t", "\n|-|", "\n[*]", "\n[list]\n"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*MARKUP, *SHAPES * 3, *["Ñ", " Ñ "] * 9]), max_size=40))
def test_any_page_is_well_formed_and_loses_no_word(pieces):
    text = "".join(piece.replace("Ñ", f"ñ{number}ñ") for number, piece in enumerate(pieces))
    for shown in (Strict(render(text, page=True)).text, plain(text, page=True)):
        assert list(dict.fromkeys(re.findall(r"ñ\d+ñ", shown))) == re.findall(r"ñ\d+ñ", text)
