//! The outside accounts whose sensors report to a home.

use serde::{Deserialize, Serialize};

use super::{
    Step,
    audit::{Action, Setting},
    rights::{Actor, Right},
};
use crate::error::{Refusal, refusal, text};

const MOST_LINKS: usize = 8;

/// Where sensor reports come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    Ring,
}

impl Source {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ring => "ring",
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
    pub(super) fn apply(&mut self, event: &Event) {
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
