//! A labelled test of every channel of everyone in the circle.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    audit::Action,
    channel::{ChannelId, ChannelKind, Via},
    circle::{Circle, MemberId},
    rights::{Actor, Right},
};
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{Duty, Step, message::Topic},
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
    /// `tests` are every channel of everyone, in order.
    Started {
        by: Actor,
        tests: Vec<(MemberId, ChannelKind)>,
        report_at: Timestamp,
    },
    Arrived {
        member: MemberId,
        kind: ChannelKind,
        #[serde(default)]
        channel: Option<ChannelId>,
        arrival: Arrival,
    },
    Reported,
}

/// How one channel did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) member: MemberId,
    pub(crate) channel: ChannelId,
    pub(crate) kind: ChannelKind,
    pub(crate) arrival: Arrival,
}

fn tests(circle: &Circle) -> impl Iterator<Item = Test> {
    circle.everyone().flat_map(|(member, _)| {
        let channels = circle.channels(member);
        channels.map(move |(channel, one)| Test { member, channel, kind: one.kind, arrival: Arrival::Waiting })
    })
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drills {
    pub(crate) count: u32,
    pub(crate) started_at: Option<Timestamp>,
    /// Of the latest drill.
    pub(crate) results: Vec<Test>,
    report: Option<(Timestamp, Actor)>,
}

impl Drills {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp, circle: &Circle) {
        match *event {
            Event::Started { by, report_at, .. } => {
                let results = tests(circle).collect();
                *self = Self { count: self.count + 1, started_at: Some(at), results, report: Some((report_at, by)) };
            }
            Event::Arrived { member, kind, channel, arrival } => {
                let is_meant =
                    |test: &&mut Test| test.member == member && Via { kind, channel }.is(test.channel, test.kind);
                self.results.iter_mut().filter(is_meant).for_each(|test| test.arrival = test.arrival.max(arrival));
            }
            Event::Reported => self.report = None,
        }
    }

    /// Whether the drill that is running has yet to hear back by this channel.
    pub(crate) fn awaits(&self, via: Via) -> bool {
        let is_awaited = |test: &Test| via.is(test.channel, test.kind) && test.arrival != Arrival::Confirmed;
        self.report.is_some() && self.results.iter().any(is_awaited)
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.report.iter_mut().map(|(at, _)| at)
    }
}

pub(crate) fn start(step: &mut Step, actor: Actor) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    step.home().may_promise()?;
    if step.home().drill.report.is_some() {
        return Err(refusal("refuse-drill-running"));
    }
    let circle = step.home().circle.clone();
    let tests: Vec<_> = tests(&circle).map(|test| (test.member, test.kind)).collect();
    if tests.is_empty() {
        return Err(refusal("refuse-no-channels"));
    }
    step.record(Event::Started { by: actor, tests, report_at: step.now + LENGTH });
    step.audit(actor, Action::StartedDrill);
    step.tell_all(circle.everyone().map(|(id, _)| id), &Topic::Drill { drill: step.home().drill.count });
    Ok(())
}

pub(crate) fn arrived(step: &mut Step, drill: u32, member: MemberId, via: Via, arrival: Arrival) {
    if drill == step.home().drill.count {
        step.record(Event::Arrived { member, kind: via.kind, channel: via.channel, arrival });
    }
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| step.home().drill.report.map(|(at, _)| at),
    act: |step| {
        let starter = step.home().drill.report.and_then(|(_, by)| by.member());
        step.record(Event::Reported);
        step.tell_all(starter, &Topic::DrillReport);
    },
};
