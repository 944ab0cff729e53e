"""A chat bot on the library. Type `!check Disparo chungo 1` or `!roll 2d6+3`; hand `reply` to any chat's client.

python examples/chat_bot.py examples/chispas.txt
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

from potra import PotraError, dice, fanhunter, formats, wording


def reply(line, sheet, faces=dice.SYSTEM):
    """What to say, and the sheet as it stands afterwards."""
    try:
        if line.startswith("!roll "):
            rolled = dice.roll(line.removeprefix("!roll "), faces)
            return f"{rolled.notation} = {rolled.total}", sheet
        if asked := re.fullmatch(r"!check (.+?) (muy chungo|\S+)(?: (\d{1,4}))?", line, re.IGNORECASE):
            trait, difficulty, luck = asked.groups("0")
            check = fanhunter.check(sheet.level(trait), difficulty, luck=int(luck), pool=sheet.pool, faces=faces)
            said = f"{check.total or 0} against {wording.difficulty_label(check.difficulty)}"
            said = f"{wording.outcome_name(check.outcome)}: {said}. Potra left: {check.luck_left}"
            return said, replace(sheet, pool=check.luck_left)
    except PotraError as error:
        return wording.explain(error), sheet
    return "Try !check TRAIT DIFFICULTY [POTRA] or !roll 2d6+3", sheet


if __name__ == "__main__":
    character = formats.read_fanhunter_sheet(Path(sys.argv[1]).read_bytes()).sheet
    for message in sys.stdin:
        answer, character = reply(message.strip(), character)
        print(answer)
