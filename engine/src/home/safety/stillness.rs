//! When what the sensors show becomes a reason to ask her.

use dayrhythm::{RestRule, Rule, Severity, Sight};
use time::Duration;

use super::{
    check_in::{self, Closure},
    incident::{self, Move, Trigger},
    night_stays,
    reason::{ByMat, Reason, Silence},
    silence::{self, AFTER_VISIT, CEILING, last_word},
    stays::{self, Spot},
};
use crate::{
    base::{Span, Timestamp},
    home::{
        Duty, Home, Step,
        people::{circle::MemberId, rights::Actor},
        sensing::scene::Scene,
    },
};

/// From the front door, if she has not gone through it.
const INSIDE_THE_DOOR: i32 = 60;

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
    due: |step| {
        let Some(soonest) = silence::soonest(step.home(), &step.scene()).filter(|&at| step.now < at) else {
            return next(step, true).map(|concern| concern.at);
        };
        let due = next(step, false).map_or(soonest, |concern| concern.at.min(soonest));
        debug_assert!(next(step, true).is_none_or(|concern| due <= concern.at), "she would be asked late");
        Some(due)
    },
    act: |step| {
        if let Some(concern) = next(step, true) {
            let reasons = refreshed(step, &concern.reasons);
            incident::report(step, concern.trigger(), Actor::Porchlight, reasons);
        }
    },
};

fn next(step: &Step, weighs_the_silence: bool) -> Option<Concern> {
    let must_wait = |trigger| incident::decide(step, trigger) == Move::Wait;
    if must_wait(Trigger::Stillness) && must_wait(Trigger::NightDoor) {
        return None;
    }
    let (home, scene) = (step.home(), step.scene());
    if scene.blind_since().is_some() {
        return None;
    }
    let mut concerns = [
        weighs_the_silence.then(|| silence::concern(home, &scene, step.now)).flatten(),
        no_stir(home, &scene),
        kept_to_bed(home, &scene, step.now),
        stays::concern(home, &scene),
        night_stays::concern(home, &scene),
    ];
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
pub(crate) fn limit(home: &Home, scene: &Scene) -> Option<Silence> {
    let unseen = scene.unseen_since(scene.last_activity()?);
    let found =
        home.days.rests.limit(&home.days.rhythm, &scene.view(home, &unseen, Span::OPEN), home.profile.sensitivity)?;
    let (limit, mat) = (found.limit, found.rule.and_then(|rule| by_mat(scene, rule)));
    let silence =
        Silence { since: Timestamp::of(limit.since), room: limit.room, minutes: limit.minutes, rule: limit.rule, mat };
    if scene.has_stayed_in && silence.minutes > INSIDE_THE_DOOR {
        return Some(Silence { minutes: INSIDE_THE_DOOR, rule: Rule::Stillness, ..silence });
    }
    Some(silence)
}

fn by_mat(scene: &Scene, rule: RestRule) -> Option<ByMat> {
    let rest = scene.rests.last();
    Some(match rule {
        RestRule::On(mat) => ByMat::On { spot: Spot::of(mat), since: Timestamp::of(rest?.start) },
        RestRule::OutOfBed => ByMat::OutOfBed { since: Timestamp::of(rest?.end?) },
        _ => ByMat::Off,
    })
}

/// The appointment that explains the present silence, and by when she should be back. With no sensor
/// on the front door, her last movement before it is taken for her leaving.
pub(crate) fn appointment<'a>(
    home: &'a Home,
    scene: &Scene,
) -> Option<(crate::home::daily::agenda::Occasion<'a>, Timestamp)> {
    let left = scene.last_activity()?;
    let (occasion, back_by) = home.appointment_for(left)?;
    let sees_door = home
        .sensors
        .iter()
        .any(|(id, sensor)| sensor.room() == Some(dayrhythm::Room::FrontDoor) && scene.is_working(id));
    let has_left = if sees_door { scene.is_out() } else { left <= occasion.span.start };
    has_left.then_some((occasion, back_by))
}

/// Where pets move about only a door speaks for her, and may be slow to. But half a day in which
/// nothing at all stirs is still too long.
fn no_stir(home: &Home, scene: &Scene) -> Option<Concern> {
    let (stir, last) = (
        scene.last_stir.filter(|_| home.profile.pets && scene.sight != Sight::Motion && scene.rest().is_none())?,
        scene.activity.last()?,
    );
    let from = last_word(home).map_or(stir, |word| word.max(stir)).max(scene.watched_since(home, Span::OPEN));
    let silence = Silence {
        since: stir,
        room: last.room,
        minutes: CEILING.whole_minutes() as i32,
        rule: Rule::Ceiling,
        mat: None,
    };
    (!scene.is_out()).then(|| Concern { at: from + CEILING, reasons: vec![Reason::Silence(silence)] })
}

/// A routine question: once a day at most, and never in her quiet hours.
fn kept_to_bed(home: &Home, scene: &Scene, now: Timestamp) -> Option<Concern> {
    let today = home.zone().rhythm_day(now);
    let morning = home.zone().day_start(today);
    let unseen = scene.unseen_since(morning);
    let at = Timestamp::of(home.days.rhythm.kept_to_bed_at(&scene.view(home, &unseen, Span::OPEN), now.instant())?);
    let is_settled = |past: &check_in::Past| {
        let was_about_this = past.reasons.contains(&Reason::KeptToBed) && past.opened_at >= morning;
        was_about_this || past.outcome != Closure::Withdrawn && past.closed_at >= at - Duration::hours(3)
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
    // "She has not got up" would gainsay it.
    let is_out_of_bed = reasons.iter().any(Reason::is_out_of_bed);
    let markers = deviations
        .into_iter()
        .filter(|one| is_missing(one) && !is_out_of_bed)
        .map(|deviation| Reason::Marker(deviation.into()));
    let doses = Some(crate::home::daily::medicines::due::overdue(home, step.now)).filter(|slots| !slots.is_empty());
    let lasting = reasons.iter().filter(|reason| !matches!(reason, Reason::Marker(_) | Reason::DosesNotLogged(_)));
    lasting.cloned().chain(markers).chain(doses.map(Reason::DosesNotLogged)).collect()
}
