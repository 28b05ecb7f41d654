"""Months of care, on the pages."""

import os
import re

from pages import DESKTOP, PHONE
from playwright.sync_api import expect


def test_four_months_are_plotted_and_print_on_one_page(programs, visit):
    demo = programs.demo(scenario="four-months", days=21)
    visit(demo, PHONE).open().press("Sign in as Anna").go("rhythm").press("All the months").check("months")
    anna = visit(demo, DESKTOP).open().press("Sign in as Anna").go("months").check("months")
    expect(anna.page.locator("figure")).to_have_count(4)
    expect(anna.card("Incidents")).to_contain_text("A broken hip")
    expect(anna.card("Changes of medicine")).to_contain_text("amlodipine 10 mg")
    paper = anna.page.pdf(format="A4", margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm"))
    assert len(re.findall(rb"/Type /Page\b", paper)) == 1
    if folder := os.environ.get("SCREENSHOTS"):
        anna.page.set_viewport_size({"width": 718, "height": 1047})
        anna.page.emulate_media(media="print")
        anna.page.screenshot(path=f"{folder}/months-printed.png", full_page=True)
        anna.page.emulate_media(media="screen")

    anna.send("Another period", {"How many days": "30", "Up to": "2026-11-30"})
    expect(anna.page.locator("tbody tr")).to_have_count(1)
    tom = visit(demo, PHONE).open().press("Sign in as Tom").go("months")
    expect(tom.page.locator("main")).to_contain_text("shares only whether all is well")


def test_from_the_card_through_an_alert_to_hospital_and_home(programs, visit):
    demo = programs.demo(days=14)
    her, anna, tom = (visit(demo, PHONE).open().press(f"Sign in as {name}") for name in ["Margaret", "Anna", "Tom"])
    said = her.go("emergency").send("Write the card", {"should know": "Allergic to <b>penicillin</b>\nDr Lee"})
    expect(said).to_contain_text("shared with Anna")
    her.check("card")
    anna.open("/account")
    demo.call("resident", "request_help")
    expect(anna.page.locator("main")).to_contain_text("Nobody is on it")
    anna.check("board-alert").press("Margaret")
    link = re.search(r"/card/\S+", next(one["text"] for one in demo.messages() if one["kind"] == "alert"))[0]
    stranger = visit(demo, PHONE).open(link).check("card-link")
    expect(stranger.page.locator("main")).to_contain_text("Allergic to <b>penicillin</b>")

    expect(tom.press("I've reached").outcome).to_contain_text("What happened")
    expect(tom.check("what-happened").press("Gone to hospital").outcome).to_contain_text("Family is asked")
    anna.go("alerts").check("hospital-asked").press("Pause until Margaret is home").go("today").check("in-hospital")
    expect(anna.page.locator("h1")).to_contain_text("until she is home again")
    heard = demo.heard()
    demo.advance(42 * 24 * 60)
    assert demo.heard() == heard
    anna.open().press("Sign in as Anna")  # A sign-in lasts 30 days.
    expect(anna.press("Resume").outcome).to_contain_text("watching over")


def test_a_manager_a_rota_guests_and_a_hello(programs, visit):
    demo = programs.demo(days=14)
    her, anna = (visit(demo, PHONE).open().press(f"Sign in as {name}") for name in ["Margaret", "Anna"])
    demo.advance(120)
    expect(her.go("circle").send("Let them run the home", {}, her.card("Anna"))).to_contain_text("Anna runs your home")
    said = anna.go("circle").send("Away or on duty", {"Away until": "Friday"}, anna.card("Anna"))
    expect(said).to_contain_text("Tom and Anna")
    anna.check("circle-manager")
    expect(anna.send("Away or on duty", {"Away until": ""}, anna.card("Anna"))).to_contain_text("Anna and Tom")
    expect(anna.go("today").send("Guests", {"Their last day": "Sunday"})).to_contain_text("has guests until")
    expect(anna.check("guests").press("The guests have gone").outcome).to_contain_text("no guests now")
    anna.send("Say hello", {"A few words": "Morning, Mum"})
    assert "Morning, Mum" in demo.messages()[-1]["text"]
    said = anna.go("settings").send("Moved house", {"Address": "3 New Street"})
    expect(said).to_contain_text("Alerts give the address as 3 New Street")
    expect(her.go("circle").press("Take back").outcome).to_contain_text("does not run your home now")
    expect(anna.go("settings").page.locator("main")).to_contain_text("Only Margaret")
