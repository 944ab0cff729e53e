"""A crowd of plain HTTP clients on loopback, light enough to leave the cores to the server."""

import asyncio
import json
import time
from urllib.parse import urlsplit


class Line:
    """One connection that is kept open."""

    @classmethod
    async def to(cls, url: str) -> "Line":
        address, line = urlsplit(url), cls()
        assert address.hostname == "127.0.0.1", "Load goes to loopback only."
        line.reader, line.writer = await asyncio.open_connection(address.hostname, address.port)
        return line

    async def head(self, path: str, headers: dict[str, str], body: object = None) -> bytes:
        sent = b"" if body is None else json.dumps(body).encode()
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: localhost"]
        lines += [f"{name}: {value}" for name, value in {**headers, "Content-Length": len(sent)}.items()]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + sent)
        return (await self.reader.readuntil(b"\r\n\r\n")).lower()

    async def chunk(self) -> bytes:
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def call(self, path: str, headers: dict[str, str], body: object = None) -> tuple[int, bytes]:
        head = await self.head(path, headers, body)
        status = int(head.split()[1])
        if b"content-length:" in head:
            return status, await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        answer = b""
        while piece := await self.chunk():
            answer += piece
        return status, answer

    def close(self) -> None:
        self.writer.close()


async def rush(url: str, errands: list[list[tuple]]) -> tuple[float, list[list[tuple[int, bytes]]]]:
    """Each client makes its calls in turn, all at once. Returns the calls a second, and each client's answers."""
    lines = [await Line.to(url) for _each in errands]

    async def run(line: Line, calls: list[tuple]) -> list[tuple[int, bytes]]:
        return [await line.call(*call) for call in calls]

    try:
        async with asyncio.timeout(300):
            began = time.perf_counter()
            answers = await asyncio.gather(*map(run, lines, errands))
            return sum(map(len, errands)) / (time.perf_counter() - began), answers
    finally:
        for line in lines:
            line.close()
