"""What holds for every template, whether or not another test draws it."""

import pytest
from django.template import engines
from django.utils import translation
from jinja2 import UndefinedError, meta

from potra import wording
from potra.table.systems.registry import SYSTEMS
from potra.web.templating import PACKAGE


@pytest.fixture
def env():
    return engines["jinja2"].env


def test_every_template_compiles_and_names_only_templates_that_exist(env):
    for name in env.list_templates():
        env.get_template(name)
        source = env.loader.get_source(env, name)[0]
        assert set(filter(None, meta.find_referenced_templates(env.parse(source)))) <= set(env.list_templates()), name


def test_no_template_hides_one_of_the_same_name_in_another_folder(env):
    assert len(env.list_templates()) == len(list(PACKAGE.rglob("*.html")))


def test_every_game_has_the_same_parts_in_the_shared_pages(env):
    modules = [env.get_template(f"{system}/parts.html").module for system in SYSTEMS]
    assert len({frozenset(vars(each)) for each in modules}) == 1


def test_a_wrong_name_fails_and_text_is_escaped(env):
    assert env.from_string("{{ _('Played by %(name)s', name=name) }}").render(name="<b>") == "Played by &lt;b&gt;"
    with pytest.raises(UndefinedError):
        env.from_string("{% if nmae %}{% endif %}").render(name="Marta")


def test_a_filter_on_a_constant_follows_each_readers_language(env):
    template, said = env.from_string("{{ 'tie'|outcome }}"), []
    for language in ("es", "en"):
        with translation.override(language), wording.language(language):
            said.append(template.render())
    assert said == ["Empate", "Tie"]
