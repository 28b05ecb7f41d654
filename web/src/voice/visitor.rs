//! What can be asked for where the speaker could be anyone: at her kitchen screen, or on a call from her number.
//! Nothing here erases anything, and the engine lets such a speaker only lower what others see.

use super::draft::is_among_tools;
use crate::calls::Call;

const OPEN_TO_ANYONE: &str = "answer_check_in request_help ask_to_call who_can_help get_wellbeing_status get_sleep_summary \
    get_rhythm get_weekly_summary list_alerts list_sensors list_members what_family_sees get_audit_log set_sharing \
    pause_watch resume_watch expect_back cancel_erasure list_medications log_dose snooze_dose get_day_briefing \
    list_appointments add_appointment complete_appointment list_reminders add_reminder complete_reminder who_visited \
    log_journal read_journal list_pantry add_item use_item expiring_soon suggest_meals check_inventory check_weather \
    find_upcoming_slots book_delivery";

pub(super) fn may(call: &Call) -> bool {
    let arguments = &call.arguments;
    match &*call.tool {
        "shopping_list" => arguments["action"] != "remove" && arguments["action"] != "clear",
        "change_member" => arguments.as_object().is_some_and(|given| given.keys().eq(["language"])),
        "set_sharing" => arguments["level"] != "rooms" && arguments["medicines"] != true,
        tool => is_among_tools(OPEN_TO_ANYONE, tool),
    }
}
