//! Home Assistant's WebSocket: commands, and the events that arrive between their results.

use std::{collections::VecDeque, time::Duration};

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use reqwest::{Client, StatusCode, Upgraded, header};
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message,
        handshake::client::generate_key,
        protocol::{Role, WebSocketConfig},
    },
};

use super::sign_in::{self, Refused};
use crate::http;

/// A registry, or one entity's history, is one message.
const LARGEST_MESSAGE: usize = 32 << 20;
const PATIENCE: Duration = Duration::from_secs(30);

/// Its no to one command. The connection goes on.
#[derive(Debug, thiserror::Error)]
#[error("Home Assistant answered {0}")]
pub(super) struct Declined(String);

pub(super) struct Socket {
    stream: WebSocketStream<Upgraded>,
    last_id: u64,
    events: VecDeque<Value>,
}

impl Socket {
    /// It is opened by the HTTP client, so that it has that client's certificates and follows no redirect.
    pub(super) async fn open(client: &Client, server: &str, secret: &str) -> Result<Self> {
        let token = sign_in::access_token(client, server, secret).await?;
        let request = client
            .get(format!("{server}/api/websocket"))
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key());
        let response = http::sent(request).await?;
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            bail!("its WebSocket answers {}. A proxy in front of it may not pass WebSockets on", response.status());
        }
        let limits =
            WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE)).max_frame_size(Some(LARGEST_MESSAGE));
        let stream = WebSocketStream::from_raw_socket(response.upgrade().await?, Role::Client, Some(limits)).await;
        let mut socket = Self { stream, last_id: 0, events: VecDeque::new() };
        timeout(PATIENCE, socket.sign_in(&token)).await.context("it did not answer in time")??;
        Ok(socket)
    }

    async fn sign_in(&mut self, token: &str) -> Result<()> {
        self.read().await?;
        self.stream.send(Message::text(json!({ "type": "auth", "access_token": token }).to_string())).await?;
        if self.read().await?["type"] != "auth_ok" {
            return Err(Refused.into());
        }
        Ok(())
    }

    async fn read(&mut self) -> Result<Value> {
        loop {
            match self.stream.next().await.transpose()? {
                Some(Message::Text(text)) => return Ok(serde_json::from_str(&text)?),
                Some(Message::Close(_)) | None => bail!("it closed the connection"),
                Some(_) => {}
            }
        }
    }

    /// A command's result.
    pub(super) async fn ask(&mut self, mut command: Value) -> Result<Value> {
        self.last_id += 1;
        command["id"] = self.last_id.into();
        let exchange = async {
            self.stream.send(Message::text(command.to_string())).await?;
            self.result().await
        };
        timeout(PATIENCE, exchange).await.context("it did not answer in time")?
    }

    async fn result(&mut self) -> Result<Value> {
        loop {
            let mut message = self.read().await?;
            if message["type"] == "event" {
                self.events.push_back(message["event"].take());
            } else if message["success"] == false {
                // Its message may name an entity.
                return Err(Declined(message["error"]["code"].as_str().unwrap_or_default().into()).into());
            } else {
                return Ok(message["result"].take());
            }
        }
    }

    /// `None` for a command that it declines.
    pub(super) async fn try_ask(&mut self, command: Value) -> Result<Option<Value>> {
        match self.ask(command).await {
            Err(fault) if fault.is::<Declined>() => Ok(None),
            result => result.map(Some),
        }
    }

    /// The next event of any subscription. Nothing is lost if this is dropped while it waits.
    pub(super) async fn event(&mut self) -> Result<Value> {
        match self.events.pop_front() {
            Some(event) => Ok(event),
            None => Ok(self.read().await?["event"].take()),
        }
    }
}
