//! What each member would be told right now, in the very words.

use schemars::JsonSchema;
use serde::Serialize;
use time::Duration;

use super::{Told, alerts, report, rhythm, sensors, sleep, status};
use crate::{
    home::{
        Step,
        people::{
            circle::{Level, MemberId, Role},
            rights::{Actor, Right},
        },
    },
    present::wording::{Voice, join, life, say},
};

/// In words: about half a minute.
const LONGEST_SPEECH: usize = 80;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sharing {
    pub members: Vec<Shared>,
}

/// What one member hears when they ask about each thing.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Shared {
    pub name: String,
    pub role: Role,
    pub level: Level,
    pub medicines: bool,
    pub emergency_card: bool,
    pub status: String,
    pub sleep: String,
    pub rhythm: String,
    pub alerts: String,
    pub sensors: String,
    pub medications: String,
    pub day: String,
    pub report: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Erasure {
    /// Whether nothing has happened yet, and her yes is awaited.
    pub needs_confirmation: bool,
    pub erase_at: Option<String>,
}

fn shared(step: &Step, id: MemberId) -> Option<Shared> {
    let (member, voice, scene) = (step.home().circle.get(id)?, Voice::of(step, Actor::Member(id)), step.scene());
    let hears = |right, summary: &dyn Fn() -> String| match step.home().allow(voice.reader, right) {
        Ok(()) => voice.labelled(summary()),
        Err(refusal) => voice.refusal(&refusal),
    };
    let today = step.home().zone().date(step.now);
    Some(Shared {
        name: member.name.clone(),
        role: member.role,
        level: member.level,
        medicines: member.medicines,
        emergency_card: member.sees_card(),
        report: match step.home().allow_long_view(voice.reader) {
            Ok(()) => voice.labelled(report::report(&voice, today - Duration::days(report::USUAL_DAYS - 1), today).0),
            Err(refusal) => voice.refusal(&refusal),
        },
        status: hears(Right::Look, &|| status::status(&voice, &scene).0),
        sleep: hears(Right::LookAtTimes, &|| sleep::sleep(&voice, &scene).0),
        rhythm: hears(Right::LookAtTimes, &|| rhythm::rhythm(&voice, &scene).0),
        alerts: hears(Right::Look, &|| alerts::alerts(&voice).0),
        medications: hears(Right::Medicines, &|| super::medicines::medications(&voice).0),
        day: hears(Right::Look, &|| super::day::briefing(&voice, today).0),
        sensors: hears(Right::Look, &|| sensors::sensors(&voice, &scene).0),
    })
}

pub(crate) fn sharing(step: &Step, voice: &Voice, members: &[MemberId]) -> Told<Sharing> {
    let members: Vec<_> = members.iter().filter_map(|&id| shared(step, id)).collect();
    // Members at one level hear the same, so three sentences cover any circle.
    let at_level = |level| {
        let group: Vec<_> = members.iter().filter(|member| member.level == level).collect();
        let (words, names) = (&group.first()?.status, voice.list(group.iter().map(|member| member.name.clone())));
        Some(say!(voice, "sharing-hears", names = names, level = voice.term("level", level), words = words))
    };
    let mut sentences =
        [Level::Rooms, Level::Rhythm, Level::Essentials].into_iter().filter_map(at_level).collect::<Vec<_>>();
    if sentences.len() > 1 && sentences.concat().split(' ').count() > LONGEST_SPEECH {
        sentences.splice(1.., [say!(voice, "sharing-others")]);
    }
    sentences.extend(step.home().profile.emergency_card.as_ref().map(|_| life::card_readers(voice)));
    let summary = join(sentences);
    (if members.is_empty() { say!(voice, "refuse-empty-circle") } else { summary }, Sharing { members })
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Paused {
    /// Empty for one with no end.
    pub until: String,
    /// Whether the summary asks about doses. For a yes, call again with suspend_doses.
    pub asks_about_doses: bool,
}
