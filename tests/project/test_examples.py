import re
import subprocess
import sys
from pathlib import Path

import pytest

from examples.chat_bot import reply
from potra.formats import read_fanhunter_sheet
from tests.support.running import environment, serving

EXAMPLES = Path(__file__).parents[2] / "examples"
CHISPAS = read_fanhunter_sheet((EXAMPLES / "chispas.txt").read_bytes()).sheet


def run(*arguments, typed=""):
    command = [sys.executable, *arguments]
    env = environment(no_proxy="*")
    return subprocess.run(command, cwd=EXAMPLES, env=env, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "faces", "said", "left"),
    [
        ("!check disparo muy chungo 1", "6+6+3,1,4,2,5", "Success: 26 against Muy chungo (very tough) 26.", 5),
        ("!check disparo 9", [2, 2, 2, 2], "Failure: 8 against 9.", 6),
        ("!check Física cuántica normal", [], "Automatic failure", 6),
        ("!check Disparo normal 7", [], "Not enough potra", 6),
        ("!roll 2d6+3", "4,5", "2d6 + 3 = 12", 6),
        ("hello", [], "Try !check", 6),
    ],
)
def test_the_chat_bot_referees_and_keeps_the_pool(line, faces, said, left):
    answer, sheet = reply(line, CHISPAS, faces)
    assert answer.startswith(said)
    assert sheet.pool == left


def test_the_chat_bot_carries_the_pool_from_one_line_to_the_next():
    done = run("chat_bot.py", "chispas.txt", typed="!check Disparo normal 2\n" * 2)
    assert re.findall(r"Potra left: (\d)", done.stdout) == ["4", "2"]


def test_the_api_bot_plays_a_check_and_reports_a_refusal(tmp_path):
    with serving(tmp_path / "data") as server:
        played = run("-S", "api_bot.py", server.url, server.admin("token", "bot"))  # -S: no installed packages
        refused = run("-S", "api_bot.py", server.url, "wrong")
    outcome, total = re.fullmatch(r"(\w+): (\d+) against 18\. Potra left: 4\n", played.stdout + played.stderr).groups()
    assert outcome == ("success" if int(total) >= 18 else "failure")
    assert (refused.returncode, refused.stderr.partition(":")[0]) == (1, "unauthenticated")
