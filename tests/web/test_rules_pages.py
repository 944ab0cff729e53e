import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

DOCUMENTED = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")


def rules_on(client, system, language):
    page = BeautifulSoup(client.get(f"/rules/{system}", headers={"Accept-Language": language}).content, "html.parser")
    return {rule["id"]: rule for rule in page.select(".rule[id]")}


@pytest.mark.parametrize("system", ["fanhunter", "gominolas"])
def test_anyone_can_read_every_rule_in_both_languages_with_the_readings_marked(db, client, system):
    standings = dict(re.findall(rf"^\| ({system[0].upper()}\d+) \|.*\| \*?(\w+)\*? \|$", DOCUMENTED, re.MULTILINE))
    english, spanish = (rules_on(client, system, language) for language in ("en", "es"))
    assert len(standings) > 20
    assert {number: rule["class"][1] for number, rule in english.items()} == standings
    for number, standing in standings.items():
        assert ("nuestra lectura" in spanish[number].text) == (standing == "reading")
        assert spanish[number].contents[1] != english[number].contents[1]


@pytest.mark.parametrize(("system", "says"), [("fanhunter", "6 + 3 + 4"), ("gominolas", "her total is 6")])
def test_the_page_opens_with_a_worked_example(db, client, system, says):
    page = BeautifulSoup(client.get(f"/rules/{system}", headers={"Accept-Language": "en"}).content, "html.parser")
    assert says in page.select_one("main section").text
