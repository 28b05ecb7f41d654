//! Owning up to time that Porchlight missed, and to trouble with the box that it runs on.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    cover,
    uptime::{Event, TOLERANCE, WentBack},
};
use crate::{
    base::{Span, Timestamp},
    home::{Duty, Home, Step, daily::medicines::due, message::Topic},
};

/// Long enough for an upgrade or a restart to go unremarked.
const WORTH_TELLING: Duration = Duration::minutes(15);
/// For how long her status says so too.
const FRESH: Duration = Duration::DAY;

/// The names are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoxTrouble {
    DiskLow,
    DiskFull,
    Backups,
    Copies,
    Clock,
}

pub(crate) fn is_worth_telling(outage: Span) -> bool {
    outage.length() >= WORTH_TELLING
}

pub(super) fn tell_of_outage(step: &mut Step, outage: Span) {
    // A home that has gone back in time is about to tell of all that it missed.
    if is_worth_telling(outage) && step.home().uptime.went_back.is_none() {
        step.tell_all(cover::minders(step.home(), step.now), &Topic::Unwatched(outage));
    }
}

pub(crate) fn tell_of(step: &mut Step, trouble: BoxTrouble) {
    step.tell_all(cover::minders(step.home(), step.now), &Topic::BoxTrouble(trouble));
}

/// The longest stretch that was missed, of those that ended in the last day.
pub(crate) fn lately(home: &Home, now: Timestamp) -> Option<Span> {
    let fresh = home.uptime.missed.iter().filter(|span| is_worth_telling(**span) && now - span.end < FRESH);
    fresh.max_by_key(|span| span.length()).copied()
}

pub(in crate::home) const DUTY: Duty = Duty {
    // How much is missing is not known until the time is.
    due: |step| {
        step.home().uptime.went_back.map(|_| if step.is_clock_doubted { step.now + Duration::MINUTE } else { step.now })
    },
    act: |step| {
        let Some(WentBack { since, is_certain }) = step.home().uptime.went_back else { return };
        let missing = Span { start: since.min(step.now), end: step.now };
        step.record(Event::CaughtUp);
        if !is_certain && missing.length() < TOLERANCE {
            return;
        }
        step.record(Event::Outage(missing));
        let has_unknown_doses = due::give_up_as_unknown(step, missing);
        if is_certain || has_unknown_doses || is_worth_telling(missing) {
            step.tell_all(
                cover::everyone_concerned(step.home(), step.now),
                &Topic::RecordsLost { missing, has_unknown_doses },
            );
        }
    },
};
