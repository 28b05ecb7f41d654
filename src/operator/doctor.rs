//! `porchlight doctor`. It sends no message, and shows nothing about anyone's day.

use std::{fs, time::Duration};

use anyhow::{Result, ensure};
use porchlight_connectors::{client, providers::PROVIDERS};
use porchlight_engine::Examination;

use super::{give, orders::Order};
use crate::{
    entered,
    server::{couriers, local_url},
    settings::{KEY_BACKUP, Settings},
};

const STALE_BACKUP: Duration = Duration::from_secs(2 * 24 * 3600);

enum Finding {
    Good(String),
    /// It works, and could be better.
    Note(String),
    Fault(String),
}
use Finding::{Fault, Good, Note};

fn homes(found: &Examination) -> Vec<(&'static str, Finding)> {
    let about = |homes: &[String], mend: &str, good: &str| match homes {
        [] => Good(good.into()),
        _ => Fault(format!("{mend} Homes: {}.", homes.join(", "))),
    };
    let clock = match found.clock_behind_minutes {
        0 => Good("It is not behind anything stored.".into()),
        minutes => {
            Fault(format!("It is {minutes} minutes behind the last stored time. Switch on time synchronisation."))
        }
    };
    let mut findings = vec![
        ("store", Good(format!("It opens. Homes: {}.", found.homes))),
        (
            "keys",
            about(
                &found.unreadable,
                "A key is missing or a record is damaged: the log says which. Restore from a backup.",
                "Every home can be read.",
            ),
        ),
        ("clock", clock),
    ];
    if found.homes == 0 {
        findings.push((
            "homes",
            Note("There are none yet. Run `porchlight serve`, and open the link that it prints.".into()),
        ));
    } else {
        findings.extend([
            (
                "sensors",
                about(
                    &found.unwatched,
                    "No placed sensor is working. Check that their broker, bridge or hub is running, and that each has a room on the Sensors page.",
                    "Every home has working ones.",
                ),
            ),
            (
                "resident",
                about(
                    &found.resident_unreachable,
                    "She cannot be asked. Give her a channel with set_channels.",
                    "Each can be asked.",
                ),
            ),
            (
                "circle",
                about(
                    &found.circle_unreachable,
                    "Nobody would get an alert. Use add_member and set_channels, then start_drill.",
                    "Each home has someone to alert.",
                ),
            ),
            (
                "alerts",
                about(
                    &found.unheard,
                    "An open alert has got through to nobody. Phone her now, and then mend the channels.",
                    "None is failing to get through.",
                ),
            ),
        ]);
        if !found.members_unreachable.is_empty() {
            let names = found.members_unreachable.join(", ");
            findings.push(("people", Note(format!("There is no way to reach {names}. Give each a channel."))));
        }
    }
    findings
}

async fn address(settings: &Settings) -> Result<Finding> {
    let Some(url) = &settings.public_url else {
        return Ok(Note(
            "There is no public-url, so answer buttons, calls, Ring and Alexa+ cannot reach this server.".into(),
        ));
    };
    Ok(match client()?.get(url.join("healthz")?).send().await {
        Ok(reply) if !reply.status().is_success() => {
            Fault(format!("{url}healthz answers {}. Check the proxy, and the server's log.", reply.status()))
        }
        Ok(_) if url.scheme() != "https" => {
            Note(format!("{url} answers, but not over HTTPS, which Ring and Alexa+ need."))
        }
        Ok(_) => Good(format!("{url} answers.")),
        Err(_) => Fault(format!("{url} does not answer. Start the server, and check its name, proxy and certificate.")),
    })
}

/// The providers that are switched on. One with no settings of its own needs an allowed host.
fn providers(settings: &Settings) -> Result<Vec<&'static str>> {
    let (given, mut on) = (couriers::given(&settings.channels, &local_url(settings.address())?)?, Vec::new());
    for provider in PROVIDERS.iter().filter(|provider| !provider.settings.is_empty() || !given.hosts.0.is_empty()) {
        on.extend((!(provider.couriers)(&given)?.is_empty()).then_some(provider.name));
    }
    Ok(on)
}

fn channels(settings: &Settings) -> Finding {
    match providers(settings) {
        Err(error) => Fault(format!("{error:#}.")),
        Ok(on) if on.is_empty() => Note(
            "None is switched on. Use the Server page, or set ntfy-url, smtp-url, the Twilio settings or allow-host."
                .into(),
        ),
        Ok(on) => Good(format!("Switched on: {}. A drill shows whether they arrive.", on.join(", "))),
    }
}

fn backups(settings: &Settings) -> Result<Finding> {
    let keys = settings.backups.key_backup.clone().unwrap_or(settings.place.folder()?.join(KEY_BACKUP));
    Ok(
        match fs::metadata(&keys).and_then(|file| file.modified()).map(|written| written.elapsed().unwrap_or_default())
        {
            Ok(age) if age < STALE_BACKUP => Good("They are up to date. Copy them to another machine.".into()),
            _ => Note(
                "There is none from the last two days. `serve` makes one each night, unless keep-backups is 0.".into(),
            ),
        },
    )
}

pub(crate) async fn doctor(settings: &Settings) -> Result<()> {
    let mut findings = match give(Order::Examine, &settings.place, None).await {
        Ok(found) => homes(&serde_json::from_str(&found)?),
        Err(error) => vec![("store", Fault(format!("{error:#}.")))],
    };
    // A store that does not open has been reported.
    let entered = give(Order::Entered, &settings.place, None).await.unwrap_or("{}".into());
    let settings = &entered::beneath(settings, &serde_json::from_str(&entered)?)?;
    findings.extend([
        ("address", address(settings).await?),
        ("channels", channels(settings)),
        ("backups", backups(settings)?),
    ]);
    for (subject, finding) in &findings {
        let (mark, words) = match finding {
            Good(words) => ("ok", words),
            Note(words) => ("note", words),
            Fault(words) => ("FAULT", words),
        };
        println!("{mark:<6}{subject:<10}{words}");
    }
    ensure!(
        !findings.iter().any(|(_, finding)| matches!(finding, Fault(_))),
        "mend what is marked FAULT, and run this again"
    );
    Ok(())
}
