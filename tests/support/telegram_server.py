"""A stand-in for Telegram's Bot API on loopback, which refuses what Telegram would, and the people who use it."""

import io
import itertools
import json
import re
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.parser import BytesParser
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

from PIL import Image

TOKEN = "4242:stand-in_Secret"
BOT = {"id": 4242, "is_bot": True, "first_name": "Potra", "username": "potra_test_bot"}
# Each method's required parameters, and the others that it takes.
METHODS = {
    "getMe": ("", ""),
    "getUpdates": ("", "offset limit timeout allowed_updates"),
    "getFile": ("file_id", ""),
    "setMyCommands": ("commands", "scope language_code"),
    "sendMessage": ("chat_id text", "parse_mode link_preview_options reply_markup"),
    "sendPhoto": ("chat_id photo", "caption parse_mode reply_markup"),
    "editMessageText": ("chat_id message_id text", "parse_mode link_preview_options reply_markup"),
    "deleteMessage": ("chat_id message_id", ""),
    "answerCallbackQuery": ("callback_query_id", "text show_alert"),
}
TAG = re.compile(r'<(/?)(b|i|u|s|tg-spoiler|blockquote|a)((?<=<a) href="(?:https?|tg)://[^"<>]+")?>')


class Refused(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description}
        self.body |= {"parameters": parameters} if parameters else {}


class Malformed(Refused):
    """The bot's own fault, which fails the test."""

    def __init__(self, why):
        super().__init__(400, f"Bad Request: {why}")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def shown(html, parse_mode, limit):
    """The text that a reader gets, if Telegram would take it."""
    if parse_mode:
        opened, tags = [], TAG.findall(html)
        for closing, name, _href in tags:
            if (closing and opened[-1:] != [name]) or (not closing and name in opened):
                raise Malformed(f"can't parse entities: unexpected {name}")
            opened.pop() if closing else opened.append(name)
        html = TAG.sub("", html)
        if parse_mode != "HTML" or opened or re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+|#x[\da-f]+);)", html):
            raise Malformed("can't parse entities")
        if len(tags) > 200:
            raise Malformed("formatting past 100 entities would be dropped")
        html = unescape(html)
    if units(html) > limit:
        raise Malformed("message is too long")
    return html.strip()


def keys_in(markup):
    keys = [key for row in json.loads(markup or "{}").get("inline_keyboard", ()) for key in row]
    if len(keys) > 100 or not all(key["text"] and 1 <= len(key["callback_data"].encode()) <= 64 for key in keys):
        raise Malformed("BUTTON_DATA_INVALID")
    return {key["text"]: key["callback_data"] for key in keys}


@dataclass
class Sent:
    """A message of the bot's, as it stands."""

    id: int
    text: str
    html: str = ""
    buttons: dict = field(default_factory=dict)
    photo: tuple | None = None

    def button(self, start):
        return next(data for label, data in self.buttons.items() if label.startswith(start))


