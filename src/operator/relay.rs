//! Orders for a server that is running. Only one process can open sled, so that process carries them out.
//!
//! It listens on a loopback port of its own, which no proxy is pointed at. The port and a token are
//! in the data folder, so whoever can give orders could already read the keys.

use std::{
    fs,
    io::Write,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
};

use anyhow::{Context, Result, anyhow};
use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use porchlight_engine::{Engine, secret};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

use super::orders::Order;
use crate::server::routes::has_token;

const FILE: &str = "operator.json";

#[derive(Serialize, Deserialize)]
struct Door {
    address: SocketAddr,
    token: String,
}

pub(crate) async fn listen(engine: Engine, folder: &Path) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let door = Door { address: listener.local_addr()?, token: secret() };
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec(&door)?)?;
    file.persist(folder.join(FILE))?;
    let take = async move |headers: HeaderMap, Json(order): Json<Order>| {
        if !has_token(&headers, &door.token) {
            return Err(StatusCode::UNAUTHORIZED);
        }
        Ok(Json(order.carry_out(&engine).await.map_err(|error| format!("{error:#}"))))
    };
    tokio::spawn(axum::serve(listener, Router::new().route("/", post(take))).into_future());
    Ok(())
}

pub(super) async fn send(order: &Order, folder: &Path) -> Result<String> {
    let asking = async {
        let door: Door = serde_json::from_slice(&fs::read(folder.join(FILE))?)?;
        let request = reqwest::Client::builder()
            .no_proxy()
            .build()?
            .post(format!("http://{}", door.address))
            .bearer_auth(door.token);
        anyhow::Ok(request.json(order).send().await?.error_for_status()?.json::<Result<String, String>>().await?)
    };
    asking
        .await
        .context("another process has the data folder open, and does not answer")?
        .map_err(|error| anyhow!(error))
}
