"""The box itself: copies off it, its Health page, its disk, and its clock at boot."""

import contextlib
import glob
import json
import os
import shutil
import subprocess
import tempfile

from pages import PHONE
from playwright.sync_api import expect
from programs import BINARY, Porchlight, eventually, free_port, http
from test_faults import Phones, on_a_small_disk, with_a_mount
from test_set_up import ZONE, enter

KEY, SECRET = "porchlight", "a/secret+key"
# The server looks at its backups once a minute.
A_ROUND = 100


class Bucket:
    """SeaweedFS, which checks each request's signature."""

    def __init__(self, programs):
        ports = {
            f"{part}.port{kind}": free_port() for part in ["master", "volume", "filer", "s3"] for kind in ["", ".grpc"]
        }
        flags = [f"-{name}={port}" for name, port in ports.items()]
        flags += ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3.port.iceberg=0"]
        (programs.folder / "s3").mkdir()
        env = {**os.environ, "AWS_ACCESS_KEY_ID": KEY, "AWS_SECRET_ACCESS_KEY": SECRET}
        small = ["-master.volumeSizeLimitMB=64", "-volume.max=40", "-volume.minFreeSpace=0"]
        programs.start(
            "weed",
            "server",
            "-s3",
            "-dir=s3",
            *flags,
            *small,
            env=env,
            port=ports["s3.port"],
            stderr=subprocess.DEVNULL,
        )
        self.address, self.files = (
            f"http://127.0.0.1:{ports['s3.port']}/care",
            f"http://127.0.0.1:{ports['filer.port']}/buckets/care",
        )
        http.post(f"{self.files}/").raise_for_status()
        self.url = self.address.replace("//", f"//{KEY}:a%2Fsecret%2Bkey@")

    def contents(self, folder=""):
        found = {}
        for entry in http.get(f"{self.files}{folder}/", headers={"Accept": "application/json"}).json()["Entries"] or []:
            path = entry["FullPath"].removeprefix("/buckets/care")
            found |= (
                self.contents(path)
                if entry["Mode"] >> 31
                else {path.rsplit("/", 1)[1]: http.get(self.files + path).content}
            )
        return found


def elsewhere(folder, *arguments):
    """A command on a new box."""
    return subprocess.run([BINARY, *arguments, "--data", folder], env={}, capture_output=True, text=True, check=False)


def set_up(server, visit):
    """By the code, as it would be typed."""
    code = server.command("address").split()[-1]
    anna = visit(server, PHONE, **ZONE).open().check("locked")
    anna.fill({"Set-up code": "ABCD-EFGH-JKMN"}).press("Set up")
    expect(anna.page.locator("main")).to_contain_text("not this server's set-up code")
    anna.open().fill({"Set-up code": code.lower().replace("-", " ")}).press("Set up")
    names = {"person who lives there": "Rose", "Your own first name": "Anna"}
    anna.fill({**names, "sign-in name": "annab", "password": "a long password"}).press("Start")
    assert http.get(f"{server.url}/start", params={"code": code}).status_code == 403
    return anna


def test_a_new_box_is_restored_from_a_bucket_that_an_erasure_has_reached(programs, visit):
    bucket, server = Bucket(programs), Porchlight(programs, "serve")
    anna = set_up(server, visit).open("/server/health").check("health-new")
    expect(anna.card("Copies off the box")).to_contain_text("if the card fails")
    expect(anna.card("Outside monitor")).to_contain_text("can tell nobody")
    iris = server.command("home", "create", "Iris", "--time-zone", "UTC")
    server.command("call", "add_member", json.dumps({"home": "Rose", "name": "Tom", "role": "helper"}))

    fields = {"bucket's address": bucket.address, "access key": KEY, "secret key": "wrong"}
    expect(enter(anna.open("/server"), "Copies of the backups", fields)).to_contain_text("does not accept those keys")
    expect(enter(anna, "Copies of the backups", {**fields, "secret key": SECRET})).to_contain_text("recovery code")
    code = anna.open("/server/health").check("health-copies").page.locator(".code").inner_text()
    assert code == server.command("recovery-code")
    eventually(lambda: any(name.endswith(".backup") for name in bucket.contents()), A_ROUND)
    first = bucket.contents()
    keys = [path.read_text().strip() for path in (programs.folder / "data/keys").iterdir()]
    assert not [secret for secret in [*keys, "Rose", "annab", SECRET] if secret.encode() in b"".join(first.values())]

    server.command("call", "remove_member", json.dumps({"home": "Rose", "member": "Tom"}))
    server.command("home", "erase", iris, "--yes")
    eventually(
        lambda: (
            len(bucket.contents()["keys.sealed"]) < len(first["keys.sealed"])
            and b"erased/" in bucket.contents()["ledger"]
        ),
        2 * A_ROUND,
    )

    new = programs.folder / "new"
    assert "opens none" in elsewhere(new, "restore", bucket.url, "--recovery-code", "AAAA-" + code[5:]).stderr
    restored = elsewhere(new, "restore", bucket.url, "--recovery-code", code.lower())
    assert "Homes restored: 1." in restored.stdout, restored.stderr
    circle = elsewhere(new, "call", "list_members").stdout
    assert "Anna" in circle and "Tom" not in circle
    assert len(list((new / "keys").iterdir())) == 2
    assert "already holds" in elsewhere(new, "restore", bucket.url, "--recovery-code", code).stderr


