"""Messages through a real ntfy server, a real SMTP server, and stand-ins for Twilio and Home Assistant."""

import email
import email.policy
import json
import re

import pytest
from aiosmtpd.controller import Controller
from programs import eventually, free_port, http
from stand_ins import HomeAssistant
from twilio_stand_in import PUBLIC_URL, Twilio

HER, ANNA, TOM = "+12025550101", "+12025550102", "+12025550103"


class Ntfy:
    def __init__(self, programs, *own_flags):
        self.programs, self.own_flags, self.port, self.headers = programs, own_flags, free_port(), {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.flags = ["--ntfy-url", self.url]
        self.start()

    def start(self):
        # The tests' own polling would use up the allowance.
        flags = ["--config", "/dev/null", "--visitor-request-limit-burst", 100_000, *self.own_flags]
        self.child = self.programs.start(
            "ntfy", "serve", *flags, "--listen-http", f"127.0.0.1:{self.port}", port=self.port
        )

    def messages(self, topic):
        lines = http.get(f"{self.url}/{topic}/json?poll=1", headers=self.headers).text.splitlines()
        return [json.loads(line) for line in lines]

    def said(self, topic, words):
        return [message for message in self.messages(topic) if words in message["message"]]

    def answer(self, message, label):
        """Presses a button, and gives the message that confirms it."""
        before = len(self.messages(message["topic"]))
        self.press(message, label)
        return eventually(lambda: self.messages(message["topic"])[before:])[0]

    @staticmethod
    def press(message, label):
        (action,) = [action for action in message["actions"] if action["label"] == label]
        http.post(action["url"], headers=action["headers"], content=action["body"]).raise_for_status()


class Mail:
    def __init__(self):
        self.received, self.refusals, self.attempts = [], [], 0

    async def handle_DATA(self, server, session, envelope):
        self.attempts += 1
        if self.refusals:
            return self.refusals.pop(0)
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def mail():
    mail = Mail()
    server = Controller(mail, hostname="127.0.0.1", port=free_port())
    server.start()
    mail.flags = ["--smtp-url", f"smtp://127.0.0.1:{server.port}", "--smtp-from", "porchlight@example.org"]
    yield mail
    server.stop()


def test_from_stillness_to_all_clear(programs, mail, browser, screenshot):
    ntfy, twilio, home = Ntfy(programs), Twilio(programs), HomeAssistant(programs)
    demo = twilio.beside(programs, *ntfy.flags, *mail.flags, *home.flags)
    hers = [home.channel("echo", "notify.kitchen_announce"), {"kind": "call", "address": HER}]
    demo.call("resident", "set_channels", channels=hers)
    demo.call("resident", "change_member", name="Peg & <Co>")
    topic = demo.call("family", "set_channels", channels=[{"kind": "ntfy"}])["channels"][0]["address"]
    demo.call("neighbour", "set_channels", channels=[{"kind": "email", "address": "tom@example.org"}])
    mail.refusals = ["451 Try later"]

    assert "Peg &amp; &lt;Co&gt;" in demo.advance_until(lambda: home.spoken, step=3)[0]
    call = demo.advance_until(lambda: twilio.sent("Calls", HER))[0]
    twilio.answer(call["Twiml"], SpeechResult="Hi, all is well. Please leave a message after the tone.")
    assert ntfy.messages(topic) == []

    (alert,) = demo.advance_until(lambda: ntfy.messages(topic))
    assert "No movement since" in alert["message"] and alert["priority"] == 4 and len(topic) > 40
    (letter,) = demo.advance_until(lambda: mail.received)
    assert mail.attempts == 2 and "since" not in letter.get_content()
    for action in alert["actions"]:
        action["url"] = action["url"].replace(PUBLIC_URL, demo.url)
    assert "you are on it" in ntfy.answer(alert, "I'm on it")["message"]
    assert demo.call("neighbour", "list_alerts")["alerts"][0]["state"] == "acknowledged"

    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto(re.search(r"http\S+", letter.get_content())[0].replace(PUBLIC_URL, demo.url))
    screenshot(page, "act")
    page.get_by_role("button", name="I've reached her").click()
    page.get_by_text("The alert is over").wait_for()
    demo.advance(1)
    assert "alert has ended" in ntfy.messages(topic)[-1]["message"]
    assert "alert has ended" in mail.received[-1].get_content()


def test_she_answers_a_call_in_her_own_words_and_family_presses_1(programs):
    twilio = Twilio(programs)
    demo = twilio.beside(programs)
    demo.call("resident", "set_channels", channels=[{"kind": "call", "address": HER}])
    demo.call("family", "set_channels", channels=[{"kind": "sms", "address": ANNA}, {"kind": "call", "address": ANNA}])
    twiml = demo.advance_until(lambda: twilio.sent("Calls", HER), step=5)[0]["Twiml"]
    twiml = twilio.answer(twiml)
    twiml = twilio.answer(twiml, SpeechResult="I feel a bit sick", Confidence="0.9")
    assert "Shall I let Anna know" in twiml
    assert "contacting Anna now" in twilio.answer(twiml, SpeechResult="my chest hurts", Confidence="0.3")
    demo.advance(0)
    assert "12 Example Lane" in twilio.sent("Messages", ANNA)[0]["Body"]
    call = twilio.sent("Calls", ANNA)[0]["Twiml"]
    again = twilio.answer(call, SpeechResult="Yes?", Confidence="0.9")
    # Whole and before the listening begins, since any sound would cut it short after.
    assert all("12 Example Lane" in twiml.split("<Gather")[0] for twiml in [call, again])
    assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "open"
    assert "you are on it" in twilio.answer(again, Digits="1")


def test_her_fall_is_not_taken_for_voicemail(programs):
    twilio = Twilio(programs)
    demo = twilio.beside(programs)
    demo.call("resident", "set_channels", channels=[{"kind": "call", "address": HER}])
    twiml = demo.advance_until(lambda: twilio.sent("Calls", HER), step=5)[0]["Twiml"]
    twiml = twilio.answer(twiml, SpeechResult="I'm fine", Confidence="0.2")
    twilio.answer(twiml, SpeechResult="I can't get to the phone, I have fallen", Confidence="0.2")
    assert demo.heard() == ["family alert"]


def test_a_text_is_an_answer_only_when_twilio_signed_it(programs):
    twilio = Twilio(programs)
    demo = twilio.beside(programs)
    demo.call("resident", "set_channels", channels=[{"kind": "sms", "address": HER}])
    demo.advance_until(lambda: twilio.sent("Messages", HER), step=5)
    url, text = f"{PUBLIC_URL}/twilio/sms", {"From": HER, "Body": "मैं ठीक हूँ", "MessageSid": "SM1"}
    assert twilio.call_back(url, token="wrong", **text).status_code == 403
    assert "check_in" in demo.call("resident", "list_sensors")
    assert "I am glad" in twilio.call_back(url, **text).text
    demo.advance(45)
    assert demo.heard() == []


def test_twilio_is_retried_after_429_and_never_after_an_opt_out(programs):
    twilio = Twilio(programs)
    demo = twilio.beside(programs, days=0)
    demo.call("family", "set_channels", channels=[{"kind": "sms", "address": ANNA}])
    demo.call("neighbour", "set_channels", channels=[{"kind": "sms", "address": TOM}])
    twilio.errors = {ANNA: [(400, 21610)], TOM: [(429, 20429), (503, 20503)]}
    demo.call("resident", "request_help")
    demo.advance(3)
    assert (twilio.attempts, len(twilio.sent("Messages", TOM))) == ([ANNA, TOM, TOM, TOM], 1)


def test_a_satellite_brings_back_her_words_and_its_silence_is_no_answer(programs):
    home = HomeAssistant(programs)
    demo = programs.demo(*home.flags)
    demo.call("resident", "set_channels", channels=[home.channel("satellite", "assist_satellite.kitchen")])
    demo.advance_until(lambda: home.spoken, step=5)
    home.she_says = "I'm fine, I was reading."
    demo.advance(45)
    assert (len(home.spoken), demo.heard()) == (2, [])


def test_she_answers_with_an_ntfy_button_and_a_guessable_topic_is_refused(programs):
    ntfy = Ntfy(programs)
    demo = programs.demo(*ntfy.flags)
    guessable = {"name": "set_channels", "arguments": {"channels": [{"kind": "ntfy", "address": "margaret"}]}}
    assert demo.rpc("resident", "tools/call", guessable)["isError"]
    topic = demo.call("resident", "set_channels", channels=[{"kind": "ntfy"}])["channels"][0]["address"]
    ntfy.answer(demo.advance_until(lambda: ntfy.messages(topic), step=5)[0], "I need help")
    demo.advance(0)
    assert demo.heard() == ["family alert"]


def test_a_refused_email_is_not_sent_again(programs, mail):
    demo = programs.demo(*mail.flags, days=0)
    demo.call("family", "set_channels", channels=[{"kind": "email", "address": "anna@example.org"}])
    mail.refusals = ["550 No such user"]
    demo.call("resident", "request_help")
    demo.advance(3)
    assert mail.attempts == 1 and "neighbour alert" in demo.heard()


def test_an_unplugged_echo_reaches_nobody(programs):
    home = HomeAssistant(programs)
    demo = programs.demo(*home.flags)
    demo.call("resident", "set_channels", channels=[home.channel("echo", "notify.unplugged")])
    demo.advance_until(lambda: "family alert" in demo.heard(), step=10)
    assert home.spoken == []
    assert "could not reach" in " ".join(demo.call("family", "list_alerts")["alerts"][0]["reasons"])


def test_only_a_key_confirms_a_drill_by_phone(programs):
    twilio = Twilio(programs)
    demo = twilio.beside(programs, days=0)
    demo.call("family", "set_channels", channels=[{"kind": "call", "address": ANNA}])
    demo.call("family", "start_drill")
    call = demo.advance_until(lambda: twilio.sent("Calls", ANNA))[0]["Twiml"]
    confirmed = []
    for answer in [{"SpeechResult": "Hi, it's Anna, you know what to do"}, {"Digits": "1"}]:
        twilio.answer(call, **answer)
        confirmed.append("confirmed" in [test["arrival"] for test in demo.call("family", "get_drill_report")["tests"]])
    assert confirmed == [False, True]


def test_she_rings_in_for_help_and_whoever_takes_the_call_is_put_through(programs):
    twilio, hers = Twilio(programs), "+442079460958"
    demo = twilio.beside(programs, days=0)
    demo.call("resident", "set_channels", channels=[{"kind": "call", "address": hers}])
    demo.call("family", "set_channels", channels=[{"kind": "call", "address": ANNA}])
    url = f"{PUBLIC_URL}/twilio/voice"
    assert twilio.call_back(url, token="wrong", From=hers).status_code == 403
    assert twilio.call_back(url, From=TOM).text == "<Response><Reject/></Response>"
    greeting, ringing = twilio.call_back(url, From=hers).text, {"From": hers, "Direction": "inbound"}
    day = twilio.answer(greeting, Digits="8", **ringing)
    assert "November" in day and all('language="en-GB" action' in twiml for twiml in [greeting, day])
    assert "contacting Anna now" in twilio.answer(day, SpeechResult="I have fallen", **ringing)
    call = demo.advance_until(lambda: twilio.sent("Calls", ANNA))[0]["Twiml"]
    assert "Press 3 to be put through" in call and hers not in call
    through = twilio.answer(call, Digits="3")
    assert f">{hers}</Dial>" in through
    assert "alert is over" in twilio.answer(through, Digits="2")
