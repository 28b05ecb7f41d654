//! What the demo's front page can do to the first household.

use anyhow::{Context, Result};
use porchlight_engine::{Role, Timestamp};
use porchlight_web::{Person, Received, Showcase, Stage};
use time::Duration;

use super::{
    Demo, HISTORY_ENDS,
    homes::Home,
    script::{self, Scenario, Script},
    story,
};

impl Demo {
    /// Lives by the script until `end`, or until somebody is sent something.
    async fn live_until_news(&self, home: &Home, script: Option<Script>, end: Timestamp) -> Result<()> {
        let (happenings, told) = (
            script.map(|script| script.happenings(self, end)).unwrap_or_default(),
            self.phones.messages().await?.len(),
        );
        while self.engine.now() < end && self.phones.messages().await?.len() == told {
            story::step(self, home, &happenings, end).await?;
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
            scenarios: Scenario::all().map(Scenario::name).collect(),
            people: [("resident", Role::Resident), ("family", Role::Family), ("neighbour", Role::Helper)]
                .map(person)
                .into(),
        }))
    }

    async fn play(&self, scenario: &str) -> Result<()> {
        let (home, scenario) = self.first.get().zip(Scenario::named(scenario)).context("there is no such scenario")?;
        let (mut script, now) = (self.script.lock().await, self.engine.now());
        let day = (0..).find(|&day| self.plan.at(day, HISTORY_ENDS) >= now).unwrap_or_default();
        if now > self.plan.end() {
            script::tidy_up(self, home).await?;
            self.load_day(std::slice::from_ref(home), day - 1, now, true).await?;
        }
        let new = Script::begin(self, home, scenario, day).await?;
        *script = Some(new);
        self.live_until_news(home, *script, new.end(self)).await
    }

    async fn skip(&self, minutes: u32) -> Result<()> {
        let (home, script) = (self.first.get().context("the demo has no home")?, self.script.lock().await);
        self.live_until_news(home, *script, self.engine.now() + Duration::minutes(minutes.into())).await
    }
}
