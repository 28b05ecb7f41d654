"""Simulated Twilio: calls, texts, and a Studio that runs the flow that it is given."""

import base64
import json
import re
import threading
import time
from datetime import UTC, datetime
from email.utils import formatdate
from urllib.parse import parse_qsl, urlencode, urlsplit
from xml.etree import ElementTree

from programs import http
from stand_ins import reply
from twilio.request_validator import RequestValidator

SID, TOKEN, NUMBER = "AC0123", "twilio-token", "+12025550100"
PUBLIC_URL = "https://care.example"
EVENTS = {
    "trigger": {"incomingMessage", "incomingCall", "incomingRequest"},
    "make-outgoing-call-v2": {"answered", "busy", "noAnswer", "failed"},
    "say-play": {"audioComplete"},
    "gather-input-on-call": {"keypress", "speech", "timeout"},
    "split-based-on": {"match", "noMatch"},
    "set-variables": {"next"},
}
GONE = reply(404, {"code": 20404})


def stamp():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Execution:
    """One call. It rings until the test says what the person does."""

    def __init__(self, sid, flow, form):
        self.sid, self.flow, self.to, self.said = sid, flow, form["To"], []
        self.state = {"sid": sid, "status": "active", "date_created": stamp(), "date_updated": None}
        self.context = {"flow": {"data": json.loads(form["Parameters"]), "variables": {}}, "widgets": {}}
        self.is_deleted, self.listened_for = False, None

    def render(self, template):
        return re.sub(r"\{\{flow\.data\.(\w+)\}\}", lambda name: self.context["flow"]["data"][name[1]], template)

    def event(self, state, outcome, answers):
        kind, properties = state["type"], state["properties"]
        if "say" in properties:
            self.said.append(self.render(properties["say"]))
        if kind == "gather-input-on-call":
            self.listened_for = properties["gather_language"]
            self.context["widgets"][state["name"]] = answer = answers.pop(0) if answers else {}
            return "keypress" if "Digits" in answer else "speech" if answer else "timeout"
        if kind == "split-based-on":
            (condition,) = state["transitions"][1]["conditions"]
            return "match" if self.render(condition["arguments"][0]) == condition["value"] else "noMatch"
        for variable in properties.get("variables", []):
            self.context["flow"]["variables"][variable["key"]] = variable["value"]
        return {"trigger": "incomingRequest", "make-outgoing-call-v2": outcome, "say-play": "audioComplete"}.get(
            kind, "next"
        )

    def run(self, *answers, outcome="answered", ends=True):
        states, answers = {state["name"]: state for state in self.flow["states"]}, list(answers)
        name = self.flow["initial_state"]
        while name:
            event = self.event(states[name], outcome, answers)
            name = next(way for way in states[name]["transitions"] if way["event"] == event).get("next")
        if ends:
            self.end()
        return self

    def end(self):
        self.state |= {"status": "ended", "date_updated": stamp()}


