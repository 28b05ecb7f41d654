#!/usr/bin/env python3
"""One simulated home lives for years. At each mark the server is killed, started again and backed up.

long_life.py PATH/TO/porchlight [--at 365,3650] [--light]

A day has about 150 signals, a night trip, three medicines and five status calls. Set TMPDIR to a tmpfs to go quickly.
"""

import argparse
import random
import subprocess
import tempfile
from datetime import timedelta
from pathlib import Path

from demo import MIB, Demo, demo, median_milliseconds

MINUTE = 60_000
ROOMS = ["kitchen", "kitchen", "living", "living", "hall", "bathroom"]
MEDICINES = [
    {"name": "Metformin", "dose": "500 mg", "times": ["08:00", "20:00"]},
    {"name": "Ramipril", "dose": "5 mg", "times": ["08:00"]},
    {"name": "Aspirin", "dose": "75 mg", "times": ["13:00"]},
]
FLAGS = ["--date", "2026-01-05", "--time-zone", "UTC"]


def live_a_day(server: Demo, dice: random.Random, signals_a_half_hour: int) -> None:
    """From 06:00 to 06:00. One dose in 60 is missed."""
    home, end, outing = server.homes[0], server.now + timedelta(days=1), dice.choice([-9, 6, 7, 13])
    server.advance(70 + dice.randrange(30))
    for ago, room in ((6, "bedroom"), (4, "bathroom"), (0, "kitchen")):
        server.signal(home, room, ago * MINUTE)
    for step in range(30):
        server.advance(30)
        if step in (outing, outing + 2):
            shut = 0 if step == outing else 29.2 * MINUTE
            server.signal(home, "front_door", shut + 18_000, "contact_sensor_faulted")
            server.signal(home, "front_door", shut, "contact_sensor_cleared")
        if step not in (outing, outing + 1):
            for minutes in sorted((dice.uniform(0, 29) for _ in range(signals_a_half_hour)), reverse=True):
                server.signal(home, dice.choice(ROOMS), minutes * MINUTE)
        if step in (1, 11, 25) and dice.randrange(60):
            server.call(home, "resident", "log_dose")
        if step % 6 == 3:
            server.call(home, "family", "get_wellbeing_status")
    server.advance(3)
    server.signal(home, "bedroom")
    server.call(home, "resident", "answer_check_in", reply="I'm fine")
    server.call(home, "family", "acknowledge_alert", reached=True)
    server.advance(200 + dice.randrange(90))
    for ago, room in ((5, "bedroom"), (3, "bathroom"), (0, "bedroom")):
        server.signal(home, room, ago * MINUTE)
    server.advance((end - server.now).total_seconds() / 60)


def measure(binary: str, folder: str, day: int) -> None:
    size = sum(file.stat().st_size for file in Path(folder, "data").rglob("*") if file.is_file())
    with demo(f"{folder}/data", 1, 21, *FLAGS) as server:
        status = median_milliseconds(lambda _: server.call(server.homes[0], "family", "get_wellbeing_status"), 25)
        backup = Path(folder, "last.backup")
        subprocess.run([binary, "backup", backup, "--data", f"{folder}/data"], capture_output=True, check=True)
        print(
            f"Day {day}: folder {size / MIB:.0f} MiB, start {server.seconds_to_start:.2f} s, status {status:.2f} ms,",
            end=" ",
        )
        print(
            f"backup {backup.stat().st_size / MIB:.0f} MiB, memory at most {server.mebibytes('VmHWM'):.0f} MiB",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--at", default="365,3650", help="the days on which to measure")
    parser.add_argument("--light", action="store_true", help="a fifth of the daytime signals")
    given, dice, lived = parser.parse_args(), random.Random(1), 0
    with tempfile.TemporaryDirectory() as folder:
        for mark in map(int, given.at.split(",")):
            with demo(f"{folder}/data", 1, 21, *FLAGS) as server:
                assert lived or server.call(
                    server.homes[0], "resident", "set_medication_schedule", medications=MEDICINES
                )
                for _ in range(mark - lived):
                    live_a_day(server, dice, 1 if given.light else 5)
            measure(given.binary, folder, lived := mark)


if __name__ == "__main__":
    main()
