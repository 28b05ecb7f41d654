//! A simulated courier for every kind of channel.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::{
    base::seal::Seal,
    home::people::audit::{Action, Entry},
    service::runtime::records,
    *,
};

pub(super) struct Attempt {
    pub(super) letter: Letter,
    pub(super) is_delivered: bool,
    /// Whether its words were in her log as it left. Only known with a `witness`.
    pub(super) was_audited: bool,
}

/// Takes every letter, unless its address or its kind of channel has been given another outcome.
#[derive(Default)]
pub(super) struct Post {
    attempts: Mutex<Vec<Attempt>>,
    news: Notify,
    pub(super) outcomes: Mutex<HashMap<ChannelKind, Outcome>>,
    by_address: Mutex<HashMap<String, Outcome>>,
    /// Addresses that never answer.
    pub(super) hanging: Mutex<HashSet<String>>,
    pub(super) witness: Mutex<Option<(Storage, Seal)>>,
    logged: Mutex<HashSet<String>>,
}

pub(super) fn busy() -> Outcome {
    Outcome::Retry { cause: "500".into(), after: None }
}

pub(super) fn broken() -> Outcome {
    Outcome::Failed { cause: "401".into() }
}

pub(super) fn ringing() -> Outcome {
    Outcome::Pending { receipt: "call".into() }
}

impl Post {
    pub(super) fn take(&self) -> Vec<Attempt> {
        std::mem::take(&mut self.attempts.lock())
    }

    pub(super) fn set(&self, addresses: &[&str], outcome: Outcome) {
        self.by_address.lock().extend(addresses.iter().map(|&address| (address.into(), outcome.clone())));
    }

    pub(super) fn mend(&self) {
        self.by_address.lock().clear();
        self.outcomes.lock().clear();
    }

    /// Returns once a letter to this address has been tried.
    pub(super) async fn tried(&self, address: &str) {
        while !self.attempts.lock().iter().any(|attempt| attempt.letter.channel.address == address) {
            self.news.notified().await;
        }
    }

    async fn is_audited(&self, letter: &Letter) -> bool {
        let Some((storage, seal)) = self.witness.lock().clone() else { return false };
        // A retry is of words that were logged before the first attempt.
        if self.logged.lock().contains(&letter.text) {
            return true;
        }
        let log = storage.store.audit(letter.home, u64::MAX, 16).await.unwrap();
        let entries = log.iter().flat_map(|record| records::read::<Entry>(&seal, record).unwrap().events);
        let mut logged = self.logged.lock();
        logged.extend(
            entries.filter_map(|entry| if let Action::Sent { text, .. } = entry.action { Some(text) } else { None }),
        );
        logged.contains(&letter.text)
    }
}

#[async_trait::async_trait]
impl Courier for Post {
    async fn send(&self, letter: &Letter) -> Outcome {
        let address = &letter.channel.address;
        let set = self.by_address.lock().get(address).or(self.outcomes.lock().get(&letter.channel.kind)).cloned();
        let (outcome, was_audited) = (set.unwrap_or(Outcome::Delivered), self.is_audited(letter).await);
        let is_delivered = matches!(outcome, Outcome::Delivered | Outcome::Answered(_));
        self.attempts.lock().push(Attempt { letter: letter.clone(), is_delivered, was_audited });
        self.news.notify_one();
        if self.hanging.lock().contains(address) {
            std::future::pending::<()>().await;
        }
        outcome
    }

    async fn join_link(&self, code: &str) -> Result<String, String> {
        Ok(code.into())
    }

    async fn follow(&self, _: &str) -> Outcome {
        ringing()
    }
}
