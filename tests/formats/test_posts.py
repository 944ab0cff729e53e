import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potra.formats.posts import plain, render

HIDDEN = '<label class="spoiler"><input type="checkbox" aria-label="Spoiler"><span>{}</span></label>'


def link(address, label=None):
    return f'<a href="{address}" rel="nofollow noopener noreferrer">{label or address}</a>'


@pytest.mark.parametrize(
    "text",
    [
        "- Hola, narizón.",
        "1997. Arde la ciudad.",
        "    Sangrado, como en una novela.",
        "# 1 de la lista",
        "`así`",
        "Son 2 * 3 * 4 cajas.",
        "Son 2*3*4 cajas.",
        "FUE* 1, Atletismo* 2",
        "FUE 1*, Atletismo 2*, Pelea 3*",
        "Hijo de p***, me c*** en todo",
        "m*erda, j*der",
        "p**** madre",
        "mi_fichero_nuevo y tu_otro_",
        "**sin cerrar",
        "a || b",
        "* * *",
        "***",
        "Firma: ________",
        "sobra[/b] y [/quote]",
        "[risas] (fuera de escena)",
        r"C:\partidas \o/",
        "[pulsa](javascript:alert(1))",
        "[url=javascript:alert(1)]pulsa[/url]",
        "[url]data:text/html,hola[/url]",
        "[pulsa](//example.org)",
        "[pulsa](httpſ://example.org)",
    ],
)
def test_what_is_not_markup_stays_as_typed(text):
    assert render(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("- Hola.\n- Hola.", "- Hola.<br>- Hola."),
        ("* uno\r\n* dos", "* uno<br>* dos"),
        ("uno\n\n \n\ndos", "uno</p><p>dos"),
        ("**—¿Quién va? **—dijo.", "<strong>—¿Quién va? </strong>—dijo."),
        ("**—¡Alto!**dijo el guardia", "<strong>—¡Alto!</strong>dijo el guardia"),
        ("** Hola ** y **adiós**", "<strong> Hola </strong> y <strong>adiós</strong>"),
        ("—** Hola**", "—<strong> Hola</strong>"),
        ("dijo** —Hola**", "dijo<strong> —Hola</strong>"),
        ("**uno****dos**", "<strong>uno</strong><strong>dos</strong>"),
        ("**uno\ndos**", "<strong>uno<br>dos</strong>"),
        ("**uno\n\ndos**", "**uno</p><p>dos**"),
        ("*Esto pinta mal*, pensó.", "<em>Esto pinta mal</em>, pensó."),
        ("*Esto pinta mal *—pensó. *Fatal*", "<em>Esto pinta mal </em>—pensó. <em>Fatal</em>"),
        ("*...y se fue*", "<em>...y se fue</em>"),
        ("*nota y *otra*", "*nota y <em>otra</em>"),
        ("*Son 2 * 3 cajas*", "<em>Son 2 * 3 cajas</em>"),
        ("in*creí*ble", "in<em>creí</em>ble"),
        ("_bajo_ y __doble__", "<em>bajo</em> y <strong>doble</strong>"),
        ("***las dos***", "<em><strong>las dos</strong></em>"),
        ("**a *b* c**", "<strong>a <em>b</em> c</strong>"),
        ("*a **b***", "<em>a <strong>b</strong></em>"),
        ("[b]—Pasa[/b] —dijo, [I]sin ganas[/I].", "<strong>—Pasa</strong> —dijo, <em>sin ganas</em>."),
        ("[b]a [i]b[/b] c[/i]", "<strong>a <em>b</em></strong><em> c</em>"),
        ("[b]a **b** c[/b]", "<strong>a b c</strong>"),
        ("[i]uno\n\ndos[/i]", "<em>uno</em></p><p><em>dos</em>"),
        ("[b]sin cerrar", "<strong>sin cerrar</strong>"),
        (r"\*no\* \[b]no \\ \||no||", r"*no* [b]no \ ||no||"),
        ("\\> no", "&gt; no"),
        (">_< vaya", "&gt;_&lt; vaya"),
        ("<b>hola</b> & <script>x</script>", "&lt;b&gt;hola&lt;/b&gt; &amp; &lt;script&gt;x&lt;/script&gt;"),
        ("a\x00b\ud800c", "abc"),
        ("Fue ||el **mayordomo**||.", f"Fue {HIDDEN.format('el <strong>mayordomo</strong>')}."),
        ("Fue [spoiler]él[/spoiler].", f"Fue {HIDDEN.format('él')}."),
        ("||uno\n\ndos||", f"{HIDDEN.format('uno')}</p><p>{HIDDEN.format('dos')}"),
        ("Mira https://example.org/a_b_c?x=1&y=2.", f"Mira {link('https://example.org/a_b_c?x=1&amp;y=2')}."),
        ("(http://example.org/Sol_(astro))", f"({link('http://example.org/Sol_(astro)')})"),
        ("«www.example.org»", f"«{link('https://www.example.org', 'www.example.org')}»"),
        ("**https://example.org**", f"<strong>{link('https://example.org')}</strong>"),
        ("[el *mapa*](https://example.org)", link("https://example.org", "el <em>mapa</em>")),
        ("[escribe](mailto:a@example.org)", link("mailto:a@example.org", "escribe")),
        ("[url]https://example.org/_a_[/url]", link("https://example.org/_a_")),
        ('[URL="https://example.org"][b]mapa[/b][/URL]', link("https://example.org", "<strong>mapa</strong>")),
        ("https://example.org/'a'b", link("https://example.org/&#x27;a&#x27;b")),
    ],
)
def test_markup_within_paragraphs(text, html):
    assert render(text) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (" \n\n", ""),
        ("> uno\n>dos\ntres", "<blockquote><p>uno<br>dos</p></blockquote><p>tres</p>"),
        ("> uno\n>\n> > dos", "<blockquote><p>uno</p><blockquote><p>dos</p></blockquote></blockquote>"),
        ("a[quote]\nb\n[/quote]\nc", "<p>a</p><blockquote><p>b</p></blockquote><p>c</p>"),
        ('[quote="Don <Depresor>"]Ay[/quote]', "<blockquote><cite>Don &lt;Depresor&gt;</cite><p>Ay</p></blockquote>"),
        (
            "[b]a[quote]b[/b]c[/quote]",
            "<p><strong>a</strong></p><blockquote><p><strong>b</strong>c</p></blockquote>",
        ),
        ("[spoiler=Final]Fin[/spoiler]", '<details class="spoiler"><summary>Final</summary><p>Fin</p></details>'),
        (
            "[spoiler]uno\n\nsin cerrar",
            '<details class="spoiler"><summary class="untitled">Spoiler</summary><p>uno</p><p>sin cerrar</p></details>',
        ),
    ],
)
def test_quotes_and_long_spoilers_are_blocks(text, html):
    assert render(text) == html


