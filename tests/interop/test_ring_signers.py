"""Webhooks from two other people's readings of Ring's documentation."""

import json
import subprocess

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


def test_the_second_signer(programs):
    server = serve(programs, "ava1.ring.account.SIMULATED")
    kinds = ["device_added", "motion_detected", "button_press", "device_offline", "device_online", "device_removed"]
    for kind, key in [(kind, "test-key") for kind in kinds] + [("button_press", "wrong")]:
        target = ["--device", "ava1.ring.device.CAM", "--url", f"{server.url}/webhooks/ring", "--key", key]
        subprocess.run(["ringpartner", "simulate", kind, *target])
    assert (count(server, "stored"), count(server, "bad_signature")) == (len(kinds), 1)
