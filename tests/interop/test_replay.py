"""The main job, end to end: a recording through a real Mosquitto, and an alert through a real ntfy server."""

import json
import os
from datetime import date, datetime, timedelta

from programs import ROOT, Porchlight, eventually
from test_channels import Ntfy
from test_mqtt import Broker

# A simulated home. To run a real one, name it and its zone, and give a time at which someone was up.
RECORDING = os.environ.get("REPLAY_RECORDING", ROOT / "fixtures/simulated-home.csv")
ZONE = os.environ.get("REPLAY_ZONE", "America/New_York")
COLLAPSE = os.environ.get("REPLAY_COLLAPSE", "2026-10-27T15:00:00")


def test_a_collapse_is_asked_about_when_the_backtest_says_and_ends_in_an_all_clear(programs):
    broker, ntfy, zone = Broker(programs), Ntfy(programs), ["--time-zone", ZONE]
    with open(RECORDING) as rows:
        eve = date.fromisoformat(rows.readlines()[1][:10]) - timedelta(days=1)
    demo = Porchlight(
        programs, "demo", "--json", "--bridge", "zigbee2mqtt", "--date", eve, *zone, *broker.flags, *ntfy.flags
    )
    topics = {
        person: demo.call(person, "set_channels", channels=[{"kind": "ntfy"}])["channels"][0]["address"]
        for person in ["resident", "family", "neighbour"]
    }

    def heard(person, title=""):
        return [message for message in ntfy.messages(topics[person]) if title in message["title"]]

    def play(until):
        replay = ["--replay", RECORDING, "--collapse", COLLAPSE, "--until", until.isoformat()]
        print(demo.command("sandbox", *replay, "--demo", demo.url, *zone, *broker.flags))

    (programs.folder / "collapses").write_text(COLLAPSE)
    backtest = json.loads(
        demo.command("backtest", RECORDING, *zone, "--collapses", programs.folder / "collapses", "--json")
    )
    (collapse,) = backtest["collapses"]
    noticed = datetime.fromisoformat(collapse["noticed_at"])
    needless = [one for one in backtest["check_ins"] if one["at"] < collapse["at"]]

    play(noticed - timedelta(seconds=1))
    assert (len(heard("resident", "all right")), heard("family", "check on")) == (len(needless), [])
    play(noticed + timedelta(seconds=1))
    (question,) = heard("resident", "all right")[len(needless) :]
    print(f"Collapse {collapse['at']}, asked {noticed}, after {len(needless)} needless: {question['message']}")

    play(noticed + timedelta(minutes=36))
    (alert,), (_,) = heard("family", "check on"), heard("neighbour", "check on")
    print(alert["message"])
    assert "did not answer" in alert["message"]
    ntfy.press(alert, "I've reached her")
    eventually(lambda: ntfy.said(topics["family"], "alert is over"))
    for person in ["resident", "neighbour"]:
        eventually(lambda person=person: "alert has ended" in heard(person)[-1]["message"])
    assert demo.call("family", "list_alerts")["alerts"][0]["state"] == "ended"
