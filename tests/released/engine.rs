use anyhow::Result;
use porchlight_engine::{views::*, *};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use time::{Date, Duration, OffsetDateTime, PrimitiveDateTime};

struct Outsider;
async fn access_import_calendar(it: &Access, b: Option<&str>, c: Option<&str>) -> Result<Disclosure<Done>, Error> {
    Access::import_calendar(it, b, c).await
}
async fn access_share_calendar(it: &Access, b: bool) -> Result<Disclosure<Feed>, Error> {
    Access::share_calendar(it, b).await
}
async fn access_status(it: &Access) -> Result<Disclosure<Status>, Error> {
    Access::status(it).await
}
async fn access_sleep(it: &Access) -> Result<Disclosure<Sleep>, Error> {
    Access::sleep(it).await
}
async fn access_rhythm(it: &Access) -> Result<Disclosure<Rhythm>, Error> {
    Access::rhythm(it).await
}
async fn access_alerts(it: &Access) -> Result<Disclosure<Alerts>, Error> {
    Access::alerts(it).await
}
async fn access_sensors(it: &Access) -> Result<Disclosure<Sensors>, Error> {
    Access::sensors(it).await
}
async fn access_acknowledge(it: &Access, b: bool) -> Result<Disclosure<Done>, Error> {
    Access::acknowledge(it, b).await
}
async fn access_answer(it: &Access, b: &str) -> Result<Disclosure<Answer>, Error> {
    Access::answer(it, b).await
}
async fn access_remark(it: &Access, b: &str) -> Result<Disclosure<Answer>, Error> {
    Access::remark(it, b).await
}
async fn access_request_help(it: &Access, b: Option<&str>) -> Result<Disclosure<Done>, Error> {
    Access::request_help(it, b).await
}
async fn access_set_channels(it: &Access, b: Option<&str>, c: &[Channel]) -> Result<Disclosure<Channels>, Error> {
    Access::set_channels(it, b, c).await
}
async fn access_add_channel(it: &Access, b: Option<&str>, c: &Channel) -> Result<Disclosure<Channels>, Error> {
    Access::add_channel(it, b, c).await
}
async fn access_remove_channel(it: &Access, b: Option<&str>, c: ChannelKind) -> Result<Disclosure<Channels>, Error> {
    Access::remove_channel(it, b, c).await
}
async fn access_start_drill(it: &Access) -> Result<Disclosure<Done>, Error> {
    Access::start_drill(it).await
}
async fn access_drill(it: &Access) -> Result<Disclosure<Drill>, Error> {
    Access::drill(it).await
}
async fn access_briefing(it: &Access, b: Option<&str>) -> Result<Disclosure<Briefing>, Error> {
    Access::briefing(it, b).await
}
async fn access_appointments(it: &Access) -> Result<Disclosure<Appointments>, Error> {
    Access::appointments(it).await
}
async fn access_reminders(it: &Access) -> Result<Disclosure<Reminders>, Error> {
    Access::reminders(it).await
}
async fn access_add_plan(it: &Access, b: &NewPlan) -> Result<Disclosure<Done>, Error> {
    Access::add_plan(it, b).await
}
async fn access_complete_plan(it: &Access, b: PlanList, c: &WhichPlan) -> Result<Disclosure<Done>, Error> {
    Access::complete_plan(it, b, c).await
}
async fn access_cancel_plan(it: &Access, b: PlanList, c: &WhichPlan) -> Result<Disclosure<Done>, Error> {
    Access::cancel_plan(it, b, c).await
}
async fn access_move_plan(it: &Access, b: PlanList, c: &WhichPlan, d: &str) -> Result<Disclosure<Done>, Error> {
    Access::move_plan(it, b, c, d).await
}
async fn access_journal(it: &Access) -> Result<Disclosure<Journal>, Error> {
    Access::journal(it).await
}
async fn access_write_journal(it: &Access, b: &NewJournalEntry) -> Result<Disclosure<Done>, Error> {
    Access::write_journal(it, b).await
}
async fn access_visitors(it: &Access, b: Option<&str>) -> Result<Disclosure<Visitors>, Error> {
    Access::visitors(it, b).await
}
async fn access_helpers(it: &Access) -> Result<Disclosure<Helpers>, Error> {
    Access::helpers(it).await
}
async fn access_settings(it: &Access) -> Result<Disclosure<Settings>, Error> {
    Access::settings(it).await
}
async fn access_change_settings(it: &Access, b: &HomeSettings) -> Result<Disclosure<Done>, Error> {
    Access::change_settings(it, b).await
}
async fn access_link(it: &Access, b: Source, c: &str) -> Result<Disclosure<Done>, Error> {
    Access::link(it, b, c).await
}
async fn access_unlink(it: &Access, b: Source) -> Result<Disclosure<Done>, Error> {
    Access::unlink(it, b).await
}
async fn access_import(it: &Access, b: &Replay) -> Result<Disclosure<Done>, Error> {
    Access::import(it, b).await
}
async fn access_place_sensor(it: &Access, b: &SensorSettings) -> Result<Disclosure<Done>, Error> {
    Access::place_sensor(it, b).await
}
async fn access_circle(it: &Access) -> Result<Disclosure<Circle>, Error> {
    Access::circle(it).await
}
async fn access_add_member(it: &Access, b: &NewMember) -> Result<Disclosure<Done>, Error> {
    Access::add_member(it, b).await
}
async fn access_invite(it: &Access, b: &str) -> Result<Disclosure<Invitation>, Error> {
    Access::invite(it, b).await
}
async fn access_issue_token(it: &Access, b: &str, c: bool) -> Result<String, Error> {
    Access::issue_token(it, b, c).await
}
async fn access_remove_member(it: &Access, b: &str) -> Result<Disclosure<Done>, Error> {
    Access::remove_member(it, b).await
}
async fn access_change_member(it: &Access, b: &MemberSettings) -> Result<Disclosure<Done>, Error> {
    Access::change_member(it, b).await
}
async fn access_order_contacts(it: &Access, b: &[String]) -> Result<Disclosure<Done>, Error> {
    Access::order_contacts(it, b).await
}
async fn access_medications(it: &Access) -> Result<Disclosure<Medications>, Error> {
    Access::medications(it).await
}
async fn access_set_medications(it: &Access, b: &[Medication], c: bool) -> Result<Disclosure<Medications>, Error> {
    Access::set_medications(it, b, c).await
}
async fn access_stop_medication(it: &Access, b: &str) -> Result<Disclosure<Done>, Error> {
    Access::stop_medication(it, b).await
}
async fn access_parse_medications(it: &Access, b: &str) -> Result<Disclosure<Proposal>, Error> {
    Access::parse_medications(it, b).await
}
async fn access_log_dose(it: &Access, b: &DoseReport) -> Result<Disclosure<DoseLogged>, Error> {
    Access::log_dose(it, b).await
}
async fn access_snooze_dose(it: &Access, b: Option<&str>) -> Result<Disclosure<Done>, Error> {
    Access::snooze_dose(it, b).await
}
async fn access_undo_dose(it: &Access, b: &str) -> Result<Disclosure<Done>, Error> {
    Access::undo_dose(it, b).await
}
async fn access_week(it: &Access) -> Result<Disclosure<Week>, Error> {
    Access::week(it).await
}
fn access_home(it: &Access) -> HomeId {
    Access::home(it)
}
async fn access_pantry(it: &Access) -> Result<Disclosure<Pantry>, Error> {
    Access::pantry(it).await
}
async fn access_low_stock(it: &Access) -> Result<Disclosure<Pantry>, Error> {
    Access::low_stock(it).await
}
async fn access_expiring(it: &Access, b: u16) -> Result<Disclosure<Pantry>, Error> {
    Access::expiring(it, b).await
}
async fn access_meals(it: &Access) -> Result<Disclosure<Meals>, Error> {
    Access::meals(it).await
}
async fn access_add_item(it: &Access, b: &NewItem) -> Result<Disclosure<Pantry>, Error> {
    Access::add_item(it, b).await
}
async fn access_use_item(it: &Access, b: &Use) -> Result<Disclosure<Used>, Error> {
    Access::use_item(it, b).await
}
async fn access_remove_item(it: &Access, b: &str) -> Result<Disclosure<Done>, Error> {
    Access::remove_item(it, b).await
}
async fn access_shopping_list(it: &Access) -> Result<Disclosure<ShoppingList>, Error> {
    Access::shopping_list(it).await
}
async fn access_add_to_list(it: &Access, b: &str) -> Result<Disclosure<ShoppingList>, Error> {
    Access::add_to_list(it, b).await
}
async fn access_remove_from_list(it: &Access, b: Option<&str>) -> Result<Disclosure<ShoppingList>, Error> {
    Access::remove_from_list(it, b).await
}
async fn access_what_family_sees(it: &Access, b: Option<&str>) -> Result<Disclosure<Sharing>, Error> {
    Access::what_family_sees(it, b).await
}
async fn access_set_sharing(
    it: &Access,
    b: Option<&str>,
    c: Option<Level>,
    d: Option<bool>,
) -> Result<Disclosure<Done>, Error> {
    Access::set_sharing(it, b, c, d).await
}
async fn access_set_quiet_hours(
    it: &Access,
    b: Option<&str>,
    c: Option<(&str, &str)>,
) -> Result<Disclosure<Done>, Error> {
    Access::set_quiet_hours(it, b, c).await
}
async fn access_pause(it: &Access, b: f64, c: bool) -> Result<Disclosure<Done>, Error> {
    Access::pause(it, b, c).await
}
async fn access_resume(it: &Access) -> Result<Disclosure<Done>, Error> {
    Access::resume(it).await
}
async fn access_audit_log(it: &Access, b: Option<&str>, c: Option<usize>) -> Result<Disclosure<AuditLog>, Error> {
    Access::audit_log(it, b, c).await
}
async fn access_export(it: &Access) -> Result<Value, Error> {
    Access::export(it).await
}
async fn access_erase(it: &Access, b: bool) -> Result<Disclosure<Erasure>, Error> {
    Access::erase(it, b).await
}
async fn access_erase_now(it: &Access) -> Result<Disclosure<Done>, Error> {
    Access::erase_now(it).await
}
async fn access_cancel_erasure(it: &Access) -> Result<Disclosure<Done>, Error> {
    Access::cancel_erasure(it).await
}
async fn access_slots(it: &Access) -> Result<Disclosure<Slots>, Error> {
    Access::slots(it).await
}
async fn access_book_delivery(it: &Access, b: &NewDelivery) -> Result<Disclosure<DeliveryBooked>, Error> {
    Access::book_delivery(it, b).await
}
async fn access_cancel_delivery(it: &Access, b: Option<&str>) -> Result<Disclosure<Done>, Error> {
    Access::cancel_delivery(it, b).await
}
async fn access_offer_delivery_times(it: &Access, b: &NewOffer) -> Result<Disclosure<Done>, Error> {
    Access::offer_delivery_times(it, b).await
}
async fn access_withdraw_delivery_times(it: &Access, b: Option<&str>) -> Result<Disclosure<Done>, Error> {
    Access::withdraw_delivery_times(it, b).await
}
async fn access_add_shop(it: &Access, b: &str, c: &Channel) -> Result<Disclosure<Channels>, Error> {
    Access::add_shop(it, b, c).await
}
async fn access_weather(it: &Access, b: Option<&str>, c: Option<&str>) -> Result<Disclosure<Weather>, Error> {
    Access::weather(it, b, c).await
}
async fn access_standing(it: &Access) -> Result<Disclosure<Standing>, Error> {
    Access::standing(it).await
}
async fn access_press(it: &Access, b: &str) -> Result<Disclosure<Done>, Error> {
    Access::press(it, b).await
}
async fn access_offer_pairing(it: &Access) -> Result<Disclosure<Invitation>, Error> {
    Access::offer_pairing(it).await
}
async fn access_start_walk(it: &Access) -> Result<Walk, Error> {
    Access::start_walk(it).await
}
async fn access_nudge(it: &Access) -> Result<Option<String>, Error> {
    Access::nudge(it).await
}
async fn access_clear_for_language_model(it: &Access) -> Result<bool, Error> {
    Access::clear_for_language_model(it).await
}
fn bearer_variants(it: Bearer) {
    let (Bearer::Person(..) | Bearer::Service) = it;
}
fn button_fields(it: &Button) {
    let Button { label, reply, .. } = it;
}
fn calendar_event_fields(it: &CalendarEvent) {
    let CalendarEvent { uid, title, place, start, end, all_day, .. } = it;
}
fn calendar_file_fields(it: &CalendarFile) {
    let CalendarFile { events, uids, name, .. } = it;
}
fn caller_only_reading(it: Caller) -> Caller {
    Caller::only_reading(it)
}
fn category_variants(it: Category) {
    let _ = matches!(it, Category::Food | Category::Medicine | Category::Household);
}
fn channel_fields(it: &Channel) {
    let Channel { kind, address, secret } = it;
}
fn channel_kind_variants(it: ChannelKind) {
    let _ = matches!(
        it,
        ChannelKind::Call
            | ChannelKind::Sms
            | ChannelKind::Ntfy
            | ChannelKind::Email
            | ChannelKind::Webhook
            | ChannelKind::Echo
            | ChannelKind::Satellite
            | ChannelKind::Screen
            | ChannelKind::Simulated
    );
}
fn channel_kind_name(it: ChannelKind) -> &'static str {
    ChannelKind::name(it)
}
fn clock_system() -> Clock {
    Clock::system()
}
fn clock_simulated(a: Timestamp) -> Clock {
    Clock::simulated(a)
}
fn clock_now(it: &Clock) -> Timestamp {
    Clock::now(it)
}
#[async_trait::async_trait]
impl Courier for Outsider {
    async fn send(&self, letter: &Letter) -> Outcome {
        unreachable!()
    }
}
fn disclosure_fields(it: &Disclosure<()>) {
    let Disclosure { summary, simulated, language, check_in, details, .. } = it;
}
fn disturbance_fields(it: &Disturbance) {
    let Disturbance { at, reasons, .. } = it;
}
fn dose_report_fields(it: &DoseReport) {
    let DoseReport { name, time, skipped, confirmed } = it;
}
async fn engine_calendar_feed(it: &Engine, b: &str) -> Result<Option<Vec<CalendarEvent>>, Error> {
    Engine::calendar_feed(it, b).await
}
async fn engine_create_home(it: &Engine, b: Option<&Caller>, c: &NewHome) -> Result<Access, Error> {
    Engine::create_home(it, b, c).await
}
async fn engine_check_invite(it: &Engine, b: &str, c: &str) -> Result<HomeId, Error> {
    Engine::check_invite(it, b, c).await
}
async fn engine_join(it: &Engine, b: &Caller, c: &str, d: &str) -> Result<Access, Error> {
    Engine::join(it, b, c, d).await
}
async fn engine_homes(it: &Engine, b: Option<&Caller>) -> Result<Vec<HomeName>, Error> {
    Engine::homes(it, b).await
}
async fn engine_enter(it: &Engine, b: Option<&Caller>, c: Option<&str>) -> Result<Access, Error> {
    Engine::enter(it, b, c).await
}
async fn engine_grant(it: &Engine, b: &Caller, c: Grant) -> Result<String> {
    Engine::grant(it, b, c).await
}
async fn engine_redeem_code(it: &Engine, b: &str, c: impl Fn(&Grant) -> bool) -> Result<Option<Tokens>> {
    Engine::redeem_code(it, b, c).await
}
async fn engine_refresh(it: &Engine, b: &str, c: &str) -> Result<Option<Tokens>> {
    Engine::refresh(it, b, c).await
}
async fn engine_service_token(it: &Engine, b: &str, c: &str) -> Result<Tokens> {
    Engine::service_token(it, b, c).await
}
async fn engine_revoke(it: &Engine, b: &str, c: &str) -> Result<()> {
    Engine::revoke(it, b, c).await
}
async fn engine_authenticate(it: &Engine, b: &str) -> Result<Option<Bearer>> {
    Engine::authenticate(it, b).await
}
async fn engine_lend_token(it: &Engine, b: &Caller, c: HomeId) -> Result<String> {
    Engine::lend_token(it, b, c).await
}
async fn engine_revoke_token(it: &Engine, b: &str) -> Result<bool> {
    Engine::revoke_token(it, b).await
}
async fn engine_sign_up(it: &Engine, b: &str, c: &str, d: &str) -> Result<String, Error> {
    Engine::sign_up(it, b, c, d).await
}
async fn engine_sign_in(it: &Engine, b: &str, c: &str, d: &str) -> Result<String, Error> {
    Engine::sign_in(it, b, c, d).await
}
async fn engine_simulate_sign_in(it: &Engine, b: &Caller) -> Result<String> {
    Engine::simulate_sign_in(it, b).await
}
async fn engine_session(it: &Engine, b: &str) -> Result<Option<Caller>> {
    Engine::session(it, b).await
}
async fn engine_sign_out(it: &Engine, b: &str) -> Result<()> {
    Engine::sign_out(it, b).await
}
async fn engine_allow_reset(it: &Engine, b: &str) -> Result<String, Error> {
    Engine::allow_reset(it, b).await
}
async fn engine_reset_password(it: &Engine, b: &str, c: &str) -> Result<String, Error> {
    Engine::reset_password(it, b, c).await
}
async fn engine_back_up(it: &Engine, b: &Path) -> Result<usize> {
    Engine::back_up(it, b).await
}
async fn engine_back_up_keys(it: &Engine, b: &Path) -> Result<()> {
    Engine::back_up_keys(it, b).await
}
async fn engine_redeem(it: &Engine, b: &str, c: Option<&str>) -> Result<Reply, Error> {
    Engine::redeem(it, b, c).await
}
async fn engine_take_text(it: &Engine, b: &str, c: &str) -> Result<Option<Reply>, Error> {
    Engine::take_text(it, b, c).await
}
async fn engine_deliver(it: &Engine) {
    Engine::deliver(it).await
}
async fn engine_drain(it: &Engine) -> Result<()> {
    Engine::drain(it).await
}
async fn engine_keep_note(it: &Engine, b: HomeId, c: &str, d: &impl Serialize) -> Result<()> {
    Engine::keep_note(it, b, c, d).await
}
async fn engine_notes<T: DeserializeOwned>(it: &Engine, b: HomeId, c: &str) -> Result<Vec<T>> {
    Engine::notes(it, b, c).await
}
async fn engine_drop_note(it: &Engine, b: HomeId, c: &str) -> Result<()> {
    Engine::drop_note(it, b, c).await
}
async fn engine_stash(it: &Engine, b: &str, c: &str, d: &impl Serialize, e: Duration) -> Result<()> {
    Engine::stash(it, b, c, d, e).await
}
async fn engine_unstash<T: DeserializeOwned>(it: &Engine, b: &str, c: impl Fn(&T) -> bool) -> Result<Option<T>> {
    Engine::unstash(it, b, c).await
}
async fn engine_hold(it: &Engine, b: &str, c: &str, d: Duration) -> Result<bool> {
    Engine::hold(it, b, c, d).await
}
async fn engine_keep_fact(it: &Engine, b: &str, c: &impl Serialize) -> Result<bool> {
    Engine::keep_fact(it, b, c).await
}
async fn engine_fact<T: DeserializeOwned>(it: &Engine, b: &str) -> Result<Option<T>> {
    Engine::fact(it, b).await
}
async fn engine_erased_homes(it: &Engine) -> Result<Vec<HomeId>> {
    Engine::erased_homes(it).await
}
async fn engine_count_homes(it: &Engine) -> Result<usize> {
    Engine::count_homes(it).await
}
async fn engine_examine(it: &Engine) -> Result<Examination> {
    Engine::examine(it).await
}
async fn engine_home_of(it: &Engine, b: Source, c: &str) -> Result<Option<HomeId>> {
    Engine::home_of(it, b, c).await
}
async fn engine_links(it: &Engine, b: Source) -> Result<Vec<(HomeId, String)>> {
    Engine::links(it, b).await
}
async fn engine_unlink(it: &Engine, b: HomeId, c: Source, d: &str) -> Result<(), Error> {
    Engine::unlink(it, b, c, d).await
}
async fn engine_warn(it: &Engine, b: HomeId, c: &str, d: Hazard) -> Result<Intake> {
    Engine::warn(it, b, c, d).await
}
async fn engine_report(it: &Engine, b: HomeId, c: &[Report]) -> Result<Intake> {
    Engine::report(it, b, c).await
}
async fn engine_discover(it: &Engine, b: HomeId, c: &[NewSensor]) -> Result<(), Error> {
    Engine::discover(it, b, c).await
}
async fn engine_open(a: Storage, b: Clock, c: Vec<(ChannelKind, Arc<dyn Courier>)>) -> Result<Engine> {
    Engine::open(a, b, c).await
}
fn engine_reach_out_by(it: &Engine, b: Arc<dyn Outside>) {
    Engine::reach_out_by(it, b)
}
fn engine_now(it: &Engine) -> Timestamp {
    Engine::now(it)
}
async fn engine_failure(it: &Engine) -> String {
    Engine::failure(it).await
}
fn engine_health(it: &Engine) -> Health {
    Engine::health(it)
}
async fn engine_tick(it: &Engine) -> Result<()> {
    Engine::tick(it).await
}
async fn engine_pulse(it: &Engine) -> Result<bool> {
    Engine::pulse(it).await
}
async fn engine_skip_to(it: &Engine, b: Timestamp) -> Result<()> {
    Engine::skip_to(it, b).await
}
async fn engine_pass(it: &Engine, b: Duration) -> Result<Timestamp> {
    Engine::pass(it, b).await
}
async fn engine_pair_screen(it: &Engine, b: &str, c: &str) -> Result<String, Error> {
    Engine::pair_screen(it, b, c).await
}
async fn engine_screen(it: &Engine, b: &str) -> Result<Option<Screen>, Error> {
    Engine::screen(it, b).await
}
fn error_variants(it: Error) {
    let (Error::Refused(..) | Error::Fault(..)) = it;
}
fn examination_fields(it: &Examination) {
    let Examination {
        homes,
        unreadable,
        unwatched,
        resident_unreachable,
        circle_unreachable,
        clock_behind_minutes,
        ..
    } = it;
}
fn forecast_fields(it: &Forecast) {
    let Forecast { place, code, high, low, rain, snow, gusts, .. } = it;
}
fn form_variants(it: Form) {
    let _ = matches!(it, Form::Event | Form::State | Form::Found | Form::Recalled | Form::Heartbeat);
}
fn grant_fields(it: &Grant) {
    let Grant { client, redirect_uri, code_challenge, scope, read_only } = it;
}
fn hazard_variants(it: Hazard) {
    let _ = matches!(
        it,
        Hazard::Tamper
            | Hazard::Flood
            | Hazard::Freeze
            | Hazard::Temperature
            | Hazard::CarbonMonoxide
            | Hazard::Subscription
    );
}
fn health_fields(it: &Health) {
    let Health { ticking, writable, stopped_homes, .. } = it;
}
fn home_settings_fields(it: &HomeSettings) {
    let HomeSettings {
        time_zone,
        pronoun,
        address,
        town,
        emergency_number,
        entry_note,
        waking,
        bedtime,
        pets,
        sensitivity,
        retention_days,
        language_model,
    } = it;
}
fn intake_variants(it: Intake) {
    let (Intake::Stored | Intake::Duplicate | Intake::Ignored) = it;
}
fn intake_name(it: Intake) -> &'static str {
    Intake::name(it)
}
fn journal_kind_variants(it: JournalKind) {
    let _ = matches!(it, JournalKind::Visit | JournalKind::Call | JournalKind::Note);
}
fn language_variants(it: Language) {
    let _ = matches!(it, Language::English | Language::Hindi);
}
fn language_tag(it: Language) -> &'static str {
    Language::tag(it)
}
fn letter_fields(it: &Letter) {
    let Letter {
        id,
        home,
        at,
        to,
        role,
        channel,
        language,
        kind,
        loudness,
        title,
        text,
        buttons,
        ticket,
        simulated,
        ..
    } = it;
}
fn level_variants(it: Level) {
    let (Level::Essentials | Level::Rhythm | Level::Rooms) = it;
}
fn loudness_variants(it: Loudness) {
    let (Loudness::Silent | Loudness::Normal | Loudness::High | Loudness::Urgent) = it;
}
fn medication_fields(it: &Medication) {
    let Medication { name, dose, times, days, start_date, end_date, as_needed } = it;
}
fn member_settings_fields(it: &MemberSettings) {
    let MemberSettings { member, name, language, time_zone, keyholder, daily_note } = it;
}
fn new_delivery_fields(it: &NewDelivery) {
    let NewDelivery { item, items, slot, confirmed } = it;
}
fn new_home_fields(it: &NewHome) {
    let NewHome { resident, language, settings, set_up_by, simulated, .. } = it;
}
fn new_home_new(a: impl Into<String>) -> NewHome {
    NewHome::new(a)
}
fn new_item_fields(it: &NewItem) {
    let NewItem { name, quantity, unit, expires_in_days, expires_on, category, threshold } = it;
}
fn new_journal_entry_fields(it: &NewJournalEntry) {
    let NewJournalEntry { text, kind, who } = it;
}
fn new_member_fields(it: &NewMember) {
    let NewMember { name, role, level } = it;
}
fn new_offer_fields(it: &NewOffer) {
    let NewOffer { start, end, days, by } = it;
}
fn new_plan_fields(it: &NewPlan) {
    let NewPlan { title, when, kind, minutes, place, repeat } = it;
}
fn new_sensor_fields(it: &NewSensor) {
    let NewSensor { device, kind, name, room, hub, simulated, .. } = it;
}
fn new_sensor_new(a: impl Into<String>, b: SensorKind, c: impl Into<String>) -> NewSensor {
    NewSensor::new(a, b, c)
}
fn no_forecast_variants(it: NoForecast) {
    let _ = matches!(it, NoForecast::UnknownPlace | NoForecast::OutOfRange | NoForecast::Unavailable);
}
fn observation_variants(it: Observation) {
    let _ = matches!(
        it,
        Observation::Removed
            | Observation::Offline
            | Observation::Added
            | Observation::Online
            | Observation::Still
            | Observation::OtherMotion
            | Observation::Doorbell
            | Observation::Opened
            | Observation::Closed
            | Observation::Motion
    );
}
fn outcome_variants(it: Outcome) {
    let _ = matches!(
        it,
        Outcome::Delivered
            | Outcome::Answered(..)
            | Outcome::Pending { .. }
            | Outcome::Unconfirmed
            | Outcome::Retry { .. }
            | Outcome::Failed { .. }
    );
}
#[async_trait::async_trait]
impl Outside for Outsider {
    async fn forecast(&self, place: &str, date: Date) -> Result<Forecast, NoForecast> {
        unreachable!()
    }
    async fn fetch_calendar(&self, address: &str) -> Result<String, String> {
        unreachable!()
    }
    fn read_calendar(&self, text: &str, zone: &Zone, now: Timestamp) -> Result<CalendarFile, String> {
        unreachable!()
    }
    fn feed_address(&self, token: &str) -> String {
        unreachable!()
    }
}
fn plan_kind_variants(it: PlanKind) {
    let _ = matches!(it, PlanKind::Outing | PlanKind::Visit | PlanKind::AtHome | PlanKind::Reminder);
}
fn plan_list_variants(it: PlanList) {
    let (PlanList::Appointments | PlanList::Reminders) = it;
}
fn pronoun_variants(it: Pronoun) {
    let (Pronoun::She | Pronoun::He) = it;
}
fn reading_variants(it: Reading) {
    let (Reading::Ok | Reading::Unwell | Reading::Help | Reading::Unclear) = it;
}
fn reading_name(it: Reading) -> &'static str {
    Reading::name(it)
}
fn repeat_variants(it: Repeat) {
    let _ = matches!(
        it,
        Repeat::Daily | Repeat::Weekdays | Repeat::Weekly | Repeat::Fortnightly | Repeat::Monthly | Repeat::Yearly
    );
}
fn replay_new(a: &HomeSettings, b: Timestamp) -> Result<Replay, Error> {
    Replay::new(a, b)
}
fn replay_discover(it: &mut Replay, b: &NewSensor) {
    Replay::discover(it, b)
}
fn replay_report(it: &mut Replay, b: &Report) {
    Replay::report(it, b)
}
fn replay_run_until(it: &mut Replay, b: Timestamp) -> Option<Disturbance> {
    Replay::run_until(it, b)
}
fn reply_fields(it: &Reply) {
    let Reply { text, language, buttons, .. } = it;
}
fn report_fields(it: &Report) {
    let Report { device, observation, occurred_at, form, battery_low, dedupe_keys, hub, simulated, .. } = it;
}
fn report_new(a: impl Into<String>, b: Observation, c: Timestamp) -> Report {
    Report::new(a, b, c)
}
fn restored_fields(it: &Restored) {
    let Restored { homes, keyless_homes, .. } = it;
}
fn role_variants(it: Role) {
    let (Role::Resident | Role::Family | Role::Helper) = it;
}
async fn screen_board(it: &Screen) -> Result<Board, Error> {
    Screen::board(it).await
}
async fn screen_shown(it: &Screen, b: &[&str]) -> Result<(), Error> {
    Screen::shown(it, b).await
}
async fn screen_answer(it: &Screen, b: &str, c: &str) -> Result<String, Error> {
    Screen::answer(it, b, c).await
}
async fn screen_log_dose(it: &Screen, b: &str, c: &str) -> Result<String, Error> {
    Screen::log_dose(it, b, c).await
}
fn sending_variants(it: Sending) {
    let _ = matches!(it, Sending::CheckIn | Sending::Alert | Sending::FollowUp | Sending::Notice | Sending::Reminder);
}
fn sensor_kind_variants(it: SensorKind) {
    let _ = matches!(
        it,
        SensorKind::Motion | SensorKind::Contact | SensorKind::Doorbell | SensorKind::Hub | SensorKind::Unknown
    );
}
fn sensor_settings_fields(it: &SensorSettings) {
    let SensorSettings { sensor, room, name } = it;
}
fn source_variants(it: Source) {
    let _ = matches!(it, Source::Ring | Source::Mqtt | Source::HomeAssistant);
}
async fn storage_restore(it: &Storage, b: &Path, c: &Path) -> Result<Restored> {
    Storage::restore(it, b, c).await
}
fn storage_folder(a: &Path) -> Result<Storage> {
    Storage::folder(a)
}
async fn storage_postgres(a: &str, b: Option<&str>, c: &Path) -> Result<Storage> {
    Storage::postgres(a, b, c).await
}
fn timestamp_from_millis(a: i64) -> Timestamp {
    Timestamp::from_millis(a)
}
fn timestamp_millis(it: Timestamp) -> i64 {
    Timestamp::millis(it)
}
fn tokens_fields(it: &Tokens) {
    let Tokens { access, refresh, expires_in_seconds, scope, .. } = it;
}
fn use_fields(it: &Use) {
    let Use { name, quantity, unit, all } = it;
}
async fn walk_sensors(it: &Walk) -> Result<Option<Vec<(String, bool)>>, Error> {
    Walk::sensors(it).await
}
use porchlight_engine::WallTime as _;
fn which_plan_fields(it: &WhichPlan) {
    let WhichPlan { title, day, all } = it;
}
fn zone_local(it: &Zone, b: Timestamp) -> OffsetDateTime {
    Zone::local(it, b)
}
fn zone_rfc3339(it: &Zone, b: Timestamp) -> String {
    Zone::rfc3339(it, b)
}
fn zone_resolve(it: &Zone, b: PrimitiveDateTime) -> Timestamp {
    Zone::resolve(it, b)
}
fn call_classify(a: &str) -> Reading {
    porchlight_engine::classify(a)
}
fn call_is_plain_call_for_help(a: &str) -> bool {
    porchlight_engine::is_plain_call_for_help(a)
}
fn call_private_folder(a: &Path) -> Result<()> {
    porchlight_engine::private_folder(a)
}
fn call_secret() -> String {
    porchlight_engine::secret()
}

use porchlight_engine::{FolderInUse as _, HomeId as _, PersonId as _};
