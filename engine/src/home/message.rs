//! Messages that are owed. They hold no words: those are chosen at the moment of sending, for what
//! the reader may see by then.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    Home,
    alerts::AlertId,
    audit::Sending,
    channel::ChannelKind,
    check_in::CheckInId,
    circle::MemberId,
    hazards::Hazard,
    rights::Actor,
    sensors::SensorId,
    watch::{cover::Trouble, drift::Drift},
};
use crate::{Timestamp, WallTime, time::Hours};

/// News that can wait is not sent in these hours.
const NIGHT: Hours = Hours { start: WallTime::new(20, 0), end: WallTime::new(9, 0) };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub(crate) to: MemberId,
    pub(crate) topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    Ask {
        check_in: CheckInId,
        ask: u8,
    },
    /// `again` if this member has been sent it before.
    Alert {
        alert: AlertId,
        again: bool,
    },
    /// To her, when her circle is alerted.
    CircleAlerted {
        alert: AlertId,
    },
    Acknowledged {
        alert: AlertId,
        by: Actor,
    },
    MovingAgain {
        alert: AlertId,
    },
    AlertEnded {
        alert: AlertId,
    },
    Unwell,
    Blind {
        since: Timestamp,
    },
    SeeingAgain,
    SensorTrouble {
        sensor: SensorId,
        trouble: Trouble,
    },
    Hazard {
        sensor: SensorId,
        hazard: Hazard,
    },
    ChannelFailing {
        member: MemberId,
        kind: ChannelKind,
    },
    Paused {
        by: Actor,
        until: Timestamp,
    },
    Resumed {
        by: Actor,
    },
    BackDuringPause,
    Drift(Vec<Drift>),
    DailyNote,
    Drill {
        drill: u32,
    },
    DrillReport,
    MemberJoined {
        member: MemberId,
    },
    MemberLeft {
        member: MemberId,
    },
    ErasureRequested {
        at: Timestamp,
    },
    ErasureCancelled,
    Erased,
}

/// How much a message may disturb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loudness {
    Silent,
    Normal,
    /// Someone must answer.
    High,
    /// Someone must answer now.
    Urgent,
}

impl Message {
    pub(crate) fn sending(&self) -> Sending {
        match self.topic {
            Topic::Ask { .. } => Sending::CheckIn,
            Topic::Alert { .. } => Sending::Alert,
            Topic::Acknowledged { .. } | Topic::MovingAgain { .. } | Topic::AlertEnded { .. } => Sending::FollowUp,
            _ => Sending::Notice,
        }
    }

    pub(crate) fn loudness(&self, home: &Home, now: Timestamp) -> Loudness {
        let urgent_if = |urgent| if urgent { Loudness::Urgent } else { Loudness::High };
        match self.topic {
            Topic::Ask { .. } => urgent_if(home.check_ins.open.as_ref().is_some_and(|open| open.is_urgent())),
            Topic::Alert { alert, .. } => urgent_if(home.alerts.get(alert).is_some_and(|alert| alert.urgent)),
            Topic::Drill { .. } | Topic::Hazard { hazard: Hazard::Flood | Hazard::CarbonMonoxide, .. } => {
                Loudness::High
            }
            // Whoever is part of an incident is awake for it.
            Topic::CircleAlerted { .. }
            | Topic::Acknowledged { .. }
            | Topic::MovingAgain { .. }
            | Topic::AlertEnded { .. } => Loudness::Normal,
            _ if home.is_quiet_for(self.to, now) => Loudness::Silent,
            _ => Loudness::Normal,
        }
    }

    /// Whether it goes by every channel at once, and not by one after another.
    pub(crate) fn uses_every_channel(&self, home: &Home, now: Timestamp) -> bool {
        matches!(self.topic, Topic::Alert { again: true, .. } | Topic::Drill { .. })
            || self.loudness(home, now) == Loudness::Urgent
    }

    /// When it may first be sent.
    pub(crate) fn not_before(&self, home: &Home, now: Timestamp) -> Timestamp {
        match self.topic {
            Topic::SensorTrouble { .. }
            | Topic::Hazard { hazard: Hazard::Tamper | Hazard::Subscription, .. }
            | Topic::ChannelFailing { .. }
            | Topic::Drift(_)
            | Topic::MemberJoined { .. }
            | Topic::MemberLeft { .. } => {
                home.outside_quiet_hours(self.to, home.zone_of(self.to).outside(Some(NIGHT), now))
            }
            _ => now,
        }
    }

    /// For how long a failing channel is retried.
    pub(crate) fn lifetime(&self) -> Duration {
        match self.topic {
            Topic::Drill { .. } => Duration::minutes(5),
            Topic::DailyNote | Topic::CircleAlerted { .. } => Duration::hours(2),
            _ => Duration::DAY,
        }
    }

    /// Whether it is still true, wanted and allowed.
    pub(crate) fn is_current(&self, home: &Home) -> bool {
        let Some(member) = home.circle.get(self.to) else { return false };
        let is_open = |alert| home.alerts.get(alert).is_some_and(|alert| alert.ended.is_none());
        match self.topic {
            Topic::Ask { check_in, ask } => {
                home.check_ins.open.as_ref().is_some_and(|open| (open.id, open.ask) == (check_in, ask))
            }
            Topic::Alert { alert, .. }
            | Topic::CircleAlerted { alert }
            | Topic::Acknowledged { alert, .. }
            | Topic::MovingAgain { alert } => is_open(alert),
            Topic::AlertEnded { .. } | Topic::ErasureCancelled | Topic::Erased => true,
            Topic::ErasureRequested { .. } => home.erasure.has_stopped_care(),
            _ if home.erasure.has_stopped_care() => false,
            Topic::SensorTrouble { sensor, trouble } => home.cover.troubles.contains(&(sensor, trouble)),
            Topic::ChannelFailing { member, kind } => home.reach.is_failing(member, kind),
            Topic::Blind { .. } => home.cover.blindness_told,
            Topic::Paused { .. } | Topic::BackDuringPause => home.pause.current.is_some(),
            Topic::Drift(ref drifts) => drifts.iter().any(|drift| member.level.shows(drift.marker)),
            _ => true,
        }
    }
}
