"""Pages that are left open, paused, or cut off from the server."""

import signal

from pages import PHONE, TABLET
from playwright.sync_api import expect

SOON = {"timeout": 20_000}


def kitchen_of(demo, visit):
    code = demo.call("resident", "pair_screen")["code"]
    return visit(demo, TABLET).open(f"/screen?code={code}").press("Pair")


def test_open_pages_follow_an_alert_and_keep_a_form_that_is_being_filled_in(programs, visit):
    demo = programs.demo()
    today, alerts = (visit(demo, PHONE).open().press("Sign in as Anna").go(page) for page in ["today", "alerts"])
    today.press("Pause").fill({"Until": "Sunday"})
    demo.call("resident", "request_help")
    expect(alerts.page.locator("main")).to_contain_text("asked for help", **SOON)
    expect(today.page.locator(".hero")).to_contain_text("Needs attention", **SOON)
    expect(today.page.get_by_label("Until")).to_have_value("Sunday")
    alerts.press("I've reached Margaret")
    expect(today.page.locator(".hero")).to_contain_text("Anna has reached", **SOON)
    today.page.get_by_label("Until").press("Enter")
    expect(today.outcome).to_contain_text("Sunday")
    expect(alerts.page.locator("main")).to_contain_text("is paused until", **SOON)
    demo.call("resident", "resume_watch")
    expect(today.outcome).to_have_count(0, **SOON)

    demo.call("resident", "remove_member", member="Anna")
    expect(alerts.page.locator("nav")).to_have_count(0, **SOON)


def test_a_pause_shows_on_her_screen_and_on_the_chart_and_ticks_no_dose(programs, visit):
    demo = programs.demo()
    demo.call("family", "set_medication_schedule", medications=[{"name": "Metformin", "times": ["08:00"]}])
    kitchen = kitchen_of(demo, visit)
    demo.call("family", "pause_watch", hours=1)
    demo.call("family", "resume_watch")
    expect(kitchen.page.locator("#board")).to_contain_text("watching over", **SOON)
    demo.call("resident", "pause_watch", hours=4, suspend_doses=True)
    demo.advance(150)
    expect(kitchen.page.locator("#board")).to_contain_text("is paused until", **SOON)
    assert not [
        untrue
        for untrue in ["✓", "watching over"]
        if untrue in kitchen.check("screen-paused").page.inner_text("#board")
    ]
    anna = visit(demo, PHONE).open().press("Sign in as Anna").go("rhythm").check("rhythm-paused")
    assert anna.page.locator("rect.paused").count() == 3
    kitchen.press("Start watching again")
    expect(anna.page.locator("main")).not_to_contain_text("is paused until", **SOON)


def test_her_screen_answers_at_once_and_says_one_thing_when_the_server_hangs(programs, visit):
    demo = programs.demo()
    kitchen = kitchen_of(demo, visit)
    expect(kitchen.page.locator("#board")).to_contain_text("Nothing is planned")
    demo.child.send_signal(signal.SIGSTOP)
    panels = kitchen.press("I need help").page.locator(".panel").filter(visible=True)
    assert panels.all_inner_texts() == ["Calling for help. In an emergency, also call 911."]
    expect(panels).to_contain_text(["keep trying"], **SOON)
    assert panels.count() == 1 and "911" in panels.inner_text()
    demo.child.send_signal(signal.SIGCONT)
    expect(kitchen.page.locator("#board")).to_contain_text("Anna", **SOON)


def test_she_can_ask_for_more_of_her_log_without_scrolling(programs, visit):
    demo = programs.demo()
    for tool in ["list_members", "list_alerts", "get_sleep_summary", "get_wellbeing_status"]:
        demo.call("family", tool)
    her = visit(demo, PHONE).open().press("Sign in as Margaret").go("talk")
    words = her.page.get_by_label("Say something").first
    expect(words).to_be_visible()
    assert words.bounding_box()["y"] < PHONE[1] - 120
    for said, told in [
        ("Who has checked on me?", "Anna looked at the alerts"),
        ("tell me more", "looked at the circle"),
    ]:
        words.fill(said)
        words.press("Enter")
        expect(her.page.locator(".turns .said").last).to_contain_text(told, **SOON)
