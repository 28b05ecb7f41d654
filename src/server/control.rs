//! What the Server page does: showing settings, trying them, and storing them.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use porchlight_connectors::{AllowedHosts, client, monitor, mqtt, off_box::OffBox, providers::Setting};
use porchlight_engine::{Engine, Error};
use porchlight_web::control::{ALLOW_HOST, BACKUP_TO, Check, Control, Field, Group, HOME_NETWORK, Input, Typed};
use tokio::sync::{mpsc, oneshot, watch};
use url::Url;

use super::{
    couriers,
    wiring::{InEffect, Request},
};
use crate::{
    entered::{self, Entered},
    settings::Settings,
    upkeep::{Upkeep, checks},
};

const LONGEST_VALUE: usize = 2000;

pub(super) struct Controls {
    pub(super) engine: Engine,
    pub(super) given: Settings,
    pub(super) upkeep: Arc<Upkeep>,
    pub(super) in_effect: watch::Receiver<InEffect>,
    pub(super) requests: mpsc::Sender<Request>,
}

/// An address, and the user and the password that are in it.
fn split_login(value: &str) -> [String; 3] {
    let Ok(mut url) = Url::parse(value) else { return Default::default() };
    let text = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let (user, password) = (text(url.username()), text(url.password().unwrap_or_default()));
    _ = (url.set_password(None), url.set_username(""));
    [url.into(), user, password]
}

fn join_login([address, user, password]: &[String; 3]) -> Result<String> {
    let mut url = Url::parse(address)
        .ok()
        .filter(|url| url.has_host() || url.scheme() == "file")
        .context("that is not an address")?;
    let code = |part| utf8_percent_encode(part, NON_ALPHANUMERIC).to_string();
    if !user.is_empty() {
        let added = url.set_username(&code(user)).and(url.set_password(Some(&code(password))));
        added.map_err(|()| anyhow!("that address cannot hold a user"))?;
    }
    Ok(url.into())
}

fn fields(setting: &Setting, value: Option<String>) -> Vec<Field> {
    let field = |ending: &str, input, value: String| Field {
        name: format!("{}{ending}", setting.name),
        is_set: !value.is_empty(),
        value: if input == Input::Secret { String::new() } else { value },
        input,
    };
    let value = value.unwrap_or_default();
    if setting.has_login {
        let [address, user, password] = split_login(&value);
        return vec![
            field("", Input::Text, address),
            field("-user", Input::Text, user),
            field("-password", Input::Secret, password),
        ];
    }
    match setting.name {
        HOME_NETWORK => Vec::new(),
        _ => vec![field("", if setting.is_secret { Input::Secret } else { Input::Text }, value)],
    }
}

/// A group's new values. A secret that is left empty stays, unless what it is for has changed.
fn read(group: &entered::Group, typed: &Typed, old: &Entered) -> Result<Entered> {
    ensure!(
        typed.values().all(|value| value.len() <= LONGEST_VALUE),
        "each may have at most {LONGEST_VALUE} characters"
    );
    let text = |name: &str| typed.get(name).map_or("", |value| value.trim());
    let mut new = Entered::new();
    for setting in &group.settings {
        let (name, before) = (setting.name, old.get(setting.name).map_or("", String::as_str));
        let is_for_the_same = name == group.name || new.get(group.name) == old.get(group.name);
        let value = match text(name) {
            _ if name == HOME_NETWORK => "true".into(),
            "" if setting.is_secret && !setting.has_login && is_for_the_same => before.into(),
            "" => String::new(),
            address if setting.has_login => with_login(&(setting.complete)(address), name, typed, before)?,
            value => (setting.complete)(value),
        };
        new.extend((!value.is_empty()).then(|| (name.to_owned(), value)));
    }
    ensure!(new.contains_key(group.name), "the first field is empty");
    Ok(new)
}

