//! The promises, stated from outside. All times here are elapsed ones, whatever the clock has done.

use std::collections::{BTreeMap, HashMap, HashSet};

use ::time::Duration;

use crate::{
    home::{message::Topic, safety::about::About},
    tests::post::Attempt,
    *,
};

/// From a question's last ask to its alert: her 15 minutes, twice if the second ask never left.
const LAST_ASK_TO_ALERT: Duration = Duration::minutes(31);
const FIRST_ASK_TO_ALERT: Duration = Duration::minutes(61);
const LONGEST_SILENCE: Duration = Duration::hours(26);
const REASONS: [&str; 8] = [
    "asked for help",
    "she fell",
    "No movement",
    "No door",
    "no sign of her",
    "unwell",
    "might need help",
    "not logged",
];
const MORE_REASONS: [&str; 5] = ["outside", "been out", "went out", "not been up", "is worried"];

/// What an onlooker has seen so far.
#[derive(Default)]
pub(super) struct Witness {
    /// How far the clock has been set back in all.
    pub(super) set_back: Duration,
    /// No deadline is held against the engine for a time at which it was not running.
    pub(super) running_since: Timestamp,
    /// The last time at which anything happened that may put a question off.
    pub(super) undisturbed_since: Timestamp,
    last_asked: Option<Timestamp>,
    last_reached: Option<Timestamp>,
    /// When someone last called for help, and when such a call last sent something.
    called_at: Option<Timestamp>,
    call_sent_at: Option<Timestamp>,
    /// By when she must hear that an alert has reached someone, or that it has not.
    report_by: Option<Timestamp>,
    promised_question: Option<Timestamp>,
    alerts_seen: Vec<About>,
    /// Who has had each alert.
    reached: HashMap<String, HashSet<String>>,
    delivered: HashSet<String>,
    doses_told: BTreeMap<home::daily::medicines::Slot, String>,
}

impl Witness {
    pub(super) fn elapsed(&self, at: Timestamp) -> Timestamp {
        at + self.set_back
    }

    fn is_within(&self, length: Duration, then: Option<Timestamp>, now: Timestamp) -> bool {
        then.is_some_and(|then| now - then.max(self.running_since) <= length)
    }

    pub(super) fn she_is_asked_aloud(&mut self, now: Timestamp) {
        (self.last_asked, self.last_reached) = (Some(self.elapsed(now)), Some(self.elapsed(now)));
    }

    pub(super) fn she_is_promised_a_question(&mut self, at: Timestamp) {
        self.promised_question = Some(self.elapsed(at));
    }

    pub(super) fn she_is_fine(&mut self) {
        (self.last_asked, self.last_reached, self.promised_question, self.report_by) = (None, None, None, None);
    }

    pub(super) fn the_alert_is_taken(&mut self) {
        self.report_by = None;
    }

    /// Promise 3. `attempts` are those that followed the call at once.
    pub(super) fn help_is_called(&mut self, now: Timestamp, attempts: &[Attempt], is_open_already: bool) {
        let now = self.elapsed(now);
        let has_gone_out =
            attempts.iter().any(|one| one.letter.kind == Sending::Alert && one.letter.loudness == Loudness::Urgent);
        let is_repeat = is_open_already && self.call_sent_at.is_some_and(|at| now - at < Duration::minutes(2));
        assert!(has_gone_out || is_repeat, "promise 3: a call for help sent nothing");
        self.called_at = Some(now);
        if has_gone_out {
            (self.call_sent_at, self.report_by) = (Some(now), Some(now + Duration::minutes(2)));
        }
    }

    pub(super) fn sees(&mut self, attempts: &[Attempt]) {
        // Letters of one instant come in no order, so who has been reached is noted first.
        for batch in attempts.chunk_by(|one, other| one.letter.at == other.letter.at) {
            batch.iter().for_each(|attempt| self.note_delivery(attempt));
            batch.iter().for_each(|attempt| self.judge(attempt));
        }
    }

    fn note_delivery(&mut self, Attempt { letter, is_delivered, .. }: &Attempt) {
        if *is_delivered && letter.kind == Sending::Alert {
            self.reached.entry(format!("{:?}", letter.message.about())).or_default().insert(letter.to.clone());
        }
    }

    /// They have answered it, so it has reached them.
    pub(super) fn has_answered(&mut self, letter: &Letter) {
        self.reached.entry(format!("{:?}", letter.message.about())).or_default().insert(letter.to.clone());
    }

    fn judge(&mut self, attempt: &Attempt) {
        let (letter, at) = (&attempt.letter, self.elapsed(attempt.letter.at));
        let is_new_alert =
            matches!(letter.message.topic, Topic::Alert { .. }) && !self.alerts_seen.contains(&letter.message.about());
        self.she_is_asked_first(letter, at, is_new_alert);
        self.silence_is_told_truly(letter, at, is_new_alert);
        reasons_are_given_and_allowed(letter);
        assert!(attempt.was_audited, "promise 5: it left before it was in her log: {letter:?}");
        self.nothing_is_told_twice(attempt);
        urgent_messages_give_the_number(letter);
        self.she_is_told_the_truth(letter, at);

        if is_new_alert {
            self.alerts_seen.push(letter.message.about());
        }
        if letter.kind == Sending::CheckIn {
            self.last_asked = Some(at);
            self.last_reached = if attempt.is_delivered { Some(at) } else { self.last_reached };
        }
        if matches!(letter.message.topic, Topic::Ask { .. } | Topic::Alert { .. }) {
            self.undisturbed_since = self.undisturbed_since.max(at);
        }
    }

