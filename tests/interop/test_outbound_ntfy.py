"""With no public address, through a real ntfy."""

import json
import os
import re
import subprocess

import pytest
from outbound import Home
from programs import eventually, http
from test_channels import Ntfy
from test_postgres import postgres  # noqa: F401


def topic(home, person):
    return home.give(person, "ntfy")["channels"][0]["address"]


@pytest.mark.parametrize("address", [[], ["--public-url", "http://192.168.1.20:8700"]])
def test_from_stillness_to_all_clear(programs, address):
    ntfy = Ntfy(programs)
    home = Home(programs, *ntfy.flags, *address)
    hers, annas = topic(home, "resident"), topic(home, "family")
    question = home.demo.advance_until(lambda: ntfy.messages(hers), step=5)[0]
    (alert,) = home.demo.advance_until(lambda: ntfy.messages(annas))
    assert "you are on it" in ntfy.answer(alert, "I'm on it")["message"]
    home.await_alerts("acknowledged")
    ntfy.answer(question, "I'm fine")
    eventually(lambda: ntfy.said(annas, "All clear"))

    assert "has ended" in ntfy.answer(alert, "I'm on it")["message"]
    assert home.alerts() == ["ended"]
    urls = set(re.findall(r"http://[^\"]+", json.dumps(ntfy.messages(hers) + ntfy.messages(annas))))
    assert len(urls) == 2 and all(url.startswith(f"{ntfy.url}/porchlight-reply-") for url in urls)


def test_a_press_outlasts_a_crash_and_an_outage_and_is_taken_once(programs):
    ntfy = Ntfy(programs, "--cache-file", "cache.db")
    home = Home(programs, *ntfy.flags)
    hers = topic(home, "resident")
    question = home.demo.advance_until(lambda: ntfy.messages(hers), step=5)[0]
    home.crash()
    ntfy.press(question, "I need help")
    home.start()
    home.await_alerts("open")
    home.demo.call("family", "acknowledge_alert", reached=True)

    ntfy.child.terminate()
    eventually(lambda: not home.can_hear_her())
    assert "FAULT answers" in home.doctor().stdout
    ntfy.start()
    eventually(home.can_hear_her)
    # The new subscription has brought the first press again.
    ntfy.press(question, "I'm fine")
    eventually(lambda: ntfy.said(hers, "it is over"))
    assert home.alerts() == ["ended"] and len(ntfy.said(hers, "contacting")) == 1


def test_one_of_two_servers_listens_and_the_other_takes_over(programs, postgres):  # noqa: F811
    ntfy = Ntfy(programs)
    first = Home(programs, *ntfy.flags, *postgres.flags)
    annas = topic(first, "family")
    first.demo.call("resident", "request_help")
    alert = eventually(lambda: ntfy.messages(annas))[0]
    ntfy.answer(alert, "I'm on it")
    second = Home(programs, *ntfy.flags, *postgres.flags)
    first.crash()
    ntfy.press(alert, "I've reached her")
    second.await_alerts("ended")
    eventually(lambda: ntfy.said(annas, "alert is over"))
    assert len(ntfy.said(annas, "you are on it")) == 1


def test_reminders_stop_while_the_allowance_is_still_enough_for_an_alert(programs):
    ntfy = Ntfy(programs, "--visitor-message-daily-limit", 20)
    home = Home(programs, *ntfy.flags, days=0)
    hers, annas = topic(home, "resident"), topic(home, "family")
    for _ in range(11):
        http.post(f"{ntfy.url}/a-neighbours", content="Sent from the same address").raise_for_status()
    for minute in [10, 20]:
        home.demo.call("resident", "add_reminder", title=f"Plants {minute}", when=f"in {minute} minutes")
    home.demo.advance(25)
    assert len(ntfy.said(hers, "Plants")) == 1
    home.demo.call("resident", "request_help")
    eventually(lambda: ntfy.said(annas, "asked for help"))


def test_a_server_that_refuses_the_phones_gets_no_buttons_until_it_is_mended(programs):
    ntfy = Ntfy(programs, "--auth-file", "users.db", "--auth-default-access", "deny-all")

    def administer(*command):
        env = os.environ | {"NTFY_AUTH_FILE": "users.db", "NTFY_PASSWORD": "a test's", "NTFY_CONFIG_FILE": "/dev/null"}
        done = subprocess.run(
            ["ntfy", *command], cwd=programs.folder, env=env, capture_output=True, text=True, check=True
        )
        return done.stdout + done.stderr

    administer("user", "add", "--role", "admin", "box")
    token = re.search(r"tk_\w+", administer("token", "add", "box"))[0]
    ntfy.headers = {"Authorization": f"Bearer {token}"}
    home = Home(programs, *ntfy.flags, "--ntfy-token", token, days=0)
    hers = topic(home, "resident")
    eventually(lambda: not home.can_hear_her())
    home.demo.call("family", "start_drill")
    assert "actions" not in eventually(lambda: ntfy.messages(hers))[0]
    advice = re.search(r"run: ntfy (.*write-only)", home.doctor().stdout)[1]

    administer(*advice.replace("'", "").split())
    home.crash()
    home.start()
    eventually(home.can_hear_her)
    home.demo.advance(10)
    home.demo.call("family", "start_drill")
    test = eventually(lambda: [message for message in ntfy.messages(hers) if "actions" in message])[0]
    assert token not in json.dumps(test) and "reached you" in ntfy.answer(test, "It arrived")["message"]
