//! Reading an iCalendar file into the dates of the coming two years, as RFC 5545 and RFC 5546 have it.

use std::{
    collections::BTreeMap,
    ops::Range,
    time::{Duration as Elapsed, Instant},
};

use chrono::{DateTime, Duration, NaiveDateTime};
use icalendar::parser::Component;
use porchlight_engine::{CalendarEvent, CalendarFile, Revised, Timestamp, Zone};
use sha2::{Digest, Sha256};

use super::{
    event::{Event, replaces},
    parts::{self, Part, text},
    times::{Rule, Written},
    zones::Zones,
};

const AHEAD_DAYS: i64 = 731;
const MOST_ENTRIES: usize = 1500;
const MOST_VERSIONS: usize = 500;
const MOST_DATES: usize = 50_000;
/// A rule that no date fits takes long to give up on.
const LONGEST: Elapsed = Elapsed::from_secs(20);

/// One of the events that share a UID.
struct Version<'a> {
    event: Component<'a>,
    sequence: u32,
    is_cancelled: bool,
    /// It only adds dates.
    adds: bool,
}

/// What a file says of one UID.
#[derive(Default)]
struct Entry {
    dates: Vec<CalendarEvent>,
    revisions: Vec<(Revised, u32)>,
    /// A part of it that could not be followed.
    doubt: Option<&'static str>,
}

/// With none of its own, it is known by its title and its start.
fn uid(part: &Part) -> String {
    let made_up =
        || hex::encode(&Sha256::digest(format!("{:?}", ["SUMMARY", "DTSTART"].map(|name| part.raw(name))))[..12]);
    let own = part.parsed().and_then(|event| text(&event, "UID").map(str::to_owned));
    own.or(part.raw("UID").filter(|uid| !uid.is_empty()).map(str::to_owned)).unwrap_or_else(made_up)
}

fn cause(part: &Part, why: &str) -> String {
    let is_public = part.raw("CLASS").is_none_or(|class| class.eq_ignore_ascii_case("PUBLIC"));
    let title = part
        .parsed()
        .and_then(|event| text(&event, "SUMMARY").map(str::to_owned))
        .or(part.raw("SUMMARY").map(str::to_owned));
    format!(
        "In \"{}\": {why}",
        title.filter(|_| is_public).unwrap_or("an event".into()).chars().take(60).collect::<String>()
    )
}

/// In any zone. What is wrong with such an event is not worth a word.
fn is_long_over(part: &Part, window: &Range<NaiveDateTime>) -> bool {
    let last = match part.raw("RRULE") {
        Some(rule) => Rule::read(rule).ok().and_then(|rule| rule.until),
        None => part.raw("DTEND").or(part.raw("DTSTART")).and_then(|value| Written::read(value).ok()),
    };
    let is_over = |written: Written| written.wall + Duration::days(2) < window.start;
    let replaced = part.raw("RECURRENCE-ID").and_then(|value| Written::read(value).ok());
    last.is_some_and(is_over) && replaced.is_none_or(is_over) && part.raw("RDATE").or(part.raw("DURATION")).is_none()
}

fn version(part: &Part) -> Result<Version<'_>, String> {
    if !["", "PUBLISH", "REQUEST", "CANCEL", "ADD"].contains(&&*part.method) {
        return Err("It is someone's answer to an invitation, and changes nothing.".into());
    }
    let event = part.parsed().ok_or("It is damaged.")?;
    let is_cancelled = part.method == "CANCEL"
        || text(&event, "STATUS").is_some_and(|status| status.eq_ignore_ascii_case("CANCELLED"));
    let sequence = text(&event, "SEQUENCE").and_then(|number| number.parse().ok()).unwrap_or(0);
    Ok(Version { event, sequence, is_cancelled, adds: part.method == "ADD" })
}

impl Version<'_> {
    fn rank(&self) -> (u32, Option<&str>) {
        (self.sequence, text(&self.event, "DTSTAMP"))
    }
}

impl Entry {
    /// Takes in an event that stands for the date that first started `at`, or for that and all after it.
    fn replace(&mut self, at: Timestamp, is_onward: bool, new: Option<&Event>, home: &Zone) {
        let original = |date: &CalendarEvent| date.original_start.unwrap_or(date.start);
        let day = |at| home.local(at).date();
        // A series that has since changed its time is still known by its day.
        let on_the_day: Vec<_> = self.dates.iter().map(original).filter(|own| day(*own) == day(at)).collect();
        let at = if let [only] = on_the_day[..] { only } else { at };
        let (mut replaced, kept): (Vec<_>, Vec<_>) =
            self.dates.drain(..).partition(|date| original(date) == at || is_onward && original(date) > at);
        self.dates = kept;
        let Some(new) = new else { return };
        let (first, repeat) = (new.first(), replaced.first().and_then(|date| date.repeat));
        let wall = |at| home.local(at).date().with_time(home.local(at).time());
        replaced.retain(|date| original(date) != at);
        for own in [at].into_iter().chain(replaced.iter().map(original)) {
            let mut date = new.on(home.resolve(wall(own) + (wall(first.start) - wall(at))), None);
            (date.original_start, date.repeat) = (Some(own), repeat);
            self.dates.push(date);
        }
    }

