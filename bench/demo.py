"""A running `porchlight demo`, and what it costs. Linux only. The binary is the command line's first argument."""

import hashlib
import hmac
import http.client
import json
import os
import re
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from statistics import median
from typing import Any

MIB = 2**20
# No benchmark may call the real forecast service.
OFFLINE = dict.fromkeys(["PORCHLIGHT_WEATHER_URL", "PORCHLIGHT_GEOCODING_URL"], "http://127.0.0.1:0")


def envelope(
    key: str, home: Any, device: str, millis: int, kind: str = "motion_detected"
) -> tuple[Any, dict[str, str]]:
    """A Ring webhook's body and headers."""
    source = home["devices"][device]
    meta = {"version": "1.1", "request_id": str(uuid.uuid4()), "account_id": home["account_id"]}
    attributes = {"source": source, "source_type": "devices", "timestamp": millis}
    body = {"meta": meta, "data": {"id": f"{source}_{kind}_{millis}", "type": kind, "attributes": attributes}}
    return body, {
        "X-Signature": "sha256=" + hmac.new(key.encode(), json.dumps(body).encode(), hashlib.sha256).hexdigest()
    }


def tool_call(token: str, tool: str, arguments: Any = None) -> tuple[Any, dict[str, str]]:
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments or {}}}
    accepted = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-11-25"}
    return call, {"Authorization": f"Bearer {token}", **accepted}


def median_milliseconds(request: Callable[[int], object], times: int) -> float:
    def timed(number: int) -> float:
        start = time.perf_counter()
        request(number)
        return time.perf_counter() - start

    return 1000 * median(map(timed, range(times)))


class Process:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        start = time.perf_counter()
        self.first_line = process.stdout.readline().decode()
        self.seconds_to_start = time.perf_counter() - start
        self.proc = Path(f"/proc/{process.pid}")

    def mebibytes(self, field: str) -> float:
        return int((self.proc / "status").read_text().split(f"{field}:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        """Of every thread, those that have ended included."""
        return time.clock_gettime((~int(self.proc.name) << 3) | 2)

    def bytes_written(self) -> int:
        return int((self.proc / "io").read_text().split("\nwrite_bytes:")[1].split()[0])

    def idle_percent(self, seconds: int = 20) -> float:
        before = self.cpu_seconds()
        time.sleep(seconds)
        return 100 * (self.cpu_seconds() - before) / seconds


class Demo(Process):
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        super().__init__(process)
        self.ready = json.loads(self.first_line)
        self.homes, self.now = self.ready["homes"], datetime.fromisoformat(self.ready["now"])
        self.port = int(self.ready["url"].rsplit(":", 1)[1])
        self.connection, self.used = http.client.HTTPConnection("127.0.0.1", self.port), time.monotonic()

    def ask(self, path: str, body: Any = None, headers: dict[str, str] | None = None) -> bytes:
        if time.monotonic() - self.used > 10:
            self.connection.close()  # The server lets an idle one go.
        headers = {"Content-Type": "application/json", **(headers or {})}
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = self.connection.getresponse()
        assert response.status == 200, response.read()
        self.used = time.monotonic()
        return response.read()

    def signal(self, home: Any, device: str, millis_ago: float = 0, kind: str = "motion_detected") -> None:
        millis = int(self.now.timestamp() * 1000 - millis_ago)
        assert b"stored" in self.ask("/webhooks/ring", *envelope(self.ready["ring_key"], home, device, millis, kind))

    def call(self, home: Any, who: str, tool: str, **arguments: Any) -> Any:
        """`None` if it is refused."""
        result = json.loads(self.ask("/mcp", *tool_call(home["tokens"][who], tool, arguments)))["result"]
        return None if result["isError"] else result["structuredContent"]

    def advance(self, minutes: float) -> None:
        self.move_clock({"advance_minutes": minutes})

    def move_clock(self, request: Any) -> None:
        self.now = datetime.fromisoformat(json.loads(self.ask("/demo/clock", request))["now"])

    def counted(self, metric: str) -> int:
        return sum(map(int, re.findall(rf"^porchlight_{metric}.* (\d+)$", self.ask("/metrics").decode(), re.MULTILINE)))


@contextmanager
def started(*arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.argv[1], *arguments, "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | OFFLINE) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def demo(folder: str, homes: int, days: int, *flags: str) -> Iterator[Demo]:
    with started(
        *f"demo --scenario none --json --homes {homes} --days {days} --data {folder}".split(), *flags
    ) as process:
        yield Demo(process)
