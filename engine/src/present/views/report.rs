//! Her months: what the page plots, and what she takes to her doctor. It counts and compares, and diagnoses nothing.

use dayrhythm::Marker;
use schemars::JsonSchema;
use serde::Serialize;
use time::{Date, Duration};

use super::Told;
use crate::{
    base::{Span, Timestamp, WallTime, cycle::days_from},
    home::{
        long_view::{MedicineChange, mean},
        people::{circle::MemberId, rights::Right},
        safety::{alerts, reason::Reason},
    },
    present::wording::{self, Voice, join, say},
};

pub(crate) const USUAL_DAYS: i64 = 180;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CareReport {
    pub resident: String,
    pub first_day: String,
    pub last_day: String,
    /// Calendar months, oldest first, from the first to the last of which anything is known.
    pub months: Vec<Stretch>,
    /// The same, seven days at a time.
    pub weeks: Vec<Stretch>,
    /// Her first three weeks in this home. It never moves.
    pub baseline: Option<Stretch>,
    /// Slow and sudden changes, as they were found.
    pub findings: Vec<Dated>,
    /// Alerts and how each turned out, times away with no end set, and moves.
    pub incidents: Vec<Dated>,
    /// Only for those who see her medicines.
    pub medicine_changes: Option<Vec<Dated>>,
}

/// Some days taken together. A figure is left out if the sensors did not show it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stretch {
    pub first_day: String,
    pub last_day: String,
    /// Those on which the home was watched, and she had it to herself.
    pub days_seen: usize,
    /// The mean from settling to getting up. Sensors cannot tell how much of it was sleep.
    pub sleep_hours: Option<f64>,
    /// The mean a night.
    pub night_trips: Option<f64>,
    /// On how many days in seven she went out.
    pub outings: Option<f64>,
    /// Only for those who see her medicines.
    pub doses_due: Option<u32>,
    pub doses_logged: Option<u32>,
    pub doses_skipped: Option<u32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Dated {
    pub date: String,
    pub words: String,
}

impl Stretch {
    fn is_known(&self) -> bool {
        self.days_seen > 0 || self.doses_due.is_some()
    }
}

/// `None` for no dates.
fn stretch(voice: &Voice, dates: &[Date]) -> Option<Stretch> {
    let (record, today) = (&voice.home.long_view, voice.home.zone().date(voice.now));
    let days = || dates.iter().filter_map(|date| record.days.get(date));
    let measured = |marker| mean(days().filter_map(|day| day.measure(marker)));
    let rounded = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
    // Today's may yet be logged.
    let doses = || dates.iter().filter(|&&date| date < today).filter_map(|date| Some(record.days.get(date)?.doses));
    let has_doses = voice.may(Right::Medicines) && doses().any(|day| day.due > 0);
    Some(Stretch {
        first_day: dates.first()?.to_string(),
        last_day: dates.last()?.to_string(),
        days_seen: days().filter(|day| day.is_seen()).count(),
        sleep_hours: mean(dates.iter().filter_map(|&date| record.night(date))).map(|minutes| rounded(minutes / 60.0)),
        night_trips: measured(Marker::NightTrips).map(rounded),
        outings: measured(Marker::GoingOut).filter(|_| voice.home.has_front_door()).map(|share| rounded(share * 7.0)),
        doses_due: has_doses.then(|| doses().map(|day| u32::from(day.due)).sum()),
        doses_logged: has_doses.then(|| doses().map(|day| u32::from(day.logged)).sum()),
        doses_skipped: has_doses.then(|| doses().map(|day| u32::from(day.skipped)).sum()),
    })
}

/// From the first that is known to the last.
fn stretches<'a>(voice: &Voice, chunks: impl Iterator<Item = &'a [Date]>) -> Vec<Stretch> {
    let mut all: Vec<_> = chunks.filter_map(|dates| stretch(voice, dates)).skip_while(|one| !one.is_known()).collect();
    all.truncate(all.iter().rposition(Stretch::is_known).map_or(0, |last| last + 1));
    all
}

