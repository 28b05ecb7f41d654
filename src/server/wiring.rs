//! Putting the settings into effect, at the start and whenever they change.
//!
//! Each change builds the couriers and the routes afresh, so nothing holds a setting that has gone. Requests
//! in hand finish under the old ones, and open pages connect again.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use axum::Router;
use metrics_exporter_prometheus::PrometheusHandle;
use porchlight_connectors::public::{self, Scope};
use porchlight_engine::{ChannelKind, Courier, Engine};
use porchlight_web::Showcase;
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot, watch},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use url::Url;

use super::{
    connections::{self, Serving},
    control::Controls,
    couriers, local_url, routes,
};
use crate::{
    entered::{self, Entered},
    settings::Settings,
    upkeep::Upkeep,
};

/// For a change that was made on another node, or a new address on the home's network.
const LOOK_EVERY: Duration = Duration::from_secs(5);
/// A phone cannot reach these.
const VIRTUAL_INTERFACES: [&str; 6] = ["docker", "br-", "veth", "virbr", "hassio", "tailscale"];

/// The settings that hold, and the addresses that follow from them.
#[derive(Clone)]
pub(crate) struct InEffect {
    pub(crate) settings: Settings,
    /// Where this machine reaches it.
    pub(crate) local_url: Url,
    pub(crate) public_url: Url,
    /// What links in messages begin with: the public address or, with none, the one on the home's network.
    pub(crate) phones_url: Url,
}

fn is_virtual(interface: &if_addrs::Interface) -> bool {
    VIRTUAL_INTERFACES.iter().any(|start| interface.name.starts_with(start))
}

pub(super) fn virtual_interfaces() -> impl Iterator<Item = String> {
    if_addrs::get_if_addrs().into_iter().flatten().filter(is_virtual).map(|one| one.name)
}

fn address_at_home() -> Option<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().ok()?;
    interfaces.retain(|one| !is_virtual(one));
    interfaces.iter().map(if_addrs::Interface::ip).find(|ip| matches!(ip, IpAddr::V4(ip) if ip.is_private()))
}

impl InEffect {
    pub(crate) fn new(mut settings: Settings, bound: SocketAddr) -> Result<Self> {
        let supervisor = settings.sensors.supervisor_token.as_ref().and(settings.sensors.supervisor_url.host_str());
        let hosts = &mut settings.channels.allow_host;
        hosts.extend(supervisor.map(str::to_owned).filter(|host| !hosts.contains(host)));
        let at_home = bound.ip().is_unspecified().then(address_at_home).flatten();
        let (local_url, at_home) =
            (local_url(bound)?, local_url(at_home.map_or(bound, |ip| (ip, bound.port()).into()))?);
        let [public_url, phones_url] =
            [&local_url, &at_home].map(|other| settings.public_url.as_ref().unwrap_or(other).clone());
        Ok(Self { settings, local_url, public_url, phones_url })
    }

    /// Gives the engine its couriers and its way out.
    pub(crate) fn equip(&self, engine: &Engine, simulated: Option<Arc<dyn Courier>>) -> Result<()> {
        let mut couriers = couriers::given(&self.settings.channels, &self.phones_url)?.couriers(engine)?;
        couriers.extend(simulated.map(|courier| (ChannelKind::Simulated, courier)));
        engine.reach_out_anew_by(couriers::outside(&self.settings, &self.phones_url)?);
        engine.carry_by(couriers);
        engine.note_address(public::scope(&self.phones_url) == Scope::Anywhere);
        Ok(())
    }
}

pub(super) async fn bind(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address)
        .await
        .with_context(|| format!("listening on {address}. Choose another address with --listen"))
}

/// Asks for what is stored to be put into effect, and takes the outcome.
pub(super) type Request = oneshot::Sender<Result<()>>;

pub(super) struct Wiring {
    pub(super) engine: Engine,
    pub(super) given: Settings,
    pub(super) upkeep: Arc<Upkeep>,
    pub(super) simulated: Option<Arc<dyn Courier>>,
    pub(super) more: Router,
    pub(super) showcase: Option<Arc<dyn Showcase>>,
    pub(super) metrics: PrometheusHandle,
    pub(super) in_effect: watch::Sender<InEffect>,
    pub(super) requests: mpsc::Sender<Request>,
    pub(super) stopping: CancellationToken,
}

