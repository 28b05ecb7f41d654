"""The official conformance suite, Inspector and Python SDK."""

import asyncio
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue
from urllib.parse import parse_qsl, urlsplit

import httpx2
import pytest
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientInformationFull, OAuthClientMetadata
from programs import http

COMMON = ["tools-list", "resources-list", "dns-rebinding-protection"]
SCENARIOS = {
    "2025-11-25": ["server-initialize", "ping", *COMMON],
    "2026-07-28": ["server-stateless", "http-header-validation", "sep-2164-resource-not-found", "caching", *COMMON],
}

CALENDAR = "BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n"

# In this order each succeeds. The tools that are not named here take no arguments.
CALLS = [
    ("resident", "answer_check_in", {"reply": "I'm fine"}),
    ("resident", "request_help", {}),
    ("family", "acknowledge_alert", {"reached": True}),
    ("resident", "set_sharing", {"level": "rooms"}),
    ("resident", "allow_telegram", {"allowed": False}),
    ("resident", "set_quiet_hours", {"start": "22:00", "end": "07:00"}),
    ("resident", "place_sensor", {"sensor": "Hall", "room": "hall"}),
    ("resident", "test_sensor", {"sensor": "Hall"}),
    ("resident", "set_temperature_limits", {"cold": 17}),
    ("resident", "add_member", {"name": "Ben", "role": "family"}),
    ("resident", "invite_member", {"member": "Ben"}),
    ("resident", "change_member", {"member": "Ben", "keyholder": True}),
    ("resident", "set_contact_order", {"members": ["Ben"]}),
    ("resident", "set_channels", {"member": "Ben", "channels": []}),
    ("resident", "add_channel", {"member": "Ben", "channel": {"kind": "simulated"}}),
    ("resident", "remove_channel", {"member": "Ben", "kind": "simulated"}),
    ("resident", "remove_member", {"member": "Ben"}),
    ("family", "parse_medication_schedule", {"text": "metformin at 8 and 6 pm"}),
    ("family", "set_medication_schedule", {"medications": [{"name": "metformin", "times": ["06:00"]}]}),
    *[
        ("resident", tool, {"name": "metformin"})
        for tool in ["snooze_dose", "log_dose", "undo_dose", "stop_medication"]
    ],
    *[
        ("resident", f"{verb}_{kind}", {"title": "Choir", **more})
        for kind in ["appointment", "reminder"]
        for verb, more in [
            ("add", {"when": "every day at 4 pm"}),
            ("complete", {}),
            ("cancel", {}),
            ("move", {"to": "5 pm"}),
        ]
    ],
    ("resident", "change_appointment", {"title": "Choir", "place": "the hall"}),
    ("neighbour", "log_journal", {"kind": "visit"}),
    ("family", "say_hello", {"text": "Good morning"}),
    ("family", "import_calendar", {"ics": CALENDAR}),
    ("family", "remove_calendar", {}),
    ("resident", "add_item", {"name": "eggs", "quantity": 6, "expires_in_days": 2}),
    ("resident", "use_item", {"name": "eggs", "quantity": 2}),
    ("resident", "add_shop", {"name": "Corner shop", "channel": {"kind": "webhook", "address": "http://127.0.0.1:0/"}}),
    ("resident", "offer_delivery_times", {"by": "Corner shop", "start": "1 pm", "end": "2 pm"}),
    ("resident", "book_delivery", {"item": "eggs", "slot": "tomorrow at 1 pm", "confirmed": True}),
    ("resident", "cancel_delivery", {}),
    ("resident", "withdraw_delivery_times", {"by": "Corner shop"}),
    ("resident", "remove_item", {"name": "eggs"}),
    ("resident", "erase_my_data", {}),
    ("resident", "erase_my_data", {"confirmed": True}),
    ("resident", "cancel_erasure", {}),
    ("resident", "change_home_settings", {"pets": False}),
    ("resident", "pause_watch", {"hours": 72}),
    ("family", "keep_paused", {}),
]


