"""With no public address, through a stand-in for Twilio. Our requests are compared with those of its own library."""

import json
from datetime import datetime
from urllib.parse import urlsplit

from outbound import Home
from programs import eventually
from twilio.http import HttpClient
from twilio.http.response import Response
from twilio.rest import Client
from twilio_stand_in import SID, TOKEN, Twilio

HER, ANNA = "+442079460958", "+12025550102"


class Recorder(HttpClient):
    """Keeps a request of the library's, and sends nothing."""

    def __init__(self):
        super().__init__(None, is_async=False)

    def request(self, method, url, params=None, data=None, **_):
        fields = {name: str(value) for name, value in ((params or {}) | (data or {})).items()}
        self.made = (method, urlsplit(url).path, fields)
        return Response(204 if method == "DELETE" else 200, json.dumps({"meta": {"key": "all"}, "all": []}))


def by_the_library(method, path, fields):
    """The request that it makes for the same thing."""
    client, get, parts = Client(SID, TOKEN, http_client=(recorder := Recorder())), fields.get, path.split("/")
    flows, ends = client.studio.v2.flows, {"to": get("To"), "from_": get("From")}
    match method, parts[2:] if parts[1] == "v2" else [part.removesuffix(".json") for part in parts[4:]]:
        case "GET", ["Flows"]:
            flows.page(page_size=1000)
        case "POST", ["Flows"]:
            flows.create(get("FriendlyName"), "published", json.loads(get("Definition")))
        case "GET", ["Flows", flow, "Executions"]:
            flows(flow).executions.page(page_size=1000)
        case "POST", ["Flows", flow, "Executions"]:
            flows(flow).executions.create(**ends, parameters=json.loads(get("Parameters")))
        case "GET", ["Flows", flow, "Executions", sid, "Context"]:
            flows(flow).executions(sid).execution_context().fetch()
        case _, ["Flows", flow, "Executions", sid]:
            one = flows(flow).executions(sid)
            {"GET": one.fetch, "DELETE": one.delete, "POST": lambda: one.update("ended")}[method]()
        case "GET", ["Messages"]:
            client.messages.page(to=get("To"), date_sent_after=datetime.fromisoformat(get("DateSent>")), page_size=200)
        case "POST", ["Messages"]:
            client.messages.create(**ends, body=get("Body"), validity_period=int(get("ValidityPeriod")))
        case "POST", ["Calls"]:
            client.calls.create(**ends, twiml=get("Twiml"), timeout=45)
        case _, [kind, sid]:
            one = getattr(client, kind.lower())(sid)
            one.delete() if method == "DELETE" else one.fetch()
    return recorder.made


def assert_as_by_the_library(twilio):
    def plain(method, path, fields):
        return method, path, {name: json.loads(value) if value[0] == "{" else value for name, value in fields.items()}

    # A later page's address is Twilio's own.
    for request in [request for request in twilio.requests if "Page" not in request[2]]:
        assert plain(*request) == plain(*by_the_library(*request))


def called_home(programs, **options):
    twilio = Twilio(programs)
    home = Home(programs, *twilio.flags, **options)
    home.give("resident", "call", HER)
    home.give("family", "call", ANNA)
    return twilio, home


def test_from_stillness_to_all_clear(programs):
    twilio, home = called_home(programs)
    home.demo.call("resident", "change_member", name="{{Peg}} <break/> & Co")
    home.demo.call("family", "add_channel", channel={"kind": "sms", "address": ANNA})
    question = home.demo.advance_until(lambda: twilio.calls(HER), step=5)[0].run()
    assert (
        "How are you" in question.said[0]
        and not set("<>{}&") & set(question.said[0])
        and question.listened_for == "en-GB"
    )
    alert = home.demo.advance_until(lambda: [call.end() for call in twilio.calls(HER)] and twilio.calls(ANNA))[0]
    alert.run({"SpeechResult": "Yes?", "Confidence": "0.9"}, {"Digits": "1"})
    assert "No movement since" in alert.said[0]
    home.await_alerts("acknowledged")
    twilio.receive(ANNA, "I've reached her, she is fine")
    eventually(lambda: [text for text in twilio.sent("Messages", ANNA) if "alert is over" in text["Body"]])
    home.demo.advance(1)
    assert any("alert has ended" in call["Twiml"] for call in twilio.sent("Calls", HER))

    eventually(lambda: all(call.is_deleted for call in twilio.executions) and not twilio.inbox)
    assert len(twilio.calls(ANNA)) == 1 and len(twilio.flows) == 2
    assert urlsplit(home.demo.url).netloc not in json.dumps(twilio.requests)
    assert_as_by_the_library(twilio)


def test_her_words_outlast_a_crash_and_a_further_question_is_a_second_call(programs):
    twilio, home = called_home(programs)
    first = home.demo.advance_until(lambda: twilio.calls(HER), step=5)[0]
    home.crash()
    first.run({"SpeechResult": "I feel a bit sick", "Confidence": 0.0})
    assert "fine" not in first.said[-1]
    twilio.failing = {"DELETE"}
    home.start()
    second = eventually(lambda: twilio.calls(HER)[1:])[0].run({"Digits": "4"})
    assert "Shall I let Anna know" in second.said[0]
    twilio.failing = set()
    eventually(lambda: first.is_deleted and second.is_deleted)
    home.demo.advance(45)
    assert (len(twilio.executions), len(twilio.flows), twilio.made) == (2, 1, {})


def test_a_lost_reply_rings_nobody_twice_and_a_stuck_call_blocks_no_alert(programs):
    twilio, home = called_home(programs, days=0)
    twilio.loses_reply = True
    home.demo.call("family", "start_drill")
    home.demo.advance(1)
    assert len(twilio.executions) == 2
    twilio.calls(HER)[0].run(outcome="failed")
    twilio.calls(ANNA)[0].run({"Digits": "1"}, ends=False)

    def arrivals():
        return {test["member"]: test["arrival"] for test in home.demo.call("family", "get_drill_report")["tests"]}

    eventually(lambda: twilio.calls(HER)[0].is_deleted and arrivals()["Anna"] == "confirmed")
    home.demo.advance(1)
    assert arrivals()[home.demo.home["names"]["resident"]] == "failed"
    home.demo.call("resident", "request_help")
    assert "asked for help" in eventually(lambda: twilio.calls(ANNA)[1:])[0].run().said[0]
    assert_as_by_the_library(twilio)


def test_texts_are_fetched_through_an_outage_and_older_ones_and_a_strangers_are_left_alone(programs):
    twilio = Twilio(programs)
    left = [twilio.receive(HER, "2", minutes_ago=60)]
    home = Home(programs, *twilio.flags, days=0)
    home.give("resident", "sms", HER)
    twilio.failing = {"GET"}
    eventually(lambda: not home.can_hear_her())
    twilio.receive(HER, "I have fallen")
    left += [twilio.receive("+12025550199", "help") for _ in range(3)]
    twilio.failing = {"DELETE"}
    home.await_alerts("open")
    home.demo.call("family", "acknowledge_alert", reached=True)
    twilio.failing = set()
    eventually(lambda: list(twilio.inbox) == left)
    assert home.alerts() == ["ended"] and set(twilio.attempts) == {HER}
