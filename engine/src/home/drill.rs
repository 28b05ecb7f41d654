//! A labelled test of every channel of everyone in the circle.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    Duty, Step,
    audit::Action,
    channel::ChannelKind,
    circle::MemberId,
    message::Topic,
    rights::{Actor, Right},
};
use crate::{
    Timestamp,
    error::{Refusal, refusal},
};

const LENGTH: Duration = Duration::minutes(5);

/// How far a test message got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Waiting,
    Failed,
    /// It rang or was sent, and nothing shows that it arrived.
    Unconfirmed,
    /// The service took it. Only a person can say that it was noticed.
    Delivered,
    Confirmed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Started { by: Actor, tests: Vec<(MemberId, ChannelKind)>, report_at: Timestamp },
    Arrived { member: MemberId, kind: ChannelKind, arrival: Arrival },
    Reported,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drills {
    pub(crate) count: u32,
    pub(crate) started_at: Option<Timestamp>,
    /// Of the latest drill.
    pub(crate) results: Vec<(MemberId, ChannelKind, Arrival)>,
    report: Option<(Timestamp, Actor)>,
}

impl Drills {
    pub(super) fn apply(&mut self, event: &Event, at: Timestamp) {
        match event {
            Event::Started { by, tests, report_at } => {
                let results = tests.iter().map(|&(member, kind)| (member, kind, Arrival::Waiting)).collect();
                *self = Self { count: self.count + 1, started_at: Some(at), results, report: Some((*report_at, *by)) };
            }
            Event::Arrived { member, kind, arrival } => {
                for result in self.results.iter_mut().filter(|result| (result.0, result.1) == (*member, *kind)) {
                    result.2 = result.2.max(*arrival);
                }
            }
            Event::Reported => self.report = None,
        }
    }

    /// Whether the drill that is running has yet to hear back by this channel.
    pub(crate) fn awaits(&self, member: MemberId, kind: ChannelKind) -> bool {
        self.report.is_some()
            && self.results.iter().any(|&(to, by, arrival)| (to, by) == (member, kind) && arrival != Arrival::Confirmed)
    }

    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.report.iter_mut().map(|(at, _)| at)
    }
}

pub(crate) fn start(step: &mut Step, actor: Actor) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    if step.home().drill.report.is_some() {
        return Err(refusal("refuse-drill-running"));
    }
    let circle = step.home().circle.clone();
    let tests: Vec<_> = circle.everyone().flat_map(|(id, m)| m.channels.iter().map(move |c| (id, c.kind))).collect();
    if tests.is_empty() {
        return Err(refusal("refuse-no-channels"));
    }
    step.record(Event::Started { by: actor, tests, report_at: step.now + LENGTH });
    step.audit(actor, Action::StartedDrill);
    step.tell_all(circle.everyone().map(|(id, _)| id), &Topic::Drill { drill: step.home().drill.count });
    Ok(())
}

pub(crate) fn arrived(step: &mut Step, drill: u32, member: MemberId, kind: ChannelKind, arrival: Arrival) {
    if drill == step.home().drill.count {
        step.record(Event::Arrived { member, kind, arrival });
    }
}

pub(super) const DUTY: Duty = Duty {
    due: |step| step.home().drill.report.map(|(at, _)| at),
    act: |step| {
        let starter = step.home().drill.report.and_then(|(_, by)| by.member());
        step.record(Event::Reported);
        step.tell_all(starter, &Topic::DrillReport);
    },
};
