//! When a silence has gone on for too long: its learned limit, put off by whatever explains it, up to a ceiling.

use dayrhythm::{Limit, Room, Rule, Sight, View};
use time::Duration;

use super::{
    back_by,
    check_in::Closure,
    reason::{Reason, Silence},
    stillness::{self, Concern},
};
use crate::{
    base::{Span, Timestamp},
    home::{
        Home,
        sensing::scene::{LONG_BLINDNESS, Scene},
    },
};

/// No silence at home, and no outing, goes unasked for longer, counting watched time only.
pub(super) const CEILING: Duration = Duration::hours(12);
const SHORTEST: Duration = Duration::HOUR;
/// Minutes after a door in which movement may still be part of going through it.
const LINGERING: i32 = 15;
const OUTING_CEILING: Duration = Duration::hours(24);
/// A signal this late says little about the present: those after it may be late too.
const STALE: Duration = Duration::minutes(15);
/// Time for late signals to come in, after one has or after the sensors are back.
const SETTLE: Duration = Duration::minutes(10);
/// Past her usual waking, after a night with guests.
const LIE_IN: Duration = Duration::hours(3);
/// A visitor who finds her in bed says nothing about how she is once they have gone.
pub(super) const AFTER_VISIT: Duration = Duration::minutes(30);

/// The last time at which she, or someone with her, showed that she was all right.
pub(super) fn last_word(home: &Home) -> Option<Timestamp> {
    home.check_ins.last_sign.max(home.alerts.0.last().and_then(|alert| alert.ended).map(|(_, at)| at))
}

/// No limit on the present silence ends before this. Working out the real one is half of a signal's cost,
/// and most are followed by another first. `None` where a rule with a shorter limit may apply.
pub(super) fn soonest(home: &Home, scene: &Scene) -> Option<Timestamp> {
    let last = scene.activity.last()?;
    let mut lately = scene.activity.iter().rev().take_while(|signal| last.at.minutes_since(signal.at) <= LINGERING);
    let is_plain = last.room != Room::Bathroom && !lately.any(|signal| signal.room.is_outside_door());
    (is_plain && scene.mats.is_empty() && back_by::due(home, scene).is_none())
        .then(|| Timestamp::of(last.at) + SHORTEST)
}

pub(super) fn concern(home: &Home, scene: &Scene, now: Timestamp) -> Option<Concern> {
    let watched_since = Some(scene.watched_since(home, Span::OPEN)).filter(|&since| since != Span::OPEN)?;
    let unseen = scene.unseen_since(scene.last_activity().unwrap_or(watched_since));
    let view = scene.view(home, &unseen, Span::OPEN);
    let (Some(last), Some(limit)) = (scene.last, stillness::limit(home, scene)) else {
        return Some(never_seen(home, &view, watched_since));
    };

    let has_broken_sensor = unseen.iter().any(|room| !scene.suspect_rooms.contains(room));
    let context = [has_broken_sensor.then_some(Reason::PartlyUnseen), scene.has_stayed_in.then_some(Reason::StayedIn)];
    let mut reckoning = Reckoning {
        home,
        scene,
        view,
        since: last.occurred_at,
        origin: last.occurred_at,
        at: limit.due(),
        context: context.into_iter().flatten().collect(),
        began_by_night: limit.is_by_night_rule(),
        is_seen_at_home: scene.sight == Sight::Motion && unseen.is_empty() && limit.rule != Rule::Outing,
        limit,
    };
    reckoning.allow_for_late_signals(last.received_at);
    reckoning.allow_for_guests();
    reckoning.allow_for_her_word();
    reckoning.allow_for_a_visit(now);
    reckoning.allow_for_an_appointment();
    reckoning.allow_for_unwatched_time(watched_since);
    reckoning.keep_within_the_ceiling();
    reckoning.keep_to_the_time_that_she_gave();
    let reasons = [Reason::Silence(reckoning.limit)].into_iter().chain(reckoning.context).collect();
    Some(Concern { at: reckoning.at, reasons })
}

fn never_seen(home: &Home, view: &View, watched_since: Timestamp) -> Concern {
    let from = last_word(home).map_or(watched_since, |word| word.max(watched_since));
    let at = Timestamp::of(limit_from(home, view, from, Duration::ZERO).ask_at());
    Concern { at, reasons: vec![Reason::NeverSeen { since: watched_since }] }
}

fn limit_from(home: &Home, view: &View, from: Timestamp, at_least: Duration) -> Limit {
    home.days.rhythm.limit_from(from.instant(), at_least.whole_minutes() as i32, view, home.profile.sensitivity)
}

/// The time to ask her, as each step moves it.
struct Reckoning<'a> {
    home: &'a Home,
    scene: &'a Scene,
    view: View<'a>,
    limit: Silence,
    /// Her last activity.
    since: Timestamp,
    /// When the silence is counted from, for the ceiling.
    origin: Timestamp,
    at: Timestamp,
    context: Vec<Reason>,
    began_by_night: bool,
    is_seen_at_home: bool,
}

