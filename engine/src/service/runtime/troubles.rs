//! Telling the circle of trouble with the box itself.

use anyhow::Result;

use super::{Engine, claims, homes::Failure, server::OPERATOR};
use crate::{
    base::HomeId,
    home::sensing::missed::{self, BoxTrouble},
};

impl Engine {
    /// A shared database has an operator to mind it, and families who can do nothing about one of its servers.
    async fn homes_concerned(&self) -> Result<Vec<HomeId>> {
        match (&self.0.storage.folder, self.get(OPERATOR).await?) {
            (Some(_), _) => self.store().homes().await,
            (None, Some(operator)) => self.store().claimants(&claims::person(operator)).await,
            (None, None) => Ok(Vec::new()),
        }
    }

    #[doc(hidden)]
    pub fn is_disk_full(&self) -> bool {
        self.store().is_full()
    }

    /// Each home hears of one kind once in about a week, however often this is called.
    #[doc(hidden)]
    pub async fn tell_of(&self, trouble: BoxTrouble) -> Result<()> {
        for home in self.homes_concerned().await? {
            let told = self.transact(home, |step, extras| {
                extras.once(&format!("trouble {trouble:?}"));
                extras.is_vital = true;
                missed::tell_of(step, trouble);
                Ok(())
            });
            if let Err(Failure::Fault(fault)) = told.await {
                tracing::error!(%home, "telling of trouble with the server: {fault:#}");
            }
        }
        Ok(())
    }
}