    /// Promise 1.
    fn she_is_asked_first(&self, letter: &Letter, at: Timestamp, is_new_alert: bool) {
        let may_skip_the_question = self.called_at == Some(at);
        let was_asked = self.is_within(LAST_ASK_TO_ALERT, self.last_asked, at);
        assert!(!is_new_alert || may_skip_the_question || was_asked, "promise 1: she was not asked first: {letter:?}");
        let tells_of_asking =
            letter.kind == Sending::CheckIn || letter.kind != Sending::Alert && letter.text.contains("was asked");
        assert!(letter.to == "Rose" || !tells_of_asking, "promise 1: a member heard of a question: {letter:?}");
    }

    /// Promise 2, for a question that did not reach her.
    fn silence_is_told_truly(&self, letter: &Letter, at: Timestamp, is_new_alert: bool) {
        let blames_her = is_new_alert && letter.text.contains("did not answer");
        let was_reached = self.is_within(FIRST_ASK_TO_ALERT, self.last_reached, at);
        assert!(!blames_her || was_reached, "promise 2: no question reached her: {letter:?}");
    }

    /// Promise 6, for "exactly once".
    fn nothing_is_told_twice(&mut self, Attempt { letter, is_delivered, .. }: &Attempt) {
        assert!(!is_delivered || self.delivered.insert(letter.id.clone()), "promise 6: delivered twice: {letter:?}");
        let Topic::DosesMissed(slots) = &letter.message.topic else { return };
        for slot in slots {
            let first = self.doses_told.entry(*slot).or_insert(letter.id.clone());
            assert_eq!(*first, letter.id, "promise 6: a dose was missed twice: {letter:?}");
        }
    }

    /// Promise 9.
    fn she_is_told_the_truth(&mut self, letter: &Letter, at: Timestamp) {
        if letter.to != "Rose" {
            return;
        }
        if let Some((_, names)) = letter.text.split_once("has gone through to ") {
            let reached = self.reached.get(&format!("{:?}", letter.message.about()));
            let is_true = |name: &str| reached.is_some_and(|all| all.contains(name));
            let mut names = names.split('.').next().unwrap().split(" and ");
            assert!(names.all(is_true), "promise 9: it has not gone through: {letter:?}");
        }
        if letter.text.contains("gone through to") || letter.text.contains("could not reach anyone") {
            self.is_kept(self.report_by, at, "word of her alert");
            self.report_by = None;
        }
        // Any question will do that is open at the promised time.
        if letter.kind == Sending::CheckIn && self.promised_question.is_some_and(|promised| promised <= at) {
            self.is_kept(self.promised_question.map(|promised| promised + LAST_ASK_TO_ALERT), at, "the question");
            self.promised_question = None;
        }
    }

    fn is_kept(&self, deadline: Option<Timestamp>, now: Timestamp, what: &str) {
        let is_late = deadline.is_some_and(|deadline| now > deadline && now - self.running_since > LAST_ASK_TO_ALERT);
        assert!(!is_late, "promise 9: {what} did not come in time");
    }

    /// Promises 2 and 9, for what should have come by now.
    pub(super) fn nothing_is_overdue(&self, now: Timestamp, is_watched: bool) {
        let now = self.elapsed(now);
        self.is_kept(self.report_by, now, "word of her alert");
        self.is_kept(self.promised_question.map(|promised| promised + FIRST_ASK_TO_ALERT), now, "the question");
        let silence = now - self.undisturbed_since;
        assert!(!is_watched || silence <= LONGEST_SILENCE, "promise 2: nobody was asked for {silence}");
    }
}

/// Promise 4. Nobody here may see rooms, and Tom may see neither times nor medicines.
fn reasons_are_given_and_allowed(letter: &Letter) {
    let has = |words: &[&str]| words.iter().any(|words| letter.text.contains(words));
    assert!(letter.kind != Sending::Alert || has(&REASONS) || has(&MORE_REASONS), "promise 4: no reason: {letter:?}");
    assert!(letter.to == "Rose" || !has(&["bedroom", "bathroom", "living"]), "promise 4: a room: {letter:?}");
    assert!(letter.to != "Tom" || !has(&["metformin", "movement since"]), "promise 4: too much for Tom: {letter:?}");
}

/// Promise 8.
fn urgent_messages_give_the_number(letter: &Letter) {
    let is_urgent = letter.loudness == Loudness::Urgent && letter.kind != Sending::CheckIn;
    assert!(!is_urgent || letter.text.contains("call 999"), "promise 8: no emergency number: {letter:?}");
}
