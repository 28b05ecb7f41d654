//! Sudden change in her nights. Each morning last night is looked at, and what is new is told once, calmly.

use dayrhythm::{Day, Marker};
use time::Duration;

use super::{Event, Finding, mean};
use crate::{
    base::{Span, Timestamp, WallTime, time::Hours},
    home::{
        Duty, Home, Step,
        message::Topic,
        people::{
            circle::MemberId,
            rights::{Actor, Right},
        },
        safety::open_door,
    },
};

/// After an outage, last night is no longer looked at once these are over.
const LOOKING: Hours = Hours { start: WallTime::new(9, 0), end: WallTime::new(18, 0) };
/// Her trips cannot be counted until she is up, and she is given until then.
const NOON: WallTime = WallTime::new(12, 0);
const EVENING: WallTime = WallTime::new(18, 0);
/// When nobody puts the bins out.
const SMALL_HOURS: Hours = Hours { start: WallTime::new(0, 30), end: WallTime::new(5, 0) };
const OUTSIDE_FOR: Duration = Duration::minutes(4);
const LEFT_OPEN_FOR: Duration = Duration::hours(3);
/// What has been found this lately is no change.
const STILL_KNOWN: Duration = Duration::days(14);

const NIGHTS: usize = 3;
const USUAL_NIGHTS: usize = 28;
const FEWEST_USUAL_NIGHTS: usize = 7;
/// Her last nights' mean must be up by this many trips, by this factor, and by this many standard errors.
const MORE_TRIPS: f32 = 1.3;
const FACTOR: f32 = 1.6;
const ERRORS: f32 = 2.5;

impl Home {
    pub(super) fn notices_change(&self, now: Timestamp) -> bool {
        self.care(now).changes && self.is_watched() && self.profile.switches.long_view
    }
}

/// The trips of her nights before last night, newest first.
fn earlier_nights(step: &Step) -> impl Iterator<Item = (i64, f32)> {
    let today = step.home().zone().date(step.now);
    let days = step.home().days_here().rev().map(move |(date, day)| ((today - date).whole_days(), day));
    days.filter_map(|(age, day)| Some((age, day.measure(Marker::NightTrips)?))).filter(|(age, _)| *age > 0)
}

fn trips_last_night(step: &Step, night: Span) -> Option<f32> {
    let (home, scene) = (step.home(), step.scene());
    let unseen = scene.unseen_since(night.start);
    let view = scene.view(home, &unseen, Span::OPEN);
    let markers = Day::markers_so_far(home.zone().rhythm_day(step.now), &view, step.now.instant());
    markers.get(&Marker::NightTrips).map(|&trips| trips as f32)
}

fn more_trips(step: &Step, last_night: Option<f32>) -> Option<Finding> {
    let (recent, usual): (Vec<_>, Vec<_>) =
        earlier_nights(step).take(NIGHTS - 1 + USUAL_NIGHTS).partition(|(age, _)| *age < NIGHTS as i64);
    let recent: Vec<_> = recent.into_iter().map(|(_, trips)| trips).chain(last_night).collect();
    let usual = || usual.iter().map(|(_, trips)| *trips);
    let (before, lately) = (mean(usual())?, mean(recent.iter().copied())?);
    let variance = mean(usual().map(|trips| (trips - before).powi(2)))?;
    let least =
        (before * FACTOR).max(before + MORE_TRIPS).max(before + ERRORS * (variance / recent.len() as f32).sqrt());
    // One bad night is no change.
    let is_lasting = recent.iter().filter(|&&trips| trips > before + 0.5).count() >= 2;
    let is_found = usual().count() >= FEWEST_USUAL_NIGHTS && is_lasting && lately >= least;
    is_found.then_some(Finding::NightTrips { nights: recent.len() as u8, lately, before })
}

