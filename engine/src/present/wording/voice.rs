//! Who is being spoken to, and how times, names and lists are said to them.

use fluent_bundle::{FluentArgs, FluentValue};

use super::say;
use crate::{
    base::{Refusal, Timestamp, WallTime},
    home::{
        Home, Step,
        people::{
            circle::{Level, MemberId, Role},
            rights::Actor,
        },
        profile::Pronoun,
    },
    language::advice::is_advice,
    language::{Language, names::MOST_SPOKEN},
};

pub(crate) struct Voice<'a> {
    pub(crate) home: &'a Home,
    pub(crate) now: Timestamp,
    pub(crate) reader: Actor,
    pub(crate) role: Role,
    pub(crate) level: Level,
    pub(crate) language: Language,
}

impl<'a> Voice<'a> {
    pub(crate) fn of(step: &'a Step, reader: Actor) -> Self {
        Self::new(step.home(), step.now, reader)
    }

    pub(super) fn new(home: &'a Home, now: Timestamp, reader: Actor) -> Self {
        let (role, level, language) = match reader.member().map(|id| home.circle.get(id)) {
            Some(Some(member)) => (member.role, member.level, member.language),
            Some(None) => (Role::Helper, Level::Essentials, Language::English),
            None if matches!(reader, Actor::Shop(_)) => (Role::Helper, Level::Essentials, Language::English),
            None => (Role::Family, Level::Rooms, Language::English),
        };
        Self { home, now, reader, role, level, language }
    }

    pub(crate) fn is_hers(&self) -> bool {
        self.role == Role::Resident
    }

    pub(crate) fn may(&self, right: crate::home::people::rights::Right) -> bool {
        self.home.allow(self.reader, right).is_ok()
    }

    /// Every sentence may use `$name`, `$gender`, `$who` (you, she or he) and `$watch` (on or paused).
    pub(crate) fn sentence(&self, sentence: &str, details: Vec<(&'static str, FluentValue)>) -> String {
        let gender = if self.home.profile.pronoun == Pronoun::He { "he" } else { "she" };
        let mut all: FluentArgs = details.into_iter().collect();
        all.set("name", self.home.circle.name(MemberId::RESIDENT));
        all.set("gender", gender);
        all.set("watch", if self.home.pause.current.is_some() { "paused" } else { "on" });
        all.set("who", if self.is_hers() { "you" } else { gender });
        self.language.format(sentence, &all)
    }

    /// `words`, with a plain notice in place of each sentence of advice.
    pub(crate) fn guarded(&self, words: String) -> String {
        if !is_advice(&words) {
            return words;
        }
        let sentences = words.split_inclusive(['.', '?', '!', '।']).map(str::trim);
        let withheld = say!(self, "word-withheld");
        let mut kept: Vec<_> =
            sentences.map(|one| if is_advice(one) { withheld.clone() } else { one.to_owned() }).collect();
        kept.dedup();
        super::join(kept)
    }

    pub(crate) fn refusal(&self, refusal: &Refusal) -> String {
        self.guarded(
            self.sentence(
                refusal.sentence,
                refusal.details.iter().map(|(name, value)| (*name, value.into())).collect(),
            ),
        )
    }

    /// "4 pm", "10:40 am".
    pub(crate) fn clock(&self, time: WallTime) -> String {
        let (hour, minute) = (time.clock_time().hour(), time.clock_time().minute());
        let digits = match ((hour + 11) % 12 + 1, minute) {
            (hour, 0) => hour.to_string(),
            (hour, minute) => format!("{hour}:{minute:02}"),
        };
        let part = match hour {
            0..4 => "small",
            4..12 => "morning",
            12..16 => "afternoon",
            16..20 => "evening",
            _ => "night",
        };
        say!(self, "time-clock", digits = digits, part = part, hour = (hour + 11) % 12 + 1)
    }

    /// Whether the reader's clock differs from hers.
    pub(crate) fn is_far(&self, at: Timestamp) -> bool {
        let hers = self.home.zone().local(at).offset();
        self.reader.member().is_some_and(|id| self.home.zone_of(id).local(at).offset() != hers)
    }

    /// "4 pm", "4 pm tomorrow", on her wall clock.
    pub(crate) fn moment(&self, at: Timestamp) -> String {
        let zone = self.home.zone();
        let mut time = self.clock(zone.time(at));
        if self.is_far(at) {
            time = say!(self, "time-hers", time = time);
        }
        if zone.date(at) == zone.date(self.now) {
            time
        } else {
            say!(self, "time-on", time = time, day = self.day(zone.date(at)))
        }
    }

    /// "today", "on Monday", "on 3 March".
    pub(crate) fn day(&self, date: time::Date) -> String {
        match (date - self.home.zone().date(self.now)).whole_days() {
            0 => say!(self, "time-today"),
            1 => say!(self, "time-tomorrow"),
            -1 => say!(self, "time-yesterday"),
            -6..=6 => say!(self, "time-weekday", weekday = date.weekday().number_from_monday()),
            _ => self.dated(date),
        }
    }

    /// "on 3 March", with its year if it is far off.
    pub(crate) fn dated(&self, date: time::Date) -> String {
        match (date - self.home.zone().date(self.now)).whole_days() {
            -14..=270 => say!(self, "time-date", day = date.day(), month = u8::from(date.month())),
            _ => say!(self, "time-date-with-year", date = self.date_with_year(date)),
        }
    }

    /// "3 March 2027".
    pub(crate) fn date_with_year(&self, date: time::Date) -> String {
        say!(self, "time-year", day = date.day(), month = u8::from(date.month()), year = date.year().to_string())
    }

    /// "Tuesday 3 March".
    pub(crate) fn full_date(&self, date: time::Date) -> String {
        say!(
            self,
            "time-full-date",
            weekday = date.weekday().number_from_monday(),
            day = date.day(),
            month = u8::from(date.month())
        )
    }

    /// "half an hour", "an hour and a half".
    pub(crate) fn span(&self, minutes: i32) -> String {
        match dayrhythm::round_minutes(minutes) {
            minutes @ ..60 => say!(self, "time-minutes", count = minutes),
            minutes if minutes % 60 == 0 => say!(self, "time-hours", count = minutes / 60),
            minutes => say!(self, "time-hours-and-a-half", count = minutes / 60),
        }
    }

    /// The same, rounded down, so that it agrees with a time beside it.
    pub(crate) fn span_passed(&self, minutes: i32) -> String {
        self.span((0..=minutes).rfind(|&fewer| dayrhythm::round_minutes(fewer) == fewer).unwrap_or_default())
    }

    pub(crate) fn actor(&self, actor: Actor) -> String {
        match actor {
            Actor::Member(id) => self.home.circle.name(id).to_owned(),
            Actor::Shop(id) => self.home.deliveries.shop(id).map(|shop| shop.name.clone()).unwrap_or_default(),
            Actor::Operator => say!(self, "word-operator"),
            Actor::Porchlight => "Porchlight".to_owned(),
        }
    }

    /// "A, B and C". Past five, the rest are counted.
    pub(crate) fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<_> = items.into_iter().collect();
        if items.len() > MOST_SPOKEN {
            let more = items.split_off(MOST_SPOKEN - 1).len();
            items.push(say!(self, "word-more", count = more));
        }
        self.list_all(items)
    }

