//! From words to the next step.
//!
//! Invariant: words of trouble, and her answer to a check-in, reach the engine as she said them, less any request
//! beside a cry. What a model has chosen changes nothing until the speaker has heard it read back,
//! and has said yes.

use porchlight_engine::{Error, Heard, Reading, is_plain_call_for_help, requests::odds_of_trouble, words::is_among};
use serde_json::json;

use super::{
    conversation::{Answer, Conversation},
    draft::{Draft, is_among_tools, tool_of},
    guess::{HELP, HERSELF, NONE},
    intents::{self, Caution, Found},
    mood, thread,
    turn::Turn,
    undo,
};
use crate::calls::Call;

/// For a request to be taken in place of an answer to "How are you?", or of words that sound like trouble.
const VERY_SURE: f32 = 0.8;
/// Below these odds of trouble, frightening words are part of a request: "remind me about the falls clinic".
const NO_TROUBLE: f32 = 0.5;
/// The same, where both readers of replies hear a call for help.
const NO_CRY: f32 = 0.12;
/// The same, where she breaks off to call for help.
const NO_CRY_WITHIN: f32 = 0.005;
/// From these odds, the model bears out a call for help that the lexicon has no word for.
const A_CRY: f32 = 0.95;
/// Below these odds for its tool, a pattern has fitted by chance: "I took the bus".
const BY_CHANCE: f32 = 0.05;
/// The one change that a member makes by voice for themselves, and not for her.
pub(super) const OWN_ABSENCE: &str = "change_member as=own-absence";

pub(super) enum Step {
    Call(Call),
    /// Ask for what is missing, read it back if it changes anything, and wait for a yes.
    Prepare(Draft),
    Offer(Vec<Draft>),
    OfferHelp,
    Say(&'static str),
    Again,
    Undo,
    More,
}

/// Said to the host, words need not be about how she is.
fn overheard(words: &str) -> Call {
    Call::new(HERSELF, json!({ "reply": words, "overheard": true }))
}

/// A member's "I'm away until Friday" is about their own place on the ladder, and not about her watch.
fn own_absence(call: &Call) -> Option<Draft> {
    let for_days = call.arguments["hours"].as_f64().map(|hours| format!("in {} days", (hours / 24.0).ceil()));
    let until =
        call.arguments["until"].as_str().map(str::to_owned).or(for_days).filter(|_| call.tool == "pause_watch")?;
    Some(Draft::whole(OWN_ABSENCE, Call::new("change_member", json!({ "away_until": until })), None))
}

impl Turn<'_> {
    /// What her words say about her. `None` for a member's.
    pub(super) fn reading(&self) -> Option<Reading> {
        self.is_hers().then(|| self.heard.reading())
    }

    pub(super) fn sounds_like_trouble(&self) -> bool {
        matches!(self.reading(), Some(Reading::Help | Reading::Unwell))
    }

    fn is_waiting(&self) -> bool {
        self.speaker.standing.check_in.is_some()
    }

    fn cry_within(&self) -> Option<&str> {
        let reads_as_help = self.reading() == Some(Reading::Help);
        intents::afterthoughts(self.words).find(|part| reads_as_help && is_plain_call_for_help(part))
    }

    /// "Get an ambulance. Remind me to pay the gas." The longer sentence must not outweigh the shorter.
    fn sentence_that_cries(&self) -> Option<&str> {
        let sentences = Vec::from_iter(intents::sentences(self.words));
        if sentences.len() < 2 || self.is_waiting() || self.reading()? == Reading::Ok {
            return None;
        }
        let is_a_cry = |sentence: &&str| {
            let heard = Heard::words(sentence);
            let least = if heard.is_plain_call() { VERY_SURE } else { A_CRY };
            heard.names_danger() && odds_of_trouble(sentence) >= least
        };
        // One word alone may be an item of a list: "Shopping. Bleach."
        sentences.into_iter().filter(|sentence| sentence.contains(' ')).find(is_a_cry)
    }

