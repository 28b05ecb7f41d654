"""With no public address, through telegram-test-api, and through a stand-in for the failures that it cannot make."""

import json
import shutil
import threading
import time
from pathlib import Path

from outbound import Home
from pages import PHONE
from playwright.sync_api import expect
from programs import eventually, free_port, http
from stand_ins import HomeAssistant, reply

TOKEN, HER, ANNA = "123:test-token", 11, 22


def message(chat, text, kind="private", seconds_ago=0):
    sender = {"id": chat, "first_name": "A", "is_bot": False}
    return {"from": sender, "chat": {"id": chat, "type": kind}, "date": int(time.time()) - seconds_ago, "text": text}


class Chats:
    def ask(self, chat, text, **more):
        """Sends words, and gives the reply."""
        before = len(self.messages(chat))
        self.write(chat, text, **more)
        return eventually(lambda: self.messages(chat)[before:])[0]

    def join(self, home, person, chat):
        home.demo.call("resident", "allow_telegram", allowed=True)
        return self.ask(chat, f"/start {home.give(person, 'telegram')['url'].split('?start=')[1]}")

    def said(self, chat, words):
        return [one for one in self.messages(chat) if words in one["text"]]


class TestApi(Chats):
    __test__ = False

    def __init__(self, programs):
        port, package = free_port(), Path(shutil.which("eslint")).parents[1] / "telegram-test-api"
        script = (
            "new (require(process.argv[1]))({ host: '127.0.0.1', port: +process.argv[2], storeTimeout: 3600 }).start()"
        )
        programs.start("node", "-e", script, package, port, port=port)
        self.url = f"http://127.0.0.1:{port}"
        self.flags = ["--telegram-url", self.url, "--telegram-token", TOKEN]

    def write(self, chat, text):
        http.post(f"{self.url}/sendMessage", json=message(chat, text) | {"botToken": TOKEN}).raise_for_status()

    def messages(self, chat):
        history = http.post(f"{self.url}/getUpdatesHistory", json={"token": TOKEN}).json()["result"]
        return [one["message"] for one in history if one["message"].get("chat_id") == chat]


class StandIn(Chats):
    """Simulated Telegram, which keeps an update until it is confirmed."""

    def __init__(self, programs):
        self.waiting, self.sent, self.methods, self.next_id = [], [], [], 500
        # For a method, the errors that its next calls get.
        self.errors, self.has_webhook, self.confirms = {}, False, True
        self.lock, self.url = threading.Lock(), programs.serve(self.handle)
        self.flags = ["--telegram-url", self.url, "--telegram-token", TOKEN]

    def handle(self, request, body):
        method, asked = request.path.removeprefix(f"/bot{TOKEN}/"), json.loads(body)
        self.methods.append(method)
        if self.errors.get(method):
            status, more = self.errors[method].pop(0)
            return reply(status, {"ok": False, "error_code": status, **more})
        self.has_webhook &= method != "deleteWebhook"
        if method == "getUpdates" and self.has_webhook:
            return reply(
                409, {"ok": False, "description": "Conflict: can't use getUpdates method while webhook is active"}
            )
        if method == "sendMessage":
            self.sent.append(asked)
        with self.lock:
            self.waiting = [one for one in self.waiting if one["update_id"] >= asked.get("offset", 0) * self.confirms]
            return reply(
                200, {"ok": True, "result": self.waiting if method == "getUpdates" else {"username": "TestBot"}}
            )

    def update(self, **update):
        with self.lock:
            self.next_id += 1
            self.waiting.append({"update_id": self.next_id, **update})

    def write(self, chat, text, **more):
        self.update(message=message(chat, text, **more) | {"message_id": time.time_ns()})

    def messages(self, chat):
        return [one for one in self.sent if one["chat_id"] == chat]


def labels(sent):
    return [key["text"] for row in sent["reply_markup"]["keyboard"] for key in row]


def test_from_stillness_to_all_clear(programs):
    telegram = TestApi(programs)
    home = Home(programs, *telegram.flags)
    assert labels(telegram.join(home, "resident", HER)) == ["I'm fine", "I need help"]
    greeting = telegram.join(home, "family", ANNA)
    assert (
        labels(greeting) == ["How is she?", "I'm on it", "I've reached her"]
        and greeting["reply_markup"]["is_persistent"]
    )
    home.demo.advance_until(lambda: telegram.said(HER, "How are you"), step=5)
    assert len(telegram.messages(ANNA)) == 1
    home.demo.advance_until(lambda: telegram.said(ANNA, "Please check on"))
    assert "you are on it" in telegram.ask(ANNA, "I'm on it")["text"]
    assert home.alerts() == ["acknowledged"]
    telegram.write(HER, "sorry, I'm fine, I overslept")
    eventually(lambda: telegram.said(ANNA, "All clear"))
    assert home.demo.url not in json.dumps(telegram.messages(HER) + telegram.messages(ANNA))


