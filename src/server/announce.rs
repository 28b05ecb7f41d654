//! Giving the server a name on the home's network, by mDNS.

use anyhow::Result;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use super::wiring::virtual_interfaces;

/// If another machine has it, a number is added.
pub(crate) const NAME: &str = "porchlight.local";

/// It says goodbye when it is dropped.
struct Announced(ServiceDaemon, String);

impl Drop for Announced {
    fn drop(&mut self) {
        drop(self.0.unregister(&self.1));
        drop(self.0.shutdown());
    }
}

fn announce(port: u16) -> Result<Announced> {
    let daemon = ServiceDaemon::new()?;
    // The server does not listen on IPv6.
    let unreachable = [IfKind::IPv6, IfKind::LoopbackV4].into_iter().chain(virtual_interfaces().map(IfKind::Name));
    daemon.disable_interface(Vec::from_iter(unreachable))?;
    let service =
        ServiceInfo::new("_http._tcp.local.", "Porchlight", &format!("{NAME}."), "", port, &[("path", "/")][..])?;
    let announced = Announced(daemon, service.get_fullname().into());
    announced.0.register(service.enable_addr_auto())?;
    Ok(announced)
}

/// Until it is dropped. It follows the machine's addresses as they change.
pub(super) async fn keep_announcing(port: u16) {
    match announce(port) {
        Ok(_announced) => std::future::pending().await,
        Err(fault) => tracing::error!("it cannot be found as {NAME}: {fault:#}"),
    }
}
