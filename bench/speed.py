#!/usr/bin/env python3
"""Times durable webhooks and the status call beside baseline_server.py, in turn, on loopback.

speed.py PATH/TO/porchlight

It needs `pip install mcp==2.4.1 uvloop httptools`. Each figure is the median of five runs of three rounds.
"""

import asyncio
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from demo import demo, envelope, tool_call

HOMES, WEBHOOKS_A_HOME, CALLS, ROUNDS, RUNS = 64, 50, 500, 3, 5
WEBHOOKS = HOMES * WEBHOOKS_A_HOME


def post(port: int, path: str, content: Any, headers: dict[str, str]) -> bytes:
    body = json.dumps(content).encode()
    head = {"Host": f"127.0.0.1:{port}", "Content-Type": "application/json", "Content-Length": len(body), **headers}
    return (
        f"POST {path} HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in head.items()) + "\r\n"
    ).encode() + body


async def converse(port: int, requests: list[bytes], expected: bytes) -> list[float]:
    """Sends each request after the last reply, on one connection. Gives the seconds that each took."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    took = []
    for request in requests:
        start = time.perf_counter()
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
        took.append(time.perf_counter() - start)
        assert expected in body, body
    writer.close()
    return took


async def webhooks(port: int, key: str, homes: list[Any], first: int) -> tuple[float, float]:
    """How many a second, and the client's own processor time for each in microseconds."""
    times = range(first, first + WEBHOOKS_A_HOME * 1000, 1000)
    loads = [[post(port, "/webhooks/ring", *envelope(key, home, "kitchen", at)) for at in times] for home in homes]
    start, used = time.perf_counter(), time.process_time()
    await asyncio.gather(*(converse(port, load, b"stored") for load in loads))
    return WEBHOOKS / (time.perf_counter() - start), (time.process_time() - used) / WEBHOOKS * 1e6


def status_milliseconds(port: int, token: str) -> float:
    calls = [post(port, "/mcp", *tool_call(token, "get_wellbeing_status"))] * CALLS
    return 1000 * median(asyncio.run(converse(port, calls, b'"state"')))


def wait_for(port: int) -> None:
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    sys.exit("the baseline did not start: are its packages installed?")


def run() -> list[float]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        theirs = listener.getsockname()[1]
    plain = [{"account_id": f"home{number}", "devices": {"kitchen": f"kitchen{number}"}} for number in range(HOMES)]
    with tempfile.TemporaryDirectory() as folder, demo(f"{folder}/data", HOMES, 8) as server:
        baseline = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("baseline_server.py"), str(theirs), folder]
        )
        try:
            wait_for(theirs)
            rounds = []
            for left in range(ROUNDS, 0, -1):
                first, used = int(server.now.timestamp() - left * WEBHOOKS_A_HOME) * 1000, server.cpu_seconds()
                rate, client = asyncio.run(webhooks(server.port, server.ready["ring_key"], server.homes, first))
                own = (server.cpu_seconds() - used) / WEBHOOKS * 1e6
                status = status_milliseconds(server.port, server.homes[0]["tokens"]["family"])
                their_rate, _ = asyncio.run(webhooks(theirs, "baseline", plain, first))
                rounds.append([rate, their_rate, own, client, status, status_milliseconds(theirs, "-")])
            return [median(column) for column in zip(*rounds, strict=True)]
        finally:
            baseline.kill()
            baseline.wait()


if __name__ == "__main__":
    rate, their_rate, own, client, status, their_status = map(median, zip(*(run() for _ in range(RUNS)), strict=True))
    print(f"Webhooks: {rate:.0f} a second against {their_rate:.0f}, or {rate / their_rate:.1f} times")
    print(f"Processor time for each: {own:.0f} µs in the server, and {client:.0f} µs in this client")
    print(f"Status: {status:.2f} ms against {their_status:.2f}, or {status / their_status:.2f} of it")