/// Worded as on its own day, so that its times need no dates.
fn incident(voice: &Voice, alert: &alerts::Alert) -> String {
    let then = Voice { now: alert.raised_at, ..*voice };
    // What led to it, and not how the asking went.
    let causes = alert.reasons.iter().filter(|one| !matches!(one, Reason::Marker(_) | Reason::DosesNotLogged(_)));
    let reasons = wording::reasons(&then, &causes.take(2).cloned().collect::<Vec<_>>());
    let lead = say!(voice, "report-alert", at = then.moment(alert.raised_at));
    join([lead].into_iter().chain(reasons).chain([wording::life::ending(voice, alert)]))
}

fn incidents(voice: &Voice, period: Span) -> Vec<(Timestamp, String)> {
    let (home, record) = (voice.home, &voice.home.long_view);
    let alerts = record.alerts.iter().map(|alert| &**alert).chain(alerts::open(home));
    let alerts =
        alerts.filter(|alert| period.contains(alert.raised_at)).map(|one| (one.raised_at, incident(voice, one)));
    let absences =
        record.absences.iter().filter(|one| one.overlap(period) >= Duration::HOUR).map(|one| match one.end {
            Span::OPEN => (one.start, say!(voice, "report-still-away")),
            end => (one.start, say!(voice, "report-away", date = voice.date_with_year(home.zone().date(end)))),
        });
    let moves = record.moves.iter().filter(|&&at| period.contains(at)).map(|&at| (at, say!(voice, "report-moved")));
    let mut all: Vec<_> = alerts.chain(absences).chain(moves).collect();
    all.sort_by_key(|(at, _)| *at);
    all.dedup_by(|one, other| one.1 == other.1 && one.0 - other.0 < Duration::DAY);
    all
}

fn medicine_change(voice: &Voice, change: &MedicineChange) -> String {
    let (then, name) = (Voice { now: change.at, ..*voice }, voice.home.medicines.name(change.id));
    if change.regimens.is_empty() {
        return say!(voice, "medicine-stopped", medicine = name);
    }
    join(change.regimens.iter().map(|regimen| wording::medicines::line(&then, name, regimen)))
}

fn summary(voice: &Voice, report: &CareReport, days: usize) -> String {
    let mut nights = report.months.iter().filter_map(|month| month.night_trips);
    let trips = nights
        .next()
        .zip(nights.next_back())
        .map(|(first, last)| say!(voice, "report-trips", first = format!("{first:.1}"), last = format!("{last:.1}")));
    let seen: usize = report.months.iter().map(|month| month.days_seen).sum();
    let counts = say!(voice, "report-counts", findings = report.findings.len(), incidents = report.incidents.len());
    let lead = say!(voice, "report-seen", days = days.to_string(), seen = seen.to_string());
    join([lead].into_iter().chain(trips).chain([counts, say!(voice, "report-where")]))
}

pub(crate) fn report(voice: &Voice, first: Date, last: Date) -> Told<CareReport> {
    let (home, zone, record) = (voice.home, voice.home.zone(), &voice.home.long_view);
    let dates: Vec<_> = days_from(first).take_while(|&date| date <= last).collect();
    let midnight = |date| zone.at(date, WallTime::new(0, 0));
    let period = Span { start: midnight(first), end: midnight(last + Duration::DAY) };
    let dated =
        |(at, words): (Timestamp, String)| Dated { date: zone.date(at).to_string(), words: voice.guarded(words) };
    let findings = record.findings.iter().filter(|(at, _)| period.contains(*at));
    let changes = record.medicine_changes.iter().filter(|change| period.contains(change.at));
    let report = CareReport {
        resident: home.circle.name(MemberId::RESIDENT).into(),
        first_day: first.to_string(),
        last_day: last.to_string(),
        months: stretches(voice, dates.chunk_by(|one, other| one.month() == other.month())),
        weeks: stretches(voice, dates.rchunks(7).rev()),
        baseline: stretch(voice, &home.baseline()),
        findings: findings.filter_map(|(at, one)| Some((*at, wording::finding(voice, one)?))).map(dated).collect(),
        incidents: incidents(voice, period).into_iter().map(dated).collect(),
        medicine_changes: voice
            .may(Right::Medicines)
            .then(|| changes.map(|change| dated((change.at, medicine_change(voice, change)))).collect()),
    };
    (summary(voice, &report, dates.len()), report)
}
