"""On the Talk page nothing is done that nobody asked for, and nothing is shown that is no longer shared."""

import re

import pytest
from programs import ROOT
from test_voice import Device


def sentences(label):
    rows = [line.split("\t") for line in (ROOT / "fixtures/forms.tsv").read_text().splitlines()]
    return [text for own, text in rows if own == label]


@pytest.fixture
def demo(programs):
    demo = programs.demo(days=1)
    demo.call("resident", "set_medication_schedule", medications=[{"name": "metformin", "times": ["06:00"]}])
    demo.call("resident", "add_item", name="milk", quantity=2)
    return demo


def kept(demo):
    tools = ["list_medications", "list_pantry", "list_appointments", "list_reminders", "read_journal"]
    tools += ["list_alerts", "get_home_settings", "list_members"]
    state = demo.call("resident", "get_wellbeing_status")["state"]
    return [state, demo.call("resident", "shopping_list", action="show")] + [
        demo.call("resident", tool) for tool in tools
    ]


def test_a_question_a_members_own_news_and_a_passing_remark_change_nothing(demo):
    her, anna, before = Device(demo), Device(demo, "beside"), kept(demo)
    assert "metformin" in anna("Mum took her pills?")
    for words in ["I'm home", "I took my pills", "I have a cat", "Remind me to rest at 5 pm"]:
        assert "you spoke of yourself" in anna(words), words
    for device, label in [(anna, "question"), (her, "question"), (anna, "member_i"), (her, "remark")]:
        for words in sentences(label):
            device(words)
            assert kept(demo) == before, words
    assert "Shall I go ahead" in her("we need washing powder")
    assert "on the shopping list" in her("yes")
    assert "logged" in anna("Mum took her pills")


def test_a_members_holiday_moves_that_member_down_the_ladder_and_leaves_her_watch_on(demo):
    anna = Device(demo, "beside")
    asked = anna("I'm away for a week")
    assert "you yourself are away" in asked and "Margaret" not in asked
    anna("yes")
    members = demo.call("resident", "list_members")["members"]
    assert [member["name"] for member in members if member.get("away_until")] == ["Anna"]
    assert demo.call("resident", "get_wellbeing_status")["state"] != "paused"


def test_a_hand_with_a_chore_starts_no_countdown(demo):
    assert "say: get help" in Device(demo)("Who could give me a hand with a light bulb")
    demo.advance(40)
    assert not [message for message in demo.heard() if not message.startswith("resident")]


def test_any_yes_of_a_worried_member_raises_the_alert_and_her_thanks_does_not_end_it(demo):
    her, anna = Device(demo), Device(demo, "beside")
    anna("Mum has had a fall", "no, don't")
    anna("Mum has had a fall", "she's ok now")
    assert demo.call("family", "list_alerts")["alerts"] == []
    for yes in ["ok", "Yes, do it", "जी", "sure send it"]:
        anna("Mum has had a fall", yes)
        assert "still stands" in her("okay thank you"), yes
        assert "that you are fine" in her("I am fine")


def test_the_offer_of_an_alert_stands_until_it_is_answered_and_a_hope_does_not_end_it(demo):
    her, anna = Device(demo), Device(demo, "beside")
    assert "Shall I raise" in anna("Mum has had a fall", "oh dear what now")
    anna("yes, she isn't breathing")
    assert "still stands" in her("I'll be fine once Anna gets here")


def test_she_can_pause_for_days_or_weeks(demo):
    her = Device(demo)
    for words, until in [("I'm away for two weeks", "24 November"), ("मैं तीन हफ़्ते के लिए बाहर जा रही हूँ", "1 December")]:
        assert until in her(words)
        her("no", "I'm back")


def test_ive_reached_her_is_about_the_alert_that_was_spoken_of(demo):
    her, anna = Device(demo), Device(demo, "beside")
    her("help")
    anna("any alerts?")
    her("I am fine", "help")
    assert "That alert has ended, and there is a new one" in anna("I've reached her")
    assert "alert is over" in anna("I've reached her")


@pytest.mark.parametrize("language", ["english", "hindi", "spanish"])
def test_every_phrase_that_a_message_dictates_is_understood(demo, language):
    code, lead = {
        "english": ("en", "[Ss]ay"),
        "hindi": ("hi", "(?:कहिए|कह सकते हैं)"),
        "spanish": ("es", "(?:[Dd]iga|decir)"),
    }[language]
    text = "".join(path.read_text() for path in (ROOT / "engine/src/language" / code).glob("*.ftl"))
    phrases = set(re.findall(rf"{lead}: ([^.।\n]+)", text)) | set(
        re.findall(rf'(?:{lead}| or| या| o) "([^"{{]+)"', text)
    )
    her = Device(demo)
    assert len(phrases) >= 5
    for phrase in phrases:
        assert not re.search("did not understand|cannot do anything", her(phrase)), phrase
        her("I am fine")
    her("delete my data", "yes")
    her(next(phrase for phrase in phrases if phrase in ["cancel the erasure", "मिटाना रद्द करो", "cancela el borrado"]))
    demo.advance(25 * 60)
    assert demo.call("resident", "list_members")["members"]


def test_she_is_asked_about_her_doses_when_she_pauses(demo):
    her = Device(demo)
    assert "Shall I stop the reminders" in her("I'm away for a week")
    assert "reminders go on" in her("no")
    assert "suspended" in her("I'm back", "I'm away for a week", "yes")


def test_history_goes_when_a_member_comes_to_see_less_and_hers_is_in_her_download(demo):
    her, anna = Device(demo), Device(demo, "beside")
    anna("what medicines does Mum take")
    her("what's on the shopping list")
    demo.call("resident", "set_sharing", member="Anna", level="rooms")
    assert "metformin" in str(anna.post())
    demo.call("resident", "set_sharing", member="Anna", medicines=False)
    assert "metformin" not in str(anna.post())
    export = her.http.get(her.path.replace("talk", "export")).json()
    assert [turn["heard"] for turn in export["talk"]] == ["what's on the shopping list"]


def test_the_device_says_so_when_nobody_can_be_reached(demo):
    for person in ["family", "neighbour"]:
        demo.call(person, "set_channels", channels=[])
    her = Device(demo)
    demo.call("resident", "request_help")
    assert "911" in her.post()["turns"][-1]["said"]
    assert her.post()["count"] == 1
