"""The Debian package under a real systemd, and each image's demo."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from programs import ROOT, Programs, eventually, http
from zeroconf import IPVersion, Zeroconf

DIST = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "dist"
BOX, PHONE = "192.168.77.2", "192.168.77.3"
URL = f"http://{BOX}:8700"
DATA = "var/lib/porchlight/.local/share/porchlight"


def run(*command):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built(ending):
    (path,) = DIST.glob(f"porchlight_*_{ending}")
    return path


@pytest.fixture
def programs(tmp_path):
    programs = Programs(tmp_path)
    yield programs
    programs.stop()


class Box:
    def __init__(self, programs):
        self.root = programs.folder / "box"
        run("cp", "-a", os.environ["CLEAN_SYSTEM"], self.root)
        flags = [
            "--register=no",
            "--keep-unit",
            "--console=passive",
            "--network-namespace-path=/run/netns/porchlight-box",
        ]
        self.container = programs.start("systemd-nspawn", "--boot", "-D", self.root, *flags)
        children = Path(f"/proc/{self.container.pid}/task/{self.container.pid}/children")

        def init():
            return [
                pid for pid in children.read_text().split() if Path(f"/proc/{pid}/root/run/systemd/private").exists()
            ]

        (self.init,) = eventually(init)

    def run(self, *command):
        return run(
            "nsenter",
            "--all",
            "--root",
            "--wd",
            "--target",
            self.init,
            "env",
            "-i",
            "PATH=/usr/sbin:/usr/bin",
            *command,
        )

    def porchlight(self, *arguments):
        return self.run("runuser", "-u", "porchlight", "--", "porchlight", *arguments)

    def install(self, package):
        run("cp", package, self.root / "root/new.deb")
        return self.run("dpkg", "--install", "/root/new.deb")

    def unit(self, name):
        return self.run("systemctl", "show", "--value", "--property", name, "porchlight").strip()


@pytest.fixture
def box(programs):
    box = Box(programs)
    yield box
    box.container.terminate()
    box.container.wait()


def next_version(folder):
    run("dpkg-deb", "--raw-extract", built("amd64.deb"), folder / "next")
    control = folder / "next/DEBIAN/control"
    control.write_text(re.sub("(?m)^Version: .*", r"\g<0>+next", control.read_text()))
    run("dpkg-deb", "-Znone", "--build", folder / "next", folder / "next.deb")
    return folder / "next.deb"


def test_install_set_up_alert_upgrade_stall_and_remove(programs, box):
    start = time.monotonic()
    said = box.install(built("amd64.deb"))
    print(f"Installed and answering in {time.monotonic() - start:.1f} s:", said)
    assert f"{URL}/ or http://porchlight.local:8700/" in said and box.unit("UnitFileState") == "enabled"
    assert "Set-up code" in http.get(URL, headers={"Host": "porchlight.local:8700"}).text
    with Zeroconf([PHONE], ip_version=IPVersion.V4Only) as listener:
        found = listener.get_service_info("_http._tcp.local.", "Porchlight._http._tcp.local.", 10_000)
    assert (found.server, found.parsed_addresses(), found.port) == ("porchlight.local.", [BOX], 8700)

    form = {"resident": "Rose", "set_up_by": "Anna", "time_zone": "UTC", "login": "anna", "password": "a long password"}
    assert http.post(f"{URL}/start", data={**form, "code": "ABCD-EFGH-JKMN"}).status_code == 403
    assert http.post(f"{URL}/start", data={**form, "code": re.search(r"code: (\S+)", said)[1]}).is_redirect

    got = []
    hook = programs.serve(lambda _, body: (got.append(json.loads(body)["text"]) or 200, {}, b""), PHONE)
    with (box.root / "etc/porchlight/porchlight.toml").open("a") as settings:
        settings.write(f'allow-host = "{PHONE}"\n')
    box.run("systemctl", "restart", "porchlight")
    box.porchlight(
        "call", "set_channels", json.dumps({"member": "Anna", "channels": [{"kind": "webhook", "address": hook}]})
    )
    box.porchlight("call", "request_help")
    assert "Urgent" in eventually(lambda: got)[0]

    before = box.unit("MainPID")
    said = box.install(next_version(programs.folder))
    assert "took a backup" in said and "set-up code" not in said and box.unit("MainPID") != before
    assert '{"home":' in (box.root / DATA / "backups/before-upgrade.backup").read_text()
    assert "needs_attention" in box.porchlight("call", "get_wellbeing_status")

    # Past one whole watchdog period, so that it is seen not to restart a server that is well.
    before = box.unit("MainPID")
    time.sleep(130)
    assert box.unit("MainPID") == before
    box.run("sh", "-c", f"kill -STOP {before}")
    eventually(lambda: box.unit("MainPID") not in [before, "0"] and box.unit("ActiveState") == "active", 200)
    assert "Watchdog timeout" in box.run("journalctl", "--unit", "porchlight") and http.get(f"{URL}/healthz").is_success

    assert "data is kept" in box.run("dpkg", "--purge", "porchlight")
    assert box.unit("ActiveState") == "inactive" and not (box.root / "usr/bin/porchlight").exists()
    box.install(built("amd64.deb"))
    assert "Rose" in box.porchlight("home", "list") and box.unit("UnitFileState") == "enabled"


@pytest.mark.parametrize("arch", ["amd64", "arm64"])
def test_an_images_demo_reaches_an_alert_with_only_what_the_image_holds(programs, arch):
    folder = programs.folder
    (folder / "image").mkdir()
    run("tar", "-xf", built(f"{arch}.oci.tar"), "-C", folder / "image")
    run("umoci", "unpack", "--image", f"{folder}/image:{arch}", folder / "bundle")
    process, root = json.loads((folder / "bundle/config.json").read_text())["process"], folder / "bundle/rootfs"
    emulator = ["/qemu-aarch64-static"] if arch == "arm64" else []
    run("cp", "/usr/bin/qemu-aarch64-static", root)
    root.chmod(0o755)
    user = "--userspec={uid}:{gid}".format(**process["user"])
    demo = ["demo", "--json", "--listen", "127.0.0.1:0"]
    child = programs.start(
        "env", *process["env"], "chroot", user, root, *emulator, process["args"][0], *demo, stdout=subprocess.PIPE
    )
    messages = http.get(json.loads(child.stdout.readline())["url"] + "/demo/messages").json()
    assert ("family", "alert") in [(message["to"], message["kind"]) for message in messages]
