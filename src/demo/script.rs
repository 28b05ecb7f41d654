//! The demo's scenarios: what the sensors report, and what she says.

use anyhow::Result;
use porchlight_engine::{Medication, Timestamp};
use ring_sandbox::{Device, Event, Kind, Webhook};
use time::{Duration, Time, macros::time};

use super::{Demo, homes::Home};
use crate::backtest::kinds::Signal;

const MEDICINE: &str = "metformin";
const BED: &str = "Bed mat";
const ALARM: &str = "Smoke alarm";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scenario {
    /// One that Ring's sensors alone can tell.
    Ring(ring_sandbox::Scenario),
    NightFall,
    Smoke,
}

impl Scenario {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        ring_sandbox::Scenario::ALL.map(Self::Ring).into_iter().chain([Self::NightFall, Self::Smoke])
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().find(|scenario| scenario.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Ring(scenario) => scenario.name(),
            Self::NightFall => "night-fall",
            Self::Smoke => "smoke",
        }
    }

    pub(super) fn opening(self) -> &'static str {
        use ring_sandbox::Scenario::*;
        match self {
            Self::Ring(OrdinaryDay) => "Today is like any other.",
            Self::Ring(SleptIn) => "Today she sleeps in.",
            Self::Ring(NoAnswer) => "This morning the house stays quiet.",
            Self::Ring(Fall) => "This morning she falls in the kitchen.",
            Self::Ring(NightDoor) => "Tonight she goes out at ten past two.",
            Self::Ring(MissedDose) => "This morning she forgets to log her metformin.",
            Self::Ring(DeadBattery) => "This morning the kitchen sensor's battery dies.",
            Self::NightFall => "She has a new bed mat. Tonight she gets up at ten past two, and falls in the hall.",
            Self::Smoke => "This morning she burns the toast. This afternoon there is a real fire.",
        }
    }

    /// What she says when she is asked at that time, if anything.
    pub(super) fn reply(self, at: Time) -> Option<&'static str> {
        use ring_sandbox::Scenario::*;
        match self {
            Self::Ring(NoAnswer | NightDoor) | Self::NightFall => None,
            Self::Ring(Fall) => Some("I fell and I can't get up"),
            Self::Ring(_) => Some("I'm fine, I just slept in"),
            Self::Smoke => (at < Time::MIDNIGHT + Duration::hours(12)).then_some("I only burnt the toast"),
        }
    }

    fn comes_through(self) -> bool {
        use ring_sandbox::Scenario::*;
        matches!(self, Self::Ring(OrdinaryDay | SleptIn | MissedDose | DeadBattery))
    }
}

/// One thing that a sensor reports.
pub(super) enum Happening {
    Webhook(Webhook),
    Other { sensor: &'static str, room: &'static str, kind: &'static str },
}

impl Happening {
    pub(super) async fn send(&self, demo: &Demo, home: &Home) -> Result<()> {
        match *self {
            Self::Webhook(ref webhook) => Ok(demo.sender.send(webhook, drop).await.map(drop)?),
            Self::Other { sensor, room, kind } => {
                demo.signal(home, sensor, Some(room.into()), Signal::read(kind, "")?).await.map(drop)
            }
        }
    }
}

/// A scenario, and the day after the history's end on which it happens.
#[derive(Clone, Copy)]
pub(super) struct Script {
    pub(super) scenario: Scenario,
    pub(super) day: i64,
}

/// Brings the last scenario to a good end, so that it does not run into the next.
pub(super) async fn tidy_up(demo: &Demo, home: &Home) -> Result<()> {
    demo.remove(home, &[BED, ALARM]).await?;
    let her = demo.enter(home, "resident").await?;
    her.answer("I am fine").await?;
    her.resume().await?;
    drop(her.stop_medication(MEDICINE).await);
    Ok(())
}

impl Script {
    pub(super) async fn begin(demo: &Demo, home: &Home, scenario: Scenario, day: i64) -> Result<Self> {
        if scenario == Scenario::Ring(ring_sandbox::Scenario::MissedDose) {
            let medicine = Medication {
                name: MEDICINE.into(),
                dose: Some("500 mg".into()),
                times: vec!["08:00".into(), "18:00".into()],
                ..Medication::default()
            };
            demo.enter(home, "resident").await?.set_medications(&[medicine], false).await?;
        }
        Ok(Self { scenario, day })
    }

