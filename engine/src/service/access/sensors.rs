//! Saying what a sensor is, and trying it.

use time::Duration;

use super::{Access, Disclosure};
use crate::{
    base::{Error, Timestamp},
    home::{
        Step,
        people::{audit::Subject, rights::Right},
        safety::sensor_test,
        sensing::{
            kinds::SensorKind,
            observation::Observation::{Doorbell, Motion, Opened, Present},
            placing::{self, SensorSettings, SensorSetup},
            sensors::SensorId,
        },
    },
    present::{
        views::{self, Done},
        wording::{Voice, join, say},
    },
    service::runtime::{Follower, Moment, homes::Failure},
};

const WALK: Duration = Duration::minutes(10);
/// How long a sensor stays lit in a walk test.
const LIT: Duration = Duration::seconds(20);

/// A walk test. It shows where she is, so it is in her audit log, and it ends by itself.
pub struct Walk {
    access: Access,
    ends: Timestamp,
}

impl Access {
    pub async fn place_sensor(&self, settings: &SensorSettings) -> Result<Disclosure<Done>, Error> {
        self.set_up_sensor(&settings.clone().into()).await
    }

    /// The same, with what the sensor really is.
    pub async fn set_up_sensor(&self, setup: &SensorSetup) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, _| {
            let try_it = (setup.kind == Some(SensorKind::HelpButton)).then(|| say!(voice, "done-help-button"));
            join([say!(voice, "done-saved")].into_iter().chain(try_it))
        };
        self.change(|step, actor| placing::place(step, actor, setup), tell).await
    }

    /// For two minutes at most, what this one device reports raises nothing.
    pub async fn test_sensor(&self, sensor: &str) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| sensor_test::start(step, actor, sensor),
            |voice, id| join(views::sensors::test(voice, id)),
        )
        .await
    }

    pub async fn start_walk(&self) -> Result<Walk, Error> {
        let started =
            self.look(Right::PlaceSensors, Subject::WalkTest, |step, _| (String::new(), step.now + WALK)).await?;
        Ok(Walk { access: self.clone(), ends: started.details })
    }
}

fn is_lit(step: &Step, id: SensorId) -> bool {
    let recent = step.home().signals.0.iter().rev().take_while(|signal| step.now - signal.occurred_at < LIT);
    recent
        .filter(|signal| signal.sensor == id)
        // A sensor's first report is no activity of hers, and is still how a person finds it.
        .any(|signal| signal.is_use() || matches!(signal.observation, Doorbell | Motion | Opened | Present))
}

impl Walk {
    /// Something of each sensor, beside its name. `None` once the walk is over.
    fn each<T>(&self, step: &Step, read: impl Fn(&Voice, SensorId) -> T) -> Result<Option<Vec<(String, T)>>, Failure> {
        let (home, actor) = (step.home(), self.access.actor(step)?);
        if step.now >= self.ends || home.allow(actor, Right::PlaceSensors).is_err() {
            return Ok(None);
        }
        let (scene, voice) = (step.scene(), Voice::of(step, actor));
        let sensors =
            home.sensors.iter().filter(|(id, sensor)| sensor.kind != SensorKind::Hub && !scene.condition(*id).removed);
        Ok(Some(sensors.map(|(id, sensor)| (sensor.name.clone(), read(&voice, id))).collect()))
    }

    #[doc(hidden)]
    pub fn follower(&self) -> Follower {
        self.access.engine.follower([self.access.home])
    }

    /// Each sensor's name, and whether it has just fired. `None` once the walk is over.
    pub async fn sensors(&self) -> Result<Option<Vec<(String, bool)>>, Error> {
        let Access { engine, home, .. } = &self.access;
        Ok(engine.transact(*home, |step, _| self.each(step, |_, id| is_lit(step, id))).await?)
    }

    /// The same, with how its own test is going. Only after news is the store asked.
    #[doc(hidden)]
    pub async fn sensors_and_tests(
        &self,
        after: Moment,
    ) -> Result<Option<Vec<(String, (bool, Option<String>))>>, Error> {
        let Access { engine, home, .. } = &self.access;
        let read = |step: &Step| self.each(step, |voice, id| (is_lit(step, id), views::sensors::test(voice, id)));
        if after != Moment::News
            && let Some(remembered) = engine.recollect(*home, read).await
        {
            return Ok(remembered?);
        }
        Ok(engine.transact(*home, |step, _| read(step)).await?)
    }
}
