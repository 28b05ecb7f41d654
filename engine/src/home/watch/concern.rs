//! When what the sensors show becomes a reason to ask her.

use dayrhythm::{Limit, Rule, Severity, Sight};
use time::Duration;

use super::scene::{LONG_BLINDNESS, Scene};
use crate::{
    Timestamp,
    home::{
        Duty, Home, Step,
        check_in::{self, Outcome},
        circle::MemberId,
        incident::{self, Move, Trigger},
        reason::{Reason, Silence},
        rights::Actor,
    },
    time::Span,
};

/// No silence at home, and no outing, goes unasked for longer, counting watched time only.
const CEILING: Duration = Duration::hours(12);
const OUTING_CEILING: Duration = Duration::hours(24);
/// A signal this late says little about the present: those after it may be late too.
const STALE: Duration = Duration::minutes(15);
/// Time for late signals to come in, after one has or after the sensors are back.
const SETTLE: Duration = Duration::minutes(10);
/// A visitor who finds her in bed says nothing about how she is once they have gone.
const AFTER_VISIT: Duration = Duration::minutes(30);

/// A check-in that will open unless something happens first.
pub(crate) struct Concern {
    pub(crate) at: Timestamp,
    pub(crate) reasons: Vec<Reason>,
}

impl Concern {
    fn trigger(&self) -> Trigger {
        match self.reasons.first() {
            Some(Reason::Silence(Silence { rule: Rule::NightDoor, .. })) => Trigger::NightDoor,
            _ => Trigger::Stillness,
        }
    }
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| next(step).map(|concern| concern.at),
    act: |step| {
        if let Some(concern) = next(step) {
            let reasons = refreshed(step, &concern.reasons);
            incident::report(step, concern.trigger(), Actor::Porchlight, reasons);
        }
    },
};

fn next(step: &Step) -> Option<Concern> {
    let must_wait = |trigger| incident::decide(step, trigger) == Move::Wait;
    if must_wait(Trigger::Stillness) && must_wait(Trigger::NightDoor) {
        return None;
    }
    let (home, scene) = (step.home(), step.scene());
    if scene.blind_since().is_some() {
        return None;
    }
    let mut concerns = [silence(home, &scene, step.now), no_stir(home, &scene), kept_to_bed(home, &scene, step.now)];
    for concern in concerns.iter_mut().flatten() {
        // Whoever is with her can see how she is.
        if let Some(visit) = scene.visits.iter().find(|visit| visit.contains(concern.at.max(step.now))) {
            concern.at = visit.end + AFTER_VISIT;
        }
    }
    concerns.into_iter().flatten().filter(|concern| !must_wait(concern.trigger())).min_by_key(|concern| concern.at)
}

/// The limit on the present silence by the sensors alone. Members' views may rest on this, and
/// never on what she was asked or has answered.
pub(crate) fn limit(home: &Home, scene: &Scene) -> Option<Limit> {
    let unseen = scene.unseen_since(scene.last_activity()?);
    home.days.rhythm.limit(&scene.view(home, &unseen, Span::OPEN), home.profile.sensitivity)
}

/// The appointment that explains the present silence, and by when she should be back. With no sensor
/// on the front door, her last movement before it is taken for her leaving.
pub(crate) fn appointment<'a>(home: &'a Home, scene: &Scene) -> Option<(crate::home::agenda::Occasion<'a>, Timestamp)> {
    let left = scene.last_activity()?;
    let (occasion, back_by) = home.appointment_for(left)?;
    let sees_door = home
        .sensors
        .iter()
        .any(|(id, sensor)| sensor.room() == Some(dayrhythm::Room::FrontDoor) && scene.is_working(id));
    let has_left = if sees_door { dayrhythm::is_outing(&scene.activity) } else { left <= occasion.span.start };
    has_left.then_some((occasion, back_by))
}

/// The last time at which she, or someone with her, showed that she was all right.
fn last_word(home: &Home) -> Option<Timestamp> {
    home.check_ins.last_sign.max(home.alerts.0.last().and_then(|alert| alert.ended).map(|(_, at)| at))
}

