"""A real Home Assistant, followed over its WebSocket and by its push package, on the demo's clock."""

import re

from pages import PHONE
from playwright.sync_api import expect
from programs import ROOT, eventually, http
from real_home_assistant import RealHomeAssistant


class Linked:
    """A demo home that has Home Assistant's sensors beside its own."""

    def __init__(self, programs, visit):
        self.home = RealHomeAssistant(programs)
        self.demo = programs.demo("--allow-host", self.home.host)
        self.her = visit(self.demo, PHONE).open().press("Sign in as Margaret")
        self.token = self.home.new_token("Porchlight")

    def connect(self, token=None):
        fields = {"Its address": self.home.url, "token": token or self.token}
        return self.her.go("sensors").send("Connect Home Assistant", fields)

    def sensors(self):
        return {sensor["name"]: sensor for sensor in self.demo.call("resident", "list_sensors")["sensors"]}

    def wait_for(self, name, **wanted):
        eventually(lambda: all(self.sensors().get(name, {"absent": True}).get(key) == wanted[key] for key in wanted))

    def settle(self):
        """Events come in order, so once this has been taken, all before it have."""
        for level, trouble in [(5, "has a low battery"), (90, None)]:
            self.home.set("Battery", native_value=level)
            self.wait_for("Smoke alarm", trouble=trouble)

    def said(self):
        return [message["text"] for message in http.get(f"{self.demo.url}/demo/messages").json()]

    def reach(self, person, kind, entity):
        self.demo.call(person, "set_channels", channels=[{"kind": kind, "address": f"{self.home.url}/{entity}"}])


def test_nothing_that_home_assistant_does_by_itself_is_her(programs, visit):
    linked = Linked(programs, visit)
    home, demo = linked.home, linked.demo
    home.set("Pendant", press="emergency")
    home.set("PIR 2", is_on=True)
    expect(linked.connect(linked.token[:-5])).to_contain_text("does not accept that sign-in")
    linked.connect()
    linked.wait_for("PIR 3", room="kitchen", working=True)
    linked.settle()
    found = {name: (sensor["kind"], sensor.get("room")) for name, sensor in list(linked.sensors().items())[7:]}
    assert found == {
        **{f"PIR {n}": ("motion", room) for n, room in enumerate(["bedroom", "bathroom", "kitchen", "living"], 1)},
        "Front door 12": ("contact", "front_door"),
        "Smoke alarm": ("alarm", "hall"),
        "Thermometer": ("thermometer", "bedroom"),
        "Pendant": ("button", None),
        "Wrist SOS": ("help_button", None),
        "Reading lamp": ("lamp", "living"),
        "Anna": ("tracker", None),
    }

    assert linked.sensors()["Wrist SOS"]["working"]
    demo.advance(1)
    home.set("PIR 3", available=False)
    linked.wait_for("PIR 3", working=False)
    home.set("PIR 3", available=True, is_on=True)
    rename = {"new_entity_id": "binary_sensor.study", "name": "Desk", "area_id": "hall"}
    home.command("config/entity_registry/update", entity_id="binary_sensor.pir_4", **rename)
    linked.wait_for("PIR 4 Desk", room="hall", working=True)
    home.command("config/entity_registry/update", entity_id="binary_sensor.pir_1", disabled_by="user")
    linked.wait_for("PIR 1", absent=True)
    demo.advance(10)
    home.stop()
    linked.wait_for("PIR 4 Desk", working=False)
    assert "Home Assistant cannot be reached" in demo.call("family", "list_sensors")["summary"]
    demo.advance(5)
    home.start()
    linked.wait_for("PIR 4 Desk", working=True)
    linked.settle()
    assert "PIR 4" not in linked.sensors() and demo.heard() == []
    assert [name for name in ["PIR 2", "PIR 3", "PIR 4 Desk"] if linked.sensors()[name].get("last_active_at")] == []
    home.trip("PIR 4")
    eventually(lambda: linked.sensors()["PIR 4 Desk"].get("last_active_at"))

    # Notices wait for the day, and on the demo's clock a heartbeat is three hours late by then.
    demo.advance(180)
    home.trip("PIR 4")
    linked.wait_for("PIR 4 Desk", working=True)
    demo.advance(1)
    before = len(linked.said())
    home.command("auth/delete_refresh_token", refresh_token_id=home.sign_ins()["Porchlight"])
    eventually(lambda: "no longer accepts" in demo.call("family", "list_sensors")["summary"])
    demo.advance(31)
    assert len([text for text in linked.said()[before:] if "no longer accepts Porchlight's sign-in" in text]) == 2
    linked.her.go("sensors").check("sensors-revoked")
    linked.connect(home.new_token("Again"))
    linked.wait_for("PIR 4 Desk", working=True)
    linked.her.go("sensors").send("Remove the link", {}, linked.her.page.locator("#links li").last)
    linked.wait_for("PIR 4 Desk", absent=True)


