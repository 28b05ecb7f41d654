//! One turn of talk.
//!
//! Invariant: words of trouble, and her answer to a check-in, reach the engine as she said them and
//! pass no model. A yes is taken only from the speaker, and what is said of an action is the tool's own result.

use porchlight_engine::{Engine, Error, Heard, Reading, Role, is_plain_call_for_help};
use serde_json::{Value, json};

use super::{
    Model, Speaker,
    conversation::{Answer, Awaited, Card, Conversation, after_refusal},
    intents::{self, Caution, Found},
    mood,
};
use crate::{
    calls::{self, Call, Next},
    words::Words,
};

const ANSWER: &str = "answer_check_in";
const HELP: &str = "request_help";

/// The tools and their results, in the shapes that MCP gives them.
#[async_trait::async_trait]
pub(super) trait Toolbox: Send + Sync {
    async fn tools(&self) -> anyhow::Result<Vec<Value>>;

    async fn call(&self, call: &Call) -> anyhow::Result<Value>;
}

/// What words are taken with.
#[derive(Clone, Copy)]
pub(super) struct Host<'a> {
    pub(super) engine: &'a Engine,
    pub(super) model: Option<&'a Model>,
    pub(super) toolbox: &'a dyn Toolbox,
}

enum Step {
    /// With `is_asked`, the speaker has just said yes or chosen.
    Call {
        call: Call,
        is_asked: bool,
    },
    Say(&'static str),
    /// Read it back, and wait for a yes.
    Confirm(Call),
    OfferHelp,
}

struct Turn<'a> {
    host: Host<'a>,
    speaker: &'a Speaker,
    tools: Vec<Value>,
    words: &'a str,
    heard: Heard,
}

