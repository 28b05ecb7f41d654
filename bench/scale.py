#!/usr/bin/env python3
"""Memory, start-up, idle writes and scaling on one machine.

scale.py PATH/TO/porchlight [one | idle | growth | board | crowd] [URL OF AN EMPTY POSTGRESQL DATABASE, for crowd]
"""

import re
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from pathlib import Path

from demo import MIB, Demo, Process, demo, median_milliseconds, started

REQUESTS = 2000
WORDS = ["what have I got on today", "मैंने दवा ले ली", "recuérdame mañana a las 5 regar las plantas", "no"]
VARIED = Path(__file__).parent.parent / "fixtures/requests-unseen.tsv"


def webhook_and_status(server: Demo) -> tuple[float, float]:
    def webhook(number: int) -> None:
        server.signal(server.homes[number % len(server.homes)], "kitchen", number)

    def status(number: int) -> None:
        assert server.call(server.homes[number % len(server.homes)], "family", "get_wellbeing_status")

    return median_milliseconds(webhook, REQUESTS), median_milliseconds(status, REQUESTS)


def one() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with demo(folder, 1, 60):
            pass
        with demo(folder, 1, 60) as server:
            assert server.call(server.homes[0], "family", "get_wellbeing_status")
            idle, size = server.idle_percent(), (Path(folder) / "store/db").stat().st_size / MIB
            print(f"1 home, 60 days: ready in {server.seconds_to_start:.2f} s, {size:.0f} MiB on disk,", end=" ")
            print(f"{server.mebibytes('VmRSS'):.0f} MiB resident, {idle:.2f}% of a core when idle")
            for words in WORDS * 20:
                server.ask("/demo/say", {"who": "resident", "text": words})
            print(f"After {20 * len(WORDS)} turns of talk: at most {server.mebibytes('VmHWM'):.0f} MiB")
            rows = VARIED.read_text().splitlines()[1:]
            for row in rows:
                server.ask("/demo/say", {"who": "resident", "text": row.split("\t")[-1]})
            print(f"After {len(rows)} different ones more: at most {server.mebibytes('VmHWM'):.0f} MiB")


def idle() -> None:
    """What `serve` writes in ten minutes with one home and no signals, once its first backup is made."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [sys.argv[1], "home", "create", "Rose", "--time-zone", "UTC", "--data", folder],
            check=True,
            capture_output=True,
        )
        with started("serve", "--data", folder) as process:
            server = Process(process)
            time.sleep(70)
            before = server.bytes_written()
            time.sleep(600)
            print(f"Idle, it writes {(server.bytes_written() - before) * 6 / 1e6:.2f} MB an hour")


def growth() -> None:
    for homes, days in [(100, 6), (1000, 6), (100, 60)]:
        with tempfile.TemporaryDirectory() as folder, demo(folder, homes, days) as server:
            webhook, status = webhook_and_status(server)
            print(f"{homes} homes, {days} days: webhook {webhook:.2f} ms, status {status:.2f} ms,", end=" ")
            print(f"{server.idle_percent():.2f}% of a core when idle")


def board() -> None:
    """One carer joins 200 homes. The board is first opened after a restart, with no home in memory."""
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    with tempfile.TemporaryDirectory() as folder:
        with demo(folder, 200, 21) as server:
            for home in server.ready["homes"]:
                server.call(home, "resident", "add_member", name="Joy", role="helper")
                code = server.call(home, "resident", "invite_member", member="Joy")["code"]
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
        while server.counted("messages_total") == 0:
            start = time.perf_counter()
            server.advance(1)
            seconds = time.perf_counter() - start
        asked = server.counted("messages_total")
        print(f"{asked} homes asked in {seconds:.1f} s, at most {server.mebibytes('VmHWM'):.0f} MiB")


if __name__ == "__main__":
    for benchmark in [one, idle, growth, board, crowd]:
        if sys.argv[2:3] in ([], [benchmark.__name__]):
            benchmark()
