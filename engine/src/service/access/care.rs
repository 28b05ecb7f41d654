//! How she is, and what to do when she may not be.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, Refusal, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Subject},
            contact,
            rights::{Actor, Right},
        },
        safety::{
            about::About,
            alerts,
            answer::{self, Response},
            back_by,
            outcome::{self, AlertOutcome},
        },
    },
    language::{Heard, Reading, reader::heard::Danger},
    present::{
        views::{self, Acknowledged, Alerts, Answer, Done, Rhythm, Sensors, Sleep, Status},
        wording::{self, Voice, join, say},
    },
};

/// Why an id names no alert that can be taken on, and which one can.
fn alert_is_over(voice: &Voice, about: About) -> String {
    let Some(open) = alerts::open(voice.home) else {
        return say!(voice, if about == About::Unknown { "refuse-no-alert" } else { "answer-alert-over" });
    };
    let lead = say!(voice, if about == About::Unknown { "answer-other-alert" } else { "answer-new-alert" });
    join([lead].into_iter().chain(wording::reasons(voice, &open.reasons)).chain([views::alerts::progress(voice, open)]))
}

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

    /// "I'm on it" or, with `reached`, "I have seen or spoken to her", for whichever alert is open.
    pub async fn acknowledge(&self, reached: bool) -> Result<Disclosure<Done>, Error> {
        self.acknowledge_alert(None, reached).await
    }

    /// The same, for the alert with this id. One that has ended is refused.
    pub async fn acknowledge_alert(&self, alert: Option<&str>, reached: bool) -> Result<Disclosure<Done>, Error> {
        Ok(self.acknowledge_with(alert, reached, None, None).await?.done())
    }

    /// The same, with what happened. That can also be said of an alert that has ended in the last days.
    #[doc(hidden)]
    pub async fn acknowledge_with(
        &self,
        alert: Option<&str>,
        reached: bool,
        outcome: Option<AlertOutcome>,
        note: Option<&str>,
    ) -> Result<Disclosure<Acknowledged>, Error> {
        let taken = self.run(Intent::Change, |step, actor| {
            step.home().allow(actor, Right::Acknowledge)?;
            let (about, note) = (step.home().about(alert), outcome::note(note)?);
            let has_ended = step.home().is_over(about) || alerts::open(step.home()).is_none();
            let is_an_account = outcome.is_some() || has_ended && note.is_some();
            if is_an_account && outcome::meant(step.home(), actor, about, step.now).is_some() {
                let id = outcome::give(step, actor, about, outcome, note)?;
                if alerts::open(step.home()).is_some() {
                    super::note_look(step, actor, Subject::Alerts);
                }
                return Ok((wording::life::outcome_taken(&Voice::of(step, actor), id), Some(Acknowledged::default())));
            }
            let meant = alerts::open(step.home()).map(|alert| alert.id);
            if step.home().is_over(about) {
                // This refusal tells of the new alert, so it must be in her log like any look.
                super::note_look(step, actor, Subject::Alerts);
                return Ok((alert_is_over(&Voice::of(step, actor), about), None));
            }
            alerts::acknowledge_with(step, actor, about, reached, note)?;
            let voice = Voice::of(step, actor);
            let Some(id) = meant.filter(|_| reached) else {
                return Ok((say!(voice, "done-acknowledged"), Some(Acknowledged::default())));
            };
            let asking = join([say!(voice, "done-reached"), say!(voice, "ask-what-happened")]);
            Ok((asking, Some(views::alerts::what_happened(&voice, id))))
        });
        let mut taken = taken.await?;
        match taken.details.take() {
            Some(details) => Ok(taken.with(details)),
            None => Err(Error::Refused(taken.summary)),
        }
    }

    /// Her own words on how she is, whether or not she has been asked.
    pub async fn answer(&self, words: &str) -> Result<Disclosure<Answer>, Error> {
        self.answer_to(None, words).await
    }

    /// The same, for the question or alert with this id. If that is over, only trouble is taken from them.
    pub async fn answer_to(&self, id: Option<&str>, words: &str) -> Result<Disclosure<Answer>, Error> {
        let heard = Heard::words(words);
        self.hear(&heard, |step| answer::answer(step, &heard, step.home().about(id))).await
    }

    /// Words of hers that may be about anything. If they only sound like a call for help, she is asked.
    pub async fn remark(&self, words: &str) -> Result<Disclosure<Answer>, Error> {
        let heard = Heard::words(words);
        self.hear(&heard, |step| answer::remark(step, &heard)).await
    }

    /// Her answer by one of the buttons in her [`Standing`](views::Standing), to whatever is open.
    pub async fn press(&self, reply: &str) -> Result<Disclosure<Done>, Error> {
        self.press_on(None, reply).await
    }

    /// The same, for the question or alert with this id.
    #[doc(hidden)]
    pub async fn press_on(&self, id: Option<&str>, reply: &str) -> Result<Disclosure<Done>, Error> {
        let heard = Heard::reply(reply);
        Ok(self.hear(&heard, |step| answer::answer(step, &heard, step.home().about(id))).await?.done())
    }

    async fn hear(&self, heard: &Heard, rule: impl Fn(&mut Step) -> Response) -> Result<Disclosure<Answer>, Error> {
        let intent = if heard.reading == Reading::Help { Intent::Help } else { Intent::Answer };
        self.run(intent, |step, actor| {
            let response = self.respond(step, actor, heard, &rule)?;
            let answer =
                Answer { understood_as: response.reading(), expects_reply: matches!(response, Response::Ask(_)) };
            Ok((wording::response(&Voice::of(step, actor), response), answer))
        })
        .await
    }

    fn respond(
        &self,
        step: &mut Step,
        actor: Actor,
        heard: &Heard,
        rule: impl Fn(&mut Step) -> Response,
    ) -> Result<Response, Refusal> {
        // Her speaker may be linked to a member's account.
        if actor != Actor::RESIDENT && heard.key.is_none() && heard.danger == Danger::Plain {
            return Ok(answer::raise_for_her(step, actor));
        }
        step.home().allow(actor, Right::Answer)?;
        if heard.key.is_none() && heard.quote.is_none() {
            return Err(refusal("refuse-empty"));
        }
        step.audit(actor, Action::Answered);
        if self.is_read_only() {
            return answer::relay(step, heard).ok_or(refusal("refuse-read-only"));
        }
        Ok(rule(step))
    }

    /// She is stepping out, and is asked how she is if she has not come in by then.
    #[doc(hidden)]
    pub async fn expect_back(&self, minutes: Option<f64>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, by| say!(voice, "done-back-by", at = voice.moment(by));
        self.change(|step, actor| back_by::expect(step, actor, minutes), tell).await
    }

    #[doc(hidden)]
    pub async fn ask_to_call(&self, member: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, (member, at)| {
            let sentence = if at > voice.now { "done-call-asked-later" } else { "done-call-asked" };
            join([
                say!(voice, sentence, member = voice.names([member]), at = voice.moment(at)),
                say!(voice, "help-how"),
            ])
        };
        self.change(|step, actor| contact::ask_to_call(step, actor, member), tell).await
    }

    /// Raises an urgent alert, for her or by a member about her.
    pub async fn request_help(&self, words: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let heard = words.map(Heard::words);
        self.run(Intent::Help, |step, actor| {
            let response = match actor {
                Actor::RESIDENT => answer::call_for_help(step, heard.as_ref()),
                member => answer::raise_for_her(step, member),
            };
            Ok((wording::response(&Voice::of(step, actor), response), Done {}))
        })
        .await
    }
}