fn with_login(address: &str, name: &str, typed: &Typed, before: &str) -> Result<String> {
    let ([place, pasted_user, pasted_password], old) = (split_login(address), split_login(before));
    let typed = |ending| typed.get(&format!("{name}-{ending}")).filter(|value| !value.is_empty()).cloned();
    let user = typed("user").map_or(pasted_user, |user| user.trim().into());
    let kept = if (&place, &user) == (&old[0], &old[1]) && pasted_password.is_empty() {
        old[2].clone()
    } else {
        pasted_password
    };
    ensure!(!user.is_empty() || typed("password").is_none(), "a password needs a user name");
    join_login(&[place, user, typed("password").unwrap_or(kept)])
}

/// Checks that a Porchlight answers there.
async fn try_address(url: &Url) -> Result<()> {
    let reply = client()?.get(url.join("healthz")?).send().await;
    let reply = reply.map_err(|error| anyhow!("{}", anyhow::Error::from(error.without_url()).root_cause()))?;
    let status = reply.status();
    ensure!(
        reply.json::<serde_json::Value>().await.is_ok_and(|health| health["ticking"].is_boolean()),
        "it answers {status}, and not as Porchlight does"
    );
    Ok(())
}

fn refused(cause: anyhow::Error) -> Error {
    Error::Refused(format!("{cause:#}"))
}

impl Controls {
    fn current(&self) -> InEffect {
        self.in_effect.borrow().clone()
    }

    fn open_group(&self, name: &str) -> Result<entered::Group> {
        let group =
            entered::groups().into_iter().find(|group| group.name == name).context("there is no such setting")?;
        if let [flag, ..] = group.fixed_by(&self.given)[..] {
            bail!("it is set by {flag}, as a flag, in the environment or in the settings file");
        }
        Ok(group)
    }

    /// The settings that would hold with these values for a group, if they are well formed.
    fn with(&self, group: &entered::Group, mut all: Entered, new: &Entered) -> Result<Settings> {
        replace(&mut all, group, new);
        let settings = entered::beneath(&self.given, &all)?;
        couriers::given(&settings.channels, &self.current().phones_url)?.couriers(&self.engine)?;
        settings.sensors.mqtt_url.as_ref().map(mqtt::options).transpose()?;
        Ok(settings)
    }

    async fn try_out(&self, group: &entered::Group, settings: &Settings) -> Result<()> {
        if let Some(provider) = group.provider {
            return (provider.try_out)(&couriers::given(&settings.channels, &self.current().phones_url)?).await;
        }
        match (group.name, entered::value(settings, group.name).and_then(|value| value.parse::<Url>().ok())) {
            ("mqtt-url", Some(url)) => mqtt::try_out(&url).await,
            ("monitor-url", Some(url)) => monitor::try_out(&client()?, &url).await,
            (BACKUP_TO, Some(url)) => OffBox::new(url.as_str())?.try_out().await,
            ("public-url", Some(url)) => try_address(&url).await,
            _ => Ok(()),
        }
    }

    async fn put_into_effect(&self) -> Result<()> {
        let (asker, outcome) = oneshot::channel();
        self.requests.send(asker).await.ok().context("the server is stopping")?;
        outcome.await.context("the server is stopping")?
    }

    /// What cannot be put into effect is not kept, or it could stop the next start.
    async fn store(&self, group: &entered::Group, new: &Entered) -> Result<(), Error> {
        let mut old = self.engine.server_settings().await?;
        old.retain(|name, _| group.settings.iter().any(|setting| setting.name == name));
        self.engine.change_server_settings(|all| replace(all, group, new)).await?;
        let Err(cause) = self.put_into_effect().await else { return Ok(()) };
        self.engine.change_server_settings(|all| replace(all, group, &old)).await?;
        Err(refused(cause))
    }
}

fn replace(all: &mut Entered, group: &entered::Group, new: &Entered) {
    all.retain(|name, _| group.settings.iter().all(|setting| setting.name != name));
    all.extend(new.clone());
}

#[async_trait::async_trait]
impl Control for Controls {
    fn groups(&self) -> Vec<Group> {
        let settings = self.current().settings;
        let shown = |group: entered::Group| Group {
            name: group.name,
            is_on: entered::value(&settings, group.name).is_some(),
            fixed_by: group.fixed_by(&self.given),
            fields: group.settings.iter().flat_map(|one| fields(one, entered::value(&settings, one.name))).collect(),
        };
        entered::groups().into_iter().map(shown).collect()
    }