class Twilio:
    def __init__(self, programs):
        self.made, self.attempts, self.requests = {}, [], []
        self.flows, self.executions, self.inbox = {}, [], {}
        # For a number, the errors that its next requests get.
        self.errors = {}
        # The methods that fail, and whether the reply to the next new execution is lost.
        self.failing, self.loses_reply = set(), False
        self.lock, self.url = threading.Lock(), programs.serve(self.handle)
        self.flags = ["--twilio-url", self.url, "--twilio-account-sid", SID, "--twilio-auth-token", TOKEN]
        self.flags += ["--twilio-from", NUMBER]

    def handle(self, request, body):
        if request.headers["Authorization"] != "Basic " + base64.b64encode(f"{SID}:{TOKEN}".encode()).decode():
            return reply(401, {"code": 20003, "message": "Authenticate"})
        url, method = urlsplit(request.path), request.command
        fields = dict(parse_qsl(url.query) + parse_qsl(body.decode()))
        with self.lock:
            self.requests.append((method, url.path, fields))
            if method in self.failing:
                return reply(503, {"code": 20503})
            if url.path.startswith("/v2/Flows"):
                return self.studio(method, url.path.split("/")[3:], fields)
            kind, _, sid = url.path.removeprefix(f"/2010-04-01/Accounts/{SID}/").removesuffix(".json").partition("/")
            return self.api(method, kind, sid, fields)

    def api(self, method, kind, sid, fields):
        if kind == "IncomingPhoneNumbers":
            return reply(
                200, {"incoming_phone_numbers": [{"phone_number": NUMBER}] if fields["PhoneNumber"] == NUMBER else []}
            )
        if method == "DELETE":
            return (204, {}, b"") if self.inbox.pop(sid, None) else GONE
        if method == "GET" and not sid:
            # Two to a page, newest first.
            page, texts = int(fields.get("Page", 0)), list(self.inbox.values())[::-1]
            following = f"/2010-04-01/Accounts/{SID}/Messages.json?{urlencode(fields | {'Page': page + 1})}"
            return reply(
                200, {"messages": texts[2 * page :][:2], "next_page_uri": following if texts[2 * page + 2 :] else None}
            )
        if method == "GET":
            return reply(200, {"sid": sid, "status": "completed" if kind == "Calls" else "delivered"})
        self.attempts.append(fields["To"])
        if self.errors.get(fields["To"]):
            status, code = self.errors[fields["To"]].pop(0)
            return reply(status, {"code": code, "message": "As scripted", "status": status})
        if len(fields.get("Twiml", "")) > 4000 or len(fields.get("Body", "")) > 1600:
            return reply(400, {"code": 21617, "message": "Too long"})
        sid = f"{kind[:2].upper()}{len(self.made)}"
        self.made[sid] = {"kind": kind, **fields}
        return reply(201, {"sid": sid, "status": "queued"})

    def studio(self, method, path, fields):
        if not path:
            if method == "GET":
                return reply(200, {"flows": list(self.flows.values()), "meta": {"next_page_url": None}})
            return self.new_flow(fields)
        if path[0] not in self.flows:
            return GONE
        flow = self.flows[path[0]]["definition"]
        kept = [one for one in self.executions if one.flow is flow and not one.is_deleted]
        if len(path) == 2:
            if method == "GET":
                return reply(200, {"executions": [one.state for one in kept], "meta": {"next_page_url": None}})
            return self.new_execution(flow, kept, fields)
        one = next((one for one in kept if one.sid == path[2]), None)
        if not one:
            return GONE
        if method == "DELETE":
            one.is_deleted = True
            return 204, {}, b""
        if method == "POST":
            one.end()
        return reply(200, {"context": one.context} if path[3:] == ["Context"] else one.state)

    def new_flow(self, fields):
        definition = json.loads(fields["Definition"])
        names = {state["name"] for state in definition["states"]}
        ways = [(state["type"], way) for state in definition["states"] for way in state["transitions"]]
        if not all(way["event"] in EVENTS[kind] and way.get("next", "Trigger") in names for kind, way in ways):
            return reply(400, {"code": 81022})
        sid = f"FW{len(self.requests)}"
        self.flows[sid] = {"sid": sid, "friendly_name": fields["FriendlyName"], "definition": definition}
        return reply(201, self.flows[sid])

    def new_execution(self, flow, kept, fields):
        for one in kept:
            if one.to == fields["To"] and one.state["status"] == "active":
                return reply(409, {"code": 20409, "details": {"conflicting_execution_sid": one.sid}})
        self.executions.append(Execution(f"FN{len(self.executions)}", flow, fields))
        if self.loses_reply:
            self.loses_reply = False
            return reply(502, {})
        return reply(201, self.executions[-1].state)

    def sent(self, kind, to):
        return [made for made in self.made.values() if (made["kind"], made["To"]) == (kind, to)]

    def calls(self, to):
        """Those that Studio has made."""
        return [one for one in self.executions if one.to == to]

    def receive(self, sender, body, minutes_ago=0):
        with self.lock:
            sid, sent = f"SM{time.time_ns()}", formatdate(time.time() - 60 * minutes_ago)
            text = {"sid": sid, "from": sender, "to": NUMBER, "body": body, "direction": "inbound"}
            self.inbox[sid] = text | {"status": "received", "date_sent": sent.replace("-0000", "+0000")}
            return sid

    def beside(self, programs, *flags, **options):
        """A demo with a public address, whose simulated proxy is `call_back`."""
        self.demo = programs.demo(*self.flags, *flags, "--public-url", PUBLIC_URL, **options)
        return self.demo

    def call_back(self, url, token=TOKEN, **form):
        """Signed by Twilio's own library."""
        signature = RequestValidator(token).compute_signature(url, form)
        return http.post(self.demo.url + urlsplit(url).path, data=form, headers={"X-Twilio-Signature": signature})

    def answer(self, twiml, **form):
        """Presses a key or speaks on a call, and gives the TwiML that follows."""
        action = ElementTree.fromstring(twiml).find("Gather").get("action")
        return self.call_back(action, CallSid="CA1", **form).raise_for_status().text
