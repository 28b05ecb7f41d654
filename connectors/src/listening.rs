//! Fetching answers over connections that this server opens. Each listener runs on one node at a time.

use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use async_trait::async_trait;
use porchlight_engine::{ChannelKind, Engine, views::WayBack};
use tokio::{task::JoinSet, time::sleep};

const LEASE: time::Duration = time::Duration::seconds(20);
const RENEW_EVERY: Duration = Duration::from_secs(4);
/// After this many failures in a row, people are shown that answers cannot come back.
const PATIENCE: u32 = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// A failure in which the service says how long to wait.
#[derive(Debug, thiserror::Error)]
#[error("it asks for a pause")]
pub(crate) struct AsksForPause(pub(crate) Duration);

#[async_trait]
pub trait Listener: Send + Sync {
    fn kind(&self) -> ChannelKind;

    /// Whether answers would be lost without it. If not, its failures are no concern of the family's.
    fn is_needed(&self) -> bool {
        true
    }

    /// Fetches answers until it fails. The cause goes to the log, so it holds no address and no words.
    async fn listen(&self, line: &Line) -> Result<Infallible>;
}

/// What the listeners of one node share.
#[derive(Clone)]
pub struct Listening {
    pub engine: Engine,
    /// Its name, if it is one of several.
    pub node: Option<String>,
}

/// One listener's way to the engine.
pub struct Line {
    pub(crate) engine: Engine,
    kind: ChannelKind,
    is_needed: bool,
    failures: AtomicU32,
    /// What this node last stored.
    noted: tokio::sync::Mutex<Option<WayBack>>,
}

impl Line {
    /// On a full disk a call for help is still taken, so the listening must go on.
    async fn note(&self, way: WayBack) {
        let (way, mut noted) = (if self.is_needed { way } else { WayBack::Open }, self.noted.lock().await);
        if *noted != Some(way) && self.engine.note_way_back(self.kind, way).await.is_ok() {
            *noted = Some(way);
        }
    }

    /// The service has answered, and this is how answers stand.
    pub(crate) async fn finds(&self, way: WayBack) {
        self.failures.store(0, Ordering::Relaxed);
        self.note(way).await;
    }

    /// Gives the pause before the next try.
    async fn fails(&self, fault: &anyhow::Error) -> Duration {
        let failures = self.failures.fetch_add(1, Ordering::Relaxed) + 1;
        if failures == PATIENCE {
            tracing::error!(channel = self.kind.name(), "answers cannot be fetched: {fault:#}");
        }
        if failures >= PATIENCE {
            self.note(WayBack::Interrupted).await;
        }
        let asked = fault.downcast_ref().map(|&AsksForPause(pause)| pause);
        asked.unwrap_or(Duration::from_secs(failures.into()).min(LONGEST_PAUSE))
    }
}

impl Listening {
    async fn holds(&self, kind: ChannelKind) -> bool {
        let Some(node) = &self.node else { return true };
        self.engine.hold(&format!("answers-{}", kind.name()), node, LEASE).await.unwrap_or(false)
    }

    async fn listen(&self, listener: &Arc<dyn Listener>) -> Infallible {
        let (engine, kind) = (self.engine.clone(), listener.kind());
        let line = Arc::new(Line {
            engine,
            kind,
            is_needed: listener.is_needed(),
            failures: AtomicU32::new(0),
            noted: Default::default(),
        });
        loop {
            // In a task of its own, so that even a panic costs only one try.
            let (mut task, listener, its_line) = (JoinSet::new(), listener.clone(), line.clone());
            task.spawn(async move { listener.listen(&its_line).await });
            let Err(fault) = task.join_next().await.expect("it has a task").unwrap_or_else(|panic| Err(panic.into()));
            sleep(line.fails(&fault).await).await;
        }
    }

    async fn keep(self, listener: Arc<dyn Listener>) {
        let until_lost = || async {
            while self.holds(listener.kind()).await {
                sleep(RENEW_EVERY).await;
            }
        };
        loop {
            if self.holds(listener.kind()).await {
                tokio::select!(_ = self.listen(&listener) => {}, () = until_lost() => {});
            }
            sleep(RENEW_EVERY).await;
        }
    }

    /// Runs them until it is dropped.
    pub async fn run(self, listeners: Vec<Arc<dyn Listener>>) {
        JoinSet::from_iter(listeners.into_iter().map(|listener| self.clone().keep(listener))).join_all().await;
    }
}
