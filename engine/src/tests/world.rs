//! A home in London on a real store, with a clock that is moved by hand.
//!
//! Rose lives there. Anna is family, sees her rhythm and is contacted first. Tom is a helper with a key.

use std::{collections::HashMap, sync::Arc};

use ::time::{Date, Duration, Time, macros::date};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::post::{Attempt, Post};
use crate::*;

pub(super) const SENSORS: [(&str, &str); 8] = [
    ("bedroom", "bedroom"),
    ("bathroom", "bathroom"),
    ("kitchen", "kitchen"),
    ("living", "living"),
    ("hall", "hall"),
    ("front", "front_door"),
    ("back", "back_door"),
    ("fridge", "kitchen"),
];

pub(super) fn from<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

pub(super) fn refused<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    match result {
        Err(Error::Refused(sentence)) => sentence,
        other => panic!("not refused: {other:?}"),
    }
}

pub(super) struct World {
    pub(super) folder: tempfile::TempDir,
    pub(super) storage: Storage,
    pub(super) clock: Clock,
    pub(super) engine: Engine,
    pub(super) post: Arc<Post>,
    pub(super) home: HomeId,
    pub(super) zone: Zone,
    pub(super) tokens: HashMap<&'static str, String>,
}

/// Minutes after midnight, and the sensor, through an ordinary day with a nap and a trip in the night.
pub(super) fn routine(day: i64) -> Vec<(i64, &'static str)> {
    let mut minutes = vec![(430, "bedroom"), (435, "bathroom"), (445, "hall"), (447, "kitchen"), (450, "fridge")];
    let awake = (465..1310).step_by(17).filter(|minute| !(595..690).contains(minute) && !(820..900).contains(minute));
    minutes.extend(awake.zip(["kitchen", "living", "hall", "living", "bathroom", "living"].into_iter().cycle()));
    minutes.extend([
        (599, "hall"),
        (600, "front"),
        (680, "front"),
        (681, "hall"),
        (750, "fridge"),
        (818, "living"),
        (1080, "fridge"),
    ]);
    minutes.extend([(1315, "bathroom"), (1325, "bedroom"), (1619, "bedroom"), (1620, "bathroom"), (1625, "bedroom")]);
    minutes.sort();
    minutes.into_iter().map(|(minute, sensor)| (minute + day * 7 % 15 - 7, sensor)).collect()
}

pub(super) fn reports(sensor: &str, at: Timestamp) -> Vec<Report> {
    match sensor {
        "front" | "back" | "fridge" => vec![
            Report::new(sensor, Observation::Opened, at - Duration::seconds(5)),
            Report::new(sensor, Observation::Closed, at),
        ],
        _ => vec![Report::new(sensor, Observation::Motion, at)],
    }
}

async fn open(storage: &Storage, clock: &Clock, post: &Arc<Post>) -> Engine {
    let kinds = [
        ChannelKind::Ntfy,
        ChannelKind::Call,
        ChannelKind::Sms,
        ChannelKind::Echo,
        ChannelKind::Satellite,
        ChannelKind::Email,
        ChannelKind::Speaker,
        ChannelKind::App,
        ChannelKind::Telegram,
    ];
    Engine::open(storage.clone(), clock.clone(), kinds.map(|kind| (kind, post.clone() as Arc<dyn Courier>)).into())
        .await
        .unwrap()
}

impl World {
    /// At 06:00 on a Tuesday, after 16 ordinary days.
    pub(super) async fn learned() -> Self {
        Self::with(16, date!(2026 - 11 - 17), json!({})).await
    }

    /// At 06:00 on `today`, after that many ordinary days.
    pub(super) async fn with(days: i64, today: Date, settings: Value) -> Self {
        let (folder, zone) = (tempfile::tempdir().unwrap(), "Europe/London".parse::<Zone>().unwrap());
        let at =
            |day: i64, minute: i64| zone.resolve(today.midnight() + Duration::days(day) + Duration::minutes(minute));
        let (storage, clock, post) =
            (Storage::folder(folder.path()).unwrap(), Clock::by_hand(at(-days, 360)), Arc::default());
        let engine = open(&storage, &clock, &post).await;
        engine.pulse().await.unwrap();
        let mut new = NewHome::new("Rose");
        new.settings = from(
            json!({ "time_zone": "Europe/London", "address": "4 Elm Road", "emergency_number": "999", "entry_note": "Lockbox 1234" }),
        );
        let operator = engine.create_home(None, &new).await.unwrap();
        operator.change_settings(&from(settings)).await.unwrap();
        operator.add_member(&from(json!({ "name": "Anna", "role": "family", "level": "rhythm" }))).await.unwrap();
        operator.add_member(&from(json!({ "name": "Tom", "role": "helper" }))).await.unwrap();
        operator.change_member(&from(json!({ "member": "Tom", "keyholder": true }))).await.unwrap();
        let mut tokens = HashMap::new();
        for name in ["Rose", "Anna", "Tom"] {
            operator.set_channels(Some(name), &[from(json!({ "kind": "ntfy", "address": name }))]).await.unwrap();
            tokens.insert(name, operator.issue_token(name, false).await.unwrap());
        }
        let sensor = |(device, room): (&str, &str)| NewSensor {
            room: Some(room.into()),
            ..NewSensor::new(device, SensorKind::Unknown, format!("{device} sensor"))
        };
        engine.discover(operator.home(), &SENSORS.map(sensor)).await.unwrap();
        for day in -days..0 {
            let signals: Vec<_> =
                routine(-day).into_iter().flat_map(|(minute, sensor)| reports(sensor, at(day, minute))).collect();
            engine.skip_to(signals.last().unwrap().occurred_at).await.unwrap();
            engine.report(operator.home(), &signals).await.unwrap();
            engine.pass(at(day + 1, 360) - engine.now()).await.unwrap();
        }
        let world = Self { folder, storage, clock, engine, post, home: operator.home(), zone, tokens };
        world.letters().await;
        world
    }

