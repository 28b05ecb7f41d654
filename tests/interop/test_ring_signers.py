"""Webhooks from two other people's readings of Ring's documentation."""

import base64
import hmac
import json
import re
import subprocess
import time

import httpx
from programs import Porchlight, eventually, free_port, http


def serve(programs, account):
    server = Porchlight(programs, "serve", "--ring-hmac-key", "test-key")
    server.command("home", "create", "Rose", "--time-zone", "UTC")
    server.command("home", "link-ring", account)
    return server


def count(server, status):
    lines = http.get(f"{server.url}/metrics").text.splitlines()
    return sum(int(line.split()[-1]) for line in lines if f'status="{status}"' in line)


def test_the_independent_emulator(programs):
    server, port = serve(programs, "ava1.ring.account.SANDBOX"), free_port()
    programs.start("ring-sandbox", "serve", "--host", "127.0.0.1", "--port", port, "--chaos", "duplicate=1", port=port)
    emulator, fridge = f"http://127.0.0.1:{port}", "ava1.ring.device.FRIDGE"
    http.post(f"{emulator}/_sandbox/devices", json={"kind": "contact_sensor", "name": "Fridge", "id": fridge})
    hook = ["webhook", f"{server.url}/webhooks/ring", "--key", "test-key", "--url", emulator]
    subprocess.run(["ring-sandbox", *hook], check=True)
    events = [{"type": kind} for kind in ["motion_detected", "button_press", "device_offline", "device_online"]]
    events += [{"type": f"contact_sensor_{change}", "device_id": fridge} for change in ["faulted", "cleared"]]
    for event in events:
        http.post(f"{emulator}/_sandbox/events", json=event).raise_for_status()

    eventually(lambda: count(server, "duplicate") >= len(events) and count(server, "stored") == len(events))
    assert count(server, "bad_signature") == count(server, "ignored") == 0
    kinds = {sensor["kind"] for sensor in json.loads(server.command("call", "list_sensors"))["sensors"]}
    assert kinds == {"contact", "doorbell"}


def test_our_client_links_and_reads_devices_from_the_independent_emulator(programs):
    port, account = free_port(), "ava1.ring.account.SANDBOX"
    programs.start("ring-sandbox", "serve", "--host", "127.0.0.1", "--port", port, port=port)
    emulator = f"http://127.0.0.1:{port}"
    http.post(f"{emulator}/_sandbox/devices", json={"kind": "contact_sensor", "name": "Fridge"})
    # The emulator has no authorization_code grant.
    tokens = json.dumps({"access_token": "a", "refresh_token": "r", "expires_in": 14400}).encode()
    flags = ["--ring-api-url", emulator, "--ring-token-url", programs.serve(lambda *_: (200, {}, tokens))]
    flags += ["--ring-client-id", "id", "--ring-client-secret", "secret", "--ring-hmac-key", "key", "--open-sign-up"]
    server = Porchlight(programs, "serve", *flags)
    http.post(f"{server.url}/ring/token", data={"code": "code", "client_id": "id"}).raise_for_status()

    millis = int(time.time() * 1000)
    nonce = base64.urlsafe_b64encode(hmac.digest(b"key", f"{millis}:{account}".encode(), "sha256")).rstrip(b"=")
    with httpx.Client(base_url=server.url, trust_env=False) as person:
        person.post("/start", data={"resident": "Rose", "time_zone": "UTC", "login": "r", "password": "long enough"})
        link = f"/ring/link?nonce={nonce.decode()}&time={millis}"
        csrf = re.search('name="csrf" value="(.*?)"', person.get(link).text)[1]
        page = person.post(link, data={"home": "Rose", "csrf": csrf})
    assert "Ring is linked" in page.text
    sensors = json.loads(server.command("call", "list_sensors"))["sensors"]
    assert ("contact", "kitchen", True) in [(it["kind"], it.get("room"), it["working"]) for it in sensors]


def test_the_second_signer(programs):
    server = serve(programs, "ava1.ring.account.SIMULATED")
    kinds = ["device_added", "motion_detected", "button_press", "device_offline", "device_online", "device_removed"]
    for kind, key in [(kind, "test-key") for kind in kinds] + [("button_press", "wrong")]:
        target = ["--device", "ava1.ring.device.CAM", "--url", f"{server.url}/webhooks/ring", "--key", key]
        subprocess.run(["ringpartner", "simulate", kind, *target], check=False)
    assert (count(server, "stored"), count(server, "bad_signature")) == (len(kinds), 1)
