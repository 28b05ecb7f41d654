//! The channels and services that the settings switch on.

use std::sync::Arc;

use anyhow::{Result, bail};
use porchlight_connectors::{AllowedHosts, Services, client, listening::Listening, providers::Given, weather::Weather};
use porchlight_engine::Engine;
use url::Url;

use super::wiring::InEffect;
use crate::settings::Channels;

pub(crate) fn given(settings: &Channels, public_url: &Url) -> Result<Given> {
    let (values, hosts) = (settings.providers.0.clone(), AllowedHosts(settings.allow_host.clone()));
    Ok(Given { values, client: client()?, hosts, public_url: public_url.clone() })
}

pub(crate) fn outside(settings: &crate::settings::Settings, public_url: &Url) -> Result<Arc<Services>> {
    let (client, hosts) = (client()?, AllowedHosts(settings.channels.allow_host.clone()));
    let weather = Weather::new(client.clone(), settings.weather_url.clone(), settings.geocoding_url.clone());
    Ok(Arc::new(Services { client, hosts, public_url: public_url.clone(), weather }))
}

/// What fetches answers under these settings, until it is dropped.
pub(super) async fn listen(engine: Engine, in_effect: InEffect, node: Option<String>) -> Result<()> {
    let InEffect { settings, phones_url, .. } = &in_effect;
    Listening { engine, node }.run(given(&settings.channels, phones_url)?.listeners()?).await;
    Ok(())
}

pub(crate) fn model(settings: &crate::settings::Model) -> Result<Option<porchlight_web::Model>> {
    match (settings.model_url.clone(), settings.model_name.clone()) {
        (Some(url), Some(name)) => {
            Ok(Some(porchlight_web::Model { client: client()?, url, name, key: settings.model_key.clone() }))
        }
        (None, None) => Ok(None),
        _ => bail!("a language model needs both model-url and model-name"),
    }
}
