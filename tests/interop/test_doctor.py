"""What `doctor` says of answers and addresses. The `tailscale` command is simulated."""

import json
from datetime import UTC, datetime, timedelta

from outbound import Home
from test_channels import Ntfy, mail  # noqa: F401


def test_it_fails_where_she_can_be_asked_and_no_answer_could_come_back(programs, mail):  # noqa: F811
    ntfy = Ntfy(programs)
    home = Home(programs, *mail.flags, *ntfy.flags)
    home.give("resident", "email", "peg@example.org")
    (letter,) = home.demo.advance_until(lambda: mail.received, step=5)
    assert "http" not in letter.get_content() and "cannot get your answer" in letter.get_content()
    found = home.doctor()
    assert found.returncode != 0 and "FAULT answers" in found.stdout and "needs a public address" in found.stdout
    home.demo.call("resident", "add_channel", channel={"kind": "ntfy"})
    found = home.doctor()
    assert found.returncode == 0 and found.stdout.count("an answer can come back") == 3, found.stdout


def test_it_finds_the_funnel_tries_it_and_warns_before_the_key_expires(programs):
    home = Home(programs, days=0)
    port = home.demo.url.rsplit(":", 1)[1]
    # Nothing listens there.
    place, expiry = "localhost:1", datetime.now(UTC) + timedelta(days=9)
    status = {"Self": {"DNSName": "box.tail1234.ts.net.", "KeyExpiry": expiry.isoformat()}}
    served = {"Web": {place: {"Handlers": {"/": {"Proxy": home.demo.url}}}}, "AllowFunnel": {place: True}}

    def doctor(served):
        script = programs.folder / "tailscale"
        script.write_text(f"#!/bin/sh\n[ $1 = status ] && echo '{json.dumps(status)}' || echo '{json.dumps(served)}'\n")
        script.chmod(0o700)
        return home.doctor("--port", port, PATH=str(programs.folder)).stdout

    said = doctor({})
    assert f"tailscale funnel --bg {port}" in said and f"expires soon, on {expiry.date()}" in said
    said = doctor(served)
    assert f"Set public-url to https://{place}/" in said and f"https://{place}/ does not answer" in said
