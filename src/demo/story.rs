//! Playing a scenario through the real server, and telling what each person gets.

use anyhow::Result;
use porchlight_engine::{Sending, Timestamp};
use time::Duration;

use super::{
    Demo,
    homes::Home,
    phones::Message,
    script::{Happening, Scenario, Script},
};

/// How often the simulated people look at their phones.
const GLANCE: Duration = Duration::minutes(2);
const WIDTH: usize = 88;

fn entry(at: &str, heading: &str, words: &str) -> String {
    let lines =
        textwrap::fill(words, textwrap::Options::new(WIDTH).initial_indent("       ").subsequent_indent("       "));
    format!("\n{}  {heading}\n{lines}", &at[11..16])
}

pub(super) fn received(home: &Home, message: &Message) -> String {
    let verb = match message.kind {
        Sending::CheckIn => "asks",
        Sending::Alert => "ALERTS",
        _ => "tells",
    };
    entry(&message.at, &format!("Porchlight {verb} {}", home.names[&message.to]), &message.text)
}

/// Passes time to the next happening or the next glance, and sends what has fallen due.
pub(super) async fn step(
    demo: &Demo,
    home: &Home,
    happenings: &[(Timestamp, Happening)],
    end: Timestamp,
) -> Result<()> {
    let now = demo.engine.now();
    let coming = &happenings[happenings.partition_point(|(at, _)| *at <= now)..];
    let next = coming.first().map_or(end, |(at, _)| *at).min(now + GLANCE).min(end);
    demo.engine.pass(next - now).await?;
    for (_, happening) in coming.iter().take_while(|(at, _)| *at <= next) {
        happening.send(demo, home).await?;
    }
    demo.engine.drain().await
}

/// Plays until family is alerted or the day is over.
pub(super) async fn play(demo: &Demo, home: &Home, scenario: Scenario, tell: impl Fn(String)) -> Result<()> {
    let Demo { engine, plan, .. } = demo;
    let (her, family, now) = (&home.names["resident"], &home.names["family"], || plan.zone.rfc3339(engine.now()));
    let scene =
        format!("{her} lives alone, and {family} is her daughter. Porchlight has seen {} days of her life.", plan.days);
    tell(format!("\nAll of this is simulated.\n{scene}\n{}", scenario.opening()));

    let script = Script::begin(demo, home, scenario, 0).await?;
    *demo.script.lock().await = Some(script);
    let (end, happenings) = (script.end(demo), script.happenings(demo, script.end(demo)));
    let (mut told, mut is_alerted) = (0, false);
    while engine.now() < end && !is_alerted {
        step(demo, home, &happenings, end).await?;
        for message in demo.phones.messages().await?.into_iter().skip(told) {
            (told, is_alerted) = (told + 1, is_alerted || message.kind == Sending::Alert);
            tell(received(home, &message));
            if let Some(words) =
                scenario.reply(plan.zone.local(engine.now()).time()).filter(|_| message.kind == Sending::CheckIn)
            {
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
         curl {url}/demo/clock -d '{{\"advance_minutes\":30}}'\n  curl {url}/demo/messages\n\n\
         Or press a simulated help button:\n  curl {url}/demo/signal -d '{{\"sensor\":\"pendant\",\"kind\":\"button\"}}'"
    )
}
