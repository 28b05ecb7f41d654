"""ring-mqtt's and Zigbee2MQTT's messages through a real Mosquitto, and one day through all four routes."""

import getpass
import json
import subprocess

from programs import Programs, eventually, free_port, http, make_certificate

SENSORS = {"bedroom": "Bedroom", "bathroom": "Bathroom", "kitchen": "Kitchen", "hall": "Hall", "door": "Front door"}


class Broker:
    def __init__(self, programs):
        self.programs, self.port, folder = programs, free_port(), programs.folder
        make_certificate(folder)
        subprocess.run(["mosquitto_passwd", "-c", "-b", "passwords", "porch", "p@ss"], cwd=folder, check=True)
        settings = [f"user {getpass.getuser()}", f"listener {self.port} 127.0.0.1", "password_file passwords"]
        settings += ["certfile server.pem", "keyfile server.key", "log_type error", "set_tcp_nodelay true"]
        (folder / "mosquitto.conf").write_text("\n".join(settings) + "\n")
        self.flags = ["--mqtt-url", f"mqtts://porch:p%40ss@localhost:{self.port}"]
        self.login = [
            "-h",
            "localhost",
            "-p",
            str(self.port),
            "--cafile",
            "ca.pem",
            "-u",
            "porch",
            "-P",
            "p@ss",
            "-q",
            "1",
        ]
        self.start()

    def start(self):
        self.child = self.programs.start("mosquitto", "-c", "mosquitto.conf", port=self.port)

    def publish(self, topic, payload, *flags):
        text = payload if isinstance(payload, str) else json.dumps(payload)
        subprocess.run(
            ["mosquitto_pub", *self.login, "-t", topic, "-m", text, *flags], cwd=self.programs.folder, check=True
        )


def sensors(demo):
    return demo.call("resident", "list_sensors")


class Route:
    """A demo home whose own sensors are gone, and which has this route's."""

    def __init__(self, programs, *flags):
        self.demo = programs.demo(*flags)
        for name, device in self.demo.home["devices"].items():
            self.demo.call("resident", "place_sensor", sensor=device, name=f"old {name}", room="outdoors")

    def beat(self):
        pass


class RingWebhooks(Route):
    def __init__(self, programs):
        super().__init__(programs)
        for key, name in SENSORS.items():
            # Each shows its kind by something that is not her activity.
            kind = "contact_sensor_cleared" if key == "door" else "motion_detected"
            self.demo.ring(f"new-{key}", kind, self.demo.advance(0), sub_type="vehicle")
            room = key.replace("door", "front_door")
            self.demo.call("resident", "place_sensor", sensor=f"new-{key}", name=name, room=room)

    def set(self, key, is_on):
        kind = f"contact_sensor_{'faulted' if is_on else 'cleared'}" if key == "door" else is_on and "motion_detected"
        if kind:
            self.demo.ring(f"new-{key}", kind, self.demo.advance(0))


class HomeAssistant(Route):
    def __init__(self, programs):
        super().__init__(programs)
        self.headers = {"Authorization": f"Bearer {self.demo.command('home', 'link-home-assistant')}"}
        for key in SENSORS:
            self.set(key, False, old_state="unavailable")

    def push(self, **body):
        http.post(f"{self.demo.url}/webhooks/home-assistant", headers=self.headers, json=body).raise_for_status()

    def set(self, key, is_on, old_state=None):
        states = {"state": "on" if is_on else "off", "old_state": old_state or ("off" if is_on else "on")}
        kind = "door" if key == "door" else "motion"
        self.push(entity_id=f"binary_sensor.{key}", name=SENSORS[key], device_class=kind, **states)

    beat = push


class Bridge(Route):
    def __init__(self, programs, *flags):
        self.broker = Broker(programs)
        super().__init__(programs, *self.broker.flags, *flags)
        self.demo.command("home", "link-mqtt", self.prefix, *flags)
        eventually(lambda: self.announce() or sensors(self.demo)["total"] == 7 + len(SENSORS))
        for key in SENSORS:
            self.set(key, False)

    def handled(self):
        lines = http.get(f"{self.demo.url}/metrics").text.splitlines()
        return [line for line in lines if line.startswith("porchlight_mqtt_messages_total")]

    def publish(self, topic, payload):
        before = self.handled()
        self.broker.publish(f"{self.prefix}/{topic}", payload)
        eventually(lambda: self.handled() != before)


