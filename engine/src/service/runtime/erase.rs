//! Carrying out an erasure. Each stage can be repeated, so a crash between two loses nothing.

use anyhow::Result;

use super::{Engine, claims, entries::place};
use crate::{
    base::{HomeId, PersonId},
    service::outbox::Parcel,
    store::{KEYS, Store, Sweep, aside},
};

const ERASED: &str = "erased/";

pub(crate) fn home_of_mark(name: &str) -> Option<HomeId> {
    name.strip_prefix(ERASED)?.parse().ok()
}

pub(crate) async fn erased(store: &dyn Store) -> Result<Vec<HomeId>> {
    Ok(store.entries(ERASED).await?.iter().filter_map(|mark| home_of_mark(&mark.name)).collect())
}

impl Engine {
    /// Destroys a home whose erasure has begun, once the circle has been told or the time is up.
    pub(super) async fn destroy_if_ready(&self, id: HomeId, is_overdue: bool, people: Vec<PersonId>) -> Result<()> {
        if !is_overdue && let Some(seal) = self.seal_of(id).await? {
            let rows = self.store().rows(id).await?;
            if rows.iter().any(|row| Parcel::of(&seal, row).is_ok_and(|parcel| parcel.is_farewell())) {
                return Ok(());
            }
        }
        // The mark comes first: without it, a missing key is a fault and not an erasure.
        self.set(place(format!("{ERASED}{id}")), &people).await?;
        self.evict(id).await;
        self.finish_erasure(id).await.map(drop)
    }

    /// `false` if the home is not marked as erased.
    pub(super) async fn finish_erasure(&self, id: HomeId) -> Result<bool> {
        let Some(people) = self.get::<Vec<PersonId>>(&format!("{ERASED}{id}")).await? else { return Ok(false) };
        self.0.storage.keys.destroy(&id.to_string()).await?;
        if let Some(data) = &self.0.storage.folder {
            aside::latest_first(data)
                .for_each(|aside| _ = std::fs::remove_file(aside.join(KEYS).join(format!("{id}.key"))));
        }
        for person in people {
            if self.store().claimants(&claims::person(person)).await?.iter().all(|&home| home == id) {
                self.forget_person(person).await?;
            }
        }
        self.store().sweep(Sweep::OwnedBy(id.to_string())).await?;
        self.store().delete(id).await?;
        self.spread(id);
        tracing::info!(home = %id, "erased");
        Ok(true)
    }

    /// The homes that have been erased, on any node.
    pub async fn erased_homes(&self) -> Result<Vec<HomeId>> {
        erased(self.store()).await
    }

    /// Drops from memory what another node has erased.
    pub(super) async fn evict_erased(&self) -> Result<()> {
        for id in self.erased_homes().await? {
            if self.0.slots.lock().contains_key(&id) {
                self.evict(id).await;
            }
        }
        Ok(())
    }
}
