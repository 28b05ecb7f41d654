//! Four simulated months: a slow decline, a fall, six weeks in hospital, coming home early, and a guest.

use anyhow::Result;
use porchlight_engine::{Access, Timestamp};
use ring_sandbox::{Device, Event, Kind};
use serde_json::{Value, json};
use time::{Duration, Time, macros::time};

use super::{Demo, history, homes::Home, story};

pub(super) const NAME: &str = "four-months";
const DAYS: i64 = 122;
const FALL: i64 = 56;
const PLANTS_WATERED: i64 = 70;
const HOME_AGAIN: i64 = FALL + 42;
const GUEST_COMES: i64 = 105;
const GUEST_LEAVES: i64 = 111;
const DOSE_FORGOTTEN: i64 = 47;
/// Signals this close together, in one hour of the clock, are sent at once, unless a deadline lies between them.
const TOGETHER: Duration = Duration::minutes(20);

/// What someone does: when, who, with which tool, and how it is told.
struct Deed {
    day: i64,
    time: Time,
    who: &'static str,
    tool: &'static str,
    arguments: Value,
    told: &'static str,
}

fn deeds(demo: &Demo) -> Vec<Deed> {
    let date = |day| (demo.plan.date + Duration::days(day)).to_string();
    let medicine = |dose| json!({ "medications": [{ "name": "amlodipine", "dose": dose, "times": ["08:00"] }] });
    let card = "Allergic to penicillin.\nHigh blood pressure.\nDoctor: Dr Example, 555-0100.";
    #[rustfmt::skip]
    let mut all = vec![
        (0, time!(10:00), "resident", "change_member", json!({ "member": "Anna", "manager": true }), "She asks Anna to run the home."),
        (0, time!(11:00), "family", "change_home_settings", json!({ "emergency_card": card }), "Anna writes the emergency card."),
        (0, time!(12:00), "family", "set_medication_schedule", medicine("5 mg"), "Anna enters her medicine."),
        (20, time!(12:00), "family", "change_member", json!({ "away_until": date(34) }), "Anna goes abroad for two weeks."),
        (30, time!(16:00), "neighbour", "log_journal", json!({ "text": "She seems unsteady on the stairs", "shared": true }), "Tom shares a note."),
        (FALL, time!(09:00), "resident", "request_help", json!({ "words": "I fell and I can't get up" }), "She falls in the kitchen, and calls for help."),
        (FALL, time!(09:02), "family", "acknowledge_alert", json!({}), "Anna is on it."),
        (FALL, time!(09:20), "family", "acknowledge_alert", json!({ "outcome": "hospital", "note": "A broken hip" }), "An ambulance takes her to hospital."),
        (PLANTS_WATERED, time!(17:10), "family", "keep_paused", json!({}), "It is only Tom, watering the plants."),
        (HOME_AGAIN, time!(18:00), "family", "set_medication_schedule", medicine("10 mg"), "She came home early, and nobody told Porchlight. Anna enters her new dose."),
        (GUEST_COMES, time!(14:00), "resident", "change_home_settings", json!({ "guests_until": date(GUEST_LEAVES) }), "Her sister comes for a week, and will leave at a quarter to one at night."),
        (DAYS - 4, time!(12:00), "family", "say_hello", json!({ "text": "See you on Sunday" }), "Anna says hello."),
    ];
    let takes_it = |day: &i64| !(FALL + 1..=HOME_AGAIN).contains(day) && *day != DOSE_FORGOTTEN;
    all.extend((1..DAYS).filter(takes_it).map(|day| (day, time!(08:10), "resident", "log_dose", json!({}), "")));
    all.sort_by_key(|&(day, time, ..)| (day, time));
    all.into_iter()
        .map(|(day, time, who, tool, arguments, told)| Deed { day, time, who, tool, arguments, told })
        .collect()
}

/// From one trip a night to four, and a little better after hospital.
fn trips(day: i64) -> i64 {
    if day > FALL { 3 } else { (1 + (day + day % 3 * 4) / 18).min(4) }
}

/// From most days to few.
fn goes_out(day: i64) -> bool {
    day % 7 < 7 - day.min(FALL) / 9 && day < FALL || day > GUEST_LEAVES && day % 4 == 0
}

