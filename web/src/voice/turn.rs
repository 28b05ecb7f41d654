//! One turn of talk.
//!
//! Invariant: a yes is taken only from the speaker, and what is said of an action is the tool's own result.

use porchlight_engine::{Engine, Error, Heard, Reading, Role, is_plain_call_for_help, requests::Request, views::Hints};
use serde_json::{Value, json};

use super::{
    Model, Speaker, Tools,
    conversation::{Awaited, Card, Conversation, after_refusal},
    decide::{OWN_ABSENCE, Step},
    draft::{self, Draft},
    guess::{Guesses, HELP, HERSELF},
    intents::{self, Caution},
    thread, undo, visitor,
};
use crate::{
    calls::{self, Call, Next},
    words::Words,
};

/// Odds of trouble that are not worth a word.
const FAR_FETCHED: f32 = 0.005;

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

/// What the speaker has done.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Words(&'a str),
    /// Has pressed the button for a request's label.
    Button(&'a str),
}

/// What came of a turn.
#[derive(Default)]
#[non_exhaustive]
pub struct Outcome {
    pub said: String,
    pub tool: Option<String>,
    /// False while a detail or a yes is still wanted.
    pub ran: bool,
    /// The tools that were offered, where none was chosen.
    pub choices: Vec<String>,
    /// Words to tap, which answer what was said.
    pub(crate) answers: Vec<String>,
    pub(super) awaited: Option<Awaited>,
}

impl Outcome {
    pub(crate) fn asks(&self) -> bool {
        self.awaited.is_some()
    }

    /// Whether the answer could be other than one of those to tap.
    pub(crate) fn takes_words(&self) -> bool {
        matches!(self.awaited, Some(Awaited::Detail(_) | Awaited::More(..)))
    }

    fn saying(said: String) -> Self {
        Self { said, ..Self::default() }
    }

    fn asking(tool: &str, said: String, awaited: Awaited) -> Self {
        Self { tool: Some(tool.into()), awaited: Some(awaited), ..Self::saying(said) }
    }
}

pub(super) struct Turn<'a> {
    pub(super) host: Host<'a>,
    pub(super) speaker: &'a Speaker,
    pub(super) tools: Tools,
    pub(super) words: &'a str,
    pub(super) heard: Heard,
    pub(super) is_plain_call: bool,
    pub(super) hints: Hints,
    pub(super) request: Request,
    pub(super) guesses: Guesses,
}

/// Whether a call has only asked a question, and has yet to do what it was for.
fn is_unfinished(call: &Call, awaited: Option<&Awaited>) -> bool {
    awaited.is_some()
        && draft::is_among_tools(
            "book_delivery erase_my_data log_dose parse_medication_schedule set_medication_schedule",
            &call.tool,
        )
}

