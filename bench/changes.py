#!/usr/bin/env python3
"""Measures the notices of change on recorded homes, through `porchlight backtest`.

changes.py PATH/TO/porchlight FOLDER

FOLDER holds a `*.csv.gz` for each home, with the columns time, sensor, room and kind, in London's time.
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any

LEARNING = timedelta(days=14)
NIGHTS = 3
# Trips are added between these hours of the evening before and the morning.
NIGHT = (timedelta(hours=-1), timedelta(hours=6))
DAYS_A_MONTH = 30.4
TRIP = ["bedroom", "bathroom", "bedroom"]


@dataclass
class Result:
    name: str
    days: int
    notices: int
    # Those about an open door, which go to her alone.
    reminders: int
    usual_trips: float
    is_found: bool


def backtest(binary: str, rows: list[str]) -> Any:
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        file.write("\n".join(["time,sensor,room,kind", *sorted(rows, key=lambda row: row[:19])]))
        file.flush()
        command = [binary, "backtest", file.name, "--time-zone", "Europe/London", "--json"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def simulated_trips(rows: list[str], morning: date, count: int) -> list[str]:
    """Each goes in the middle of the longest silence that the night still has."""
    start, end = (datetime.combine(morning, time()) + edge for edge in NIGHT)
    seen = (datetime.fromisoformat(row[:19]) for row in rows if start.isoformat() < row[:19] < end.isoformat())
    times, added = [start, *seen, end], []
    for _ in range(count):
        before, after = max(pairwise(sorted(times)), key=lambda pair: pair[1] - pair[0])
        times.append(before + (after - before) // 2)
        for minute, room in enumerate(TRIP):
            at = times[-1] + timedelta(minutes=2 * minute)
            added.append(f"{at.isoformat(timespec='seconds')},{room}_motion,{room},motion")
    return added


def measure(binary: str, path: Path) -> Result:
    rows = gzip.decompress(path.read_bytes()).decode().splitlines()[1:]
    first, last = date.fromisoformat(rows[0][:10]) + LEARNING, date.fromisoformat(rows[-1][:10])
    plain = backtest(binary, rows)
    scored = [notice["reasons"][0] for notice in plain["notices"] if notice["at"][:10] >= first.isoformat()]
    reminders = sum("Please shut it" in words for words in scored)
    usual = statistics.mean(plain["night_trips"].values() or [0])

    # Halfway through the scored days, for three nights, twice her own mean is added.
    mornings = [first + (last - first) // 2 + timedelta(days=night) for night in range(NIGHTS)]
    counts = [round(2 * usual * (night + 1)) - round(2 * usual * night) for night in range(NIGHTS)]
    added = [
        row for morning, count in zip(mornings, counts, strict=True) for row in simulated_trips(rows, morning, count)
    ]
    in_time = [morning.isoformat() for morning in mornings]
    found = [one for one in backtest(binary, rows + added)["notices"] if one["at"][:10] in in_time]
    is_found = any("times a night" in one["reasons"][0] and one not in plain["notices"] for one in found)
    return Result(path.name, (last - first).days, len(scored) - reminders, reminders, usual, is_found)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda path: measure(sys.argv[1], path), sorted(Path(sys.argv[2]).glob("*.csv.gz"))))
    for one in results:
        found = "found" if one.is_found else "missed"
        print(f"{one.name}: {one.notices} notices in {one.days} days; tripling of {one.usual_trips:.1f} {found}")
    months = sum(one.days for one in results) / DAYS_A_MONTH
    over = sum(one.notices > one.days / DAYS_A_MONTH for one in results)
    print(f"Unchanged: {sum(one.notices for one in results) / months:.2f} notices a month, over {months:.0f} months")
    print(f"Homes above one a month: {over} of {len(results)}")
    print(f"Beside those, to her alone: {sum(one.reminders for one in results) / months:.2f} open doors a month")
    print(f"Tripling found within three nights: {sum(one.is_found for one in results)} of {len(results)}")


if __name__ == "__main__":
    main()
