"""The real bot and library against the stand-in, stepped by the test so that it shares the test's transaction."""

import asyncio
import threading
import warnings
from concurrent.futures import Future
from queue import SimpleQueue

import pytest
from telegram import Bot
from telegram.warnings import PTBUserWarning

from potra.table.models.chats import Chat
from potra.telegram import groups, pacing, polling
from potra.telegram.polling import Poller
from potra.telegram.sending import Sender
from potra.telegram.turns import TurnNotes
from tests.support.telegram_server import TOKEN, Telegram, User


class SteppedBot:
    def __init__(self):
        self.telegram, self.loop, self.work = Telegram(), asyncio.new_event_loop(), SimpleQueue()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.bot = Bot(TOKEN, f"{self.telegram.url}/bot", f"{self.telegram.url}/file/bot")

    def start(self):
        """Begin as a new process would, remembering nothing."""
        self.passing, self.sender = [], Sender(self.bot, self.database)
        self.poller = Poller(self.bot, self.database, self.sender, self)
        self.handler = self.run(self.poller.introduce())

    def create_task(self, call):
        self.passing.append(asyncio.ensure_future(call))

    async def database(self, work, *arguments, **options):
        self.work.put((done := Future(), lambda: work(*arguments, **options)))
        return await asyncio.wrap_future(done)

    def run(self, call):
        async def whole():
            result = await call
            await asyncio.gather(*self.passing)
            return result

        running = asyncio.run_coroutine_threadsafe(whole(), self.loop)
        running.add_done_callback(lambda _done: self.work.put(None))
        while job := self.work.get():
            try:
                job[0].set_result(job[1]())
            except Exception as error:
                job[0].set_exception(error)
        return running.result()

    def poll(self):
        return self.run(self.poller.poll(self.handler))

    def send(self, rounds=40):
        """Make each chat's next call, until none is left or for that many rounds."""
        for _round in range(rounds):
            if not (waiting := self.run(self.sender.chats_with_news())):
                return
            for chat in waiting:
                self.run(self.sender.serve(chat))
        assert rounds < 40, "The outbox never emptied"

    def tell_of_turns(self):
        channel = TurnNotes()
        for chat in channel.subscriptions():
            channel.tell(chat)
        for chat in Chat.objects.filter(account=None):
            groups.mention_awaited(chat)
        self.send()

    def step(self):
        self.poll()
        self.send()

    def user(self, id, name, language="en"):
        return User(self.telegram, id, name, language, then=self.step)

    def link(self, person, id):
        """The Telegram of someone who plays already, with their welcome cleared away."""
        user = self.user(id, person.account.name)
        user.open(person.post("/account/telegram")["url"])
        user.messages.clear()
        return user


@pytest.fixture(scope="session")
def _bot():
    made = SteppedBot()
    yield made
    made.telegram.close()


@pytest.fixture
def bot(_bot, db, settings, monkeypatch, caplog):
    settings.POTRA_TELEGRAM_TOKEN, settings.POTRA_TELEGRAM_API = TOKEN, _bot.telegram.url
    monkeypatch.setattr(polling, "POLL", 0)
    monkeypatch.setattr(pacing, "IN_ALL", 0)
    warnings.filterwarnings("ignore", category=PTBUserWarning)  # pytest has undone the bot's own filters
    _bot.telegram.reset()
    _bot.start()
    yield _bot
    assert _bot.telegram.faults == []
    assert [each.getMessage() for each in caplog.get_records("call") if each.name.startswith("potra")] == []


@pytest.fixture
def pablo(bot, fh):
    return bot.link(fh.player, 101)


@pytest.fixture
def rosa(bot, fh):
    return bot.link(fh.rival, 102)


@pytest.fixture
def marta(bot, fh):
    return bot.link(fh.master, 100)