impl Turn<'_> {
    pub(super) fn is_hers(&self) -> bool {
        self.speaker.standing.details.role == Role::Resident
    }

    fn t(&self) -> Words {
        Words(self.speaker.standing.details.language)
    }

    fn title(&self, draft: &Draft) -> String {
        let (t, tool) = (self.t(), &draft.call.tool);
        let own = t.request(&draft.label);
        let general = own.or_else(|| t.find(&format!("do-{tool}"), &self.speaker.standing.details.resident));
        general.unwrap_or_else(|| self.tools.find(tool).map_or("", |tool| calls::text(&tool["title"])).into())
    }

    fn barred(&self, call: &Call) -> Option<Outcome> {
        let is_barred = self.speaker.caller.may_be_a_visitor() && !visitor::may(call);
        is_barred.then(|| Outcome { tool: Some(call.tool.clone()), ..Outcome::saying(self.t().get("talk-not-here")) })
    }

    /// Says what a call would do, and waits for a yes.
    fn read_back(&self, draft: Draft) -> Outcome {
        let (t, me, tool) = (self.t(), &self.speaker.standing.details, draft.call.tool.clone());
        let everyone = (tool == "set_sharing" && draft.said.is_empty()).then(|| t.get("talk-everyone"));
        let details = Vec::from_iter(draft.said.iter().cloned().chain(everyone)).join(", ");
        let what = if details.is_empty() { self.title(&draft) } else { format!("{}: {details}", self.title(&draft)) };
        let is_their_own = self.is_hers() || draft.label == OWN_ABSENCE;
        let whose = if is_their_own { String::new() } else { t.with("talk-for", &me.resident) };
        let said = format!("{whose} {}", t.with("talk-sure", what)).trim().into();
        Outcome::asking(&tool, said, Awaited::Next(Next::Confirm(draft.call)))
    }

    async fn prepare(&self, conversation: &mut Conversation, draft: Draft) -> Result<Outcome, Error> {
        if let Some(outcome) = self.barred(&draft.call) {
            return Ok(outcome);
        }
        if let Some(question) = draft.question() {
            let answers = match question {
                "whom" => self.hints.names.members.join("|"),
                _ => self.t().find(&format!("answers-{question}"), "").unwrap_or_default(),
            };
            let asking = Outcome::asking(
                &draft.call.tool.clone(),
                self.t().get(&format!("ask-{question}")),
                Awaited::Detail(draft),
            );
            return Ok(Outcome { answers: answers.split_terminator('|').map(str::to_owned).collect(), ..asking });
        }
        if !self.tools.only_looks(&draft.call) && !undo::asks_for_itself(&draft.call) {
            return Ok(self.read_back(Draft { call: conversation.complete(draft.call), ..draft }));
        }
        let mut outcome = self.act(conversation, draft.call.clone()).await?;
        // A day that cannot be read is left out. The answer says which day it is about.
        if !outcome.ran && ["day", "date"].iter().any(|name| draft.call.arguments[name].is_string()) {
            outcome = self.act(conversation, Call::new(&draft.call.tool, json!({}))).await?;
        }
        if draft.label.ends_with("clock=true") {
            let time = self.t().clock(&self.speaker.standing.details.now);
            outcome.said = format!("{} {}", self.t().with("talk-time", time), outcome.said);
        }
        Ok(outcome)
    }

    fn offer(&self, drafts: Vec<Draft>) -> Outcome {
        let choices = drafts.iter().map(|draft| draft.call.tool.clone()).collect();
        let titled: Vec<_> = drafts.into_iter().map(|draft| (self.title(&draft), draft)).collect();
        let questions = titled.iter().map(|(title, _)| self.t().with("talk-choice", title));
        let said = Vec::from_iter([self.t().get("talk-unsure")].into_iter().chain(questions)).join(" ");
        Outcome { choices, awaited: Some(Awaited::Offer(titled)), ..Outcome::saying(said) }
    }

    /// Makes one call.
    async fn make(&self, conversation: &mut Conversation, call: &Call) -> Result<Outcome, Error> {
        if self.tools.find(&call.tool).is_none() {
            return Ok(Outcome::saying(self.t().get("talk-unknown")));
        }
        let result = self.host.toolbox.call(call).await?;
        let (told, details) = (calls::text(&result["content"][0]["text"]), &result["structuredContent"]);
        let outcome = Outcome { tool: Some(call.tool.clone()), ..Outcome::saying(told.into()) };
        if result["isError"] == true {
            return Ok(Outcome { awaited: after_refusal(call, told), ..outcome });
        }
        let (awaited, now) = (conversation.follow(call, details), self.host.engine.now());
        if self.tools.only_looks(call) {
            conversation.keep_look(call, thread::unspoken(details), now);
        } else {
            let after = self.speaker.access.hints().await?;
            conversation.undo.extend(undo::of(call, details, [&self.hints, &after], &self.speaker.standing.details));
        }
        let (uri, to_copy) =
            (result["_meta"]["ui"]["resourceUri"].as_str().map(str::to_owned), calls::to_copy(details));
        conversation.card = Some(Card { uri, to_copy, result });
        Ok(Outcome { ran: !is_unfinished(call, awaited.as_ref()), awaited, ..outcome })
    }

    async fn make_all(&self, conversation: &mut Conversation, all: &[Call]) -> Result<Outcome, Error> {
        let mut outcome = Outcome::default();
        for call in all {
            let next = self.make(conversation, call).await?;
            outcome = Outcome {
                said: format!("{} {}", outcome.said, next.said).trim().into(),
                ran: outcome.ran || next.ran,
                ..next
            };
        }
        Ok(outcome)
    }

    async fn act(&self, conversation: &mut Conversation, call: Call) -> Result<Outcome, Error> {
        let call = conversation.complete(call);
        if let Some(outcome) = self.barred(&call) {
            return Ok(outcome);
        }
        let is_a_change = !self.tools.only_looks(&call);
        if is_a_change {
            conversation.begin_change(self.host.engine.now());
        }
        let mut outcome = self.make_all(conversation, &draft::each(&call)).await?;
        let gives_way = || intents::route(self.words).is_some_and(|found| found.caution == Caution::YieldsIfRefused);
        if !outcome.ran
            && outcome.awaited.is_none()
            && self.sounds_like_trouble()
            && call.tool != HERSELF
            && gives_way()
        {
            return self.make(conversation, &self.as_reply()).await;
        }
        if is_a_change && !conversation.undo.is_empty() && outcome.awaited.is_none() {
            // A change of language has just been made, perhaps.
            let t = Words(self.speaker.access.standing().await?.details.language);
            (outcome.said, outcome.answers) =
                (format!("{} {}", outcome.said, t.get("talk-can-undo")), vec![t.get("talk-undo")]);
        }
        Ok(outcome)
    }

    async fn undo(&self, conversation: &mut Conversation) -> Result<Outcome, Error> {
        let all = conversation.take_undo(self.host.engine.now());
        if all.is_empty() {
            return Ok(Outcome::saying(self.t().get("talk-no-undo")));
        }
        let outcome = self.make_all(conversation, &all).await?;
        conversation.undo.clear();
        Ok(Outcome { awaited: None, ..outcome })
    }

    async fn more(&self, conversation: &mut Conversation) -> Result<Outcome, Error> {
        let last = conversation.last_look(self.host.engine.now()).cloned().unwrap_or_default();
        let rest: Vec<_> =
            conversation.unspoken.drain(..conversation.unspoken.len().min(thread::MOST_SPOKEN)).collect();
        if !rest.is_empty() {
            return Ok(Outcome {
                tool: Some(last.tool),
                ran: true,
                ..Outcome::saying(self.t().with("talk-rest", rest.join(", ")))
            });
        }
        match thread::next_look(&last) {
            Some(call) => self.act(conversation, call).await,
            None => Ok(Outcome::saying(self.t().get("talk-no-more"))),
        }
    }

    async fn carry_out(&self, conversation: &mut Conversation, step: Step) -> Result<Outcome, Error> {
        let (t, now) = (self.t(), self.host.engine.now());
        Ok(match step {
            Step::Call(call) => self.act(conversation, call).await?,
            Step::Prepare(draft) => self.prepare(conversation, draft).await?,
            Step::Offer(drafts) => self.offer(drafts),
            Step::OfferHelp => Outcome::asking(
                HELP,
                t.get(if self.is_hers() { "talk-need-help" } else { "talk-worry" }),
                Awaited::Next(Next::Confirm(Call::new(HELP, json!({ "words": self.words })))),
            ),
            Step::Say(sentence) => Outcome::saying(t.with(sentence, &self.speaker.standing.details.resident)),
            Step::Again => {
                let said = conversation.turns.last().map_or_else(|| t.get("talk-no-more"), |turn| turn.said.clone());
                Outcome { awaited: conversation.awaited(now).cloned(), ..Outcome::saying(said) }
            }
            Step::Undo => self.undo(conversation).await?,
            Step::More => self.more(conversation).await?,
        })
    }

    /// Whatever was made of them, words that sounded like a call for help end by saying how to make one.
    fn with_way_out(&self, mut outcome: Outcome) -> Outcome {
        let is_heard =
            outcome.tool.as_deref().is_none_or(|tool| [HERSELF, HELP].contains(&tool)) && outcome.choices.is_empty();
        if self.reading() == Some(Reading::Help) && !is_heard && self.guesses.odds_of_trouble() > FAR_FETCHED {
            outcome.said = format!("{} {}", self.t().get("talk-or-help"), outcome.said);
        }
        let (yes, no) = (self.t().get("talk-yes"), self.t().get("talk-no"));
        match &outcome.awaited {
            Some(Awaited::Next(Next::Confirm(_))) => outcome.answers = vec![yes, no],
            Some(Awaited::Next(Next::Choose(all))) => {
                outcome.answers = all.iter().map(|(label, _)| label.clone()).chain([no]).collect()
            }
            Some(Awaited::Offer(all)) => {
                outcome.answers = all.iter().map(|(title, _)| title.clone()).chain([no]).collect()
            }
            Some(Awaited::Detail(_) | Awaited::More(..)) => outcome.answers.push(no),
            None => {}
        }
        outcome
    }
}

