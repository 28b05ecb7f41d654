//! Reading an iCalendar file into the dates of the coming year.

use chrono::{DateTime, Duration, NaiveDate, NaiveDateTime, TimeZone};
use icalendar::parser::{Component, Property, read_calendar, unfold};
use porchlight_engine::{CalendarEvent, CalendarFile, Timestamp, Zone};
use rrule::{RRule, Tz, Unvalidated};

pub(crate) const LARGEST: usize = 4 * 1024 * 1024;
const DEEPEST: i32 = 8;
const AHEAD_DAYS: i64 = 366;
const MOST_EVENTS: usize = 1500;

fn find<'a>(event: &'a Component, name: &'a str) -> impl Iterator<Item = &'a Property<'a>> {
    event.properties.iter().filter(move |property| property.name.as_str().eq_ignore_ascii_case(name))
}

fn text<'a>(event: &'a Component, name: &'a str) -> Option<&'a str> {
    find(event, name).next().map(|property| property.val.as_str().trim()).filter(|text| !text.is_empty())
}

/// The zones that Outlook most often names in its own way.
const WINDOWS_ZONES: [(&str, &str); 15] = [
    ("(UTC+00:00) Dublin, Edinburgh, Lisbon, London", "Europe/London"),
    ("(UTC-05:00) Eastern Time (US & Canada)", "America/New_York"),
    ("(UTC-06:00) Central Time (US & Canada)", "America/Chicago"),
    ("(UTC-08:00) Pacific Time (US & Canada)", "America/Los_Angeles"),
    ("(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi", "Asia/Kolkata"),
    ("GMT Standard Time", "Europe/London"),
    ("W. Europe Standard Time", "Europe/Berlin"),
    ("Romance Standard Time", "Europe/Paris"),
    ("Eastern Standard Time", "America/New_York"),
    ("Central Standard Time", "America/Chicago"),
    ("Mountain Standard Time", "America/Denver"),
    ("US Mountain Standard Time", "America/Phoenix"),
    ("Pacific Standard Time", "America/Los_Angeles"),
    ("India Standard Time", "Asia/Kolkata"),
    ("AUS Eastern Standard Time", "Australia/Sydney"),
];

fn zone(name: &str) -> Result<Tz, String> {
    let known = WINDOWS_ZONES.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
    known.parse().map(Tz::Tz).map_err(|_| format!("The time zone \"{name}\" is not known."))
}

/// One value of a property. A date, or a time with no zone, is the home's.
fn instant(value: &str, property: Option<&Property>, home: Tz) -> Result<DateTime<Tz>, String> {
    let named = property.and_then(|property| {
        property.params.iter().find(|parameter| parameter.key.as_str().eq_ignore_ascii_case("TZID"))?.val.as_ref()
    });
    let (value, unclear) = (value.trim(), || format!("\"{value}\" is not a date."));
    let zone = if value.ends_with('Z') {
        Tz::UTC
    } else {
        named.map_or(Ok(home), |name| zone(name.as_str().trim_matches('"')))?
    };
    let wall = NaiveDateTime::parse_from_str(value.trim_end_matches('Z'), "%Y%m%dT%H%M%S");
    let wall = wall.or(NaiveDate::parse_from_str(value, "%Y%m%d").map(NaiveDateTime::from)).map_err(|_| unclear())?;
    // The hour that spring skips comes an hour later.
    [wall, wall + Duration::hours(1)]
        .iter()
        .find_map(|wall| zone.from_local_datetime(wall).earliest())
        .ok_or_else(unclear)
}

fn instants(event: &Component, name: &str, home: Tz) -> Result<Vec<DateTime<Tz>>, String> {
    find(event, name)
        .flat_map(|property| property.val.as_str().split(',').map(move |value| instant(value, Some(property), home)))
        .collect()
}

