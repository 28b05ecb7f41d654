//! The settings that can be entered on the Server page, in groups. A flag, the environment or the file wins.
//!
//! A group is taken whole from one side, so that a secret from the file is never sent to an address from the page.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use porchlight_connectors::providers::{PROVIDERS, Provider, Setting, with_scheme};
use porchlight_web::control::{ALLOW_HOST, BACKUP_TO, HOME_NETWORK};
use url::Url;

use crate::settings::{self, Settings};

/// By the names of their flags.
pub(crate) type Entered = BTreeMap<String, String>;

const fn address(name: &'static str) -> Setting {
    Setting::new(name, "URL", "").completed_by(|typed| with_scheme("https", typed))
}

static OWN: [Setting; 6] = [
    Setting::new(HOME_NETWORK, "", ""),
    Setting::new("mqtt-url", "URL", "").completed_by(|typed| with_scheme("mqtt", typed)).with_login(),
    address("public-url"),
    address("monitor-url").secret(),
    Setting::new(BACKUP_TO, "PLACE", "")
        .completed_by(
            |typed| if typed.starts_with('/') { format!("file://{typed}") } else { with_scheme("https", typed) },
        )
        .with_login(),
    Setting::new(ALLOW_HOST, "HOST", ""),
];

pub(crate) struct Group {
    /// That of its first setting.
    pub(crate) name: &'static str,
    pub(crate) settings: Vec<&'static Setting>,
    pub(crate) provider: Option<&'static Provider>,
}

/// In the order of the page.
pub(crate) fn groups() -> Vec<Group> {
    let own = |setting: &'static Setting| Group { name: setting.name, settings: vec![setting], provider: None };
    let of = |provider: &'static Provider| {
        // One with a default is for stand-ins.
        let settings: Vec<_> = provider.settings.iter().filter(|setting| setting.default.is_none()).collect();
        Some(Group { name: settings.first()?.name, settings, provider: Some(provider) })
    };
    let (first, last) = OWN.split_at(2);
    first.iter().map(own).chain(PROVIDERS.iter().filter_map(of)).chain(last.iter().map(own)).collect()
}

/// A setting's value in these settings.
pub(crate) fn value(settings: &Settings, name: &str) -> Option<String> {
    let hosts = &settings.channels.allow_host;
    match name {
        HOME_NETWORK => (!settings.address().ip().is_loopback()).then(|| "true".into()),
        ALLOW_HOST => (!hosts.is_empty()).then(|| hosts.join(", ")),
        BACKUP_TO => settings.backups.backup_to.clone(),
        "mqtt-url" => settings.sensors.mqtt_url.as_ref().map(Url::to_string),
        "public-url" => settings.public_url.as_ref().map(Url::to_string),
        "monitor-url" => settings.monitor_url.as_ref().map(Url::to_string),
        _ => settings.channels.providers.0.get(name).cloned(),
    }
}

/// A host, with its port if one was given, from that or from a whole address.
fn host(typed: &str) -> Result<String> {
    let url = Url::parse(&format!("any://{}", typed.split_once("://").map_or(typed, |(_, rest)| rest))).ok();
    let url = url.filter(Url::has_host).with_context(|| format!("{typed} is not a host's name or address"))?;
    Ok(url[url::Position::BeforeHost..url::Position::AfterPort].to_lowercase())
}

fn set(settings: &mut Settings, name: &'static str, value: &str) -> Result<()> {
    let url = || Url::parse(value).context("that is not an address");
    match name {
        HOME_NETWORK => settings.is_on_home_network = true,
        ALLOW_HOST => {
            let hosts = value.split([',', ';', ' ', '\n']).filter(|host| !host.is_empty());
            settings.channels.allow_host = hosts.map(host).collect::<Result<_>>()?;
        }
        BACKUP_TO => settings.backups.backup_to = Some(value.into()),
        "mqtt-url" => settings.sensors.mqtt_url = Some(url()?),
        "public-url" => settings.public_url = Some(settings::origin(value).map_err(|cause| anyhow!(cause))?),
        "monitor-url" => settings.monitor_url = Some(url()?),
        _ => drop(settings.channels.providers.0.insert(name, value.into())),
    }
    Ok(())
}

impl Group {
    /// The flags that have been given, which keep the page from setting it.
    pub(crate) fn fixed_by(&self, given: &Settings) -> Vec<&'static str> {
        if self.name == HOME_NETWORK {
            return Vec::from_iter(given.listen.map(|_| "listen"));
        }
        self.settings.iter().map(|setting| setting.name).filter(|name| value(given, name).is_some()).collect()
    }
}

/// The settings that hold: those that were given, and those entered where none was.
pub(crate) fn beneath(given: &Settings, entered: &Entered) -> Result<Settings> {
    let mut settings = given.clone();
    for setting in
        groups().into_iter().filter(|group| group.fixed_by(given).is_empty()).flat_map(|group| group.settings)
    {
        entered.get(setting.name).map(|value| set(&mut settings, setting.name, value)).transpose()?;
    }
    Ok(settings)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_host_is_taken_from_whatever_is_pasted() {
        let hosts = ["HA.local", "10.0.0.5:8123", "http://ha.local:80/lovelace", "https://user@hooks.example/a?b"];
        assert_eq!(
            hosts.map(|typed| super::host(typed).unwrap()),
            ["ha.local", "10.0.0.5:8123", "ha.local:80", "hooks.example"]
        );
        assert!(super::host("http://").is_err() && super::host("ha:port").is_err());
    }
}
