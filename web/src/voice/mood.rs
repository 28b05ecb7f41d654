//! Whether words that fit a request are one. A question changes nothing, and a member's "I" is the member.

use std::sync::LazyLock;

use porchlight_engine::words::any;
use regex_lite::Regex;
use serde_json::json;

use super::{
    draft::is_among_tools,
    intents::{regex, unaddressed},
};
use crate::calls::Call;

/// Tools in which a member may well speak of themselves, or that refuse any member with a better reason.
const A_MEMBERS_OWN: &str = "acknowledge_alert keep_paused log_journal offer_delivery_times withdraw_delivery_times \
    change_member set_channels add_channel remove_channel add_item use_item shopping_list book_delivery erase_my_data \
    say_hello";

/// Tools that only look, but at something that is hers alone.
const HERS_ALONE: &str = "list_medications parse_medication_schedule get_sleep_summary";

/// For a tool that makes a change, the one that says whether it is so.
const ANSWERED_BY: [(&str, &str); 8] = [
    ("log_dose snooze_dose undo_dose parse_medication_schedule", "list_medications"),
    ("acknowledge_alert", "list_alerts"),
    ("pause_watch resume_watch keep_paused", "get_wellbeing_status"),
    ("add_item use_item", "list_pantry"),
    ("add_appointment complete_appointment", "list_appointments"),
    ("complete_reminder", "list_reminders"),
    ("log_journal", "who_visited"),
    ("change_member", "list_members"),
];

/// Speech often comes with no question mark, so the order of its words counts too.
pub(super) fn is_question(words: &str) -> bool {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| regex(any("polite_request")));
    static QUESTION: LazyLock<Regex> = LazyLock::new(|| regex(any("question")));
    let words = unaddressed(words).trim().replace('’', "'").to_lowercase();
    QUESTION.is_match(&words) && !REQUEST.is_match(&words)
}

pub(super) fn tells_of_too_much(words: &str) -> bool {
    static TOO_MUCH: LazyLock<Regex> = LazyLock::new(|| regex(any("too_much")));
    TOO_MUCH.is_match(&words.to_lowercase())
}

/// The look that answers a question which sounded like this call.
pub(super) fn answer_to(call: &Call) -> Option<Call> {
    if call.tool == "shopping_list" {
        return Some(Call::new(&call.tool, json!({ "action": "show" })));
    }
    ANSWERED_BY.iter().find(|(tools, _)| is_among_tools(tools, &call.tool)).map(|(_, look)| Call::new(look, json!({})))
}

pub(super) fn is_of_the_speaker(words: &str) -> bool {
    static OF_HER: LazyLock<Regex> = LazyLock::new(|| regex(any("not_of_myself")));
    // `\b` knows only ASCII letters.
    static SELF: LazyLock<Regex> =
        LazyLock::new(|| regex(&format!(r"(?:^|[\s[:punct:]¿¡।])(?:{})(?:$|[\s[:punct:]’।])", any("myself"))));
    SELF.is_match(&OF_HER.replace_all(&words.to_lowercase(), ""))
}

/// Whether a member is speaking of themselves, where the tool would take it to be about her.
pub(super) fn is_about_the_member(frame: &str, tool: &str, only_looks: bool) -> bool {
    let would_be_hers =
        if only_looks { is_among_tools(HERS_ALONE, tool) } else { !is_among_tools(A_MEMBERS_OWN, tool) };
    would_be_hers && is_of_the_speaker(frame)
}
