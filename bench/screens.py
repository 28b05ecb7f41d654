#!/usr/bin/env python3
"""1,000 kitchen screens, one in each of 1,000 homes: what they cost idle, and how soon they see a question.

screens.py PATH/TO/porchlight [URL OF AN EMPTY POSTGRESQL DATABASE]

The homes are made by the demo and then served by `serve`, on the real clock. With a database there are two
servers, and each question is raised on the one that its screen is not connected to.
"""

import asyncio
import http.client
import json
import resource
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from statistics import median
from typing import Any

from demo import Process, demo, started, tool_call

SCREENS, QUESTIONS, IDLE_SECONDS = 1000, 100, 120


def post(port: int, path: str, body: str, headers: dict[str, str]) -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", path, body, {"Connection": "close", **headers})
    return connection.getresponse()


def pair(folder: str, flags: list[str]) -> list[tuple[Any, str]]:
    """Each home, with its screen's cookie. The demo's clock is brought up to the real one."""
    yesterday, paired = (datetime.now(UTC) - timedelta(days=1)).date(), []
    with demo(folder, SCREENS, 6, "--time-zone", "UTC", "--date", str(yesterday), *flags) as server:
        for home in server.homes:
            server.call(home, "resident", "pause_watch", hours=72)
        server.move_clock({"advance_to": datetime.now(UTC).isoformat()})
        for home in server.homes:
            code = server.call(home, "resident", "pair_screen")["code"]
            reply = post(server.port, "/screen", f"code={code}", {"Content-Type": "application/x-www-form-urlencoded"})
            paired.append((home, reply.headers["Set-Cookie"].split(";")[0]))
            server.call(home, "resident", "resume_watch")
    return paired


async def watch(port: int, cookie: str, drawn: asyncio.Event) -> float:
    """Gives when a question came."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
    writer.write(f"GET /screen/events HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())
    while b"ask-" not in await reader.readuntil(b"\n\n"):
        drawn.set()
    writer.close()
    return time.perf_counter()


async def measure(servers: list[Process], paired: list[tuple[Any, str]]) -> None:
    ports, screens = [int(server.first_line.strip("/\n").rsplit(":", 1)[1]) for server in servers], []
    for number, (_, cookie) in enumerate(paired):
        screens.append(asyncio.create_task(watch(ports[number % len(ports)], cookie, drawn := asyncio.Event())))
        await drawn.wait()
    await asyncio.sleep(30)
    before = sum(server.cpu_seconds() for server in servers)
    await asyncio.sleep(IDLE_SECONDS)
    percent = 100 * (sum(server.cpu_seconds() for server in servers) - before) / IDLE_SECONDS
    assert not any(screen.done() for screen in screens), "a screen was closed, or asked, too soon"
    waits = []
    for number, (home, _) in enumerate(paired[:QUESTIONS]):
        call, headers = tool_call(home["tokens"]["resident"], "answer_check_in", {"reply": "I feel dizzy"})
        start, other = time.perf_counter(), ports[(number + 1) % len(ports)]
        await asyncio.to_thread(post, other, "/mcp", json.dumps(call), {"Content-Type": "application/json", **headers})
        waits.append(1000 * (await asyncio.wait_for(screens[number], 10) - start))
    print(f"{SCREENS} screens on {len(servers)} server(s): {percent:.2f}% of a core in all when idle.", end=" ")
    print(f"A question shows in {median(waits):.0f} ms, and the slowest of {QUESTIONS} in {max(waits):.0f} ms")


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    flags = ["--database-url", sys.argv[2]] if sys.argv[2:] else []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        paired, serve = pair(folder, flags), ["serve", "--data", folder, "--keep-backups", "0", *flags]
        servers = [Process(stack.enter_context(started(*serve))) for _ in range(2 if flags else 1)]
        asyncio.run(measure(servers, paired))


if __name__ == "__main__":
    main()
