"""A home with no public address."""

import subprocess

from programs import BINARY, eventually


class Home:
    """The demo. Its port is used to set it up, move its clock and look, and never to answer."""

    def __init__(self, programs, *flags, days=10):
        self.programs, self.flags, self.days = programs, flags, days
        self.start()

    def start(self):
        self.demo = self.programs.demo(*self.flags, days=self.days)

    def crash(self):
        self.demo.child.kill()
        self.demo.child.wait()

    def give(self, person, kind, address=""):
        return self.demo.call(person, "set_channels", channels=[{"kind": kind, "address": address}])

    def alerts(self):
        return [alert["state"] for alert in self.demo.call("neighbour", "list_alerts")["alerts"]]

    def await_alerts(self, *states):
        eventually(lambda: self.alerts() == list(states))

    def can_hear_her(self):
        return self.demo.call("family", "get_drill_report")["people"][0]["answer_can_come_back"]

    def doctor(self, *flags, **env):
        command = [BINARY, "doctor", *map(str, self.flags + flags)]
        return subprocess.run(command, env=self.demo.env | env, capture_output=True, text=True, check=False)
