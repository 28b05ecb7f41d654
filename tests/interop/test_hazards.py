"""Buttons and alarms, from a real Mosquitto to a real ntfy, and their page in Chromium."""

import json
import subprocess

from pages import DESKTOP, PHONE
from playwright.sync_api import expect
from programs import eventually, http
from test_channels import Ntfy
from test_mqtt import Broker


def binary(name):
    return {"type": "binary", "property": name, "value_on": True, "value_off": False, "access": 1}


def enum(name, *values):
    return {"type": "enum", "property": name, "values": values}


DEVICES = {
    "Pendant": [enum("action", "emergency"), {"type": "numeric", "property": "battery"}],
    "Bedside button": [enum("action", "single", "double", "long")],
    "Kitchen alarm": [binary("smoke"), binary("carbon_monoxide"), binary("test")],
    "Bed strip": [binary("pressure")],
    "Kettle": [{"type": "switch"}, {"type": "numeric", "property": "power"}],
    "Lounge lamp": [{"type": "light"}, enum("effect", "blink", "breathe")],
    "Gas meter": [{"type": "numeric", "property": "gas"}],
}


class House:
    def __init__(self, programs):
        self.broker, self.ntfy = Broker(programs), Ntfy(programs)
        self.demo = programs.demo(*self.broker.flags, *self.ntfy.flags)
        self.topics = {
            person: self.demo.call(person, "set_channels", channels=[{"kind": "ntfy"}])["channels"][0]["address"]
            for person in ["resident", "family"]
        }
        listed = [
            {"ieee_address": f"0x{number}", "friendly_name": name, "definition": {"exposes": exposes}}
            for number, (name, exposes) in enumerate(DEVICES.items())
        ]
        self.broker.publish("zigbee2mqtt/bridge/devices", listed, "-r")
        self.broker.publish("zigbee2mqtt/bridge/state", {"state": "online"}, "-r")
        # An old press that the broker has kept.
        self.broker.publish("zigbee2mqtt/Pendant", {"action": "emergency", "battery": 5}, "-r")
        self.demo.command("home", "link-mqtt", "zigbee2mqtt")
        eventually(lambda: "Pendant has a low battery" in self.demo.call("resident", "list_sensors")["summary"])

    def handled(self):
        return [line for line in http.get(f"{self.demo.url}/metrics").text.splitlines() if "mqtt_messages" in line]

    def send(self, device, **message):
        before = self.handled()
        self.broker.publish(f"zigbee2mqtt/{device}", message)
        eventually(lambda: self.handled() != before)
        self.demo.advance(0)

    def messages(self, person):
        return self.ntfy.messages(self.topics[person])


def test_a_pendant_and_an_alarm_reach_her_familys_phone(programs):
    house = House(programs)
    demo = house.demo
    house.send("Bedside button", action="single")
    assert house.messages("family") == []

    house.send("Pendant", action="emergency")
    (alert,) = house.messages("family")
    assert "help button was pressed" in alert["message"] and alert["priority"] == 5
    house.ntfy.answer(alert, "I've reached her")
    demo.advance(0)
    told = len(house.messages("family"))

    house.send("Kitchen alarm", smoke=True, carbon_monoxide=False)
    question = house.messages("resident")[-1]
    assert "get out now" in question["message"] and question["priority"] == 5
    house.ntfy.answer(question, "I'm fine")
    house.send("Kitchen alarm", smoke=False, carbon_monoxide=False)
    demo.advance(6)
    assert len(house.messages("family")) == told

    house.send("Kitchen alarm", smoke=False, carbon_monoxide=True)
    alert = house.messages("family")[-1]
    assert "carbon monoxide alarm" in alert["message"] and alert["priority"] == 5
    assert "Get out into fresh air" in house.messages("resident")[-1]["message"]


def test_the_lamp_that_she_chose_flashes_for_a_question(programs):
    house = House(programs)
    house.demo.call("resident", "place_sensor", sensor="Lounge lamp", draws_attention=True)
    listen = ["mosquitto_sub", *house.broker.login, "-t", "zigbee2mqtt/Lounge lamp/set", "-C", "1", "-W", "60", "-d"]
    with subprocess.Popen(["stdbuf", "-oL", *listen], cwd=programs.folder, stdout=subprocess.PIPE, text=True) as lamp:
        next(line for line in lamp.stdout if line.startswith("Subscribed"))
        house.send("Kitchen alarm", smoke=True)
        assert [json.loads(line) for line in lamp.stdout if line.startswith("{")] == [{"effect": "breathe"}]


def test_she_names_her_button_and_tests_it_on_the_page(programs, visit):
    house = House(programs)
    for size in [DESKTOP, PHONE]:
        her = visit(house.demo, size).open().press("Sign in as Margaret").go("sensors").check("sensors-new")
    expect(her.card("Seen, and not understood")).to_contain_text("Gas meter")
    said = her.send("Set up", {"What it is": "The help button"}, her.card("Bedside button"))
    expect(said).to_contain_text("any press of it is a call for help")

    her.press("Test", her.card("Bedside button"))
    expect(her.outcome).to_contain_text("it raises no alert")
    house.send("Bedside button", action="double")
    expect(her.outcome).to_contain_text("passed its test")
    expect(her.card("Bedside button")).to_contain_text("passed its test")
    her.check("sensors-tested")
    assert house.messages("family") == []

    house.demo.advance(1)
    house.send("Bedside button", action="single")
    assert "help button was pressed" in house.messages("family")[0]["message"]
