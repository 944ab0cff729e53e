import sys

import pytest

from tests.support import needs

ENDINGS = (pytest.skip.Exception, pytest.fail.Exception)


@pytest.mark.parametrize(("ci", "ending"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_program_skips_at_home_and_fails_in_ci(monkeypatch, ci, ending):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(ENDINGS, match="needs a ladder") as raised:
        needs.missing("This test needs a ladder.")
    assert raised.type is ending


def test_the_chosen_browser_comes_first(monkeypatch):
    monkeypatch.setenv("POTRA_TEST_CHROMIUM", sys.executable)
    assert needs.chromium() == sys.executable


def test_choosing_a_browser_that_is_not_there_is_never_a_skip(monkeypatch, tmp_path):
    monkeypatch.setenv("CI", "")
    monkeypatch.setenv("POTRA_TEST_CHROMIUM", str(tmp_path / "chrome"))
    with pytest.raises(ENDINGS, match="not a program") as raised:
        needs.chromium()
    assert raised.type is pytest.fail.Exception
