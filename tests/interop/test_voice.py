"""The simulated Alexa+ host: in Chromium, and by its own route with a simulated language model."""

import json
import re

import httpx
from pages import DESKTOP
from playwright.sync_api import expect
from stand_ins import OpenMeteo, reply
from test_pages import furnish
from test_screen import pair


class Device:
    """Margaret's, or with `beside` Anna's."""

    def __init__(self, demo, seat="own"):
        self.seat, self.http = seat, httpx.Client(base_url=demo.url, trust_env=False, follow_redirects=True, timeout=60)
        page = self.http.post("/demo/stage", data={"open": "talk"})
        self.path, self.csrf = page.url.path, re.search(r'data-csrf="(.*?)"', page.text)[1]

    def post(self, **fields):
        return self.http.post(f"{self.path}/{self.seat}", data={"csrf": self.csrf, **fields}).raise_for_status().json()

    def __call__(self, *turns):
        return [self.post(words=words) for words in turns][-1]["turns"][-1]["said"]


def test_how_is_mom_doing_gives_a_card_and_an_entry_in_her_log(programs, visit):
    demo = programs.demo(scenario="ordinary-day")
    host = visit(demo, DESKTOP).open().press("Simulated Alexa+")
    hers, annas = (host.page.locator(".device").filter(has_text=f"{name}'s device") for name in ["Margaret", "Anna"])
    annas.get_by_label("Say something").fill("Alexa, how is Mom doing?")
    host.page.keyboard.press("Enter")
    expect(annas.frame_locator("iframe[sandbox=allow-scripts]").locator("h1")).to_contain_text("All looks as usual")
    assert "All looks as usual" in host.page.evaluate("spoken[0]")
    host.page.evaluate("window.sheSays = 'who has checked on me'")
    # A question that is not answered is dismissed.
    host.press("Speak", hers)
    expect(hers.locator(".heard")).to_have_count(0)
    host.page.once("dialog", lambda question: "may send the sound" in question.message and question.accept())
    host.press("Speak", hers)
    expect(hers.locator(".plain")).to_contain_text("Anna looked at how you are")
    host.check("talk-card").go("privacy")
    expect(host.page.locator(".log li").nth(0)).to_contain_text("You let the Talk page listen")
    expect(host.page.locator(".log li").nth(1)).to_contain_text("Anna looked at how you are")


def test_follow_ups_lead_from_what_is_low_to_a_booking(programs):
    demo = programs.demo(*OpenMeteo(programs).flags, days=1)
    her = Device(demo)
    assert "saved" in her("add a medicine: metformin at 8", "am", "yes")
    assert "done nothing" in her("I took my metformin", "I took my metformin", "okay")
    assert "metformin" in her("I bought 3 tablets of metformin", "what is low?")
    assert "safe" in her("what's the weather tomorrow")
    assert "?" in her("when can it be delivered", "the third one")
    assert demo.heard() == []
    assert "Tom" in her("yes please")
    assert "metformin" in her("what's on tomorrow") and demo.heard() == ["neighbour notice"]
    assert "done nothing" in her("cancel the delivery", "no")
    assert "done nothing" in her("yes")
    her("remove Tom from my circle")
    demo.advance(11)
    assert "done nothing" in her("yes")
    assert "8 pm" in her("remind me to call the doctor on Friday at 8", "8 pm")
    assert "oat milk" in her("I bought oat milk", "I bought goat milk", "I used the milk", "oat")
    assert "4" in her("हिंदी में बोलो", "मैंने छह अंडे ख़रीदे", "दो अंडे इस्तेमाल किए")
    assert demo.heard() == ["neighbour notice"]
    assert "Only Margaret" in Device(demo, "beside")("delete my data")


