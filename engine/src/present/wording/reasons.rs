//! Reasons, at each sharing level: no times below `rhythm`, and no rooms below `rooms`.

use dayrhythm::{Room, Rule};

use super::{Voice, departure, join, say};
use crate::home::{
    people::circle::Level,
    safety::reason::{Reason, Silence},
    sensing::sensors::SensorKind,
};

/// "in the kitchen", "at the front door".
pub(crate) fn place(voice: &Voice, room: Room) -> String {
    say!(voice, format!("place-{room}"))
}

pub(crate) fn reasons(voice: &Voice, reasons: &[Reason]) -> Vec<String> {
    let mut worded: Vec<_> = reasons.iter().filter_map(|one| reason(voice, one)).collect();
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
        Reason::Visited { .. } | Reason::StirredOnly { .. } => return None,
    })
}

fn silence(voice: &Voice, silence: &Silence) -> String {
    let (since, span) = (voice.moment(silence.since), voice.span(silence.minutes));
    match (silence.rule, voice.level) {
        (Rule::Outing, Level::Essentials) => say!(voice, "reason-out-plain"),
        (Rule::NightDoor, Level::Essentials) => say!(voice, "reason-night-door-plain"),
        (_, Level::Essentials) => say!(voice, "reason-still-plain"),
        (Rule::Outing, _) => say!(voice, "reason-out", since = since),
        (Rule::NightDoor, Level::Rhythm) => say!(voice, "reason-night-door", since = since),
        (rule, level) => {
            let home = voice.home;
            let sees_movement = !home.profile.pets
                && home.sensors.iter().any(|(_, s)| s.kind == SensorKind::Motion && s.room().is_some());
            let sign = if sees_movement { "movement" } else { "door" };
            let last = match level {
                Level::Rooms => {
                    say!(voice, "reason-still-room", sign = sign, since = since, place = place(voice, silence.room))
                }
                _ => say!(voice, "reason-still", sign = sign, since = since),
            };
            join([last, say!(voice, format!("rule-{rule}"), span = span)])
        }
    }
}