class Telegram:
    """With `strict`, it also answers 429 past the limits on sending."""

    def __init__(self):
        self.changed = threading.Condition()
        self.reset()
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.http.request_queue_size, self.http.telegram = 128, self
        self.http.server_bind()
        self.http.server_activate()
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=(0.02,), daemon=True).start()

    def reset(self):
        self.ids = itertools.count(1)
        self.message_ids = defaultdict(lambda: itertools.count(1))
        self.chats, self.times = defaultdict(list), defaultdict(list)
        self.updates, self.calls, self.faults, self.flashes, self.files, self.commands = [], [], [], {}, {}, {}
        self.strict, self.polls = False, 0
        # Called with each method and its parameters. It may raise Refused.
        self.interfere = lambda method, given: None

    def close(self):
        self.http.shutdown()
        self.http.server_close()

    @property
    def variables(self):
        return {"POTRA_TELEGRAM_TOKEN": TOKEN, "POTRA_TELEGRAM_API": self.url}

    def push(self, **update):
        with self.changed:
            self.updates.append(made := {"update_id": next(self.ids), **update})
            self.changed.notify_all()
        return made

    def wait(self, done, seconds=20):
        with self.changed:
            assert self.changed.wait_for(done, seconds), dict(self.chats)

    def call(self, token, method, given):
        if token != TOKEN:
            raise Refused(401, "Unauthorized")
        required, optional = (set(each.split()) for each in METHODS[method])
        if not required <= given.keys() <= required | optional:
            raise Malformed(f"{method} cannot take {sorted(given)}")
        self.interfere(method, given)
        with self.changed:
            if "chat_id" in given:
                given["chat_id"] = int(given["chat_id"])
                self._count(given["chat_id"])
            result = getattr(self, method)(**given)
            self.calls.append((method, given))
            self.changed.notify_all()
            return result

    def _count(self, chat):
        now = time.monotonic()
        for whose, most, seconds in ((chat, 1, 0.95), (None, 30, 1), *[(chat, 20, 60)] * (chat < 0)):
            if self.strict and sum(now - each < seconds for each in self.times[whose][-most:]) >= most:
                self.faults.append(f"more than {most} in {seconds} s for {whose}")
                raise Refused(429, "Too Many Requests: retry after 1", retry_after=1)
        self.times[chat].append(now)
        self.times[None].append(now)

    def getMe(self):
        return BOT

    def getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        self.updates[:] = [each for each in self.updates if each["update_id"] >= int(offset)]
        poll = self.polls = self.polls + 1
        self.changed.notify_all()
        self.changed.wait_for(lambda: self.updates or self.polls != poll, int(timeout))
        if self.polls != poll:
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        return self.updates[: int(limit)]

    def getFile(self, file_id):
        if file_id not in self.files:
            raise Refused(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"photos/{file_id}"}

    def setMyCommands(self, commands, scope=None, language_code=""):
        listed = {each["command"]: each["description"] for each in json.loads(commands)}
        if not all(re.fullmatch("[a-z0-9_]{1,32}", name) and 0 < len(says) <= 256 for name, says in listed.items()):
            raise Malformed("BOT_COMMAND_INVALID")
        self.commands[language_code] = listed
        return True

    def sendMessage(self, chat_id, text, parse_mode=None, reply_markup=None, link_preview_options=None):
        if not (words := shown(text, parse_mode, 4096)):
            raise Malformed("message text is empty")
        return self._add(chat_id, words, text, keys_in(reply_markup))

    def sendPhoto(self, chat_id, photo, caption="", parse_mode=None, reply_markup=None):
        data = photo if isinstance(photo, bytes) else self.files[photo]
        size = Image.open(io.BytesIO(data), formats=["JPEG", "PNG"]).size
        if len(data) > 10 << 20 or sum(size) > 10_000 or max(size) > 20 * min(size):
            raise Malformed("PHOTO_INVALID_DIMENSIONS")
        sent = self._add(chat_id, shown(caption, parse_mode, 1024), caption, keys_in(reply_markup), size)
        return sent | {"photo": self.keep(data)}

    def editMessageText(self, chat_id, message_id, text, parse_mode=None, reply_markup=None, link_preview_options=None):
        message, keys = self._find(chat_id, message_id), keys_in(reply_markup)
        if message.photo or (message.html, message.buttons) == (text, keys):
            raise Malformed("message is not modified")
        message.text, message.html, message.buttons = shown(text, parse_mode, 4096), text, keys
        return _message(chat_id, message.id)

    def deleteMessage(self, chat_id, message_id):
        self.chats[chat_id].remove(self._find(chat_id, message_id))
        return True

    def answerCallbackQuery(self, callback_query_id, text="", show_alert=None):
        self.flashes[callback_query_id] = shown(text, None, 200)
        return True

    def keep(self, data):
        """Store a photo, and give its sizes as a message has them."""
        self.files[name := f"file{len(self.files)}"] = data
        return [{"file_id": name, "file_unique_id": name, "width": 1, "height": 1}]

    def _add(self, chat, *contents):
        self.chats[chat].append(sent := Sent(next(self.message_ids[chat]), *contents))
        return _message(chat, sent.id)

    def _find(self, chat, message_id):
        for each in self.chats[chat]:
            if each.id == int(message_id):
                return each
        raise Refused(400, "Bad Request: message to edit not found")