def test_plain_text_keeps_the_words_and_drops_the_markup():
    text = "[quote=Gule]**—Ho**la & <adiós>[/quote]||Fue él||\n[mapa](https://example.org)[spoiler]\nfin[/spoiler]"
    assert plain(text) == "Gule\n—Hola & <adiós>\nFue él\nmapa\nfin"


class Strict(HTMLParser):
    """Fails on any tag, attribute or nesting that a post may not have, and gathers the text."""

    LINES = {"p", "h2", "h3", "h4", "li", "th", "td"}
    BLOCKS = LINES | {"blockquote", "details", "cite", "summary", "ul", "ol", "div", "table", "tbody", "tr"}
    PARENTS = {
        "li": ("ul", "ol"),
        "table": ("div",),
        "tbody": ("table",),
        "tr": ("tbody",),
        "th": ("tr",),
        "td": ("tr",),
    }
    ATTRIBUTES = {
        **{tag: set() for tag in (*BLOCKS, "br", "strong", "em", "span")},
        "div": {"class", "tabindex"},
        **{tag: {"class"} for tag in ("label", "details", "summary")},
        "a": {"href", "rel"},
        "input": {"type", "aria-label"},
    }

    def __init__(self, html):
        super().__init__()
        self.open, self.text = [], ""
        self.feed(html)
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        assert attributes.keys() <= self.ATTRIBUTES[tag]
        in_a_list = tag in ("ul", "ol", "li") and self.open[-1:] in (["li"], ["ul"], ["ol"])
        assert in_a_list or bool(self.LINES & {*self.open}) != (tag in self.BLOCKS)
        assert tag not in self.PARENTS or self.open[-1] in self.PARENTS[tag]
        assert tag in self.BLOCKS or tag not in self.open
        if tag == "a":
            assert attributes["href"].lower().startswith(("http://", "https://", "mailto:"))
            assert attributes["rel"] == "nofollow noopener noreferrer"
        if tag not in ("br", "input"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        assert self.open
        self.text += data


MARKUP = [
    *["*", "**", "***", "_", "__", "||", "\\", ">", " ", "\n", "\n\n", "\n> ", "\n# ", "—", "<b>", "&", '"', "'"],
    *["[b]", "[/b]", "[i]", "[/i]", "[quote]", "[quote=Ñ]", "[/quote]", "[spoiler]", "[spoiler=Ñ]", "[/spoiler]"],
    *["[url]", "[url=http://a.es]", "[/url]", "[Ñ](http://a.es)", "http://a.es/"],
]
SCRAPS = ["[", "]", "(", ")", "](", "=", "[url=", "[quote=", "javascript:", "mailto:", "www.", "onclick=", "İ", "ſ"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKUP + SCRAPS) | st.text(max_size=3), max_size=40).map("".join))
def test_any_post_is_well_formed_and_has_only_allowed_tags(text):
    Strict(render(text))


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*MARKUP, "Ñ", " Ñ "]), max_size=40))
def test_no_word_is_lost_or_moved(pieces):
    text = "".join(piece.replace("Ñ", f"ñ{number}ñ") for number, piece in enumerate(pieces))
    words = re.findall(r"ñ\d+ñ", text)
    for shown in (Strict(render(text)).text, plain(text)):
        # A quote that is cut in two names its author twice.
        assert list(dict.fromkeys(re.findall(r"ñ\d+ñ", shown))) == words


@pytest.mark.parametrize("piece", ["[quote]a", ">", "[b][i]a\n\n", "*a _b ", "[url=http://a.es]", "[a](http://", "||a"])
def test_the_longest_post_of_repeated_markup_neither_overflows_nor_balloons(piece):
    text = piece * (50_000 // len(piece)) + "fin"
    html = render(text)
    assert "fin" in html
    assert len(html) < 20 * len(text)