/// What the sensors report from getting up on a day until the next morning.
fn events(demo: &Demo, day: i64) -> Vec<Event> {
    let date = demo.plan.date + Duration::days(day);
    let at = |minutes: i64, device, kind| Event { at: date.midnight() + Duration::minutes(minutes), device, kind };
    let walk = |from: i64, rooms: &[Device]| {
        Vec::from_iter(rooms.iter().zip(from..).map(|(&room, minute)| at(minute, room, Kind::Motion)))
    };
    let door = |minute: i64| {
        let opened = at(minute, Device::FrontDoor, Kind::Opened);
        vec![opened, Event { at: opened.at + Duration::seconds(10), kind: Kind::Closed, ..opened }]
    };
    let mut all = demo.plan.household(0).day(date);
    all.retain(|event| event.at < date.midnight() + Duration::hours(24));
    if !goes_out(day) {
        all.retain(|event| !matches!(event.device, Device::FrontDoor | Device::Doorbell));
        all.extend((620..740).step_by(25).map(|minute| at(minute, Device::Living, Kind::Motion)));
    }
    let night = [Device::Bedroom, Device::Bathroom, Device::Bedroom];
    all.extend(
        (0..trips(day)).flat_map(|trip| walk(24 * 60 + 200 - trip * 70 + 70 * i64::from(trips(day) > 3), &night)),
    );
    let hour = |hour: i64| date.midnight() + Duration::hours(hour);
    match day {
        FALL => {
            all.retain(|event| event.at < hour(9));
            all.extend([door(555), walk(556, &[Device::Hall, Device::Kitchen, Device::Hall]), door(559)].concat());
        }
        PLANTS_WATERED => {
            all = [door(1020), walk(1021, &[Device::Hall, Device::Living, Device::Hall]), door(1032)].concat()
        }
        HOME_AGAIN => {
            all.retain(|event| event.at > hour(15));
            all.extend([door(895), walk(896, &[Device::Hall, Device::Living])].concat());
        }
        GUEST_LEAVES => {
            all.retain(|event| event.at < hour(24));
            all.extend([walk(24 * 60 + 43, &[Device::Living, Device::Hall]), door(24 * 60 + 45)].concat());
        }
        _ if (FALL..HOME_AGAIN).contains(&day) => all.clear(),
        _ => {}
    }
    all.sort_by_key(|event| event.at);
    all
}

struct Player<'a, T> {
    demo: &'a Demo,
    home: &'a Home,
    tell: T,
    /// Each line with its time, to be told in order at the end.
    lines: Vec<(String, String)>,
}

impl<T: Fn(String)> Player<'_, T> {
    async fn pass_to(&self, at: Timestamp) -> Result<()> {
        self.demo.engine.pass((at - self.demo.engine.now()).max(Duration::ZERO)).await.map(drop)
    }

    async fn sense(&self, events: &[Event]) -> Result<()> {
        let (demo, household) = (self.demo, self.demo.plan.household(0));
        let is_together = |one: &Event, next: &Event| next.at - one.at < TOGETHER && next.at.hour() == one.at.hour();
        for run in events.chunk_by(is_together) {
            let reports: Vec<_> = run.iter().map(|event| history::report(&demo.webhook(&household, event))).collect();
            self.pass_to(reports[0].occurred_at).await?;
            let due = demo.engine.next_deadline().await?;
            for part in reports.chunk_by(|one, next| (Some(one.occurred_at) < due) == (Some(next.occurred_at) < due)) {
                self.pass_to(part[0].occurred_at).await?;
                demo.engine.skip_to(part[part.len() - 1].occurred_at).await?;
                demo.engine.report(self.home.id, part).await?;
            }
        }
        Ok(())
    }

    async fn act(&mut self, deed: &Deed) -> Result<()> {
        let Demo { engine, plan, talker, .. } = self.demo;
        self.pass_to(plan.at(deed.day, deed.time)).await?;
        let caller = super::homes::caller(engine, &self.home.tokens[deed.who]).await?;
        talker.tools.call(Some(&caller), deed.tool, deed.arguments.clone()).await?;
        let at = plan.zone.rfc3339(engine.now());
        self.lines.extend(
            (!deed.told.is_empty()).then(|| (at.clone(), format!("\n{} {}  {}", &at[..10], &at[11..16], deed.told))),
        );
        engine.drain().await
    }

    async fn live(&mut self, day: i64, deeds: &[Deed]) -> Result<()> {
        let all = events(self.demo, day);
        let mut rest = &all[..];
        for deed in deeds.iter().filter(|deed| deed.day == day) {
            let at = (self.demo.plan.date + Duration::days(day)).with_time(deed.time);
            let (before, after) = rest.split_at(rest.partition_point(|event| event.at <= at));
            self.sense(before).await?;
            self.act(deed).await?;
            rest = after;
        }
        self.sense(rest).await
    }

    async fn finish(mut self, family: &Access) -> Result<()> {
        let messages = self.demo.phones.messages().await?;
        let (reminders, others): (Vec<_>, Vec<_>) =
            messages.iter().partition(|message| message.kind == porchlight_engine::Sending::Reminder);
        let dated = |message: &&super::phones::Message| {
            (
                message.at.clone(),
                format!("\n{} {}", &message.at[..10], story::received(self.home, message).trim_start()),
            )
        };
        self.lines.extend(others.iter().map(dated));
        self.lines.sort_by_key(|(at, _)| at[..16].to_owned());
        self.lines.into_iter().for_each(|(_, line)| (self.tell)(line));
        let report = family.care_report(None, None).await?.summary;
        (self.tell)(format!("\nBeside those, she had {} reminders of her dose.\n\n{report}", reminders.len()));
        Ok(())
    }
}

pub(super) async fn play(demo: &Demo, home: &Home, tell: impl Fn(String)) -> Result<()> {
    tell("\nAll of this is simulated. Four months of her life are being played.".into());
    let (mut player, deeds) = (Player { demo, home, tell, lines: Vec::new() }, deeds(demo));
    for day in 0..DAYS {
        player.live(day, &deeds).await?;
    }
    player.pass_to(demo.plan.at(DAYS, super::HISTORY_ENDS)).await?;
    player.finish(&demo.enter(home, "family").await?).await
}