    fn address(&self) -> Url {
        self.current().phones_url
    }

    fn is_announced(&self) -> bool {
        self.in_effect.borrow().settings.is_announced()
    }

    async fn checks(&self) -> Result<Vec<Check>, Error> {
        let (engine, of_the_box) = (&self.engine, checks::of_the_box(&self.current().settings, self.upkeep.faults())?);
        let of_the_store = [
            checks::watch(engine.health()),
            checks::records(engine.loss().await?),
            checks::clock(engine.clock_doubted_for().is_none()),
        ];
        Ok(of_the_store.into_iter().chain(of_the_box).collect())
    }

    fn hosts(&self) -> AllowedHosts {
        AllowedHosts(self.current().settings.channels.allow_host)
    }

    fn broker(&self) -> Option<Url> {
        self.current().settings.sensors.mqtt_url
    }

    async fn try_group(&self, name: &str, typed: &Typed) -> Result<Option<String>, Error> {
        let (group, old) = (self.open_group(name).map_err(refused)?, self.engine.server_settings().await?);
        let settings = read(&group, typed, &old).and_then(|new| self.with(&group, old, &new)).map_err(refused)?;
        Ok(self.try_out(&group, &settings).await.err().map(|cause| format!("{cause:#}")))
    }

    async fn save(&self, name: &str, typed: Option<&Typed>) -> Result<(), Error> {
        let (group, old) = (self.open_group(name).map_err(refused)?, self.engine.server_settings().await?);
        let new = typed.map(|typed| read(&group, typed, &old)).transpose().map_err(refused)?.unwrap_or_default();
        self.with(&group, old, &new).map_err(refused)?;
        self.store(&group, &new).await
    }

    async fn allow(&self, server: &str) -> Result<(), Error> {
        let url = Url::parse(server).map_err(anyhow::Error::from)?;
        let host =
            format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
        let hosts = [self.hosts().0, vec![host]].concat().join(", ");
        self.save(ALLOW_HOST, Some(&BTreeMap::from([(ALLOW_HOST.to_owned(), hosts)]))).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(name: &str, typed: &[(&str, &str)], old: &Entered) -> Entered {
        let group = entered::groups().into_iter().find(|group| group.name == name).unwrap();
        read(&group, &typed.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect(), old).unwrap()
    }

    #[test]
    fn a_password_needs_no_encoding_and_is_never_sent_to_a_new_address() {
        let typed = |address| [("mqtt-url", address), ("mqtt-url-user", "a@b")];
        let old = saved(
            "mqtt-url",
            &[&typed("pi.local")[..], &[("mqtt-url-password", "p/?#%40 ")]].concat(),
            &Entered::new(),
        );
        assert_eq!(split_login(&old["mqtt-url"]), ["mqtt://pi.local", "a@b", "p/?#%40 "]);
        assert_eq!(saved("mqtt-url", &typed("mqtt://pi.local"), &old), old);
        assert_eq!(split_login(&saved("mqtt-url", &typed("other.local"), &old)["mqtt-url"])[2], "");

        let old = saved("ntfy-url", &[("ntfy-url", "ntfy.example"), ("ntfy-token", "tk")], &Entered::new());
        assert_eq!(saved("ntfy-url", &[("ntfy-url", "https://ntfy.example")], &old), old);
        assert!(!saved("ntfy-url", &[("ntfy-url", "other.example")], &old).contains_key("ntfy-token"));
    }

    #[test]
    fn mail_is_encrypted_whichever_port_is_typed() {
        let url = |typed| saved("smtp-url", &[("smtp-url", typed)], &Entered::new())["smtp-url"].clone();
        assert_eq!(
            ["mail.example", "mail.example:465", "mail.example:587"].map(url),
            ["smtps://mail.example", "smtps://mail.example:465", "smtp://mail.example:587?tls=required"]
        );
    }
}
