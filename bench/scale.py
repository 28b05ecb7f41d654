#!/usr/bin/env python3
"""Measures memory, start-up and scaling, on Linux, through `porchlight demo` and its simulated homes.

scale.py PATH/TO/porchlight [one | growth | board | crowd] [URL OF AN EMPTY POSTGRESQL DATABASE, for crowd]
"""

import hashlib
import hmac
import http.client
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

REQUESTS = 2000
WORDS = ["what have I got on today", "मैंने दवा ले ली", "recuérdame mañana a las 5 regar las plantas", "no"]


class Demo:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        start = time.perf_counter()
        self.ready = json.loads(process.stdout.readline())
        self.seconds_to_start = time.perf_counter() - start
        self.proc = Path(f"/proc/{process.pid}")
        self.connection = http.client.HTTPConnection(self.ready["url"].removeprefix("http://"))

    def ask(self, path: str, body: Any = None, headers: dict[str, str] | None = None) -> bytes:
        headers = {"Content-Type": "application/json", **(headers or {})}
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = self.connection.getresponse()
        assert response.status == 200, response.read()
        return response.read()

    def webhook(self, number: int) -> None:
        home = self.ready["homes"][number % len(self.ready["homes"])]
        millis = int(datetime.fromisoformat(self.ready["now"]).timestamp() * 1000) - number
        attributes = {"source": home["devices"]["kitchen"], "timestamp": millis}
        data = {"id": str(number), "type": "motion_detected", "attributes": attributes}
        body = {"meta": {"account_id": home["account_id"], "request_id": str(number)}, "data": data}
        signature = hmac.new(self.ready["ring_key"].encode(), json.dumps(body).encode(), hashlib.sha256).hexdigest()
        assert b"stored" in self.ask("/webhooks/ring", body, {"X-Signature": f"sha256={signature}"})

    def status(self, number: int) -> None:
        token = self.ready["homes"][number % len(self.ready["homes"])]["tokens"]["family"]
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "get_wellbeing_status"}}
        assert b'"state"' in self.ask("/mcp", call, {"Authorization": f"Bearer {token}"})

    def call(self, home: Any, tool: str, arguments: Any) -> Any:
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        answer = self.ask("/mcp", call, {"Authorization": f"Bearer {home['tokens']['resident']}"})
        return json.loads(answer)["result"]["structuredContent"]

    def advance(self, minutes: int) -> None:
        self.ask("/demo/clock", {"advance_minutes": minutes})

    def messages_sent(self) -> int:
        return sum(
            map(int, re.findall(r"^porchlight_messages_total.* (\d+)$", self.ask("/metrics").decode(), re.MULTILINE))
        )

    def mebibytes(self, field: str) -> float:
        return int((self.proc / "status").read_text().split(f"{field}:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        return sum(map(int, (self.proc / "stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def demo(folder: str, homes: int, days: int, *flags: str) -> Iterator[Demo]:
    arguments = f"demo --scenario none --json --listen 127.0.0.1:0 --homes {homes} --days {days} --data {folder}"
    with subprocess.Popen([sys.argv[1], *arguments.split(), *flags], stdout=subprocess.PIPE) as process:
        try:
            yield Demo(process)
        finally:
            process.kill()


def median_milliseconds(request: Callable[[int], None]) -> float:
    def timed(number: int) -> float:
        start = time.perf_counter()
        request(number)
        return time.perf_counter() - start

    return 1000 * statistics.median(map(timed, range(REQUESTS)))


def idle_percent(server: Demo) -> float:
    before = server.cpu_seconds()
    time.sleep(20)
    return 100 * (server.cpu_seconds() - before) / 20


def one() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with demo(folder, 1, 60):
            pass
        with demo(folder, 1, 60) as server:
            server.status(0)
            idle, size = idle_percent(server), (Path(folder) / "store/db").stat().st_size / 2**20
            print(f"1 home, 60 days: ready in {server.seconds_to_start:.2f} s, {size:.0f} MiB on disk,", end=" ")
            print(f"{server.mebibytes('VmRSS'):.0f} MiB resident, {idle:.2f}% of a core when idle")
            server.connection.close()  # The server lets an idle one go.
            for words in WORDS * 20:
                server.ask("/demo/say", {"who": "resident", "text": words})
            print(f"After {20 * len(WORDS)} turns of talk: at most {server.mebibytes('VmHWM'):.0f} MiB")


def growth() -> None:
    for homes, days in [(100, 6), (1000, 6), (100, 60)]:
        with tempfile.TemporaryDirectory() as folder, demo(folder, homes, days) as server:
            webhook, status = median_milliseconds(server.webhook), median_milliseconds(server.status)
            print(f"{homes} homes, {days} days: webhook {webhook:.2f} ms, status {status:.2f} ms,", end=" ")
            print(f"{idle_percent(server):.2f}% of a core when idle")


def board() -> None:
    """One carer joins 200 homes. The board is first opened after a restart, with no home in memory."""
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    with tempfile.TemporaryDirectory() as folder:
        with demo(folder, 200, 21) as server:
            for home in server.ready["homes"]:
                server.call(home, "add_member", {"name": "Joy", "role": "helper"})
                code = server.call(home, "invite_member", {"member": "Joy"})["code"]
                form = browser.open(server.ready["url"] + "/join").read().decode()
                fields = {"csrf": re.findall('name="csrf" value="(.*?)"', form)[0], "code": code}
                fields |= {"login": "joy", "password": "a simulated password"}
                browser.open(server.ready["url"] + "/join", urllib.parse.urlencode(fields).encode()).read()
        with demo(folder, 200, 21) as server:
            for look in ["after a restart", "again"]:
                start = time.perf_counter()
                homes = browser.open(server.ready["url"] + "/account").read().count(b"/today")
                print(f"A board of {homes} homes, {look}: {1000 * (time.perf_counter() - start):.0f} ms")


def crowd() -> None:
    """Homes with no history are alike, so their first questions fall due in the same minute."""
    flags = ["--database-url", sys.argv[3]] if sys.argv[3:] else []
    with tempfile.TemporaryDirectory() as folder, demo(folder, 10_000, 0, *flags) as server:
        seconds = 0.0
        while server.messages_sent() == 0:
            start = time.perf_counter()
            server.advance(1)
            seconds = time.perf_counter() - start
        print(f"{server.messages_sent()} homes asked in {seconds:.1f} s, at most {server.mebibytes('VmHWM'):.0f} MiB")


if __name__ == "__main__":
    for benchmark in [one, growth, board, crowd]:
        if sys.argv[2:3] in ([], [benchmark.__name__]):
            benchmark()
