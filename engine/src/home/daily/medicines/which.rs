//! Which doses a report means. Where two could be meant, both are given, so that the speaker is asked.

use time::Duration;

use super::{Entry, MedicineId, Settlement, Slot};
use crate::{
    base::{Refusal, Timestamp, ids::is_given_back, refusal},
    home::{Home, Step},
    language::when::When,
};

/// A dose is at hand this long before it is due, and a second report this soon is taken for a repeat.
pub(super) const NEAR: Duration = Duration::hours(2);
/// And for this long afterwards. Any dose can be logged this early.
pub(super) const OLD: Duration = Duration::hours(6);
/// How far back a dose can still be logged.
pub(super) const RECENT: Duration = Duration::days(8);

/// A dose that has fallen due, or will.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) slot: Slot,
    pub(super) due_at: Timestamp,
    /// Before this it cannot have been taken.
    pub(super) earliest: Timestamp,
    /// One that a person made.
    pub(super) entry: Option<Entry>,
}

/// What is known of the dose that is being reported.
#[derive(Clone, Copy)]
pub(super) struct Report<'a> {
    /// The medicines that it may be of.
    pub(super) medicines: &'a [MedicineId],
    pub(super) is_named: bool,
    /// When it was taken.
    pub(super) at: Timestamp,
    pub(super) outcome: Settlement,
}

pub(crate) fn id(home: &Home, slot: Slot) -> String {
    format!("{}-m{}-{}T{}", home.tag(), slot.medicine.0, slot.date, slot.time)
}

/// A medicine's recent doses, the rest of today's and the next after those, in order.
pub(super) fn candidates(step: &Step, id: MedicineId) -> Vec<Candidate> {
    let (medicines, zone) = (&step.home().medicines, step.home().zone());
    let today = zone.date(step.now);
    let written = medicines.doses.iter().filter(|(slot, dose)| slot.medicine == id && step.now - dose.due_at < RECENT);
    let written =
        written.map(|(slot, dose)| (*slot, dose.due_at, dose.entry.filter(|entry| entry.outcome.is_by_a_person())));
    let unwritten =
        medicines.unwritten_on(id, today).chain(medicines.unwritten_from(id, today + Duration::DAY).take(1));
    let mut all: Vec<_> = written.chain(unwritten.map(|slot| (slot, zone.at(slot.date, slot.time), None))).collect();
    all.sort_by_key(|(slot, ..)| *slot);
    // A weekly dose may be taken a day early, and must not then be asked for again.
    let leeway = |slot: Slot| {
        let regimen = medicines.get(id).and_then(|medicine| medicine.regimen_at(slot));
        let next = regimen.and_then(|regimen| regimen.dates(slot.date + Duration::DAY).next());
        let is_daily = regimen.is_some_and(|regimen| !regimen.times_on(slot.date - Duration::DAY).is_empty());
        next.filter(|_| !is_daily).map_or(OLD, |next| ((next - slot.date) / 3_i32).clamp(OLD, Duration::days(3)))
    };
    all.into_iter()
        .map(|(slot, due_at, entry)| Candidate { slot, due_at, earliest: due_at - leeway(slot), entry })
        .collect()
}

/// The dose that a button stands for.
pub(super) fn with_id(step: &Step, given: &str) -> Result<Candidate, Refusal> {
    let mut all = step.home().medicines.every().flat_map(|(medicine, _)| candidates(step, medicine));
    all.find(|one| is_given_back(&id(step.home(), one.slot), given)).ok_or(refusal("refuse-other-dose"))
}

/// The one that is named or, with no name, all of them.
pub(super) fn medicines(step: &Step, name: Option<&str>) -> Result<Vec<MedicineId>, Refusal> {
    if let Some(name) = name {
        return Ok(vec![step.home().medicines.find(name, step.home().zone().date(step.now))?]);
    }
    let all: Vec<_> = step.home().medicines.iter().map(|(id, _)| id).collect();
    if all.is_empty() {
        return Err(refusal("medicines-none"));
    }
    Ok(all)
}

/// Words can log such a dose, where its button may be too early.
pub(crate) fn is_later_today(home: &Home, slot: Slot, now: Timestamp) -> bool {
    slot.date == home.zone().date(now) && home.zone().at(slot.date, slot.time) - now > NEAR
}

pub(crate) fn differ_in_time(slots: &[Slot]) -> bool {
    slots.first().zip(slots.last()).is_some_and(|(first, last)| (first.date, first.time) != (last.date, last.time))
}

/// The entry for the dose that was last taken by about then.
fn last_taken(step: &Step, id: MedicineId, at: Timestamp) -> Option<(Option<Slot>, Entry)> {
    step.home()
        .medicines
        .entries(id)
        .filter(|(_, entry)| entry.outcome == Settlement::Logged && entry.taken_at < at + NEAR)
        .max_by_key(|(_, entry)| entry.taken_at)
}

