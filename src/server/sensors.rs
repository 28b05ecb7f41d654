//! The sources of signals that the settings switch on.

use anyhow::{Context, Result, bail};
use porchlight_connectors::{client, home_assistant, mqtt, ring::Ring};
use porchlight_engine::{Access, Engine, Error, Source};

use crate::settings::Settings;

pub(super) fn ring(engine: &Engine, settings: &Settings) -> Result<Option<Ring>> {
    let given = settings.sensors.clone();
    match (given.ring_client_id, given.ring_client_secret, given.ring_hmac_key) {
        (None, None, _) => Ok(None),
        (Some(client_id), Some(client_secret), Some(hmac_key)) if !hmac_key.is_empty() => {
            let (api_url, token_url) = (given.ring_api_url, given.ring_token_url);
            Ok(Some(Ring {
                engine: engine.clone(),
                client: client()?,
                client_id,
                client_secret,
                hmac_key,
                api_url,
                token_url,
            }))
        }
        _ => bail!("linking Ring accounts needs all of ring-client-id, ring-client-secret and ring-hmac-key"),
    }
}

pub(super) struct Sources {
    pub(super) engine: Engine,
    pub(super) ring: Option<Ring>,
    pub(super) has_broker: bool,
}

#[async_trait::async_trait]
impl porchlight_web::Sources for Sources {
    fn has(&self, source: Source) -> bool {
        match source {
            Source::Ring => self.ring.is_some(),
            Source::Mqtt => self.has_broker,
            _ => true,
        }
    }

    async fn link_ring(&self, access: &Access, nonce: &str, time: i64) -> Result<usize, Error> {
        self.ring.as_ref().context("Ring is not set up")?.link(access, nonce, time).await
    }

    async fn link_mqtt(&self, access: &Access, prefix: &str) -> Result<(), Error> {
        // Nothing proves whose a topic is, so among several homes one could name another's.
        if self.engine.count_homes().await? > 1 {
            return Err(Error::Refused(
                "This server has several homes, so its operator must link a bridge: porchlight home link-mqtt.".into(),
            ));
        }
        let prefix = mqtt::check_prefix(prefix).map_err(|cause| Error::Refused(format!("Please {cause}.")))?;
        access.link(Source::Mqtt, prefix).await.map(drop)
    }

    async fn link_home_assistant(&self, access: &Access) -> Result<String, Error> {
        home_assistant::link(access).await
    }
}
