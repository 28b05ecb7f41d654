//! Random lives, faults and answers, held to the promises. `SIMULATION_SEEDS` sets how many.

use ::time::{Duration, macros::date};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::json;

use super::world::*;
use crate::{home::message::Topic, views::State, *};

struct Life {
    world: World,
    dice: Xoshiro256PlusPlus,
    sent: Vec<Report>,
    letters: Vec<Letter>,
    /// The last time at which anything happened that may put a question off.
    undisturbed_since: Timestamp,
    called_for_help: bool,
    is_blind: bool,
    /// The watch begins once a signal has shown what kind of sensor sent it.
    has_begun: bool,
}

impl Life {
    async fn signal(&mut self, late: i64) {
        let (engine, sensor) = (&self.world.engine, SENSORS.choose(&mut self.dice).unwrap().0);
        let mut report = reports(sensor, engine.now() - Duration::minutes(late)).remove(0);
        report.dedupe_keys.push(self.sent.len().to_string());
        assert_eq!(engine.report(self.world.home, std::slice::from_ref(&report)).await.unwrap(), Intake::Stored);
        self.sent.push(report);
        (self.is_blind, self.has_begun) = (false, true);
    }

    /// What was acknowledged is on disk: a node that starts afresh shows her the same.
    async fn restart(&mut self) {
        let seen = async |world: &World| {
            let operator = world.operator().await;
            json!([
                operator.status().await.unwrap(),
                operator.alerts().await.unwrap(),
                operator.rhythm().await.unwrap(),
                operator.medications().await.unwrap(),
                operator.low_stock().await.unwrap()
            ])
        };
        self.world.wait(0).await;
        let before = seen(&self.world).await;
        self.world.restart().await;
        assert_eq!(seen(&self.world).await, before);
    }

    async fn call_for_help(&mut self) {
        self.called_for_help = true;
        self.world.says("help me").await;
        let alerts = self.world.as_("Anna").await.alerts().await.unwrap().details.alerts;
        assert!(alerts[0].urgent && alerts[0].state != views::AlertState::Ended && !alerts[0].contacted.is_empty());
    }

    async fn step(&mut self) {
        let (choice, minutes) = (self.dice.random_range(0..100), self.dice.random_range(1..240));
        let world = &self.world;
        match choice {
            0..20 => return world.wait(minutes / 8).await,
            20..23 => {
                drop(world.as_(["Rose", "Anna"][minutes as usize % 2]).await.log_dose(&DoseReport::default()).await)
            }
            23 => drop(world.as_("Rose").await.snooze_dose(None).await),
            24 => {
                self.called_for_help = true;
                world.as_("Rose").await.remark("the cork's stuck in the sherry").await.unwrap();
            }
            25..35 => return world.wait(minutes * 4).await,
            35..40 => return self.restart().await,
            40..43 => {
                let recent =
                    self.sent.last().filter(|report| world.engine.now() - report.occurred_at < Duration::days(3));
                for report in recent.cloned().into_iter() {
                    assert_eq!(world.engine.report(world.home, &[report]).await.unwrap(), Intake::Duplicate);
                }
                return;
            }
            43..65 => self.signal(0).await,
            65..70 => self.signal(minutes).await,
            70..77 => {
                drop(world.says(["I'm fine", "I feel sick", "what", "yes", "no"].choose(&mut self.dice).unwrap()).await)
            }
            77..79 => self.call_for_help().await,
            79..87 => drop(world.as_("Anna").await.acknowledge(minutes % 3 > 0).await),
            87..89 => drop(world.as_("Rose").await.pause(1.0, false).await),
            89..92 => {
                world.clock.set(world.engine.now() + Duration::minutes(minutes));
                self.world.restart().await;
            }
            92..94 => {
                world.wait(1).await;
                world.reports(&SENSORS.map(|(device, _)| device), Observation::Offline).await;
                assert!(!matches!(world.state().await, State::Usual | State::Away | State::WorthNoting));
                self.is_blind = true;
            }
            94..98 => {
                world.post.outcomes.lock().clear();
                world.reports(&SENSORS.map(|(device, _)| device), Observation::Online).await;
                self.is_blind = false;
            }
            _ => drop(
                world
                    .post
                    .outcomes
                    .lock()
                    .insert(ChannelKind::Ntfy, Outcome::Retry { cause: "503".into(), after: None }),
            ),
        }
        self.undisturbed_since = self.world.engine.now();
    }