    /// On its first morning, with nothing learned.
    pub(super) async fn new() -> Self {
        Self::with(0, date!(2026 - 11 - 17), json!({})).await
    }

    /// On Saturday 26 December 2026, with the watch paused, so that only her everyday things send anything.
    pub(super) async fn at_christmas() -> Self {
        let world = Self::with(0, date!(2026 - 12 - 26), json!({})).await;
        world.as_("Rose").await.pause(21.0 * 24.0, false).await.unwrap();
        world.letters().await;
        world
    }

    /// Forgets all that is in memory.
    pub(super) async fn restart(&mut self) {
        self.engine.finish_sending().await;
        self.engine = self.another_node().await;
        self.engine.tick().await.unwrap();
    }

    /// Stops, has something happen to the data folder or the clock, and starts as `serve` does.
    pub(super) async fn reboot(&mut self, meanwhile: impl FnOnce(&std::path::Path, &Clock)) {
        self.letters().await;
        let (spare, data) = (tempfile::tempdir().unwrap(), self.folder.path().to_owned());
        let clock = Clock::by_hand(self.engine.now());
        (self.storage, self.clock) = (Storage::folder(spare.path()).unwrap(), clock);
        self.engine = self.another_node().await;
        tokio::task::yield_now().await;
        meanwhile(&data, &self.clock);
        self.storage = Storage::folder(&data).unwrap().mended(&data, &data.join("saved.keys")).await.unwrap();
        self.restart().await;
    }

    pub(super) async fn another_node(&self) -> Engine {
        open(&self.storage, &self.clock, &self.post).await
    }

    pub(super) async fn caller(&self, token: &str) -> Caller {
        let Some(Bearer::Person(caller)) = self.engine.authenticate(token).await.unwrap() else {
            panic!("the token does not work")
        };
        caller
    }

    pub(super) async fn as_(&self, name: &str) -> Access {
        self.engine.enter(Some(&self.caller(&self.tokens[name]).await), None).await.unwrap()
    }

    pub(super) async fn operator(&self) -> Access {
        self.engine.enter(None, Some(&self.home.to_string())).await.unwrap()
    }

    pub(super) async fn channels(&self, name: &str, channels: Value) {
        self.operator().await.set_channels(Some(name), &from::<Vec<_>>(channels)).await.unwrap();
    }

    /// When the clock next shows `time`, such as "07:30".
    pub(super) fn next(&self, time: &str) -> Timestamp {
        let (now, time) = (
            self.zone.local(self.engine.now()),
            Time::from_hms(time[..2].parse().unwrap(), time[3..].parse().unwrap(), 0).unwrap(),
        );
        self.zone.resolve((now.date() + Duration::days((time < now.time()).into())).with_time(time))
    }

    pub(super) fn time(&self, at: Timestamp) -> String {
        self.zone.rfc3339(at)[11..16].to_owned()
    }

    pub(super) async fn wait(&self, minutes: i64) {
        self.engine.pass(Duration::minutes(minutes)).await.unwrap();
    }

    pub(super) async fn until(&self, time: &str) {
        self.engine.pass(self.next(time) - self.engine.now()).await.unwrap();
    }

    pub(super) async fn moves(&self, sensors: &[&str]) {
        for sensor in sensors {
            self.engine.pass(Duration::seconds(10)).await.unwrap();
            self.engine.report(self.home, &reports(sensor, self.engine.now())).await.unwrap();
        }
    }

    pub(super) async fn reports(&self, sensors: &[&str], observation: Observation) {
        let reports: Vec<_> =
            sensors.iter().map(|sensor| Report::new(*sensor, observation, self.engine.now())).collect();
        self.engine.report(self.home, &reports).await.unwrap();
    }

    /// Adds a sensor named as its device is.
    pub(super) async fn fits(&self, device: &str, kind: SensorKind, room: Option<&str>) {
        let sensor = NewSensor { room: room.map(Into::into), is_certain: true, ..NewSensor::new(device, kind, device) };
        self.engine.discover(self.home, &[sensor]).await.unwrap();
    }

    pub(super) async fn sets_up(&self, setup: Value) {
        self.as_("Rose").await.set_up_sensor(&from(setup)).await.unwrap();
    }