class Zigbee(Bridge):
    prefix = "zigbee2mqtt"

    def announce(self):
        def device(key, name):
            exposes = [{"property": "contact" if key == "door" else "occupancy"}]
            return {"ieee_address": f"0x{key}", "friendly_name": name, "definition": {"exposes": exposes}}

        lamp = {"ieee_address": "0xlamp", "friendly_name": "Lamp", "definition": {"exposes": [{"type": "light"}]}}
        self.broker.publish("zigbee2mqtt/bridge/devices", [lamp, *(device(*it) for it in SENSORS.items())], "-r")
        self.broker.publish("zigbee2mqtt/bridge/state", {"state": "online"}, "-r")

    def set(self, key, is_on, **more):
        self.publish(SENSORS[key], {**({"contact": not is_on} if key == "door" else {"occupancy": is_on}), **more})

    def beat(self):
        self.publish("bridge/state", {"state": "online"})


class RingMqtt(Bridge):
    prefix = "ring"

    @staticmethod
    def topic(key):
        return f"home/alarm/{key}/{'contact' if key == 'door' else 'motion'}/state"

    def announce(self):
        for key, name in SENSORS.items():
            config = {"state_topic": f"ring/{self.topic(key)}", "device": {"name": name}}
            self.broker.publish(f"homeassistant/binary_sensor/home/{key}/config", config)

    def set(self, key, is_on):
        self.publish(self.topic(key), "ON" if is_on else "OFF")

    def beat(self):
        self.publish("home/alarm/hall/info/state", {"batteryLevel": 90, "commStatus": "ok"})


def live(route):
    """She gets up, goes out, comes back, and stops in the kitchen."""
    demo, day = route.demo, {75: "bedroom", 80: "bathroom", 95: "kitchen", 120: "hall", 125: "door", 180: "door"}
    day |= {185: "hall", 200: "kitchen"}
    for minute in range(0, 900, 5):
        route.beat()
        if key := day.get(minute):
            route.set(key, True)
        demo.advance(1)
        if key:
            route.set(key, False)
        demo.advance(4)
        if demo.heard():
            break
    (check_in,) = http.get(f"{demo.url}/demo/messages").json()
    return check_in, demo.call("resident", "get_rhythm")["markers"]


def test_the_same_day_by_each_route_gives_the_same_markers_and_check_in(tmp_path):
    results = []
    for route in [RingWebhooks, HomeAssistant, Zigbee, RingMqtt]:
        (tmp_path / route.__name__).mkdir()
        programs = Programs(tmp_path / route.__name__)
        try:
            results.append(live(route(programs)))
        finally:
            programs.stop()
    assert "No movement since 9:20 am, last in the kitchen" in results[0][0]["text"]
    assert results[1:] == results[:1] * 3


def test_a_lost_broker_is_blind_time_until_it_is_back(programs):
    bridge = Zigbee(programs)
    demo = bridge.demo
    bridge.set("hall", False, battery=5)
    assert "low battery" in sensors(demo)["summary"]
    demo.advance(1)
    bridge.broker.child.kill()
    eventually(lambda: demo.call("family", "get_wellbeing_status")["state"] == "unknown")
    demo.advance(20)
    assert demo.heard() == ["family notice"]
    bridge.broker.start()
    bridge.announce()
    eventually(lambda: demo.heard() == ["family notice"] * 2)


def test_a_ring_doorbell_does_not_vouch_for_an_alarm_that_has_fallen_silent(programs):
    bridge = RingMqtt(programs)
    bridge.beat()
    for _ in range(4):
        bridge.demo.advance(5)
        bridge.publish("home/camera/bell/info/state", {"batteryLevel": 90})
    assert bridge.demo.call("family", "get_wellbeing_status")["state"] == "unknown"
