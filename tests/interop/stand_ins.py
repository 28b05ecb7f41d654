"""Simulated Home Assistant and Open-Meteo, with the shapes and failures that their documentation gives."""

import json
from urllib.parse import parse_qsl, urlsplit


def reply(status, body, **headers):
    return status, {"Content-Type": "application/json", **headers}, json.dumps(body).encode()


class HomeAssistant:
    def __init__(self, programs):
        self.spoken, self.she_says = [], None
        self.url = programs.serve(self.handle)
        self.flags = ["--allow-host", self.url.removeprefix("http://")]

    def channel(self, kind, entity):
        return {"kind": kind, "address": f"{self.url}/{entity}", "secret": "ha-token"}

    def handle(self, request, body):
        if request.headers["Authorization"] != "Bearer ha-token":
            return 401, {}, b"401: Unauthorized"
        if request.command == "GET":
            return reply(200, {"state": "unavailable" if "unplugged" in request.path else "unknown"})
        service, call = request.path.removeprefix("/api/services/"), json.loads(body)
        if service in ["notify/send_message", "assist_satellite/announce"]:
            self.spoken.append(call["message"])
            return reply(200, [])
        if service != "assist_satellite/ask_question?return_response":
            return reply(400, {"message": "Service call requires responses but caller did not ask for responses"})
        self.spoken.append(call["question"])
        if self.she_says is None:
            return 500, {}, b"500 Internal Server Error"
        answer = {"id": None, "sentence": self.she_says, "slots": {}}
        return reply(200, {"changed_states": [], "service_response": answer})


class OpenMeteo:
    """Sixteen mild days from 10 November, but for freezing rain on the 12th, and a last day with no values."""

    def __init__(self, programs):
        self.asked, self.is_down = [], False
        url = programs.serve(self.handle)
        self.flags = ["--weather-url", url, "--geocoding-url", url]

    def handle(self, request, _):
        query = dict(parse_qsl(urlsplit(request.path).query))
        self.asked.append(query)
        if self.is_down:
            return reply(429, {"error": True, "reason": "Minutely API request limit exceeded"})
        if request.path.startswith("/v1/search"):
            albany = {"name": "Albany", "longitude": -73.76, "country": "United States"}
            found = [
                {**albany, "admin1": "Oregon", "latitude": 44.64},
                {**albany, "admin1": "New York", "latitude": 42.65},
            ]
            name, _, region = query["name"].partition(", ")
            found = [place for place in found if name == "albany" and region in ["", place["admin1"].lower()]]
            return reply(200, {"results": found} if found else {"generationtime_ms": 0.5})
        mild = {"weather_code": 2, "temperature_2m_max": 12.0, "temperature_2m_min": 4.0}
        daily = {name: [mild.get(name, 0.0)] * 15 + [None] for name in query["daily"].split(",")}
        daily["weather_code"][2] = 66
        return reply(200, {"daily": {"time": [f"2026-11-{day}" for day in range(10, 26)], **daily}})
