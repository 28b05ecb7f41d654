//! The engine at run time: homes in memory over a store, and the clock that drives them.

mod calendars;
pub(crate) mod claims;
mod doubt;
pub(crate) mod entries;
pub(crate) mod erase;
mod examine;
pub(crate) mod homes;
mod intake;
mod linked;
mod news;
pub(crate) mod pulse;
pub(crate) mod records;
mod scheduler;
mod server;
mod troubles;

use std::{collections::HashMap, sync::Arc};

use anyhow::{Result, bail};
pub use examine::Examination;
pub use intake::Intake;
pub use linked::LinkedSensor;
pub use news::{Follower, Moment};
pub use scheduler::Health;

use super::outbox::{Courier, Outbox};
use crate::{
    base::{Clock, HomeId, Timestamp, seal::Seal},
    home::people::channel::ChannelKind,
    store::{DAMAGED, RESTORING, Storage, Store},
};

/// The name of the key for all that belongs to no one home.
pub(crate) const SERVER_KEY: &str = "server";

/// A handle to everything. Clones share one engine.
#[derive(Clone)]
pub struct Engine(pub(crate) Arc<Inner>);

pub(crate) struct Inner {
    pub(crate) storage: Storage,
    pub(crate) seal: Seal,
    pub(crate) clock: Clock,
    pub(crate) outbox: Outbox,
    outside: parking_lot::RwLock<Option<Arc<dyn super::outside::Outside>>>,
    pub(crate) talk: parking_lot::RwLock<Option<std::sync::Weak<dyn super::inbox::Talk>>>,
    slots: parking_lot::Mutex<HashMap<HomeId, homes::Slot>>,
    scheduler: scheduler::Scheduler,
    news: Arc<news::News>,
}

impl Engine {
    /// Messages go by the `couriers`, one for each kind of channel. Nothing happens by itself until
    /// something calls [`Engine::tick`] and [`Engine::deliver`].
    pub async fn open(storage: Storage, clock: Clock, couriers: Vec<(ChannelKind, Arc<dyn Courier>)>) -> Result<Self> {
        if storage.store.entry(DAMAGED).await?.is_some() {
            bail!(
                "the store was damaged, and is set aside. `porchlight serve` brings it back from the newest backup, and `porchlight restore` from any other"
            );
        }
        if storage.store.entry(RESTORING).await?.is_some() {
            bail!("a restore into this store was cut short. Run `porchlight restore` again");
        }
        let key = match storage.keys.get(SERVER_KEY).await? {
            Some(key) => key,
            None if storage.store.homes().await?.is_empty() => storage.keys.create(SERVER_KEY, rand::random()).await?,
            None => {
                bail!("the store holds homes, but their keys are missing. Put the keys back, or restore from a backup")
            }
        };
        let with_screens =
            |engine| [couriers, vec![(ChannelKind::Screen, Arc::new(super::screen::Post(engine)) as _)]].concat();
        let engine = Self(Arc::new_cyclic(|engine| Inner {
            storage,
            seal: Seal::new(key),
            clock,
            outbox: Outbox::new(with_screens(engine.clone())),
            outside: Default::default(),
            talk: Default::default(),
            slots: Default::default(),
            scheduler: Default::default(),
            news: Default::default(),
        }));
        engine.doubt_clock().await?;
        engine.resume_clock().await?;
        engine.loss().await?;
        engine.listen_for_news();
        Ok(engine)
    }

    /// Gives the engine its way to forecasts and calendars. Only the first call counts.
    pub fn reach_out_by(&self, outside: Arc<dyn super::outside::Outside>) {
        self.0.outside.write().get_or_insert(outside);
    }

    /// The same, in place of any earlier one.
    #[doc(hidden)]
    pub fn reach_out_anew_by(&self, outside: Arc<dyn super::outside::Outside>) {
        *self.0.outside.write() = Some(outside);
    }

    pub(crate) fn outside(&self) -> Result<Arc<dyn super::outside::Outside>, crate::base::Error> {
        self.0
            .outside
            .read()
            .clone()
            .ok_or_else(|| crate::present::wording::plainly(&crate::base::refusal("refuse-no-outside")))
    }

    pub fn now(&self) -> Timestamp {
        self.0.clock.now()
    }

    /// Resolves, with the cause, once this process can no longer write and must exit.
    pub async fn failure(&self) -> String {
        self.store().failure().await
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &*self.0.storage.store
    }
}