    fn of(versions: &[Version], zones: &Zones, window: &Range<NaiveDateTime>) -> Result<Self, String> {
        let (mut exceptions, whole): (Vec<_>, Vec<_>) =
            versions.iter().partition(|one| one.adds || text(&one.event, "RECURRENCE-ID").is_some());
        if whole.len() > MOST_VERSIONS {
            return Err(format!("More than {MOST_VERSIONS} events have its UID."));
        }
        let (mut entry, newest, mut series) = (Self::default(), whole.iter().map(|one| one.sequence).max(), None);
        // Some programs give all their events one UID, so those with other titles are all kept.
        let title = |one: &Version| text(&one.event, "SUMMARY").map(str::to_owned);
        let is_outranked =
            |one: &Version| whole.iter().any(|other| other.rank() > one.rank() && title(other) == title(one));
        let newest: Vec<_> = whole.iter().filter(|one| Some(one.sequence) == newest && !is_outranked(one)).collect();
        let is_cancelled = newest.last().is_some_and(|one| one.is_cancelled);
        for version in newest.iter().filter(|_| !is_cancelled) {
            let event = Event::read(&version.event, zones)?;
            let mut dates = event.dates(window)?;
            let starts: std::collections::HashSet<_> = dates.iter().map(|date| date.start).collect();
            entry.dates.retain(|date| !starts.contains(&date.start));
            entry.dates.append(&mut dates);
            series = Some(event);
        }
        let sequence = newest.first().map(|one| one.sequence);
        entry.revisions.extend(sequence.map(|sequence| (Revised::All, sequence)));
        let is_onward = |one: &Version| {
            replaces(&one.event, None, zones).is_ok_and(|replaced| replaced.is_some_and(|(_, is_onward)| is_onward))
        };
        exceptions.sort_by_key(|one| (!is_onward(one) || one.is_cancelled, one.rank()));
        for version in exceptions {
            let mut new = (!version.is_cancelled).then(|| Event::read(&version.event, zones)).transpose()?;
            new.iter_mut()
                .for_each(|new| new.is_private |= series.as_ref().is_some_and(|series: &Event| series.is_private));
            let replaced = replaces(&version.event, series.as_ref(), zones)?;
            let (at, is_onward) =
                replaced.or(new.as_ref().map(|new| (new.first().start, false))).ok_or("It has no start.")?;
            let is_struck_out =
                series.as_ref().is_some_and(|series| series.leaves_out(at)) && Some(version.sequence) < sequence;
            if is_struck_out || is_cancelled && Some(version.sequence) <= sequence {
                continue;
            }
            entry.replace(at, is_onward, new.as_ref(), &zones.home);
            let lacks_series = is_onward && new.is_some() && series.is_none();
            entry.doubt = entry.doubt.or(lacks_series
                .then_some("Only its first date could be changed. For the later ones, import the whole calendar."));
            entry.revisions.push((
                if is_onward && !lacks_series { Revised::From(at) } else { Revised::One(at) },
                version.sequence,
            ));
        }
        Ok(entry)
    }
}

pub(crate) fn read(given: &str, home: &Zone, now: Timestamp) -> Result<CalendarFile, String> {
    let (began, parts) = (Instant::now(), parts::cut(given)?);
    let today = home.resolve(home.local(now).date().midnight());
    let start = DateTime::from_timestamp_millis(today.millis()).ok_or("The clock is wrong.")?.naive_utc();
    let window = start - Duration::days(1)..start + Duration::days(AHEAD_DAYS);
    let (zones, mut file) =
        (Zones::new(home, &parts.all, window.end + Duration::days(10 * 366)), CalendarFile::default());
    (file.name, file.is_a_message) =
        (parts.name.clone(), parts.all.iter().any(|part| !["", "PUBLISH"].contains(&&*part.method)));
    let mut by_uid = BTreeMap::<_, Vec<_>>::new();
    for part in &parts.all {
        match &*part.kind {
            "VEVENT" => by_uid.entry(uid(part)).or_default().push(part),
            "VTODO" if part.raw("STATUS") != Some("COMPLETED") => {
                file.left_out.push(cause(part, "It is a to-do, and no appointment."))
            }
            _ => {}
        }
    }
    let mut count = 0;
    for (uid, own) in by_uid {
        if began.elapsed() > LONGEST {
            return Err("Its rules for repeating take too long to follow.".into());
        }
        let is_sound = |part: &&&Part| {
            !is_long_over(part, &window) || version(part).is_ok_and(|one| Event::read(&one.event, &zones).is_ok())
        };
        let versions: Result<Vec<_>, _> = own.iter().filter(is_sound).map(|part| version(part)).collect();
        let entry = versions.and_then(|versions| Entry::of(&versions, &zones, &window)).and_then(|mut entry| {
            entry.dates.retain(|date| date.end > today);
            let is_full = !entry.dates.is_empty()
                && (count >= MOST_ENTRIES || file.events.len() + entry.dates.len() > MOST_DATES);
            if is_full {
                Err(format!("A calendar can bring {MOST_ENTRIES} entries, with {MOST_DATES} dates in all."))
            } else {
                Ok(entry)
            }
        });
        // With no revisions, what is stored of it stays.
        let Entry { mut dates, revisions, doubt } = entry.unwrap_or_else(|why| {
            file.left_out.extend((!own.iter().all(|part| is_long_over(part, &window))).then(|| cause(own[0], &why)));
            Entry::default()
        });
        file.left_out.extend(doubt.map(|why| cause(own[0], why)));
        count += usize::from(!dates.is_empty());
        dates.sort_by_key(|date| date.start);
        dates.iter_mut().for_each(|date| date.uid.clone_from(&uid));
        file.events.append(&mut dates);
        file.revisions.insert(uid.clone(), revisions);
        file.uids.push(uid);
    }
    Ok(file)
}
