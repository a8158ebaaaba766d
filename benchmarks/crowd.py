"""Many light browsers at once."""

import asyncio
import gzip
import json
import random
import re
import resource
import secrets
import time
from contextlib import aclosing
from typing import NamedTuple
from urllib.parse import urlencode

PATIENCE = 20
FIRST_EVENT, SILENCE, POLL, RETRY, RETRY_IF_BLOCKED = 5, 22, 2, 3, 60  # seconds, as in feed.js


class Answer(NamedTuple):
    status: int  # 0 if the server did not answer
    location: str
    text: str


class _Blocked(Exception):
    """No first event came in time."""


def screen_in(message):
    """Returns the name and the round of the screen in a live game's message, if it has one."""
    found = re.search(r'data-screen="(\w+)-(\d+)"', message.get("html", "")[:200])
    return found and (found[1], int(found[2]))


def allow_many_connections():
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)


class Browser:
    """It keeps its cookies and its connection, and follows no redirect.

    After a broken stream, it polls and reconnects `haste` times as soon as a page does.
    """

    def __init__(self, port, session="", haste=1):
        self.port, self.haste, self.streams = port, haste, None
        self.cookies = {"puzzlehall_csrf": secrets.token_hex(16), "puzzlehall_session": session}
        self.one_at_a_time = asyncio.Lock()
        self.renewals = self.broken_streams = 0

    async def get(self, path, stamp=""):
        return await self.ask("GET", path, "", {"X-Stamp": stamp} if stamp else {})

    async def post(self, path, body=None, *, scripted=False, **fields):
        return await self.ask(
            "POST",
            path,
            body or urlencode(fields, doseq=True),
            {"X-Fragment": 1} if scripted else {},
        )

    async def events(self, path):
        """Yields a feed's messages as feed.js gets them, until the hall answers 403 or 404.

        The stream has a connection of its own, which closing the generator closes.
        """
        while True:
            pause = RETRY
            try:
                async with aclosing(self._stream(path)) as messages:
                    async for message in messages:
                        yield message
                self.renewals += 1
                continue
            except _Blocked:
                pause = RETRY_IF_BLOCKED
            except (OSError, EOFError):
                pass
            self.broken_streams += 1
            retry_at = time.monotonic() + pause * (1 + random.random()) / self.haste
            while time.monotonic() < retry_at:
                answer = await self.get(path)
                if answer.status in (403, 404):
                    return
                if answer.status == 200:
                    yield json.loads(answer.text)
                await asyncio.sleep(POLL / self.haste)

    async def _stream(self, path):
        """Yields one stream's messages. It raises EOFError unless the hall ends it with "renew"."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(self._request("GET", path, "", {"Accept": "text/event-stream"}))
            try:
                async with asyncio.timeout(FIRST_EVENT):
                    head = await reader.readuntil(b"\r\n\r\n")
            except TimeoutError:
                raise _Blocked from None
            if b"text/event-stream" not in head:
                raise EOFError
            unread = b""
            while True:
                async with asyncio.timeout(SILENCE):
                    if not (size := int(await reader.readuntil(b"\r\n"), 16)):
                        raise EOFError
                    unread += (await reader.readexactly(size + 2))[:-2]
                *events, unread = unread.split(b"\n\n")
                for event in events:
                    if event.startswith(b"event: renew"):
                        return
                    if event.startswith(b"data: "):
                        yield json.loads(event.removeprefix(b"data: "))
        finally:
            writer.close()

    async def ask(self, method, path, body, more_headers):
        async with self.one_at_a_time:
            try:
                async with asyncio.timeout(PATIENCE):
                    return await self._exchange(self._request(method, path, body, more_headers))
            except (OSError, EOFError):
                self.close()
                return Answer(0, "", "")
            except asyncio.CancelledError:  # The next request must not get this one's answer.
                self.close()
                raise

    def _request(self, method, path, body, more_headers):
        headers = {
            "Host": "127.0.0.1",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["puzzlehall_csrf"],
            "Accept-Encoding": "gzip",
            "Content-Type": "text/plain"
            if body[:1] == "{"
            else "application/x-www-form-urlencoded",
            "Content-Length": len(body),
        } | more_headers
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {v}" for name, v in headers.items())]
        return "\r\n".join([*lines, "", body]).encode()

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def _exchange(self, request):
        if not self.streams or self.streams[0].at_eof():
            self.close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        headers = {name.lower(): value for name, value in re.findall(r"\n([\w-]+): (.*)\r", head)}
        self.cookies |= dict(re.findall(r"(?i)set-cookie: *(\w+)=([^;]*)", head))
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers and (size := int(await reader.readline(), 16)):
            body += (await reader.readexactly(size + 2))[:-2]
        if "transfer-encoding" in headers:
            await reader.readline()
        text = (gzip.decompress(body) if "content-encoding" in headers else body).decode()
        return Answer(int(head[9:12]), headers.get("location", ""), text)
