"""A real Home Assistant on loopback, with a simulated house in it and a simulated push service behind it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from programs import eventually, free_port, http
from websockets.sync.client import connect

FILES = Path(__file__).parent / "hass"
USER, PASSWORD = "anna", "her home assistant password"
HTTP = {
    "server_host": ["127.0.0.1"],
    "cors_allowed_origins": [],
    "ip_ban_enabled": False,
    "login_attempts_threshold": -1,
    "ssl_profile": "modern_v6",
    "ssl_peer_certificate_remote": False,
    "use_x_frame_options": True,
    "created_at": "2026-01-01T00:00:00+00:00",
    "error": None,
    "error_message": None,
}


class RealHomeAssistant:
    def __init__(self, programs, more=""):
        self.programs, self.port, self.folder = programs, free_port(), programs.folder / "hass"
        self.url, self.host = f"http://127.0.0.1:{self.port}", f"127.0.0.1:{self.port}"
        self.pushed, self.is_internet_down = [], False
        shutil.copytree(FILES / "config", self.folder)
        self.add_configuration(more)
        # In YAML this would be a five-minute trial, after which it listens on every interface.
        stored = {"yaml_migration_done": True, "pending": None, "stable": {**HTTP, "server_port": self.port}}
        (self.folder / ".storage").mkdir()
        (self.folder / ".storage/http").write_text(
            json.dumps({"version": 3, "minor_version": 2, "key": "http", "data": stored})
        )
        self.launch()
        self.access = self.onboard()
        self.access = self.new_token("tests")
        self.wait_until_running()

    def add_configuration(self, more):
        with (self.folder / "configuration.yaml").open("a") as file:
            file.write(more)

    def launch(self):
        command = [os.environ["HASS_PYTHON"], FILES / "launch.py", "-c", self.folder, "--skip-pip"]
        self.child = self.programs.start(*command, port=self.port, stderr=subprocess.DEVNULL)

    def onboard(self):
        client = {"client_id": f"{self.url}/"}
        user = {**client, "name": "Anna", "username": USER, "password": PASSWORD, "language": "en"}
        eventually(lambda: http.get(f"{self.url}/api/onboarding").is_success)
        code = http.post(f"{self.url}/api/onboarding/users", json=user).raise_for_status().json()["auth_code"]
        form = {**client, "grant_type": "authorization_code", "code": code}
        return http.post(f"{self.url}/auth/token", data=form).json()["access_token"]

    def wait_until_running(self):
        eventually(
            lambda: (reply := self.request("GET", "config")).is_success and reply.json()["state"] == "RUNNING", 120
        )

    def stop(self):
        self.child.terminate()
        self.child.wait()

    def start(self):
        self.launch()
        self.wait_until_running()

    def request(self, method, path, body=None):
        return http.request(
            method, f"{self.url}/api/{path}", json=body, headers={"Authorization": f"Bearer {self.access}"}
        )

    def command(self, kind, **fields):
        with connect(f"ws://{self.host}/api/websocket", proxy=None) as socket:
            for message in [{"type": "auth", "access_token": self.access}, {"id": 1, "type": kind, **fields}]:
                socket.recv()
                socket.send(json.dumps(message))
            reply = json.loads(socket.recv())
        assert reply["success"], reply
        return reply["result"]

    def new_token(self, name):
        return self.command("auth/long_lived_access_token", client_name=name, lifespan=30)

    def sign_ins(self):
        return {
            token["client_name"] or token["client_id"]: token["id"] for token in self.command("auth/refresh_tokens")
        }

    def set(self, name, **attributes):
        self.request("POST", "services/simulated/set", {"name": name, **attributes}).raise_for_status()

    def trip(self, name):
        for is_on in [True, False]:
            self.set(name, is_on=is_on)

    def set_past(self, rows):
        self.request("POST", "services/simulated/set_past", {"rows": rows}).raise_for_status()

    def done(self):
        return self.request("GET", "states/simulated.done").json().get("attributes", {}).get("all", [])

    def add_phone(self, name):
        def take(_, body):
            if self.is_internet_down:
                return 502, {"Content-Type": "application/json"}, b"{}"
            self.pushed.append(json.loads(body))
            return 201, {"Content-Type": "application/json"}, b"{}"

        phone = {"device_id": name, "device_name": name, "app_id": "simulated", "app_name": "Simulated"}
        phone |= {
            "app_version": "1",
            "manufacturer": "Simulated",
            "model": "Phone",
            "os_name": "Android",
            "os_version": "16",
        }
        phone |= {"supports_encryption": False, "app_data": {"push_token": name, "push_url": self.programs.serve(take)}}
        self.webhook = self.request("POST", "mobile_app/registrations", phone).raise_for_status().json()["webhook_id"]

    def press(self, notification, title):
        """As the phone's app does."""
        (action,) = [action["action"] for action in notification["data"]["actions"] if action["title"] == title]
        fired = {"event_type": "mobile_app_notification_action", "event_data": {"action": action}}
        http.post(
            f"{self.url}/api/webhook/{self.webhook}", json={"type": "fire_event", "data": fired}
        ).raise_for_status()
