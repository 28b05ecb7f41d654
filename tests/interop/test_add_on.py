"""As a Home Assistant add-on. Home Assistant is real, and Caddy stands in for the Supervisor's proxy to it."""

import json
import shutil

from programs import Porchlight, eventually, free_port
from real_home_assistant import RealHomeAssistant


def test_the_first_home_is_linked_by_itself_and_a_new_token_is_taken_up(programs):
    home, port = RealHomeAssistant(programs), free_port()
    proxy = f"handle_path /core/* {{\nreverse_proxy {home.host} {{\nheader_up -X-Forwarded-*\n}}\n}}"
    (programs.folder / "Caddyfile").write_text(
        f"{{\nadmin off\n}}\nhttp://127.0.0.1:{port} {{\nbind 127.0.0.1\n{proxy}\n}}\n"
    )
    programs.start(
        shutil.which("caddy"),
        "run",
        port=port,
        env=dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(programs.folder)),
    )

    def start(token):
        return Porchlight(
            programs,
            "serve",
            "--supervisor-url",
            f"http://127.0.0.1:{port}/core",
            under=["env", f"SUPERVISOR_TOKEN={token}"],
        )

    def sensors(server):
        return json.loads(server.command("call", "list_sensors"))

    server = start("one that has lapsed")
    server.command("home", "create", "Rose", "--time-zone", "UTC")
    eventually(lambda: "sign-in" in json.dumps(sensors(server)))
    server.child.kill()
    server.child.wait()
    server = start(home.new_token("add-on"))
    eventually(
        lambda: any(sensor["name"] == "PIR 3" and sensor["room"] == "kitchen" for sensor in sensors(server)["sensors"])
    )
