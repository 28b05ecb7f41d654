//! Calendars and their updates, as a family would import them. It is 26 December 2026, in New York.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::running::{Server, holds};

const DENTIST: &str = "UID:dentist|SUMMARY:Dentist|DTSTART:20270304T100000";
const PHYSIO: &str = "UID:physio|SUMMARY:Physio|DTSTART:20270302T100000|RRULE:FREQ=WEEKLY;COUNT=4";

fn demo(more: &[&str]) -> Server {
    let flags = "demo --json --listen 127.0.0.1:0 --date 2026-12-26 --scenario none --days 0".split(' ');
    Server::in_folder(Arc::new(TempDir::new().unwrap()), &Vec::from_iter(flags.chain(more.iter().copied())))
}

/// `head` and each event are lines with bars between.
fn calendar(head: &str, events: &[&str]) -> String {
    let events: String = events.iter().map(|lines| format!("BEGIN:VEVENT|{lines}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|VERSION:2.0|{head}|{events}END:VCALENDAR|").replace('|', "\r\n")
}

impl Server {
    async fn imports(&self, ics: &str) -> String {
        self.call("family", "import_calendar", json!({ "ics": ics })).await["summary"].as_str().unwrap().into()
    }

    /// The days of March that have this title, each with its time unless that is 10:00.
    async fn march(&self, title: &str) -> String {
        let mut days = Vec::new();
        for day in 1..=31 {
            let briefing =
                self.call("resident", "get_day_briefing", json!({ "day": format!("2027-03-{day:02}") })).await;
            let plans = ["appointments", "visitors"].iter().flat_map(|list| briefing[list].as_array().unwrap());
            for plan in plans.filter(|plan| plan["title"] == title) {
                days.push(
                    plan["time"]
                        .as_str()
                        .filter(|time| *time != "10:00")
                        .map_or(day.to_string(), |time| format!("{day}@{time}")),
                );
            }
        }
        days.join(" ")
    }

    async fn rows(&self) -> Vec<Value> {
        self.call("family", "list_appointments", json!({})).await["appointments"].as_array().unwrap().clone()
    }
}

#[tokio::test]
async fn an_update_changes_only_what_it_names_whatever_order_it_comes_in() {
    let demo = demo(&[]);
    let series = calendar("METHOD:REQUEST", &[PHYSIO]);
    demo.imports(&series).await;
    demo.imports(&calendar("METHOD:CANCEL", &["UID:physio|SEQUENCE:1|RECURRENCE-ID:20270309T100000"])).await;
    assert_eq!(demo.march("Physio").await, "2 16 23");
    demo.imports(&calendar(
        "METHOD:REQUEST",
        &["UID:physio|SUMMARY:Physio|SEQUENCE:1|RECURRENCE-ID:20270316T100000|DTSTART:20270317T150000"],
    ))
    .await;
    holds(&demo.imports(&series).await, &["newer version"]);
    assert_eq!((&*demo.march("Physio").await, demo.rows().await.len()), ("2 17@15:00 23", 1));

    let hair = |sequence| format!("UID:hair|SUMMARY:Hair|SEQUENCE:{sequence}|STATUS:CONFIRMED|DTSTART:20270305T100000");
    for (method, sequence, expected) in
        [("CANCEL", 0, ""), ("REQUEST", 0, "5"), ("CANCEL", 1, ""), ("REQUEST", 0, ""), ("REQUEST", 2, "5")]
    {
        demo.imports(&calendar(&format!("METHOD:{method}"), &[&hair(sequence)])).await;
        assert_eq!(demo.march("Hair").await, expected, "{method} {sequence}");
    }
    for start in ["20270303T100000", "20270314T143000", "20270303T100000"] {
        demo.imports(&calendar("", &[&format!("SUMMARY:Clinic|DTSTART:{start}")])).await;
    }
    assert_eq!(demo.march("Clinic").await, "3 14@14:30");
}

#[tokio::test]
async fn versions_exceptions_and_long_events_fall_on_the_right_days() {
    let demo = demo(&[]);
    let chicago = "BEGIN:VTIMEZONE|TZID:Central 1|BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0500|TZOFFSETTO:-0600|\
        RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0600|\
        TZOFFSETTO:-0500|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE";
    let entries: [(&str, &[&str], &str); 9] = [
        (
            "Lunch",
            &[
                "SEQUENCE:2|DTSTART:20270303T100000|RRULE:FREQ=WEEKLY;COUNT=3|EXDATE:20270310T100000",
                "SEQUENCE:1|DTSTART:20270303T100000|RRULE:FREQ=WEEKLY;COUNT=3",
            ],
            "3 17",
        ),
        (
            "Swim",
            &["DTSTART;TZID=America/New_York:20270301T100000|RRULE:FREQ=WEEKLY;COUNT=3|EXDATE;VALUE=DATE:20270308"],
            "1 15",
        ),
        (
            "Bins",
            &[
                "DTSTART;VALUE=DATE:20270304|RRULE:FREQ=WEEKLY;COUNT=2",
                "RECURRENCE-ID;TZID=America/Chicago:20270311T000000|DTSTART;VALUE=DATE:20270312",
            ],
            "4 12",
        ),
        ("Stay", &["DTSTART;VALUE=DATE:20270308|DTEND;VALUE=DATE:20270312"], "8 9 10 11"),
        ("Ward", &["DTSTART:20270322T100000|DTEND:20270324T160000"], "22 23 24"),
        ("Eyes", &["DTSTART;TZID=Central 1:20270316T090000"], "16"),
        ("Feet", &["DTSTART;TZID=/America/Chicago:20270316T090000"], "16"),
        ("Birthday", &["DTSTART;VALUE=DATE:20270310|RDATE:20260310Z"], "10"),
        ("Drops", &["DTSTART:20270305T060000|RRULE:FREQ=HOURLY;INTERVAL=8;COUNT=4"], "5@06:00 5@14:00 5@22:00 6@06:00"),
    ];
    let events = entries
        .iter()
        .flat_map(|(title, all, _)| all.iter().map(move |lines| format!("UID:{title}|SUMMARY:{title}|{lines}")));
    let events: Vec<_> = events.collect();
    let file = calendar(chicago, &Vec::from_iter(events.iter().map(String::as_str))) + "X-NOTE:Served from a cache\r\n";
    demo.imports(&file).await;
    holds(&demo.imports(&file).await, &["no new appointments"]);
    for (title, _, expected) in entries {
        assert_eq!(demo.march(title).await, expected, "{title}");
    }
}

#[tokio::test]
async fn a_series_is_one_row_whose_changes_survive_an_import() {
    let demo = demo(&[]);
    let daily = |title| format!("UID:{title}|SUMMARY:{title}|DTSTART:20261201T180000|RRULE:FREQ=DAILY");
    let daily = ["Pills", "Walk", "Lunch", "Tea", "Lock up"].map(daily);
    let file = |dentist: &str| {
        let rest = [
            PHYSIO,
            dentist,
            "UID:c|SUMMARY:Cleaner|DTSTART:20270301T100000|RRULE:FREQ=WEEKLY",
            "UID:x|SUMMARY:Odd|DTSTART:soon",
        ];
        calendar("X-WR-CALNAME:Mum", &Vec::from_iter(daily.iter().map(String::as_str).chain(rest)))
    };
    holds(
        &demo.imports(&file(DENTIST)).await,
        &["8 appointments", "still house: Physio and Dentist", "visits: Cleaner", "In \"Odd\""],
    );
    assert_eq!(demo.rows().await.len(), 8);
    demo.call("family", "move_appointment", json!({ "title": "Physio", "day": "9 March", "to": "10 March at 3 pm" }))
        .await;
    demo.call("family", "cancel_appointment", json!({ "title": "Physio", "day": "16 March" })).await;
    demo.call("family", "cancel_appointment", json!({ "title": "Dentist" })).await;
    demo.call("family", "cancel_appointment", json!({ "title": "Walk", "all": true })).await;
    demo.call(
        "family",
        "change_appointment",
        json!({ "title": "Cleaner", "all": true, "new_title": "Joy", "place": "Flat 2" }),
    )
    .await;
    demo.call(
        "family",
        "move_appointment",
        json!({ "title": "Joy", "day": "15 March", "all": true, "to": "16 March" }),
    )
    .await;
    let demo = demo.restarted();
    holds(&demo.imports(&file(DENTIST)).await, &["stay as you left them: 4"]);
    for (title, expected) in [("Physio", "2 10@15:00 23"), ("Dentist", ""), ("Walk", ""), ("Joy", "1 8 16 23 30")] {
        assert_eq!(demo.march(title).await, expected, "{title}");
    }
    holds(&demo.imports(&file(&DENTIST.replace("T10", "T11"))).await, &["now stands: Dentist"]);
    assert_eq!(demo.march("Dentist").await, "4@11:00");
    // An entry that has become unreadable is not taken for deleted.
    demo.imports(&file("UID:dentist|SUMMARY:Dentist|DTSTART:Thursday")).await;
    demo.imports(&calendar("X-WR-CALNAME:Mum", &["UID:new|SUMMARY:Bank|DTSTART:20270305T100000"])).await;
    assert_eq!(demo.march("Dentist").await, "4@11:00");
    holds(&demo.imports(&file("UID:new|SUMMARY:Bank|DTSTART:20270305T100000")).await, &["no longer has them: Dentist"]);
}

#[tokio::test]
async fn an_address_is_fetched_again_by_itself_and_its_failure_is_told_once() {
    let text = Arc::new(Mutex::new(calendar("", &[DENTIST, PHYSIO])));
    let (listener, served) = (tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), text.clone());
    let host = listener.local_addr().unwrap().to_string();
    let routes = axum::Router::new().fallback(async move || served.lock().unwrap().clone());
    tokio::spawn(axum::serve(listener, routes).into_future());
    let demo = demo(&["--allow-host", &host]);
    demo.call("resident", "pause_watch", json!({ "hours": 200 })).await;
    demo.call("family", "import_calendar", json!({ "url": format!("http://{host}/key.ics") })).await;

    *text.lock().unwrap() = calendar("", &[&DENTIST.replace("0304", "0305")]);
    demo.advance(181).await;
    assert_eq!([demo.march("Dentist").await, demo.march("Physio").await], ["5", ""]);

    *text.lock().unwrap() = "<html>Sign in</html>".into();
    let before = demo.messages().await.len();
    for _ in 0..20 {
        demo.advance(181).await;
    }
    assert_eq!(demo.heard().await[before..], ["family notice"]);
    let listed = demo.call("family", "list_appointments", json!({})).await.to_string();
    holds(&listed, &["could not be read", "Dentist"]);
    assert!(!listed.contains("key.ics"));
    demo.refusal("neighbour", "remove_calendar", json!({})).await;
    demo.call("family", "remove_calendar", json!({})).await;
    assert!(demo.rows().await.is_empty());
}

#[tokio::test]
async fn a_series_that_is_moved_here_and_then_in_its_calendar_moves_once() {
    let demo = demo(&[]);
    demo.imports(&calendar("", &[PHYSIO, DENTIST])).await;
    demo.call("family", "move_appointment", json!({ "title": "Physio", "all": true, "to": "Thursday" })).await;
    demo.call("family", "change_appointment", json!({ "title": "Dentist", "minutes": 90 })).await;
    let moved = [PHYSIO.replace("0302", "0304"), DENTIST.replace("0304T10", "0305T15")];
    holds(&demo.imports(&calendar("", &[&moved[0], &moved[1]])).await, &["now stands: Physio"]);
    assert_eq!([demo.march("Physio").await, demo.march("Dentist").await], ["4 11 18 25", "5@15:00"]);

    let private = "UID:p|SUMMARY:Psychiatrist|CLASS:PRIVATE|DTSTART:20270301T100000|RRULE:FREQ=WEEKLY;COUNT=2";
    demo.imports(&calendar(
        "",
        &[private, "UID:p|SUMMARY:Psychiatrist|RECURRENCE-ID:20270308T100000|DTSTART:20270309T100000"],
    ))
    .await;
    assert_eq!(demo.march("Appointment").await, "1 9");
}
