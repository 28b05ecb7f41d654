//! What runs by the clock.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use porchlight_connectors::{client, monitor, mqtt::Mqtt};
use porchlight_engine::{Engine, secret};
use tokio::{sync::Mutex, time::MissedTickBehavior};
use tokio_cron_scheduler::{Job, JobScheduler};

use super::{Server, backups::Nightly, sensors};

const TICK: Duration = Duration::from_secs(5);
const PING: Duration = Duration::from_secs(60);
const RING_ROUND: Duration = Duration::from_secs(300);
const EACH_MINUTE: &str = "7 * * * * *";

/// Does `work` now and then each `period` of elapsed time. A cron job would stop for as long as the
/// clock was set back by.
fn repeat<F: Future<Output = Result<()>> + Send + 'static>(
    period: Duration,
    doing: &'static str,
    work: impl Fn() -> F + Send + 'static,
) {
    tokio::spawn(async move {
        let mut rounds = tokio::time::interval(period);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            rounds.tick().await;
            // In a task of its own, so that even a panic costs only one round.
            if let Err(fault) = tokio::spawn(work()).await.unwrap_or_else(|panic| Err(panic.into())) {
                tracing::error!("{doing}: {fault:#}");
            }
        }
    });
}

/// When it is not, the ping is withheld, so that the outside monitor speaks up.
async fn is_doing_its_job(engine: &Engine) -> Result<bool> {
    let health = engine.health();
    Ok(health.ticking && health.writable && health.stopped_homes == 0 && !engine.has_unheard_alert().await?)
}

/// Backups go by the wall clock, and sit a turn out while the last is still running.
async fn schedule_backups(engine: Engine, backups: Nightly) -> Result<()> {
    let (scheduler, backups) = (JobScheduler::new().await?, Arc::new(Mutex::new(backups)));
    let job = Job::new_async(EACH_MINUTE, move |_, _| {
        let (idle, engine) = (backups.clone().try_lock_owned(), engine.clone());
        Box::pin(async move {
            if let Ok(backups) = idle
                && let Err(fault) = backups.catch_up(&engine).await
            {
                tracing::error!("the backup failed: {fault:#}");
            }
        })
    });
    scheduler.add(job?).await?;
    Ok(scheduler.start().await?)
}

pub(super) async fn start(server: &Server, backups: Option<Nightly>) -> Result<()> {
    let engine = server.engine.clone();
    engine.tick().await?;
    repeat(TICK, "the tick failed", move || {
        let engine = engine.clone();
        async move { engine.tick().await }
    });
    let is_one_of_several = server.settings.place.database_url.is_some();
    if let Some(broker) = &server.settings.sensors.mqtt_url {
        tokio::spawn(Mqtt::new(server.engine.clone(), broker, is_one_of_several)?.run());
    }
    if let Some(ring) = sensors::ring(server)? {
        let node = is_one_of_several.then(secret);
        repeat(RING_ROUND, "keeping up with Ring", move || {
            let (ring, node) = (ring.clone(), node.clone());
            async move { ring.sync(node.as_deref()).await }
        });
    }
    if let Some(url) = server.settings.monitor_url.clone() {
        let (engine, client) = (server.engine.clone(), client()?);
        repeat(PING, "the ping was withheld", move || {
            let (engine, client, url) = (engine.clone(), client.clone(), url.clone());
            async move {
                if is_doing_its_job(&engine).await? {
                    monitor::ping(&client, &url).await;
                }
                Ok(())
            }
        });
    }
    match backups {
        Some(backups) => schedule_backups(server.engine.clone(), backups).await,
        None => Ok(()),
    }
}
