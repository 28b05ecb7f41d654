"""From what is low to a booking, through the official Python SDK, with a simulated Open-Meteo."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx2
import icalendar
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect
from programs import http
from stand_ins import OpenMeteo
from test_cards import draw


def test_what_is_low_becomes_a_booking_with_a_card_at_each_step(programs, browser, screenshot):
    weather = OpenMeteo(programs)
    demo, steps = programs.demo(*weather.flags, days=2), []
    demo.call("family", "set_medication_schedule", medications=[{"name": "metformin", "times": ["08:00", "18:00"]}])
    demo.call("family", "add_item", name="metformin", quantity=6)

    async def talk():
        client = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {demo.home['tokens']['resident']}"}, trust_env=False
        )
        async with Client(streamable_http_client(f"{demo.url}/mcp", http_client=client)) as session:

            async def step(tool, words, **arguments):
                result = await session.call_tool(tool, arguments)
                card = await session.read_resource(result.meta["ui"]["resourceUri"])
                steps.append((card.contents[0].text, result.model_dump(by_alias=True, exclude_none=True), words))
                return result.structured_content

            item = (await step("check_inventory", "days left: 3"))["items"][0]["name"]
            await step("check_weather", "A safe day", date="tomorrow")
            slot = (await step("find_upcoming_slots", "Tom"))["slots"][2]["id"]
            await step("book_delivery", "Not booked yet", item=item, slot=slot)
            assert demo.heard() == []
            await step("book_delivery", "Booked", item=item, slot=slot, confirmed=True)
            await step("get_day_briefing", "Tom", day="tomorrow")
            await step("list_medications", "metformin")
            return (await session.read_resource("porchlight://briefing/today")).contents[0].text

    assert "metformin" in ThreadPoolExecutor(1).submit(asyncio.run, talk()).result()
    assert demo.heard() == ["neighbour notice"]
    for number, (html, result, words) in enumerate(steps):
        page, card = draw(browser, html, result, (768, 480), "light")
        expect(card.locator("main")).to_contain_text(words)
        screenshot(page, f"card-supplies-{number}")


def test_a_forecast_is_cached_sends_only_the_place_and_says_when_there_is_none(programs):
    weather = OpenMeteo(programs)
    demo = programs.demo(*weather.flags, days=0)

    def verdict(**arguments):
        return demo.call("family", "check_weather", **arguments)["verdict"]

    assert [verdict(date=f"2026-11-{day}") for day in [10, 12, 25, 30]] == ["safe", "unsafe", "unknown", "unknown"]
    search, forecast = weather.asked
    assert (search["name"], forecast["latitude"]) == ("albany, new york", "42.65")
    assert not {"start_date", "end_date"} & forecast.keys()
    assert verdict(place="Nowhere") == "unknown"
    weather.is_down = True
    assert "forecast" in demo.call("family", "check_weather", place="Albany, Oregon")["summary"]


def test_a_calendar_comes_in_by_its_address_and_goes_out_by_a_feed_that_can_be_ended(programs):
    event = "UID:1\r\nSUMMARY:Eyes\\, left\r\nDTSTART;TZID=Europe/London:20261112T150000\r\nRRULE:FREQ=WEEKLY;COUNT=2"
    events = [event, "UID:2\r\nSUMMARY:Deleted later\r\nDTSTART:20261113T150000"]

    def export(*_):
        parts = "".join(f"BEGIN:VEVENT\r\n{one}\r\nEND:VEVENT\r\n" for one in events)
        del events[1:]
        return 200, {}, f"BEGIN:VCALENDAR\r\nX-WR-CALNAME:Mum\r\n{parts}END:VCALENDAR\r\n".encode()

    source = programs.serve(export)
    demo = programs.demo("--allow-host", source.removeprefix("http://"), days=0)
    for _ in range(2):
        demo.call("family", "import_calendar", url=source)
    feed = demo.call("resident", "share_calendar")["url"]
    fed = icalendar.Calendar.from_ical(http.get(feed).content).events
    assert [(one["summary"].startswith("Eyes, left"), one.start.day, one.start.hour) for one in fed] == [
        (True, 12, 15),
        (True, 19, 15),
    ]
    assert "calendar" in demo.call("resident", "get_audit_log")["entries"][0]["what"]
    demo.call("resident", "share_calendar", off=True)
    assert http.get(feed).status_code == 404
