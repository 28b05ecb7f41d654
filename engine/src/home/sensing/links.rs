//! The outside accounts whose sensors report to a home.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, error::text, refusal},
    home::{
        Step,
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
    HomeAssistant,
}

impl Source {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ring => "ring",
            Self::Mqtt => "mqtt",
            Self::HomeAssistant => "home_assistant",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) source: Source,
    pub(crate) account: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Made(Link),
    Ended(Link),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links(pub(crate) Vec<Link>);

impl Links {
    pub(in crate::home) fn apply(&mut self, event: &Event) {
        let (Event::Made(link) | Event::Ended(link)) = event;
        self.0.retain(|other| other != link);
        if let Event::Made(_) = event {
            self.0.push(link.clone());
        }
    }
}

pub(crate) fn link(step: &mut Step, actor: Actor, source: Source, account: &str) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    if step.home().links.0.len() >= MOST_LINKS {
        return Err(refusal("refuse-too-many").with("most", MOST_LINKS));
    }
    step.record(Event::Made(Link { source, account: text(account, 512)? }));
    step.audit(actor, Action::Changed(Setting::Sensors));
    Ok(())
}

/// Ends one account's link, or with none every link of that source. Returns how many.
pub(crate) fn unlink(step: &mut Step, actor: Actor, source: Source, account: Option<&str>) -> Result<usize, Refusal> {
    step.home().allow(actor, Right::Manage)?;
    let is_meant = |link: &&Link| link.source == source && account.is_none_or(|account| link.account == account);
    let ended: Vec<_> = step.home().links.0.iter().filter(is_meant).cloned().collect();
    for link in &ended {
        step.record(Event::Ended(link.clone()));
        step.audit(actor, Action::Changed(Setting::Sensors));
    }
    Ok(ended.len())
}
