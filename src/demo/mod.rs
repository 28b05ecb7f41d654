//! `porchlight demo`: the real server, with simulated households and a clock that can be moved.

mod history;
mod homes;
mod months;
mod phones;
mod routes;
mod script;
mod signals;
mod stage;
mod story;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::PossibleValuesParser, value_parser};
use homes::Home;
use phones::Phones;
use porchlight_engine::{Clock, Engine, Timestamp, Zone, secret};
use ring_sandbox::{Household, Sender};
use script::{Scenario, Script};
use serde::{Deserialize, Serialize};
use serde_json::json;
use time::{Date, Duration, OffsetDateTime, Time, macros::time};

use crate::{sandbox, server::Server, settings::Settings};

const PLAN: &str = "demo";
const HISTORY_ENDS: Time = time!(06:00);

#[derive(Args)]
pub(crate) struct Options {
    /// What happens after the history
    #[arg(long, default_value = "no-answer", value_parser = PossibleValuesParser::new(Scenario::all().map(Scenario::name).chain([months::NAME, "none"])))]
    scenario: String,
    /// How many homes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    homes: u32,
    /// Days of history
    #[arg(long, value_name = "N", default_value_t = 21, value_parser = value_parser!(u16).range(..=365))]
    days: u16,
    /// The day on which the history ends, such as 2026-11-01 [default: today]
    #[arg(long, value_parser = date)]
    date: Option<Date>,
    #[arg(long, value_name = "ZONE", default_value = "America/New_York", value_parser = sandbox::zone)]
    time_zone: Zone,
    /// Give the home no sensors or history of its own, and take them from this MQTT prefix, as `sandbox --replay` sends them
    #[arg(long, value_name = "PREFIX", requires = "mqtt_url", conflicts_with_all = ["scenario", "homes", "days"])]
    bridge: Option<String>,
    /// Print one line of JSON when the server is ready, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

fn date(given: &str) -> Result<Date, &'static str> {
    let date = Date::parse(given, time::macros::format_description!("[year]-[month]-[day]"));
    date.ok().filter(|date| (2000..2100).contains(&date.year())).ok_or("give a date such as 2026-11-01")
}

/// All that a demo follows from. It is stored first, so that a demo that was stopped, even while
/// loading, goes on as it was.
#[derive(Clone, Serialize, Deserialize)]
struct Plan {
    ring_key: String,
    homes: u32,
    days: u16,
    date: Date,
    zone: Zone,
    #[serde(default)]
    bridge: Option<String>,
}

impl Plan {
    /// The instant of a wall-clock time, some days after the history's end.
    fn at(&self, days: i64, time: Time) -> Timestamp {
        self.zone.resolve((self.date + Duration::days(days)).with_time(time))
    }

    fn end(&self) -> Timestamp {
        self.at(0, HISTORY_ENDS)
    }

    fn household(&self, index: u32) -> Household {
        Household::new(u64::from(index) + 1)
    }

    /// The stored plan, which is this one unless there was one already.
    async fn settle(self, engine: &Engine) -> Result<Self> {
        if engine.fact::<Self>(PLAN).await?.is_none() {
            ensure!(
                engine.count_homes().await? == 0,
                "this store holds real homes, and the demo would move their clock. Give it a folder of its own"
            );
            engine.keep_fact(PLAN, &self).await?;
        }
        engine.fact(PLAN).await?.context("the demo's plan is missing")
    }
}

struct Demo {
    engine: Engine,
    plan: Plan,
    phones: Arc<Phones>,
    sender: Sender,
    talker: porchlight_web::Talker,
    /// Set once it is ready to be shown.
    first: std::sync::OnceLock<Home>,
    /// Held while the front page moves the clock.
    script: tokio::sync::Mutex<Option<Script>>,
}

pub(crate) async fn run(options: Options) -> Result<()> {
    let Options { mut settings, time_zone: zone, homes, bridge, .. } = options;
    let days = if bridge.is_some() { 0 } else { options.days };
    bridge.as_deref().map(porchlight_connectors::mqtt::check_prefix).transpose().context("--bridge")?;
    let scratch = tempfile::Builder::new().prefix("porchlight-demo-").tempdir()?;
    // A database outlasts this process, so its master key must too.
    if settings.place.database_url.is_none() {
        settings.place.data.get_or_insert(scratch.path().to_owned());
    }
    let date = options.date.unwrap_or(zone.local(OffsetDateTime::now_utc().into()).date());
    let plan = Plan {
        ring_key: settings.sensors.ring_hmac_key.clone().unwrap_or_else(secret),
        homes,
        days,
        date,
        zone,
        bridge,
    };
    let phones = Arc::new(Phones::default());
    let mut server = Server::open(settings, Clock::simulated(Timestamp::default()), Some(phones.clone())).await?;
    let (engine, plan) = (server.engine.clone(), plan.settle(&server.engine).await?);
    engine.skip_to(plan.at(-i64::from(plan.days), HISTORY_ENDS)).await?;

    phones.url.get_or_init(|| server.local_url.to_string());
    server.settings.sensors.ring_hmac_key = Some(plan.ring_key.clone());
    let (client, url) = (crate::server::local_client()?, server.local_url.join("webhooks/ring")?.into());
    let tools = porchlight_mcp::Tools::new(engine.clone(), &[]).map_err(anyhow::Error::msg)?;
    let demo = Arc::new(Demo {
        talker: porchlight_web::Talker { tools, model: crate::server::couriers::model(&server.settings.model)? },
        engine,
        sender: Sender { client, url, hmac_key: plan.ring_key.clone() },
        plan,
        phones,
        first: Default::default(),
        script: Default::default(),
    });
    server.listen(routes::all(demo.clone()), Some(demo.clone())).await?;
    server
        .run(async |server| {
            let homes = history::load(&demo, !options.json).await?;
            let first = homes.first().filter(|home| home.account_id == demo.plan.household(0).account_id);
            if let Some(home) = first {
                demo.phones.switch_on(&demo.engine, home.id, demo.plan.zone.clone());
                let tell = |line| {
                    if !options.json {
                        println!("{line}")
                    }
                };
                match Scenario::named(&options.scenario) {
                    _ if demo.engine.now() != demo.plan.end() || demo.plan.bridge.is_some() => {}
                    Some(scenario) => story::play(&demo, home, scenario, tell).await?,
                    None if options.scenario == months::NAME => months::play(&demo, home, tell).await?,
                    None => {}
                }
                demo.first.get_or_init(|| home.clone());
            }
            server.watch().await?;
            let (url, now) =
                (server.local_url.as_str().trim_end_matches('/'), demo.plan.zone.rfc3339(demo.engine.now()));
            match (options.json, first) {
                (false, Some(home)) => println!("{}", story::what_next(url, home)),
                (false, None) => println!("The demo is at {url}. Its first home has been erased."),
                (true, _) => {
                    println!("{}", json!({ "url": url, "now": now, "ring_key": demo.plan.ring_key, "homes": homes }))
                }
            }
            Ok(())
        })
        .await
}

impl Demo {
    async fn enter(&self, home: &Home, person: &str) -> Result<porchlight_engine::Access> {
        homes::enter(&self.engine, &home.tokens[person]).await
    }
}
