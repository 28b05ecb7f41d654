//! How she is, and what to do when she may not be.

use super::{Access, Disclosure, Intent};
use crate::{
    Error, Reading,
    error::{Refusal, refusal},
    home::{
        Step, alerts,
        audit::Subject,
        replies::{self, Response},
        rights::{Actor, Right},
    },
    views::{self, Alerts, Answer, Done, Rhythm, Sensors, Sleep, Status},
    wording::{self, Voice, say},
};

type Hearing = fn(&mut Step, Actor, &str) -> Result<(Reading, Response), Refusal>;

impl Access {
    pub async fn status(&self) -> Result<Disclosure<Status>, Error> {
        self.look(Right::Look, Subject::Status, |step, voice| views::status::status(voice, &step.scene())).await
    }

    pub async fn sleep(&self) -> Result<Disclosure<Sleep>, Error> {
        self.look(Right::LookAtTimes, Subject::Sleep, |step, voice| views::sleep::sleep(voice, &step.scene())).await
    }

    pub async fn rhythm(&self) -> Result<Disclosure<Rhythm>, Error> {
        self.look(Right::LookAtTimes, Subject::Rhythm, |step, voice| views::rhythm::rhythm(voice, &step.scene())).await
    }

    pub async fn alerts(&self) -> Result<Disclosure<Alerts>, Error> {
        self.look(Right::Look, Subject::Alerts, |_, voice| views::alerts::alerts(voice)).await
    }

    pub async fn sensors(&self) -> Result<Disclosure<Sensors>, Error> {
        self.look(Right::Look, Subject::Sensors, |step, voice| views::sensors::sensors(voice, &step.scene())).await
    }

    /// "I'm on it" or, with `reached`, "I have seen or spoken to her".
    pub async fn acknowledge(&self, reached: bool) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, _| say!(voice, if reached { "done-reached" } else { "done-acknowledged" });
        self.change(|step, actor| alerts::acknowledge(step, actor, reached), tell).await
    }

    /// Her own words on how she is, whether or not she has been asked.
    pub async fn answer(&self, words: &str) -> Result<Disclosure<Answer>, Error> {
        self.hear(words, replies::answer).await
    }

    /// Words of hers that may be about anything. If they only sound like a call for help, she is asked.
    pub async fn remark(&self, words: &str) -> Result<Disclosure<Answer>, Error> {
        self.hear(words, replies::remark).await
    }

    async fn hear(&self, words: &str, rule: Hearing) -> Result<Disclosure<Answer>, Error> {
        let intent = if crate::classify(words) == Reading::Help { Intent::Help } else { Intent::Answer };
        self.run(intent, |step, actor| {
            if words.trim().is_empty() {
                return Err(refusal("refuse-empty"));
            }
            let (understood_as, response) = rule(step, actor, words)?;
            if self.is_read_only() && response != Response::HelpCalled {
                return Err(refusal("refuse-read-only"));
            }
            let answer = Answer { understood_as, expects_reply: matches!(response, Response::Ask(_)) };
            Ok((wording::response(&Voice::of(step, actor), response), answer))
        })
        .await
    }

    /// Raises an urgent alert, for her or by a member about her.
    pub async fn request_help(&self, words: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.run(Intent::Help, |step, actor| {
            replies::call_for_help(step, actor, words.filter(|_| actor == Actor::RESIDENT));
            Ok((wording::response(&Voice::of(step, actor), Response::HelpCalled), Done {}))
        })
        .await
    }
}
