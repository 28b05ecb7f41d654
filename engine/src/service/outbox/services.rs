//! How the services behind the channels stand. What a listener finds is stored, so every node and `doctor` know it.

use std::{collections::HashMap, sync::Arc};

use anyhow::Result;

use super::Courier;
use crate::{
    home::{
        Home,
        people::{
            channel::ChannelKind,
            ways::{WayBack, Ways},
        },
    },
    service::runtime::{Engine, entries::place},
};

const TROUBLES: &str = "server/ways-back";

type Troubles = HashMap<ChannelKind, WayBack>;

pub(crate) struct Services {
    couriers: HashMap<ChannelKind, Arc<dyn Courier>>,
    troubles: Troubles,
}

impl Services {
    pub(crate) fn ways(&self, home: &Home) -> Ways {
        Ways::of(home, |channel| match self.couriers.get(&channel.kind)?.way_back(channel) {
            WayBack::Open => Some(self.troubles.get(&channel.kind).copied().unwrap_or(WayBack::Open)),
            closed => Some(closed),
        })
    }
}

impl Engine {
    pub(crate) async fn services(&self) -> Result<Services> {
        let troubles = self.get(TROUBLES).await?.unwrap_or_default();
        Ok(Services { couriers: self.0.outbox.couriers.read().clone(), troubles })
    }

    /// For whatever fetches the answers of one kind of channel: whether it can.
    #[doc(hidden)]
    pub async fn note_way_back(&self, kind: ChannelKind, way: WayBack) -> Result<()> {
        loop {
            let (troubles, expect) = self.get_to_change::<Troubles>(TROUBLES).await?;
            let mut troubles = troubles.unwrap_or_default();
            let was = troubles.insert(kind, way).unwrap_or(WayBack::Open);
            if was == way {
                return Ok(());
            }
            if self.put(place(TROUBLES), &troubles, expect).await? {
                self.spread_of_server();
                return Ok(());
            }
        }
    }
}
