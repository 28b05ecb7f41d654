"""Several real processes on one real PostgreSQL server."""

import json
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect
from programs import BINARY, ROOT, Porchlight, eventually, free_port, http, make_certificate
from test_mqtt import Zigbee
from test_screen import pair


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        # PostgreSQL will not run as root.
        self.user = "postgres" if os.getuid() == 0 else None
        make_certificate(folder)
        for path in [folder, folder / "server.key"] if self.user else []:
            shutil.chown(path, self.user)
        self.run("initdb", "--no-sync", "--auth", "trust", "--username", "test", "data")
        self.url = f"postgres://test@localhost:{self.port}/postgres"
        self.flags = ["--database-url", self.url]

    def run(self, *command):
        return subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True).stdout

    def start(self):
        tls = f"-c ssl=on -c ssl_cert_file={self.folder}/server.pem -c ssl_key_file={self.folder}/server.key"
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 {tls}"
        self.run("pg_ctl", "start", "--wait", "--pgdata", "data", "--log", "log", "-o", options)

    def crash(self):
        self.run("pg_ctl", "stop", "--wait", "--pgdata", "data", "--mode", "immediate")


@pytest.fixture
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder))
        postgres.start()
        yield postgres
        postgres.crash()


@pytest.fixture
def nodes(programs, postgres):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda _: programs.demo(*postgres.flags), range(2)))


def test_the_store_keeps_the_contract(postgres):
    command = ["cargo", "test", "--locked", "--lib", "postgres_keeps_the_contract", "--", "--ignored"]
    env = {**os.environ, "TEST_DATABASE_URL": postgres.url}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr


def test_a_write_on_one_is_read_on_the_other(nodes):
    one, other = nodes
    now = one.advance(90)
    assert [node.motion("kitchen", now).json()["status"] for node in nodes] == ["stored", "duplicate"]
    assert other.call("resident", "get_wellbeing_status")["last_room"] == "kitchen"
    other.call("resident", "remove_member", member="Tom")
    assert one.rpc("neighbour", "tools/call", {"name": "get_wellbeing_status"})["isError"]


def test_a_hundred_racing_ticks_raise_one_alert(nodes):
    nodes[0].advance_until(lambda: len(nodes[0].heard()) == 2)
    nodes[0].advance(13)
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda tick: nodes[tick % 2].advance(0.04), range(100)))
    nodes[1].advance_until(lambda: "family alert" in nodes[1].heard())
    assert nodes[0].heard().count("family alert") == 1
    entries = nodes[1].call("resident", "get_audit_log")["entries"]
    assert [entry["what"] for entry in entries if "an alert" in entry["what"]] == [
        "Anna was sent an alert by simulated phone",
        "Porchlight raised an alert",
    ]


def test_a_hundred_racing_ticks_send_one_missed_dose_alert(nodes):
    nodes[0].call("family", "set_medication_schedule", medications=[{"name": "metformin", "times": ["06:05"]}])
    nodes[1].motion("kitchen", nodes[1].advance(63))
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda tick: nodes[tick % 2].advance(0.06), range(100)))
    nodes[0].advance(10)
    assert nodes[1].heard() == ["resident reminder", "family alert"]
    entries = nodes[0].call("resident", "get_audit_log")["entries"]
    assert sum("was sent an alert" in entry["what"] for entry in entries) == 1


def test_killing_one_in_the_middle_of_a_check_in_loses_nothing(nodes):
    one, other = nodes
    one.advance_until(one.heard, step=4)
    one.child.kill()
    other.advance(30)
    assert sorted(other.heard()) == ["family alert", "resident check_in", "resident check_in", "resident notice"]


def test_both_recover_when_the_database_restarts(nodes, postgres):
    now = nodes[0].advance(90)
    assert nodes[0].motion("hall", now).json()["status"] == "stored"
    postgres.crash()
    for node in nodes:
        assert node.motion("kitchen", now).status_code == 503
        told = node.rpc("resident", "tools/call", {"name": "request_help"})
        assert told["isError"] and "call your emergency number" in told["content"][0]["text"]
        eventually(lambda node=node: http.get(f"{node.url}/healthz").status_code == 503)
    postgres.start()
    for node in nodes:
        eventually(lambda node=node: http.get(f"{node.url}/healthz").status_code == 200)
        assert node.motion("hall", now).json()["status"] == "duplicate"
    assert nodes[1].motion("kitchen", now).json()["status"] == "stored"


def test_a_dump_shows_nothing_and_an_erasure_reaches_every_node(nodes, postgres, programs):
    one, other = nodes
    other.call("family", "get_wellbeing_status")
    dump = postgres.run("pg_dump", postgres.url).decode()
    for secret in ["Margaret", "bedroom", "Example Lane", one.home["tokens"]["family"], one.home["account_id"]]:
        assert secret not in dump and secret.encode().hex() not in dump
    (programs.folder / "other.key").write_text("0" * 64)
    command = [BINARY, "home", "list", *postgres.flags, "--master-key-file", programs.folder / "other.key"]
    assert "master key" in subprocess.run(command, env=one.env, capture_output=True, text=True, check=False).stderr

    one.call("resident", "erase_my_data")
    one.call("resident", "erase_my_data", confirmed=True)
    one.advance(25 * 60)
    assert other.motion("hall", other.advance(0)).json()["status"] == "ignored"
    headers = {"Authorization": f"Bearer {one.home['tokens']['resident']}"}
    assert http.post(f"{other.url}/mcp", headers=headers, json={}).status_code == 401


