//! What the demo's front page can do to the first household.

use anyhow::{Context, Result};
use porchlight_engine::{Role, Timestamp};
use porchlight_web::{Person, Received, Showcase, Stage};
use ring_sandbox::Scenario;
use time::Duration;

use super::{
    Demo, HISTORY_ENDS,
    story::{self, Script},
};

impl Demo {
    /// Lives by the script until `end`, or until somebody is sent something.
    async fn live_until_news(&self, script: Option<Script>, end: Timestamp) -> Result<()> {
        let (webhooks, told) =
            (script.map(|script| script.webhooks(self, end)).unwrap_or_default(), self.phones.messages().await?.len());
        while self.engine.now() < end && self.phones.messages().await?.len() == told {
            story::step(self, &webhooks, end).await?;
        }
        Ok(())
    }
}

#[async_trait::async_trait]
impl Showcase for Demo {
    async fn stage(&self) -> Result<Option<Stage>> {
        let Some(home) = self.first.get() else { return Ok(None) };
        let (messages, script) = (self.phones.messages().await?, *self.script.lock().await);
        let since = self.plan.zone.rfc3339(self.plan.at(script.map_or(0, |script| script.day), HISTORY_ENDS));
        let person = |(key, role): (&str, Role)| {
            let own = messages.iter().rev().filter(|message| message.to == key && message.at >= since);
            let received =
                own.map(|message| Received { at: message.at.clone(), kind: message.kind, text: message.text.clone() });
            Person {
                name: home.names[key].clone(),
                role,
                token: home.tokens[key].clone(),
                received: received.take(20).collect(),
            }
        };
        Ok(Some(Stage {
            now: self.plan.zone.rfc3339(self.engine.now()),
            skipped_minutes: (self.engine.now() - self.plan.end()).whole_minutes(),
            scenario: script.map(|script| script.scenario.name()),
            scenarios: Scenario::ALL.map(Scenario::name).into(),
            people: [("resident", Role::Resident), ("family", Role::Family), ("neighbour", Role::Helper)]
                .map(person)
                .into(),
        }))
    }

    async fn play(&self, scenario: &str) -> Result<()> {
        let (home, scenario) =
            self.first.get().zip(crate::sandbox::scenario(scenario)).context("there is no such scenario")?;
        let (mut script, now) = (self.script.lock().await, self.engine.now());
        let day = (0..).find(|&day| self.plan.at(day, HISTORY_ENDS) >= now).unwrap_or_default();
        if now > self.plan.end() {
            // The last story is brought to a good end, so that it does not run into this one.
            let her = self.enter(home, "resident").await?;
            her.answer("I am fine").await?;
            her.resume().await?;
            drop(her.stop_medication(story::MEDICINE).await);
            self.load_day(std::slice::from_ref(home), day - 1, now, true).await?;
        }
        let new = Script::begin(self, home, scenario, day).await?;
        *script = Some(new);
        self.live_until_news(*script, new.end(self)).await
    }

    async fn skip(&self, minutes: u32) -> Result<()> {
        let script = self.script.lock().await;
        self.live_until_news(*script, self.engine.now() + Duration::minutes(minutes.into())).await
    }
}
