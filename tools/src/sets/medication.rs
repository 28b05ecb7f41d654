//! Her medicines and doses.

use porchlight_engine::{DoseReport, Medication};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Named, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Schedule {
    /// Each is added, or replaces the one of its name.
    medications: Vec<Medication>,
    /// True to stop every medicine that is not in this list.
    replace_all: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Words {
    /// The schedule as it was said, in English.
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Due {
    /// The medicine. If left out, all that are due now.
    name: Option<String>,
    /// Which dose, by the time at which it is due, such as 08:00. Any that is due now if left out.
    time: Option<String>,
}

// `DoseReport` is released whole, and flattening it would hide which argument has the wrong type.
#[derive(Deserialize, JsonSchema)]
struct Log {
    /// The medicine. If left out, all that are due now.
    name: Option<String>,
    /// Which dose, by the time at which it is due, such as 08:00. Only needed when asked.
    time: Option<String>,
    /// True if the dose is being left out on purpose.
    skipped: Option<bool>,
    /// True only once the speaker, told that it is already logged, says that a second dose really was taken.
    confirmed: Option<bool>,
    /// With confirmed: the entry from the result that said it was already logged.
    entry: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Undo {
    /// As the speaker named it.
    name: String,
    /// The id of the entry that the speaker means, from list_medications. The last if left out.
    entry: Option<String>,
}

pub(crate) fn tools() -> Vec<Tool> {
    vec![
        tool(
            "set_medication_schedule",
            "Save medicines",
            Effect::Sets,
            "Saves medicines and when each is due. It records what was prescribed, and gives no advice.",
            |access, Schedule { medications, replace_all }| async move {
                access.set_medications(&medications, replace_all.unwrap_or(false)).await
            },
        ),
        tool(
            "parse_medication_schedule",
            "Read a schedule",
            Effect::Reads,
            "Turns words such as \"metformin 500 mg at 8 and 6 pm\" into a proposal, with any questions. It saves nothing.",
            |access, Words { text }| async move { access.parse_medications(&text).await },
        ),
        tool(
            "list_medications",
            "Medicines",
            Effect::Reads,
            "Lists the medicines and today's doses, with who logged each and when. For \"what do I take\", \"did I take my pills\".",
            |access, Nothing {}| async move { access.medications().await },
        ),
        tool(
            "stop_medication",
            "Stop a medicine",
            Effect::Destroys,
            "Takes a medicine off the schedule, so that its reminders end.",
            |access, Named { name }| async move { access.stop_medication(&name).await },
        ),
        tool(
            "log_dose",
            "Log a dose",
            Effect::Acts,
            "Records that a dose was taken, or skipped on purpose. For \"I took my metformin\". It asks if two could be meant, and guards against a repeat.",
            |access, Log { name, time, skipped, confirmed, entry }| async move {
                access.log_dose_after(&DoseReport { name, time, skipped, confirmed }, entry.as_deref()).await
            },
        ),
        tool(
            "snooze_dose",
            "Snooze a dose",
            Effect::Acts,
            "Reminds her of a due dose again in 30 minutes. Each dose can be snoozed once. For \"remind me later\".",
            |access, Due { name, time }| async move { access.snooze_dose_at(name.as_deref(), time.as_deref()).await },
        ),
        tool(
            "undo_dose",
            "Undo a dose",
            Effect::Acts,
            "Takes back a medicine's last entry of the past day. For \"I logged that by mistake\".",
            |access, Undo { name, entry }| async move { access.undo_entry(&name, entry.as_deref()).await },
        ),
        tool(
            "get_weekly_summary",
            "The week",
            Effect::Reads,
            "Sums up the last seven days of doses and rhythm. For \"how was her week\".",
            |access, Nothing {}| async move { access.week().await },
        ),
    ]
}