/// An outside door, then nothing for some minutes, then an outside door.
fn out_at_night(step: &Step, night: Span) -> Option<Finding> {
    let (home, scene) = (step.home(), step.scene());
    scene.activity.windows(2).find_map(|pair| {
        let outside = Span { start: Timestamp::of(pair[0].at), end: Timestamp::of(pair[1].at) };
        let time = home.zone().time(outside.start);
        let is_at_night =
            night.contains(outside.start) && SMALL_HOURS.contain(time) && home.profile.night().contain(time);
        let is_found =
            is_at_night && pair.iter().all(|one| one.room.is_outside_door()) && outside.length() >= OUTSIDE_FOR;
        is_found.then(|| Finding::OutAtNight { at: outside.start, minutes: outside.length().whole_minutes() as u16 })
    })
}

/// One that she was told of, and that stayed open all the same.
fn door_left_open(step: &Step, night: Span) -> Option<Finding> {
    let home = step.home();
    let asleep = Span { start: home.zone().next(night.start, home.profile.bedtime), ..night };
    let told = home.long_view.doors_told.iter().filter(|(_, since)| step.now - **since < Duration::DAY);
    let mut openings = told.map(|(&id, &since)| open_door::opening(home, id, since));
    openings.find(|open| open.overlap(asleep) >= LEFT_OPEN_FOR).map(|open| Finding::DoorOpen { since: open.start })
}

/// If she was asked in the night, then either she was fine and nobody is told, or they know.
fn was_asked(home: &Home, night: Span) -> bool {
    let asked = home.check_ins.past.iter().map(|past| past.opened_at);
    asked.chain(home.alerts.0.last().map(|alert| alert.raised_at)).any(|at| night.contains(at))
}

fn is_news(step: &Step, finding: &Finding) -> bool {
    let mut lately = step.home().long_view.findings.iter().rev().take_while(|(at, _)| step.now - *at < STILL_KNOWN);
    lately.all(|(_, old)| std::mem::discriminant(old) != std::mem::discriminant(finding))
}

/// Last night, if all of it was watched and was hers.
fn last_night(step: &Step) -> Option<Span> {
    let (home, zone) = (step.home(), step.home().zone());
    let night = Span { start: zone.at(zone.date(step.now).previous_day()?, EVENING), end: step.now };
    let is_looked_at = LOOKING.contain(zone.time(step.now)) && home.notices_change(step.now);
    (is_looked_at
        && home.had_care(night, |care| care.changes)
        && step.scene().watched_since(home, Span::OPEN) <= night.start)
        .then_some(night)
}

fn look(step: &mut Step) {
    let zone = step.home().zone().clone();
    let tomorrow = Event::Looked { next: zone.next(step.now, LOOKING.start) };
    let Some(night) = last_night(step) else { return step.record(tomorrow) };
    let trips = trips_last_night(step, night);
    if trips.is_none() && zone.time(step.now) < NOON && earlier_nights(step).next().is_some_and(|(age, _)| age == 1) {
        return step.record(Event::Looked { next: step.now + Duration::HOUR });
    }
    let by_doors = [out_at_night(step, night), door_left_open(step, night)];
    let by_doors = by_doors.into_iter().flatten().filter(|_| !was_asked(step.home(), night));
    let found: Vec<_> = more_trips(step, trips).into_iter().chain(by_doors).filter(|one| is_news(step, one)).collect();
    step.record(tomorrow);
    found.iter().for_each(|&finding| step.record(Event::Found(finding)));
    if !found.is_empty() {
        step.tell_all([MemberId::RESIDENT].into_iter().chain(listeners(step.home())), &Topic::Sudden(found));
    }
}

/// Those who see her daily times.
pub(crate) fn listeners(home: &Home) -> Vec<MemberId> {
    let may_see = |id: &MemberId| home.allow(Actor::Member(*id), Right::LookAtTimes).is_ok();
    home.circle.others().into_iter().filter(may_see).collect()
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| {
        let home = step.home();
        let first = home.zone().next(home.sensors.watching_since?, LOOKING.start);
        // One that is further off was set by a clock that has since been put back.
        Some(home.long_view.next_look.filter(|&next| next - step.now <= Duration::hours(25)).unwrap_or(first))
    },
    act: look,
};
