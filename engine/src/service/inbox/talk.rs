//! Words that may ask for anything. The engine has no tools of its own, so it hands them to a host.

use std::sync::{Arc, Weak};

use anyhow::Context;
use async_trait::async_trait;

use crate::{
    base::Error,
    service::{accounts::Caller, runtime::Engine},
};

#[async_trait]
pub trait Talk: Send + Sync {
    /// What is said back to someone who says these words in their one home.
    async fn say(&self, caller: &Caller, words: &str) -> Result<String, Error>;
}

/// A refusal is said like any other reply.
pub(super) fn spoken(said: Result<String, Error>) -> Result<String, Error> {
    match said {
        Err(Error::Refused(sentence)) => Ok(sentence),
        said => said,
    }
}

impl Engine {
    /// The host holds the engine, so the engine does not keep it alive.
    #[doc(hidden)]
    pub fn talk_by(&self, host: &Arc<dyn Talk>) {
        *self.0.talk.write() = Some(Arc::downgrade(host));
    }

    pub(super) fn host(&self) -> Option<Arc<dyn Talk>> {
        self.0.talk.read().as_ref().and_then(Weak::upgrade)
    }

    pub(super) async fn talk(&self, caller: &Caller, words: &str) -> Result<String, Error> {
        spoken(self.host().context("there is no host for words")?.say(caller, words).await)
    }
}