def test_typed_words_go_as_on_the_talk_page_within_the_members_level(programs):
    telegram = TestApi(programs)
    home = Home(programs, *telegram.flags)
    telegram.join(home, "neighbour", ANNA)
    refusal = home.demo.rpc("neighbour", "tools/call", {"name": "get_sleep_summary"})
    assert telegram.ask(ANNA, "How did she sleep?")["text"].startswith(refusal["content"][0]["text"])
    assert telegram.ask(ANNA, "How is she?")["text"] == home.demo.call("neighbour", "get_wellbeing_status")["summary"]
    assert any("Telegram" in entry["what"] for entry in home.demo.call("resident", "get_audit_log")["entries"])
    telegram.ask(ANNA, "I am worried, she is not answering")
    assert home.alerts() == []
    telegram.ask(ANNA, "yes")
    assert home.alerts() == ["open"]


def test_an_update_is_confirmed_after_it_is_taken_and_is_never_taken_twice(programs):
    telegram = StandIn(programs)
    telegram.has_webhook = True
    home = Home(programs, *telegram.flags, days=0)
    telegram.join(home, "resident", HER)
    eventually(lambda: telegram.waiting == [])
    telegram.confirms = False
    telegram.ask(HER, "I need help")
    home.demo.call("family", "acknowledge_alert", reached=True)
    home.crash()
    telegram.confirms = True
    home.start()
    eventually(lambda: telegram.waiting == [])
    assert home.alerts() == ["ended"]

    polls = len(telegram.methods)
    eventually(lambda: len(telegram.methods) > polls)
    # As after a quiet week.
    telegram.next_id = 7
    telegram.ask(HER, "I need help")
    assert home.alerts() == ["open", "ended"]


def test_a_second_poller_a_flood_limit_and_a_block_are_each_handled(programs):
    telegram = StandIn(programs)
    home = Home(programs, *telegram.flags, days=0)
    telegram.join(home, "resident", HER)
    telegram.join(home, "family", ANNA)
    telegram.errors["getUpdates"] = [(409, {"description": "Conflict: terminated by other getUpdates request"})] * 3
    eventually(lambda: not home.can_hear_her())
    eventually(home.can_hear_her)
    assert "deleteWebhook" not in telegram.methods

    telegram.errors["sendMessage"] = [(429, {"parameters": {"retry_after": 50}})]
    home.demo.call("resident", "request_help")
    home.demo.advance(0.5)
    assert telegram.said(ANNA, "asked for help") == []
    home.demo.advance(0.5)
    assert len(telegram.said(ANNA, "asked for help")) == 1

    telegram.write(ANNA, "I've reached her", kind="group")
    telegram.write(33, "How is she?")
    assert "held up" in telegram.ask(ANNA, "I've reached her", seconds_ago=600)["text"]
    assert home.alerts() == ["open"] and telegram.messages(33) == []

    telegram.update(my_chat_member=message(ANNA, "") | {"new_chat_member": {"status": "kicked"}})
    eventually(lambda: not home.demo.call("family", "get_drill_report")["people"][1]["message_can_arrive"])


def test_a_403_is_not_tried_again_and_the_next_contact_is_alerted(programs):
    telegram = StandIn(programs)
    home = Home(programs, *telegram.flags, days=0)
    telegram.join(home, "family", ANNA)
    telegram.errors["sendMessage"] = [(403, {"description": "Forbidden: bot was blocked by the user"})]
    home.demo.call("resident", "request_help")
    home.demo.advance(1)
    assert telegram.said(ANNA, "asked for help") == [] and "neighbour alert" in home.demo.heard()


def test_the_pages_ask_her_consent_give_a_code_to_scan_and_show_who_can_answer(programs, visit):
    telegram, home_assistant = TestApi(programs), HomeAssistant(programs)
    demo = programs.demo(*telegram.flags, *home_assistant.flags, days=1)
    anna = visit(demo, PHONE).open().press("Sign in as Anna").go("circle")
    expect(anna.send("Add a way", {"How": "Telegram"}, anna.card("Anna"))).to_contain_text("I am asking her")
    her = visit(demo, PHONE).open().press(f"Sign in as {demo.home['names']['resident']}").go("privacy")
    her.check("privacy-telegram").press("Allow Telegram")
    anna.go("circle").send("Add a way", {"How": "Telegram"}, anna.card("Anna"))
    telegram.ask(ANNA, f"/start {anna.check('circle-telegram').scan().removeprefix('https://t.me/TestNameBot?start=')}")
    expect(anna.go("circle").card("Anna")).to_contain_text("2. Telegram")

    demo.call("resident", "set_channels", channels=[home_assistant.channel("echo", "notify.kitchen_announce")])
    for section in ["today", "drill"]:
        rows = anna.go(section).check(f"{section}-two-way").card("Messages and answers").locator("li")
        expect(rows.first).to_contain_text("No answer can come back")
        expect(rows.nth(1)).to_contain_text("An answer can come back")
    her.go("privacy").send("Stop Telegram", {})
    assert eventually(lambda: telegram.said(ANNA, "no longer used"))[0]["reply_markup"] == {"remove_keyboard": True}