def test_trouble_is_not_taken_for_a_request(programs):
    demo = programs.demo(days=1)
    furnish(demo)
    her = Device(demo)
    troubles = ["I'm out of breath and my chest hurts", "I took too many pills", "I took a bad fall", "मैं गिर गई"]
    troubles += ["I have fallen and can't get up today", "I take too many pills help me", "when can an ambulance come"]
    for words in troubles:
        her(words)
        assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "open", words
        her("I'm fine")
    for words in ["who can help", "I took my metformin", "add chest rub to the list", "I'm out of milk", "play jazz"]:
        her(words)
        assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "ended", words


def test_a_stray_remark_alerts_nobody_and_a_worried_member_is_offered_an_alert(programs):
    demo = programs.demo(days=1)
    her = Device(demo)
    for words in ["call Anna", "open the door", "I'm going to bed", "the tap is dripping", "I can't open this jar"]:
        her(words, "I'm fine")
        assert demo.heard() == [], words
    for turns in [["call an ambulance"], ["I need some help"], ["remind me to phone Tom at 5 I've fallen over"]]:
        her(*turns)
        assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "open", turns
        her("I'm fine")
    Device(demo, "beside")("Mum has had a fall", "yes")
    assert demo.call("family", "list_alerts")["alerts"][0]["state"] != "ended"


def test_asked_whether_she_needs_help_her_no_tells_nobody_and_her_yes_alerts(programs, visit):
    demo = programs.demo(days=1)
    her, kitchen = Device(demo), pair(demo, visit)
    assert "Do you need me to get help?" in her("I'm in a bit of trouble")
    expect(kitchen.page.locator("#prompt")).to_contain_text("Do you need me to get help?")
    kitchen.check("screen-need-help")
    her("no")
    demo.advance(10)
    assert not [message for message in demo.heard() if not message.startswith("resident")]
    her("I'm in a bit of trouble", "yes I do")
    assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "open"


def test_a_nudge_waits_for_a_lull_and_a_conversation_outlasts_a_restart_but_not_an_erasure(programs):
    demo = programs.demo(scenario="ordinary-day", days=1)
    her = Device(demo)
    her("I bought two eggs", "I used two eggs")
    assert her.post(idle="true")["count"] == 2
    her("no")
    assert her.post()["count"] == 3
    assert "eggs" in her.post(idle="true")["turns"][3]["said"]
    demo.child.kill()
    demo.child.wait()
    demo = programs.demo()
    her = Device(demo)
    assert her.post(idle="true")["count"] == 4
    her("delete my data", "yes")
    demo.advance(25 * 60)
    assert her.http.post(f"{her.path}/own", data={"csrf": her.csrf}).url.path == "/sign-in"


def test_a_model_only_chooses_and_only_with_her_consent(programs):
    asked, answers = [], []

    def model(_, body):
        asked.append(json.loads(body))
        if not answers:
            return reply(500, {})
        name, arguments = answers.pop()
        call = {"id": "1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        return reply(200, {"choices": [{"message": {"content": "I have ordered it!", "tool_calls": [call]}}]})

    demo = programs.demo("--model-url", programs.serve(model), "--model-name", "simulated", days=1)
    her = Device(demo)
    her("add tea to the list")
    assert asked == []
    demo.call("resident", "change_home_settings", language_model=True)
    assert "tea" in her("what's on the shopping list")
    assert "language model" in demo.call("resident", "get_audit_log")["entries"][0]["what"]

    answers.append(("book_delivery", {"item": "tea", "slot": "tomorrow at 10", "confirmed": True}))
    assert "ordered" not in her("have some tea delivered tomorrow morning") and demo.heard() == []
    her("yes")
    assert demo.heard() == ["neighbour notice"]
    answers.append(("answer_check_in", {"reply": "I need help"}))
    her("the garden is looking lovely")
    assert demo.heard() == ["neighbour notice"]
    her("I fell and cannot get up")
    assert "family alert" in demo.heard()
    assert len(asked) == 3 and not re.search("Margaret|Tom", json.dumps([one["messages"] for one in asked]))
