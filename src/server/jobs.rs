//! What runs by the clock.

use std::sync::Arc;

use anyhow::Result;
use porchlight_connectors::{client, monitor, mqtt::Mqtt};
use porchlight_engine::secret;
use tokio::sync::Mutex;
use tokio_cron_scheduler::{Job, JobScheduler};

use super::{Server, backups::Nightly, sensors};

const TICK: &str = "*/5 * * * * *";
const RING_ROUND: std::time::Duration = std::time::Duration::from_secs(300);
const EACH_MINUTE: &str = "7 * * * * *";

/// A job that sits a turn out while its last is still running.
fn job<F: Future<Output = Result<()>> + Send + 'static>(
    schedule: &str,
    doing: &'static str,
    work: impl Fn() -> F + Send + Sync + 'static,
) -> Result<Job> {
    let running = Arc::new(Mutex::new(()));
    Ok(Job::new_async(schedule, move |_, _| {
        let turn = running.clone().try_lock_owned().ok().map(|turn| (turn, work()));
        Box::pin(async move {
            if let Some((_turn, work)) = turn
                && let Err(fault) = work.await
            {
                tracing::error!("{doing}: {fault:#}");
            }
        })
    })?)
}

pub(super) async fn start(server: &Server, backups: Option<Nightly>) -> Result<()> {
    let (scheduler, engine) = (JobScheduler::new().await?, server.engine.clone());
    engine.tick().await?;
    let tick = move || {
        let engine = engine.clone();
        async move { engine.tick().await }
    };
    scheduler.add(job(TICK, "the tick failed", tick)?).await?;
    let is_one_of_several = server.settings.place.database_url.is_some();
    if let Some(broker) = &server.settings.sensors.mqtt_url {
        tokio::spawn(Mqtt::new(server.engine.clone(), broker, is_one_of_several)?.run());
    }
    if let Some(ring) = sensors::ring(server)? {
        tokio::spawn(async move {
            // From the start, since that is when there is a gap to fill.
            let (node, mut rounds) = (is_one_of_several.then(secret), tokio::time::interval(RING_ROUND));
            rounds.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
            loop {
                rounds.tick().await;
                ring.sync(node.as_deref())
                    .await
                    .unwrap_or_else(|fault| tracing::error!("keeping up with Ring: {fault:#}"));
            }
        });
    }
    if let Some(url) = server.settings.monitor_url.clone() {
        let (engine, client) = (server.engine.clone(), client()?);
        let ping = move || {
            let (health, client, url) = (engine.health(), client.clone(), url.clone());
            async move {
                if health.ticking && health.writable && health.stopped_homes == 0 {
                    monitor::ping(&client, &url).await;
                }
                Ok(())
            }
        };
        scheduler.add(job(EACH_MINUTE, "the ping failed", ping)?).await?;
    }
    if let Some(backups) = backups.map(Arc::new) {
        let engine = server.engine.clone();
        let back_up = move || {
            let (backups, engine) = (backups.clone(), engine.clone());
            async move { backups.catch_up(&engine).await }
        };
        scheduler.add(job(EACH_MINUTE, "the backup failed", back_up)?).await?;
    }
    Ok(scheduler.start().await?)
}
