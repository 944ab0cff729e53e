import doctest
import re
import shlex
import textwrap
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from potra.cli import main
from potra.formats import read_fanhunter_sheet, read_gominolas_sheet

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
}
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def blocks(page, *languages):
    return [textwrap.dedent(body) for language, body in FENCED.findall(PAGES[page]) if language in languages]


def prose(page):
    return re.sub(r"`[^`\n]*`", "", FENCED.sub("", PAGES[page]))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield ((ROOT / page).parent / file if file else ROOT / page).resolve(), anchor


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python", "pycon")])
def test_the_python_examples_run(page):
    names = {}
    for block in blocks(page, "python", "pycon"):
        if block.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(block, names, page, page, 0)
            assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
            names = session.globs
        else:
            exec(block, names)


SESSIONS = [
    example
    for page in PAGES
    for block in blocks(page, "console")
    for example in re.findall(r"^\$ potra (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
]


@pytest.mark.parametrize(("line", "shown"), SESSIONS, ids=[line for line, _shown in SESSIONS])
def test_the_terminal_examples_print_what_is_shown(line, shown, capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    assert main(["--lang", "en", *shlex.split(line)]) == 0
    assert capsys.readouterr().out.strip() == shown.strip()


@pytest.mark.parametrize("page", ["docs/guide/first-game.md", "docs/guia/primera-partida.md"])
def test_the_sheets_of_the_first_game_read_without_a_warning(page):
    fanhunter, gominolas = blocks(page, "text")
    assert not read_fanhunter_sheet(fanhunter).warnings
    assert not read_gominolas_sheet(gominolas).warnings


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    broken = [each for each in links(page) if not each[0].exists() or (each[1] and each[1] not in anchors(each[0]))]
    assert broken == []


@pytest.mark.parametrize(
    ("index", "folder"), [("README.md", ""), ("docs/guide/README.md", "guide"), ("docs/guia/README.md", "guia")]
)
def test_each_index_has_every_page(index, folder):
    listed = {path for path, _anchor in links(index)} | {(ROOT / index).resolve()}
    assert set((DOCS / folder).resolve().glob("*.md")) - listed == set()


@pytest.fixture(scope="module")
def on_screen():
    with (ROOT / "src" / "potra" / "locale" / "es" / "LC_MESSAGES" / "django.po").open("rb") as file:
        singular = [each for each in read_po(file) if not each.pluralizable]
    return {"guide": {each.id for each in singular}, "guia": {each.string for each in singular}}


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("docs/gui")])
def test_what_the_guide_puts_in_bold_is_on_the_screen(page, on_screen):
    bold = {" ".join(each.split()) for each in re.findall(r"\*\*(.+?)\*\*", prose(page), re.DOTALL)}
    assert bold - on_screen[page.split("/")[1]] - {"bold", "negrita"} == set()


def test_the_servers_page_lists_every_setting():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src" / "potra").rglob("*.py"))
    read = set(re.findall(r'environ(?:\.get\(|\[)"(POTRA_\w+)', source))
    assert set(re.findall(r"^\| `(POTRA_\w+)`", PAGES["docs/hosting.md"], re.MULTILINE)) == read


@pytest.mark.parametrize(("game", "letter"), [("fanhunter", "F"), ("gominolas", "G")])
def test_the_rules_in_the_manual_are_those_that_tests_name(game, letter):
    listed = re.findall(rf"^\| {letter}(\d+) ", PAGES["docs/rules.md"], re.MULTILINE)
    # A rule about a whole round is refereed by the table.
    folders = (ROOT / "tests" / game, ROOT / "tests" / "table" / game)
    tests = "".join(path.read_text("utf-8") for each in folders for path in each.glob("test_*.py"))
    assert listed
    assert set(listed) == set(re.findall(rf'[_"]{letter}(\d+)[_ ]', tests, re.IGNORECASE))
