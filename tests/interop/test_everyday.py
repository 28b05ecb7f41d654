"""Medicines, the diary and the pantry, on the pages at phone size."""

from pages import PHONE
from playwright.sync_api import expect

MONDAY = "2027-01-04"


def row(person, heading, words):
    return person.card(heading).locator("li").filter(has_text=words).first


def reminders(demo):
    """Each as its day of the month, its time and what it is for."""
    due = [one for one in demo.messages() if "it is time for your " in one["text"]]
    return [f"{one['at'][8:10]} {one['at'][11:16]} {one['text'].split('your ')[1].split('. Tell')[0]}" for one in due]


def until(demo, day, time):
    now = demo.advance(0).isoformat()
    minutes = (day - int(now[8:10])) * 1440 + (int(time[:2]) - int(now[11:13])) * 60 + int(time[3:]) - int(now[14:16])
    demo.advance(minutes)


def enter_five_medicines(anna):
    def add(name, dose, more):
        return anna.send("Add a medicine", {"Name": name, "Dose": dose, **more})

    add("Insulin", "10 units", {"Times": "8 am"})
    expect(add("Insulin", "6 units", {"Times": "6 pm"})).to_contain_text("as well, or instead?")
    expect(anna.check("medicines-question").press("As well").outcome).to_contain_text("stays as it was: Insulin 10")
    add("Methotrexate", "15 mg", {"Times": "8 am", "Wednesday": True})
    add("Paracetamol", "2 tablets", {"Only as needed": True})
    anna.press("Add a medicine").press("Not every week")
    form = anna.page.locator("details[open] > form")
    anna.fill({"Name": "Iron", "Dose": "65 mg", "Times": "6 pm", "Every how many days": "2"}, form).check(
        "medicines-add"
    )
    form.locator("button").press("Enter")
    expect(anna.outcome).to_contain_text("every 2 days")
    taper = "Prednisone 30 mg at 8 am with food for 2 days, then 20 mg for 2 days, then 10 mg for 2 days"
    expect(anna.send("Read a schedule", {"The schedule": taper})).to_contain_text("Shall I save that?")
    anna.press("Yes")


def test_a_week_of_five_medicines_gives_the_right_reminders_and_the_right_record(programs, visit):
    demo = programs.demo(date=MONDAY, days=0)
    demo.call("resident", "pause_watch", hours=240, suspend_doses=False)
    anna = visit(demo, PHONE).open().press("Sign in as Anna").go("medicines")
    enter_five_medicines(anna)
    anna.press("List to print").check("medicines-list")
    expect(anna.page.locator("tbody tr:has(td)")).to_have_count(8)

    for day in range(4, 11):
        until(demo, day, "08:10")
        anna.go("medicines")
        if day == 6:
            anna.press("Skip", row(anna, "Today", "Methotrexate"))
        for name in ["Insulin", "Prednisone"][: 1 if day == 10 else 2]:
            anna.press("Log", row(anna, "Today", name))
        if day == 8:
            # Last night's is still open. Tonight's button must not log it, nor anything else.
            expect(anna.press("Log", row(anna, "Today", "6 units")).outcome).to_contain_text("too early")
            expect(anna.send("Log", {"Taken at": "9 pm"}, row(anna, "seven days", "6 units"))).to_contain_text("9 pm")
            anna.press("Log", row(anna, "Schedule", "Paracetamol"))
        until(demo, day, "18:10")
        if day != 7:
            demo.call("resident", "log_dose")

    morning, evening = "08:00 Insulin 10 units", "18:00 Insulin 6 units"
    assert reminders(demo) == [
        f"04 {morning} and Prednisone 30 mg (with food)",
        f"04 {evening} and Iron 65 mg",
        f"05 {morning} and Prednisone 30 mg (with food)",
        f"05 {evening}",
        f"06 {morning}, Methotrexate 15 mg and Prednisone 20 mg (with food)",
        f"06 {evening} and Iron 65 mg",
        f"07 {morning} and Prednisone 20 mg (with food)",
        f"07 {evening}",
        f"08 {morning} and Prednisone 10 mg (with food)",
        f"08 {evening} and Iron 65 mg",
        f"09 {morning} and Prednisone 10 mg (with food)",
        f"09 {evening}",
        f"10 {morning}",
        f"10 {evening} and Iron 65 mg",
    ]
    assert [one["at"][8:16] for one in demo.messages() if "is not logged" in one["text"]] == ["07T19:00"]
    week = demo.call("family", "get_weekly_summary")
    assert week["doses"] == {
        "due": 25,
        "logged": 24,
        "late": 1,
        "skipped": 1,
        "not_logged": 0,
        "extra": 0,
        "as_needed": 1,
    }
    taken = [dose["dose"] for day in week["days"] for dose in day["doses"] if dose["name"] == "Prednisone"]
    assert taken == ["10 mg", "10 mg", "20 mg", "20 mg", "30 mg", "30 mg"]
    anna.go("medicines").press("Thursday 7 January").check("medicines-week")
    expect(anna.card("Past medicines")).to_contain_text("Prednisone")
    expect(anna.card("Schedule")).not_to_contain_text("Prednisone")


