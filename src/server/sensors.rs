//! The sources of signals that the settings switch on.

use anyhow::{Result, bail};
use porchlight_connectors::{client, ring::Ring};

use super::Server;

pub(super) fn ring(server: &Server) -> Result<Option<Ring>> {
    let given = server.settings.sensors.clone();
    match (given.ring_client_id, given.ring_client_secret, given.ring_hmac_key) {
        (None, None, _) => Ok(None),
        (Some(client_id), Some(client_secret), Some(hmac_key)) if !hmac_key.is_empty() => {
            let (api_url, token_url) = (given.ring_api_url, given.ring_token_url);
            Ok(Some(Ring {
                engine: server.engine.clone(),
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
