//! Trying one device without raising an alert. For that long it guards nothing, so a test is short,
//! and she is told of one that she did not start.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::hazards::{self, Hazard};
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{
        Duty, Step,
        message::Topic,
        people::{
            audit::Action,
            circle::MemberId,
            rights::{Actor, Right},
        },
        sensing::{kinds::Purpose, sensors::SensorId},
    },
};

const LONGEST: Duration = Duration::minutes(2);
/// One press can arrive as several. After this, a press is a call for help again.
const AFTER_PRESS: Duration = Duration::seconds(15);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Began { sensor: SensorId, by: Actor, until: Timestamp },
    Heard { until: Timestamp },
    Ended,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) sensor: SensorId,
    pub(crate) began_at: Timestamp,
    pub(crate) until: Timestamp,
    pub(crate) is_heard: bool,
    pub(crate) is_over: bool,
    by: Actor,
}

/// The latest test.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SensorTest(pub(crate) Option<Test>);

impl SensorTest {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match (event, &mut self.0) {
            (&Event::Began { sensor, by, until }, test) => {
                *test = Some(Test { sensor, began_at: at, until, is_heard: false, is_over: false, by });
            }
            (&Event::Heard { until }, Some(test)) => (test.is_heard, test.until) = (true, until),
            (Event::Ended, Some(test)) => test.is_over = true,
            (_, None) => {}
        }
    }

    pub(crate) fn running(self, now: Timestamp) -> Option<Test> {
        self.0.filter(|test| !test.is_over && now < test.until)
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.0.iter_mut().flat_map(|test| [&mut test.began_at, &mut test.until])
    }
}

/// It ends any other test.
pub(crate) fn start(step: &mut Step, actor: Actor, given: &str) -> Result<SensorId, Refusal> {
    step.home().allow(actor, Right::PlaceSensors)?;
    step.home().may_promise()?;
    let sensor = step.home().sensors.find(given)?;
    // Asking again gives no more time, so a device cannot be kept deaf.
    if step.home().sensor_test.running(step.now).is_some_and(|test| test.sensor == sensor) {
        return Ok(sensor);
    }
    let in_test = step.home().sensor_test.running(step.now).map(|test| test.sensor);
    if step.home().hazards.sounding(step.now).any(|(its, hazard, _)| hazard.is_deadly() && Some(its) != in_test) {
        return Err(refusal("refuse-test-in-alarm"));
    }
    end(step);
    step.record(Event::Began { sensor, by: actor, until: step.now + LONGEST });
    step.audit(actor, Action::TestedSensor);
    if actor != Actor::RESIDENT && is_guard(step, sensor) {
        step.tell(MemberId::RESIDENT, Topic::SensorInTest { sensor, by: actor });
    }
    Ok(sensor)
}

fn is_guard(step: &Step, id: SensorId) -> bool {
    step.home()
        .sensors
        .get(id)
        .is_some_and(|sensor| sensor.kind.purpose() == Purpose::Guards || !sensor.hazards.is_empty())
}

fn note_heard(step: &mut Step, sensor: SensorId, at_most: Duration) -> bool {
    let Some(test) = step.home().sensor_test.running(step.now).filter(|test| test.sensor == sensor) else {
        return false;
    };
    if !test.is_heard {
        step.record(Event::Heard { until: test.until.min(step.now + at_most) });
        step.tell_all(test.by.member(), &Topic::SensorTested { sensor, is_heard: true });
    }
    true
}

/// The sensor has reported something that raises nothing.
pub(in crate::home) fn hear(step: &mut Step, sensor: SensorId) {
    note_heard(step, sensor, LONGEST);
}

/// Whether this hazard is the test's.
pub(super) fn absorbs(step: &mut Step, sensor: SensorId, hazard: Hazard) -> bool {
    note_heard(step, sensor, if hazard.lasts() { LONGEST } else { AFTER_PRESS })
}

/// An alarm that is still sounding was no test.
fn end(step: &mut Step) {
    let Some(test) = step.home().sensor_test.0.filter(|test| !test.is_over) else { return };
    step.record(Event::Ended);
    let can_be_heard =
        step.home().sensors.get(test.sensor).is_some_and(|sensor| sensor.kind.purpose() != Purpose::Cues);
    if !test.is_heard && can_be_heard {
        step.tell_all(test.by.member(), &Topic::SensorTested { sensor: test.sensor, is_heard: false });
    }
    let sounding = step.home().hazards.sounding(step.now);
    let held_back: Vec<_> =
        sounding.filter(|&(sensor, _, since)| sensor == test.sensor && since >= test.began_at).collect();
    for (sensor, hazard, _) in held_back {
        hazards::act(step, sensor, hazard);
    }
}

pub(in crate::home) const DUTY: Duty =
    Duty { due: |step| step.home().sensor_test.0.filter(|test| !test.is_over).map(|test| test.until), act: end };
