//! A forgotten password.
//!
//! Invariant: a link that anyone can ask for goes only by a channel that its person added for themselves.
//! Whoever manages a home can point a member's other channels at their own phone.

use anyhow::Result;
use time::Duration;

use super::people::GUESSES_PER_ADDRESS;
use crate::{
    base::{
        Error, HomeId, PersonId,
        ids::{digest, secret},
        refusal,
    },
    home::{
        Step,
        message::Topic,
        people::{audit::Action, circle::MemberId, rights::Actor},
    },
    present::wording::plainly,
    service::runtime::{Engine, claims, entries::place, homes::Failure},
};

const BY_THE_OPERATOR: Duration = Duration::DAY;
const BY_A_CHANNEL: Duration = Duration::HOUR;
/// In a quarter of an hour, so that a stranger cannot keep a phone buzzing.
const LINKS_PER_PERSON: u32 = 3;

fn reset_name(code: &str) -> String {
    format!("reset/{}", digest(code))
}

impl Engine {
    async fn reset_code(&self, person: PersonId, lifetime: Duration) -> Result<String> {
        let code = secret();
        self.set(place(reset_name(&code)).owned_by(person).until(self.now() + lifetime), &person).await?;
        Ok(code)
    }

    /// For the operator: a code with which this person can choose a new password, for a day.
    pub async fn allow_reset(&self, login: &str) -> Result<String, Error> {
        Ok(self.reset_code(self.person_of(login).await?, BY_THE_OPERATOR).await?)
    }

    /// By a sign-in name or, on a server with one home, by a name in its circle.
    async fn person_called(&self, name: &str) -> Result<Option<PersonId>, Error> {
        match self.person_of(name).await {
            Err(Error::Refused(_)) => {}
            found => return found.map(Some),
        }
        let [home] = self.store().homes().await?[..] else { return Ok(None) };
        let name = name.trim().to_lowercase();
        let named =
            |step: &Step| step.home().circle.everyone().find(|(_, one)| one.name.to_lowercase() == name)?.1.person;
        Ok(self.peek(home, named).await?)
    }

    /// Runs `work` for a person's place in a home, if they still have one.
    async fn as_member(&self, home: HomeId, person: PersonId, work: impl Fn(&mut Step, MemberId)) -> Result<(), Error> {
        let done = self.transact(home, |step, _| {
            step.home().circle.of_person(person).into_iter().for_each(|member| work(step, member));
            Ok(())
        });
        match done.await {
            Err(Failure::Gone) => Ok(()),
            done => Ok(done?),
        }
    }

    /// Sends a link for a new password, if there is such a person and a way to. The asker is not told which.
    #[doc(hidden)]
    pub async fn send_reset(&self, name: &str, address: &str) -> Result<(), Error> {
        self.count_attempt(address, GUESSES_PER_ADDRESS).await?;
        let Some(person) = self.person_called(name).await? else { return Ok(()) };
        match self.count_attempt(&format!("reset {person}"), LINKS_PER_PERSON).await {
            Err(Error::Refused(_)) => return Ok(()),
            counted => counted?,
        }
        for home in self.store().claimants(&claims::person(person)).await? {
            let has_a_way = |step: &Step| {
                step.home().circle.of_person(person).is_some_and(|id| !step.home().private_channels(id).is_empty())
            };
            if self.peek(home, has_a_way).await.unwrap_or_default() {
                let topic = Topic::NewPassword { person, code: self.reset_code(person, BY_A_CHANNEL).await? };
                return self.as_member(home, person, |step, member| step.tell(member, topic.clone())).await;
            }
        }
        Ok(())
    }

    /// Sets a new password, ends every session and linked app of that person, tells them, and signs them in.
    pub async fn reset_password(&self, code: &str, password: &str) -> Result<String, Error> {
        let person =
            self.get::<PersonId>(&reset_name(code)).await?.ok_or_else(|| plainly(&refusal("refuse-ticket")))?;
        self.set_password(person, password).await?;
        for home in self.store().claimants(&claims::person(person)).await? {
            let told = self.as_member(home, person, |step, member| {
                step.audit(Actor::Member(member), Action::ChosePassword);
                step.tell(member, Topic::PasswordChanged);
            });
            told.await?;
        }
        Ok(self.start_session(person).await?)
    }
}
