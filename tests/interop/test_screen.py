"""The kitchen screen in Chromium."""

from types import SimpleNamespace

import pytest
from pages import PHONE, TABLET
from playwright.sync_api import expect
from programs import eventually, free_port, http
from test_pages import furnish

LANDSCAPE = (1024, 700)


def pair(demo, visit, size=LANDSCAPE):
    return visit(demo, size).open("/screen").fill({"code": demo.call("resident", "pair_screen")["code"]}).press("Pair")


def until_asked(demo):
    """Her status is not asked for, since her own look at it would deliver the question."""
    demo.advance_until(lambda: "check-in" in demo.command("call", "get_audit_log"), step=5)


def test_a_check_in_is_spoken_and_answered_with_one_tap_and_nobody_is_told(programs, visit):
    demo = programs.demo()
    kitchen = pair(demo, visit)
    until_asked(demo)
    expect(kitchen.page.locator("#prompt")).to_contain_text("How are you feeling?")
    kitchen.page.wait_for_function("() => spoken.some(words => words.includes('How are you'))")
    kitchen.check("screen-asking").press("I'm fine")
    expect(kitchen.page.locator("#said")).to_contain_text("Nobody else will be told")
    demo.advance(45)
    assert not [message for message in demo.heard() if not message.startswith("resident")]


def test_for_gas_it_says_to_get_out_and_offers_no_way_to_call_that_off(programs, visit):
    demo = programs.demo()
    kitchen = pair(demo, visit)
    http.post(f"{demo.url}/demo/signal", json={"sensor": "alarm", "room": "kitchen", "kind": "gas"}).raise_for_status()
    expect(kitchen.page.locator("#prompt")).to_contain_text("Get out into fresh air now")
    kitchen.page.wait_for_function("() => spoken.some(words => words.includes('Get out'))")
    expect(kitchen.check("screen-gas").page.locator("#prompt button")).to_have_count(0)


def test_with_one_tap_she_is_unwell_and_with_another_keeps_it_to_herself(programs, visit):
    demo = programs.demo()
    kitchen = pair(demo, visit)
    until_asked(demo)
    kitchen.press("I'm not well")
    expect(kitchen.page.locator("#prompt")).to_contain_text("Shall I let Anna know")
    kitchen.check("screen-offer").page.locator("#prompt button").last.press("Enter")
    expect(kitchen.page.locator("#prompt")).to_have_count(0)
    demo.advance(45)
    assert not [message for message in demo.heard() if not message.startswith("resident")]


@pytest.mark.parametrize("is_lit,reason", [(True, "did not answer"), (False, "could not reach")])
def test_a_question_counts_as_delivered_only_if_it_was_shown(programs, visit, is_lit, reason):
    demo = programs.demo()
    demo.call("resident", "set_channels", channels=[])
    kitchen = pair(demo, visit)
    kitchen.page.evaluate("hidden => Object.defineProperty(document, 'hidden', { value: hidden })", not is_lit)
    demo.advance_until(lambda: "family alert" in demo.heard(), step=10)
    assert reason in " ".join(demo.call("family", "list_alerts")["alerts"][0]["reasons"])


@pytest.mark.parametrize("size", [LANDSCAPE, TABLET, PHONE])
def test_she_ticks_a_dose_off_and_her_voice_calls_for_help(programs, visit, size):
    demo = programs.demo()
    furnish(demo)
    demo.motion("kitchen", demo.advance(118))
    kitchen = pair(demo, visit, size)
    demo.advance(3)
    expect(kitchen.page.locator("#prompt")).to_contain_text("Metformin")
    kitchen.check("screen-dose").press("I've taken it", kitchen.page.locator("ol"))
    expect(kitchen.page.locator("#prompt")).to_have_count(0)
    assert demo.call("family", "list_medications")["doses"][0]["logged_by"] == "Margaret"

    kitchen.page.evaluate("window.sheSays = 'I slipped and my hip hurts, I cannot get up'")
    kitchen.press("Speak").press("Yes, it may listen")
    eventually(lambda: "family alert" in demo.heard())
    expect(kitchen.page.locator("#prompt")).to_contain_text("Anna")
    kitchen.check("screen-help").press("I'm fine")
    eventually(lambda: "family follow_up" in demo.heard())


def test_it_follows_her_language_and_says_when_it_has_lost_its_connection(programs, visit):
    demo = programs.demo(days=1)
    kitchen = pair(demo, visit)
    demo.call("resident", "change_member", language="hindi")
    expect(kitchen.page.locator(".help")).to_contain_text("मदद")
    demo.child.kill()
    kitchen.check("screen-night")
    expect(kitchen.page.locator("#lost")).to_be_visible(timeout=20_000)
    assert kitchen.page.evaluate("spoken.at(-1)") == kitchen.page.inner_text("#lost")
    expect(kitchen.page.locator("#lost")).to_contain_text("911")
    kitchen.check("screen-lost")


def test_over_plain_http_it_says_what_the_browser_withholds(programs, visit):
    port = free_port()
    demo = programs.demo("--port", port, "--public-url", f"http://porchlight.local:{port}", days=0)
    code = demo.call("resident", "pair_screen")["code"]
    kitchen = visit(SimpleNamespace(url=f"http://porchlight.local:{port}"), LANDSCAPE).open("/screen")
    kitchen.fill({"code": code}).press("Pair")
    expect(kitchen.page.get_by_text("withholds the microphone")).to_be_visible()
    expect(kitchen.page.locator("#listen")).to_be_hidden()
    kitchen.check("screen-plain-http")
