//! A random half hour of buttons, falls and alarms, all over one another. None may be lost among the rest.

use ::time::Duration;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{tests::world::*, *};

const STEPS: usize = 60;

/// Words that a member must be sent by a time.
struct Owed {
    words: &'static str,
    by: Timestamp,
    /// Her "fine" calls it off.
    is_hers_to_answer: bool,
}

struct Dangers {
    world: World,
    owed: Vec<Owed>,
    is_smoky: bool,
}

impl Dangers {
    fn owe(&mut self, words: &'static str, minutes: i64, is_hers_to_answer: bool) {
        self.owed.push(Owed { words, by: self.world.engine.now() + Duration::minutes(minutes), is_hers_to_answer });
    }

    async fn is_alerting_for(&self, words: &str) -> bool {
        let alerts = self.world.as_("Tom").await.alerts().await.unwrap().details.alerts;
        alerts.iter().any(|alert| alert.state != views::AlertState::Ended && alert.reasons.concat().contains(words))
    }

    async fn smoke(&mut self) {
        if std::mem::take(&mut self.is_smoky) {
            self.owed.retain(|owed| owed.words != "smoke alarm");
            return self.world.reports(&["smoke"], Observation::Clear).await;
        }
        self.is_smoky = true;
        self.world.sounds_as("smoke", Hazard::Smoke, Form::State).await;
        self.owe("smoke alarm", 2, true);
        self.owe("smoke alarm", 5, false);
    }

    async fn she_says(&mut self, words: &str) {
        if self.world.says(words).await.details.understood_as == Reading::Ok {
            self.owed.retain(|owed| !owed.is_hers_to_answer);
        }
    }

    async fn step(&mut self, dice: &mut Xoshiro256PlusPlus) {
        let choice = dice.random_range(0..20);
        println!("{} step {choice}", self.world.zone.rfc3339(self.world.engine.now()));
        match choice {
            0..7 => _ = self.world.engine.pass(Duration::seconds(dice.random_range(10..150))).await.unwrap(),
            7 => {
                if !self.is_alerting_for("help button").await {
                    self.owe("help button", 0, false);
                }
                self.world.sounds("pendant", Hazard::Button).await;
            }
            8 => {
                self.world.sounds("radar", Hazard::Fall).await;
                self.owe("possible fall", 2, true);
            }
            9 | 10 => self.smoke().await,
            11 => {
                self.world.sounds_as("gas", Hazard::Gas, Form::State).await;
                self.owe("gas alarm", 0, false);
                self.world.reports(&["gas"], Observation::Clear).await;
            }
            12..15 => {
                self.she_says(["I'm fine", "what", "I feel sick", "no", "help me", "thank you"].choose(dice).unwrap())
                    .await
            }
            15 => _ = self.world.as_("Anna").await.acknowledge(dice.random()).await,
            16 => _ = self.world.as_("Anna").await.pause(1.0, false).await,
            17 => _ = self.world.as_("Anna").await.request_help(None).await,
            18 => self.world.moves(&["kitchen", "hall"]).await,
            _ => self.world.restart().await,
        }
    }

    async fn check(&mut self) {
        for letter in self.world.letters().await {
            println!("to {}: {}", letter.to, letter.text);
            let is_alert = letter.kind == Sending::Alert && letter.loudness == Loudness::Urgent;
            self.owed.retain(|owed| !(is_alert && letter.at <= owed.by && letter.text.contains(owed.words)));
            assert!(
                letter.loudness != Loudness::Urgent
                    || letter.kind == Sending::CheckIn
                    || letter.text.contains("call 999")
            );
        }
        let late = self.owed.iter().find(|owed| owed.by <= self.world.engine.now());
        assert!(late.is_none(), "nobody was told of the {}", late.unwrap().words);
    }
}

pub(super) async fn live(seed: u64) {
    let world = World::new().await;
    world.lives_until("08:00").await;
    let (mut dangers, mut dice) =
        (Dangers { world, owed: Vec::new(), is_smoky: false }, Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..STEPS {
        dangers.step(&mut dice).await;
        dangers.check().await;
    }
}
