//! The outside accounts whose sensors report to a home, and how each connection stands.

use serde::{Deserialize, Serialize};

use super::{
    kinds::SensorKind,
    observation::{Form, Observation, Report},
    reports,
    scene::Scene,
    sensors::{Sensor, SensorId},
};
use crate::{
    base::{Refusal, error::text, refusal},
    home::{
        Home, Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
};

const MOST_LINKS: usize = 8;

/// Where sensor reports come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    Ring,
    Mqtt,
    /// It pushes its states to us.
    HomeAssistant,
    /// We connect to it.
    HomeAssistantApi,
}

impl Source {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ring => "ring",
            Self::Mqtt => "mqtt",
            Self::HomeAssistant => "home_assistant",
            Self::HomeAssistantApi => "home_assistant_api",
        }
    }

    /// Whether Porchlight holds the connection, to an address that a person gave.
    pub(crate) fn is_followed(self) -> bool {
        matches!(self, Self::Mqtt | Self::HomeAssistantApi)
    }

    /// The hub of the sensors that come by a link which Porchlight follows.
    #[doc(hidden)]
    pub fn hub(self, account: &str) -> String {
        format!("{}/{account}", self.name())
    }
}

/// How a connection that Porchlight holds last stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkState {
    Working,
    /// It can be reached, but its sensors cannot be heard.
    Silent,
    Unreachable,
    /// It does not take the password or token.
    Refused,
    /// The server may no longer call its host.
    NotAllowed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    pub source: Source,
    pub account: String,
    /// What its connector signs in with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// `None` until it has first been tried.
    #[serde(skip)]
    pub state: Option<LinkState>,
    /// How many days were learned from its history, once that has been read.
    #[serde(skip)]
    pub days_recalled: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Made(Link),
    Ended(Link),
    Stood(Link, LinkState),
    Recalled(Link, usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links(pub(crate) Vec<Link>);

impl Link {
    pub(crate) fn new(source: Source, account: &str) -> Self {
        Self { source, account: account.into(), secret: None, state: None, days_recalled: None }
    }

    /// Only what names it.
    pub(crate) fn bare(&self) -> Self {
        Self::new(self.source, &self.account)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        (self.source, &self.account) == (other.source, &other.account)
    }

    pub(crate) fn trouble(&self) -> Option<LinkState> {
        self.state.filter(|state| *state != LinkState::Working)
    }
}

fn is_under(path: &str, start: &str) -> bool {
    path.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Links {
    pub(in crate::home) fn apply(&mut self, event: &Event) {
        let (Event::Made(link) | Event::Ended(link) | Event::Stood(link, _) | Event::Recalled(link, _)) = event;
        match (event, self.0.iter_mut().find(|other| other.is(link))) {
            (Event::Made(_), None) => self.0.push(link.clone()),
            (Event::Made(_), Some(old)) => (old.secret, old.state) = (link.secret.clone(), None),
            (Event::Ended(_), _) => self.0.retain(|other| !other.is(link)),
            (Event::Stood(_, state), Some(old)) => old.state = Some(*state),
            (Event::Recalled(_, days), Some(old)) => old.days_recalled = Some(*days),
            (_, None) => {}
        }
    }

    /// The link that signs in for a channel at this address.
    pub(crate) fn behind(&self, address: &str) -> Option<&Link> {
        let (server, _) = address.rsplit_once('/')?;
        self.0.iter().find(|link| link.secret.is_some() && link.account == server)
    }
}

impl Home {
    /// The followed link that a sensor comes by, or is the hub of.
    pub(crate) fn link_of(&self, sensor: &Sensor) -> Option<&Link> {
        let hub = if sensor.kind == SensorKind::Hub { sensor } else { self.sensors.get(sensor.hub?)? };
        let carriers = self.links.0.iter().filter(|link| is_under(&hub.device, &link.source.hub(&link.account)));
        carriers.max_by_key(|link| link.account.len())
    }

    /// A link's sensors that have not been removed, less its hubs.
    pub(crate) fn devices_of<'a>(&'a self, link: &'a Link, scene: &'a Scene) -> impl Iterator<Item = &'a Sensor> {
        let present = self.sensors_of(link).filter(|(id, _)| !scene.condition(*id).removed);
        present.map(|(_, sensor)| sensor).filter(|sensor| sensor.kind != SensorKind::Hub)
    }

    fn sensors_of<'a>(&'a self, link: &'a Link) -> impl Iterator<Item = (SensorId, &'a Sensor)> {
        self.sensors.iter().filter(|(_, sensor)| self.link_of(sensor).is_some_and(|own| own.is(link)))
    }
}

pub(crate) fn link(step: &mut Step, actor: Actor, new: &Link) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    if step.home().links.0.iter().filter(|old| !old.is(new)).count() >= MOST_LINKS {
        return Err(refusal("refuse-too-many").with("most", MOST_LINKS));
    }
    step.record(Event::Made(Link { account: text(&new.account, 512)?, ..new.clone() }));
    step.audit(actor, Action::Changed(Setting::Sensors));
    Ok(())
}

/// Ends one account's link, or with none every link of that source. Returns how many.
pub(crate) fn unlink(step: &mut Step, actor: Actor, source: Source, account: Option<&str>) -> Result<usize, Refusal> {
    step.home().allow(actor, Right::Manage)?;
    let is_meant = |link: &&Link| link.source == source && account.is_none_or(|account| link.account == account);
    let ended: Vec<_> = step.home().links.0.iter().filter(is_meant).map(Link::bare).collect();
    for link in &ended {
        retire_sensors(step, link);
        step.record(Event::Ended(link.clone()));
        step.audit(actor, Action::Changed(Setting::Sensors));
    }
    Ok(ended.len())
}

/// They would otherwise be listed as working, and then as offline for ever.
fn retire_sensors(step: &mut Step, link: &Link) {
    let gone = |(_, sensor): (_, &Sensor)| {
        let observation = if sensor.kind == SensorKind::Hub { Observation::Offline } else { Observation::Removed };
        Report { form: Form::State, ..Report::new(&sensor.device, observation, step.now) }
    };
    for report in step.home().sensors_of(link).map(gone).collect::<Vec<_>>() {
        reports::report(step, &report);
    }
}

/// News of a sign-in that has since been replaced says nothing of the new one.
pub(crate) fn note_state(step: &mut Step, link: &Link, state: LinkState) {
    if step.home().links.0.iter().any(|own| own.is(link) && own.secret == link.secret && own.state != Some(state)) {
        step.record(Event::Stood(link.bare(), state));
    }
}
