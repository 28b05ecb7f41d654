//! Putting what a file says of one event together with what is known of it, date by date. The higher sequence number wins.

use std::collections::{BTreeMap, BTreeSet};

use time::{Date, Duration};

use super::{
    Change, Dates, Event, Hours, Kept, Plan, PlanId, PlanKind,
    calendar::{CalendarEvent, CalendarFile, Imported, Revised, Source},
    kind,
    planning::{self, KEPT, LONGEST_TITLE},
};
use crate::{
    base::{Refusal, Timestamp, WallTime, Zone, error::text},
    home::Step,
};

/// A series that only reaches further than it did is stored again once less than this of it is left.
const RENEWED_WITHIN: Duration = Duration::days(600);
const LONGEST_DAYS: i64 = 366;

/// What a file says of one UID.
#[derive(Default)]
pub(super) struct Entry<'a> {
    pub(super) events: Vec<&'a CalendarEvent>,
    revisions: Vec<(Revised, u32)>,
    /// Its calendar no longer has it.
    is_deleted: bool,
    is_a_message: bool,
}

/// One date, with nothing left to its plan.
#[derive(Clone, PartialEq)]
struct Instance {
    date: Date,
    hours: Hours,
    title: String,
    place: Option<String>,
}

type Instances = BTreeMap<Date, Instance>;

pub(super) fn cut(words: &str) -> Option<String> {
    text(&words.chars().take(LONGEST_TITLE).collect::<String>(), LONGEST_TITLE).ok()
}

pub(super) fn entries(file: &CalendarFile) -> BTreeMap<String, Entry<'_>> {
    let mut all = BTreeMap::<_, Entry>::new();
    for (given, uid) in
        file.uids.iter().chain(file.events.iter().map(|event| &event.uid)).filter_map(|uid| Some((uid, cut(uid)?)))
    {
        let revisions = || file.revisions.get(given).cloned().unwrap_or(vec![(Revised::All, 0)]);
        all.entry(uid).or_insert_with(|| Entry {
            revisions: revisions(),
            is_a_message: file.is_a_message,
            ..Entry::default()
        });
    }
    for event in &file.events {
        cut(&event.uid).and_then(|uid| all.get_mut(&uid)).into_iter().for_each(|entry| entry.events.push(event));
    }
    all
}

fn original(event: &CalendarEvent) -> Timestamp {
    event.original_start.unwrap_or(event.start)
}

impl Entry<'_> {
    pub(super) fn deleted() -> Self {
        Self { is_deleted: true, revisions: vec![(Revised::All, u32::MAX)], ..Self::default() }
    }

    /// The file's sequence number for the date that first started then, if it speaks for that date.
    pub(super) fn sequence_for(&self, zone: &Zone, start: Timestamp, strand: Option<WallTime>) -> Option<u32> {
        let covers = |revised: &Revised| match *revised {
            Revised::All => true,
            Revised::One(at) => zone.date(at) == zone.date(start) && strand.is_none_or(|time| time == zone.time(at)),
            Revised::From(at) => zone.date(at) <= zone.date(start),
        };
        self.revisions.iter().filter(|(revised, _)| covers(revised)).map(|(_, sequence)| *sequence).max()
    }

    fn whole_sequence(&self) -> Option<u32> {
        self.revisions.iter().filter(|(revised, _)| *revised == Revised::All).map(|(_, sequence)| *sequence).max()
    }
}

impl Instance {
    fn of(event: &CalendarEvent, zone: &Zone) -> Option<Self> {
        let (date, time) = (zone.date(event.start), zone.time(event.start));
        let whole_days =
            (zone.date(event.end) - date).whole_days() - i64::from(event.all_day || zone.time(event.end) <= time);
        let more_days = whole_days.clamp(0, LONGEST_DAYS);
        let rest = event.end - zone.at(date + Duration::days(more_days), time);
        let minutes = if event.all_day { 24 * 60 } else { rest.whole_minutes().clamp(5, 25 * 60) as u16 };
        let hours = Hours { time: (!event.all_day).then_some(time), minutes, more_days: more_days as u16 };
        Some(Self { date, hours, title: cut(&event.title)?, place: event.place.as_deref().and_then(cut) })
    }

    fn last_date(&self) -> Date {
        self.date + Duration::days(self.hours.more_days.into())
    }

    fn against(&self, key: Date, plan: &Plan) -> Change {
        Change {
            date: Some(self.date).filter(|date| *date != key),
            hours: Some(self.hours).filter(|hours| *hours != plan.hours()),
            title: Some(self.title.clone()).filter(|title| *title != plan.title),
            place: (self.place != plan.place).then(|| self.place.clone().unwrap_or_default()),
            ..Change::default()
        }
    }
}

/// As its calendar last had them.
fn stored(plan: &Plan, source: &Source) -> Instances {
    let instance = |key: &Date| {
        let Change { date, hours, title, place, .. } = source.exceptions.get(key).cloned().unwrap_or_default();
        let (title, place) = (
            title.unwrap_or_else(|| plan.title.clone()),
            place.or(plan.place.clone()).filter(|place| !place.is_empty()),
        );
        (*key, Instance { date: date.unwrap_or(*key), hours: hours.unwrap_or(plan.hours()), title, place })
    };
    source.dates.iter().map(instance).collect()
}

