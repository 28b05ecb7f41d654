//! Reasons, at each sharing level: no times below `rhythm`, and no rooms below `rooms`.

use dayrhythm::{Room, Rule};

use super::{Voice, departure, hazards, join, say};
use crate::home::{
    people::circle::Level,
    safety::{
        reason::{ByMat, Reason, Silence},
        stays::Spot,
    },
};

/// "in the kitchen", "at the front door".
pub(crate) fn place(voice: &Voice, room: Room) -> String {
    say!(voice, format!("place-{room}"))
}

pub(crate) fn reasons(voice: &Voice, reasons: &[Reason]) -> Vec<String> {
    // Such a limit is a fixed one, or her own, and says nothing of her habits.
    let is_no_habit = |silence: &Silence| {
        reasons.iter().any(|one| {
            *one == Reason::StayedIn || matches!(one, Reason::NotBack { .. }) && silence.rule != Rule::Outing
        })
    };
    let word = |one: &Reason| match one {
        Reason::Silence(silence) if is_no_habit(silence) && voice.level >= Level::Rhythm => {
            Some(what_was_seen(voice, silence))
        }
        one => reason(voice, one),
    };
    let mut worded: Vec<_> = reasons.iter().filter_map(word).collect();
    worded.dedup();
    worded
}

fn reason(voice: &Voice, reason: &Reason) -> Option<String> {
    let has_times = voice.level >= Level::Rhythm;
    Some(match reason {
        Reason::Silence(silence) => self::silence(voice, silence),
        Reason::NeverSeen { since } if has_times => say!(voice, "reason-never-seen", since = voice.moment(*since)),
        Reason::NotUp { since } if has_times => {
            say!(voice, "reason-still", sign = "movement", since = voice.moment(*since))
        }
        Reason::DosesNotLogged(slots) => {
            let slots = Some(voice.home.medicines.still_unsettled(slots))
                .filter(|slots| !slots.is_empty() && voice.may(crate::home::people::rights::Right::Medicines))?;
            say!(voice, "doses-not-logged", doses = voice.doses(&slots))
        }
        Reason::NotUp { .. } | Reason::NeverSeen { .. } => say!(voice, "reason-still-plain"),
        Reason::Unwatched { until } if has_times => say!(voice, "reason-unwatched", until = voice.moment(*until)),
        Reason::Unwatched { .. } => say!(voice, "reason-unwatched-plain"),
        Reason::Visited { until } if has_times => say!(voice, "reason-visited", until = voice.moment(*until)),
        Reason::NotBack { by } if has_times => say!(voice, "reason-not-back", by = voice.moment(*by)),
        Reason::NotBack { .. } => say!(voice, "reason-not-back-plain"),
        Reason::PartlyUnseen => say!(voice, "reason-partly-unseen"),
        Reason::KeptToBed if voice.level == Level::Rooms => say!(voice, "reason-kept-to-bed-rooms"),
        Reason::KeptToBed => say!(voice, "reason-kept-to-bed"),
        Reason::Marker(found) => departure(voice, found)?,
        Reason::StirredOnly { at } if has_times => say!(voice, "reason-stirred", at = voice.moment(*at)),
        Reason::Unwell { at } if has_times => say!(voice, "reason-unwell", at = voice.moment(*at)),
        Reason::Unwell { .. } => say!(voice, "reason-unwell-plain"),
        Reason::Help { fell, words, again } => {
            // Her words may name a room or a medicine.
            let sees_all = voice.level == Level::Rooms
                && voice.reader.member().and_then(|id| voice.home.circle.get(id)).is_none_or(|m| m.medicines);
            let quoted = words.as_ref().filter(|_| sees_all).map(|words| say!(voice, "reason-words", words = words));
            let asked =
                (*again || !*fell).then(|| say!(voice, if *again { "reason-help-again" } else { "reason-help" }));
            join(asked.into_iter().chain(fell.then(|| say!(voice, "reason-fell"))).chain(quoted))
        }
        Reason::SoundedWrong => say!(voice, "reason-sounded-wrong"),
        Reason::RaisedBy(by) => say!(voice, "reason-raised-by", by = voice.actor(*by)),
        Reason::NoAnswer { asks } => say!(voice, "reason-no-answer", asks = *asks),
        Reason::NotUnderstood => say!(voice, "reason-not-understood"),
        Reason::NotReached => say!(voice, "reason-not-reached"),
        Reason::StayedIn if has_times => say!(voice, "reason-stayed-in"),
        Reason::LongStay { spot, since } if voice.level == Level::Rooms => {
            say!(voice, "reason-stay", spot = voice.term("spot", spot), since = voice.moment(*since))
        }
        Reason::LongStay { since, .. } if has_times => {
            say!(voice, "reason-stay-somewhere", since = voice.moment(*since))
        }
        Reason::UpAtNight { since, room } if voice.level == Level::Rooms => {
            say!(voice, "reason-up-room", left = voice.moment(*since), place = place(voice, *room))
        }
        Reason::UpAtNight { since, .. } if has_times => say!(voice, "reason-up", left = voice.moment(*since)),
        Reason::LongStay { .. } | Reason::UpAtNight { .. } => say!(voice, "reason-stay-plain"),
        Reason::Hazard { hazard, sensor, at } => hazards::reason(voice, *hazard, *sensor, *at),
        Reason::StillSounding => say!(voice, "reason-still-sounding"),
        Reason::Climate(spell) => hazards::spell(voice, spell),
        Reason::SaidFine => say!(voice, "reason-said-fine"),
        Reason::StayedIn | Reason::Visited { .. } | Reason::StirredOnly { .. } => return None,
    })
}

