//! Messages as signed JSON, for a household's own automation.

use std::sync::Arc;

use async_trait::async_trait;
use hmac::{Hmac, KeyInit, Mac};
use porchlight_engine::{Channel, ChannelKind, Courier, Letter, Outcome, secret, views::WayBack};
use reqwest::{Client, header::CONTENT_TYPE};
use serde_json::json;
use sha2::Sha256;
use url::Url;

use crate::{AllowedHosts, answer_url, http, providers::Provider, public::scope, text_with_link};

const SHORTEST_SECRET: usize = 16;

pub(crate) const PROVIDER: Provider = Provider::new("webhooks", &[], |given, _| {
    let (client, hosts, public_url) = (given.client.clone(), given.hosts.clone(), given.public_url.clone());
    Ok(vec![(ChannelKind::Webhook, Arc::new(Webhook { client, hosts, public_url }))])
});

pub struct Webhook {
    pub client: Client,
    pub hosts: AllowedHosts,
    pub public_url: Url,
}

impl Webhook {
    async fn post(&self, letter: &Letter) -> Result<Outcome, Outcome> {
        let url = self.hosts.recheck(&letter.channel.address)?;
        let body = json!({
            "id": letter.id,
            "home": letter.home.to_string(),
            "timestamp": letter.at.millis(),
            "to": letter.to,
            "role": letter.role,
            "kind": letter.kind,
            "loudness": letter.loudness,
            "language": letter.language.tag(),
            "title": letter.title,
            "text": text_with_link(&self.public_url, letter),
            "buttons": letter.buttons,
            "answer_url": answer_url(&self.public_url, letter),
            "simulated": letter.simulated,
        })
        .to_string();
        let key = letter.channel.secret.as_deref().unwrap_or_default();
        let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("HMAC takes any key").chain_update(&body);
        let signature = format!("sha256={}", hex::encode(mac.finalize().into_bytes()));
        http::send(
            self.client
                .post(url)
                .header(CONTENT_TYPE, "application/json")
                .header("X-Porchlight-Signature", signature)
                .body(body),
        )
        .await?;
        Ok(Outcome::Delivered)
    }
}

#[async_trait]
impl Courier for Webhook {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        self.hosts.check(&channel.address)?;
        let key = channel.secret.clone().unwrap_or_else(secret);
        if key.len() < SHORTEST_SECRET {
            return Err(format!(
                "The secret needs at least {SHORTEST_SECRET} characters. Leave it out for a random one."
            ));
        }
        Ok(Channel { secret: Some(key), ..channel })
    }

    /// Whatever is on this server's own network can answer at its private address.
    fn way_back(&self, channel: &Channel) -> WayBack {
        let is_near_enough = Url::parse(&channel.address).is_ok_and(|url| scope(&url) <= scope(&self.public_url));
        if is_near_enough { WayBack::Open } else { WayBack::NeedsAddress }
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        self.post(letter).await.unwrap_or_else(|failure| failure)
    }
}
