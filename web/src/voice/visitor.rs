//! What can be asked for where the speaker could be anyone: at her kitchen screen, or on a call from her number.
//! Nothing here erases anything, and the engine lets such a speaker only lower what others see.

use super::draft::is_among_tools;
use crate::calls::Call;

const OPEN_TO_ANYONE: &str = "answer_check_in request_help ask_to_call who_can_help get_wellbeing_status get_sleep_summary \
    get_rhythm get_weekly_summary list_alerts list_sensors list_members what_family_sees get_audit_log set_sharing \
    pause_watch resume_watch expect_back cancel_erasure list_medications log_dose snooze_dose get_day_briefing \
    list_appointments add_appointment complete_appointment list_reminders add_reminder complete_reminder who_visited \
    log_journal read_journal list_pantry add_item use_item expiring_soon suggest_meals check_inventory check_weather \
    find_upcoming_slots book_delivery get_care_report get_emergency_card";

const SWITCHES: &str = "long_view shared_notes hellos";

pub(super) fn may(call: &Call) -> bool {
    let arguments = &call.arguments;
    let given = || arguments.as_object().into_iter().flatten();
    let has_only = |names| given().next().is_some() && given().all(|(name, _)| is_among_tools(names, name));
    let is_all_off = given().all(|(_, value)| *value == false);
    match &*call.tool {
        "shopping_list" => arguments["action"] != "remove" && arguments["action"] != "clear",
        "change_member" => has_only("language") || has_only("manager member") && arguments["manager"] == false,
        "change_home_settings" => has_only("guests_until") || has_only(SWITCHES) && is_all_off,
        "set_sharing" => {
            arguments["level"] != "rooms" && arguments["medicines"] != true && arguments["emergency_card"] != true
        }
        tool => is_among_tools(OPEN_TO_ANYONE, tool),
    }
}
