//! The keyboard that stays on show in a chat.
//!
//! A key arrives as its label, perhaps from a keyboard that has since been replaced. So each label has one meaning.

use super::threads;
use crate::{
    home::{
        Step,
        people::{
            channel::Via,
            circle::MemberId,
            contact,
            rights::{Actor, Right},
        },
        safety::{
            alerts::{Alert, Ending},
            answer,
            check_in::Question,
            homecoming, outcome,
        },
    },
    language::reader::heard::*,
    present::wording::{OUTCOMES, Voice, say},
};

/// What a key is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Matter {
    HowSheIs,
    Alert,
    Homecoming,
    Drill,
    Herself,
    Offer,
    Doses,
    Pause,
    Erasure,
    NewChannels,
    Outcome,
}

/// Its sentence, and the digit that it stands for.
type Key = (&'static str, &'static str);
type Row = (Matter, &'static [Key]);

const DRILL: Row = (Matter::Drill, &[("button-drill", ARRIVED)]);
const HERS: &[Row] = &[
    (Matter::Offer, &[("button-tell", TELL), ("button-do-not-tell", DO_NOT_TELL)]),
    (Matter::Herself, &[("button-fine", FINE), ("button-help", HELP)]),
    (Matter::Doses, &[("button-log", LOG), ("button-snooze", SNOOZE)]),
    (Matter::Pause, &[("button-resume", HOME_AGAIN)]),
    (Matter::Erasure, &[("button-keep-data", KEEP_DATA)]),
    (Matter::NewChannels, &[("button-keep-channels", TELL), ("button-refuse-channels", DO_NOT_TELL)]),
    DRILL,
];
const A_MEMBERS: &[Row] = &[
    (Matter::HowSheIs, &[("button-how-is-she", HER_DAY)]),
    (Matter::Alert, &[("button-take", ON_IT), ("button-reached", REACHED)]),
    (Matter::Outcome, OUTCOMES),
    (Matter::Homecoming, &[("button-she-is-home", HOME_AGAIN), ("button-someone-else", SOMEONE_ELSE)]),
    DRILL,
];

fn rows(member: MemberId) -> impl Iterator<Item = &'static Row> {
    if member == MemberId::RESIDENT { HERS } else { A_MEMBERS }.iter()
}

fn awaits_outcome(step: &Step, member: MemberId, alert: &Alert) -> bool {
    let (home, by) = (step.home(), Actor::Member(member));
    let has_reached_her = alert.ended.is_some_and(|(how, _)| how == Ending::Reached { by });
    has_reached_her && alert.outcome.is_none()
        || outcome::wants_a_pause(home, alert.id, step.now) && home.allow(by, Right::Arrange).is_ok()
}

fn is_on_show(step: &Step, member: MemberId, via: Via, matter: Matter) -> bool {
    let home = step.home();
    match matter {
        Matter::HowSheIs | Matter::Alert | Matter::Herself => true,
        Matter::Homecoming => homecoming::is_waiting(home, None) && home.circle.family().contains(&member),
        Matter::Drill => home.drill.awaits(via),
        Matter::Offer => answer::question(home) == Some(Question::OfferToTell),
        Matter::Doses => threads::is_dose_awaited(step),
        Matter::Pause => home.pause.current.is_some(),
        Matter::NewChannels => home.channel_changes.fresh(step.now).next().is_some(),
        Matter::Outcome => outcome::last_ended(home, step.now).is_some_and(|alert| awaits_outcome(step, member, alert)),
        Matter::Erasure => home.erasure.has_stopped_care(),
    }
}

/// Its rows of labels. None for a chat that is no longer a channel.
pub(crate) fn keyboard(step: &Step, member: MemberId, via: Via) -> Vec<Vec<String>> {
    let is_a_channel = contact::meant(&step.home().circle, member, via).next().is_some();
    let voice = Voice::of(step, Actor::Member(member));
    let shown = rows(member).filter(|(matter, _)| is_a_channel && is_on_show(step, member, via, *matter));
    shown.map(|(_, keys)| keys.iter().map(|(label, _)| say!(voice, label)).collect()).collect()
}

/// What these words are about, and their digit, if they are a key's label.
pub(super) fn pressed(step: &Step, member: MemberId, words: &str) -> Option<(Matter, &'static str)> {
    let voice = Voice::of(step, Actor::Member(member));
    let mut keys = rows(member).flat_map(|(matter, keys)| keys.iter().map(move |key| (*matter, key)));
    keys.find(|(_, (label, _))| say!(voice, label) == words).map(|(matter, (_, digit))| (matter, *digit))
}