/// The routes of one set of settings. Their event streams last until `ended`.
pub(super) struct Wired {
    app: Router,
    ended: CancellationToken,
    /// What they were made from.
    entered: Entered,
}

impl Wiring {
    pub(super) fn controls(&self) -> Controls {
        let (engine, given) = (self.engine.clone(), self.given.clone());
        Controls {
            engine,
            given,
            upkeep: self.upkeep.clone(),
            in_effect: self.in_effect.subscribe(),
            requests: self.requests.clone(),
        }
    }

    pub(super) fn wire(&self, entered: Entered, bound: SocketAddr) -> Result<Wired> {
        let (in_effect, ended) =
            (InEffect::new(entered::beneath(&self.given, &entered)?, bound)?, self.stopping.child_token());
        let app = routes::all(self, &in_effect, ended.clone())?;
        in_effect.equip(&self.engine, self.simulated.clone())?;
        self.in_effect.send_replace(in_effect);
        Ok(Wired { app, ended, entered })
    }

    /// Resolves once the settings or this machine's address are no longer those that are in effect.
    async fn change(&self, wired: &Wired, bound: SocketAddr) {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let old = self.in_effect.borrow().clone();
            let has_moved = InEffect::new(old.settings, bound).is_ok_and(|new| new.phones_url != old.phones_url);
            if has_moved || self.engine.server_settings().await.is_ok_and(|entered| entered != wired.entered) {
                return;
            }
        }
    }

    /// The same port cannot be held on both addresses, so the old one is let go first, and taken again on failure.
    async fn move_listener(&self, listener: TcpListener, wanted: IpAddr) -> Result<(TcpListener, Result<()>)> {
        let bound = listener.local_addr()?;
        if bound.ip() == wanted {
            return Ok((listener, Ok(())));
        }
        drop(listener);
        match bind((wanted, bound.port()).into()).await {
            Ok(listener) => Ok((listener, Ok(()))),
            Err(fault) => Ok((bind(bound).await?, Err(fault))),
        }
    }

    /// Serves until the server stops, and then until the requests in hand are answered.
    pub(super) async fn serve(
        self,
        mut listener: TcpListener,
        mut wired: Wired,
        mut requests: mpsc::Receiver<Request>,
    ) -> Result<()> {
        let (app, stopping) = (watch::Sender::new(wired.app.clone()), self.stopping.clone());
        let mut serving = Serving { app, network_closing: stopping.child_token(), stopping, tasks: TaskTracker::new() };
        loop {
            let bound = listener.local_addr()?;
            let asker = tokio::select! {
                () = connections::accept(&mut listener, &serving) => break,
                () = self.change(&wired, bound) => None,
                asker = requests.recv() => asker,
            };
            let entered = self.engine.server_settings().await.unwrap_or(wired.entered.clone());
            let wanted = entered::beneath(&self.given, &entered).map_or(bound, |settings| settings.address());
            let moved;
            (listener, moved) = self.move_listener(listener, wanted.ip()).await?;
            let outcome = moved.and_then(|()| self.wire(entered.clone(), listener.local_addr()?));
            let outcome = outcome.map(|new| std::mem::replace(&mut wired, new).ended.cancel());
            drop(serving.app.send_replace(wired.app.clone()));
            if bound.ip().is_unspecified() && listener.local_addr()?.ip().is_loopback() {
                std::mem::replace(&mut serving.network_closing, self.stopping.child_token()).cancel();
            }
            // Settings that failed are not tried again until they change.
            wired.entered = entered;
            if let Err(fault) = &outcome {
                tracing::error!("new settings are not in effect: {fault:#}");
            }
            if let Some(asker) = asker {
                drop(asker.send(outcome));
            }
        }
        drop(listener);
        serving.tasks.close();
        serving.tasks.wait().await;
        Ok(())
    }
}
