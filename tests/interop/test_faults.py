"""A call for help on a bad day: a full disk, a clock that is set back, and connections and channels that hang."""

import contextlib
import glob
import json
import os
import resource
import socket
import threading
from urllib.parse import urlsplit

from programs import Porchlight, eventually, http


class Phones:
    """Webhooks, one path for each person. `answers` holds the status that a path gives, or None to hang."""

    def __init__(self, programs):
        self.got, self.answers, self.over = [], {}, threading.Event()
        self.url = programs.serve(self.handle)
        self.flags = ["--allow-host", self.url.removeprefix("http://")]

    def handle(self, request, body):
        self.got.append((request.path[1:], json.loads(body or "{}").get("text")))
        if (status := self.answers.get(request.path[1:], 200)) is None:
            self.over.wait(30)
        return status or 200, {}, b""

    def channels(self, person):
        return [{"kind": "webhook", "address": f"{self.url}/{person}"}]

    def texts(self, person):
        return [text for path, text in self.got if path == person]


def with_a_mount(mount):
    """A command that runs another, which alone sees the mount."""
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", f'mount -t tmpfs {mount} && exec "$@"', "sh"]


def on_a_small_disk(programs, mebibytes):
    """A demo, and the way into its data folder."""
    (programs.folder / "data").mkdir()
    small = with_a_mount(f"-o size={mebibytes}m tmpfs data")
    demo = Porchlight(programs, "demo", "--json", "--scenario", "none", "--days", 1, under=small)
    return demo, f"/proc/{demo.child.pid}/root{programs.folder}/data"


def test_a_channel_that_hangs_does_not_hold_up_the_next_contact(programs):
    phones = Phones(programs)
    demo = programs.demo(*phones.flags, days=0)
    for person in ["family", "neighbour"]:
        demo.call(person, "set_channels", channels=phones.channels(person))
    phones.answers["family"] = None
    demo.call("resident", "request_help")
    # The simulated clock stands still, and the first request has yet to time out.
    assert "Urgent" in eventually(lambda: phones.texts("neighbour"))[0]
    assert len(phones.texts("family")) == 1
    phones.over.set()


def test_she_is_told_that_nobody_was_reached_and_the_monitor_hears_nothing(programs):
    phones = Phones(programs)
    flags = [*phones.flags, "--monitor-url", f"{phones.url}/monitor"]
    demo = programs.demo(*flags, days=0)
    eventually(lambda: phones.texts("monitor"))
    for person, status in [("family", 401), ("neighbour", 500)]:
        demo.call(person, "set_channels", channels=phones.channels(person))
        phones.answers[person] = status
    demo.call("resident", "request_help")
    demo.advance(2)
    told = http.get(f"{demo.url}/demo/messages").json()[-1]
    assert told["to"] == "resident" and "could not reach anyone" in told["text"] and "911" in told["text"]

    # A server pings as it starts.
    def restarted(demo):
        demo.child.kill()
        demo.child.wait()
        return programs.demo(*flags)

    phones.got.clear()
    demo = restarted(demo)
    phones.answers.clear()
    demo.advance(5)
    assert phones.texts("monitor") == [] and phones.texts("family")
    restarted(demo)
    eventually(lambda: phones.texts("monitor"))


def test_half_requests_beyond_the_limit_on_files_shut_nobody_out_and_are_closed(programs):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    demo = Porchlight(programs, "demo", "--json", "--scenario", "none", "--days", 0, under=["prlimit", "--nofile=1024"])
    head, halves = b"POST /webhooks/ring HTTP/1.1\r\nHost: localhost\r\n", []
    for number in range(1050):
        halves.append(socket.create_connection(("127.0.0.1", urlsplit(demo.url).port), timeout=60))
        halves[-1].sendall(head + b"Content-Length: 9\r\n\r\nhalf" * (number % 2))
    demo.call("resident", "request_help")
    assert "family alert" in demo.heard()
    # The newest are still open, so it was served beside them and not after them.
    halves[-1].setblocking(False)
    with contextlib.suppress(BlockingIOError):
        assert halves[-1].recv(1) is None
    for half in halves[-2:]:
        half.settimeout(60)
        while half.recv(4096):
            pass
    for half in halves:
        half.close()


def test_a_full_disk_refuses_signals_and_still_lets_a_call_for_help_out(programs):
    demo, data = on_a_small_disk(programs, 32)
    filler = f"{data}/filler"

    def fill():
        with contextlib.suppress(OSError), open(filler, "ab", buffering=0) as file:
            while file.write(bytes(65536)):
                pass

    now = demo.advance(0)
    fill()
    eventually(lambda: http.get(f"{demo.url}/healthz").status_code == 503)
    assert demo.motion("hall", now).status_code == 503
    assert "contacting Anna" in demo.call("resident", "request_help")["summary"]
    assert "family alert" in demo.heard()
    fill()
    demo.advance(6)
    demo.call("neighbour", "acknowledge_alert", reached=True)
    assert {"neighbour alert", "family follow_up"} < set(demo.heard())
    os.remove(filler)
    eventually(lambda: http.get(f"{demo.url}/healthz").status_code == 200)
    assert demo.motion("hall", now).json()["status"] == "stored"


def test_deadlines_go_on_when_the_system_clock_is_set_back(programs):
    phones, offset = Phones(programs), programs.folder / "offset"
    offset.write_text("+0")
    (library,) = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
    faked = ["env", f"LD_PRELOAD={library}", f"FAKETIME_TIMESTAMP_FILE={offset}", "FAKETIME_CACHE_DURATION=1"]
    server = Porchlight(programs, "serve", *phones.flags, under=[*faked, "FAKETIME_DONT_FAKE_MONOTONIC=1"])
    server.command("home", "create", "Rose", "--time-zone", "UTC")
    server.command("call", "set_channels", json.dumps({"channels": phones.channels("rose")}))
    server.command("call", "pause_watch", json.dumps({"hours": 0.017}))
    offset.write_text("-1h")
    eventually(lambda: any("watching over your home again" in text for text in phones.texts("rose")), seconds=180)
    assert http.get(f"{server.url}/healthz").status_code == 200