@pytest.mark.parametrize("revision", SCENARIOS)
def test_conformance(programs, revision):
    demo = programs.demo(days=2)

    def with_token(request, body):
        """The suite cannot send a token."""
        headers = [(name, value.strip()) for name, value in request.headers.items()]
        headers.append(("Authorization", f"Bearer {demo.home['tokens']['family']}"))
        reply = http.request(request.command, demo.url + request.path, headers=headers, content=body)
        return reply.status_code, {"Content-Type": reply.headers.get("Content-Type", "")}, reply.content

    options = ["--url", f"{programs.serve(with_token)}/mcp", "--spec-version", revision]
    options += ["--expected-failures", Path(__file__).with_name("conformance.yml")]
    for scenario in SCENARIOS[revision]:
        command = ["conformance", "server", *options, "--scenario", scenario]
        done = subprocess.run(command, cwd=programs.folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0 and "Passed: " in done.stdout and "Passed: 0" not in done.stdout, done.stdout


def test_the_inspector_calls_every_tool(programs):
    demo = programs.demo("--allow-host", "127.0.0.1")

    def inspect(person, *arguments):
        command = ["mcp-inspector", "--cli", f"{demo.url}/mcp", "--transport", "http", "--stored-auth-only"]
        command += ["--format", "json", "--header", f"Authorization: Bearer {demo.home['tokens'][person]}"]
        env = {**os.environ, "HOME": str(programs.folder)}
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, env=env, check=False)
        assert done.returncode == 0, (arguments, done.stdout, done.stderr)
        return json.loads(done.stdout)["result"]

    tools = [tool["name"] for tool in inspect("family", "--method", "tools/list", "--strict")["tools"]]
    named = {tool for _, tool, _ in CALLS}
    for person, tool, arguments in [("resident", tool, {}) for tool in tools if tool not in named] + CALLS:
        if tool == "remove_calendar":
            demo.call("family", "import_calendar", url=programs.serve(lambda *_: (200, {}, CALENDAR.encode())))
        if tool == "keep_paused":
            demo.ring(demo.home["devices"]["front_door"], "contact_sensor_faulted", demo.advance(20 * 60))
            demo.motion("hall", demo.advance(1))
        call = ["--method", "tools/call", "--tool-name", tool, "--tool-args-json", json.dumps(arguments)]
        assert inspect(person, *call)["structuredContent"]["summary"]


class Storage:
    def __init__(self, client):
        self.client, self.tokens = client, None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client


@pytest.mark.parametrize("mode,revision", [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_the_python_sdk_links_through_the_real_pages(programs, browser, screenshot, mode, revision):
    redirect = programs.serve(lambda *_: (200, {}, b"linked")) + "/back"
    secret = "a-secret-of-24-characters"
    client = f"{{ id = 'sdk', name = 'Alexa+', secret = '{secret}', redirect-uris = ['{redirect}'] }}"
    demo = programs.demo("--oauth-client", client, "--www-authenticate", days=2)
    code = demo.call("resident", "invite_member", member="Anna")["code"]
    urls, answered = Queue(), Queue()

    async def open_page(url):
        urls.put(url)

    async def callback():
        return AuthorizationCodeResult(**await asyncio.to_thread(answered.get, timeout=60))

    async def use_tools():
        known = {"redirect_uris": [redirect], "token_endpoint_auth_method": "client_secret_basic"}
        storage = Storage(OAuthClientInformationFull(client_id="sdk", client_secret=secret, **known))
        auth = OAuthClientProvider(f"{demo.url}/mcp", OAuthClientMetadata(**known), storage, open_page, callback)
        transport = streamable_http_client(
            f"{demo.url}/mcp", http_client=httpx2.AsyncClient(auth=auth, trust_env=False)
        )
        async with Client(transport, mode=mode) as session:
            tools = (await session.list_tools()).tools
            card = await session.read_resource(tools[0].meta["ui"]["resourceUri"])
            status = await session.call_tool("get_wellbeing_status", {})
            refused = await session.call_tool("get_audit_log", {})
            return (
                session.protocol_version,
                card.contents[0].mime_type,
                status.structured_content["state"],
                refused.is_error,
            )

    using = ThreadPoolExecutor(1).submit(asyncio.run, use_tools())
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto(urls.get(timeout=60))
    screenshot(page, "sign-in")
    page.get_by_text("I have an invitation").click()
    for label, text in [("Invite code", code), ("sign-in name", "anna"), ("password", "a long password")]:
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Join").click()
    page.get_by_text("Margaret's home").wait_for()
    screenshot(page, "consent")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Link", exact=True).click()
    page.wait_for_url(f"{redirect}*")
    answered.put(dict(parse_qsl(urlsplit(page.url).query)))

    assert using.result(timeout=60) == (revision, "text/html;profile=mcp-app", "usual", True)
    assert demo.call("resident", "get_audit_log")["entries"][0]["who"] == "Anna"
