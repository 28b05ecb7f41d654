//! The channels and services that the settings switch on.

use std::sync::Arc;

use anyhow::{Result, bail};
use porchlight_connectors::{AllowedHosts, Services, client, providers::Given, weather::Weather};
use url::Url;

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

pub(super) fn model(settings: &crate::settings::Model) -> Result<Option<porchlight_web::Model>> {
    match (settings.model_url.clone(), settings.model_name.clone()) {
        (Some(url), Some(name)) => {
            Ok(Some(porchlight_web::Model { client: client()?, url, name, key: settings.model_key.clone() }))
        }
        (None, None) => Ok(None),
        _ => bail!("a language model needs both model-url and model-name"),
    }
}
