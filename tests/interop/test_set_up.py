"""From an empty folder to a watched home, with no command but `serve`."""

import time

import httpx
import pytest
from pages import PHONE, TABLET
from playwright.sync_api import expect
from programs import Porchlight, eventually, free_port, http, is_listening
from real_home_assistant import PASSWORD, USER, RealHomeAssistant
from test_channels import Ntfy, mail  # noqa: F401
from test_mqtt import Broker
from twilio_stand_in import SID, TOKEN, Twilio

DAY = 24 * 3600
ZONE = {"timezone_id": "Europe/London"}


def start(server, visit, **options):
    link = server.child.stdout.readline().split()[-1]
    anna = visit(server, PHONE, **ZONE, **options).open(link.removeprefix(server.url))
    names = {"person who lives there": "Rose", "Your own first name": "Anna"}
    return anna.check("start").fill({**names, "sign-in name": "annab", "password": "a long password"}).press("Start")


def enter(anna, group, fields):
    """Fills in one group of the Server page, which stays unfolded after a failure."""
    card = anna.card(group)
    if not card.locator("details[open]").count():
        card.locator("summary").first.press("Enter")
    return anna.fill(fields, card).press("ave", card.locator("form").first).outcome


def ten_days():
    """Simulated: up at seven, about the house until ten, and Home Assistant down for six hours of one day."""
    rows, today = [], time.time() // DAY * DAY
    for day in range(-10, 1):
        for minute in range(7 * 60, 22 * 60, 20):
            at, sensor = today + day * DAY + minute * 60, [1, 2, 3, 4, 3, 4][minute // 20 % 6]
            if at < time.time() - 3600 and not (day == -4 and 10 * 60 <= minute < 16 * 60):
                rows += [[f"binary_sensor.pir_{sensor}", "on", at], [f"binary_sensor.pir_{sensor}", "off", at + 60]]
    restart = today - 4 * DAY + 16 * 3600 - 300
    return sorted(rows + [[f"binary_sensor.pir_{n}", "off", restart] for n in range(1, 5)], key=lambda row: row[2])


def test_from_an_empty_folder_and_home_assistant_to_a_drill_and_an_alert(programs, visit):
    home, ntfy = RealHomeAssistant(programs), Ntfy(programs)
    home.add_phone("Annas phone")
    home.set_past(ten_days())
    anna = start(Porchlight(programs, "serve"), visit, also=[home.url])
    anna.fill({"gets up": "7", "goes to bed": "10:30", "Address": "4 Elm Road", "Emergency number": "999"})
    anna.check("step-settings").press("Next").check("step-server")
    expect(enter(anna, "Phone notifications", {"Address": f"{ntfy.url}/mine"})).to_contain_text("ends in a topic")
    expect(enter(anna, "Phone notifications", {"Address": ntfy.url})).to_contain_text("now in use")
    anna.press("Next").check("step-sensors")

    anna.send("Connect Home Assistant", {"Its address": f"{home.host}/lovelace/0"})
    anna.page.locator("input[name=username]").fill(USER)
    anna.page.locator("input[name=password]").fill(PASSWORD)
    anna.page.locator("input[name=password]").press("Enter")
    expect(anna.page.locator("#links")).to_contain_text("Days learned from its history", timeout=60_000)
    # Nine are whole, or eight before dawn, and one of those is left out for the downtime.
    assert anna.page.locator("#links").inner_text().split("history: ")[1][0] in "78"
    expect(anna.card("PIR 3")).to_contain_text("Kitchen")
    anna.check("step-sensors-found").press("Next")

    reach = "Reach through Home Assistant"
    anna.send(reach, {"Which": "Asks and listens: Kitchen satellite"}, anna.card("Rose"))
    anna.send(reach, {"Which": "Phone: annas phone"}, anna.card("Anna"))
    anna.send("Add a way", {"How": "Phone notification (ntfy)"}, anna.card("Anna"))
    topic = anna.check("step-circle").scan().removeprefix(ntfy.url.replace("http", "ntfy") + "/").split("?")[0]
    home.set("Kitchen satellite", she_says="yes, I can hear you")
    anna.press("Next").press("Next").press("Start a drill")
    home.press(eventually(lambda: home.pushed)[0], "It arrived")
    ntfy.press(eventually(lambda: ntfy.messages(topic))[0], "It arrived")
    expect(anna.page.get_by_text("Confirmed")).to_have_count(3, timeout=20_000)
    anna.check("step-drill").press("Finish")
    home.trip("PIR 3")
    expect(anna.page.locator("main")).to_contain_text("Last movement", timeout=20_000)
    assert "learning" not in anna.check("today-set-up").page.inner_text("main")

    home.set("Pendant", press="emergency")
    expect(anna.page.locator("main")).to_contain_text("help button was pressed", timeout=20_000)
    alert = eventually(lambda: [one for one in home.pushed if "4 Elm Road" in one["message"]])[0]
    assert alert["data"]["push"]["interruption-level"] == "critical"
    anna.check("today-live-alert")
    home.press(alert, "I've reached her")
    expect(anna.page.locator("main")).to_contain_text("Anna has reached", timeout=20_000)
    anna.go("rhythm").check("rhythm-recalled")


@pytest.mark.usefixtures("mail")
def test_each_setting_is_tried_kept_sealed_and_in_effect_at_once(programs, visit, request):
    broker, twilio, smtp, pings = Broker(programs), Twilio(programs), request.getfixturevalue("mail"), []
    monitor = programs.serve(lambda request, _: pings.append(request.path) or (200, {}, b"OK"))
    flags = ["--twilio-url", twilio.url, "--ntfy-url", "http://127.0.0.1:0", "--port", free_port()]
    server = Porchlight(programs, "serve", *flags)
    anna = start(server, visit).open("/server")
    expect(anna.card("Phone notifications")).to_contain_text("set by ntfy-url")

    login = {"Address": f"mqtts://localhost:{broker.port}", "User name": "porch"}
    expect(enter(anna, "MQTT", {**login, "Password": "wrong"})).to_contain_text("refuses that user name or password")
    anna.check("server-refused")
    expect(enter(anna, "MQTT", {"Password": "p@ss"})).to_contain_text("now in use")
    sender = {"Sent from": "porchlight@example.org"}
    expect(enter(anna, "Email", {"mail server": "smtp://127.0.0.1:1", **sender})).to_contain_text("Connection refused")
    expect(enter(anna, "Email", {"mail server": smtp.flags[1]})).to_contain_text("now in use")
    account = {"Account SID": SID, "Auth token": "wrong", "phone number": "+1 202 555 0199"}
    expect(enter(anna, "Calls", account)).to_contain_text("401 Unauthorized: Authenticate")
    expect(enter(anna, "Calls", {"Auth token": TOKEN})).to_contain_text("does not have that number")
    expect(enter(anna, "Calls", {"phone number": "+1 (202) 555-0100"})).to_contain_text("now in use")
    expect(enter(anna, "Outside monitor", {"address": f"{monitor}/secret-check"})).to_contain_text("now in use")
    expect(enter(anna, "Public address", {"Address": monitor})).to_contain_text("not as Porchlight does")
    assert "/secret-check" in pings and not [
        one for one in ["p@ss", TOKEN, "secret-check"] if one in anna.page.content()
    ]

    anna.open().go("circle").send(
        "Add a way", {"How": "Email", "Number or address": "anna@example.org"}, anna.card("Anna")
    )
    anna.go("drill").press("Start a drill")
    eventually(lambda: smtp.received)
    device = {"ieee_address": "0x1", "friendly_name": "Hall", "definition": {"exposes": [{"property": "occupancy"}]}}
    broker.publish("z2m/bridge/devices", [device], "-r")
    broker.publish("z2m/bridge/state", {"state": "online"}, "-r")
    expect(anna.go("sensors").send("Link a bridge", {"topics": "zigbee"})).to_contain_text("has a Zigbee2MQTT at: z2m")
    anna.check("bridge-unheard").send("Remove the link", {})
    expect(anna.send("Link a bridge", {"topics": "z2m"})).to_contain_text("was heard")
    expect(anna.page.locator("#links")).to_contain_text("Devices found: 1", timeout=30_000)
    broker.child.kill()
    expect(anna.go("today").page.locator(".hero")).to_contain_text("MQTT broker cannot be reached", timeout=30_000)

    server.child.terminate()
    expect(anna.page.get_by_text("The connection is lost")).to_be_visible(timeout=20_000)
    anna.check("today-lost")
    server.child.wait()
    stored = b"".join(file.read_bytes() for file in (programs.folder / "data").rglob("*") if file.is_file())
    assert not [secret for secret in [b"p%40ss", TOKEN.encode(), b"secret-check"] if secret in stored]
    broker.start()
    Porchlight(programs, "serve", *flags)
    expect(anna.page.get_by_text("The connection is lost")).to_be_hidden(timeout=20_000)
    expect(anna.open("/server").check("server").card("Calls")).to_contain_text("On")


def is_open_beyond_127_0_0_1(port):
    try:
        return http.get(f"http://127.0.0.2:{port}/healthz").is_success
    except httpx.TransportError:
        return False


def test_phones_join_by_a_code_and_only_the_operator_has_the_server(programs, visit):
    port, ntfy = free_port(), Ntfy(programs)
    server = Porchlight(programs, "serve", "--port", port, *ntfy.flags)
    anna = start(server, visit).open().go("circle")
    anna.send("Add someone", {"Name": "Ben", "Role": "Family"})
    expect(anna.press("Invite", anna.card("Ben")).outcome).to_contain_text("cannot reach this server yet")
    assert not is_open_beyond_127_0_0_1(port)
    anna.press("Open the Server page").press("Switch on")
    assert is_open_beyond_127_0_0_1(port)
    anna.send("Switch off", {}, anna.card("The home's network"))
    assert is_listening(port) and not is_open_beyond_127_0_0_1(port)

    # Nothing answers there. It is only what the codes and links begin with.
    enter(anna, "Public address", {"Address": "http://127.0.0.1:1"})
    anna.fill({"Address": "care.invalid"}, anna.card("Public address")).press("Save anyway").press("Next")
    path = anna.press("Invite", anna.card("Ben")).check("invite").scan().removeprefix("https://care.invalid")
    ben = visit(server, PHONE, timezone_id="Asia/Kolkata").open(path)
    ben.fill({"sign-in name": "benb", "password": "his first password"}).press("Join").check("welcome")
    topic = ben.send("Add a way", {"How": "Phone notification (ntfy)"}).locator(".code").inner_text()
    expect(ben.press("Next").page.locator("main")).to_contain_text("Times are the home's, in Europe/London")
    expect(ben.open("/server").page.locator("h1")).to_contain_text("whoever set this server up")
    said = ben.open().go("sensors").send("Connect Home Assistant", {"Its address": ntfy.url})
    expect(said).to_contain_text("may not call 127.0.0.1")
    expect(anna.go("sensors").send("Connect Home Assistant", {"Its address": ntfy.url})).to_contain_text("not as Home")

    path = anna.go("circle").press("Pair a kitchen screen").scan().removeprefix("https://care.invalid")
    expect(visit(server, TABLET).open(path).press("Pair").page.get_by_text("I need help")).to_be_visible()

    lost = visit(server, PHONE).open("/sign-in").press("Forgotten").check("forgot")
    lost.fill({"first name": "ben"}).press("Send me a link").check("forgot-sent")
    link = eventually(lambda: ntfy.messages(topic))[0]["click"]
    lost.open(link.removeprefix("https://care.invalid")).fill({"password": "his second password"}).press("Save")
    expect(lost.page.locator("main")).to_contain_text("You sign in as benb")
    expect(ben.open("/account").page.locator("h1")).to_have_text("Sign in")