/// "PT1H30M".
fn length(value: &str) -> Option<Duration> {
    let parts = value.trim_start_matches(['+', 'P']).split_inclusive(char::is_alphabetic).filter(|part| *part != "T");
    let seconds = parts.map(|part| {
        let (_, size) = [('W', 604_800), ('D', 86_400), ('H', 3600), ('M', 60), ('S', 1)]
            .into_iter()
            .find(|unit| part.ends_with(unit.0))?;
        Some(i64::from(part[..part.len() - 1].parse::<u16>().ok()?) * size)
    });
    seconds.sum::<Option<i64>>().map(Duration::seconds)
}

/// When an event starts, each time within `window`.
fn starts(
    event: &Component,
    first: DateTime<Tz>,
    home: Tz,
    window: &std::ops::Range<DateTime<Tz>>,
) -> Result<Vec<DateTime<Tz>>, String> {
    let mut starts = instants(event, "RDATE", home)?;
    starts.push(first);
    if let Some(given) = text(event, "RRULE") {
        let unclear = |_| "Its rule for repeating is not valid.".to_owned();
        let (until, rest): (Vec<_>, Vec<_>) = given.split(';').partition(|part| part.starts_with("UNTIL="));
        // Calendars give the last day as a date, which the library would take for its first second.
        let until = until.first().map(|part| {
            instant(&format!("{}{}", &part[6..], if part.len() == 14 { "T235959" } else { "" }), None, first.timezone())
        });
        let until = until.transpose()?.map_or(window.end, |until| until.min(window.end));
        let rule: RRule<Unvalidated> = rest.join(";").parse().map_err(unclear)?;
        if rule.get_freq() > rrule::Frequency::Daily
            || rule.get_by_hour().len() * rule.get_by_minute().len().max(1) > 24
            || rule.get_by_second().len() > 1
            || rule.get_by_minute().len() > 4
        {
            return Err("It repeats too often to be an appointment.".into());
        }
        if until >= window.start.max(first) {
            starts.extend(
                rule.build(first).map_err(unclear)?.after(window.start).before(until).all(MOST_EVENTS as u16).dates,
            );
        }
    }
    let left_out = instants(event, "EXDATE", home)?;
    starts.retain(|start| window.contains(start) && !left_out.contains(start));
    starts.sort();
    starts.dedup();
    Ok(starts)
}

fn uid(event: &Component) -> String {
    text(event, "UID").or(text(event, "SUMMARY")).unwrap_or_default().to_owned()
}

/// In any zone. Such an event is not read further, so that an old oddity cannot refuse the whole file.
fn is_long_over(event: &Component, today: DateTime<Tz>) -> bool {
    let day = text(event, "DTSTART").and_then(|start| NaiveDate::parse_from_str(start.get(..8)?, "%Y%m%d").ok());
    text(event, "RRULE").or(text(event, "RDATE")).is_none()
        && day.is_some_and(|day| (today.date_naive() - day).num_days() > 2)
}

fn dates(event: &Component, home: Tz, window: &std::ops::Range<DateTime<Tz>>) -> Result<Vec<CalendarEvent>, String> {
    let first = instants(event, "DTSTART", home)?.pop().ok_or("It has no start.")?;
    let all_day = text(event, "DTSTART").is_some_and(|start| !start.contains('T'));
    let lasts =
        instants(event, "DTEND", home)?.pop().map(|end| end - first).or(text(event, "DURATION").and_then(length));
    let lasts =
        lasts.filter(|lasts| *lasts > Duration::zero()).unwrap_or(Duration::hours(if all_day { 24 } else { 1 }));
    // Family can read her appointments, so a private one keeps only its time.
    let is_public = text(event, "CLASS").is_none_or(|class| class.eq_ignore_ascii_case("PUBLIC"));
    let shown = |name| text(event, name).filter(|_| is_public);
    let date = |start: DateTime<Tz>| {
        let mut date = CalendarEvent::default();
        (date.uid, date.all_day) = (uid(event), all_day);
        (date.title, date.place) =
            (shown("SUMMARY").unwrap_or("Appointment").into(), shown("LOCATION").map(Into::into));
        [date.start, date.end] = [start, start + lasts].map(|at| Timestamp::from_millis(at.timestamp_millis()));
        date
    };
    Ok(starts(event, first, home, window)?.into_iter().map(date).collect())
}