def test_copies_go_to_a_second_disk_and_damage_is_mended_or_shown(programs, visit):
    phones, data = Phones(programs), programs.folder / "data"
    with tempfile.TemporaryDirectory(dir="/dev/shm") as disk:
        flags = [*phones.flags, "--port", free_port(), "--monitor-url", f"{phones.url}/monitor"]
        server = Porchlight(programs, "serve", *flags)
        anna = set_up(server, visit).open("/server")
        server.command("call", "set_channels", json.dumps({"member": "Anna", "channels": phones.channels("anna")}))
        expect(enter(anna, "Copies of the backups", {"The folder": "/mnt/no such disk"})).to_contain_text("plugged in")
        expect(enter(anna, "Copies of the backups", {"The folder": disk})).to_contain_text("It works")
        eventually(lambda: glob.glob(f"{disk}/*/*.backup"), A_ROUND)
        code = server.command("recovery-code")
        assert (
            "Homes restored: 1." in elsewhere(programs.folder / "new", "restore", disk, "--recovery-code", code).stdout
        )

    def damaged(server, *lost):
        server.command("call", "add_item", json.dumps({"name": "Tea"}))
        server.child.kill()
        server.child.wait()
        for folder in lost:
            shutil.rmtree(data / folder)
        phones.got.clear()
        server = Porchlight(programs, "serve", *flags)
        eventually(lambda: any("is missing" in text for text in phones.texts("anna")))
        return server

    server = damaged(server, "store")
    eventually(lambda: phones.texts("monitor"))
    expect(anna.open("/server/health").card("Records")).to_contain_text("once damaged")

    server = damaged(server, "store", "backups")
    assert http.get(f"{server.url}/healthz").status_code == 503
    expect(anna.open().check("front-damaged").page.get_by_role("alert")).to_contain_text("lost some of its records")
    anna.press("Health").fill({"ign-in name": "annab", "assword": "a long password"}).press("Sign in").check(
        "health-damaged"
    )
    assert not phones.texts("monitor")
    anna.press("I know")
    assert http.get(f"{server.url}/healthz").status_code == 200


def test_old_backups_are_given_up_and_family_hears_before_the_disk_is_full(programs):
    demo, inside = on_a_small_disk(programs, 140)

    def write(name, mebibytes):
        with contextlib.suppress(OSError), open(f"{inside}/{name}", "ab", buffering=0) as file:
            file.writelines(bytes(2**20) for _ in range(mebibytes))

    os.mkdir(f"{inside}/backups")
    for night in range(1, 6):
        write(f"backups/nightly-2026-11-0{night}.backup", 2)
    assert demo.heard() == []
    write("filler", 40)
    assert "running out of storage" in eventually(demo.messages)[0]["text"] and demo.heard() == ["family notice"]
    assert len(os.listdir(f"{inside}/backups")) == 5
    write("filler", shutil.disk_usage(inside).free // 2**20)
    eventually(lambda: os.listdir(f"{inside}/backups") == ["nightly-2026-11-05.backup"])
    assert demo.motion("hall", demo.advance(0)).json()["status"] == "stored"


def test_a_wrong_clock_at_boot_rewrites_nothing_and_days_without_power_are_told(programs):
    phones = Phones(programs)
    (library,) = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")

    @contextlib.contextmanager
    def booted(at):
        faked = ["env", f"LD_PRELOAD={library}", f"FAKETIME=@{at}", "FAKETIME_DONT_FAKE_MONOTONIC=1"]
        # With no word from the network that the clock is right.
        alone = with_a_mount("tmpfs /run")
        server = Porchlight(programs, "serve", *phones.flags, under=[*alone, *faked])
        yield server
        server.child.terminate()
        server.child.wait()

    def week(server):
        return json.loads(server.command("call", "get_weekly_summary"))["summary"]

    with booted("2026-11-10 07:55:00") as server:
        server.command("home", "create", "Rose", "--time-zone", "UTC")
        server.command("call", "set_channels", json.dumps({"channels": phones.channels("rose")}))
        server.command(
            "call",
            "set_medication_schedule",
            json.dumps({"medications": [{"name": "Ramipril", "times": ["08:00", "20:00"]}]}),
        )
        server.command("call", "log_dose")
        right = week(server)
    assert "1 of 1" in right
    for at in ["1970-01-01 00:00:30", "2026-11-07 08:00:00", "2027-11-10 08:00:00", "2026-11-10 08:02:00"]:
        with booted(at) as server:
            assert week(server) == right, at
    assert phones.texts("rose") == []
    with booted("2026-11-13 10:00:00"):
        eventually(lambda: any("off for about 3 days" in text for text in phones.texts("rose")))
