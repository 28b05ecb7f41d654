//! An answer that has waited at its service, through an outage, must not act on what has happened since it was given.

use time::Duration;

use super::{
    alerts::{self, Alert},
    homecoming,
    reason::Reason,
};
use crate::{
    base::Timestamp,
    home::{
        Home, Step,
        message::{Message, Topic},
        people::circle::MemberId,
    },
};

/// As long as both asks of a question, and a little more. An older "I'm fine" says nothing of how she is now.
const HER_WORD_HOLDS: Duration = Duration::minutes(45);

/// Whether an alert came only of her not answering a question that she had been asked by then.
fn is_for_silence_after(home: &Home, alert: &Alert, given_at: Timestamp) -> bool {
    let was_asked =
        alert.question.is_some() && home.check_ins.past.last().is_some_and(|past| past.opened_at <= given_at);
    let is_news = |reason: &Reason| match reason {
        Reason::Hazard { at, .. } | Reason::Unwell { at } => *at > given_at,
        other => matches!(other, Reason::Help { .. } | Reason::RaisedBy(_)),
    };
    was_asked && !alert.reasons.iter().any(is_news)
}

fn is_her_word_overtaken(step: &Step, given_at: Timestamp) -> bool {
    let home = step.home();
    let question = home.check_ins.open.as_ref().map(|open| open.opened_at);
    let alert = alerts::open(home).filter(|alert| !is_for_silence_after(home, alert, given_at));
    let began = [question, home.check_ins.last_unwell, alert.map(|alert| alert.renewed_at)];
    step.now - given_at > HER_WORD_HOLDS || began.into_iter().flatten().any(|at| at > given_at)
}

/// Whether an answer to `message` was given before what it would now act on began.
pub(crate) fn is_overtaken(step: &Step, message: &Message, given_at: Timestamp) -> bool {
    let home = step.home();
    let began = match message.topic {
        Topic::Drill { .. } => home.drill.started_at,
        Topic::IsSheHome { .. } => home.pause.resume_at.map(|at| at - homecoming::TIME_TO_OBJECT),
        Topic::BackDuringPause => home.pause.current.map(|pause| pause.start),
        Topic::ErasureRequested { .. } | Topic::NewChannels { .. } | Topic::Hello { .. } => None,
        Topic::WhatHappened { .. } | Topic::AlertEnded { .. } if message.to != MemberId::RESIDENT => None,
        _ if message.to == MemberId::RESIDENT => return is_her_word_overtaken(step, given_at),
        _ => alerts::open(home).map(|alert| alert.renewed_at),
    };
    began.is_some_and(|at| at > given_at)
}