pub(crate) fn read(given: &str, home: &Zone, now: Timestamp) -> Result<CalendarFile, String> {
    if given.len() > LARGEST {
        return Err("It is larger than 4 MiB.".into());
    }
    let lines: Vec<_> = given.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty()).collect();
    let is_line =
        |line: &str, start: &str| line.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start));
    if !lines.first().is_some_and(|line| is_line(line, "BEGIN:VCALENDAR")) {
        return Err("It is not an iCalendar file, which begins with BEGIN:VCALENDAR.".into());
    }
    // The parser recurses.
    let mut depths = lines.iter().scan(0, |depth, line| {
        *depth = (*depth + i32::from(is_line(line, "BEGIN:")) - i32::from(is_line(line, "END:"))).max(0);
        Some(*depth)
    });
    if depths.any(|depth| depth > DEEPEST) {
        return Err("Its parts are nested too deeply.".into());
    }
    let unfolded = unfold(&(lines.join("\r\n") + "\r\n"));
    let calendar = read_calendar(&unfolded).map_err(|_| "It is damaged or cut short.")?;
    let events = calendar.components.iter().filter(|part| part.name.as_str().eq_ignore_ascii_case("VEVENT"));

    let today = home.resolve(home.local(now).date().midnight());
    let (home, today) = (
        zone(&home.to_string())?,
        Tz::UTC.timestamp_millis_opt(today.millis()).earliest().ok_or("The clock is wrong.")?,
    );
    let (window, mut file) = (today..today + Duration::days(AHEAD_DAYS), CalendarFile::default());
    let name = calendar.properties.iter().find(|property| property.name.as_str().eq_ignore_ascii_case("X-WR-CALNAME"));
    file.name = name.map(|name| name.val.to_string());
    // One date of a series that was moved or cancelled is an event of its own, which names the date that it replaces.
    let replaced = events
        .clone()
        .filter_map(|event| Some((uid(event), instants(event, "RECURRENCE-ID", home).ok()?.pop()?.timestamp_millis())));
    let replaced: std::collections::HashSet<_> = replaced.collect();
    for event in events {
        file.uids.push(uid(event));
        if text(event, "STATUS").is_some_and(|status| status.eq_ignore_ascii_case("CANCELLED"))
            || is_long_over(event, today)
        {
            continue;
        }
        let title: String = text(event, "SUMMARY").unwrap_or("an event").chars().take(60).collect();
        let dates = dates(event, home, &window).map_err(|cause| format!("In \"{title}\": {cause}"))?;
        let is_series = text(event, "RECURRENCE-ID").is_none();
        file.events.extend(
            dates.into_iter().filter(|date| !is_series || !replaced.contains(&(uid(event), date.start.millis()))),
        );
        if file.events.len() > MOST_EVENTS {
            return Err(format!("It has more than {MOST_EVENTS} appointments in the coming year."));
        }
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_as(text: &str) -> Result<Vec<String>, String> {
        let zone: Zone = "Europe/London".parse().unwrap();
        let file = read(text, &zone, time::macros::datetime!(2026-10-15 12:00 UTC).into())?;
        Ok(file
            .events
            .iter()
            .map(|one| format!("{} {} {}", one.title, zone.rfc3339(one.start), (one.end - one.start).whole_minutes()))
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
            "Physio, knee 2026-11-10T10:00:00+00:00 90",
            "Moved 2026-11-04T15:00:00+00:00 60",
            "Birthday 2027-03-01T00:00:00+00:00 1440",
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
            (calendar(&["SUMMARY:Tea|DTSTART:soon"]), "In \"Tea\": \"soon\" is not a date"),
            (calendar(&["DTSTART;TZID=Moon:20261104T150000"]), "\"Moon\" is not known"),
            (calendar(&["DTSTART:19700101T000000|RRULE:FREQ=SECONDLY"]), "too often"),
        ] {
            assert!(read_as(&text).is_err_and(|said| said.contains(cause)), "{cause}: {:?}", read_as(&text));
        }
    }
}
