//! `porchlight doctor`. It sends nobody a message, and shows nothing about anyone's day.

mod address;
mod tailscale;

use anyhow::{Result, ensure};
use porchlight_connectors::{
    off_box::OffBox,
    providers::{Doubt, Given, PROVIDERS, Provider},
    public::{Scope, scope},
};
use porchlight_engine::{Examination, Language, views::TwoWay};
use porchlight_web::control::{Check, Grade};

use super::{give, orders::Order};
use crate::{
    entered,
    server::{couriers, local_url},
    settings::Settings,
    upkeep::checks,
};

enum Finding {
    Good(String),
    /// It works, and could be better.
    Note(String),
    Fault(String),
}
use Finding::{Fault, Good, Note};

fn finding(check: Check) -> (&'static str, Finding) {
    let mark = match check.grade {
        Grade::Good => Good,
        Grade::Note => Note,
        Grade::Fault => Fault,
    };
    (check.subject, mark(check.words(Language::English)))
}

fn homes(found: &Examination) -> Vec<(&'static str, Finding)> {
    let about = |homes: &[String], mend: &str, good: &str| match homes {
        [] => Good(good.into()),
        _ => Fault(format!("{mend} Homes: {}.", homes.join(", "))),
    };
    let clock = match found.clock_behind_minutes {
        0 if found.clock_ahead_minutes > 0 => finding(checks::clock(false)).1,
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
        finding(checks::records(found.loss)),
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
                    "She cannot be asked. Give her a channel with set_channels, or mend the one that she has.",
                    "Each can be asked.",
                ),
            ),
            (
                "answers",
                about(
                    &found.resident_unheard,
                    "She can be asked, but no answer could come back, so her family would be alarmed for nothing.",
                    "Each resident who can be asked can answer.",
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
        findings.extend(found.people.iter().map(|(home, one)| ("people", person(home, one))));
    }
    findings
}

fn person(home: &str, person: &TwoWay) -> Finding {
    let who = format!("{} (home {home})", person.member);
    match &person.cause {
        _ if !person.message_can_arrive => Note(format!("{who}: no message can arrive, and no answer can come back.")),
        Some(cause) => Note(format!("{who}: a message can arrive, but no answer can come back. {cause}")),
        None => Good(format!("{who}: a message can arrive, and an answer can come back.")),
    }
}

/// One with no settings of its own needs an allowed host.
fn is_on(provider: &Provider, given: &Given) -> bool {
    let mut own = provider.settings.iter().filter(|setting| setting.default.is_none());
    own.any(|setting| given.values.contains_key(setting.name))
        || provider.settings.is_empty() && !given.hosts.0.is_empty()
}

async fn channels(settings: &Settings) -> Result<Vec<Finding>> {
    let public_url = settings.public_url.clone().unwrap_or(local_url(settings.address())?);
    let given = couriers::given(&settings.channels, &public_url)?;
    let on: Vec<_> = PROVIDERS.iter().filter(|provider| is_on(provider, &given)).collect();
    if on.is_empty() {
        let how = "Use the Server page, or set ntfy-url, telegram-token, smtp-url, the Twilio settings or allow-host.";
        return Ok(vec![Note(format!("None is switched on. {how}"))]);
    }
    let names: Vec<_> = on.iter().map(|provider| provider.name).collect();
    let mut findings = vec![Good(format!("Switched on: {}. A drill shows whether they arrive.", names.join(", ")))];
    for provider in on {
        let Err(error) = (provider.try_out)(&given).await else { continue };
        let words = format!("{}: {error:#}.", provider.name);
        findings.push(if error.is::<Doubt>() { Note(words) } else { Fault(words) });
    }
    let ntfy = given.values.get("ntfy-url").and_then(|url| url.parse().ok());
    if ntfy.is_some_and(|url| scope(&url) != Scope::Anywhere) {
        findings
            .push(Note("ntfy-url is a private address, so its messages and buttons work only on that network.".into()));
    }
    Ok(findings)
}

async fn the_box(settings: &Settings) -> Result<Vec<Check>> {
    let mut faults = checks::Faults::default();
    if let Some(to) = &settings.backups.backup_to {
        faults.copies = async { OffBox::new(to)?.try_out().await }.await.err().map(|fault| format!("{fault:#}"));
    }
    checks::of_the_box(settings, faults)
}

pub(crate) async fn doctor(settings: &Settings) -> Result<()> {
    // Settings that cannot be put into effect are reported with their channel.
    let examined = match give(Order::Examine, &settings.place, Some(settings)).await {
        Err(_) => give(Order::Examine, &settings.place, None).await,
        examined => examined,
    };
    let mut findings = match examined {
        Ok(found) => homes(&serde_json::from_str(&found)?),
        Err(error) => vec![("store", Fault(format!("{error:#}.")))],
    };
    // A store that does not open has been reported.
    let entered = give(Order::Entered, &settings.place, None).await.unwrap_or("{}".into());
    let settings = &entered::beneath(settings, &serde_json::from_str(&entered)?)?;
    findings.extend(address::findings(settings).await?.into_iter().map(|finding| ("address", finding)));
    findings.extend(channels(settings).await?.into_iter().map(|finding| ("channels", finding)));
    findings.extend(the_box(settings).await?.into_iter().map(finding));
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
