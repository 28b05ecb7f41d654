//! The outside services that carry letters. Each is one module, and one line of [`PROVIDERS`].

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, Result};
use axum::Router;
use futures_util::future::BoxFuture;
use porchlight_engine::{ChannelKind, Courier, Engine};
use url::Url;

use crate::{AllowedHosts, home_assistant, listening::Listener, ntfy, smtp, telegram, twilio, webhook};

pub const PROVIDERS: &[Provider] = &[
    ntfy::PROVIDER,
    telegram::PROVIDER,
    smtp::PROVIDER,
    twilio::PROVIDER,
    webhook::PROVIDER,
    home_assistant::PROVIDER,
];

pub type Couriers = Vec<(ChannelKind, Arc<dyn Courier>)>;
pub type Listeners = Vec<Arc<dyn Listener>>;

#[non_exhaustive]
pub struct Provider {
    /// What it carries, as `doctor` lists it.
    pub name: &'static str,
    pub settings: &'static [Setting],
    /// None at all, if its settings leave it off.
    pub couriers: fn(&Given, &Engine) -> Result<Couriers>,
    /// What fetches its answers.
    pub listeners: fn(&Given) -> Result<Listeners>,
    /// Where it calls back.
    pub routes: fn(&Given, &Engine) -> Result<Router>,
    /// Tries its settings, and disturbs nobody. The error is for whoever entered them.
    pub try_out: fn(&Given) -> BoxFuture<'_, Result<()>>,
}

impl Provider {
    pub(crate) const fn new(
        name: &'static str,
        settings: &'static [Setting],
        couriers: fn(&Given, &Engine) -> Result<Couriers>,
    ) -> Self {
        Self {
            name,
            settings,
            couriers,
            listeners: |_| Ok(Vec::new()),
            routes: |_, _| Ok(Router::new()),
            try_out: |_| Box::pin(async { Ok(()) }),
        }
    }
}

/// A trial's failure that does not show that messages would fail too.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Doubt(pub(crate) String);

/// A flag, an environment variable and a line of the settings file.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Setting {
    pub name: &'static str,
    /// What is given, such as `URL`.
    pub value: &'static str,
    pub help: &'static str,
    pub is_secret: bool,
    pub default: Option<&'static str>,
    /// Makes it whole, from what a person types on the Server page.
    pub complete: fn(&str) -> String,
    /// It is an address that holds a user and a password, which the page asks for apart.
    pub has_login: bool,
}

impl Setting {
    pub const fn new(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, value, help, is_secret: false, default: None, complete: str::to_owned, has_login: false }
    }

    pub const fn completed_by(self, complete: fn(&str) -> String) -> Self {
        Self { complete, ..self }
    }

    pub const fn with_login(self) -> Self {
        Self { has_login: true, ..self }
    }

    pub const fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub(crate) const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }
}

/// An address, with `scheme` in front unless it has one.
pub fn with_scheme(scheme: &str, typed: &str) -> String {
    if typed.contains("://") { typed.to_owned() } else { format!("{scheme}://{typed}") }
}

/// What a provider is set up from.
pub struct Given {
    /// By the setting's name.
    pub values: BTreeMap<&'static str, String>,
    pub client: reqwest::Client,
    pub hosts: AllowedHosts,
    pub public_url: Url,
}

impl Given {
    pub(crate) fn text(&self, setting: &Setting) -> Option<String> {
        self.values.get(setting.name).cloned().or(setting.default.map(str::to_owned))
    }

    pub(crate) fn url(&self, setting: &Setting) -> Result<Option<Url>> {
        let url = self.text(setting).map(|text| text.parse());
        url.transpose().with_context(|| format!("{} is not a web address", setting.name))
    }

    /// Of every provider that is switched on.
    pub fn couriers(&self, engine: &Engine) -> Result<Couriers> {
        Ok(PROVIDERS.iter().map(|provider| (provider.couriers)(self, engine)).collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn listeners(&self) -> Result<Listeners> {
        Ok(PROVIDERS.iter().map(|provider| (provider.listeners)(self)).collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn routes(&self, engine: &Engine) -> Result<Router> {
        PROVIDERS.iter().try_fold(Router::new(), |all, provider| Ok(all.merge((provider.routes)(self, engine)?)))
    }
}
