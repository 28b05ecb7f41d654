//! The board of homes, for whoever looks after several. Each line says no more than that home's status would.

use schemars::JsonSchema;
use serde::Serialize;

use super::{State, status};
use crate::{
    home::{
        people::circle::{MemberId, Role},
        safety::alerts,
        sensing::scene::Scene,
    },
    present::wording::Voice,
};

const MOST_REASONS: usize = 2;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Overview {
    /// The worst first.
    pub homes: Vec<HomeLine>,
    /// How many more the server could not read. Nothing is known of those.
    pub unreadable: usize,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HomeLine {
    /// Not to be read aloud.
    pub id: String,
    pub resident: String,
    /// The reader's own role there.
    pub role: Role,
    pub state: State,
    pub headline: String,
    /// Left out where all is as usual.
    pub reasons: Vec<String>,
    pub alert: Option<OpenAlert>,
    pub simulated: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OpenAlert {
    pub urgent: bool,
    pub minutes_open: i64,
    /// Who is on it, if anyone.
    pub taken_by: Option<String>,
    pub minutes_taken: Option<i64>,
}

impl HomeLine {
    /// An alert that nobody has taken comes first, the urgent and the oldest leading. What cannot be seen is not well.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let state = match self.state {
            State::NeedsAttention => 0,
            State::Unknown => 1,
            State::WorthNoting => 2,
            State::Paused => 3,
            State::Away | State::Usual => 4,
        };
        let alert = self.alert.as_ref().map(|alert| (alert.taken_by.is_some(), !alert.urgent, -alert.minutes_open));
        (state, alert, self.resident.to_lowercase(), self.id.clone())
    }
}

fn named(voice: &Voice, state: State, headline: String) -> HomeLine {
    HomeLine {
        id: voice.home.id.map(|id| id.to_string()).unwrap_or_default(),
        resident: voice.home.circle.name(MemberId::RESIDENT).into(),
        role: voice.role,
        state,
        headline,
        reasons: Vec::new(),
        alert: None,
        simulated: voice.home.is_simulated(),
    }
}

/// For a home that shows the reader nothing, and why.
pub(crate) fn withheld(voice: &Voice, why: String) -> HomeLine {
    named(voice, State::Paused, why)
}

pub(crate) fn line(voice: &Voice, scene: &Scene) -> HomeLine {
    let (_, status) = status::status(voice, scene);
    let alert = alerts::open(voice.home).map(|alert| OpenAlert {
        urgent: alert.urgent,
        minutes_open: (voice.now - alert.raised_at).whole_minutes(),
        taken_by: alert.acknowledged.map(|(by, _)| voice.actor(by)),
        minutes_taken: alert.acknowledged.map(|(_, at)| (voice.now - at).whole_minutes()),
    });
    // An alert's last sentence says who is on it, which the line has already.
    let shown = if status.state == State::Usual { 0 } else { status.reasons.len().saturating_sub(alert.iter().len()) };
    let reasons = status.reasons.into_iter().take(shown.min(MOST_REASONS)).collect();
    HomeLine { reasons, alert, ..named(voice, status.state, status.headline) }
}