fn silence(voice: &Voice, silence: &Silence) -> String {
    let since = voice.moment(silence.since);
    match (silence.rule, voice.level) {
        (Rule::Outing, Level::Essentials) => say!(voice, "reason-out-plain"),
        (Rule::NightDoor, Level::Essentials) => say!(voice, "reason-night-door-plain"),
        (_, Level::Essentials) => say!(voice, "reason-still-plain"),
        (Rule::Outing, _) => say!(voice, "reason-out", since = since),
        (Rule::NightDoor, Level::Rhythm) => say!(voice, "reason-night-door", since = since),
        _ => join([what_was_seen(voice, silence), why_it_is_long(voice, silence)]),
    }
}

fn what_was_seen(voice: &Voice, silence: &Silence) -> String {
    let home = voice.home;
    let sees_movement = home.sensors.iter().any(|(_, sensor)| {
        (sensor.kind.watches_a_room() || sensor.kind.is_mat()) && sensor.room().is_some() && !home.is_suspect(sensor)
    });
    let sign = if sees_movement || silence.mat.is_some() { "movement" } else { "door" };
    let (since, place) = (voice.moment(silence.since), place(voice, silence.room));
    let has_rooms = voice.level == Level::Rooms;
    match silence.mat {
        Some(ByMat::OutOfBed { since: left }) if left == silence.since => {
            say!(voice, "reason-mat-alone", left = voice.moment(left))
        }
        Some(ByMat::OutOfBed { since: left }) if has_rooms => {
            say!(voice, "reason-out-of-bed-room", left = voice.moment(left), place = place, since = since)
        }
        Some(ByMat::OutOfBed { since: left }) => {
            say!(voice, "reason-out-of-bed", left = voice.moment(left), since = since)
        }
        Some(ByMat::On { spot, since: from }) if has_rooms => join([
            say!(voice, "reason-stay", spot = voice.term("spot", spot), since = voice.moment(from)),
            if voice.moment(from) == since {
                String::new()
            } else {
                say!(voice, "reason-still", sign = sign, since = since)
            },
        ]),
        _ if has_rooms => say!(voice, "reason-still-room", sign = sign, since = since, place = place),
        _ => say!(voice, "reason-still", sign = sign, since = since),
    }
}

fn why_it_is_long(voice: &Voice, silence: &Silence) -> String {
    let span = voice.span_passed(silence.minutes);
    match silence.mat {
        Some(ByMat::OutOfBed { .. }) => String::new(),
        Some(ByMat::On { spot: Spot::Bed, .. }) => say!(voice, "rule-in-bed"),
        Some(ByMat::On { .. }) => say!(voice, "rule-resting"),
        Some(ByMat::Off) if silence.rule == Rule::Stillness => say!(voice, "rule-off-mats", span = span),
        _ => say!(voice, format!("rule-{}", silence.rule), span = span),
    }
}
