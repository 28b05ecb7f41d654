//! Whether an address can be reached from outside the home.

use std::{net::Ipv4Addr, sync::Arc};

use async_trait::async_trait;
use porchlight_engine::{Channel, Courier, Letter, Outcome, views::WayBack};
use url::{Host, Url};

use crate::providers::Given;

const PRIVATE_ENDINGS: [&str; 7] = [".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"];

/// From where an address can be reached, narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Machine,
    Network,
    Anywhere,
}

/// Providers' NAT and Tailscale both use 100.64.0.0/10.
fn is_shared(ip: Ipv4Addr) -> bool {
    ip.octets()[0] == 100 && ip.octets()[1] & 0xc0 == 64
}

fn scope_of_v4(ip: Ipv4Addr) -> Scope {
    if ip.is_loopback() || ip.is_unspecified() {
        return Scope::Machine;
    }
    if ip.is_private() || ip.is_link_local() || is_shared(ip) { Scope::Network } else { Scope::Anywhere }
}

/// It goes by the address alone, since a name that is looked up from inside the home can mislead.
pub fn scope(url: &Url) -> Scope {
    match url.host() {
        Some(Host::Ipv4(ip)) => scope_of_v4(ip),
        Some(Host::Ipv6(ip)) if ip.is_loopback() || ip.is_unspecified() => Scope::Machine,
        Some(Host::Ipv6(ip)) if ip.is_unique_local() || ip.is_unicast_link_local() => Scope::Network,
        Some(Host::Ipv6(ip)) => ip.to_ipv4_mapped().map_or(Scope::Anywhere, scope_of_v4),
        Some(Host::Domain(name)) => match name.trim_end_matches('.') {
            "localhost" => Scope::Machine,
            name if !name.contains('.') || PRIVATE_ENDINGS.iter().any(|ending| name.ends_with(ending)) => {
                Scope::Network
            }
            _ => Scope::Anywhere,
        },
        None => Scope::Machine,
    }
}

/// A courier whose answers would have to come to this server's own address, which is not public.
struct Unanswerable(Arc<dyn Courier>);

#[async_trait]
impl Courier for Unanswerable {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        self.0.admit(channel)
    }

    fn way_back(&self, _: &Channel) -> WayBack {
        WayBack::NeedsAddress
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        self.0.send(letter).await
    }
}

impl Given {
    pub(crate) fn is_public(&self) -> bool {
        scope(&self.public_url) == Scope::Anywhere
    }

    /// For a courier whose answers come from outside to this server's address.
    pub(crate) fn answered_here(&self, courier: Arc<dyn Courier>) -> Arc<dyn Courier> {
        if self.is_public() { courier } else { Arc::new(Unanswerable(courier)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_on_a_private_network_is_not_public() {
        let cases = [
            (Scope::Machine, "127.0.0.1:8700 localhost [::1] 0.0.0.0"),
            (Scope::Network, "192.168.1.20:8700 10.0.0.5 172.16.0.9 100.101.2.3 169.254.1.1 [fd7a:115c::1] [fe80::1]"),
            (Scope::Network, "[::ffff:10.0.0.5] Porchlight.LOCAL box.lan. pi.home.arpa raspberrypi care.internal"),
            (
                Scope::Anywhere,
                "care.example.org box.tail1234.ts.net 172.32.0.1 100.128.0.1 [2001:db8::1] local.example",
            ),
        ];
        for (expected, host) in cases.iter().flat_map(|(scope, hosts)| hosts.split(' ').map(move |host| (scope, host)))
        {
            assert_eq!(scope(&format!("http://{host}").parse().unwrap()), *expected, "{host}");
        }
    }
}