impl Turn<'_> {
    fn tool(&self, name: &str) -> Option<&Value> {
        self.tools.iter().find(|tool| tool["name"] == name)
    }

    fn is_hers(&self) -> bool {
        self.speaker.standing.details.role == Role::Resident
    }

    /// What her words say about her. `None` for a member's.
    fn reading(&self) -> Option<Reading> {
        self.is_hers().then(|| self.heard.reading())
    }

    fn is_trouble(&self) -> bool {
        matches!(self.reading(), Some(Reading::Help | Reading::Unwell))
    }

    fn as_reply(&self) -> Call {
        // Typed or spoken to the host, they need not be about how she is.
        Call::new(ANSWER, json!({ "reply": self.words, "overheard": true }))
    }

    async fn by_model(&self) -> Result<Option<Call>, Error> {
        let Some(model) = self.host.model else { return Ok(None) };
        if !self.speaker.access.clear_for_language_model().await? {
            return Ok(None);
        }
        Ok(model
            .choose(self.words, &self.speaker.standing.details, &self.tools)
            .await
            .filter(|call| self.tool(&call.tool).is_some()))
    }

    /// The pattern that fits, unless her words are better taken as being about how she is.
    fn route(&self) -> Option<Found> {
        let is_waiting = self.speaker.standing.check_in.is_some();
        let yields = self.is_trouble() || is_waiting && self.reading() == Some(Reading::Ok);
        // "Remind me to call the doctor" is a request, unless she has just been asked how she is.
        let is_cry = self.reading() == Some(Reading::Help)
            && (is_waiting || intents::afterthoughts(self.words).any(is_plain_call_for_help));
        intents::route(self.words).filter(|found| match found.caution {
            Caution::Yields => !yields,
            Caution::YieldsIfRefused => true,
            Caution::None => !(is_cry && found.has_free_words),
        })
    }

    async fn decide(&self, conversation: &Conversation) -> Result<Step, Error> {
        let (is_waiting, found) = (self.speaker.standing.check_in.is_some(), self.route());
        let reply = || Step::Call { call: self.as_reply(), is_asked: false };
        if self.is_hers() && self.heard.is_dictated() {
            return Ok(reply());
        }
        let routed = found.as_ref().and_then(|found| Some(found.call(&self.tool(found.tool)?["inputSchema"])));
        let could_be_anything = routed.is_none() && !self.is_trouble();
        match conversation
            .answer(self.words, &self.heard, could_be_anything, self.host.engine.now())
            .filter(|_| !is_waiting)
        {
            Some(Answer::Call(call)) => return Ok(Step::Call { call, is_asked: true }),
            Some(Answer::No(sentence)) => return Ok(Step::Say(sentence)),
            None => {}
        }
        let is_vital = is_waiting
            || self.is_trouble()
            || routed.as_ref().is_some_and(|call| [ANSWER, HELP].contains(&&*call.tool));
        let chosen = if is_vital { None } else { self.by_model().await? };
        match chosen.or(routed) {
            Some(call) if call.tool == ANSWER => Ok(reply()),
            Some(call) => self.weigh(found.as_ref().filter(|found| found.tool == call.tool), call).await,
            None if !self.is_hers() && self.may_be_worried(conversation) => Ok(Step::OfferHelp),
            None if is_vital || self.reading() == Some(Reading::Ok) => Ok(reply()),
            None => Ok(Step::Say("talk-unknown")),
        }
    }

    /// The offer of an alert stands until it has had a yes or a no.
    fn may_be_worried(&self, conversation: &Conversation) -> bool {
        let is_undecided = conversation.has_offered_help(self.host.engine.now()) && self.heard.reading() != Reading::Ok;
        is_undecided || intents::is_worry(self.words) || is_plain_call_for_help(self.words)
    }

    /// Nothing is done that nobody asked for.
    async fn weigh(&self, found: Option<&Found>, call: Call) -> Result<Step, Error> {
        let only_looks = self.tool(&call.tool).is_some_and(|tool| tool["annotations"]["readOnlyHint"] == true)
            || call.arguments["action"] == "show";
        let frame = found.map_or(self.words, |found| &found.frame);
        if !self.is_hers() && mood::is_about_the_member(frame, &call.tool, only_looks) {
            return Ok(if call.tool == HELP { Step::OfferHelp } else { Step::Say("talk-not-you") });
        }
        if call.tool == HELP {
            return Ok(Step::Call { call: Call::new(HELP, json!({ "words": self.words })), is_asked: false });
        }
        if !only_looks && !self.is_trouble() && mood::is_question(self.words) {
            return Ok(mood::answer_to(&call).map_or(Step::Confirm(call), |call| Step::Call { call, is_asked: false }));
        }
        if found.is_some_and(|found| found.may_be_a_remark) && !self.names_an_item(&call).await? {
            return Ok(Step::Confirm(call));
        }
        Ok(Step::Call { call, is_asked: false })
    }

    async fn names_an_item(&self, call: &Call) -> Result<bool, Error> {
        match call.arguments["name"].as_str().or(call.arguments["item"].as_str()) {
            Some(name) => self.speaker.access.knows_item(name).await,
            None => Ok(false),
        }
    }

    /// Says what a call would do, and waits for a yes.
    fn read_back(&self, call: Call) -> (String, Option<Awaited>) {
        let (me, t) = (&self.speaker.standing.details, Words(self.speaker.standing.details.language));
        let title = self.tool(&call.tool).map_or("", |tool| calls::text(&tool["title"]));
        let label = if call.arguments["action"] == "add" { "talk-list".into() } else { format!("do-{}", call.tool) };
        let what = t.find(&label, &me.resident).unwrap_or(title.into());
        let arguments = call.arguments.as_object().into_iter().flatten();
        let about = arguments
            .filter(|(name, _)| !["action", "kind"].contains(&name.as_str()))
            .filter_map(|(_, value)| value.as_str());
        let words = [&*what].into_iter().chain(about).collect::<Vec<_>>().join(", ");
        (t.with("talk-sure", words), Some(Awaited::Next(Next::Confirm(call))))
    }

    /// Makes the call, or asks first. Returns what to say, and what that invites.
    async fn act(
        &self,
        conversation: &mut Conversation,
        mut call: Call,
        is_asked: bool,
    ) -> Result<(String, Option<Awaited>), Error> {
        let t = Words(self.speaker.standing.details.language);
        let Some(tool) = self.tool(&call.tool) else { return Ok((t.get("talk-unknown"), None)) };
        // An erasure asks for its own yes.
        let destroys = tool["annotations"]["destructiveHint"] == true || call.arguments["replace_all"] == true;
        if destroys && !is_asked && call.tool != "erase_my_data" {
            return Ok(self.read_back(call));
        }
        let mut result = self.host.toolbox.call(&call).await?;
        let gives_way = || intents::route(self.words).is_some_and(|found| found.caution == Caution::YieldsIfRefused);
        if result["isError"] == true && self.is_trouble() && gives_way() {
            call = self.as_reply();
            result = self.host.toolbox.call(&call).await?;
        }
        let told = calls::text(&result["content"][0]["text"]);
        let may_be_a_cry = self.reading() == Some(Reading::Help) && !is_asked && ![ANSWER, HELP].contains(&&*call.tool);
        let said = if may_be_a_cry { format!("{told} {}", t.get("talk-or-help")) } else { told.to_owned() };
        if result["isError"] == true {
            return Ok((said, after_refusal(&call, told)));
        }
        let details = &result["structuredContent"];
        let awaited = conversation.follow(&call, details);
        let (uri, to_copy) =
            (result["_meta"]["ui"]["resourceUri"].as_str().map(str::to_owned), calls::to_copy(details));
        conversation.card = Some(Card { uri, to_copy, result });
        Ok((said, awaited))
    }
}

