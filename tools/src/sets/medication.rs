//! Her medicines and doses.

use porchlight_engine::{Directions, DoseEntry, Error, Saving};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Schedule {
    /// They replace a medicine of the same name from their start_date. Give a name once for each amount, or step of a taper.
    medications: Vec<Directions>,
    /// True to keep what a medicine of the same name has, and add these doses to it.
    add: Option<bool>,
    /// With add left out: true to save nothing, and ask "as well, or instead?", if doses would go.
    ask_first: Option<bool>,
    /// To replace one row of list_medications and keep the rest, its id.
    regimen: Option<String>,
    /// True to stop every medicine that is not in this list.
    replace_all: Option<bool>,
}

impl Schedule {
    fn how(&self) -> Result<Saving<'_>, Error> {
        match (self.replace_all == Some(true), self.add, self.regimen.as_deref()) {
            (true, None | Some(false), None) => Ok(Saving::Only),
            (false, None | Some(false), Some(id)) => Ok(Saving::InsteadOf(id)),
            (false, Some(true), None) => Ok(Saving::AsWell),
            (false, None, None) if self.ask_first == Some(true) => Ok(Saving::Ask),
            (false, _, None) => Ok(Saving::Instead),
            _ => Err(Error::Refused(
                "Should I add these, replace one regimen, or replace everything? I can do only one.".into(),
            )),
        }
    }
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
    /// Or its id, from list_medications.
    id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Stop {
    name: String,
    /// To stop one row of list_medications and keep the rest, its id.
    regimen: Option<String>,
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
            "Saves medicines and when each is due: by weekday, at an interval, or as a taper. It says which doses go. It records what was prescribed, and gives no advice.",
            |access, given: Schedule| async move { access.save_directions(&given.medications, given.how()?).await },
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
            |access, Stop { name, regimen }| async move { access.stop_regimen(&name, regimen.as_deref()).await },
        ),
        tool(
            "log_dose",
            "Log a dose",
            Effect::Acts,
            "Records that a dose was taken, or skipped on purpose. For \"I took my metformin\". It asks if two could be meant, and guards against a repeat.",
            |access, entry: DoseEntry| async move { access.enter_dose(&entry).await },
        ),
        tool(
            "snooze_dose",
            "Snooze a dose",
            Effect::Acts,
            "Reminds her of a due dose again in 30 minutes. Each dose can be snoozed once. For \"remind me later\".",
            |access, Due { name, time, id }| async move {
                let mut entry = DoseEntry::default();
                (entry.name, entry.time, entry.id) = (name, time, id);
                access.snooze_entry(&entry).await
            },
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
