//! The server's own settings, as entered on its page, and who may enter them. Both are sealed under the server's key.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Engine, entries::place};
use crate::{
    base::{Error, PersonId},
    service::accounts::Caller,
};

const SETTINGS: &str = "server/settings";
pub(super) const OPERATOR: &str = "server/operator";

#[doc(hidden)]
impl Engine {
    /// By the names of their flags.
    pub async fn server_settings(&self) -> Result<BTreeMap<String, String>> {
        Ok(self.get(SETTINGS).await?.unwrap_or_default())
    }

    /// `change` runs again if someone else has changed them meanwhile.
    pub async fn change_server_settings(&self, change: impl Fn(&mut BTreeMap<String, String>)) -> Result<()> {
        loop {
            let (settings, expect) = self.get_to_change(SETTINGS).await?;
            let mut settings = settings.unwrap_or_default();
            change(&mut settings);
            if self.put(place(SETTINGS), &settings, expect).await? {
                return Ok(());
            }
        }
    }

    /// In place of whoever it was.
    pub async fn make_operator(&self, caller: &Caller) -> Result<()> {
        self.set(place(OPERATOR), &caller.person).await
    }

    /// The same, by the name that they sign in with.
    pub async fn make_operator_by_name(&self, login: &str) -> Result<(), Error> {
        Ok(self.set(place(OPERATOR), &self.person_of(login).await?).await?)
    }

    /// It takes their password: no token or linked app will do.
    pub async fn is_operator(&self, caller: &Caller) -> Result<bool> {
        Ok(caller.signed_in && self.get::<PersonId>(OPERATOR).await? == Some(caller.person))
    }
}