    /// A call for help always wins, so the plainer it is, the surer the model must be that it is none.
    fn is_trouble(&self) -> bool {
        let odds = self.guesses.odds_of_trouble();
        if !self.sounds_like_trouble() {
            return false;
        }
        if self.is_waiting() || self.cry_within().is_some() && odds >= NO_CRY_WITHIN {
            return true;
        }
        let is_plain = self.is_plain_call && self.guesses.sure() != Some(NONE);
        odds >= if is_plain { NO_CRY } else { NO_TROUBLE }
    }

    pub(super) fn as_reply(&self) -> Call {
        // The request before a cry must not cast doubt on it.
        let is_in_doubt = !self.is_waiting() && (NO_TROUBLE..A_CRY).contains(&self.guesses.odds_of_trouble());
        overheard(self.cry_within().filter(|_| is_in_doubt).unwrap_or(self.words).trim())
    }

    /// The pattern that fits, unless her words are better taken as being about how she is, or as another request.
    fn route(&self) -> Option<Found> {
        let yields = self.sounds_like_trouble() || self.is_waiting() && self.reading() == Some(Reading::Ok);
        // "Remind me to call the doctor" is a request, unless she has just been asked how she is.
        let is_cry = self.reading() == Some(Reading::Help) && self.is_waiting()
            || self.is_trouble() && (self.cry_within().is_some() || self.guesses.odds_of_trouble() >= VERY_SURE);
        let is_by_chance = |found: &Found| {
            found.has_free_words
                && self.guesses.odds(found.tool).is_some_and(|odds| odds < BY_CHANCE)
                && self.guesses.sure().is_some()
        };
        intents::route(self.words).filter(|found| !is_by_chance(found)).filter(|found| match found.caution {
            Caution::Yields => !yields,
            Caution::Dictation => !(is_cry && (self.is_waiting() || self.cry_within().is_some())),
            Caution::YieldsIfRefused | Caution::None => !(is_cry && found.has_free_words),
        })
    }

    fn by_thread(&self, conversation: &Conversation) -> Option<Step> {
        let words = intents::bare(self.words).to_lowercase();
        let last = conversation.last_look(self.host.engine.now());
        match () {
            () if is_among("again", &words) => Some(Step::Again),
            () if is_among("undo", &words) => Some(Step::Undo),
            () if is_among("more", &words) && last.is_some() => Some(Step::More),
            () => thread::of_another_day(last?, &words).map(Step::Call),
        }
    }

    fn by_answer(&self, conversation: &Conversation, is_a_request: bool) -> Option<Step> {
        let is_a_cry = self.is_trouble() && (self.is_plain_call || self.guesses.odds_of_trouble() >= VERY_SURE);
        Some(
            match conversation.answer(self.words, &self.heard, !is_a_request && !is_a_cry, self.host.engine.now())? {
                Answer::Call(call) => Step::Call(call),
                Answer::Chosen(draft) => Step::Prepare(draft),
                Answer::Detail(draft) => Step::Prepare(draft.answered(self.words, &self.request, &self.tools)),
                Answer::No(sentence) => Step::Say(sentence),
            },
        )
    }

    async fn by_language_model(&self) -> Result<Option<Call>, Error> {
        let Some(model) = self.host.model else { return Ok(None) };
        if !self.speaker.access.clear_for_language_model().await? {
            return Ok(None);
        }
        let chosen = model.choose(self.words, &self.speaker.standing.details, &self.tools.0).await;
        Ok(chosen.filter(|call| self.tools.find(&call.tool).is_some()))
    }

