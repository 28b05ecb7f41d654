//! Telling other processes which homes have changed, by LISTEN and NOTIFY on one connection.
//!
//! A NOTIFY inside a commit would make all commits take turns, so news follows in batches. What a process that
//! dies had yet to announce is found by whoever next reads that home.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::{
    sync::Notify,
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_postgres::{AsyncMessage, Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::connect::{self, CONNECT_WITHIN};
use crate::{base::HomeId, store::Heard};

/// A payload must be under 8,000 bytes.
const HOMES_A_NOTICE: usize = 200;
const BETWEEN_NOTICES: Duration = Duration::from_millis(20);
/// A connection can die without a sign, so a quiet one is tried this often.
const QUIET: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_secs(1);

struct Shared {
    config: Config,
    tls: MakeRustlsConnect,
    unsent: Mutex<BTreeSet<HomeId>>,
    has_news: Notify,
}

pub(super) struct Wire {
    shared: Arc<Shared>,
    tasks: Mutex<JoinSet<()>>,
}

impl Wire {
    pub(super) fn new(url: &str) -> Result<Self> {
        let (config, tls) = connect::settings(url)?;
        let shared = Shared { config, tls, unsent: Mutex::default(), has_news: Notify::new() };
        Ok(Self { shared: Arc::new(shared), tasks: Mutex::default() })
    }

    pub(super) fn announce(&self, home: HomeId) {
        self.shared.unsent.lock().insert(home);
        self.shared.has_news.notify_one();
    }

    pub(super) fn listen(&self, heard: Heard) {
        let shared = self.shared.clone();
        self.tasks.lock().spawn(async move {
            loop {
                if let Err(fault) = shared.converse(&heard).await {
                    tracing::debug!("listening to other servers: {fault:#}");
                }
                heard(None);
                sleep(RETRY).await;
            }
        });
    }

    /// For a process that is about to end.
    pub(super) fn take_unsent(&self) -> Vec<String> {
        payloads(&std::mem::take(&mut *self.shared.unsent.lock()))
    }
}

pub(super) const NOTIFY: &str = "select pg_notify('porchlight', news) from unnest($1::text[]) news";

fn payloads(homes: &BTreeSet<HomeId>) -> Vec<String> {
    Vec::from_iter(homes.iter().map(HomeId::to_string)).chunks(HOMES_A_NOTICE).map(|some| some.join(" ")).collect()
}

impl Shared {
    async fn converse(&self, heard: &Heard) -> Result<()> {
        let (client, mut connection) = self.config.connect(self.tls.clone()).await?;
        let hearing = async {
            let mut messages = stream::poll_fn(|context| connection.poll_message(context));
            while let Some(message) = messages.next().await.transpose()? {
                let AsyncMessage::Notification(news) = message else { continue };
                news.payload().split(' ').for_each(|home| heard(home.parse().ok()));
            }
            bail!("the connection was closed")
        };
        tokio::select!(ended = hearing => ended, ended = self.speak(&client, heard) => ended)
    }

    async fn speak(&self, client: &Client, heard: &Heard) -> Result<()> {
        let begun = client.batch_execute("set synchronous_commit = off; listen porchlight");
        timeout(CONNECT_WITHIN, begun).await.context("no answer")??;
        heard(None);
        loop {
            let homes = std::mem::take(&mut *self.unsent.lock());
            let sent = timeout(CONNECT_WITHIN, client.execute(NOTIFY, &[&payloads(&homes)])).await;
            if let Err(fault) = sent.context("no answer").and_then(|sent| Ok(sent?)) {
                self.unsent.lock().extend(homes);
                return Err(fault);
            }
            sleep(BETWEEN_NOTICES).await;
            drop(timeout(QUIET, self.has_news.notified()).await);
        }
    }
}
