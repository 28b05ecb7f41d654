//! Who is away and who is on duty. Both end by themselves, and neither takes anyone off the ladder.

use serde::{Deserialize, Serialize};
use time::{Date, Duration};

use super::{
    audit::{Action, Setting},
    circle::{self, MemberId, Role},
    rights::Actor,
};
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{Home, Step, message::Topic, safety::pause},
    language::when,
};

const EVERY_WEEKS: std::ops::RangeInclusive<u8> = 1..=8;

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Readiness {
    OnDuty,
    AtHand,
    Away,
}

/// A week on duty, from Monday to Sunday on her clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shift {
    monday: Date,
    /// How often it comes round, if it does.
    pub(crate) every_weeks: Option<u8>,
}

impl Shift {
    /// The Monday of the week that holds `today`, or else of the next.
    pub(crate) fn coming(self, today: Date) -> Option<Date> {
        let weeks = (today - self.monday).whole_weeks().max(0);
        let Some(every) = self.every_weeks.map(i64::from) else { return (weeks == 0).then_some(self.monday) };
        Some(self.monday + Duration::weeks((weeks + every - 1) / every * every))
    }
}

impl Home {
    pub(crate) fn away_until(&self, id: MemberId, now: Timestamp) -> Option<Timestamp> {
        self.circle.get(id)?.away_until.filter(|until| now < *until)
    }

    pub(crate) fn readiness(&self, id: MemberId, now: Timestamp) -> Readiness {
        if self.away_until(id, now).is_some() {
            return Readiness::Away;
        }
        let Some(shift) = self.circle.get(id).and_then(|member| member.shift) else { return Readiness::AtHand };
        let today = self.zone().date(now);
        if shift.coming(today).is_some_and(|monday| monday <= today) { Readiness::OnDuty } else { Readiness::AtHand }
    }

    /// The ladder as it stands now.
    pub(crate) fn in_turn(&self, now: Timestamp) -> Vec<MemberId> {
        let mut all = self.circle.others();
        all.sort_by_key(|&id| self.readiness(id, now));
        all
    }

    /// Who hears of what someone may have to see to: whoever is on duty, and family who are not away. With none of
    /// those, it is the first who is not away.
    pub(crate) fn at_hand(&self, now: Timestamp) -> Vec<MemberId> {
        let present: Vec<_> = self.in_turn(now).into_iter().filter(|&id| self.away_until(id, now).is_none()).collect();
        let is_family = |id| self.circle.get(id).is_some_and(|member| member.role == Role::Family);
        let is_first_in_line = |&id: &MemberId| is_family(id) || self.readiness(id, now) == Readiness::OnDuty;
        let first_in_line: Vec<_> = present.iter().copied().filter(is_first_in_line).collect();
        if !first_in_line.is_empty() {
            return first_in_line;
        }
        let stand_in = present.into_iter().find(|&id| !self.channels_of(id).is_empty());
        stand_in.map_or_else(|| self.circle.family(), |id| vec![id])
    }
}

fn away_end(step: &Step, given: &str) -> Result<Timestamp, Refusal> {
    let until = pause::end_named(step, given)?;
    if until - step.now > pause::FURTHEST_END { Err(refusal("refuse-away-length")) } else { Ok(until) }
}

fn shift(step: &Step, day: &str, every_weeks: Option<u8>) -> Result<Shift, Refusal> {
    if every_weeks.is_some_and(|weeks| !EVERY_WEEKS.contains(&weeks)) {
        return Err(refusal("refuse-duty-weeks"));
    }
    let (zone, day) = (step.home().zone(), when::day(day, step.home().zone(), step.now)?);
    let shift = Shift { monday: day - Duration::days(day.weekday().number_days_from_monday().into()), every_weeks };
    shift.coming(zone.date(step.now)).map(|_| shift).ok_or(refusal("refuse-past"))
}

/// Empty words clear either. The caller has checked that they are the actor's to set.
pub(crate) fn change(
    step: &mut Step,
    actor: Actor,
    id: MemberId,
    away_until: Option<&str>,
    on_duty: Option<(&str, Option<u8>)>,
) -> Result<(), Refusal> {
    let Some(old) = step.home().circle.get(id).filter(|_| away_until.is_some() || on_duty.is_some()) else {
        return Ok(());
    };
    let before = (step.home().away_until(id, step.now), old.shift);
    let away_until = match away_until.map(str::trim) {
        None => before.0,
        Some("") => None,
        Some(given) => Some(away_end(step, given)?),
    };
    let shift = match on_duty {
        None => before.1,
        Some((day, _)) if day.trim().is_empty() => None,
        Some((day, every_weeks)) => Some(shift(step, day, every_weeks)?),
    };
    if (away_until, shift) == before {
        return Ok(());
    }
    if id == MemberId::RESIDENT {
        return Err(refusal("refuse-resident-rota"));
    }
    circle::edit(step, id, |member| (member.away_until, member.shift) = (away_until, shift));
    step.audit(actor, Action::Changed(Setting::Rota(id)));
    let first = step.home().in_turn(step.now).into_iter().take(1);
    let listeners = std::collections::BTreeSet::from_iter([MemberId::RESIDENT, id].into_iter().chain(first));
    step.tell_others(actor, listeners, &Topic::Rota { member: id });
    Ok(())
}
