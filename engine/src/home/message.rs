//! Messages that are owed. They hold no words: those are chosen at the moment of sending, for what
//! the reader may see by then. Only a [reply](super::reply) and a shared note do.

use serde::{Deserialize, Serialize};
use time::Duration;

pub(crate) use super::topic::Topic;
use super::{
    Home,
    daily::agenda::PlanKind,
    people::{
        audit::Sending,
        channel::{Channel, ChannelId, Via},
        circle::MemberId,
        contact,
        rights::{Actor, Right},
    },
    safety::{about::About, hazards::Hazard, homecoming, open_door, pause, progress},
    sensing::missed::BoxTrouble,
};
use crate::base::{Timestamp, WallTime, time::Hours};

/// News that can wait is not sent in these hours.
pub(super) const NIGHT: Hours = Hours { start: WallTime::new(20, 0), end: WallTime::new(9, 0) };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub(crate) to: MemberId,
    pub(crate) topic: Topic,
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
    /// Who reads it. A shop has no place in the circle, so its messages are filed under her name.
    pub(crate) fn reader(&self, home: &Home) -> Actor {
        let booking =
            if let Topic::Delivery { booking, .. } = self.topic { home.deliveries.booking(booking) } else { None };
        booking.map_or(Actor::Member(self.to), |(booking, _)| booking.slot.bringer)
    }

    pub(crate) fn channels<'a>(&'a self, home: &'a Home) -> Vec<(ChannelId, &'a Channel)> {
        let all = home.circle.channels(self.to);
        match (&self.topic, self.reader(home)) {
            (Topic::NewPassword { .. }, _) => home.private_channels(self.to),
            (Topic::Reply(owed), _) => all.filter(|(id, _)| *id == owed.channel).collect(),
            (Topic::Hello { .. }, _) => home.screens(),
            (&Topic::NewChannels { change }, _) => {
                home.channel_changes.get(change).iter().flat_map(|one| &one.old).map(|(id, one)| (*id, one)).collect()
            }
            (Topic::ChatEnded(id, channel), _) => vec![(*id, channel)],
            (_, Actor::Shop(id)) => {
                Vec::from_iter(home.deliveries.shop(id).map(|shop| (ChannelId::SHOP, &shop.channel)))
            }
            _ => all.collect(),
        }
    }

    /// What its buttons would answer: itself or, for a reply, whatever that asks.
    pub(crate) fn asked(&self) -> &Self {
        match &self.topic {
            Topic::Reply(owed) => owed.said.asks.as_ref().unwrap_or(self),
            _ => self,
        }
    }

    /// Whether nobody's safety rests on it.
    pub(crate) fn is_routine(&self) -> bool {
        self.sending() == Sending::Reminder
            || matches!(
                self.topic,
                Topic::RunningLow(_)
                    | Topic::CalendarFailing { .. }
                    | Topic::PlanOverruled { .. }
                    | Topic::DailyNote
                    | Topic::Drift(_)
                    | Topic::Rota { .. }
                    | Topic::Note(_)
                    | Topic::Thanked
                    | Topic::Guests { .. }
                    | Topic::Moved
                    | Topic::Delivery { .. }
                    | Topic::DeliveryOff { .. }
                    | Topic::Drill { .. }
                    | Topic::DrillReport
                    | Topic::NewPassword { .. }
                    | Topic::MemberJoined { .. }
            )
    }

    /// It goes at once, so that it is there in the morning, but makes no sound at night.
    fn is_worth_no_waking(&self) -> bool {
        match self.topic {
            Topic::BoxTrouble(trouble) => trouble != BoxTrouble::DiskFull,
            _ => matches!(self.topic, Topic::Unwatched(_) | Topic::RecordsLost { .. }),
        }
    }

    pub(crate) fn is_of_a_change(&self) -> bool {
        matches!(self.topic, Topic::Drift(_) | Topic::Sudden(_) | Topic::DoorOpen { .. })
    }

    /// The question or alert that an answer to it would be about.
    pub(crate) fn about(&self) -> About {
        match self.topic {
            Topic::Ask { check_in, .. } => About::Question(check_in),
            Topic::Alert { alert, .. }
            | Topic::CircleAlerted { alert }
            | Topic::NobodyReached { alert }
            | Topic::Acknowledged { alert, .. } => About::Alert(alert),
            _ => About::Anything,
        }
    }

    pub(crate) fn sending(&self) -> Sending {
        match self.topic {
            Topic::Reply(ref owed) => owed.said.gives().map_or(Sending::Reply, Self::sending),
            Topic::Rang(_) => Sending::Reply,
            Topic::Ask { .. } => Sending::CheckIn,
            Topic::Alert { .. } => Sending::Alert,
            Topic::Acknowledged { .. }
            | Topic::MovingAgain { .. }
            | Topic::AlertEnded { .. }
            | Topic::WhatHappened { .. } => Sending::FollowUp,
            Topic::DosesMissed(_) if self.to != MemberId::RESIDENT => Sending::Alert,
            Topic::DosesDue(_) | Topic::DosesMissed(_) | Topic::Reminder { .. } => Sending::Reminder,
            _ => Sending::Notice,
        }
    }

    pub(crate) fn loudness(&self, home: &Home, now: Timestamp) -> Loudness {
        let urgent_if = |urgent| if urgent { Loudness::Urgent } else { Loudness::High };
        match self.topic {
            Topic::Reply(ref owed) => owed.loudness,
            Topic::Ask { .. } => urgent_if(home.check_ins.open.as_ref().is_some_and(|open| open.is_urgent())),
            Topic::Alert { alert, .. } | Topic::NobodyReached { alert } => {
                urgent_if(home.alerts.get(alert).is_some_and(|alert| alert.urgent))
            }
            Topic::Hazard { hazard, .. } if hazard.is_deadly() => Loudness::Urgent,
            Topic::Drill { .. } | Topic::Hazard { hazard: Hazard::Flood, .. } => Loudness::High,
            // Whoever is part of an incident is awake for it.
            Topic::CircleAlerted { .. }
            | Topic::Acknowledged { .. }
            | Topic::MovingAgain { .. }
            | Topic::UnwellUnsent { .. }
            | Topic::AlertEnded { .. } => Loudness::Normal,
            // Its time was chosen for it.
            Topic::DosesDue(_) => Loudness::Normal,
            // It cannot wait for the morning.
            Topic::DoorOpen { .. } => Loudness::Normal,
            _ if self.is_worth_no_waking() && NIGHT.contain(home.zone_of(self.to).time(now)) => Loudness::Silent,
            _ if home.is_quiet_for(self.to, now) => Loudness::Silent,
            _ => Loudness::Normal,
        }
    }

    /// Whether it goes by every channel at once, and not by one after another.
    pub(crate) fn uses_every_channel(&self, home: &Home, now: Timestamp) -> bool {
        matches!(self.topic, Topic::Alert { again: true, .. } | Topic::Drill { .. } | Topic::NewPassword { .. })
            || matches!(self.topic, Topic::NewChannels { .. } | Topic::Hello { .. } | Topic::DoorOpen { .. })
            || self.loudness(home, now) == Loudness::Urgent
    }

    /// When it may first be sent.
    pub(crate) fn not_before(&self, home: &Home, now: Timestamp) -> Timestamp {
        let by_day = || home.outside_quiet_hours(self.to, home.zone_of(self.to).outside(Some(NIGHT), now));
        match self.topic {
            Topic::AlertEnded { alert } if home.alerts.get(alert).is_some_and(|one| one.is_old_news(now)) => by_day(),
            _ if self.is_worth_no_waking() && self.channels(home).iter().all(|(_, one)| one.kind.is_loud()) => by_day(),
            Topic::SensorTrouble { .. }
            | Topic::Hazard { hazard: Hazard::Tamper | Hazard::Subscription | Hazard::Fault, .. }
            | Topic::ChannelFailing { .. }
            | Topic::CalendarFailing { .. }
            | Topic::PlanOverruled { .. }
            | Topic::Drift(_)
            | Topic::MemberJoined { .. }
            | Topic::InvitesEnded(_)
            | Topic::InvitesWithdrawn(_)
            | Topic::MayChat { .. }
            | Topic::Sudden(_)
            | Topic::PauseEnding { .. }
            | Topic::Guests { .. }
            | Topic::Moved
            | Topic::Manager { .. }
            | Topic::MemberAdded { .. }
            | Topic::ChannelsRefused
            | Topic::Rota { .. }
            | Topic::Note(_)
            | Topic::CardChanged { .. }
            | Topic::Thanked
            | Topic::SignInReplaced { can_wait: true, .. }
            | Topic::LeftAgain
            | Topic::MemberLeft { .. } => by_day(),
            Topic::Reminder { .. } | Topic::CallWanted => home.outside_quiet_hours(self.to, now),
            Topic::Hello { .. } => home.time_for_hello(now),
            _ => now,
        }
    }

    /// For how long a failing channel is retried.
    pub(crate) fn lifetime(&self) -> Duration {
        match self.topic {
            Topic::Drill { .. } | Topic::SensorTested { .. } => Duration::minutes(5),
            Topic::Reply(_) => Duration::minutes(15),
            Topic::Climate(_) => Duration::hours(6),
            Topic::DosesDue(_) | Topic::NewPassword { .. } => Duration::HOUR,
            Topic::DoorOpen { .. } => Duration::hours(12),
            Topic::Reminder { .. } | Topic::RunningLow(_) | Topic::DailyNote | Topic::CircleAlerted { .. } => {
                Duration::hours(2)
            }
            _ => Duration::DAY,
        }
    }

    /// Whether it is still true, wanted and allowed.
    pub(crate) fn is_current(&self, home: &Home, now: Timestamp) -> bool {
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
            Topic::NobodyReached { alert } => is_open(alert) && progress::is_unheard(home),
            // She was told that these would go, even in the day before an erasure.
            Topic::AlertEnded { .. } | Topic::Unwell | Topic::UnwellUnsent { .. } | Topic::Better => true,
            Topic::ErasureCancelled | Topic::Erased | Topic::ChatEnded(..) | Topic::Rang(_) => true,
            Topic::Reply(ref owed) => owed.is_current(home, self.to, now),
            Topic::NewPassword { person, .. } => member.person == Some(person),
            Topic::ErasureRequested { .. } => home.erasure.has_stopped_care(),
            _ if home.erasure.has_stopped_care() => false,
            Topic::SensorTrouble { sensor, trouble } => home.cover.troubles.contains(&(sensor, trouble)),
            Topic::Hazard { hazard, .. } if hazard.is_deadly() => home.hazards.is_sounding(hazard, now),
            Topic::SensorInTest { sensor, .. } => {
                home.sensor_test.running(now).is_some_and(|test| test.sensor == sensor)
            }
            Topic::ChannelFailing { member, kind, channel } => {
                contact::meant(&home.circle, member, Via { kind, channel }).any(|id| home.contact.is_failing(id))
            }
            Topic::DosesDue(ref slots) | Topic::DosesMissed(ref slots) => {
                member.medicines && !home.medicines.still_unsettled(slots).is_empty()
            }
            Topic::ExtraDose { .. } | Topic::ExtraUndone { .. } => member.medicines,
            Topic::Reminder { plan, date } => home
                .occasion(plan, date)
                .is_some_and(|one| !one.completed && (one.kind == PlanKind::Reminder || now < one.span.start)),
            Topic::NoVisitor { plan, date } => home
                .occasion(plan, date)
                .is_some_and(|one| !one.completed && home.may_see_plan(Actor::Member(self.to), &one)),
            Topic::PlanOverruled { plan } => {
                home.coming_occasion(plan, now).is_some_and(|one| home.may_see_plan(Actor::Member(self.to), &one))
            }
            Topic::CalendarFailing { calendar } => {
                home.agenda.subscriptions.all.get(&calendar).is_some_and(|one| one.failure.is_some())
            }
            Topic::Delivery { booking, cancelled } => home
                .deliveries
                .booking(booking)
                .is_some_and(|(booking, stands)| stands != cancelled && now < booking.slot.span.end),
            Topic::DeliveryOff { booking } | Topic::DeliveryUnsent { booking } => {
                home.deliveries.booking(booking).is_some()
            }
            Topic::MayChat { .. } => home.chats.question().as_ref() == Some(&self.topic),
            Topic::Blind { .. } => home.cover.blindness_told,
            Topic::Paused { until, .. } => home.pause.current.is_some_and(|pause| pause::is_same_end(pause.end, until)),
            Topic::Resumed { .. } => home.pause.current.is_none(),
            Topic::SeeingAgain => !home.cover.blindness_told,
            Topic::BackDuringPause => homecoming::is_waiting(home, None),
            Topic::IsSheHome { homecoming } => homecoming::is_waiting(home, Some(homecoming)),
            Topic::Drift(_) | Topic::Sudden(_) if !home.profile.switches.long_view => false,
            Topic::Drift(ref drifts) => drifts.iter().any(|drift| member.level.shows(drift.marker)),
            Topic::Sudden(_) => home.allow(Actor::Member(self.to), Right::LookAtTimes).is_ok(),
            Topic::PauseEnding { until } => home.pause.current.is_some_and(|pause| pause.end == until),
            Topic::LeftAgain => home.pause.is_open_ended() && !homecoming::is_waiting(home, None),
            Topic::Guests { until } => home.guests_until(now) == until,
            Topic::DoorOpen { sensor, since } => open_door::open_since(home, sensor) == Some(since),
            Topic::Manager { member, is_manager } => {
                home.circle.get(member).is_some_and(|one| one.manager == is_manager)
            }
            Topic::MemberAdded { member, .. } | Topic::Rota { member } => home.circle.get(member).is_some(),
            Topic::NewChannels { change } => home.channel_changes.get(change).is_some(),
            Topic::Note(ref entry) => {
                home.profile.switches.shared_notes && home.may_see_entry(Actor::Member(self.to), entry)
            }
            Topic::WhatHappened { alert } => home.alerts.get(alert).is_some_and(|alert| alert.outcome.is_none()),
            Topic::Hello { number } => home.hello(number).is_some(),
            _ => true,
        }
    }
}
