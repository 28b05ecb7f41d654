//! What an answer is about. An answer acts only on the question or alert that it names.

use super::{
    alerts::{self, AlertId},
    check_in::CheckInId,
};
use crate::home::Home;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum About {
    /// It names nothing, so it is about whatever is open.
    Anything,
    Question(CheckInId),
    Alert(AlertId),
    /// It names something that this home does not have.
    Unknown,
}

impl Home {
    /// Every id begins with this, so that one from another home names nothing here.
    pub(crate) fn tag(&self) -> String {
        self.id.map(|id| hex::encode(&id.0[..2])).unwrap_or_default()
    }

    pub(crate) fn alert_id(&self, id: AlertId) -> String {
        format!("{}-{}", self.tag(), id.0)
    }

    pub(crate) fn question_id(&self, id: CheckInId) -> String {
        format!("{}-q{}", self.tag(), id.0)
    }

    /// Reads an id as someone has given it back.
    pub(crate) fn about(&self, id: Option<&str>) -> About {
        let Some(id) = id.map(|id| id.trim().to_lowercase()).filter(|id| !id.is_empty()) else {
            return About::Anything;
        };
        let Some(rest) = id.strip_prefix(&format!("{}-", self.tag())) else { return About::Unknown };
        match rest.strip_prefix('q') {
            Some(number) => number.parse().map_or(About::Unknown, |number| About::Question(CheckInId(number))),
            None => rest.parse().map_or(About::Unknown, |number| About::Alert(AlertId(number))),
        }
    }

    /// Whether what an answer is about is over.
    pub(crate) fn is_over(&self, about: About) -> bool {
        match about {
            About::Anything => false,
            About::Unknown => true,
            About::Alert(id) => alerts::open(self).is_none_or(|alert| alert.id != id),
            About::Question(id) => !self.is_asking(id) && !self.is_alerting_for(id),
        }
    }

    fn is_asking(&self, id: CheckInId) -> bool {
        self.check_ins.open.as_ref().is_some_and(|open| open.id == id)
    }

    /// A question lives on in the alert that it became, until something newer happens.
    fn is_alerting_for(&self, id: CheckInId) -> bool {
        let Some(alert) = alerts::open(self).filter(|_| self.check_ins.open.is_none()) else { return false };
        alert.question == Some(id)
    }
}