def test_it_asks_her_flashes_her_lamp_and_says_when_a_phone_was_not_reached(programs, visit):
    linked = Linked(programs, visit)
    home, demo = linked.home, linked.demo
    home.add_phone("Phone")
    linked.connect()
    linked.wait_for("Reading lamp", working=True)
    linked.reach("resident", "satellite", "assist_satellite.kitchen_satellite")
    demo.call("resident", "place_sensor", sensor="Reading lamp", draws_attention=True)

    home.set("Kitchen satellite", is_busy=True, she_says="it is only the toast")
    home.set("Smoke alarm", is_on=True)
    assert eventually(home.done) == ["lamp: {'flash': 'long'}"]
    home.set("Kitchen satellite", is_busy=False)
    home.set("Smoke alarm", is_on=False)
    linked.settle()
    demo.advance(10)
    assert "smoke alarm" in home.done()[1] and demo.heard() == []

    home.set("Kitchen satellite", she_says="I am fine")
    demo.call("neighbour", "request_help")
    demo.advance(1)
    assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "ended"

    linked.reach("resident", "speaker", "media_player.hall_speaker+tts.piper")
    linked.reach("family", "app", "notify.mobile_app_phone")
    home.is_internet_down = True
    demo.advance(5)
    home.set("Pendant", press="emergency")
    linked.settle()
    demo.advance(0)
    contacted = demo.call("family", "list_alerts")["alerts"][0]["contacted"]
    assert {contact["name"]: contact["delivered"] for contact in contacted} == {"Anna": False, "Tom": True}
    assert "speaker: media-source://tts/tts.piper" in home.done()[-1]
    home.is_internet_down = False
    demo.advance(1)
    home.press(home.pushed[0], "I'm on it")
    eventually(lambda: demo.call("family", "list_alerts")["alerts"][0]["state"] == "acknowledged")

    demo.call("family", "acknowledge_alert", reached=True)
    demo.advance(5)
    home.set("Wrist SOS", is_on=True)
    eventually(lambda: demo.call("family", "list_alerts")["alerts"][0]["state"] == "open")


def test_the_manual_s_push_package_works_as_written(programs):
    demo = programs.demo()
    package = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/home-assistant.md").read_text(), re.DOTALL)[1]
    token = demo.command("home", "link-home-assistant")
    package = package.replace("http://192.168.1.20:8700", demo.url).replace("kitchen_motion", "pir_3")
    home = RealHomeAssistant(programs, package.replace("!secret porchlight_token", f"Bearer {token}"))

    def pir():
        return next((one for one in demo.call("resident", "list_sensors")["sensors"] if one["name"] == "PIR 3"), {})

    eventually(lambda: home.trip("PIR 3") or pir().get("room") == "kitchen")
    # On the demo's clock, a push that is still queued would share an instant with the removal.
    eventually(lambda: home.request("GET", "states/automation.porchlight_sensors").json()["attributes"]["current"] == 0)
    demo.advance(1)
    home.command("config/entity_registry/update", entity_id="binary_sensor.pir_3", new_entity_id="binary_sensor.gone")
    eventually(lambda: not pir()["working"])
    home.set("Smoke alarm", is_on=True)
    eventually(lambda: demo.advance(0) and demo.heard() == ["resident check_in"])
