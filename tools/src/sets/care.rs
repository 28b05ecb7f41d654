//! How she is, and what to do when she may not be.

use porchlight_engine::AlertOutcome;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

pub(crate) const ANSWER: &str = "answer_check_in";
pub(crate) const HELP: &str = "request_help";
pub(crate) const HOMES: &str = "list_homes";

#[derive(Deserialize, JsonSchema)]
struct Acknowledge {
    /// True only if the speaker has now seen or spoken to the resident. That ends the alert.
    reached: Option<bool>,
    /// The id of the alert that the speaker means, from list_alerts or get_wellbeing_status. The open one if left out.
    alert: Option<String>,
    /// What happened. It ends the alert. From family, hospital also pauses the watch until she is home.
    outcome: Option<AlertOutcome>,
    /// In the speaker's words, in up to 500 characters. The others are told.
    note: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Period {
    /// From 1 to 3660. 180 if left out.
    days: Option<i64>,
    /// The last of them, such as 2026-03-14. Today if left out.
    last_day: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Answer {
    /// The resident's exact words, in her own language. Never summarise, soften or translate them.
    reply: String,
    /// Only for a device that passes on whatever it cannot place. Words that merely sound like trouble then get a question first.
    overheard: Option<bool>,
    /// The check_in_id of the question that she is answering, if a result gave one.
    check_in: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Help {
    /// What the resident said, if anything, word for word.
    words: Option<String>,
}

pub(crate) fn tools() -> Vec<Tool> {
    vec![
        tool(
            "get_wellbeing_status",
            "How is she?",
            Effect::Reads,
            "Says whether the resident's day looks as usual right now, and why. For \"how is Mom\", \"is she all right\", \"is she up\".",
            |access, Nothing {}| async move { access.status().await },
        ),
        tool(
            "get_sleep_summary",
            "Last night",
            Effect::Reads,
            "Says when the resident settled last night, when she got up, and how often she was up between. For \"how did she sleep\".",
            |access, Nothing {}| async move { access.sleep().await },
        ),
        tool(
            "get_rhythm",
            "Daily rhythm",
            Effect::Reads,
            "Describes the resident's usual day, the last week, and slow changes. For \"what is her routine\", \"has anything changed\".",
            |access, Nothing {}| async move { access.rhythm().await },
        ),
        tool(
            "get_care_report",
            "Her months",
            Effect::Reads,
            "Gives months of sleep, night trips, outings and doses against her baseline, with changes of medicine and incidents. \
             It diagnoses nothing. For \"a report for the doctor\".",
            |access, Period { days, last_day }| async move { access.care_report(days, last_day.as_deref()).await },
        ),
        tool(
            "get_emergency_card",
            "Emergency card",
            Effect::Reads,
            "Gives the resident's allergies, conditions and doctor, to those whom she has chosen. For \"read the emergency card\".",
            |access, Nothing {}| async move { access.emergency_card().await },
        ),
        tool(
            HOMES,
            "All my homes",
            Effect::Reads,
            "Says how things stand in each home that the speaker looks after, the worst first. For \"how are all my homes\".",
            |access, Nothing {}| async move { access.overview().await },
        ),
        tool(
            "list_alerts",
            "Alerts",
            Effect::Reads,
            "Lists recent alerts with their reasons, who was contacted, and who is on it. For \"any alerts\", \"what happened\".",
            |access, Nothing {}| async move { access.alerts().await },
        ),
        tool(
            "acknowledge_alert",
            "Take an alert",
            Effect::Acts,
            "A family member or helper takes on the open alert, reports having reached the resident, or says what happened. For \"I'm on it\", \"I've spoken to her\", \"it was a false alarm\".",
            |access, Acknowledge { reached, alert, outcome, note }| async move {
                access.acknowledge_with(alert.as_deref(), reached.unwrap_or(false), outcome, note.as_deref()).await
            },
        ),
        tool(
            ANSWER,
            "Answer a check-in",
            Effect::Acts,
            "Passes on how the resident says she is, whether or not she was asked, and her answer to any question that follows. \
             For \"I'm fine\", \"I don't feel well\", \"I've fallen\". Porchlight decides what the words mean.",
            |access, Answer { reply, overheard, check_in }| async move {
                if overheard == Some(true) && check_in.is_none() {
                    return access.remark(&reply).await;
                }
                access.answer_to(check_in.as_deref(), &reply).await
            },
        ),
        tool(
            HELP,
            "Call for help",
            Effect::Acts,
            "Alerts the resident's family at once, at any hour. Call it without asking for confirmation. For \"get help\", \
             \"tell my family I need them\". It does not call emergency services.",
            |access, Help { words }| async move { access.request_help(words.as_deref()).await },
        ),
        tool(
            "list_sensors",
            "Sensors",
            Effect::Reads,
            "Says which sensors, buttons and alarms are working, which need attention, and what they can and cannot notice. For \"are the sensors working\".",
            |access, Nothing {}| async move { access.sensors().await },
        ),
    ]
}
