//! Words that lean on the last turn: "and tomorrow?", "tell me more", "say that again".

use std::sync::LazyLock;

use porchlight_engine::words::any;
use regex_lite::Regex;
use serde_json::{Value, json};

use super::intents::regex;
use crate::calls::{self, Call};

/// As many as a summary speaks.
pub(super) const MOST_SPOKEN: usize = 5;
/// The tool that answers the same of another day, and its argument.
const OF_A_DAY: [(&str, &str, &str); 6] = [
    ("get_day_briefing", "get_day_briefing", "day"),
    ("list_appointments", "get_day_briefing", "day"),
    ("list_reminders", "get_day_briefing", "day"),
    ("list_medications", "get_day_briefing", "day"),
    ("who_visited", "who_visited", "day"),
    ("check_weather", "check_weather", "date"),
];
/// What follows on from a look, once all of it has been said.
const LEADS_TO: [(&str, &str); 7] = [
    ("get_wellbeing_status", "get_sleep_summary"),
    ("get_sleep_summary", "get_rhythm"),
    ("get_rhythm", "get_weekly_summary"),
    ("get_day_briefing", "list_appointments"),
    ("list_medications", "get_weekly_summary"),
    ("list_pantry", "expiring_soon"),
    ("expiring_soon", "suggest_meals"),
];

/// The last call again, for the day that these words name.
pub(super) fn of_another_day(last: &Call, words: &str) -> Option<Call> {
    static DAY: LazyLock<Regex> =
        LazyLock::new(|| regex(&format!("^(?:(?:{}),? )?({}|yesterday)$", any("what_about"), any("day"))));
    let day = DAY.captures(words)?.get(1)?.as_str();
    let &(_, tool, argument) = OF_A_DAY.iter().find(|(earlier, ..)| *earlier == last.tool)?;
    Some(if tool == last.tool { last.clone() } else { Call::new(tool, json!({})) }.with(argument, day))
}

pub(super) fn next_look(last: &Call) -> Option<Call> {
    LEADS_TO.iter().find(|(earlier, _)| *earlier == last.tool).map(|(_, next)| Call::new(next, json!({})))
}

fn name(listed: &Value) -> &str {
    calls::text(listed.get("name").or(listed.get("title")).unwrap_or(listed))
}

/// What a result lists and its summary has left out.
pub(super) fn unspoken(result: &Value) -> Vec<String> {
    let listed =
        ["items", "appointments", "reminders", "medications"].iter().flat_map(|list| calls::list(&result[list]));
    let is_unspoken = |one: &&Value| !calls::text(&result["summary"]).contains(name(one));
    listed.filter(is_unspoken).map(|one| format!("{} {}", name(one), calls::text(&one["when"])).trim().into()).collect()
}
