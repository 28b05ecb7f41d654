//! The one rule for what trouble leads to: a question, an alert, a message, or nothing yet.
//!
//! Invariant: no question is opened and no alert is raised except through [`table`]. Its match is
//! exhaustive, so a new trigger does not compile until it has a row, paused and not.

use super::{
    alerts,
    check_in::{self, Patience},
    ladder, pause,
    reason::Reason,
};
use crate::home::{Home, Step, people::rights::Actor};

/// What has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// A silence has outlasted its limit, or she has kept to her bed.
    Stillness,
    /// An outside door opened at night, and nothing followed.
    NightDoor,
    /// An outside door stands open at night.
    DoorOpen,
    /// She says that she is unwell.
    Unwell,
    /// It is the time at which she was told that she would be asked again.
    FollowUp,
    /// A remark had a word of danger in it, and may or may not be a call for help.
    Doubt,
    /// She calls for help.
    Help,
    RaisedByMember,
    /// Her time to answer has run out.
    Unanswered(Urgency),
    MissedDose,
    /// A dose is not logged, and she has not been seen up.
    MissedDoseAbed,
    /// She presses her help button.
    Button,
    /// A sensor reports a fall. It may be wrong.
    Fall,
    /// A smoke alarm sounds. It may be toast.
    Smoke,
    /// Smoke that she cannot answer for: she is out, or it has sounded for five minutes.
    SmokeUnattended,
    /// Gas or carbon monoxide, which can cloud her judgement.
    Gas,
    /// A room that she uses is dangerously cold or hot.
    Climate,
    /// Water, or other trouble with the house and not with her.
    House,
}

/// Whether the watch is on. The day before an erasure counts as a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    On,
    Paused,
    /// Paused, and she is not at home.
    Away,
}

/// What is open. These are the table's columns, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Open {
    Nothing,
    Question,
    Alert,
    /// An alert that someone has taken on.
    Taken,
    /// A question beside an alert.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Urgency {
    Calm,
    Urgent,
}

/// What is done about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Nothing, for as long as this cell holds.
    Wait,
    /// The new question takes the place of any that is open.
    Ask(Patience),
    /// Ask only if there has been movement since the alert, so that this is a new silence.
    AskAnew(Patience),
    /// Ask her whether to tell her family.
    Offer,
    Alert(Urgency),
    /// Add to the open alert, and send it again now.
    Resend(Urgency),
    /// Add to the open alert, to go out with its next turn.
    Mention,
    /// One message to those whom it concerns, with no ladder.
    Tell,
    /// The same, to her alone.
    TellHer,
}

#[rustfmt::skip]
pub(crate) const fn table(trigger: Trigger, watch: Watch, open: Open) -> Move {
    use {Move::*, Patience::*, Trigger::*, Urgency::*, Watch::*};
    let row = match (trigger, watch) {
        //                                  Nothing open    A question      An alert        A taken alert   Both
        (Stillness, On)                 => [Ask(Twice),     Wait,           AskAnew(Twice), AskAnew(Twice), Wait],
        (Stillness, Paused | Away)      => [Wait,           Wait,           Wait,           Wait,           Wait],
        (NightDoor, On)                 => [Ask(Once),      Wait,           AskAnew(Once),  AskAnew(Once),  Wait],
        (NightDoor, Paused | Away)      => [Wait,           Wait,           Wait,           Wait,           Wait],
        (DoorOpen, On)                  => [TellHer,        Wait,           Wait,           Wait,           Wait],
        (DoorOpen, Paused | Away)       => [Wait,           Wait,           Wait,           Wait,           Wait],
        (Unwell, _)                     => [Offer,          Offer,          Offer,          Offer,          Offer],
        (FollowUp, _)                   => [Ask(Twice),     Wait,           Ask(Twice),     Ask(Twice),     Wait],
        (Doubt, _)                      => [Ask(Once),      Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (Help, _)                       => [Alert(Urgent),  Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (RaisedByMember, _)             => [Alert(Urgent),  Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (Unanswered(how), _)            => [Alert(how),     Alert(how),     Resend(how),    Resend(how),    Resend(how)],
        (MissedDose, On | Paused)       => [Tell,           Wait,           Mention,        Tell,           Wait],
        (MissedDose, Away)              => [TellHer,        Wait,           TellHer,        TellHer,        Wait],
        (MissedDoseAbed, On)            => [Ask(Twice),     Wait,           Mention,        Tell,           Wait],
        (MissedDoseAbed, Paused)        => [Tell,           Wait,           Mention,        Tell,           Wait],
        (MissedDoseAbed, Away)          => [TellHer,        Wait,           TellHer,        TellHer,        Wait],
        (Button, _)                     => [Alert(Urgent),  Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (Fall, _)                       => [Ask(Brief),     Ask(Brief),     Ask(Brief),     Ask(Brief),     Ask(Brief)],
        (Smoke, On | Paused)            => [Ask(Brief),     Ask(Brief),     Ask(Brief),     Ask(Brief),     Ask(Brief)],
        (Smoke, Away)                   => [Alert(Urgent),  Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (SmokeUnattended, _)            => [Alert(Urgent),  Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (Gas, _)                        => [Alert(Urgent),  Alert(Urgent),  Resend(Urgent), Resend(Urgent), Resend(Urgent)],
        (Climate, On | Paused)          => [Ask(Twice),     Wait,           Mention,        Mention,        Wait],
        (Climate, Away)                 => [Wait,           Wait,           Wait,           Wait,           Wait],
        (House, _)                      => [Tell,           Tell,           Tell,           Tell,           Tell],
    };
    row[open as usize]
}

fn open(home: &Home) -> Open {
    let is_asking = home.check_ins.open.is_some();
    match alerts::open(home) {
        None if is_asking => Open::Question,
        None => Open::Nothing,
        Some(_) if is_asking => Open::Both,
        Some(alert) if alert.acknowledged.is_some() => Open::Taken,
        Some(_) => Open::Alert,
    }
}

fn watch(step: &Step) -> Watch {
    if step.home().is_watched() {
        return Watch::On;
    }
    if pause::is_away(step) { Watch::Away } else { Watch::Paused }
}

/// What a trigger would lead to now.
pub(crate) fn decide(step: &Step, trigger: Trigger) -> Move {
    let has_moved_since = alerts::open(step.home()).is_some_and(|alert| alert.movement_seen);
    match table(trigger, watch(step), open(step.home())) {
        Move::AskAnew(patience) if has_moved_since => Move::Ask(patience),
        Move::AskAnew(_) => Move::Wait,
        decided => decided,
    }
}

/// Decides, and does whatever concerns a question or an alert. The caller sends a `Tell`, since only
/// it knows what to say, and to whom.
pub(crate) fn report(step: &mut Step, trigger: Trigger, by: Actor, reasons: Vec<Reason>) -> Move {
    let decided = decide(step, trigger);
    match decided {
        Move::Ask(patience) | Move::AskAnew(patience) => check_in::open(step, trigger, reasons, patience),
        Move::Offer => check_in::offer(step),
        Move::Alert(urgency) => ladder::raise(step, by, reasons, urgency),
        Move::Resend(urgency) => ladder::resend(step, by, reasons, urgency),
        Move::Mention => alerts::mention(step, reasons),
        Move::Wait | Move::Tell | Move::TellHer => {}
    }
    decided
}