    pub(super) fn end(self, demo: &Demo) -> Timestamp {
        match self.scenario {
            Scenario::NightFall | Scenario::Ring(ring_sandbox::Scenario::NightDoor) => {
                demo.plan.at(self.day + 1, time!(06:00))
            }
            _ => demo.plan.at(self.day, time!(18:00)),
        }
    }

    /// Its day and, if she comes through it, ordinary ones until `end`. In order of time.
    pub(super) fn happenings(self, demo: &Demo, end: Timestamp) -> Vec<(Timestamp, Happening)> {
        let mut all = match self.scenario {
            Scenario::Ring(scenario) => ring_day(demo, scenario, self.day, Timestamp::from_millis(i64::MAX)),
            Scenario::NightFall => night_fall(demo, self.day),
            Scenario::Smoke => smoke(demo, self.day),
        };
        let later =
            (self.day + 1..).take_while(|&day| self.scenario.comes_through() && demo.plan.at(day, time!(06:00)) < end);
        all.extend(later.flat_map(|day| ring_day(demo, ring_sandbox::Scenario::OrdinaryDay, day, end + Duration::DAY)));
        all.sort_by_key(|(at, _)| *at);
        all
    }
}

fn by_ring(demo: &Demo, event: &Event) -> (Timestamp, Happening) {
    let webhook = demo.webhook(&demo.plan.household(0), event);
    (webhook.at.into(), Happening::Webhook(webhook))
}

fn ring_day(demo: &Demo, scenario: ring_sandbox::Scenario, day: i64, until: Timestamp) -> Vec<(Timestamp, Happening)> {
    let events = scenario.events(&demo.plan.household(0), demo.plan.date + Duration::days(day));
    events.iter().map(|event| by_ring(demo, event)).filter(|(at, _)| *at < until).collect()
}

fn night_fall(demo: &Demo, day: i64) -> Vec<(Timestamp, Happening)> {
    let mut all = ring_day(demo, ring_sandbox::Scenario::OrdinaryDay, day, demo.plan.at(day + 1, time!(00:30)));
    let bedtime = all.last().map_or(demo.plan.at(day, time!(22:15)), |(at, _)| *at + Duration::MINUTE);
    let bed = |kind| Happening::Other { sensor: BED, room: "bedroom", kind };
    let at = (demo.plan.date + Duration::days(day + 1)).with_time(time!(02:11));
    all.extend([
        (bedtime, bed("in_bed")),
        (demo.plan.at(day + 1, time!(02:10)), bed("out_of_bed")),
        by_ring(demo, &Event { at, device: Device::Hall, kind: Kind::Motion }),
    ]);
    all
}

fn smoke(demo: &Demo, day: i64) -> Vec<(Timestamp, Happening)> {
    let mut all = ring_day(demo, ring_sandbox::Scenario::OrdinaryDay, day, demo.plan.at(day, time!(17:00)));
    // She is at home, whatever else the day held.
    for time in [time!(08:29), time!(17:00)] {
        let at = (demo.plan.date + Duration::days(day)).with_time(time);
        all.push(by_ring(demo, &Event { at, device: Device::Kitchen, kind: Kind::Motion }));
    }
    let alarm = |(time, kind)| (demo.plan.at(day, time), Happening::Other { sensor: ALARM, room: "kitchen", kind });
    all.extend([(time!(08:30), "smoke"), (time!(08:33), "clear"), (time!(17:20), "smoke")].map(alarm));
    all
}