/// One plan's worth of an entry, and where it is going.
struct Strand<'a> {
    entry: &'a Entry<'a>,
    zone: Zone,
    today: Date,
    is_fetched: bool,
    kept: Option<(PlanId, &'a Kept)>,
    /// What is stored, or else a source with nothing in it.
    source: Source,
}

impl Strand<'_> {
    /// Its dates and their sequence numbers, and whether any of the file's was too old to count.
    fn merged(&self, old: &Instances) -> (Instances, Source, bool) {
        let (zone, strand) = (&self.zone, self.source.strand);
        let own = self.entry.events.iter().filter(|event| strand.is_none_or(|time| time == zone.time(original(event))));
        let new: Instances =
            own.filter_map(|event| Some((zone.date(original(event)), Instance::of(event, zone)?))).collect();
        let named = self
            .entry
            .revisions
            .iter()
            .filter_map(|(revised, _)| if let Revised::One(at) = revised { Some(zone.date(*at)) } else { None });
        let keys: BTreeSet<_> =
            old.keys().chain(new.keys()).chain(self.source.sequences.keys()).copied().chain(named).collect();
        // What is fetched from its address is the calendar itself, whatever numbers were seen before.
        let is_trusted = self.is_fetched && self.entry.whole_sequence().is_some();
        let whole = self.entry.whole_sequence().filter(|_| !self.entry.is_deleted);
        let sequence =
            whole.filter(|whole| is_trusted || *whole >= self.source.sequence).unwrap_or(self.source.sequence);
        let (mut all, mut sequences, mut is_outdated) = (Instances::new(), BTreeMap::new(), false);
        for key in keys {
            let known = self.source.sequences.get(&key).copied().unwrap_or(self.source.sequence);
            let given = self.entry.sequence_for(zone, zone.at(key, WallTime::new(12, 0)), strand);
            let is_past = old.get(&key).is_some_and(|one| one.last_date() < self.today) && !new.contains_key(&key);
            let (instance, number) = match given.filter(|_| !is_past) {
                Some(_) if self.entry.is_deleted => (None, sequence),
                Some(given) if is_trusted || given >= known => (new.get(&key), given),
                Some(_) => {
                    is_outdated |= new.get(&key) != old.get(&key);
                    (old.get(&key), known)
                }
                None => (old.get(&key), known),
            };
            if instance.map_or(key, Instance::last_date) >= self.today - KEPT {
                all.extend(instance.map(|instance| (key, instance.clone())));
                sequences.extend((number > sequence).then_some((key, number)));
            }
        }
        let source = Source {
            dates: all.keys().copied().collect(),
            exceptions: BTreeMap::new(),
            sequence,
            sequences,
            ..self.source.clone()
        };
        (all, source, is_outdated)
    }

    /// Its plan takes after the last date, which is the least likely to be an exception.
    fn plan(&self, blank: &Plan, all: &Instances) -> Plan {
        let old = self.kept.map(|(_, kept)| &kept.plan);
        let usual = all.iter().rfind(|(key, one)| **key == one.date).or(all.last_key_value());
        let (Some((_, usual)), Some(first)) = (usual, all.keys().next()) else {
            return old.cloned().unwrap_or(Plan { date: self.today, ..blank.clone() });
        };
        let same_kind = old.filter(|old| (&old.title, &old.place) == (&usual.title, &usual.place)).map(|old| old.kind);
        // Only what is plainly an outing may relax the watch.
        let kind = same_kind.or_else(|| kind::of(&usual.title, usual.place.as_deref())).unwrap_or(PlanKind::AtHome);
        let repeat = if self.entry.whole_sequence().is_some() {
            self.entry.events.iter().find_map(|event| event.repeat)
        } else {
            old.and_then(|old| old.repeat)
        };
        let (Hours { time, minutes, more_days }, Instance { title, place, .. }) = (usual.hours, usual.clone());
        let (by, calendar) =
            (old.map_or(blank.by, |old| old.by), blank.calendar.clone().or(old.and_then(|old| old.calendar.clone())));
        Plan { kind, title, place, date: *first, time, minutes, more_days, repeat, by, calendar, ..blank.clone() }
    }

    /// The keys of what was moved or cancelled here, and that the calendar has now moved itself.
    fn overruled(&self, old: &Instances, new: &Instances) -> Vec<Date> {
        let Some((_, kept)) = self.kept.filter(|_| !new.is_empty()) else { return Vec::new() };
        let start = |all: &Instances, key: &Date| all.get(key).map(|one| (one.date, one.hours.time));
        let has_moved = |key: &Date| start(old, key).is_some() && start(old, key) != start(new, key);
        let moved = kept.changes.iter().filter(|(_, change)| change.moves()).filter_map(|(dates, _)| match *dates {
            Dates::One(key) => has_moved(&key).then_some(key),
            Dates::From(key) => {
                let mut later = old.range(key.max(self.today)..).map(|(key, _)| key).peekable();
                (later.peek().is_some() && later.all(has_moved)).then_some(key)
            }
        });
        let cancelled =
            kept.left_out.iter().filter(|key| has_moved(key) && (!kept.is_a_series() || new.contains_key(key)));
        moved.chain(cancelled.copied()).collect()
    }

    fn update(
        &self,
        step: &mut Step,
        blank: &Plan,
        subscription: Option<u32>,
        imported: &mut Imported,
    ) -> Result<(), Refusal> {
        let old = self.kept.map(|(_, kept)| stored(&kept.plan, &self.source)).unwrap_or_default();
        let (new, mut source, is_outdated) = self.merged(&old);
        let horizon =
            old.keys().next_back().filter(|last| **last - self.today > RENEWED_WITHIN).copied().unwrap_or(Date::MAX);
        let coming = |all: &Instances, last: Date| {
            Vec::from_iter(
                all.iter()
                    .filter(|(key, one)| one.last_date() >= self.today && **key <= last)
                    .map(|(key, one)| (*key, one.clone())),
            )
        };
        let (before, after, id) = (coming(&old, horizon), coming(&new, horizon), self.kept.map(|(id, _)| id));
        let is_numbered_alike = (source.sequence, &source.sequences) == (self.source.sequence, &self.source.sequences);
        let is_adopted = id.is_some()
            && subscription.is_some()
            && self.kept.and_then(|(_, kept)| kept.source.as_ref()?.subscription) != subscription;
        imported.outdated.extend(id.filter(|_| is_outdated));
        let overruled = self.overruled(&old, &new);
        let is_changed_here = self
            .kept
            .is_some_and(|(_, kept)| !(kept.changes.is_empty() && kept.left_out.is_empty() && kept.ended.is_none()));
        imported.kept.extend(id.filter(|_| is_changed_here && overruled.is_empty() && !after.is_empty()));
        // A cancellation is remembered, in case the invitation that it overtook comes after it.
        let is_worth_nothing = id.is_none() && new.is_empty() && (is_numbered_alike || !self.entry.is_a_message);
        if before == after && is_numbered_alike && !is_adopted || is_worth_nothing {
            return Ok(());
        }
        let (id, plan) = (id.map_or_else(|| planning::next_id(step), Ok)?, self.plan(blank, &new));
        let differences = new.iter().map(|(key, one)| (*key, one.against(*key, &plan)));
        source.exceptions = differences.filter(|(_, change)| *change != Change::default()).collect();
        match (before.is_empty(), after.is_empty()) {
            _ if before == after => {}
            (true, _) => imported.added.push(id),
            (_, true) => imported.dropped.push((plan.title.clone(), plan.by)),
            _ if overruled.is_empty() => imported.changed.push(id),
            _ => imported.overruled.push(id),
        }
        step.record(Event::Imported { id, plan, source, overruled });
        Ok(())
    }
}

