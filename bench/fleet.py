#!/usr/bin/env python3
"""100,000 homes on PostgreSQL and two servers, of which 10,000 fall due in one minute.

fleet.py PATH/TO/porchlight URL-OF-AN-EMPTY-DATABASE [HOMES]

It needs psql and `pip install pynacl`. Living 100,000 weeks would take hours, so the homes are copies, made in
the database, of two that the demo gave a week each. Those store a day's signals in one record, except for the
last night. No home is in memory when it falls due, and the phones are simulated.
"""

import hmac
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from nacl.secret import Aead

from demo import demo

URL, HOMES = sys.argv[2], int(sys.argv[3]) if sys.argv[3:] else 100_000
DUE = HOMES // 10
FLAGS = ["--database-url", URL, "--date", "2026-11-10"]


def sql(statement: str, rows: str = "") -> str:
    command = ["psql", URL, "-qAt", "-v", "ON_ERROR_STOP=1", "-c", statement]
    return subprocess.run(command, input=rows, text=True, check=True, stdout=subprocess.PIPE).stdout.strip()


def copy_home(folder: str, home: str, count: int) -> None:
    """A record is sealed to its key and not to its home, so only the key need be wrapped anew."""
    master = bytes.fromhex(Path(folder, "master.key").read_text())
    cipher, names = Aead(hmac.digest(master, b"seal", "sha256")), [os.urandom(16).hex() for _ in range(count)]
    wrapped = sql(f"select encode(wrapped, 'hex') from porchlight_keys.keys where name = '{home}'")
    key = cipher.decrypt(bytes.fromhex(wrapped), home.encode())
    sql(
        "copy porchlight_keys.keys from stdin",
        "".join(f"{name}\t\\\\x{cipher.encrypt(key, name.encode()).hex()}\n" for name in names),
    )
    sql("drop table if exists copies; create table copies (id bytea)")
    sql("copy copies from stdin", "".join(f"\\\\x{name}\n" for name in sorted(names)))
    own = f"decode('{home}', 'hex')"
    sql(
        f"insert into porchlight.homes select c.id, version, due, signals_from from copies c, porchlight.homes h where h.id = {own}"
    )
    sql(
        f"insert into porchlight.records select id, log, day, version, sealed from copies, porchlight.records where home = {own} order by 1, 2, 3, 4"
    )


def prepare(folder: str) -> str:
    """Leaves the clock a minute before the crowd is asked, and gives that time. `copies` then holds the crowd."""
    with tempfile.TemporaryDirectory() as trial, demo(trial, 3, 7, *FLAGS[2:]) as server:
        while not server.call(server.homes[1], "resident", "get_wellbeing_status").get("check_in"):
            server.advance(1)
        asked_by = server.now.timestamp()
    with demo(folder, 3, 7, *FLAGS) as server:
        first, still, up = server.homes
        server.call(first, "resident", "pause_watch", hours=48)
        while server.now.timestamp() < asked_by - 60:
            server.advance(min(30, (asked_by - 60 - server.now.timestamp()) / 60))
            server.signal(up, "kitchen")
        assert not server.call(still, "resident", "get_wellbeing_status").get("check_in")
    copy_home(folder, up["id"], HOMES - DUE - 2)
    copy_home(folder, still["id"], DUE - 1)
    sql(f"insert into copies values (decode('{still['id']}', 'hex'))")
    sql("vacuum analyze")
    sql("checkpoint")
    return datetime.fromtimestamp(asked_by, UTC).isoformat()


def letters_logged() -> dict[str, int]:
    """Each letter is in her audit log before it goes."""
    each = "select encode(id, 'hex') as id, count(*) from copies join porchlight.records on home = id and log = 2 group by 1"
    return dict(json.loads(sql(f"select json_object_agg(id, count) from ({each}) each")))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        asked_by, before = prepare(folder), letters_logged()
        with demo(folder, 3, 7, *FLAGS) as one, demo(folder, 3, 7, *FLAGS) as other, ThreadPoolExecutor() as pool:
            servers, start = [one, other], time.perf_counter()
            list(pool.map(lambda server: server.move_clock({"advance_to": asked_by}), servers))
            seconds, sent = time.perf_counter() - start, [server.counted("messages_total") for server in servers]
            once = sum(count == before[home] + 1 for home, count in letters_logged().items())
            memory = max(server.mebibytes("VmHWM") for server in servers)
    size = sql("select pg_size_pretty(pg_database_size(current_database()))")
    print(
        f"{sql('select count(*) from porchlight.homes')} homes, in {size}. Of {DUE} that fell due, {once} were asked exactly once,",
        end=" ",
    )
    print(f"in {seconds:.1f} s. The servers sent {sent[0]} and {sent[1]}, and took at most {memory:.0f} MiB each")


if __name__ == "__main__":
    main()
