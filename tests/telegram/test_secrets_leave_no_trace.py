"""A secret leaves no trace in a chat: the rival and the group get the same calls with the secrets as without them."""

import itertools
import random
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from potra.table.core.recorder import Recorder
from potra.table.models import base
from tests.table.reads.test_no_trace import ALL_IN_TURN, OPEN, SECRET, START, STEPS, Clock, Story

RIVAL, GROUP = 102, -55


def calls_after(bot, table, system, steps, keep):
    """Each call made for the rival and the group, with the step that it followed. Nothing of it lasts."""
    story, chance, heard = Story(table, system), random.Random(), []
    bot.telegram.reset()
    bot.start()
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(base, "secrets", SimpleNamespace(token_bytes=chance.randbytes))
        patch.setattr(Recorder, "dice", SimpleNamespace(face=lambda sides: chance.randint(1, sides)))
        patch.setattr(timezone, "datetime", Clock)
        Clock.stopped_at = START
        rival = bot.link(table.rival, RIVAL)
        rival.open(table.master.post(f"/games/{table.game}/telegram")["url"], GROUP)
        bot.telegram.calls.clear()
        for place, step in itertools.chain(enumerate(steps), [(len(steps), "writes")]):
            chance.seed(place)
            Clock.stopped_at = START + timedelta(minutes=place)
            if step == "writes":
                rival.send("/scene")
            elif keep(step):
                getattr(story, step)()
                bot.tell_of_turns()
            heard += [(place, *call) for call in bot.telegram.calls if "chat_id" in call[1]]
            bot.telegram.calls.clear()
        transaction.set_rollback(True)
    return sorted(heard, key=lambda each: each[2]["chat_id"])


@pytest.mark.parametrize("system", ["fh", "gm"])
@settings(max_examples=1, suppress_health_check=list(HealthCheck), phases=[Phase.explicit, Phase.generate])
@given(steps=st.lists(st.sampled_from(STEPS), min_size=4, max_size=8).filter(lambda steps: {*steps} & {*SECRET}))
@example(steps=ALL_IN_TURN)
def test_secrets_change_nothing_that_another_players_chat_or_the_group_gets(request, bot, system, steps):
    table = request.getfixturevalue(system)
    heard = calls_after(bot, table, system, steps, lambda step: True)
    assert heard == calls_after(bot, table, system, steps, OPEN.__contains__)
    if "open_post" in steps:
        assert {given["chat_id"] for _place, _method, given in heard if "Una palabra" in given["text"]} == {
            RIVAL,
            GROUP,
        }
