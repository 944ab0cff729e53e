"""A real SMTP server on loopback, which keeps what it is sent."""

import asyncio
import re
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy
from typing import NamedTuple

from aiosmtpd.controller import Controller


class Delivery(NamedTuple):
    greeting: str
    sender: str
    encrypted: bool
    raw: bytes


class Inbox(list):
    def __init__(self, delay=0):
        self.delay = delay
        self.refusal = None
        self.deliveries = []
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusal:
            return self.refusal
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.deliveries.append(Delivery(session.host_name, envelope.mail_from, encrypted, envelope.content))
        await asyncio.sleep(self.delay)
        return "250 OK"

    @contextmanager
    def open(self, **options):
        controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=30, **options)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    def link(self, containing):
        return re.search(rf"https://rol\.example\.org(\S*{containing}\S*)", self[-1].get_content())[1]
