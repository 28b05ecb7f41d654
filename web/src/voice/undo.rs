//! Which changes are made at once, and how each is taken back. Any other waits for a yes.

use porchlight_engine::views::{Hints, Standing};
use serde_json::{Value, json};

use super::draft::is_among_tools;
use crate::calls::{self, Call};

/// Each answers something that Porchlight has asked, or only brings the watch back.
const ANSWERS: &str =
    "answer_check_in request_help acknowledge_alert keep_paused resume_watch snooze_dose cancel_erasure";
/// Each changes nothing until it has read itself back, and has had a yes.
const ASK_FOR_THEMSELVES: &str = "book_delivery erase_my_data";

pub(super) fn asks_for_itself(call: &Call) -> bool {
    is_among_tools(ASK_FOR_THEMSELVES, &call.tool)
}

/// The call that takes this one back, if that can be known beforehand.
fn opposite(call: &Call, hints: &Hints, me: &Standing) -> Option<Call> {
    let (arguments, title) = (&call.arguments, calls::text(&call.arguments["title"]).to_lowercase());
    let is_new = |titles: &[String]| !titles.iter().any(|old| old.to_lowercase() == title);
    let amount = json!({ "name": arguments["name"], "quantity": arguments["quantity"], "unit": arguments["unit"] });
    Some(match &*call.tool {
        "shopping_list" if arguments["action"] == "add" => call.with("action", "remove"),
        "shopping_list" if arguments["action"] == "remove" => call.with("action", "add"),
        "add_reminder" if is_new(&hints.reminders) => {
            Call::new("cancel_reminder", json!({ "title": title, "all": true }))
        }
        "add_appointment" if is_new(&hints.appointments) => {
            Call::new("cancel_appointment", json!({ "title": title, "all": true }))
        }
        "add_item" => Call::new("use_item", amount),
        "use_item" if arguments["all"] != true => Call::new("add_item", amount),
        "change_member" if arguments["language"].is_string() => call.with("language", crate::words::name(me.language)),
        _ => return None,
    })
}

pub(super) fn may_run_at_once(call: &Call, hints: &Hints, me: &Standing) -> bool {
    let begins_a_pause = call.tool == "pause_watch" && hints.pause.is_none() && call.arguments["open_ended"] != true;
    // It stops her doses too.
    let is_for_hospital = call.arguments["outcome"] == "hospital";
    is_among_tools(ANSWERS, &call.tool) && !is_for_hospital
        || call.tool == "log_dose"
        || begins_a_pause
        || opposite(call, hints, me).is_some()
}

/// What takes back a call that has been made. It names the very entry or pause, so it cannot act on a later one.
pub(super) fn of(call: &Call, result: &Value, [before, after]: [&Hints; 2], me: &Standing) -> Vec<Call> {
    match &*call.tool {
        "log_dose" if result["logged"] == true => {
            let new = after.entries.iter().filter(|entry| !before.entries.contains(entry));
            new.map(|(name, entry)| Call::new("undo_dose", json!({ "name": name, "entry": entry }))).collect()
        }
        "pause_watch" if before.pause.is_none() => vec![Call::new("resume_watch", json!({ "pause": after.pause }))],
        _ => Vec::from_iter(opposite(call, before, me)),
    }
}
