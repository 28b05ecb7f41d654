//! Playing a scenario through the real server, and telling what each person gets.

use anyhow::Result;
use porchlight_engine::{Medication, Sending, Timestamp};
use ring_sandbox::{Scenario, Webhook};
use time::{Duration, macros::time};

use super::{Demo, homes::Home, phones::Message};

/// How often the simulated people look at their phones.
const GLANCE: Duration = Duration::minutes(2);
pub(super) const MEDICINE: &str = "metformin";
const WIDTH: usize = 88;

fn opening(scenario: Scenario) -> &'static str {
    match scenario {
        Scenario::OrdinaryDay => "Today is like any other.",
        Scenario::SleptIn => "Today she sleeps in.",
        Scenario::NoAnswer => "This morning the house stays quiet.",
        Scenario::Fall => "This morning she falls in the kitchen.",
        Scenario::NightDoor => "Tonight she goes out at ten past two.",
        Scenario::MissedDose => "This morning she forgets to log her metformin.",
        Scenario::DeadBattery => "This morning the kitchen sensor's battery dies.",
    }
}

/// What she says when she is asked, if anything.
fn reply(scenario: Scenario) -> Option<&'static str> {
    match scenario {
        Scenario::NoAnswer | Scenario::NightDoor => None,
        Scenario::Fall => Some("I fell and I can't get up"),
        _ => Some("I'm fine, I just slept in"),
    }
}

fn entry(at: &str, heading: &str, words: &str) -> String {
    let lines =
        textwrap::fill(words, textwrap::Options::new(WIDTH).initial_indent("       ").subsequent_indent("       "));
    format!("\n{}  {heading}\n{lines}", &at[11..16])
}

fn received(home: &Home, message: &Message) -> String {
    let verb = match message.kind {
        Sending::CheckIn => "asks",
        Sending::Alert => "ALERTS",
        _ => "tells",
    };
    entry(&message.at, &format!("Porchlight {verb} {}", home.names[&message.to]), &message.text)
}

/// A scenario, and the day after the history's end on which it happens.
#[derive(Clone, Copy)]
pub(super) struct Script {
    pub(super) scenario: Scenario,
    pub(super) day: i64,
}

impl Script {
    pub(super) async fn begin(demo: &Demo, home: &Home, scenario: Scenario, day: i64) -> Result<Self> {
        if scenario == Scenario::MissedDose {
            let medicine = Medication {
                name: MEDICINE.into(),
                dose: Some("500 mg".into()),
                times: vec!["08:00".into(), "18:00".into()],
                ..Medication::default()
            };
            demo.enter(home, "resident").await?.set_medications(&[medicine], false).await?;
        }
        Ok(Self { scenario, day })
    }

    pub(super) fn end(self, demo: &Demo) -> Timestamp {
        if self.scenario == Scenario::NightDoor {
            demo.plan.at(self.day + 1, time!(06:00))
        } else {
            demo.plan.at(self.day, time!(18:00))
        }
    }

    /// Its day and, if she comes through it, ordinary ones until `end`.
    pub(super) fn webhooks(self, demo: &Demo, end: Timestamp) -> Vec<Webhook> {
        let (plan, household) = (&demo.plan, demo.plan.household(0));
        let goes_on = !matches!(self.scenario, Scenario::NoAnswer | Scenario::Fall | Scenario::NightDoor);
        let later = (self.day + 1..)
            .take_while(|&day| goes_on && plan.at(day, time!(06:00)) < end)
            .map(|day| (Scenario::OrdinaryDay, day));
        let events = [(self.scenario, self.day)]
            .into_iter()
            .chain(later)
            .flat_map(|(scenario, day)| scenario.events(&household, plan.date + Duration::days(day)));
        events.map(|event| demo.webhook(&household, &event)).collect()
    }
}

/// Passes time to the next webhook or the next glance, and sends what has fallen due.
pub(super) async fn step(demo: &Demo, webhooks: &[Webhook], end: Timestamp) -> Result<()> {
    let now = demo.engine.now();
    let coming = &webhooks[webhooks.partition_point(|webhook| Timestamp::from(webhook.at) <= now)..];
    let next = coming.first().map_or(end, |webhook| webhook.at.into()).min(now + GLANCE).min(end);
    demo.engine.pass(next - now).await?;
    for webhook in &coming[..coming.partition_point(|webhook| Timestamp::from(webhook.at) <= next)] {
        demo.sender.send(webhook, drop).await?;
    }
    Ok(())
}

/// Plays until family is alerted or the day is over.
pub(super) async fn play(demo: &Demo, home: &Home, scenario: Scenario, tell: impl Fn(String)) -> Result<()> {
    let Demo { engine, plan, .. } = demo;
    let (her, family, now) = (&home.names["resident"], &home.names["family"], || plan.zone.rfc3339(engine.now()));
    let scene =
        format!("{her} lives alone, and {family} is her daughter. Porchlight has seen {} days of her life.", plan.days);
    tell(format!("\nAll of this is simulated.\n{scene}\n{}", opening(scenario)));

    let script = Script::begin(demo, home, scenario, 0).await?;
    *demo.script.lock().await = Some(script);
    let (end, webhooks) = (script.end(demo), script.webhooks(demo, script.end(demo)));
    let (mut told, mut is_alerted) = (0, false);
    while engine.now() < end && !is_alerted {
        step(demo, &webhooks, end).await?;
        for message in demo.phones.messages().await?.into_iter().skip(told) {
            (told, is_alerted) = (told + 1, is_alerted || message.kind == Sending::Alert);
            tell(received(home, &message));
            if let Some(words) = reply(scenario).filter(|_| message.kind == Sending::CheckIn) {
                let response = demo.enter(home, "resident").await?.answer(words).await?.summary;
                tell(entry(&now(), &format!("{her}: \"{words}\""), &response));
            }
        }
    }

    let status = demo.enter(home, "family").await?.status().await?.summary;
    tell(entry(&now(), &format!("{family}: \"Alexa, how is Mom?\""), &status));
    let log = demo.enter(home, "resident").await?.audit_log(None, Some(8)).await?.details.entries;
    let today = plan.zone.rfc3339(plan.end());
    let entries = log
        .iter()
        .filter(|entry| entry.at >= today)
        .map(|entry| format!("\n       {}  {}", &entry.at[11..16], entry.what));
    tell(format!("\n{her}'s audit log, which only she can read:{}", entries.collect::<String>()));
    Ok(())
}

pub(super) fn what_next(url: &str, home: &Home) -> String {
    let tokens: String = home
        .tokens
        .iter()
        .map(|(person, token)| format!("\n  {:<22}{token}", format!("{} ({person})", home.names[person])))
        .collect();
    let family = &home.tokens["family"];
    format!(
        "\nOpen {url} to see the household, sign in as each person and play other days.\n\
         It stays up until you press Ctrl-C. You can also connect an MCP client to {url}/mcp\n\
         with one of these bearer tokens:{tokens}\n\n\
         For example:\n  npx @modelcontextprotocol/inspector --cli {url}/mcp --transport http \\\n    \
         --header 'Authorization: Bearer {family}' \\\n    --method tools/call --tool-name get_wellbeing_status\n\n\
         Move its clock, and see what everyone has been sent:\n  \
         curl {url}/demo/clock -d '{{\"advance_minutes\":30}}'\n  curl {url}/demo/messages"
    )
}
