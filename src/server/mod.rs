//! The server's life: opening, serving, and stopping cleanly.

mod backups;
mod connections;
pub(crate) mod couriers;
mod jobs;
pub(crate) mod routes;
mod sensors;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use axum::Router;
use porchlight_engine::{ChannelKind, Clock, Courier, Engine};
use tokio::{net::TcpListener, task::JoinHandle};
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::{operator, settings::Settings};

/// For requests and messages in flight to finish.
const DRAIN: Duration = Duration::from_secs(20);

/// An open store and a bound port.
pub(crate) struct Server {
    pub(crate) engine: Engine,
    pub(crate) settings: Settings,
    /// Where this machine reaches it.
    pub(crate) local_url: Url,
    pub(crate) public_url: Url,
    listener: Option<TcpListener>,
    serving: Option<JoinHandle<()>>,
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
        let storage = settings.place.open().await?;
        let listener = TcpListener::bind(settings.listen).await;
        let listener = listener
            .with_context(|| format!("listening on {}. Choose another address with --listen", settings.listen))?;
        let local_url = local_url(listener.local_addr()?)?;
        let public_url = settings.public_url.clone().unwrap_or(local_url.clone());
        let mut couriers = couriers::given(&settings.channels, &public_url)?.couriers()?;
        couriers.extend(simulated.map(|courier| (ChannelKind::Simulated, courier)));
        let engine = Engine::open(storage, clock, couriers).await?;
        engine.reach_out_by(couriers::outside(&settings, &public_url)?);
        Ok(Self {
            engine,
            settings,
            local_url,
            public_url,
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
        let (app, listener) = (routes::all(self, more, showcase)?, self.listener.take().context("already listening")?);
        self.serving = Some(tokio::spawn(connections::serve(listener, app, self.stopping.clone())));
        if self.settings.place.database_url.is_none() {
            operator::listen(self.engine.clone(), &self.settings.place.folder()?).await?;
        }
        Ok(())
    }

    /// Runs `start`, which ends by calling [`Server::watch`], then serves until it is told to stop or cannot write.
    pub(crate) async fn run(mut self, start: impl AsyncFnOnce(&Self) -> Result<()>) -> Result<()> {
        let stop = told_to_stop()?;
        let serving = async {
            start(&self).await?;
            self.engine.deliver().await;
            Ok(())
        };
        let ended = tokio::select! {
            () = stop => Ok(()),
            ended = serving => ended,
            cause = self.engine.failure() => Err(anyhow!("stopped, because the store cannot be written: {cause}. Nothing that was acknowledged is lost")),
        };
        self.stopping.cancel();
        let drained = async {
            if let Some(serving) = self.serving.take() {
                drop(serving.await);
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
    pub(crate) async fn watch(&self, backups: Option<backups::Nightly>) -> Result<()> {
        jobs::start(self, backups).await
    }
}

pub(crate) async fn serve(settings: Settings) -> Result<()> {
    let mut server = Server::open(settings, Clock::system(), None).await?;
    server.listen(Router::new(), None).await?;
    server
        .run(async |server| {
            server.watch(backups::Nightly::new(&server.settings)?).await?;
            println!("Porchlight is listening on {}", server.local_url);
            if let Some(link) = porchlight_web::set_up_link(&server.engine, &server.public_url).await? {
                println!("To set up the first home, open {link}");
            }
            Ok(())
        })
        .await
}
