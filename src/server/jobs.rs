//! What runs by the clock.

use std::time::Duration;

use anyhow::Result;
use porchlight_connectors::{
    AllowedHosts, client,
    home_assistant::Direct,
    monitor,
    mqtt::{self, Mqtt},
};
use porchlight_engine::{Engine, LinkState, secret};
use tokio::time::MissedTickBehavior;
use tokio_cron_scheduler::{Job, JobScheduler};

use super::{Server, announce, couriers, sensors, supervisor};
use crate::settings::Settings;

const TICK: Duration = Duration::from_secs(5);
const PING: Duration = Duration::from_secs(60);
const RING_ROUND: Duration = Duration::from_secs(300);
const CALENDAR_ROUND: Duration = Duration::from_secs(300);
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
    Ok(health.ticking
        && health.writable
        && health.stopped_homes == 0
        && !health.data_lost
        && !engine.has_unheard_alert().await?)
}

/// Backups go by the wall clock.
pub(super) async fn schedule_backups(server: &Server) -> Result<()> {
    let (scheduler, upkeep, in_effect) =
        (JobScheduler::new().await?, server.upkeep.clone(), server.in_effect.subscribe());
    let job = Job::new_async(EACH_MINUTE, move |_, _| {
        let (upkeep, copies_to) = (upkeep.clone(), in_effect.borrow().settings.backups.backup_to.clone());
        Box::pin(async move { upkeep.back_up(copies_to).await })
    });
    scheduler.add(job?).await?;
    Ok(scheduler.start().await?)
}

/// Does `work` with one setting's value, and starts it afresh whenever that changes.
fn keep_up<T: Clone + PartialEq + Send + Sync + 'static, F: Future<Output = ()> + Send + 'static>(
    server: &Server,
    setting: fn(&Settings) -> T,
    work: impl Fn(T) -> F + Send + 'static,
) {
    let mut in_effect = server.in_effect.subscribe();
    tokio::spawn(async move {
        loop {
            let value = setting(&in_effect.borrow().settings);
            let task = tokio::spawn(work(value.clone()));
            if in_effect.wait_for(|new| setting(&new.settings) != value).await.is_err() {
                return;
            }
            task.abort();
        }
    });
}

fn listen_to_sensors(server: &Server, is_one_of_several: bool) -> Result<()> {
    let (engine, client) = (server.engine.clone(), client()?);
    // One that was entered on the page has been checked there.
    server.settings.sensors.mqtt_url.as_ref().map(mqtt::options).transpose()?;
    keep_up(
        server,
        |settings| settings.sensors.mqtt_url.clone(),
        move |broker| {
            let engine = engine.clone();
            async move {
                match broker.map(|broker| Mqtt::new(engine.clone(), &broker, is_one_of_several)) {
                    Some(Ok(listener)) => listener.run().await,
                    Some(Err(fault)) => tracing::error!("MQTT: {fault:#}"),
                    // Another node may have been given one.
                    None if is_one_of_several => {}
                    None => mqtt::note_all(&engine, LinkState::NotAllowed).await,
                }
            }
        },
    );
    let engine = server.engine.clone();
    keep_up(
        server,
        |settings| settings.channels.allow_host.clone(),
        move |hosts| {
            Direct { engine: engine.clone(), client: client.clone(), hosts: AllowedHosts(hosts) }.run(is_one_of_several)
        },
    );
    Ok(())
}

fn listen_for_answers(server: &Server, is_one_of_several: bool) {
    // The node keeps its name, so that new settings need not wait for its own lease to run out.
    let (engine, in_effect, node) =
        (server.engine.clone(), server.in_effect.subscribe(), is_one_of_several.then(secret));
    keep_up(
        server,
        |settings| (settings.channels.providers.0.clone(), settings.public_url.clone()),
        move |_| {
            let listening = couriers::listen(engine.clone(), in_effect.borrow().clone(), node.clone());
            async { listening.await.unwrap_or_else(|fault| tracing::error!("answers cannot be fetched: {fault:#}")) }
        },
    );
}

fn make_itself_known(server: &Server) {
    let port = server.local_url.port_or_known_default().unwrap_or_default();
    keep_up(server, Settings::is_announced, move |is_announced| async move {
        if is_announced {
            announce::keep_announcing(port).await;
        }
    });
    let (engine, given) = (server.engine.clone(), server.settings.sensors.clone());
    if let Some(token) = given.supervisor_token {
        repeat(TICK, "linking to Home Assistant", move || {
            let (engine, url, token) = (engine.clone(), given.supervisor_url.clone(), token.clone());
            async move { supervisor::link(&engine, url.as_str().trim_end_matches('/'), &token).await }
        });
    }
}

pub(super) async fn start(server: &Server) -> Result<()> {
    let (engine, upkeep) = (server.engine.clone(), server.upkeep.clone());
    engine.tick().await?;
    repeat(TICK, "the tick failed", move || {
        let (engine, upkeep) = (engine.clone(), upkeep.clone());
        async move {
            let ticked = upkeep.look_round().await.and(engine.tick().await);
            // A tick that fails has not stalled, and no restart would bring its database back.
            drop(sd_notify::notify(&[sd_notify::NotifyState::Watchdog]));
            ticked
        }
    });
    make_itself_known(server);
    let engine = server.engine.clone();
    repeat(CALENDAR_ROUND, "fetching calendars", move || {
        let engine = engine.clone();
        async move { engine.refresh_calendars().await }
    });
    let is_one_of_several = server.settings.place.database_url.is_some();
    listen_to_sensors(server, is_one_of_several)?;
    listen_for_answers(server, is_one_of_several);
    if let Some(ring) = sensors::ring(&server.engine, &server.settings)? {
        let node = is_one_of_several.then(secret);
        repeat(RING_ROUND, "keeping up with Ring", move || {
            let (ring, node) = (ring.clone(), node.clone());
            async move { ring.sync(node.as_deref()).await }
        });
    }
    let (engine, client, in_effect) = (server.engine.clone(), client()?, server.in_effect.subscribe());
    repeat(PING, "the ping was withheld", move || {
        let (engine, client, url) = (engine.clone(), client.clone(), in_effect.borrow().settings.monitor_url.clone());
        async move {
            if let Some(url) = url
                && is_doing_its_job(&engine).await?
            {
                monitor::ping(&client, &url).await;
            }
            Ok(())
        }
    });
    Ok(())
}
