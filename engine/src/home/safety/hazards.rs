//! What a button or an alarm reports. Porchlight passes it on, and replaces neither.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    alerts, answer,
    incident::{self, Move, Trigger},
    reason::Reason,
    sensor_test,
};
use crate::{
    base::Timestamp,
    home::{
        Duty, Home, Step,
        message::Topic,
        people::{circle::MemberId, rights::Actor},
        sensing::{
            cover,
            kinds::SensorKind,
            observation::Form,
            sensors::{self, SensorId},
        },
    },
};

/// Smoke that sounds for this long is more than toast, whatever she has said.
const STILL_SOUNDING: Duration = Duration::minutes(5);
/// Where no end may ever be reported, the same trouble is news again after this long.
const TOLD_FOR: Duration = Duration::hours(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hazard {
    Tamper,
    Flood,
    Freeze,
    Temperature,
    CarbonMonoxide,
    /// The plan that lets the sensor report has ended.
    Subscription,
    /// A help button or pendant.
    Button,
    Fall,
    /// A smoke or heat alarm.
    Smoke,
    Gas,
    /// An alarm says that it is not working.
    Fault,
}

impl Hazard {
    /// What it sets off, and the kind of sensor that reports it.
    #[rustfmt::skip]
    const fn row(self) -> (Trigger, SensorKind) {
        match self {
            Self::Button                                    => (Trigger::Button, SensorKind::HelpButton),
            Self::Fall                                      => (Trigger::Fall,   SensorKind::Fall),
            Self::Smoke                                     => (Trigger::Smoke,  SensorKind::Alarm),
            Self::Gas | Self::CarbonMonoxide                => (Trigger::Gas,    SensorKind::Alarm),
            Self::Flood | Self::Freeze | Self::Temperature  => (Trigger::House,  SensorKind::Alarm),
            Self::Tamper | Self::Subscription | Self::Fault => (Trigger::House,  SensorKind::Unknown),
        }
    }

    pub(crate) const fn trigger(self) -> Trigger {
        self.row().0
    }

    #[doc(hidden)]
    pub const fn sensor_kind(self) -> SensorKind {
        self.row().1
    }

    /// Whether it is a reason to get out of the house.
    pub(crate) fn is_deadly(self) -> bool {
        matches!(self.trigger(), Trigger::Smoke | Trigger::Gas)
    }

    /// Whether it goes on until it clears. A press and a fall are over at once.
    pub(crate) fn lasts(self) -> bool {
        !matches!(self, Self::Button | Self::Fall)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// A notice of something whose end may never be reported.
    Told {
        sensor: SensorId,
        hazard: Hazard,
    },
    Began {
        sensor: SensorId,
        hazard: Hazard,
    },
    Cleared {
        sensor: SensorId,
        hazard: Hazard,
    },
    /// Unless this smoke has cleared by then, her circle is alerted. `None` once they have been.
    AlertDue {
        sensor: SensorId,
        at: Option<Timestamp>,
    },
}

#[derive(Clone, Copy, Debug)]
struct Raised {
    since: Timestamp,
    lapses: bool,
    alert_at: Option<Timestamp>,
}

/// What each sensor has raised, and not cleared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hazards(BTreeMap<(SensorId, Hazard), Raised>);

impl Hazards {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        let raised = |lapses| Raised { since: at, lapses, alert_at: None };
        match *event {
            Event::Told { sensor, hazard } => _ = self.0.insert((sensor, hazard), raised(true)),
            Event::Began { sensor, hazard } => _ = self.0.insert((sensor, hazard), raised(false)),
            Event::Cleared { sensor, hazard } => _ = self.0.remove(&(sensor, hazard)),
            Event::AlertDue { sensor, at } => {
                _ = self.0.entry((sensor, Hazard::Smoke)).and_modify(|smoke| smoke.alert_at = at)
            }
        }
    }

    /// What is sounding now, and since when.
    pub(crate) fn sounding(&self, now: Timestamp) -> impl Iterator<Item = (SensorId, Hazard, Timestamp)> {
        let current = self.0.iter().filter(move |(_, raised)| !raised.lapses || now - raised.since < TOLD_FOR);
        current
            .filter(|((_, hazard), _)| hazard.lasts())
            .map(|(&(sensor, hazard), raised)| (sensor, hazard, raised.since))
    }

    pub(crate) fn is_sounding(&self, wanted: Hazard, now: Timestamp) -> bool {
        self.sounding(now).any(|(_, hazard, _)| hazard == wanted)
    }

    /// Smoke that is still between her and Porchlight: when it will be no longer, and its sensor.
    pub(crate) fn private_smoke(&self) -> Option<(Timestamp, SensorId)> {
        self.0.iter().filter_map(|(&(sensor, _), raised)| Some((raised.alert_at?, sensor))).min()
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.0.values_mut().flat_map(|raised| [&mut raised.since].into_iter().chain(&mut raised.alert_at))
    }
}

/// A report from a service that says no more than that something has happened. `false` if it is no news.
pub(crate) fn warn(step: &mut Step, device: &str, hazard: Hazard) -> bool {
    if step.home().erasure.has_stopped_care() && hazard != Hazard::Button {
        return false;
    }
    let Some(sensor) = sensors::find_or_add(step, device, hazard.sensor_kind()) else { return false };
    if hazard.sensor_kind() != SensorKind::Unknown {
        sensors::edit(step, sensor, |sensor| _ = sensor.hazards.insert(hazard));
    }
    begin(step, sensor, hazard, Form::Event)
}

/// `false` if it is no news.
pub(in crate::home) fn begin(step: &mut Step, sensor: SensorId, hazard: Hazard, form: Form) -> bool {
    if !is_news(step, sensor, hazard, form) {
        return false;
    }
    let may_never_clear = form == Form::Event && hazard.trigger() == Trigger::House && hazard != Hazard::Flood;
    step.record(if may_never_clear { Event::Told { sensor, hazard } } else { Event::Began { sensor, hazard } });
    // A press that was kept by a broker, or restored after a restart, may be weeks old.
    if hazard == Hazard::Button && matches!(form, Form::Found | Form::Recalled) {
        return false;
    }
    if !sensor_test::absorbs(step, sensor, hazard) {
        act(step, sensor, hazard);
    }
    true
}

fn is_news(step: &Step, sensor: SensorId, hazard: Hazard, form: Form) -> bool {
    let Some(raised) = step.home().hazards.0.get(&(sensor, hazard)) else { return true };
    let (age, is_event) = ((step.now - raised.since).abs(), form == Form::Event);
    if !hazard.lasts() {
        return is_event;
    }
    if hazard.is_deadly() {
        // Its end may have been lost, and this be a new fire.
        return !is_alerting_for(step.home(), hazard) && age > if is_event { STILL_SOUNDING } else { TOLD_FOR };
    }
    raised.lapses && age >= TOLD_FOR
}

fn is_alerting_for(home: &Home, hazard: Hazard) -> bool {
    alerts::open(home).is_some_and(|alert| alert.reasons.iter().any(|reason| reason.hazard() == Some(hazard)))
}

fn is_asking_about(home: &Home, hazard: Hazard) -> bool {
    home.check_ins.open.as_ref().is_some_and(|open| open.reasons.iter().any(|reason| reason.hazard() == Some(hazard)))
}

pub(super) fn act(step: &mut Step, sensor: SensorId, hazard: Hazard) {
    let reason = Reason::Hazard { hazard, sensor, at: step.now };
    match hazard.trigger() {
        Trigger::Button => answer::call_out(step, Trigger::Button, reason),
        Trigger::Smoke => smoke(step, sensor, reason),
        Trigger::Gas => gas(step, sensor, hazard, reason),
        _ if is_asking_about(step.home(), hazard) => {}
        trigger => {
            if incident::report(step, trigger, Actor::Porchlight, vec![reason]) == Move::Tell {
                step.tell_all(cover::everyone_concerned(step.home(), step.now), &Topic::Hazard { sensor, hazard });
            }
        }
    }
}

fn smoke(step: &mut Step, sensor: SensorId, reason: Reason) {
    // Linked alarms sound together, and are one fire.
    if is_alerting_for(step.home(), Hazard::Smoke)
        && step.home().hazards.sounding(step.now).any(|(other, hazard, _)| other != sensor && hazard == Hazard::Smoke)
    {
        return;
    }
    let trigger = if step.scene().has_left(step.now) { Trigger::SmokeUnattended } else { Trigger::Smoke };
    let is_hers_to_answer = matches!(incident::decide(step, trigger), Move::Ask(_));
    if is_hers_to_answer {
        step.record(Event::AlertDue { sensor, at: Some(step.now + STILL_SOUNDING) });
    } else {
        step.tell(MemberId::RESIDENT, Topic::Hazard { sensor, hazard: Hazard::Smoke });
    }
    if !(is_hers_to_answer && is_asking_about(step.home(), Hazard::Smoke)) {
        incident::report(step, trigger, Actor::Porchlight, vec![reason]);
    }
}

/// Gas can cloud her judgement, so she is told, and not asked.
fn gas(step: &mut Step, sensor: SensorId, hazard: Hazard, reason: Reason) {
    step.tell(MemberId::RESIDENT, Topic::Hazard { sensor, hazard });
    let is_known = is_alerting_for(step.home(), hazard)
        && step.home().hazards.sounding(step.now).any(|(other, its, _)| other != sensor && its == hazard);
    if !is_known {
        incident::report(step, Trigger::Gas, Actor::Porchlight, vec![reason]);
    }
}

/// With no hazard, all of this sensor's.
pub(in crate::home) fn clear(step: &mut Step, sensor: SensorId, only: Option<Hazard>) {
    let raised = step.home().hazards.0.keys().filter(|key| key.0 == sensor && only.is_none_or(|only| only == key.1));
    for (sensor, hazard) in raised.copied().collect::<Vec<_>>() {
        step.record(Event::Cleared { sensor, hazard });
    }
}

/// The danger for which the open alert stands although she says that she is fine.
pub(crate) fn holding_alert(home: &Home, now: Timestamp) -> Option<Hazard> {
    let holds = |hazard: &Hazard| match hazard.trigger() {
        Trigger::Gas => true,
        Trigger::Smoke => home.hazards.is_sounding(Hazard::Smoke, now) && home.hazards.private_smoke().is_none(),
        _ => false,
    };
    alerts::open(home)?
        .reasons
        .iter()
        .filter_map(Reason::hazard)
        .filter(holds)
        .min_by_key(|&hazard| hazard == Hazard::Smoke)
}

pub(in crate::home) const SMOKE_DUTY: Duty = Duty {
    due: |step| step.home().hazards.private_smoke().map(|(at, _)| at),
    act: |step| {
        let Some((at, sensor)) = step.home().hazards.private_smoke() else { return };
        while let Some((_, sensor)) = step.home().hazards.private_smoke() {
            step.record(Event::AlertDue { sensor, at: None });
        }
        if is_alerting_for(step.home(), Hazard::Smoke) {
            return alerts::mention(step, vec![Reason::StillSounding]);
        }
        let smoke = Reason::Hazard { hazard: Hazard::Smoke, sensor, at: at - STILL_SOUNDING };
        step.tell(MemberId::RESIDENT, Topic::Hazard { sensor, hazard: Hazard::Smoke });
        incident::report(step, Trigger::SmokeUnattended, Actor::Porchlight, vec![smoke, Reason::StillSounding]);
    },
};