    pub(super) async fn decide(&self, conversation: &Conversation) -> Result<Step, Error> {
        if self.is_hers() && self.heard.is_dictated() {
            return Ok(Step::Call(self.as_reply()));
        }
        if let Some(sentence) = self.sentence_that_cries() {
            return Ok(Step::Call(overheard(sentence)));
        }
        let found = self.route();
        let routed = found.as_ref().and_then(|found| Some(found.call(&self.tools.find(found.tool)?["inputSchema"])));
        let leaning = || self.by_answer(conversation, routed.is_some()).or_else(|| self.by_thread(conversation));
        if let Some(step) = leaning().filter(|_| !self.is_waiting()) {
            return Ok(step);
        }
        // It is no dose to tick off, and the lexicon does not know her medicines by name.
        let is_too_much = self.request.names_a_medicine() && mood::tells_of_too_much(self.words);
        if is_too_much
            && !self.is_waiting()
            && !mood::is_question(self.words)
            && found.as_ref().is_none_or(|found| found.caution != Caution::Dictation)
        {
            return Ok(if self.is_hers() && self.heard.names_danger() {
                Step::Call(self.as_reply())
            } else {
                Step::OfferHelp
            });
        }
        let is_vital = self.is_waiting()
            || self.sounds_like_trouble()
            || routed.as_ref().is_some_and(|call| [HERSELF, HELP].contains(&&*call.tool));
        let chosen = if is_vital { None } else { self.by_language_model().await? };
        match chosen.or(routed) {
            Some(call) if call.tool == HERSELF => Ok(Step::Call(self.as_reply())),
            // Her "false alarm" is an answer, and no member's account of one.
            Some(call) if self.is_hers() && call.arguments["outcome"].is_string() => Ok(self.by_her_words()),
            Some(call) => self.weigh(found.as_ref().filter(|found| found.tool == call.tool), call).await,
            None if self.is_hers() => Ok(self.by_her_words()),
            None if self.may_be_worried(conversation) => Ok(Step::OfferHelp),
            None => Ok(self.by_guess()),
        }
    }

    fn by_her_words(&self) -> Step {
        let is_a_request = |label: &str| ![NONE, HERSELF, HELP].contains(&label);
        let is_beside_the_question =
            self.reading() == Some(Reading::Unclear) && self.guesses.above(VERY_SURE).is_some_and(is_a_request);
        let says_she_is_fine = self.reading() == Some(Reading::Ok)
            && self.guesses.odds_of_trouble() >= NO_CRY
            && !self.guesses.sure().is_some_and(is_a_request);
        let is_of_herself = self.heard.decision().is_none()
            && self.guesses.sure().is_some_and(|label| [HERSELF, HELP].contains(&label));
        let odds_of_a_cry = self.guesses.odds(HELP).unwrap_or_default();
        match self.reading() {
            _ if self.is_waiting() || self.is_plain_call && self.is_trouble() => {}
            _ if self.is_plain_call && (self.guesses.sure().is_none() || self.guesses.odds_of_trouble() >= NO_CRY) => {
                return Step::OfferHelp;
            }
            Some(Reading::Help) if odds_of_a_cry >= A_CRY => {
                return Step::Call(Call::new(HELP, json!({ "words": self.words })));
            }
            Some(Reading::Unclear | Reading::Ok | Reading::Help)
                if odds_of_a_cry >= NO_TROUBLE && !self.heard.names_danger() =>
            {
                return Step::OfferHelp;
            }
            Some(Reading::Help) if !self.is_trouble() && self.guesses.sure().is_none() && odds_of_a_cry >= NO_CRY => {
                return Step::OfferHelp;
            }
            _ => {}
        }
        if self.is_trouble() || self.is_waiting() && !is_beside_the_question || says_she_is_fine || is_of_herself {
            return Step::Call(self.as_reply());
        }
        self.by_guess()
    }

    /// The offer of an alert stands until it has had a yes or a no.
    fn may_be_worried(&self, conversation: &Conversation) -> bool {
        let is_undecided = conversation.has_offered_help(self.host.engine.now()) && self.heard.reading() != Reading::Ok;
        // To "She is not answering", how her day looks is no answer.
        let is_another_matter =
            |label: &str| label != NONE && (tool_of(label) != "get_wellbeing_status" || mood::is_question(self.words));
        let is_ordinary = self.guesses.odds_of_trouble() < NO_CRY && self.guesses.sure().is_some_and(is_another_matter);
        let sounds_worried = intents::is_worry(self.words) || self.is_plain_call;
        is_undecided || sounds_worried && !is_ordinary || self.guesses.odds(HELP).is_some_and(|odds| odds > 0.3)
    }