impl Report<'_> {
    /// One that was to be skipped can be taken after all, if it is named.
    fn is_open(self, one: &Candidate) -> bool {
        one.entry.is_none_or(|entry| {
            entry.outcome == Settlement::Skipped && self.outcome == Settlement::Logged && self.is_named
        })
    }

    fn open(self, step: &Step) -> Vec<Candidate> {
        self.medicines.iter().flat_map(|&id| candidates(step, id)).filter(|one| self.is_open(one)).collect()
    }

    /// The entry that it may only be repeating.
    pub(super) fn repeats(self, step: &Step) -> Option<(MedicineId, Entry)> {
        let zone = step.home().zone();
        let entries =
            self.medicines.iter().flat_map(|&id| step.home().medicines.entries(id).map(move |(_, entry)| (id, entry)));
        let entries = entries.filter(|(_, entry)| entry.taken_at < self.at + NEAR);
        let (id, entry) = entries.max_by_key(|(_, entry)| entry.taken_at)?;
        // While the next dose is far off, a report is likelier to be about last night's.
        let is_any_near = self.open(step).iter().any(|one| (self.at - OLD..=self.at + OLD).contains(&one.due_at));
        let lately = if is_any_near { NEAR } else { Duration::DAY };
        (self.at - entry.taken_at < lately || zone.date(entry.taken_at) == zone.date(self.at)).then_some((id, entry))
    }

    /// The rule. Words mean the doses that they name, or else those at hand, or else one that is overdue, or else the next.
    pub(super) fn means(self, step: &Step, time: Option<&str>) -> Result<Vec<Slot>, Refusal> {
        let meant = match time {
            Some(time) => self.named(step, time)?.into_iter().filter(|one| self.is_open(one)).collect(),
            None => self.likeliest(step),
        };
        let mut slots: Vec<_> = meant.into_iter().map(|one| one.slot).collect();
        slots.sort();
        Ok(slots)
    }

    /// Coming doses, where words with no time may as well be about an earlier one.
    pub(super) fn doubts(self, step: &Step) -> Vec<Slot> {
        if self.outcome != Settlement::Logged {
            return Vec::new();
        }
        [self.soon_after_an_entry(step), self.far_off_and_unnamed(step)].concat()
    }

    /// Hours before any dose, "I took my pills" may be about last night's, or about some that are not on the list.
    fn far_off_and_unnamed(self, step: &Step) -> Vec<Slot> {
        if self.is_named {
            return Vec::new();
        }
        let likeliest = self.likeliest(step);
        if likeliest.iter().any(|one| one.earliest <= self.at) {
            return Vec::new();
        }
        likeliest.iter().map(|one| one.slot).collect()
    }

    /// Doses that are nearly due, where one was just logged.
    fn soon_after_an_entry(self, step: &Step) -> Vec<Slot> {
        let lately = self.medicines.iter().filter_map(|&id| last_taken(step, id, self.at));
        let lately: Vec<_> = lately.filter(|(_, entry)| self.at - entry.taken_at < NEAR).collect();
        let was_late = |(slot, entry): &(Option<Slot>, Entry)| {
            slot.is_some_and(|slot| entry.taken_at - step.home().zone().at(slot.date, slot.time) > OLD)
        };
        let (open, is_in_doubt) =
            (self.open(step), !self.is_named && !lately.is_empty() || lately.iter().any(was_late));
        let is_any_due = self.likeliest(step).iter().any(|one| one.due_at <= self.at);
        let near = open.iter().filter(|one| (self.at..=self.at + NEAR).contains(&one.due_at));
        near.filter(|_| is_in_doubt && !is_any_due).map(|one| one.slot).collect()
    }

    /// Those at a time, in a part of the day or on a day, settled or not.
    pub(super) fn named(self, step: &Step, given: &str) -> Result<Vec<Candidate>, Refusal> {
        let (zone, when) = (step.home().zone(), When::read(given, step.home().zone(), step.now)?);
        let mut all: Vec<_> = self.medicines.iter().flat_map(|&id| candidates(step, id)).collect();
        let date = when.past_date(zone.date(step.now));
        all.retain(|one| date.is_none_or(|date| date == one.slot.date));
        let time = when.hour.map(|hour| hour.settle(|time| all.iter().any(|one| one.slot.time == time))).transpose()?;
        let is_in_part = |one: &Candidate| when.part.as_ref().is_none_or(|part| part.contains(&one.slot.time));
        all.retain(|one| time.map_or_else(|| is_in_part(one), |time| time == one.slot.time));
        // In the morning, "the 8 pm one" has been taken only if it is last night's.
        if self.outcome == Settlement::Logged && all.iter().any(|one| one.earliest <= self.at) {
            all.retain(|one| one.earliest <= self.at);
        }
        let nearest = all.iter().min_by_key(|one| (one.due_at - self.at).abs()).map(|one| one.slot.date);
        let nearest = nearest.ok_or(refusal("refuse-no-dose-at").with("given", given))?;
        all.retain(|one| {
            one.slot.date == nearest
                && (nearest <= zone.date(step.now) || one.earliest <= self.at || self.outcome != Settlement::Logged)
        });
        Ok(all)
    }

    fn likeliest(self, step: &Step) -> Vec<Candidate> {
        let (at, day) = (self.at, step.home().zone().date(self.at));
        let mut open = self.open(step);
        open.retain(|one| !self.is_too_soon_after_the_last(step, one));
        let only = |keep: &dyn Fn(&Candidate) -> bool| -> Vec<_> { open.iter().copied().filter(keep).collect() };

        let at_hand = only(&|one| (at - OLD..=at + NEAR).contains(&one.due_at));
        if !at_hand.is_empty() {
            return at_hand;
        }
        let overdue = only(&|one| {
            one.due_at <= at && one.entry.is_none() && (one.slot.date == day || self.may_be_late(step, one))
        });
        let is_nearer_to_the_next = |late: &Candidate| {
            let next = open.iter().find(|one| one.slot.medicine == late.slot.medicine && one.due_at > at)?;
            (at - late.due_at > Duration::DAY && next.earliest <= at).then_some(*next)
        };
        if !overdue.is_empty() {
            return overdue.iter().copied().chain(overdue.iter().filter_map(is_nearer_to_the_next)).collect();
        }
        let is_as_needed =
            |id: &MedicineId| step.home().medicines.get(*id).is_some_and(|one| one.as_needed_on(day).is_some());
        if self.outcome == Settlement::Logged
            && (self.repeats(step).is_some() || self.medicines.iter().all(is_as_needed))
        {
            return Vec::new();
        }
        let coming = only(&|one| one.due_at > at && (one.slot.date == day || self.is_named && one.earliest <= at));
        let next = coming.iter().map(|one| one.due_at).min();
        coming.into_iter().filter(|one| Some(one.due_at) == next).collect()
    }

    /// Whether it could be this dose of an earlier day: its medicine's last, with the next still far off.
    fn may_be_late(self, step: &Step, late: &Candidate) -> bool {
        let id = late.slot.medicine;
        let is_the_last = candidates(step, id).iter().all(|one| one.slot <= late.slot || one.due_at > self.at + OLD);
        let has_one_since = last_taken(step, id, self.at).is_some_and(|(_, entry)| entry.taken_at >= late.due_at);
        // "I took my pills" is not about a weekly one of some days ago.
        is_the_last && !has_one_since && (self.is_named || self.at - late.due_at < Duration::DAY)
    }

    /// Soon after an entry, only a dose that has fallen due since is plainly another.
    fn is_too_soon_after_the_last(self, step: &Step, one: &Candidate) -> bool {
        let Some((logged, entry)) = last_taken(step, one.slot.medicine, self.at) else { return false };
        let was_for_an_earlier_day = logged.is_some_and(|logged| logged.date < one.slot.date);
        if was_for_an_earlier_day && one.due_at <= self.at {
            return false;
        }
        self.at - entry.taken_at < NEAR && !(entry.taken_at..=self.at).contains(&one.due_at)
    }
}

/// When a dose is said to have been taken. With no day, it is the latest such time, or the nearest to when it was due.
pub(super) fn taken_at(step: &Step, given: &str, due_at: Option<Timestamp>) -> Result<Timestamp, Refusal> {
    let (zone, now) = (step.home().zone(), step.now);
    let when = When::read(given, zone, now)?;
    let (today, around) = (zone.date(now), due_at.unwrap_or(now));
    let nearest = |time| {
        let days = (0..=RECENT.whole_days()).map(|ago| today - Duration::days(ago));
        let days = days.filter(|day| when.past_date(today).is_none_or(|date| date == *day));
        // It is likelier to have been late than very early.
        let times = days.map(|day| zone.at(day, time)).filter(|at| *at <= now);
        times.min_by_key(|&at| (due_at.is_some() && at < around - OLD, (at - around).abs()))
    };
    let is_close = |time| nearest(time).is_some_and(|at| (at - around).abs() < OLD);
    nearest(when.hour.ok_or(refusal("refuse-what-time"))?.settle(is_close)?).ok_or(refusal("refuse-taken-at"))
}
