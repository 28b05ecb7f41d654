//! Sudden change in her nights. Each morning last night is looked at, and what is new is told once, calmly.

use dayrhythm::{Day, Marker};
use time::Duration;

use super::{Event, Finding, nights};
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
const EVENING: WallTime = WallTime::new(18, 0);
/// When nobody puts the bins out.
const SMALL_HOURS: Hours = Hours { start: WallTime::new(0, 30), end: WallTime::new(5, 0) };
const OUTSIDE_FOR: Duration = Duration::minutes(4);
/// She has heard of it by then, and has not shut it.
const NOT_SHUT_FOR: Duration = Duration::minutes(45);
const LEFT_OPEN_FOR: Duration = Duration::hours(3);
/// What has been found this lately is no change.
const STILL_KNOWN: Duration = Duration::days(14);

/// Unless she is up this much more again, on other nights.
const MUCH_MORE: f32 = 1.4;
const OTHER_NIGHTS: Duration = Duration::hours(70);

impl Home {
    pub(super) fn notices_change(&self, now: Timestamp) -> bool {
        self.care(now).changes && self.is_watched() && self.profile.switches.long_view
    }
}

fn trips_last_night(step: &Step, night: Span) -> Option<f32> {
    let (home, scene) = (step.home(), step.scene());
    if let Some(count) = nights::times_up(home, &scene, home.zone().date(step.now)) {
        return Some(count.into());
    }
    let unseen = scene.unseen_since(night.start);
    let view = scene.view(home, &unseen, Span::OPEN);
    let markers = Day::markers_so_far(home.zone().rhythm_day(step.now), &view, step.now.instant());
    markers.get(&Marker::NightTrips).map(|&trips| trips as f32)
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

/// One that was found open, and that stayed so. Gives since when.
fn door_left_open(step: &Step, night: Span, least: Duration) -> Option<Timestamp> {
    let home = step.home();
    let asleep = Span { start: home.zone().next(night.start, home.profile.bedtime), ..night };
    let noted = home.long_view.doors_noted.iter().filter(|(_, since)| step.now - **since < Duration::DAY);
    let mut openings = noted.map(|(&id, &since)| open_door::opening(home, id, since));
    openings.find(|open| open.overlap(asleep) >= least).map(|open| open.start)
}

/// If she was asked in the night, then either she was fine and nobody is told, or they know.
fn was_asked(home: &Home, night: Span) -> bool {
    let asked = home.check_ins.past.iter().map(|past| past.opened_at);
    asked.chain(home.alerts.0.last().map(|alert| alert.raised_at)).any(|at| night.contains(at))
}

fn is_news(step: &Step, finding: &Finding) -> bool {
    let mut lately = step.home().long_view.told.iter().rev().take_while(|(at, _)| step.now - *at < STILL_KNOWN);
    lately.all(|&(at, old)| match (old, *finding) {
        (Finding::NightTrips { lately: was, .. }, Finding::NightTrips { lately, .. }) => {
            step.now - at >= OTHER_NIGHTS && lately >= was * MUCH_MORE
        }
        _ => std::mem::discriminant(&old) != std::mem::discriminant(finding),
    })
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

/// Not before she is usually up.
fn next_look(home: &Home, after: Timestamp) -> Timestamp {
    home.zone().next(after, LOOKING.start.max(home.profile.waking))
}

fn look(step: &mut Step) {
    step.record(Event::Looked { next: next_look(step.home(), step.now) });
    let Some(night) = last_night(step) else { return };
    let trips = nights::more_trips(step.home(), step.home().zone().date(step.now), trips_last_night(step, night));
    let is_first_open_door = step.home().long_view.open_nights(step.now) == 0;
    let open = door_left_open(step, night, LEFT_OPEN_FOR).filter(|_| is_first_open_door);
    let by_doors = [out_at_night(step, night), open.map(|since| Finding::DoorOpen { since })];
    let by_doors = by_doors.into_iter().flatten().filter(|_| !was_asked(step.home(), night));
    let (found, known): (Vec<_>, Vec<_>) = trips.into_iter().chain(by_doors).partition(|one| is_news(step, one));
    for again in known.into_iter().filter(|one| matches!(one, Finding::OutAtNight { .. })) {
        step.record(Event::FoundAgain(again));
    }
    if door_left_open(step, night, NOT_SHUT_FOR).is_some() {
        step.record(Event::DoorStayedOpen);
    }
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
        let first = next_look(home, home.sensors.watching_since?);
        // One that is further off was set by a clock that has since been put back.
        Some(home.long_view.next_look.filter(|&next| next - step.now <= Duration::hours(25)).unwrap_or(first))
    },
    act: look,
};
