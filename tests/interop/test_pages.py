"""The family app in Chromium."""

import pytest
from pages import DESKTOP, PHONE, TABLET
from playwright.sync_api import expect
from programs import Porchlight, eventually
from stand_ins import OpenMeteo
from test_channels import Ntfy
from test_mqtt import Broker

SECTIONS = (
    "today rhythm alerts medicines day pantry deliveries talk months emergency sensors circle drill sharing"
    " privacy settings more"
)


def test_from_nothing_to_an_alert_with_no_file_to_edit(programs, visit):
    ntfy, broker = Ntfy(programs), Broker(programs)
    server = Porchlight(programs, "serve", *ntfy.flags, *broker.flags)
    link = server.child.stdout.readline().split()[-1]
    anna = visit(server, PHONE, timezone_id="Europe/London").open(link.removeprefix(server.url)).check("set-up-0")
    names = {"person who lives there": "Rose", "Your own first name": "Anna"}
    anna.fill({**names, "sign-in name": "anna", "password": "a long password"}).press("Start").check("set-up-1")
    anna.fill({"gets up": "breakfast", "Address": "4 Elm Road"}).press("Next")
    expect(anna.outcome).to_contain_text("breakfast")
    anna.fill({"gets up": "7.30 am", "Emergency number": "999"}).press("Next").press("Next")

    device = {"ieee_address": "0x1", "friendly_name": "PIR 1", "definition": {"exposes": [{"property": "occupancy"}]}}
    broker.publish("zigbee2mqtt/bridge/devices", [device], "-r")
    broker.publish("zigbee2mqtt/PIR 1", {"occupancy": False}, "-r")
    anna.send("Link a bridge", {"topics": "zigbee2mqtt"})
    anna.press("Start a walk test").press("A new sensor").press("Start a walk test")
    expect(anna.page.get_by_text("Walk about, and open")).to_be_visible()
    broker.publish("zigbee2mqtt/PIR 1", {"occupancy": True})
    expect(anna.page.get_by_text("Just fired")).to_be_visible()
    anna.check("set-up-2").send("Set up", {"Room": "Kitchen"})
    expect(anna.page.get_by_text("Walk about, and open")).to_be_visible()

    anna.press("Next").send("Add someone", {"Name": "Tom", "Role": "Helper"})
    topic = (
        anna.send("Add a way", {"How": "Phone notification (ntfy)"}, anna.card("Anna")).locator(".code").inner_text()
    )
    code = anna.press("Pair a kitchen screen").check("set-up-3").outcome.locator(".code").inner_text()
    kitchen = visit(server, TABLET).open("/screen").check("pair").fill({"Pairing code": code}).press("Pair")
    anna.press("Next").check("set-up-4").press("Next").press("Start a drill")
    kitchen.press("It arrived")
    ntfy.press(eventually(lambda: ntfy.messages(topic))[0], "It arrived")
    expect(anna.page.get_by_text("Confirmed")).to_have_count(2, timeout=20_000)
    anna.check("set-up-5").press("Finish").check("today-learning")
    for section in ["rhythm", "alerts", "medicines", "day", "pantry", "deliveries"]:
        anna.go(section).check(f"{section}-empty")

    kitchen.press("I need help")
    eventually(lambda: ntfy.said(topic, "4 Elm Road"))


def furnish(demo):
    medicines = [{"name": "Metformin", "dose": "500 mg", "times": ["08:00", "18:00"]}]
    demo.call("family", "set_medication_schedule", medications=[*medicines, {"name": "Paracetamol", "as_needed": True}])
    demo.call("family", "add_appointment", title="Dentist", when="today at 4", place="High Street")
    demo.call("family", "add_appointment", title="Joy", when="every Thursday at 9 am", kind="visit")
    demo.call("resident", "add_reminder", title="Water the plants", when="today at 5")
    demo.call("neighbour", "log_journal", kind="visit", text="Brought the paper in.")
    demo.call("family", "add_item", name="Metformin", quantity=6, unit="tablets")
    demo.call("resident", "change_home_settings", emergency_card="Takes Metformin.\nAllergic to penicillin.")
    demo.call("family", "add_item", name="Eggs", quantity=6, expires_in_days=2)
    demo.call("family", "shopping_list", action="add", item="Tea")
    demo.call("resident", "book_delivery", item="Tea", slot="tomorrow at 10", confirmed=True)


