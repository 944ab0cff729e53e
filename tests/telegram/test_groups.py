import pytest

from potra.table.models.chats import Chat
from potra.telegram import groups
from tests.support.telegram_server import Refused

GROUP, SUPERGROUP = -55, -1000000000055


@pytest.fixture
def group(bot, fh):
    url = fh.master.post(f"/games/{fh.game}/telegram")["url"]
    anyone = bot.user(9, "Cualquiera")
    anyone.open(url, GROUP)
    anyone.open(url, -66)
    assert "has been used" in bot.telegram.chats[-66][0].text
    return bot.user(GROUP, "La peña")


def test_a_group_gets_what_is_open_with_one_mention_for_each_turn_and_its_talk_is_no_post(bot, fh, pablo, group):
    assert fh.master.get(f"/games/{fh.game}/telegram") == {"linked": True, "title": "La peña"}
    route = f"/scenes/{fh.scene}/checks"
    fh.master.post(route, character=fh.hero, trait="Sigilo", difficulty=15, hide_difficulty=True)
    fh.master.post(route, character=fh.foe, trait="Intimidar", difficulty=10, recipients=[])
    bot.tell_of_turns()
    bot.tell_of_turns()
    _hello, request, mention = group.messages
    assert ("hidden difficulty" in request.text, request.buttons) == (True, {})
    assert mention.html.endswith('\n• Chispas Muñoz (<a href="tg://user?id=101">Pablo</a>): 1 roll')
    pablo.send("Qué mala pinta", chat=GROUP)
    pablo.send("/sheet", chat=GROUP, reply_to=request.id)
    assert (len(fh.entries(fh.master)), len(group.messages)) == (2, 3)


def test_a_mention_that_has_waited_in_a_backlog_names_only_those_still_awaited(bot, fh, group):
    group.messages.clear()
    checks = []
    for characters in ([fh.hero], [fh.hero, fh.foe]):
        for each in characters:
            checks.append(fh.master.post(f"/scenes/{fh.scene}/checks", character=each, trait="Sigilo", difficulty=6))
        groups.mention_awaited(Chat.objects.get())
    for each in checks[:2]:
        fh.player.post(f"/checks/{each['id']}/roll", luck=0)
    bot.send()
    assert [line for line in group.read.splitlines() if line.startswith("•")] == ["• Bigotes: 1 roll"]
    assert group.read.count("we are waiting for") == 1


@pytest.mark.parametrize("learnt_from", ["an update", "a refusal"])
def test_a_group_is_followed_into_its_supergroup_until_it_is_untied(bot, fh, group, learnt_from):
    def moved(method, given):
        if given.get("chat_id") == str(GROUP):
            raise Refused(
                400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=SUPERGROUP
            )

    bot.telegram.interfere = moved
    if learnt_from == "an update":
        bot.user(9, "Cualquiera").send(chat=GROUP, migrate_to_chat_id=SUPERGROUP)
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Seguimos.")
    bot.send()
    fh.master.post(f"/games/{fh.game}/telegram/untie")
    fh.master.post(f"/scenes/{fh.scene}/posts", text="Ya no.")
    bot.send()
    assert [each.text.splitlines()[-1] for each in bot.telegram.chats[SUPERGROUP]] == ["Seguimos."]


def test_a_group_link_opens_no_account_and_dies_with_its_masters_seat(bot, fh):
    seat = fh.rival.account.seats.get().id
    fh.master.post(f"/seats/{seat}/role", master=True)
    url, anyone = fh.rival.post(f"/games/{fh.game}/telegram")["url"], bot.user(9, "Cualquiera")
    anyone.open(url)
    fh.master.post(f"/seats/{seat}/role", master=False)
    anyone.open(url, GROUP)
    assert not fh.rival.get("/account/telegram")["linked"]
    assert not fh.master.get(f"/games/{fh.game}/telegram")["linked"]