fn silence(home: &Home, scene: &Scene, now: Timestamp) -> Option<Concern> {
    let watched_since = Some(scene.watched_since(home, Span::OPEN)).filter(|&since| since != Span::OPEN)?;
    let unseen = scene.unseen_since(scene.last_activity().unwrap_or(watched_since));
    let view = scene.view(home, &unseen, Span::OPEN);
    let afresh = |from: Timestamp, at_least: Duration| {
        let minutes = at_least.whole_minutes() as i32;
        home.days.rhythm.limit_from(from.instant(), minutes, &view, home.profile.sensitivity)
    };
    let (Some(last), Some(mut limit)) = (scene.last, limit(home, scene)) else {
        let from = last_word(home).map_or(watched_since, |word| word.max(watched_since));
        let at = Timestamp::of(afresh(from, Duration::ZERO).ask_at());
        return Some(Concern { at, reasons: vec![Reason::NeverSeen { since: watched_since }] });
    };

    let since = last.occurred_at;
    let ask_at = |limit: &Limit| Timestamp::of(limit.ask_at());
    let mut at = ask_at(&limit);
    let mut context = Vec::from_iter((!unseen.is_empty()).then_some(Reason::PartlyUnseen));
    let is_night_rule = matches!(limit.rule, Rule::NightDoor | Rule::NightBathroom);
    let is_seen_at_home = scene.sight == Sight::Motion && unseen.is_empty() && limit.rule != Rule::Outing;
    // When the silence is counted from, for the ceiling.
    let mut origin = since;
    let mut restart = |from: Timestamp, at_least: Duration| {
        let fresh = afresh(from, at_least);
        // The night rules are about the minutes after a signal, and those are over.
        if matches!(limit.rule, Rule::NightDoor | Rule::NightBathroom) {
            (limit.rule, limit.minutes) = (fresh.rule, fresh.minutes);
        }
        ask_at(&fresh)
    };
    if last.received_at - since > STALE {
        at = at.max(restart(since, Duration::ZERO)).max(last.received_at + SETTLE);
    }
    if let Some(word) = last_word(home).filter(|&word| word >= since) {
        // Each "fine" in the same silence earns her twice the peace.
        let answers =
            home.check_ins.past.iter().filter(|past| past.closed_at > since && past.outcome == Outcome::Fine).count();
        let peace = Duration::HOUR * (1 << answers.min(5));
        at = at.max(restart(word, peace));
        // But she said so without moving, so she is not left for a whole afternoon, or all night in the bathroom.
        let soon = word + peace * 1.5;
        let is_daytime = home.zone().outside(Some(home.profile.night()), soon) == soon;
        if answers > 0 && is_seen_at_home && (is_daytime || is_night_rule && answers == 1) {
            at = at.min(if is_daytime { soon } else { word + peace });
        }
        origin = word;
    }
    if let Some(visit) = scene.visits.iter().rfind(|visit| visit.end > since && visit.start <= now) {
        let was_up = visit.start - since < Duration::hours(3);
        at = at.max(if was_up { restart(visit.end, Duration::ZERO) } else { visit.end + AFTER_VISIT });
        context.push(Reason::Visited { until: visit.end });
    }
    if let Some((_, back_by)) = appointment(home, scene) {
        at = at.max(back_by);
    }
    if watched_since > since {
        at = at.max(restart(watched_since, Duration::ZERO));
        context.push(Reason::Unwatched { until: watched_since });
        origin =
            origin.max([home.pause.last_ended, home.erasure.cancelled_at].into_iter().flatten().max().unwrap_or(since));
    }

    let is_ceiling_a_day =
        limit.rule == Rule::Outing || scene.sight == Sight::Sparse || dayrhythm::is_outing(&scene.activity);
    let ceiling = origin + if is_ceiling_a_day { OUTING_CEILING } else { CEILING };
    let unwatched = scene.blind.iter().filter(|span| span.end > origin);
    let brief: Duration = unwatched.clone().map(|span| span.length()).filter(|&length| length < LONG_BLINDNESS).sum();
    let at = (at + brief).min(ceiling + scene.blind_during(Span { start: origin, end: Span::OPEN }));
    let at = unwatched.map(|span| span.end + SETTLE.min(span.length())).fold(at, Timestamp::max);
    Some(Concern { at, reasons: [Reason::Silence(limit.into())].into_iter().chain(context).collect() })
}

/// Where pets move about only a door speaks for her, and may be slow to. But half a day in which
/// nothing at all stirs is still too long.
fn no_stir(home: &Home, scene: &Scene) -> Option<Concern> {
    let (stir, last) = (scene.last_stir.filter(|_| home.profile.pets)?, scene.activity.last()?);
    let from = last_word(home).map_or(stir, |word| word.max(stir)).max(scene.watched_since(home, Span::OPEN));
    let silence =
        Silence { since: stir, room: last.room, minutes: CEILING.whole_minutes() as i32, rule: Rule::Ceiling };
    (!dayrhythm::is_outing(&scene.activity))
        .then(|| Concern { at: from + CEILING, reasons: vec![Reason::Silence(silence)] })
}

/// A routine question: once a day at most, and never in her quiet hours.
fn kept_to_bed(home: &Home, scene: &Scene, now: Timestamp) -> Option<Concern> {
    let today = home.zone().rhythm_day(now);
    let morning = home.zone().day_start(today);
    let unseen = scene.unseen_since(morning);
    let at = Timestamp::of(home.days.rhythm.kept_to_bed_at(&scene.view(home, &unseen, Span::OPEN), now.instant())?);
    let is_settled = |past: &check_in::Past| {
        let was_about_this = past.reasons.contains(&Reason::KeptToBed) && past.opened_at >= morning;
        was_about_this || past.outcome != Outcome::Withdrawn && past.closed_at >= at - Duration::hours(3)
    };
    let at = home.outside_quiet_hours(MemberId::RESIDENT, at.max(now));
    let applies = !home.check_ins.past.iter().any(is_settled) && home.zone().rhythm_day(at) == today;
    applies.then(|| Concern { at, reasons: vec![Reason::KeptToBed] })
}

/// The reasons, with the markers and doses that bear on them as they stand now.
pub(in crate::home) fn refreshed(step: &Step, reasons: &[Reason]) -> Vec<Reason> {
    let (home, scene) = (step.home(), step.scene());
    let unseen = scene.unseen_since(home.zone().day_start(home.zone().rhythm_day(step.now)));
    let deviations = home.days.rhythm.deviations(&scene.view(home, &unseen, Span::OPEN), step.now.instant());
    let is_missing = |d: &dayrhythm::Deviation| {
        d.marker.cap() == Severity::Concerning && matches!(d.seen, dayrhythm::Seen::NotBy(_))
    };
    let markers = deviations.into_iter().filter(is_missing).map(|deviation| Reason::Marker(deviation.into()));
    let doses = Some(crate::home::medicines::due::overdue(home, step.now)).filter(|slots| !slots.is_empty());
    let lasting = reasons.iter().filter(|reason| !matches!(reason, Reason::Marker(_) | Reason::DosesNotLogged(_)));
    lasting.cloned().chain(markers).chain(doses.map(Reason::DosesNotLogged)).collect()
}