    async fn check(&mut self) {
        for letter in self.world.letters().await {
            let was_asked = self.called_for_help || self.letters.iter().any(|earlier| earlier.kind == Sending::CheckIn);
            let is_dose = letter.kind == Sending::Alert && letter.buttons.is_empty();
            let is_twice = |earlier: &&Letter| match (&earlier.message.topic, &letter.message.topic) {
                (Topic::DosesMissed(told), Topic::DosesMissed(slots)) => {
                    earlier.id != letter.id && slots.iter().any(|slot| told.contains(slot))
                }
                _ => false,
            };
            let twin = self.letters.iter().find(is_twice);
            assert!(twin.is_none(), "a dose was missed twice: {twin:?} {letter:?}");
            assert!(letter.to != "Tom" || !letter.text.contains("metformin"), "{letter:?}");
            assert!(
                letter.kind != Sending::Alert || is_dose || was_asked || letter.text.contains("unwell"),
                "she was not asked first: {letter:?}"
            );
            assert!(letter.kind != Sending::CheckIn || letter.to == "Rose");
            if letter.to != "Rose" {
                lacks(&letter.text, &["bedroom", "bathroom", "living"]);
                assert!(letter.kind == Sending::Alert || !letter.text.contains("was asked"), "{letter:?}");
            }
            if matches!(letter.kind, Sending::CheckIn | Sending::Alert) && !is_dose {
                self.undisturbed_since = self.undisturbed_since.max(letter.at);
            }
            self.letters.push(letter);
        }
        if !self.has_begun {
            return assert!(!matches!(self.world.state().await, State::Usual | State::Away | State::WorthNoting));
        }
        let silence = self.world.engine.now() - self.undisturbed_since;
        assert!(self.is_blind || silence <= Duration::hours(26), "nobody was asked for {silence}");
    }
}

async fn live(seed: u64) {
    let days = seed as i64 % 3 * 5;
    let world = World::with(days, date!(2026 - 10 - 22), json!({ "pets": seed % 4 == 3 })).await;
    if seed % 2 == 1 {
        world.takes(json!([{ "name": "metformin", "times": ["08:00", "20:00"] }])).await;
        world.as_("Rose").await.add_item(&from(json!({ "name": "metformin", "quantity": 16 }))).await.unwrap();
    }
    let (dice, undisturbed_since) = (Xoshiro256PlusPlus::seed_from_u64(seed), world.engine.now());
    let mut life = Life {
        world,
        dice,
        sent: Vec::new(),
        letters: Vec::new(),
        undisturbed_since,
        called_for_help: false,
        is_blind: false,
        has_begun: days > 0,
    };
    for _ in 0..120 {
        life.step().await;
        life.check().await;
    }
    let export = life.world.as_("Rose").await.export().await.unwrap();
    let audited: std::collections::HashSet<_> =
        export["audit"].as_array().unwrap().iter().filter_map(|entry| entry["text"].as_str()).collect();
    assert!(
        life.letters.iter().all(|letter| audited.contains(&*letter.text)),
        "a message is missing from her audit log"
    );
    let alerts = life.world.as_("Tom").await.alerts().await.unwrap().details.alerts;
    assert!(alerts.iter().all(|alert| !alert.reasons.is_empty()));
    assert!(alerts.iter().skip(1).all(|alert| alert.state == views::AlertState::Ended), "two alerts are open");
}

#[tokio::test]
async fn the_promises_hold_through_random_days() {
    for seed in 0..std::env::var("SIMULATION_SEEDS").map_or(6, |seeds| seeds.parse().unwrap()) {
        println!("seed {seed}");
        live(seed).await;
    }
}
