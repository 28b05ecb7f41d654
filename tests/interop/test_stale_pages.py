"""Pages that were left open, and pages that say when a message would go nowhere."""

from datetime import timedelta

from pages import PHONE
from playwright.sync_api import expect
from programs import eventually
from test_channels import Ntfy


def states(demo):
    return sorted(alert["state"] for alert in demo.call("family", "list_alerts")["alerts"])


def asleep(phone):
    """Its pages do not follow along."""
    phone.page.route("**/live/*", lambda route: route.abort())
    return phone


def press_twice(phone, name):
    """The first press gets through, and its reply is lost."""
    send = (
        "it => fetch('', { method: 'POST', body: new URLSearchParams(new FormData(it.form)) }).then(got => got.status)"
    )
    assert phone.page.get_by_role("button", name=name).first.evaluate(send) == 200
    return phone.press(name)


def test_an_old_page_ends_no_new_alert_and_shows_it_instead(programs, visit):
    demo = programs.demo(days=1)
    demo.call("resident", "request_help", words="I am stuck in the shed")
    anna = asleep(visit(demo, PHONE)).open().press("Sign in as Anna").go("alerts")
    tom = asleep(visit(demo, PHONE)).open().press("Sign in as Tom")
    her = asleep(visit(demo, PHONE)).open().press("Sign in as Margaret").go("alerts")
    demo.call("resident", "answer_check_in", reply="I am fine now")
    demo.advance(10)
    demo.call("resident", "request_help", words="I have fallen on the stairs")

    anna.press("I've reached Margaret").check("stale-alert")
    expect(anna.outcome).to_contain_text("That alert has ended, and there is a new one")
    expect(anna.page.locator("main")).to_contain_text("Nobody has taken it on yet")
    expect(tom.press("I'm on it").outcome).to_contain_text("That alert has ended")
    her.press("I'm fine").check("stale-fine")
    assert states(demo) == ["ended", "open"]
    anna.press("I've reached Margaret")
    assert states(demo) == ["ended", "ended"]


def test_yesterday_s_page_logs_no_dose_of_today(programs, visit):
    demo = programs.demo(days=1)
    demo.call("family", "set_medication_schedule", medications=[{"name": "Metformin", "times": ["08:00"]}])
    demo.call("resident", "pause_watch", hours=72, suspend_doses=False)
    demo.advance_until(lambda: demo.call("family", "list_medications")["doses"][0]["state"] == "due", step=20)
    her = visit(demo, PHONE).open().press("Sign in as Margaret").go("medicines")
    demo.advance(24 * 60)
    expect(her.press("Log").check("stale-dose").outcome).to_contain_text("Metformin for 8 am yesterday")
    assert demo.call("family", "list_medications")["doses"][0]["state"] != "logged"


def test_an_old_or_repeated_undo_takes_back_no_other_dose(programs, visit):
    demo = programs.demo(days=1)
    demo.call("family", "set_medication_schedule", medications=[{"name": "Paracetamol", "as_needed": True}])
    demo.call("resident", "log_dose", name="Paracetamol")
    her = visit(demo, PHONE).open().press("Sign in as Margaret").go("medicines")
    anna = visit(demo, PHONE).open().press("Sign in as Anna").go("medicines")

    def entries():
        return [dose["name"] for dose in demo.call("family", "list_medications")["doses"]].count("Paracetamol")

    expect(press_twice(her.press("Log: Paracetamol"), "Yes").outcome).to_contain_text("nothing was done")
    expect(anna.press("Undo").check("stale-undo").outcome).to_contain_text("nothing was done")
    assert entries() == 2
    press_twice(anna, "Undo")
    assert entries() == 1


def test_an_old_page_ends_no_later_pause(programs, visit):
    demo = programs.demo(days=1)
    demo.call("resident", "pause_watch", hours=1, suspend_doses=False)
    anna = asleep(visit(demo, PHONE)).open().press("Sign in as Anna")
    demo.call("resident", "pause_watch", hours=72, suspend_doses=False)
    expect(anna.press("Resume").check("stale-resume").outcome).to_contain_text("earlier pause")
    assert demo.call("family", "get_wellbeing_status")["state"] == "paused"
    expect(anna.press("Resume").outcome).to_contain_text("watching over")


def test_two_topics_have_a_drill_result_and_a_remove_button_each(programs, visit):
    ntfy = Ntfy(programs)
    demo = programs.demo(*ntfy.flags, days=1)
    anna = visit(demo, PHONE).open().press("Sign in as Anna").go("circle")
    how = {"How": "Phone notification (ntfy)"}
    read, unread = (anna.send("Add a way", how, anna.card("Anna")).locator(".code").inner_text() for _ in "ab")
    demo.call("resident", "add_member", name="Uma", role="helper")
    expect(anna.go("today").check("today-warning").page.locator("main")).to_contain_text("Uma")

    anna.go("drill").press("Start a drill")
    ntfy.press(eventually(lambda: ntfy.messages(read))[0], "It arrived")
    rows = anna.check("drill-two-topics").page.locator("li")
    expect(rows.filter(has_text=read[-4:])).to_contain_text("Confirmed", timeout=20_000)
    expect(rows.filter(has_text=unread[-4:])).not_to_contain_text("Confirmed")
    expect(anna.page.locator("main")).to_contain_text("Uma")

    row = anna.go("circle").check("circle-two-topics").card("Anna").locator("li").filter(has_text=unread[-4:])
    anna.send("Remove", {}, row)
    demo.call("resident", "request_help")
    eventually(lambda: ntfy.said(read, "asked for help"))
    assert len(ntfy.messages(unread)) == 1


def test_family_can_say_that_whoever_came_in_is_not_her(programs, visit):
    demo = programs.demo(days=10)
    demo.call("resident", "pause_watch", hours=14 * 24, suspend_doses=True)
    door = demo.home["devices"]["front_door"]
    demo.ring(door, "contact_sensor_faulted", demo.advance(1))
    came_in = demo.advance(3 * 24 * 60)
    demo.ring(door, "contact_sensor_faulted", came_in)
    demo.advance(2)
    demo.motion("kitchen", came_in + timedelta(minutes=2))
    demo.advance(1)
    anna = visit(demo, PHONE).open().press("Sign in as Anna").check("someone-came-in").press("It is someone else")
    demo.advance(120)
    assert demo.call("family", "get_wellbeing_status")["state"] == "paused"
    expect(anna.go("today").page.get_by_text("It is someone else")).to_have_count(0)
