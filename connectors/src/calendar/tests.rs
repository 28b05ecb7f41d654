use porchlight_engine::Zone;

use super::read;

fn read_as(text: &str) -> Result<Vec<String>, String> {
    let zone: Zone = "Europe/London".parse().unwrap();
    let file = read(text, &zone, time::macros::datetime!(2026-10-15 12:00 UTC).into())?;
    Ok(file
        .events
        .iter()
        .map(|one| format!("{} {} {}", one.title, zone.rfc3339(one.start), (one.end - one.start).whole_minutes()))
        .chain(file.left_out)
        .collect())
}

fn calendar(events: &[&str]) -> String {
    let events: String =
        events.iter().map(|lines| format!("BEGIN:VEVENT\n{}\nEND:VEVENT\n", lines.replace('|', "\n"))).collect();
    format!("BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR")
}

#[test]
fn a_series_keeps_its_wall_time_its_exceptions_and_its_last_day() {
    let text = calendar(&[
        "UID:a|SUMMARY:Physio\\, knee|DTSTART;TZID=\"GMT Standard Time\":20261013T100000|DURATION:PT1H30M|RRULE:FREQ=WEEKLY;UNTIL=20261110|EXDATE;TZID=Europe/London:20261027T100000",
        "UID:a|SUMMARY:Moved|RECURRENCE-ID:20261103T100000Z|DTSTART:20261104T150000Z",
        "UID:b|SUMMARY:Birth| day|DTSTART;VALUE=DATE:19500301|RRULE:FREQ=YEARLY",
        "UID:c|SUMMARY:Off|STATUS:CANCELLED|DTSTART:20261104T150000",
        "UID:d|SUMMARY:Old|DTSTART;TZID=Customized Time Zone:20190104T150000",
        "UID:e|SUMMARY:Oncology|CLASS:PRIVATE|DTSTART;TZID=\"(UTC+00:00) Dublin, Edinburgh, Lisbon, London\":20261105T150000",
    ]);
    let expected = [
        "Physio, knee 2026-10-20T10:00:00+01:00 90",
        "Moved 2026-11-04T15:00:00+00:00 60",
        "Physio, knee 2026-11-10T10:00:00+00:00 90",
        "Birthday 2027-03-01T00:00:00+00:00 1440",
        "Birthday 2028-03-01T00:00:00+00:00 1440",
        "Appointment 2026-11-05T15:00:00+00:00 60",
    ];
    for text in [text.clone(), format!("\u{feff}\n{}\n\n", text.replace('\n', "\r\n"))] {
        assert_eq!(read_as(&text).unwrap(), expected);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, cause) in [
        ("<html>".to_owned(), "not an iCalendar file"),
        ("BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:x".to_owned(), "cut short"),
        (format!("BEGIN:VCALENDAR\n{}", "BEGIN:X\n".repeat(100_000)), "nested"),
    ] {
        assert!(read_as(&text).is_err_and(|said| said.contains(cause)), "{cause}: {:?}", read_as(&text));
    }
}

#[test]
fn a_bad_entry_is_named_and_the_rest_comes_in() {
    for (entry, cause) in [
        ("DTSTART:soon", "\"soon\" is not a date"),
        ("DTSTART;TZID=Moon:20261104T150000", "\"Moon\" is not known"),
        ("DTSTART:19700101T000000|RRULE:FREQ=SECONDLY", "too often"),
        ("DTSTART:20261104T150000|RRULE:FREQ=OFTEN", "not valid"),
        ("DTSTART:20261104T150000|DURATION:long", "not valid"),
        ("LOCATION:Nowhere", "no start"),
    ] {
        let read =
            read_as(&calendar(&[&format!("SUMMARY:Tea|{entry}"), "SUMMARY:Dentist|DTSTART:20261104T100000"])).unwrap();
        assert_eq!(read[0], "Dentist 2026-11-04T10:00:00+00:00 60");
        assert!(read.len() == 2 && read[1].starts_with("In \"Tea\"") && read[1].contains(cause), "{read:?}");
    }
}

#[test]
fn a_zone_that_the_file_defines_changes_its_clocks_on_its_own_days() {
    let zone = "BEGIN:VTIMEZONE|TZID:Down under|BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+1300|TZOFFSETTO:+1200|\
        RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=4|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+1200|\
        TZOFFSETTO:+1300|RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=9|END:DAYLIGHT|END:VTIMEZONE|END:VCALENDAR";
    let text = calendar(&["SUMMARY:Call|DTSTART;TZID=Down under:20270403T200000|RRULE:FREQ=DAILY;COUNT=2"]);
    let read = read_as(&text.replace("END:VCALENDAR", &zone.replace('|', "\n"))).unwrap();
    assert_eq!(read, ["Call 2027-04-03T08:00:00+01:00 60", "Call 2027-04-04T09:00:00+01:00 60"]);
}

#[test]
fn a_change_from_one_date_on_moves_all_the_later_ones() {
    let text = calendar(&[
        "UID:a|SUMMARY:Club|DTSTART:20261102T100000|RRULE:FREQ=WEEKLY;COUNT=3",
        "UID:a|SUMMARY:Club|RECURRENCE-ID;RANGE=THISANDFUTURE:20261109T100000|DTSTART:20261110T140000|DURATION:PT2H",
    ]);
    let expected = [
        "Club 2026-11-02T10:00:00+00:00 60",
        "Club 2026-11-10T14:00:00+00:00 120",
        "Club 2026-11-17T14:00:00+00:00 120",
    ];
    assert_eq!(read_as(&text).unwrap(), expected);
}
