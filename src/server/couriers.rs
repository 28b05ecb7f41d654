//! The channels and services that the settings switch on.

use std::sync::Arc;

use anyhow::{Result, bail};
use porchlight_connectors::{
    AllowedHosts, Services, client, home_assistant::HomeAssistant, ntfy::Ntfy, smtp::Smtp, twilio::Twilio,
    weather::Weather, webhook::Webhook,
};
use porchlight_engine::{ChannelKind, Courier};
use url::Url;

use crate::settings::Channels;

pub(super) fn twilio(settings: &Channels, public_url: &Url) -> Result<Option<Twilio>> {
    match (settings.twilio_account_sid.clone(), settings.twilio_auth_token.clone(), settings.twilio_from.clone()) {
        (None, None, None) => Ok(None),
        (Some(account_sid), Some(auth_token), Some(from)) if !auth_token.is_empty() => Ok(Some(Twilio {
            client: client()?,
            api: settings.twilio_url.clone(),
            account_sid,
            auth_token,
            from,
            public_url: public_url.clone(),
        })),
        _ => bail!("Twilio needs all of twilio-account-sid, twilio-auth-token and twilio-from"),
    }
}

pub(crate) fn all(settings: &Channels, public_url: &Url) -> Result<Vec<(ChannelKind, Arc<dyn Courier>)>> {
    let (client, hosts) = (client()?, AllowedHosts(settings.allow_host.clone()));
    let home_assistant = Arc::new(HomeAssistant { client: client.clone(), hosts: hosts.clone() });
    let mut couriers: Vec<(ChannelKind, Arc<dyn Courier>)> = vec![
        (ChannelKind::Webhook, Arc::new(Webhook { client: client.clone(), hosts, public_url: public_url.clone() })),
        (ChannelKind::Echo, home_assistant.clone()),
        (ChannelKind::Satellite, home_assistant),
    ];
    if let Some(server) = settings.ntfy_url.clone() {
        couriers.push((
            ChannelKind::Ntfy,
            Arc::new(Ntfy { client, server, token: settings.ntfy_token.clone(), public_url: public_url.clone() }),
        ));
    }
    match (&settings.smtp_url, &settings.smtp_from) {
        (Some(server), Some(from)) => {
            couriers.push((ChannelKind::Email, Arc::new(Smtp::new(server, from, public_url.clone())?)))
        }
        (None, None) => {}
        _ => bail!("email needs both smtp-url and smtp-from"),
    }
    if let Some(twilio) = twilio(settings, public_url)?.map(Arc::new) {
        couriers.push((ChannelKind::Call, twilio.clone()));
        couriers.push((ChannelKind::Sms, twilio));
    }
    Ok(couriers)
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
