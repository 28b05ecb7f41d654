//! Whether a message can arrive by each channel, and whether an answer can come back.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    channel::{Answering, Channel, ChannelId, ChannelKind},
    circle::MemberId,
};
use crate::home::{Home, sensing::links::LinkState};

/// Whether an answer by a channel can come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WayBack {
    Open,
    /// Its service cannot be asked for answers at present.
    Interrupted,
    /// Its service does not let a phone send one.
    Refused,
    /// The server would need a public address.
    NeedsAddress,
    /// It cannot listen.
    OneWay,
}

impl WayBack {
    /// An answer that is given during an interruption may yet be fetched.
    pub(crate) fn is_worth_trying(self) -> bool {
        matches!(self, Self::Open | Self::Interrupted)
    }
}

/// The way back of each channel of a home that can be sent by.
#[derive(Clone, Debug)]
pub(crate) struct Ways(BTreeMap<ChannelId, WayBack>);

/// `by_server` is what the server knows: `None` if it cannot send by that channel.
fn way_back(home: &Home, channel: &Channel, by_server: Option<WayBack>) -> Option<WayBack> {
    if channel.kind == ChannelKind::Simulated {
        return Some(WayBack::Open);
    }
    if channel.kind.is_an_entity() && home.signed_in(channel).secret.is_none() {
        return None;
    }
    let by_server = by_server?;
    if channel.kind.answering() == Answering::Elsewhere {
        return Some(WayBack::OneWay);
    }
    let link = home.links.behind(&channel.address).filter(|_| channel.kind == ChannelKind::App);
    let is_lost = link.and_then(|link| link.state).is_some_and(|state| state != LinkState::Working);
    Some(if is_lost { WayBack::Interrupted } else { by_server })
}

impl Ways {
    pub(crate) fn of(home: &Home, by_server: impl Fn(&Channel) -> Option<WayBack>) -> Self {
        let channels = home.circle.everyone().flat_map(|(member, _)| home.circle.channels(member));
        Self(channels.filter_map(|(id, channel)| Some((id, way_back(home, channel, by_server(channel))?))).collect())
    }

    /// `None` if its service has been switched off or disconnected.
    pub(crate) fn back(&self, channel: ChannelId) -> Option<WayBack> {
        self.0.get(&channel).copied()
    }

    /// A member's channels by which a message can arrive.
    pub(crate) fn working(&self, home: &Home, member: MemberId) -> Vec<(ChannelKind, WayBack)> {
        let sound = home.circle.channels(member).filter(|(id, _)| !home.contact.is_failing(*id));
        sound.filter_map(|(id, channel)| Some((channel.kind, self.back(id)?))).collect()
    }

    pub(crate) fn can_tell(&self, home: &Home, member: MemberId) -> bool {
        !self.working(home, member).is_empty()
    }

    pub(crate) fn can_hear(&self, home: &Home, member: MemberId) -> bool {
        self.working(home, member).iter().any(|(_, way)| *way == WayBack::Open)
    }
}