def test_a_series_is_one_row_that_is_changed_whole_or_on_one_date(programs, visit):
    demo = programs.demo(date=MONDAY, days=0)
    anna = visit(demo, PHONE).open().press("Sign in as Anna").go("day")
    events = [
        f"UID:{title}\nSUMMARY:{title}\nDTSTART:20270105T1{hour}0000\nRRULE:FREQ=WEEKLY"
        for hour, title in enumerate(["Maria", "Choir"])
    ]
    ics = "BEGIN:VCALENDAR\n" + "".join(f"BEGIN:VEVENT\n{one}\nEND:VEVENT\n" for one in events) + "END:VCALENDAR"
    anna.send("Import a calendar", {"The calendar's text": ics})
    expect(anna.card("Appointments").locator("li")).to_have_count(2)
    changed = anna.send("Change", {"What": "Maria cleans", "Kind": "Visit"}, row(anna, "Appointments", "Maria"))
    expect(changed).to_contain_text("counts as a visit")
    anna.send("Move", {"New day": "20 January", "Which date": "2027-01-19"}, row(anna, "Appointments", "Choir"))
    anna.send("Import a calendar", {"The calendar's text": ics})
    day = demo.call("family", "get_day_briefing", day="2027-01-19")
    assert ([one["title"] for one in day["visitors"]], day["appointments"]) == (["Maria cleans"], [])

    expect(anna.send("Add an appointment", {"What": "Carer Sue", "When": "every Thursday at 9 am"})).to_contain_text(
        "a visit"
    )
    expect(anna.send("Add an appointment", {"What": "Pat", "When": "Friday at 2"})).to_contain_text("Is that going out")
    expect(anna.press("A visit").outcome).to_contain_text("I will expect Pat")
    anna.press("Move", row(anna, "Appointments", "Choir")).check("day-series")


def test_two_people_with_the_pantry_open_act_on_their_own_rows(programs, visit):
    demo = programs.demo(date=MONDAY, days=0)
    demo.call("family", "shopping_list", action="add", item="Tea, Tea towels, Soap")
    demo.call("family", "add_item", name="Yoghurt", quantity=4, expires_on="2 January")
    demo.call("family", "add_item", name="Yoghurt", quantity=6, expires_in_days=9)
    slot = demo.call("family", "find_upcoming_slots")["slots"][0]["id"]
    demo.call("family", "book_delivery", item="Soap", slot=slot, confirmed=True)
    anna, her = (visit(demo, PHONE).open().press(f"Sign in as {name}").go("pantry") for name in ["Anna", "Margaret"])
    expect(row(anna.check("pantry-batches"), "Shopping", "Soap")).to_contain_text("Booked")
    anna.press("Remove", row(anna, "Shopping", "Tea"))
    expect(her.press("Remove", row(her, "Shopping", "Tea")).outcome).to_contain_text("already")
    demo.call("family", "shopping_list", action="add", item="Jam")
    her.send("Clear the list", {})
    assert demo.call("family", "shopping_list")["items"] == ["Jam"]
    expect(her.press("Throw out").outcome).to_contain_text("Yoghurt (6)")