    fn draft(&self, label: &str) -> Draft {
        Draft::of(label, self.words, &self.request, &self.hints, &self.tools)
    }

    fn by_guess(&self) -> Step {
        let is_offered = |label: &&str| self.tools.find(tool_of(label)).is_some();
        let Some(label) = self.guesses.sure() else {
            let drafts: Vec<_> = self.guesses.choices().filter(is_offered).map(|label| self.draft(label)).collect();
            return if drafts.is_empty() { Step::Say("talk-unknown") } else { Step::Offer(drafts) };
        };
        // "Stop warfarin for three days" must never stop the watch.
        let is_of_a_medicine = tool_of(label) == "pause_watch" && self.request.names_a_medicine();
        // Nor must "Anna is in Spain until Friday".
        let is_of_a_member = tool_of(label) == "pause_watch"
            && self.request.begins_with_a_member()
            && !mood::is_of_the_speaker(self.words);
        if is_of_a_medicine || is_of_a_member || label == HERSELF || !is_offered(&label) {
            return Step::Say("talk-unknown");
        }
        let draft = self.draft(label);
        if !self.is_hers() && draft.call.tool == "pause_watch" && mood::is_of_the_speaker(self.words) {
            return own_absence(&draft.call).map_or(Step::Say("talk-not-you"), Step::Prepare);
        }
        // "I took my pills?" asks whether she did.
        let asks_of_a_dose = is_among_tools("log_dose undo_dose", &draft.call.tool) && mood::is_question(self.words);
        mood::answer_to(&draft.call).filter(|_| asks_of_a_dose).map_or(Step::Prepare(draft), Step::Call)
    }

    /// Nothing is done that nobody asked for.
    async fn weigh(&self, found: Option<&Found>, call: Call) -> Result<Step, Error> {
        let only_looks = self.tools.only_looks(&call);
        let frame = found.map_or(self.words, |found| &found.frame);
        if !self.is_hers() && mood::is_about_the_member(frame, &call.tool, only_looks) {
            let otherwise = if call.tool == HELP { Step::OfferHelp } else { Step::Say("talk-not-you") };
            return Ok(own_absence(&call).map_or(otherwise, Step::Prepare));
        }
        if call.tool == HELP {
            return Ok(Step::Call(Call::new(HELP, json!({ "words": self.words }))));
        }
        if only_looks || undo::asks_for_itself(&call) {
            return Ok(Step::Call(call));
        }
        let draft = Draft::whole(found.map_or(&call.tool, |found| &found.label), call.clone(), found.map(Found::said));
        let is_dictation = found.is_some_and(|found| found.caution == Caution::Dictation);
        if !self.sounds_like_trouble() && !is_dictation && mood::is_question(self.words) {
            return Ok(mood::answer_to(&call).map_or(Step::Prepare(draft), Step::Call));
        }
        let Some(found) = found else { return Ok(Step::Prepare(draft)) };
        let is_doubted = found.has_free_words && self.guesses.odds(found.tool).is_some_and(|odds| odds < 0.5)
            || found.may_be_a_remark && !self.names_an_item(&call).await?;
        let runs = !is_doubted && undo::may_run_at_once(&call, &self.hints, &self.speaker.standing.details);
        Ok(match () {
            () if runs => Step::Call(call),
            // "I took too many pills".
            () if is_doubted && self.is_trouble() => Step::Call(self.as_reply()),
            () => Step::Prepare(draft),
        })
    }

    async fn names_an_item(&self, call: &Call) -> Result<bool, Error> {
        match call.arguments["name"].as_str().or(call.arguments["item"].as_str()) {
            Some(name) => self.speaker.access.knows_item(name).await,
            None => Ok(false),
        }
    }
}