impl Reckoning<'_> {
    fn put_off_until(&mut self, at: Timestamp) {
        self.at = self.at.max(at);
    }

    fn count_afresh(&mut self, from: Timestamp, at_least: Duration) {
        let fresh = limit_from(self.home, &self.view, from, at_least);
        // The night rules are about the minutes after a signal, and those are over.
        if self.limit.is_by_night_rule() {
            (self.limit.rule, self.limit.minutes) = (fresh.rule, fresh.minutes);
        }
        self.put_off_until(Timestamp::of(fresh.ask_at()));
    }

    fn allow_for_late_signals(&mut self, received_at: Timestamp) {
        if received_at - self.since > STALE {
            self.count_afresh(self.since, Duration::ZERO);
            self.put_off_until(received_at + SETTLE);
        }
    }

    /// Whoever was last about at night, or went out, need not be her. Only her own bed can say that she is up.
    fn allow_for_guests(&mut self) {
        let (home, since) = (self.home, self.since);
        let is_by_her_mat = self.limit.mat.is_some() && self.limit.rule != Rule::NightDoor;
        let is_at_night = self.began_by_night || home.profile.night().contain(home.zone().time(since));
        if home.had_care(Span { start: since, end: since + Duration::SECOND }, |care| care.doors) || is_by_her_mat {
            return;
        }
        if is_at_night {
            let morning = home.zone().outside(Some(home.profile.night()), since) + LIE_IN;
            (self.limit.rule, self.limit.minutes) = (Rule::Ceiling, (morning - since).whole_minutes() as i32);
            (self.at, self.began_by_night) = (morning, false);
        }
    }

    /// Each "fine" in the same silence earns her twice the peace.
    fn allow_for_her_word(&mut self) {
        let Some(word) = last_word(self.home).filter(|&word| word >= self.since) else { return };
        let past = self.home.check_ins.past.iter();
        let answers = past.filter(|past| past.closed_at > self.since && past.outcome == Closure::Fine).count();
        let peace = Duration::HOUR * (1 << answers.min(5));
        self.count_afresh(word, peace);
        self.origin = word;
        if answers == 0 || !self.is_seen_at_home {
            return;
        }
        // She said so without moving, so she is not left for a whole afternoon, or all night in the bathroom.
        let soon = word + peace * 1.5;
        if self.home.zone().outside(Some(self.home.profile.night()), soon) == soon {
            self.at = self.at.min(soon);
        } else if self.began_by_night && answers == 1 {
            self.at = self.at.min(word + peace);
        }
    }

    fn allow_for_a_visit(&mut self, now: Timestamp) {
        let Some(&visit) = self.scene.visits.iter().rfind(|visit| visit.end > self.since && visit.start <= now) else {
            return;
        };
        let was_up = visit.start - self.since < Duration::hours(3);
        if was_up {
            self.count_afresh(visit.end, Duration::ZERO);
        } else {
            self.put_off_until(visit.end + AFTER_VISIT);
        }
        self.context.push(Reason::Visited { until: visit.end });
    }

    fn allow_for_an_appointment(&mut self) {
        if let Some((_, back_by)) = stillness::appointment(self.home, self.scene) {
            self.put_off_until(back_by);
        }
    }

    fn allow_for_unwatched_time(&mut self, watched_since: Timestamp) {
        if watched_since <= self.since {
            return;
        }
        self.count_afresh(watched_since, Duration::ZERO);
        self.context.push(Reason::Unwatched { until: watched_since });
        let resumed = self.home.pause.last_ended.max(self.home.erasure.cancelled_at);
        self.origin = self.origin.max(resumed.unwrap_or(self.since));
    }

    fn keep_to_the_time_that_she_gave(&mut self) {
        if let Some((by, said_at)) =
            back_by::due(self.home, self.scene).zip(self.home.whereabouts.back_by.map(|span| span.start))
        {
            // From a room with no way out she has not gone anywhere.
            let may_have_gone = !matches!(self.limit.room, Room::Bathroom | Room::Bedroom) || self.since < said_at;
            if !may_have_gone && self.at < by {
                return;
            }
            self.at = by;
            self.context.push(Reason::NotBack { by });
        }
    }

    /// Blind time counts toward neither the limit nor the ceiling.
    fn keep_within_the_ceiling(&mut self) {
        let (scene, origin) = (self.scene, self.origin);
        let may_be_out = self.limit.rule == Rule::Outing || scene.sight == Sight::Sparse || scene.is_out();
        // A long night on her mat, or a home whose sensors often miss her, has a longer limit of its own.
        let ceiling = origin + if may_be_out { OUTING_CEILING } else { CEILING.max(self.limit.due() - self.since) };
        let blind = || scene.blind.iter().filter(|span| span.end > origin);
        let brief: Duration = blind().map(|span| span.length()).filter(|&length| length < LONG_BLINDNESS).sum();
        self.at = (self.at + brief).min(ceiling + scene.blind_during(Span { start: origin, end: Span::OPEN }));
        for span in blind() {
            self.put_off_until(span.end + SETTLE.min(span.length()));
        }
    }
}
