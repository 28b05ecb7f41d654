//! The running server's own settings, as its pages need them.

use std::collections::BTreeMap;

use async_trait::async_trait;
use porchlight_connectors::AllowedHosts;
use porchlight_engine::{Error, Language};
use url::Url;

use crate::words::Words;

pub const HOME_NETWORK: &str = "home-network";
pub const BACKUP_TO: &str = "backup-to";
pub const ALLOW_HOST: &str = "allow-host";

/// By the fields' names.
pub type Typed = BTreeMap<String, String>;

/// Settings that are tried and saved together.
pub struct Group {
    pub name: &'static str,
    pub is_on: bool,
    /// The flags that keep the page from changing it.
    pub fixed_by: Vec<&'static str>,
    /// With none, it is only on or off.
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub input: Input,
    /// Empty for a secret.
    pub value: String,
    pub is_set: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Text,
    Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Good,
    /// It works, and could be better.
    Note,
    Fault,
}

/// One line of the Health page, and of `doctor`.
pub struct Check {
    pub subject: &'static str,
    pub grade: Grade,
    /// What was found. With the subject, it names a sentence.
    pub finding: &'static str,
    pub detail: String,
}

impl Check {
    pub fn words(&self, language: Language) -> String {
        Words(language).with(&format!("health-{}-{}", self.subject, self.finding), &self.detail)
    }
}

/// A refusal here is a cause, in English, to be put into a sentence.
#[async_trait]
pub trait Control: Send + Sync {
    fn groups(&self) -> Vec<Group>;

    /// What links in messages begin with.
    fn address(&self) -> Url;

    /// Whether it gives itself a name on the home's network.
    fn is_announced(&self) -> bool;

    async fn checks(&self) -> Result<Vec<Check>, Error>;

    fn hosts(&self) -> AllowedHosts;

    fn broker(&self) -> Option<Url>;

    /// Tries values that are well formed, and gives what went wrong, if anything.
    async fn try_group(&self, name: &str, typed: &Typed) -> Result<Option<String>, Error>;

    /// Stores a group or, with nothing typed, switches it off. It is in effect on return.
    async fn save(&self, name: &str, typed: Option<&Typed>) -> Result<(), Error>;

    /// Lets homes name the host of this address.
    async fn allow(&self, server: &str) -> Result<(), Error>;
}