/// `own` are the plans that this entry has already. `blank` is how a new one begins.
pub(super) fn update(
    step: &mut Step,
    blank: &Plan,
    entry: &Entry,
    own: &[(PlanId, &Kept)],
    subscription: Option<u32>,
    imported: &mut Imported,
) -> Result<(), Refusal> {
    let zone = step.home().zone().clone();
    let days: BTreeSet<_> = entry.events.iter().map(|event| zone.date(original(event))).collect();
    let strand_of = |kept: &Kept| kept.source.as_ref().and_then(|source| source.strand);
    let has_strands = days.len() < entry.events.len()
        || entry.whole_sequence().is_none() && own.iter().any(|(_, kept)| strand_of(kept).is_some());
    let mut strands: BTreeSet<_> =
        entry.events.iter().map(|event| has_strands.then(|| zone.time(original(event)))).collect();
    strands.extend(own.iter().map(|(_, kept)| strand_of(kept)));
    strands.extend(strands.is_empty().then_some(None));
    for strand in strands {
        // A plan of the other shape has no part in the entry's dates.
        let emptied = Entry { events: Vec::new(), revisions: entry.revisions.clone(), ..*entry };
        let entry = if strand.is_some() == has_strands { entry } else { &emptied };
        let kept = own.iter().find(|(_, kept)| strand_of(kept) == strand).copied();
        let empty = || Source {
            dates: Vec::new(),
            exceptions: BTreeMap::new(),
            sequence: 0,
            sequences: BTreeMap::new(),
            strand,
            subscription,
        };
        let mut source = kept.and_then(|(_, kept)| kept.source.clone()).unwrap_or_else(empty);
        source.subscription = subscription.or(source.subscription);
        Strand {
            entry,
            zone: zone.clone(),
            today: zone.date(step.now),
            is_fetched: subscription.is_some(),
            kept,
            source,
        }
        .update(step, blank, subscription, imported)?;
    }
    Ok(())
}
