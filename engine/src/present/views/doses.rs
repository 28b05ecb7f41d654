//! The doses of a day and of the week, and what became of each.

use schemars::JsonSchema;
use serde::Serialize;
use time::{Date, Duration};

use super::{Choice, Told};
use crate::{
    home::{
        daily::medicines::{
            self, Entry, Settlement, Slot, due,
            logging::{self, Logged},
            which,
        },
        people::rights::Right,
    },
    present::wording::{self, Voice, join, say},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoseState {
    Upcoming,
    Due,
    NotLogged,
    Logged,
    Skipped,
    Suspended,
    /// It fell in a time whose records are lost.
    Unknown,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Dose {
    /// For log_dose and snooze_dose. None outside the schedule.
    pub id: Option<String>,
    pub kind: DoseKind,
    pub name: String,
    /// As it was when it fell due.
    pub dose: Option<String>,
    /// When it is due, such as 08:00. For one outside the schedule, when it was taken.
    pub time: String,
    /// The same, as it is spoken.
    pub when: String,
    pub state: DoseState,
    /// The state in words.
    pub note: String,
    pub logged_by: Option<String>,
    pub logged_at: Option<String>,
    pub taken_at: Option<String>,
    /// From when it was due, if it was taken only after it counted as missed.
    pub minutes_late: Option<i64>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoseLogged {
    /// Whether anything was written.
    pub logged: bool,
    /// It was logged before. A real second dose needs `confirmed`.
    pub already_logged: bool,
    /// The id of that earlier entry, to give with `confirmed`.
    pub entry: Option<String>,
    /// If the summary asks which dose is meant, the values for `time`.
    pub choices: Vec<String>,
    /// The same, each with the argument that names that very dose.
    pub options: Vec<Choice>,
    pub doses: Vec<Dose>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Week {
    /// Over the last seven days. Only for those with whom she shares her medicines.
    pub doses: Option<DoseCounts>,
    /// For the same readers, today and the seven days before, newest first.
    pub days: Vec<DoseDay>,
    /// Only for those who see her daily times.
    pub rhythm: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoseCounts {
    pub due: usize,
    pub logged: usize,
    /// Of those that were logged.
    pub late: usize,
    pub skipped: usize,
    pub not_logged: usize,
    /// Their records are lost. They are not counted as due. Left out when there are none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unknown: usize,
    /// Beyond the schedule.
    pub extra: usize,
    pub as_needed: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoseDay {
    pub date: String,
    /// The date as it is spoken.
    pub day: String,
    pub doses: Vec<Dose>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoseKind {
    Scheduled,
    AsNeeded,
    Extra,
}

pub(super) fn minutes_late(dose: &medicines::Dose) -> Option<i64> {
    let entry = dose.entry.filter(|entry| entry.outcome == Settlement::Logged && entry.taken_at > dose.missed_at)?;
    Some((entry.taken_at - dose.due_at).whole_minutes())
}

fn state(voice: &Voice, written: Option<&medicines::Dose>) -> DoseState {
    let Some(dose) = written else { return DoseState::Upcoming };
    match dose.entry.map(|entry| entry.outcome) {
        Some(Settlement::Logged) => DoseState::Logged,
        Some(Settlement::Skipped) => DoseState::Skipped,
        Some(Settlement::Suspended) => DoseState::Suspended,
        Some(Settlement::Unknown) => DoseState::Unknown,
        None if dose.due_at > voice.now || dose.is_put_off_past(voice.now) => DoseState::Upcoming,
        None if dose.missed_at <= voice.now => DoseState::NotLogged,
        None => DoseState::Due,
    }
}

fn dose(voice: &Voice, slot: Slot, state: DoseState, entry: Option<Entry>, minutes_late: Option<i64>) -> Dose {
    let (home, by_person) = (voice.home, entry.filter(|entry| entry.outcome.is_by_a_person()));
    let time = home.medicines.doses.get(&slot).map_or(slot.time, |dose| dose.time);
    Dose {
        id: Some(which::id(home, slot)),
        kind: DoseKind::Scheduled,
        name: home.medicines.name(slot.medicine).to_owned(),
        dose: home.medicines.amount(slot).map(str::to_owned),
        time: time.to_string(),
        when: voice.clock(time),
        note: entry
            .map_or_else(|| voice.term("dose", state), |entry| wording::medicines::entry(voice, entry, minutes_late)),
        logged_by: by_person.map(|entry| voice.actor(entry.by)),
        logged_at: by_person.map(|entry| home.zone().rfc3339(entry.at)),
        taken_at: entry.filter(|_| state == DoseState::Logged).map(|entry| home.zone().rfc3339(entry.taken_at)),
        state,
        minutes_late,
    }
}

pub(crate) fn doses_on(voice: &Voice, date: Date) -> Vec<Dose> {
    let (all, zone) = (&voice.home.medicines, voice.home.zone());
    let written = all.doses.iter().filter(|(slot, _)| slot.date == date);
    let written =
        written.map(|(slot, one)| (*slot, dose(voice, *slot, state(voice, Some(one)), one.entry, minutes_late(one))));
    let coming =
        due::coming_on(voice.home, date).filter(|(_, at)| voice.now - *at < Duration::WEEK).map(|(slot, at)| {
            (slot, dose(voice, slot, if at > voice.now { DoseState::Upcoming } else { DoseState::Due }, None, None))
        });
    let extras = all.extras.iter().filter(|extra| zone.date(extra.entry.taken_at) == date).map(|extra| {
        let slot = Slot { date, time: zone.time(extra.entry.taken_at), medicine: extra.medicine };
        let kind = if extra.is_as_needed { DoseKind::AsNeeded } else { DoseKind::Extra };
        let plain = dose(voice, slot, DoseState::Logged, Some(extra.entry), None);
        (slot, Dose { id: None, kind, dose: extra.amount.clone(), ..plain })
    });
    let mut doses: Vec<_> = written.chain(coming).chain(extras).collect();
    doses.sort_by_key(|(slot, _)| *slot);
    doses.into_iter().map(|(_, dose)| dose).collect()
}

/// What is due, what is not logged, and what is to come.
pub(super) fn outstanding(voice: &Voice, doses: &[Dose]) -> Vec<String> {
    let groups = [
        (DoseState::Due, "doses-due"),
        (DoseState::NotLogged, "doses-not-logged"),
        (DoseState::Unknown, "doses-unknown"),
        (DoseState::Upcoming, "doses-upcoming"),
    ];
    let sentence = |(state, sentence): (DoseState, &str)| {
        let group: Vec<_> = doses.iter().filter(|dose| dose.state == state).collect();
        let at_once = |same: &[&Dose]| {
            say!(voice, "plan-at", title = voice.list(same.iter().map(|dose| dose.name.clone())), when = &same[0].when)
        };
        (!group.is_empty()).then(|| {
            say!(voice, sentence, doses = voice.list(group.chunk_by(|one, other| one.time == other.time).map(at_once)))
        })
    };
    groups.into_iter().filter_map(sentence).collect()
}

pub(super) fn today(voice: &Voice) -> Vec<Dose> {
    doses_on(voice, voice.home.zone().date(voice.now))
}

/// A choice for each dose that could be meant, or for each time at which several are.
fn options(voice: &Voice, slots: &[Slot]) -> Vec<Choice> {
    let choice = |same: &[Slot]| match *same {
        [slot] if !which::is_later_today(voice.home, slot, voice.now) => {
            Choice::new(voice.slot(slot), "id", which::id(voice.home, slot))
        }
        _ => Choice::new(voice.slot(same[0]), "time", format!("{} {}", same[0].date, same[0].time)),
    };
    slots.chunk_by(|one, other| (one.date, one.time) == (other.date, other.time)).map(choice).collect()
}

pub(crate) fn logged(voice: &Voice, logged: &Logged) -> Told<DoseLogged> {
    let asked = if let Logged::Which(slots) = logged { &slots[..] } else { &[] };
    let mut choices: Vec<_> = asked.iter().map(|slot| slot.time.to_string()).collect();
    choices.dedup();
    let already_logged = matches!(logged, Logged::Already(..) | Logged::Stands(..));
    let entry = if let Logged::Already(id, _) = *logged { logging::last_entry_id(voice.home, id) } else { None };
    let (was_logged, options) = (!already_logged && asked.is_empty(), options(voice, asked));
    let details = DoseLogged { logged: was_logged, already_logged, entry, choices, options, doses: today(voice) };
    (wording::medicines::logged(voice, logged), details)
}

fn counts(voice: &Voice) -> DoseCounts {
    let (medicines, since, mut counts) = (&voice.home.medicines, voice.now - Duration::WEEK, DoseCounts::default());
    for extra in medicines.extras.iter().filter(|extra| extra.entry.taken_at > since) {
        *(if extra.is_as_needed { &mut counts.as_needed } else { &mut counts.extra }) += 1;
    }
    for dose in medicines.doses.values().filter(|dose| dose.due_at > since) {
        counts.late += usize::from(minutes_late(dose).is_some());
        match state(voice, Some(dose)) {
            DoseState::Logged => counts.logged += 1,
            DoseState::Skipped => counts.skipped += 1,
            DoseState::NotLogged => counts.not_logged += 1,
            DoseState::Unknown => counts.unknown += 1,
            _ => {}
        }
    }
    DoseCounts { due: counts.logged + counts.skipped + counts.not_logged, ..counts }
}

fn days(voice: &Voice) -> Vec<DoseDay> {
    let dates = (0..=7).map(|ago| voice.home.zone().date(voice.now) - Duration::days(ago));
    let all =
        dates.map(|date| DoseDay { date: date.to_string(), day: voice.full_date(date), doses: doses_on(voice, date) });
    all.filter(|day| !day.doses.is_empty()).collect()
}

pub(crate) fn week(voice: &Voice) -> Told<Week> {
    let doses = voice.may(Right::Medicines).then(|| counts(voice));
    let days = if doses.is_some() { days(voice) } else { Vec::new() };
    let about_doses = doses.iter().flat_map(|counts| {
        let rest = [
            ("week-late", counts.late),
            ("week-skipped", counts.skipped),
            ("week-not-logged", counts.not_logged),
            ("week-unknown", counts.unknown),
            ("week-extra", counts.extra),
            ("week-as-needed", counts.as_needed),
        ];
        let rest = rest
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(sentence, count)| say!(voice, sentence, count = count));
        [say!(voice, "week-doses", due = counts.due, logged = counts.logged)].into_iter().chain(rest)
    });
    let rhythm = if voice.may(Right::LookAtTimes) { super::rhythm::last_week(voice) } else { Vec::new() };
    (join(about_doses.chain(rhythm.clone())), Week { doses, days, rhythm })
}