def test_a_backup_moves_from_sled_into_postgres_over_tls(programs, postgres):
    before = programs.demo(scenario="no-answer")
    alerts, backup = before.call("family", "list_alerts"), programs.folder / "saved.backup"
    before.command("backup", backup)
    flags = ["--database-url", f"{postgres.url}?sslmode=require"]
    untrusted = subprocess.run(
        [BINARY, "restore", backup, *flags], env=before.env, capture_output=True, text=True, check=False
    )
    assert "certificate" in untrusted.stderr

    before.env["SSL_CERT_FILE"] = shutil.copy(postgres.folder / "ca.pem", programs.folder)
    assert before.command("restore", backup, *flags) == "Homes restored: 1."
    assert programs.demo(*flags).call("family", "list_alerts") == alerts


def test_two_real_servers_share_their_homes(programs, postgres):
    one, other = [Porchlight(programs, "serve", *postgres.flags) for _ in range(2)]
    one.command("home", "create", "Rose", "--time-zone", "UTC", *postgres.flags)
    one.home = other.home = {"tokens": {"resident": one.command("home", "token", "Rose", *postgres.flags)}}
    one.call("resident", "pause_watch", hours=1)
    assert other.call("resident", "get_wellbeing_status")["state"] == "paused"


def test_with_two_nodes_on_one_broker_an_event_counts_once_and_the_other_takes_over(programs, postgres):
    bridge = Zigbee(programs, *postgres.flags)
    other = programs.demo(*postgres.flags, *bridge.broker.flags)
    bridge.demo.advance(5)
    bridge.set("kitchen", True)
    assert other.call("resident", "get_wellbeing_status")["last_room"] == "kitchen"
    assert "porchlight_mqtt" not in http.get(f"{other.url}/metrics").text
    bridge.demo.child.kill()
    bridge.demo = other
    eventually(bridge.handled)
    other.advance(1)
    bridge.set("hall", True)
    eventually(lambda: other.call("resident", "get_wellbeing_status")["last_room"] == "hall")


def test_a_screen_on_one_follows_the_other_without_asking_the_database(programs, postgres, visit):
    nodes = [programs.demo(*postgres.flags, days=0) for _ in range(2)]
    kitchen = pair(nodes[0], visit)
    postgres.run("psql", postgres.url, "-c", "alter system set log_statement = 'all'", "-c", "select pg_reload_conf()")
    # Two heartbeats, between which nothing has changed.
    listen = """() => new Promise(done => {
        let heard = 0;
        new EventSource("/screen/events").onmessage = () => ++heard === 3 && done();
    })"""
    kitchen.page.evaluate(listen)
    assert (postgres.folder / "log").read_text().count("/screen/") <= 4, "one read as it opens, with two parameters"
    nodes[1].call("resident", "answer_check_in", reply="I feel dizzy")
    expect(kitchen.page.locator("#prompt")).to_be_visible()
    postgres.crash()
    expect(kitchen.page.locator("#lost")).to_be_visible(timeout=30_000)
    postgres.start()
    expect(kitchen.page.locator("#lost")).to_be_hidden(timeout=30_000)


def test_a_database_that_has_been_emptied_is_filled_from_the_backup(programs, postgres):
    server, data = Porchlight(programs, "serve", *postgres.flags), programs.folder / "data"
    server.command("home", "create", "Rose", "--time-zone", "UTC", *postgres.flags)
    (data / "backups").mkdir(exist_ok=True)
    server.command("backup", data / "backups/night.backup", "--keys", data / "porchlight.keys", *postgres.flags)
    server.child.kill()
    postgres.run("psql", postgres.url, "-c", "drop schema porchlight, porchlight_keys cascade")
    assert "Rose" in Porchlight(programs, "serve", *postgres.flags).command("home", "list", *postgres.flags)


def test_what_format_1_wrote_is_all_there_on_both_stores(programs, postgres):
    sample = ROOT / "fixtures/format-1"

    def contents(name, *flags):
        """Every home and entry, as a backup holds them."""
        backup = programs.folder / f"{name}.backup"
        subprocess.run([BINARY, "backup", backup, "--data", programs.folder / name, *flags], env={}, check=True)
        return read(backup)

    def read(backup):
        lines = [json.loads(line) for line in backup.read_text().splitlines()]
        (home,) = [line["home"] for line in lines if "home" in line]
        records = home["records"] + [record for line in lines for record in line.get("records", [])]
        entries = [line["entry"] for line in lines if "entry" in line and line["entry"]["name"] != "pulse"]
        parts = [records, entries, home["rows"], home["dedupe_keys"], home["claims"]]
        return {json.dumps(one, sort_keys=True) for part in parts for one in part}

    written = read(sample / "sample.backup")
    shutil.copytree(sample / "data", programs.folder / "opened")
    assert len(written) > 1000 and written <= contents("opened")
    for name, flags in [("sled", []), ("postgres", postgres.flags)]:
        subprocess.run(
            [BINARY, "restore", sample / "sample.backup", "--data", programs.folder / name, *flags], env={}, check=True
        )
        assert written <= contents(name, *flags)