@pytest.mark.parametrize("size,scheme", [(PHONE, "light"), (TABLET, "dark"), (DESKTOP, "light")])
def test_every_page_is_accessible_and_fits(programs, visit, size, scheme):
    demo = programs.demo(days=16)
    furnish(demo)
    her = visit(demo, size, color_scheme=scheme).open().press("An ordinary day").press("Skip 15").check("front")
    her.press("Sign in as Margaret")
    for section in SECTIONS.split():
        her.go(section).check(section)
        if her.page.evaluate("[...document.querySelectorAll('details')].map(it => it.open = true).length"):
            her.check(f"{section}-unfolded")
    for path in ["/account", "/sign-in", "/join", "/privacy", "/nowhere"]:
        her.open(path).check(f"plain-{path[1:]}")


def test_every_page_is_in_hindi_for_her_and_keeps_to_a_helper_s_level(programs, visit):
    demo = programs.demo(scenario="no-answer")
    demo.call("resident", "change_member", language="hindi")
    furnish(demo)
    demo.call("family", "add_item", name="<img src=x>")
    her, tom = (visit(demo, PHONE).open().press(f"Sign in as {name}") for name in ["Margaret", "Tom"])
    for section in SECTIONS.split():
        assert her.go(section).page.get_attribute("html", "lang") == "hi"
        words = tom.go(section).page.inner_html("main")
        assert not [secret for secret in ["Metformin", "Dentist", "edroom", "lockbox", "<img"] if secret in words], (
            section
        )
    her.go("today").check("today-hindi").go("medicines").check("medicines-hindi")


def test_an_alert_is_taken_on_a_phone_and_she_can_see_that_it_was(programs, visit):
    demo = programs.demo(scenario="no-answer", days=14)
    anna = visit(demo, PHONE).open().press("Sign in as Anna").check("today-alert").press("Alerts").check("alert-open")
    expect(anna.page.locator("main")).to_contain_text("did not answer")
    anna.press("I'm on it")
    assert demo.call("neighbour", "list_alerts")["alerts"][0]["state"] == "acknowledged"
    anna.press("I've reached Margaret").go("today").send("Pause", {"hours": "48"})
    anna.go("today").check("today-paused").press("Resume")
    for device in demo.home["devices"].values():
        demo.ring(device, "device_offline", demo.advance(0))
    expect(anna.go("today").check("today-blind").page.locator("h1")).to_contain_text("cannot see")
    her = visit(demo, PHONE).open().press("Sign in as Margaret").go("privacy")
    expect(her.page.locator("main")).to_contain_text("Anna paused")


def test_the_day_s_forms_do_what_the_tools_do(programs, visit):
    demo = programs.demo(*OpenMeteo(programs).flags, days=1)
    her = visit(demo, DESKTOP).open().press("Sign in as Margaret").go("medicines")
    her.send("Read a schedule", {"The schedule": "metformin 500 mg at 8 and 6 pm"})
    her.press("Yes").send("Change", {"Times": "6:30 am, 7 pm", "Tuesday": True})
    her.press("Log")
    assert [dose["state"] for dose in demo.call("family", "list_medications")["doses"]] == ["logged", "upcoming"]

    expect(her.go("day").send("Add an appointment", {"What": "Bank", "When": "Friday at 8"})).to_contain_text("8 pm?")
    her.check("refused").fill({"When": "Friday at 8 am"}).page.keyboard.press("Enter")
    expect(her.outcome).to_contain_text("Bank")
    expect(her.send("Move", {"New day": "Saturday"})).to_contain_text("Saturday")
    her.send("Cancel", {})
    assert demo.call("family", "list_appointments")["appointments"] == []

    her.go("pantry").send("Add or top up", {"Name": "Milk", "How many": "1.5"})
    her.page.reload()
    assert demo.call("family", "list_pantry")["items"][0]["quantity"] == 1.5
    her.press("None left").press("Book a delivery")
    expect(her.send("Check the weather", {"Day": "tomorrow"})).to_contain_text("Open-Meteo")
    her.fill({"Milk": True}).press("Check before booking").check("read-back")
    assert demo.heard() == []
    her.press("Yes")
    assert demo.heard() == ["neighbour notice"]

    her.go("sharing").fill({"Sees": "Only whether all is well", "Medicines too": True}).press("Save")
    assert demo.rpc("family", "tools/call", {"name": "list_medications"})["isError"]


def test_the_front_page_plays_each_scenario_in_turn(programs, visit):
    front = visit(programs.demo(scenario="no-answer", days=14), DESKTOP).open().check("front-alert")
    for scenario, hers in [
        ("A fall", "last in the kitchen"),
        ("A dead battery", "battery"),
        ("Out at night", "door"),
        ("A missed dose", "metformin"),
        ("An ordinary day", "Nothing has been sent"),
    ]:
        expect(front.press(scenario).card("Margaret's phone")).to_contain_text(hers)
    expect(front.page.locator("main")).to_contain_text("skipped forward by")
