//! A ping to an outside monitor, which raises its own alarm when the pings stop.

use reqwest::Client;
use url::Url;

use crate::http;

pub async fn ping(client: &Client, url: &Url) {
    if let Err(outcome) = http::send(client.get(url.clone())).await {
        tracing::warn!("the outside monitor was not reached: {outcome:?}");
    }
}

#[doc(hidden)]
pub async fn try_out(client: &Client, url: &Url) -> anyhow::Result<()> {
    http::tried(client.get(url.clone()), "error").await.map(drop)
}
