"""The kitchen screen as her whole interface, in Chromium with simulated speech. No key is pressed after pairing."""

import pytest
from pages import PHONE, TABLET
from playwright.sync_api import expect
from programs import eventually
from test_screen import LANDSCAPE, pair, until_asked


class Kitchen:
    def __init__(self, demo, visit, size=LANDSCAPE):
        self.browser = pair(demo, visit, size)
        self.page = self.browser.page
        expect(self.page.locator(".day")).to_be_attached()

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).click()
        return self

    def will_say(self, words):
        self.page.evaluate("words => { window.sheSays = words }", words)
        return self

    def says(self, words):
        return self.will_say(words).tap("Speak")

    def hears(self, words):
        """What was spoken up to these words is then forgotten."""
        forget = "words => spoken.splice(0, spoken.findIndex(said => said.includes(words)) + 1).length"
        eventually(lambda: self.page.evaluate(forget, words), 20)
        return self


def others_told(demo):
    return [message for message in demo.heard() if not message.startswith("resident")]


def test_a_morning_by_voice(programs, visit):
    demo = programs.demo()
    kitchen = Kitchen(demo, visit)
    kitchen.tap("Speak").hears("may send the sound").browser.check("screen-consent")
    assert kitchen.page.evaluate("listened") == 0
    kitchen.tap("Yes, it may listen")
    eventually(lambda: kitchen.page.evaluate("listened"))
    assert "let the kitchen screen listen" in demo.call("resident", "get_audit_log")["entries"][0]["what"]

    kitchen.will_say("I'm fine I was lying down")
    until_asked(demo)
    kitchen.hears("How are you feeling?").hears("Nobody else will be told")

    due = demo.advance(0).replace(second=0)
    demo.call("resident", "set_medication_schedule", medications=[{"name": "Metformin", "times": [f"{due:%H:%M}"]}])
    demo.call("resident", "add_appointment", title="Dentist", when="today at 4 pm")
    demo.advance(1)
    kitchen.says("I took my pills").hears("logged Metformin")
    kitchen.says("what have I got on today then").hears("Dentist")
    assert others_told(demo) == []

    kitchen.says("leave me be for three hours").hears("Shall I go ahead?").browser.check("screen-read-back")
    kitchen.says("yes please").hears("paused")
    expect(kitchen.page.get_by_role("button", name="Start watching again")).to_be_visible()
    kitchen.says("oh dear I've slipped and I can't get up").hears("contacting Anna")
    eventually(lambda: others_told(demo) == ["family notice", "family alert"])


def test_everything_works_by_touch_and_a_visitor_can_raise_nothing_and_erase_nothing(programs, visit):
    demo = programs.demo(days=1)
    kitchen = Kitchen(demo, visit)
    kitchen.page.locator(".day h2").click()
    kitchen.hears("10 November").tap("More").browser.check("screen-menu")
    kitchen.tap("Hear the day").hears("10 November")
    kitchen.tap("More", "Add to the shopping list").hears("Which item?").browser.check("screen-item")
    kitchen.tap("Milk", "Yes").hears("on the shopping list")
    kitchen.tap("More", "Pause the watch", "3 hours", "Yes").hears("paused")
    kitchen.tap("Start watching again").hears("watching")
    demo.call("family", "get_wellbeing_status")
    kitchen.tap("More", "Hear who has looked").hears("Anna looked")
    kitchen.tap("More", "Hear what family sees").hears("Anna")
    kitchen.tap("More", "Share only the essentials", "Yes").hears("Anna and Tom")
    assert kitchen.page.evaluate("listened") == 0

    def kept():
        return demo.call("resident", "list_members"), demo.call("resident", "shopping_list")["items"]

    before = kept()
    assert before[1] == ["Milk"] and [one.get("level") for one in before[0]["members"][1:]] == ["essentials"] * 2
    kitchen.tap("Speak", "Yes, it may listen")
    eventually(lambda: kitchen.page.evaluate("listened"))
    kitchen.says("let Tom see my routine").hears("Shall I go ahead?").tap("Yes").hears("only share less")
    barred = [
        "let Tom see the rooms",
        "share my medicines with Tom",
        "Tom has a key",
        "invite Tom",
        "add Eve as family",
    ]
    for words in [
        *barred,
        "delete my data",
        "clear the shopping list",
        "remove Anna from my circle",
        "share my calendar",
    ]:
        kitchen.says(words).hears("cannot be done from here")
    assert kept() == before


@pytest.mark.parametrize("size,language", [(LANDSCAPE, "spanish"), (TABLET, "hindi"), (PHONE, "english")])
def test_her_text_size_and_speech_rate_are_kept_and_it_is_usable_at_twice_the_size(programs, visit, size, language):
    demo = programs.demo()
    kitchen = Kitchen(demo, visit, size)

    def font_size():
        return kitchen.page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")

    usual = font_size()
    kitchen.tap("More", "Speak slower").hears("slower")
    for _ in range(3):
        kitchen.tap("Larger text").hears("Larger")
    assert kitchen.page.evaluate("rate") == 0.75
    demo.call("resident", "change_member", language=language)
    expect(kitchen.page.locator("html")).to_have_attribute("lang", language[:2].replace("sp", "es"))
    kitchen.page.reload()
    eventually(lambda: round(font_size() / usual, 1) == 2)
    kitchen.page.locator("#more").click()
    kitchen.browser.check(f"screen-menu-200-{language}")
    until_asked(demo)
    expect(kitchen.page.locator("#prompt")).to_be_visible()
    expect(kitchen.browser.check(f"screen-asking-200-{language}").page.locator(".help")).to_be_in_viewport(ratio=1)
    expect(kitchen.page.locator("#prompt button").last).to_be_in_viewport(ratio=1)
    words, answers = (kitchen.page.locator(part).bounding_box() for part in ["#words", "#prompt .answers"])
    assert answers["y"] - words["y"] > 2 * font_size()
    kitchen.page.locator("#prompt button").first.click()
    expect(kitchen.page.locator("#prompt")).to_have_count(0)
