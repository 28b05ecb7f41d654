//! The server's life: opening, serving, and stopping cleanly.

pub(crate) mod announce;
mod connections;
mod control;
pub(crate) mod couriers;
mod jobs;
pub(crate) mod routes;
mod sensors;
mod supervisor;
pub(crate) mod wiring;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use axum::Router;
use metrics_exporter_prometheus::PrometheusBuilder;
use porchlight_engine::{Clock, Courier, Engine};
use tokio::{
    net::TcpListener,
    sync::{mpsc, watch},
    task::JoinHandle,
};
use tokio_util::sync::CancellationToken;
use url::Url;
use wiring::{InEffect, Wiring};

use crate::{
    entered, operator,
    settings::Settings,
    upkeep::{self, Upkeep, backups::Backups},
};

/// For requests and messages in flight to finish.
const DRAIN: Duration = Duration::from_secs(20);

/// An open store and a bound port.
pub(crate) struct Server {
    pub(crate) engine: Engine,
    /// As they were given, without what has been entered on the page.
    pub(crate) settings: Settings,
    /// Where this machine reaches it.
    pub(crate) local_url: Url,
    in_effect: watch::Sender<InEffect>,
    upkeep: Arc<Upkeep>,
    simulated: Option<Arc<dyn Courier>>,
    listener: Option<TcpListener>,
    serving: Option<JoinHandle<Result<()>>>,
    stopping: CancellationToken,
}

pub(crate) fn local_url(mut address: SocketAddr) -> Result<Url> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    Ok(format!("http://{address}").parse()?)
}

/// For this process's own routes: no proxy, and no certificates to load.
pub(crate) fn local_client() -> reqwest::Result<reqwest::Client> {
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build()
}

#[cfg(unix)]
fn told_to_stop() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move { tokio::select!(_ = terminate.recv() => {}, _ = interrupt.recv() => {}) })
}

#[cfg(not(unix))]
fn told_to_stop() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

impl Server {
    pub(crate) async fn open(settings: Settings, clock: Clock, simulated: Option<Arc<dyn Courier>>) -> Result<Self> {
        let backups = Backups::of(&settings)?;
        upkeep::room::make(&backups, true);
        let storage = settings.place.open().await?.mended(&backups.folder, &backups.keys).await?;
        let engine = Engine::open(storage, clock, Vec::new()).await?;
        upkeep::believe_a_synchronised_clock(&engine);
        let whole = entered::beneath(&settings, &engine.server_settings().await?)?;
        let listener = wiring::bind(whole.address()).await?;
        let in_effect = InEffect::new(whole, listener.local_addr()?)?;
        in_effect.equip(&engine, simulated.clone())?;
        Ok(Self {
            upkeep: Arc::new(Upkeep::new(engine.clone(), backups)),
            engine,
            settings,
            local_url: in_effect.local_url.clone(),
            in_effect: watch::Sender::new(in_effect),
            simulated,
            listener: Some(listener),
            serving: None,
            stopping: CancellationToken::new(),
        })
    }

    /// Starts to take requests, on the usual routes and on `more`.
    pub(crate) async fn listen(
        &mut self,
        more: Router,
        showcase: Option<Arc<dyn porchlight_web::Showcase>>,
    ) -> Result<()> {
        self.engine.pulse().await?;
        let (listener, (requests, requested)) = (self.listener.take().context("already listening")?, mpsc::channel(8));
        let wiring = Wiring {
            engine: self.engine.clone(),
            given: self.settings.clone(),
            upkeep: self.upkeep.clone(),
            simulated: self.simulated.clone(),
            more,
            showcase,
            metrics: PrometheusBuilder::new().install_recorder()?,
            in_effect: self.in_effect.clone(),
            requests,
            stopping: self.stopping.clone(),
        };
        metrics::gauge!("porchlight_info", "version" => env!("CARGO_PKG_VERSION")).set(1);
        let wired = wiring.wire(self.engine.server_settings().await?, listener.local_addr()?)?;
        self.serving = Some(tokio::spawn(wiring.serve(listener, wired, requested)));
        if self.settings.place.database_url.is_none() {
            operator::listen(self.engine.clone(), &self.settings.place.folder()?).await?;
        }
        Ok(())
    }

    /// Runs `start`, which ends by calling [`Server::watch`], then serves until it is told to stop or cannot write.
    pub(crate) async fn run(mut self, start: impl AsyncFnOnce(&Self) -> Result<()>) -> Result<()> {
        let (stop, mut listening) = (told_to_stop()?, self.serving.take().context("not listening")?);
        let serving = async {
            start(&self).await?;
            self.engine.deliver().await;
            Ok(())
        };
        let ended = tokio::select! {
            () = stop => Ok(()),
            ended = serving => ended,
            ended = &mut listening => ended?,
            cause = self.engine.failure() => Err(anyhow!("stopped, because the store cannot be written: {cause}. The next start checks it, and says if anything is lost")),
        };
        self.stopping.cancel();
        let drained = async {
            if !listening.is_finished() {
                drop(listening.await);
            }
            if ended.is_ok() {
                drop(self.engine.drain().await);
            }
        };
        if tokio::time::timeout(DRAIN, drained).await.is_err() {
            tracing::warn!("stopped with work in flight. Its messages go out at the next start");
        }
        ended
    }

    /// Starts the tick.
    pub(crate) async fn watch(&self) -> Result<()> {
        jobs::start(self).await
    }
}

pub(crate) async fn serve(settings: Settings) -> Result<()> {
    let mut server = Server::open(settings, Clock::system(), None).await?;
    server.listen(Router::new(), None).await?;
    server
        .run(async |server| {
            server.watch().await?;
            jobs::schedule_backups(server).await?;
            println!("Porchlight is listening on {}", server.local_url);
            let InEffect { public_url, phones_url, .. } = server.in_effect.borrow().clone();
            if let Some(link) = porchlight_web::set_up_link(&server.engine, &public_url).await? {
                println!("To set up the first home, open {link}");
                if phones_url != public_url {
                    println!(
                        "From a phone on the home's network, open {}",
                        link.replace(public_url.as_str(), phones_url.as_str())
                    );
                }
            }
            if let Some(code) = porchlight_web::set_up_code(&server.engine).await? {
                println!("Or give its front page this set-up code: {code}");
            }
            drop(sd_notify::notify(&[sd_notify::NotifyState::Ready]));
            Ok(())
        })
        .await
}