    /// "A, B and C", however many.
    pub(crate) fn list_all(&self, items: impl IntoIterator<Item = String>) -> String {
        self.joined("word-and", items.into_iter().collect())
    }

    /// "A, B or C", of the first five.
    pub(crate) fn either(&self, items: impl IntoIterator<Item = String>) -> String {
        self.joined("word-or", items.into_iter().take(MOST_SPOKEN).collect())
    }

    fn joined(&self, word: &str, mut items: Vec<String>) -> String {
        match items.pop() {
            Some(last) if !items.is_empty() => say!(self, word, first = items.join(", "), last = last),
            only => only.unwrap_or_default(),
        }
    }

    /// The first five sentences. The rest are counted.
    pub(crate) fn few(&self, sentences: impl IntoIterator<Item = String>) -> String {
        let mut sentences: Vec<_> = sentences.into_iter().collect();
        let more = sentences.split_off(sentences.len().min(MOST_SPOKEN)).len();
        super::join(sentences.into_iter().chain((more > 0).then(|| say!(self, "word-there-are-more", count = more))))
    }

    pub(crate) fn names(&self, members: impl IntoIterator<Item = MemberId>) -> String {
        self.list(members.into_iter().map(|id| self.actor(Actor::Member(id))))
    }

    pub(crate) fn emergency_number(&self) -> String {
        self.home.profile.emergency_number.clone().unwrap_or_else(|| say!(self, "word-emergency-number"))
    }

    /// The catalogue's word for a value, under the name that it is stored by.
    pub(crate) fn term(&self, family: &str, value: impl serde::Serialize) -> String {
        say!(self, format!("{family}-{}", serde_json::to_value(value).unwrap_or_default().as_str().unwrap_or_default()))
    }

    /// Marks text that may rest on a simulation.
    pub(crate) fn labelled(&self, text: String) -> String {
        if self.home.is_simulated() { say!(self, "word-simulated", text = text) } else { text }
    }
}
