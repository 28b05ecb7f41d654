//! Whether the pages can be reached from afar.

use anyhow::Result;
use porchlight_connectors::{
    client,
    public::{Scope, scope},
};
use time::{Duration, OffsetDateTime};
use url::Url;

use super::{
    Finding::{self, Fault, Good, Note},
    tailscale::Tailscale,
};
use crate::settings::Settings;

const WARN_BEFORE: Duration = Duration::days(30);
const WITHOUT: &str = "Answers by ntfy, Telegram, phone and text come back without one. \
                       The pages from afar, answers by email or Echo, her own calls, Ring and Alexa+ need one.";

async fn tried(url: &Url) -> Result<Finding> {
    Ok(match client()?.get(url.join("healthz")?).send().await {
        Ok(reply) if !reply.status().is_success() => {
            Fault(format!("{url}healthz answers {}. Check the proxy, and the server's log.", reply.status()))
        }
        Ok(_) if url.scheme() != "https" => {
            Note(format!("{url} answers, but not over HTTPS, which Ring, Alexa+ and a tablet's microphone need."))
        }
        Ok(_) => Good(format!("{url} answers.")),
        Err(_) => Fault(format!("{url} does not answer. Start the server, and check its name, proxy and certificate.")),
    })
}

/// Nothing rests on an address that is not in use, so its faults are only notes.
fn softened(finding: Finding) -> Finding {
    if let Fault(words) = finding { Note(words) } else { finding }
}

fn key(expiry: Option<OffsetDateTime>) -> Option<Finding> {
    let (day, left) = (expiry?.date(), expiry? - OffsetDateTime::now_utc());
    let mend = "In Tailscale's admin console, choose Disable key expiry for this machine.";
    Some(match left {
        _ if left.is_negative() => Fault(format!("Tailscale's key expired on {day}. Run `tailscale up`. {mend}")),
        _ if left < WARN_BEFORE => {
            Note(format!("Tailscale's key expires soon, on {day}, and the address then stops. {mend}"))
        }
        _ => Note(format!("Tailscale's key expires on {day}. {mend}")),
    })
}

async fn by_tailscale(tailscale: Tailscale, settings: &Settings) -> Result<Vec<Finding>> {
    let how = format!("Run `tailscale funnel --bg {}`", settings.address().port());
    let is_in_use = settings.public_url.as_ref().is_some_and(|url| url.host_str() == Some(&tailscale.name));
    let mut findings = Vec::from_iter(key(tailscale.key_expiry));
    match tailscale.funnel {
        None if is_in_use => {
            findings.push(Fault(format!("Funnel is off, so only your own tailnet can reach it. {how}.")))
        }
        None => findings
            .push(Note(format!("Tailscale can give this server the address https://{}/. {how}.", tailscale.name))),
        Some(url) if settings.public_url.as_ref() == Some(&url) => {
            findings.push(Good("Tailscale Funnel serves it.".into()))
        }
        Some(url) => {
            findings.push(Note(format!(
                "Tailscale Funnel serves this server. Set public-url to {url}, or enter that on the Server page."
            )));
            findings.push(softened(tried(&url).await?));
        }
    }
    Ok(if is_in_use { findings } else { findings.into_iter().map(softened).collect() })
}

pub(super) async fn findings(settings: &Settings) -> Result<Vec<Finding>> {
    let mut findings = match &settings.public_url {
        None => vec![Note(format!("There is no public-url. {WITHOUT}"))],
        Some(url) if scope(url) == Scope::Anywhere => vec![tried(url).await?],
        Some(url) => vec![
            Note(format!("{url} is private, so it counts as no public-url. {WITHOUT}")),
            softened(tried(url).await?),
        ],
    };
    let has_another = settings.public_url.as_ref().is_some_and(|url| {
        scope(url) == Scope::Anywhere && url.host_str().is_some_and(|host| !host.ends_with(".ts.net"))
    });
    if !has_another && let Some(tailscale) = Tailscale::ask(settings.address().port()).await {
        findings.extend(by_tailscale(tailscale, settings).await?);
    }
    Ok(findings)
}