@contextmanager
def strict_telegram():
    """A stand-in for real servers, which fails the test if they pass a limit or make a bad call."""
    made = Telegram()
    made.strict = True
    try:
        yield made
    finally:
        made.close()
    assert made.faults == []


def _message(chat, message_id):
    kind = {"type": "private"} if chat > 0 else {"type": "group", "title": "La peña"}
    return {"message_id": message_id, "date": 1_800_000_000, "chat": {"id": chat, **kind}}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self._answer(200, self.server.telegram.files[unquote(self.path).removeprefix(f"/file/bot{TOKEN}/photos/")])

    def do_POST(self):
        body, kind = self.rfile.read(int(self.headers.get("Content-Length", 0))), self.headers.get("Content-Type", "")
        if kind.startswith("multipart/"):
            parts = BytesParser().parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
            given = {}
            for part in parts:
                value = part.get_payload(decode=True)
                given[part.get_param("name", header="Content-Disposition")] = (
                    value if part.get_filename() else value.decode()
                )
        else:
            given = dict(parse_qsl(body.decode()))
        token, _slash, method = unquote(self.path).removeprefix("/bot").partition("/")
        telegram = self.server.telegram
        try:
            status, answer = 200, {"ok": True, "result": telegram.call(token, method, given)}
        except Refused as refused:
            telegram.faults += [refused.body["description"]] * isinstance(refused, Malformed)
            status, answer = refused.status, refused.body
        self._answer(status, json.dumps(answer).encode())

    def _answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        pass


class User:
    """Someone with Telegram. `then` is called after all that they do."""

    def __init__(self, telegram, id, name, language="en", then=lambda: None):
        self.telegram, self.id, self.then = telegram, id, then
        self.profile = {"id": id, "is_bot": False, "first_name": name, "language_code": language}

    @property
    def messages(self):
        return self.telegram.chats[self.id]

    @property
    def last(self):
        return self.messages[-1]

    @property
    def read(self):
        return "\n".join(each.text for each in self.messages)

    def message(self, *words):
        """The newest message that has all those words."""
        return next(each for each in reversed(self.messages) if all(word in each.text for word in words))

    def send(self, text=None, *, reply_to=None, chat=None, **more):
        chat = chat or self.id
        message = _message(chat, next(self.telegram.message_ids[chat])) | {"from": self.profile, **more}
        message |= {"text": text} if text else {}
        message |= {"reply_to_message": _message(chat, reply_to)} if reply_to else {}
        self.telegram.push(message=message)
        self.then()
        return message

    def open(self, url, chat=None):
        """Press Start on a t.me link, or with a group's `chat` add the bot there."""
        found = re.fullmatch(rf"https://t\.me/{BOT['username']}\?start(group)?=([\w-]{{1,64}})", url)
        return self.send(f"/start{'@' + BOT['username'] if chat else ''} {found[2]}", chat=chat)

    def press(self, start, message=None, *, data=None):
        """Press the button whose label starts so, and give what flashes on the screen."""
        message = message or next(each for each in reversed(self.messages) if each.buttons)
        query = {"id": f"q{next(self.telegram.ids)}", "from": self.profile, "chat_instance": "1"}
        query |= {"message": _message(self.id, message.id), "data": data or message.button(start)}
        self.telegram.push(callback_query=query)
        self.then()
        self.telegram.wait(lambda: query["id"] in self.telegram.flashes)
        return self.telegram.flashes[query["id"]]
