use porchlight_engine::views::*;

fn alert_fields(it: &Alert) {
    let Alert { kind, raised_at, when, urgent, state, reasons, progress, contacted, .. } = it;
}
fn alert_kind_variants(it: AlertKind) {
    let _ = matches!(it, AlertKind::Wellbeing | AlertKind::MissedDose);
}
fn alert_state_variants(it: AlertState) {
    let (AlertState::Open | AlertState::Acknowledged | AlertState::Ended) = it;
}
fn alerts_fields(it: &Alerts) {
    let Alerts { alerts, check_ins, .. } = it;
}
fn answer_fields(it: &Answer) {
    let Answer { understood_as, expects_reply, .. } = it;
}
fn appointments_fields(it: &Appointments) {
    let Appointments { appointments, feed, .. } = it;
}
fn arrival_variants(it: Arrival) {
    let (Arrival::Waiting | Arrival::Failed | Arrival::Unconfirmed | Arrival::Delivered | Arrival::Confirmed) = it;
}
fn audit_entry_fields(it: &AuditEntry) {
    let AuditEntry { at, who, what, text, .. } = it;
}
fn audit_log_fields(it: &AuditLog) {
    let AuditLog { entries, next_page, .. } = it;
}
fn board_fields(it: &Board) {
    let Board { language, simulated, resident, now, is_night, emergency_number, prompt, help, day, .. } = it;
}
fn briefing_fields(it: &Briefing) {
    let Briefing { date, day, appointments, doses, reminders, visitors, deliveries, .. } = it;
}
fn channels_fields(it: &Channels) {
    let Channels { channels, .. } = it;
}
fn check_in_fields(it: &CheckIn) {
    let CheckIn { asked_at, reasons, outcome, .. } = it;
}
fn circle_fields(it: &Circle) {
    let Circle { members, .. } = it;
}
fn contact_fields(it: &Contact) {
    let Contact { name, at, delivered, .. } = it;
}
fn day_fields(it: &Day) {
    let Day { date, hourly, watched, notes, .. } = it;
}
fn delivery_fields(it: &Delivery) {
    let Delivery { slot, items, .. } = it;
}
fn delivery_booked_fields(it: &DeliveryBooked) {
    let DeliveryBooked { booked, needs_confirmation, delivery, slots, .. } = it;
}
use porchlight_engine::views::Done as _;
fn dose_fields(it: &Dose) {
    let Dose { name, dose, time, when, state, note, logged_by, logged_at, minutes_late, .. } = it;
}
fn dose_counts_fields(it: &DoseCounts) {
    let DoseCounts { due, logged, late, skipped, not_logged, extra, .. } = it;
}
fn dose_logged_fields(it: &DoseLogged) {
    let DoseLogged { logged, already_logged, choices, doses, .. } = it;
}
fn dose_state_variants(it: DoseState) {
    let _ = matches!(
        it,
        DoseState::Upcoming
            | DoseState::Due
            | DoseState::NotLogged
            | DoseState::Logged
            | DoseState::Skipped
            | DoseState::Suspended
    );
}
fn drill_fields(it: &Drill) {
    let Drill { started_at, tests, .. } = it;
}
fn drill_test_fields(it: &DrillTest) {
    let DrillTest { member, channel, arrival, .. } = it;
}
fn erasure_fields(it: &Erasure) {
    let Erasure { needs_confirmation, erase_at, .. } = it;
}
fn feed_fields(it: &Feed) {
    let Feed { url, .. } = it;
}
fn helper_fields(it: &Helper) {
    let Helper { name, role, keyholder, phone, email, .. } = it;
}
fn helpers_fields(it: &Helpers) {
    let Helpers { people, emergency_number, .. } = it;
}
fn home_name_fields(it: &HomeName) {
    let HomeName { id, resident, role, .. } = it;
}
fn invitation_fields(it: &Invitation) {
    let Invitation { code, expires_at, .. } = it;
}
fn item_fields(it: &Item) {
    let Item { name, category, quantity, unit, amount, expires_on, expiry, threshold, low, days_left, on_list, .. } =
        it;
}
fn journal_fields(it: &Journal) {
    let Journal { entries, .. } = it;
}
fn journal_entry_fields(it: &JournalEntry) {
    let JournalEntry { at, when, kind, who, text, written_by, .. } = it;
}
fn marker_fields(it: &Marker) {
    let Marker { marker, label, median, spread, band, usual, value, today, .. } = it;
}
fn may_fields(it: &May) {
    let May { see_times, see_medicines, edit_medicines, place_sensors, arrange, manage, .. } = it;
}
fn meal_fields(it: &Meal) {
    let Meal { name, uses, uses_up, to_buy, .. } = it;
}
fn meals_fields(it: &Meals) {
    let Meals { meals, .. } = it;
}
fn medications_fields(it: &Medications) {
    let Medications { medications, doses, .. } = it;
}
fn medicine_fields(it: &Medicine) {
    let Medicine { saved, schedule, days_left, .. } = it;
}
fn member_fields(it: &Member) {
    let Member {
        name,
        role,
        keyholder,
        level,
        medicines,
        language,
        channels,
        quiet_hours,
        time_zone,
        daily_note,
        joined,
        ..
    } = it;
}
fn offer_fields(it: &Offer) {
    let Offer { by, when, .. } = it;
}
fn pantry_fields(it: &Pantry) {
    let Pantry { items, .. } = it;
}
fn plan_fields(it: &Plan) {
    let Plan { title, kind, date, time, when, minutes, place, repeat, completed, added_by, .. } = it;
}
fn prompt_fields(it: &Prompt) {
    let Prompt { id, text, buttons, loudness, stands_for, .. } = it;
}
fn proposal_fields(it: &Proposal) {
    let Proposal { medications, questions, .. } = it;
}
fn reminders_fields(it: &Reminders) {
    let Reminders { reminders, .. } = it;
}
fn rhythm_fields(it: &Rhythm) {
    let Rhythm { days_learned, markers, days, drift, .. } = it;
}
fn sensitivity_trial_fields(it: &SensitivityTrial) {
    let SensitivityTrial { sensitivity, days, questions, mean_minutes_to_ask, .. } = it;
}
fn sensor_fields(it: &Sensor) {
    let Sensor { name, kind, room, working, trouble, last_active_at, .. } = it;
}
fn sensors_fields(it: &Sensors) {
    let Sensors { total, working, unplaced, sensors, cover, .. } = it;
}
fn settings_fields(it: &Settings) {
    let Settings {
        time_zone,
        pronoun,
        address,
        emergency_number,
        has_entry_note,
        waking,
        bedtime,
        pets,
        sensitivity,
        trials,
        retention_days,
        kept,
        town,
        language_model,
        ..
    } = it;
}
fn shared_fields(it: &Shared) {
    let Shared { name, role, level, medicines, status, sleep, rhythm, alerts, sensors, medications, day, .. } = it;
}
fn sharing_fields(it: &Sharing) {
    let Sharing { members, .. } = it;
}
fn shopping_list_fields(it: &ShoppingList) {
    let ShoppingList { items, .. } = it;
}
fn sleep_fields(it: &Sleep) {
    let Sleep { settled_at, got_up_at, minutes, night_trips, usual_bedtime, usual_waking, .. } = it;
}
fn slot_fields(it: &Slot) {
    let Slot { id, start, end, when, by, .. } = it;
}
fn slots_fields(it: &Slots) {
    let Slots { slots, booked, offers, .. } = it;
}
fn standing_fields(it: &Standing) {
    let Standing { number, name, role, language, resident, now, may, answers, is_erasing, channels, .. } = it;
}
fn state_variants(it: State) {
    let (State::Usual | State::WorthNoting | State::NeedsAttention | State::Away | State::Paused | State::Unknown) = it;
}
fn status_fields(it: &Status) {
    let Status { state, resident, headline, reasons, last_seen_at, last_room, learning, .. } = it;
}
fn used_fields(it: &Used) {
    let Used { name, left, offers_list, .. } = it;
}
fn verdict_variants(it: Verdict) {
    let _ = matches!(it, Verdict::Safe | Verdict::Caution | Verdict::Unsafe | Verdict::Unknown);
}
fn visitors_fields(it: &Visitors) {
    let Visitors { journal, doorbell, door, .. } = it;
}
fn weather_fields(it: &Weather) {
    let Weather { verdict, date, place, conditions, high_celsius, low_celsius, source, .. } = it;
}
fn week_fields(it: &Week) {
    let Week { doses, rhythm, .. } = it;
}
