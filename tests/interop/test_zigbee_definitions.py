"""Zigbee2MQTT's real device definitions, through a real Mosquitto."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from programs import eventually
from test_mqtt import Broker

MODULES = Path(shutil.which("eslint")).parents[1]
LIST = """
const { prepareDefinition } = require("zigbee-herdsman-converters");
const folder = "./zigbee-herdsman-converters/dist/devices/";
const files = require("fs").readdirSync(folder).filter((name) => name.endsWith(".js") && name !== "index.js");
const all = files.flatMap((name) => require(folder + name).definitions ?? []).map(prepareDefinition);
const exposes = (it) => (typeof it.exposes === "function" ? it.exposes({ isDummyDevice: true }, {}) : it.exposes);
console.log(JSON.stringify(all.map((it) => ({ ...it, exposes: exposes(it) })), (key, value) => (/Zigbee$/.test(key) ? undefined : value)));
"""


@pytest.fixture(scope="module")
def definitions():
    listed = subprocess.run(["node", "-e", LIST], cwd=MODULES, check=True, capture_output=True, text=True).stdout
    return [{key: it.get(key) for key in ["model", "description", "exposes", "options"]} for it in json.loads(listed)]


def exposing(definitions, pattern, kind):
    def fits(expose):
        return expose["type"] == kind and re.fullmatch(pattern, expose.get("property") or "")

    return [it for it in definitions if any(map(fits, it["exposes"]))]


def listed_as(programs, definitions):
    """What the resident's list of sensors says of each, by its model."""
    broker = Broker(programs)
    demo = programs.demo(*broker.flags, days=0)
    devices = [
        {"ieee_address": f"0x{number}", "friendly_name": f"Bedroom {number}", "definition": definition}
        for number, definition in enumerate(definitions)
    ]
    (programs.folder / "devices.json").write_text(json.dumps(devices))
    publish = ["mosquitto_pub", *broker.login, "-r", "-t", "zigbee2mqtt/bridge/devices", "-f", "devices.json"]
    subprocess.run(publish, cwd=programs.folder, check=True)
    demo.command("home", "link-mqtt", "zigbee2mqtt")
    sensors = eventually(lambda: demo.call("resident", "list_sensors")["sensors"][7:])
    return list(zip([it["model"] for it in definitions], sensors, strict=True))


@pytest.mark.parametrize(
    ("name", "hazard"),
    [("smoke", "smoke"), ("gas", "gas"), ("carbon_monoxide", "carbon_monoxide"), ("water_leak", "flood")],
)
def test_every_model_that_exposes_an_alarm_is_relied_on_for_it(programs, definitions, name, hazard):
    alarms = exposing(definitions, rf"{name}(_alarm)?(_\d)?", "binary")
    assert len(alarms) > 15
    assert [model for model, sensor in listed_as(programs, alarms) if hazard not in sensor["hazards"]] == []


def test_no_meter_thermostat_or_keypad_is_taken_for_her_or_for_an_alarm(programs, definitions):
    near = exposing(definitions, r"occupancy(_\d)?|presence", "binary")
    has_type = [it for it in near if any(expose["type"] == "climate" for expose in it["exposes"])]
    others = has_type + exposing(near, "action_code", "numeric") + exposing(definitions, "gas", "numeric")
    assert len(others) > 12
    for model, sensor in listed_as(programs, others):
        assert sensor["kind"] not in ["motion", "radar", "contact"], model
        assert "gas" not in sensor["hazards"] or model in {it["model"] for it in exposing(others, "gas_.*", "enum")}
