//! Simulated sensors beyond the Ring sandbox's: mats, radar, buttons and alarms.

use anyhow::Result;
use porchlight_engine::{Form, Intake, NewSensor, Observation, Report, SensorKind};

use super::{Demo, homes::Home};
use crate::backtest::kinds::Signal;

const HUB: &str = "hub";

fn device(sensor: &str) -> String {
    format!("demo/{}", sensor.to_lowercase())
}

impl Demo {
    /// Reports a signal now. A sensor that is new is added, and `hub` stands for the whole home.
    pub(super) async fn signal(
        &self,
        home: &Home,
        sensor: &str,
        room: Option<String>,
        signal: Signal,
    ) -> Result<Intake> {
        let report = |device: &str| {
            let mut report = signal.report(device, self.engine.now());
            report.simulated = true;
            report
        };
        if sensor == HUB && signal.is_health() {
            self.engine.discover(home.id, &[NewSensor::new(device(HUB), SensorKind::Hub, HUB)]).await?;
            let reports: Vec<_> = home.devices.values().chain([&device(HUB)]).map(|device| report(device)).collect();
            return self.engine.report(home.id, &reports).await;
        }
        let own = home.devices.iter().find(|(key, id)| key.eq_ignore_ascii_case(sensor) || *id == sensor);
        if let Some((_, own)) = own.filter(|_| signal.is_health() || signal.is_motion_or_door()) {
            return self.engine.report(home.id, &[report(own)]).await;
        }
        let mut new = NewSensor::new(device(sensor), SensorKind::Unknown, sensor);
        (new.room, new.hub, new.simulated) = (room, Some(device(HUB)), true);
        self.engine.discover(home.id, &[new]).await?;
        self.engine.report(home.id, &[report(&device(sensor))]).await
    }

    /// Takes these sensors away, if the home has them.
    pub(super) async fn remove(&self, home: &Home, sensors: &[&str]) -> Result<()> {
        let removal = |sensor: &&str| {
            let mut report = Report::new(device(sensor), Observation::Removed, self.engine.now());
            report.form = Form::State;
            report
        };
        self.engine.report(home.id, &sensors.iter().map(removal).collect::<Vec<_>>()).await.map(drop)
    }
}
