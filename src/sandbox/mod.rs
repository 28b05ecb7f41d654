//! `porchlight sandbox`: the Ring stand-in alone, or a recording as a Zigbee bridge.

mod replay;
mod zigbee;

use anyhow::{Context, Result, anyhow};
use clap::{Args, builder::PossibleValuesParser};
use porchlight_engine::Zone;
use ring_sandbox::{Chaos, Cloud, Device, Household, Scenario, Sender};
use time::{Duration, OffsetDateTime};
use url::Url;

#[derive(Args)]
pub(crate) struct Options {
    /// The receiver
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8700/webhooks/ring")]
    to: Url,
    /// The key to sign with
    #[arg(
        long,
        env = "PORCHLIGHT_RING_HMAC_KEY",
        value_name = "KEY",
        hide_env_values = true,
        required_unless_present = "replay"
    )]
    key: Option<String>,
    /// What happens today
    #[arg(long, default_value = "ordinary-day", value_parser = PossibleValuesParser::new(Scenario::ALL.map(Scenario::name)))]
    scenario: String,
    /// Ordinary days to send before today
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=365))]
    days: u16,
    /// Stay, and send the rest of today's events as they happen
    #[arg(long)]
    live: bool,
    /// First act as Ring's API on this loopback port, and start linking an account. Both client id and secret are "sandbox"
    #[arg(long, value_name = "PORT")]
    cloud: Option<u16>,
    /// The same seed gives the same household
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The account to send as [default: the household's own]
    #[arg(long, value_name = "ID")]
    account: Option<String>,
    #[arg(long, value_name = "ZONE", default_value = "America/New_York", value_parser = zone)]
    time_zone: Zone,
    /// The share of webhooks that are sent twice, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    duplicate: f64,
    /// The share that are held back for up to ten minutes
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    delay: f64,
    /// The share that are sent after the next one
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    reorder: f64,
    #[command(flatten)]
    recording: replay::Options,
}

pub(crate) fn zone(given: &str) -> Result<Zone, &'static str> {
    given.parse().map_err(|_| "give an IANA time zone, such as Europe/London")
}

fn share(given: &str) -> Result<f64, &'static str> {
    given.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

pub(crate) fn scenario(name: &str) -> Option<Scenario> {
    Scenario::ALL.into_iter().find(|scenario| scenario.name() == name)
}

/// Serves Ring's API, and returns once someone has finished linking.
async fn link(cloud: Cloud, port: u16, receiver: &Url) -> Result<()> {
    let listener = tokio::net::TcpListener::bind((std::net::Ipv4Addr::LOCALHOST, port)).await?;
    tokio::spawn(axum::serve(listener, cloud.routes()).into_future());
    let (code, query) = cloud.install(porchlight_engine::Clock::system().now().millis());
    let exchange = porchlight_connectors::client()?
        .post(receiver.join("/ring/token")?)
        .form(&[("code", &*code), ("client_id", "sandbox")]);
    exchange.send().await?.error_for_status().context("the receiver did not take the code. Check its Ring settings")?;
    println!("To finish linking, open {}?{query}", receiver.join("/ring/link")?);
    // The turn after, so that the receiver has had time to read the devices.
    let mut is_linked = false;
    while !is_linked {
        is_linked = cloud.conditions().integration.as_deref() == Some("completed");
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    }
    Ok(())
}

pub(crate) async fn run(options: Options) -> Result<()> {
    if let Some(file) = options.recording.replay.clone() {
        return replay::run(&options.recording, file, &options.time_zone).await;
    }
    let key = options.key.context("give --key")?;
    let (mut household, zone) = (Household::new(options.seed), &options.time_zone);
    household.account_id = options.account.unwrap_or(household.account_id);
    println!("Simulated account {}", household.account_id);
    Device::ALL.iter().for_each(|&device| println!("  {:<11}{}", device.key(), household.device_id(device)));

    if let Some(port) = options.cloud {
        link(Cloud::new(household.clone(), "sandbox", "sandbox", &key), port, &options.to).await?;
    }
    let today = zone.local(OffsetDateTime::now_utc().into()).date();
    let before = (1..=options.days).rev().flat_map(|ago| household.day(today - Duration::days(ago.into())));
    let events =
        before.chain(scenario(&options.scenario).into_iter().flat_map(|scenario| scenario.events(&household, today)));
    let webhooks: Vec<_> = events.map(|event| household.webhook(&event, zone.local(zone.resolve(event.at)))).collect();
    let chaos = Chaos { duplicate: options.duplicate, delay: options.delay, reorder: options.reorder };
    let sender = Sender { client: porchlight_connectors::client()?, url: options.to.to_string(), hmac_key: key };
    let mut replies = std::collections::BTreeMap::<String, usize>::new();
    for (at, webhook) in chaos.schedule(options.seed, &webhooks) {
        match (at - OffsetDateTime::now_utc()).try_into() {
            Ok(wait) if options.live => tokio::time::sleep(wait).await,
            Ok(_) => break,
            Err(_) => {}
        }
        let waiting = |wait: std::time::Duration| {
            eprintln!("{} did not take a webhook. Trying again in {} s", options.to, wait.as_secs())
        };
        let reply = sender.send(&webhook, waiting).await.map_err(|cause| anyhow!("{cause}. Check --to and --key"))?;
        *replies.entry(reply.chars().filter(|letter| !letter.is_control()).take(80).collect()).or_default() += 1;
    }
    replies.iter().for_each(|(reply, count)| println!("{count} answered {reply}"));
    Ok(())
}