    pub(super) async fn sounds_as(&self, device: &str, hazard: Hazard, form: Form) {
        let report =
            Report { hazard: Some(hazard), form, ..Report::new(device, Observation::Hazard, self.engine.now()) };
        self.engine.report(self.home, &[report]).await.unwrap();
    }

    pub(super) async fn sounds(&self, device: &str, hazard: Hazard) {
        self.sounds_as(device, hazard, Form::Event).await;
    }

    /// Lives the ordinary day until `time`, as far as the sensors that are `working` show it.
    pub(super) async fn lives_until_seen_by(&self, time: &str, working: impl Fn(&str) -> bool) {
        let (start, end) = (self.engine.now(), self.next(time));
        for day in -1..=1 {
            let midnight = self.zone.local(start).date().midnight() + Duration::days(day);
            for (minute, sensor) in routine(1) {
                let at = self.zone.resolve(midnight + Duration::minutes(minute));
                if start < at && at <= end && working(sensor) {
                    self.engine.pass(at - self.engine.now()).await.unwrap();
                    self.engine.report(self.home, &reports(sensor, at)).await.unwrap();
                }
            }
        }
        self.engine.pass(end - self.engine.now()).await.unwrap();
    }

    pub(super) async fn lives_until(&self, time: &str) {
        self.lives_until_seen_by(time, |_| true).await;
    }

    /// What has been sent since the last look.
    pub(super) async fn letters(&self) -> Vec<Letter> {
        self.attempts().await.into_iter().map(|attempt| attempt.letter).collect()
    }

    /// The same, with what became of each.
    pub(super) async fn attempts(&self) -> Vec<Attempt> {
        self.engine.drain().await.unwrap();
        let mut attempts = self.post.take();
        attempts.sort_by_key(|Attempt { letter, .. }| (letter.at, letter.to.clone(), letter.channel.kind));
        attempts
    }

    /// The same, as "Anna Alert".
    pub(super) async fn heard(&self) -> Vec<String> {
        who(&self.letters().await)
    }

    /// Waits, for two days at most, until someone is sent something.
    pub(super) async fn next_letters(&self) -> Vec<Letter> {
        let deadline = self.engine.now() + Duration::days(2);
        loop {
            let letters = self.letters().await;
            if !letters.is_empty() {
                return letters;
            }
            let next = self
                .storage
                .store
                .next_due()
                .await
                .unwrap()
                .filter(|due| *due < deadline)
                .expect("nobody was sent anything");
            self.engine.pass((next - self.engine.now()).max(Duration::SECOND)).await.unwrap();
        }
    }

    /// Waits for the next message, which must be a check-in and go to her alone.
    pub(super) async fn asked(&self) -> Letter {
        let mut letters = self.next_letters().await;
        assert_eq!(who(&letters), ["Rose CheckIn"], "{letters:#?}");
        letters.remove(0)
    }

    /// Lets the next check-in go unanswered, and gives Anna's alert.
    pub(super) async fn alerted(&self) -> Letter {
        self.asked().await;
        self.wait(30).await;
        self.letters().await.into_iter().find(|letter| letter.kind == Sending::Alert).expect("nobody was alerted")
    }

    pub(super) async fn says(&self, words: &str) -> Disclosure<views::Answer> {
        self.as_("Rose").await.answer(words).await.unwrap()
    }

    /// The newest alert, as Tom sees it.
    pub(super) async fn alert(&self) -> views::Alert {
        self.as_("Tom").await.alerts().await.unwrap().details.alerts.remove(0)
    }

    /// The last letter to someone since the last look.
    pub(super) async fn letter_to(&self, name: &str) -> Letter {
        self.letters().await.into_iter().rfind(|letter| letter.to == name).expect("they were sent nothing")
    }

    /// Answers a letter by its button, its link or its call.
    pub(super) async fn answers(&self, letter: &Letter, reply: &str) -> Reply {
        self.engine.redeem(letter.ticket.as_ref().unwrap(), Some(reply)).await.unwrap()
    }

    pub(super) async fn set_back(&self, minutes: i64) {
        self.clock.set(self.engine.now() - Duration::minutes(minutes));
        self.engine.tick().await.unwrap();
    }

    pub(super) async fn state(&self) -> views::State {
        self.as_("Anna").await.status().await.unwrap().details.state
    }
}

/// An answer that has waited this long at its service.
pub(super) fn waited(minutes: i64, words: &str) -> Fetched {
    Fetched::new(secret(), words, Duration::minutes(minutes))
}

pub(super) fn who(letters: &[Letter]) -> Vec<String> {
    letters.iter().map(|letter| format!("{} {:?}", letter.to, letter.kind)).collect()
}

pub(super) const PHONE: &str = "+442079460958";
/// It has a word of danger in it, and may be no call for help.
pub(super) const DOUBTFUL: &str = "my scooter's gone in the ditch";
pub(super) const NOBODY: [&str; 0] = [];

#[track_caller]
pub(super) fn holds(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text:?}");
}

#[track_caller]
pub(super) fn lacks(text: &str, parts: &[&str]) {
    assert!(!parts.iter().any(|part| text.contains(part)), "{parts:?} in {text:?}");
}