pub(super) async fn take(
    host: Host<'_>,
    speaker: &Speaker,
    conversation: &mut Conversation,
    input: Input<'_>,
) -> Result<Outcome, Error> {
    let words = if let Input::Words(words) = input { words } else { "" };
    let (hints, tools, now) = (speaker.access.hints().await?, Tools(host.toolbox.tools().await?), host.engine.now());
    let (heard, request) =
        (Heard::words(intents::unaddressed(words)), Request::read(intents::unaddressed(words), &hints.names));
    let guesses =
        Guesses::of(&request, &hints, speaker.standing.details.role == Role::Resident, &conversation.offered(now));
    let is_plain_call = is_plain_call_for_help(words);
    let turn = Turn { host, speaker, tools, words, heard, is_plain_call, hints, request, guesses };
    conversation.card = None;
    let step = match input {
        Input::Words(_) => turn.decide(conversation).await?,
        Input::Button(label) => Step::Prepare(Draft::bare(label, &turn.tools)),
    };
    let outcome = turn.with_way_out(turn.carry_out(conversation, step).await?);
    conversation.wait_for(outcome.awaited.clone(), now);
    conversation.say(Some(words), outcome.said.clone());
    conversation.asked = speaker.access.standing().await?.check_in;
    Ok(outcome)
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