pub(super) async fn take(
    host: Host<'_>,
    speaker: &Speaker,
    conversation: &mut Conversation,
    words: &str,
) -> Result<(), Error> {
    let (me, heard) = (&speaker.standing.details, Heard::words(intents::unaddressed(words)));
    let turn = Turn { host, speaker, tools: host.toolbox.tools().await?, words, heard };
    conversation.card = None;
    let (said, awaited) = match turn.decide(conversation).await? {
        Step::Say(sentence) => (Words(me.language).with(sentence, &me.resident), None),
        Step::Confirm(call) => turn.read_back(call),
        Step::OfferHelp => {
            let help = Next::Confirm(Call::new(HELP, json!({})));
            (Words(me.language).get("talk-worry"), Some(Awaited::Next(help)))
        }
        Step::Call { call, is_asked } => {
            let call = conversation.complete(call);
            turn.act(conversation, call, is_asked).await?
        }
    };
    conversation.wait_for(awaited, host.engine.now());
    conversation.say(Some(words), said);
    conversation.asked = speaker.access.standing().await?.check_in;
    Ok(())
}

/// Says that an alert has reached nobody, asks a check-in that has come up or, in a lull, says what is running low.
pub(super) async fn unprompted(
    engine: &Engine,
    speaker: &Speaker,
    conversation: &mut Conversation,
    is_idle: bool,
) -> Result<(), Error> {
    let (waiting, now) = (speaker.standing.check_in.clone(), engine.now());
    let warning = speaker.standing.details.nobody_reached.clone();
    let had_warned = std::mem::replace(&mut conversation.has_warned, warning.is_some());
    let said = match std::mem::replace(&mut conversation.asked, waiting.clone()) {
        _ if warning.is_some() && !had_warned => warning,
        asked if waiting.is_some() => waiting.filter(|question| asked.as_ref() != Some(question)),
        _ if is_idle && conversation.awaited(now).is_none() => speaker.access.nudge().await?,
        _ => None,
    };
    if let Some(said) = said {
        conversation.card = None;
        conversation.wait_for(None, now);
        conversation.say(None, said);
    }
    Ok(())
}
