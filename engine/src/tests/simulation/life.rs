//! One random life: what she, her circle, the sensors, the channels and the clock do.

use ::time::{Duration, macros::date};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::{Value, json};

use super::promises::Witness;
use crate::{
    home::message::Topic,
    present::views::{AlertKind, AlertState, State},
    tests::{post, world::*},
    *,
};

const STEPS: usize = 130;

struct Life {
    world: World,
    dice: Xoshiro256PlusPlus,
    witness: Witness,
    sent: Vec<Report>,
    /// Letters with buttons, and alerts' ids, that are known to be over.
    old_letters: Vec<Letter>,
    old_ids: Vec<String>,
    new_letters: Vec<Letter>,
    is_blind: bool,
    /// The watch begins once a signal has shown what kind of sensor sent it.
    has_begun: bool,
}

impl Life {
    fn now(&self) -> Timestamp {
        self.world.engine.now()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.dice).unwrap()
    }

    /// The open alert about her. Promise 6: there is never more than one.
    async fn open_alert(&self) -> Option<views::Alert> {
        let mut alerts = self.world.as_("Tom").await.alerts().await.unwrap().details.alerts;
        alerts.retain(|alert| alert.kind == AlertKind::Wellbeing && alert.state != AlertState::Ended);
        assert!(alerts.len() <= 1, "promise 6: two alerts are open");
        alerts.pop()
    }

    /// What an answer could change. Reading it with a read-only token asks her nothing.
    async fn stakes(&self) -> Value {
        let caller = self.world.caller(&self.world.tokens["Rose"]).await.only_reading();
        let question = self.world.engine.enter(Some(&caller), None).await.unwrap().sensors().await.unwrap().check_in_id;
        json!([question, self.open_alert().await.map(|alert| (alert.id, alert.state))])
    }

    fn hear(&mut self, attempts: Vec<post::Attempt>) {
        for post::Attempt { letter, .. } in &attempts {
            println!("{} to {}: {}", self.world.zone.rfc3339(letter.at), letter.to, letter.text);
        }
        self.witness.sees(&attempts);
        let letters = attempts.into_iter().map(|attempt| attempt.letter);
        self.new_letters
            .extend(letters.filter(|letter| letter.message.about() != home::safety::about::About::Anything));
    }

    async fn signal(&mut self, late: i64) {
        let sensor = self.pick(&SENSORS).0;
        let mut report = reports(sensor, self.now() - Duration::minutes(late)).remove(0);
        report.dedupe_keys.push(self.sent.len().to_string());
        assert_eq!(
            self.world.engine.report(self.world.home, std::slice::from_ref(&report)).await.unwrap(),
            Intake::Stored
        );
        self.sent.push(report);
        (self.is_blind, self.has_begun) = (false, true);
    }

    async fn signal_again(&self) {
        if let Some(report) = self.sent.last().filter(|report| self.now() - report.occurred_at < Duration::days(3)) {
            let intake = self.world.engine.report(self.world.home, std::slice::from_ref(report)).await.unwrap();
            assert_eq!(intake, Intake::Duplicate, "promise 6: an acknowledged signal was forgotten");
        }
    }

    /// Promise 6: a node that starts afresh shows the same.
    async fn restart(&mut self) {
        let seen = async |world: &World| {
            let operator = world.operator().await;
            json!([
                operator.status().await.unwrap(),
                operator.alerts().await.unwrap(),
                operator.rhythm().await.unwrap(),
                operator.medications().await.unwrap(),
                operator.low_stock().await.unwrap()
            ])
        };
        self.world.wait(0).await;
        let before = seen(&self.world).await;
        self.world.restart().await;
        assert_eq!(seen(&self.world).await, before, "promise 6: it was not all on disk");
    }

    async fn outage(&mut self, minutes: i64) {
        self.world.clock.set(self.now() + Duration::minutes(minutes));
        self.witness.running_since = self.witness.elapsed(self.now());
        self.world.restart().await;
    }

    async fn set_back(&mut self, minutes: i64) {
        self.world.wait(0).await;
        self.hear(self.world.attempts().await);
        self.witness.set_back += Duration::minutes(minutes);
        self.world.set_back(minutes).await;
    }

    /// When "I will ask you again at 4:05 pm" is. Nobody here has quiet hours, so it is two or four hours away.
    fn promised_time(&self, said: &str) -> Option<Timestamp> {
        let (_, time) = said.split_once("ask you again at ")?;
        let time: WallTime = time[..time.find('m')? + 1].parse().unwrap();
        let at = [2, 4]
            .map(|hours| self.now() + Duration::hours(hours))
            .into_iter()
            .find(|&at| self.world.zone.time(at) == time);
        Some(at.expect("promise 9: she was told another time"))
    }

    async fn she_says(&mut self, words: &str, is_overheard: bool) {
        let (rose, alert) = (self.world.as_("Rose").await, self.open_alert().await);
        let said = if is_overheard { rose.remark(words).await } else { rose.answer(words).await }.unwrap();
        let (now, attempts) = (self.now(), self.world.attempts().await);
        println!("{} she says {words:?}: {}", self.world.zone.rfc3339(now), said.summary);
        let is_cry = ["help me", "I fell"].contains(&words);
        assert!(!is_cry || said.details.understood_as == Reading::Help, "promise 3: {words} was not heard");
        match said.details.understood_as {
            Reading::Help => {
                self.witness.help_is_called(now, &attempts, alert.is_some());
                assert!(said.summary.contains("call 999"), "promise 8: {}", said.summary);
            }
            Reading::Ok => {
                let tells_nobody = said.summary.contains("Nobody else will be told");
                let mut new = attempts.iter().map(|attempt| &attempt.letter).filter(|letter| letter.to != "Rose");
                assert!(!tells_nobody || new.next().is_none(), "promise 1: her fine was passed on");
                self.witness.she_is_fine();
            }
            _ if said.details.expects_reply || said.summary.contains("still did not understand") => {
                self.witness.she_is_asked_aloud(now)
            }
            _ => {}
        }
        if said.details.understood_as == Reading::Unwell
            && let Some(at) = self.promised_time(&said.summary)
        {
            self.witness.she_is_promised_a_question(at);
        }
        self.hear(attempts);
        if said.details.understood_as == Reading::Ok {
            self.old_letters.append(&mut self.new_letters);
        }
        if words == "okay thank you" && alert.is_some() {
            assert!(self.open_alert().await.is_some(), "promise 10: courtesy ended an alert");
        }
        self.old_ids.extend(alert.map(|alert| alert.id).filter(|_| said.details.understood_as == Reading::Ok));
    }

    async fn she_calls_for_help(&mut self) {
        for _ in 0..self.dice.random_range(1..=3) {
            let (words, minutes) = (self.pick(&["help me", "I fell"]), self.pick(&[0, 1, 3, 4]));
            self.she_says(words, minutes == 1).await;
            self.world.wait(minutes).await;
            self.hear(self.world.attempts().await);
        }
    }

    async fn she_is_unwell(&mut self) {
        self.she_says("I feel sick", false).await;
        let answer = self.pick(&["yes", "no"]);
        self.she_says(answer, false).await;
    }

    /// She uses a tool, and hears any question that is waiting.
    fn she_gets<T>(&mut self, result: Result<Disclosure<T>, Error>) {
        if result.is_ok_and(|disclosure| disclosure.check_in.is_some()) {
            self.witness.she_is_asked_aloud(self.now());
        }
    }

    async fn anna_raises_an_alert(&mut self) {
        let was_open = self.open_alert().await.is_some();
        self.world.as_("Anna").await.request_help(None).await.unwrap();
        let attempts = self.world.attempts().await;
        self.witness.help_is_called(self.now(), &attempts, was_open);
        self.hear(attempts);
    }

    async fn someone_takes_it_on(&mut self, reached: bool) {
        let Some(alert) = self.open_alert().await else { return };
        let is_fresh = |letter: &&Letter| self.now() - letter.at < Duration::hours(8);
        let is_for_it = |letter: &&Letter| matches!(letter.message.topic, Topic::Alert { .. });
        match self.new_letters.iter().rfind(is_for_it).filter(is_fresh) {
            Some(letter) => {
                self.witness.has_answered(letter);
                self.world.answers(letter, if reached { "2" } else { "1" }).await;
            }
            None => drop(self.world.as_("Anna").await.acknowledge_alert(Some(&alert.id), reached).await.unwrap()),
        }
        self.witness.the_alert_is_taken();
        self.old_ids.extend(reached.then_some(alert.id));
    }

    /// Promise 10.
    async fn someone_answers_what_is_over(&mut self) {
        let before = self.stakes().await;
        let last = self.old_letters.iter().rev().filter(|letter| !letter.buttons.is_empty()).take(6);
        for letter in last {
            let reply = if letter.to == "Rose" { "1" } else { "2" };
            let said = self.world.engine.redeem(letter.ticket.as_ref().unwrap(), Some(reply)).await;
            assert!(said.is_ok() || matches!(said, Err(Error::Refused(_))));
        }
        if let Some(id) = self.old_ids.last() {
            let taken = self.world.as_("Anna").await.acknowledge_alert(Some(id), true).await;
            assert!(taken.is_err(), "promise 10: an old alert's id was taken");
        }
        assert_eq!(self.stakes().await, before, "promise 10: a stale answer changed something");
    }

    async fn go_blind(&mut self) {
        self.world.wait(1).await;
        self.world.reports(&SENSORS.map(|(device, _)| device), Observation::Offline).await;
        self.is_blind = true;
    }

    /// Promise 6, for "at least once".
    async fn mend_everything(&mut self) {
        self.world.post.mend();
        self.world.reports(&SENSORS.map(|(device, _)| device), Observation::Online).await;
        self.is_blind = false;
        let Some(alert) = self.open_alert().await.filter(|alert| alert.state == AlertState::Open) else { return };
        self.world.wait(31).await;
        let alerts = self.world.as_("Tom").await.alerts().await.unwrap().details.alerts;
        let later = alerts.iter().find(|one| one.id == alert.id).unwrap();
        let has_arrived =
            later.state == AlertState::Ended || later.contacted.iter().any(|one| one.delivered == Some(true));
        assert!(has_arrived, "promise 6: an alert was never delivered");
    }

    fn break_a_channel(&mut self) {
        let addresses = self.pick(&[&["Rose"][..], &["Tom"], &["Anna", "Tom"], &["Rose", "Anna", "Tom"]]);
        let outcome = self.pick(&[post::busy, post::broken, post::ringing])();
        self.world.post.set(addresses, outcome);
    }

    async fn step(&mut self) {
        let (choice, minutes) = (self.dice.random_range(0..100), self.dice.random_range(1..240));
        let name = ["Rose", "Anna"][minutes as usize % 2];
        println!("{} step {choice}, {minutes}", self.world.zone.rfc3339(self.now()));
        match choice {
            0..16 => return self.world.wait(minutes / 8).await,
            16..26 => return self.world.wait(minutes * 4).await,
            26..29 => return self.restart().await,
            29..31 => return self.signal_again().await,
            31..37 => return self.someone_answers_what_is_over().await,
            37..41 => return self.break_a_channel(),
            41..43 => {
                let logged = self.world.as_(name).await.log_dose(&DoseReport::default()).await;
                self.she_gets(logged);
            }
            43 => self.she_gets(self.world.as_("Rose").await.snooze_dose(None).await),
            44 => self.she_says(DOUBTFUL, true).await,
            45..58 => self.signal(0).await,
            58..61 => self.signal(minutes).await,
            61..70 => {
                let words = self.pick(&["I'm fine", "I'm fine", "okay thank you", "I feel sick", "what", "yes", "no"]);
                self.she_says(words, false).await;
            }
            70..73 => self.she_is_unwell().await,
            73..77 => self.she_calls_for_help().await,
            77 => self.anna_raises_an_alert().await,
            78..85 => self.someone_takes_it_on(minutes % 3 > 0).await,
            85..89 => self.she_gets(self.world.as_(name).await.pause(minutes as f64 / 60.0, false).await),
            89..91 => self.outage(minutes).await,
            91..93 => self.set_back(minutes + 3).await,
            93..95 => self.go_blind().await,
            _ => self.mend_everything().await,
        }
        self.witness.undisturbed_since = self.witness.elapsed(self.now() + Duration::hours(4));
    }

    async fn check(&mut self) {
        self.hear(self.world.attempts().await);
        let is_seen = self.has_begun && !self.is_blind;
        self.witness.nothing_is_overdue(self.now(), is_seen);
        let state = self.world.state().await;
        let passes_for_safe = matches!(state, State::Usual | State::Away | State::WorthNoting);
        assert!(is_seen || !passes_for_safe, "promise 2: an unseen home is {state:?}");
    }
}

pub(super) async fn live(seed: u64) {
    let days = seed as i64 % 3 * 5;
    let world = World::with(days, date!(2026 - 10 - 22), json!({ "pets": seed % 4 == 3 })).await;
    if seed % 2 == 1 {
        world.takes(json!([{ "name": "metformin", "times": ["08:00", "20:00"] }])).await;
        world.as_("Rose").await.add_item(&from(json!({ "name": "metformin", "quantity": 16 }))).await.unwrap();
    }
    let seal = world.engine.seal_of(world.home).await.unwrap().unwrap();
    *world.post.witness.lock() = Some((world.storage.clone(), seal));
    let mut life = Life {
        witness: Witness::default(),
        world,
        dice: Xoshiro256PlusPlus::seed_from_u64(seed),
        sent: Vec::new(),
        old_letters: Vec::new(),
        old_ids: Vec::new(),
        new_letters: Vec::new(),
        is_blind: false,
        has_begun: days > 0,
    };
    life.witness.undisturbed_since = life.now();
    for _ in 0..STEPS {
        life.step().await;
        life.check().await;
    }
}
