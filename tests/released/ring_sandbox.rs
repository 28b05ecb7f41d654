use axum::Router;
use ring_sandbox::*;
use std::sync::MutexGuard;
use time::{Date, Duration, OffsetDateTime};

fn chaos_fields(it: &Chaos) {
    let Chaos { duplicate, delay, reorder } = it;
}
fn chaos_schedule(it: &Chaos, b: u64, c: &[Webhook]) -> Vec<(OffsetDateTime, Webhook)> {
    Chaos::schedule(it, b, c)
}
fn cloud_new(a: Household, b: &str, c: &str, d: &str) -> Cloud {
    Cloud::new(a, b, c, d)
}
fn cloud_conditions(it: &Cloud) -> MutexGuard<'_, Conditions> {
    Cloud::conditions(it)
}
fn cloud_install(it: &Cloud, b: i64) -> (String, String) {
    Cloud::install(it, b)
}
fn cloud_routes(it: &Cloud) -> Router {
    Cloud::routes(it)
}
fn conditions_fields(it: &Conditions) {
    let Conditions { expires_in, refusals, hides_devices, statuses, history, integration, grants, .. } = it;
}
fn device_variants(it: Device) {
    let (Device::Bedroom
    | Device::Bathroom
    | Device::Kitchen
    | Device::Living
    | Device::Hall
    | Device::FrontDoor
    | Device::Doorbell) = it;
}
fn device_key(it: Device) -> &'static str {
    Device::key(it)
}
fn device_name(it: Device) -> &'static str {
    Device::name(it)
}
const _: () = {
    let _ = &Device::ALL;
};
fn event_fields(it: &Event) {
    let Event { at, device, kind } = it;
}
fn household_fields(it: &Household) {
    let Household { account_id, .. } = it;
}
fn household_new(a: u64) -> Household {
    Household::new(a)
}
fn household_device_id(it: &Household, b: Device) -> String {
    Household::device_id(it, b)
}
fn household_day(it: &Household, b: Date) -> Vec<Event> {
    Household::day(it, b)
}
fn household_webhook(it: &Household, b: &Event, c: OffsetDateTime) -> Webhook {
    Household::webhook(it, b, c)
}
fn kind_variants(it: Kind) {
    let (Kind::Motion | Kind::Opened | Kind::Closed | Kind::Rang | Kind::Offline) = it;
}
fn scenario_variants(it: Scenario) {
    let (Scenario::OrdinaryDay
    | Scenario::SleptIn
    | Scenario::NoAnswer
    | Scenario::Fall
    | Scenario::NightDoor
    | Scenario::DeadBattery
    | Scenario::MissedDose) = it;
}
fn scenario_name(it: Scenario) -> &'static str {
    Scenario::name(it)
}
fn scenario_events(it: Scenario, b: &Household, c: Date) -> Vec<Event> {
    Scenario::events(it, b, c)
}
const _: () = {
    let _ = &Scenario::ALL;
};
fn sender_fields(it: &Sender) {
    let Sender { client, url, hmac_key } = it;
}
async fn sender_send(it: &Sender, b: &Webhook, c: impl Fn(std::time::Duration)) -> Result<String, Undelivered> {
    Sender::send(it, b, c).await
}
fn undelivered_variants(it: Undelivered) {
    let (Undelivered::Refused(..) | Undelivered::DeadLetter) = it;
}
fn webhook_fields(it: &Webhook) {
    let Webhook { account_id, device_id, kind, at } = it;
}
fn webhook_id(it: &Webhook) -> String {
    Webhook::id(it)
}
