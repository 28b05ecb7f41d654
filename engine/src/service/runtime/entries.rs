//! Sealed values outside the logs: credentials under the server's key, and a home's own notes
//! under its key.

use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};
use time::Duration;

use super::Engine;
use crate::{
    base::{Clock, HomeId, Timestamp},
    store::{Entry, Expect, Sweep},
};

/// Where an entry lies, with whom it goes, and when it lapses.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) name: String,
    owner: Option<String>,
    expires: Option<Timestamp>,
}

pub(crate) fn place(name: impl Into<String>) -> Place {
    Place { name: name.into(), owner: None, expires: None }
}

impl Place {
    pub(crate) fn owned_by(self, owner: impl ToString) -> Self {
        Self { owner: Some(owner.to_string()), ..self }
    }

    pub(crate) fn until(self, expires: Timestamp) -> Self {
        Self { expires: Some(expires), ..self }
    }
}

fn note_name(home: HomeId, name: &str) -> String {
    format!("note/{home}/{name}")
}

impl Engine {
    pub(crate) async fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.get_to_change(name).await?.0)
    }

    /// The value, and the expectation that nobody has changed it since.
    pub(crate) async fn get_to_change<T: DeserializeOwned>(&self, name: &str) -> Result<(Option<T>, Expect)> {
        let Some(entry) = self.store().entry(name).await? else { return Ok((None, Expect::Nothing)) };
        let is_live = entry.expires.is_none_or(|expires| self.now() < expires);
        let value = is_live.then(|| self.0.seal.open(name.as_bytes(), &entry.sealed)).transpose()?;
        Ok((value, Expect::Sealed(entry.sealed)))
    }

    /// `false` if the expectation did not hold.
    pub(crate) async fn put(&self, place: Place, value: &impl Serialize, expect: Expect) -> Result<bool> {
        let sealed = self.0.seal.seal(place.name.as_bytes(), value)?;
        self.store().put(Entry { name: place.name, owner: place.owner, expires: place.expires, sealed }, expect).await
    }

    pub(crate) async fn set(&self, place: Place, value: &impl Serialize) -> Result<()> {
        self.put(place, value, Expect::Anything).await.map(drop)
    }

    /// Keeps a value under a home's key, so that it goes when the home is erased. The name is
    /// ASCII, and is stored in the clear.
    pub async fn keep_note(&self, home: HomeId, name: &str, value: &impl Serialize) -> Result<()> {
        let (seal, name) = (self.seal_of(home).await?.context("the home is gone")?, note_name(home, name));
        let entry =
            Entry { sealed: seal.seal(name.as_bytes(), value)?, name, owner: Some(home.to_string()), expires: None };
        self.store().put(entry, Expect::Anything).await.map(drop)
    }

    /// A home's notes whose names begin with `prefix`, in order of name.
    pub async fn notes<T: DeserializeOwned>(&self, home: HomeId, prefix: &str) -> Result<Vec<T>> {
        let Some(seal) = self.seal_of(home).await? else { return Ok(Vec::new()) };
        let entries = self.store().entries(&note_name(home, prefix)).await?;
        entries.iter().map(|entry| seal.open(entry.name.as_bytes(), &entry.sealed)).collect()
    }

    pub async fn drop_note(&self, home: HomeId, name: &str) -> Result<()> {
        self.store().sweep(Sweep::Named(note_name(home, name))).await
    }

    /// Keeps a value that has no home yet, for a short while.
    pub async fn stash(&self, kind: &str, name: &str, value: &impl Serialize, lifetime: Duration) -> Result<()> {
        self.set(place(self.stash_name(kind, name)).until(self.now() + lifetime), value).await
    }

    fn stash_name(&self, kind: &str, name: &str) -> String {
        format!("stash/{kind}/{}", self.0.seal.name(name))
    }

    #[doc(hidden)]
    pub async fn stashed<T: DeserializeOwned>(&self, kind: &str, name: &str) -> Result<Option<T>> {
        self.get(&self.stash_name(kind, name)).await
    }

    #[doc(hidden)]
    pub async fn all_stashed<T: DeserializeOwned>(&self, kind: &str) -> Result<Vec<T>> {
        let (entries, now) = (self.store().entries(&format!("stash/{kind}/")).await?, self.now());
        let live = entries.iter().filter(|entry| entry.expires.is_none_or(|expires| now < expires));
        live.map(|entry| self.0.seal.open(entry.name.as_bytes(), &entry.sealed)).collect()
    }

    #[doc(hidden)]
    pub async fn drop_stashed(&self, kind: &str, name: &str) -> Result<()> {
        self.store().sweep(Sweep::Named(self.stash_name(kind, name))).await
    }

    /// A name for this text that is the same on every node, and on no other server.
    #[doc(hidden)]
    pub fn own_name(&self, text: &str) -> String {
        self.0.seal.name(&format!("own name {text}"))
    }

    /// Takes the first stashed value of a kind that is `wanted` out of the store.
    pub async fn unstash<T: DeserializeOwned>(&self, kind: &str, wanted: impl Fn(&T) -> bool) -> Result<Option<T>> {
        for entry in self.store().entries(&format!("stash/{kind}/")).await? {
            if let Some(value) = self.get(&entry.name).await?.filter(&wanted) {
                return self.store().sweep(Sweep::Named(entry.name)).await.map(|()| Some(value));
            }
        }
        Ok(None)
    }

    /// Takes or renews a job that only one node may do at a time. `false` while another has it.
    pub async fn hold(&self, job: &str, node: &str, lease: Duration) -> Result<bool> {
        // Nodes die in real time, even in a simulation.
        let (name, now) = (format!("job/{job}"), Clock::system().now());
        let (held, expect) = self.get_to_change::<(String, Timestamp)>(&name).await?;
        let is_taken = held.is_some_and(|(holder, until)| holder != node && now < until && until <= now + lease * 2);
        Ok(!is_taken && self.put(place(name), &(node, now + lease), expect).await?)
    }

    /// Keeps a value that says nothing about any home, unless the name has one. `false` if it has.
    pub async fn keep_fact(&self, name: &str, value: &impl Serialize) -> Result<bool> {
        self.put(place(format!("fact/{name}")), value, Expect::Nothing).await
    }

    pub async fn fact<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.get(&format!("fact/{name}")).await
    }
}
