//! Who has been in, the journal, and who can help.

use schemars::JsonSchema;
use serde::Serialize;
use time::{Date, Duration};

use super::Told;
use crate::{
    base::{Span, Timestamp},
    home::{
        daily::journal::{self, JournalKind},
        people::{channel::ChannelKind, circle::Role, rights::Right},
        sensing::{observation::Observation, scene::Scene},
    },
    present::wording::{Voice, join, say},
};

const SHOWN: usize = 50;
/// Rings or openings this close together are one occasion.
const TOGETHER: Duration = Duration::minutes(5);

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Journal {
    /// Newest first.
    pub entries: Vec<JournalEntry>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct JournalEntry {
    pub at: String,
    /// The same, as it is spoken.
    pub when: String,
    pub kind: JournalKind,
    pub who: Option<String>,
    /// In its writer's words.
    pub text: Option<String>,
    pub written_by: String,
    /// With the whole circle.
    pub shared: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Visitors {
    /// Visits that someone wrote down.
    pub journal: Vec<JournalEntry>,
    /// When the doorbell rang. Only for those who see her daily times.
    pub doorbell: Vec<String>,
    /// When an outside door opened, for anyone at all.
    pub door: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Helpers {
    /// In the order in which they are alerted.
    pub people: Vec<Helper>,
    pub emergency_number: Option<String>,
}

/// Numbers and addresses are given to her and her family.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Helper {
    pub name: String,
    pub role: Role,
    pub keyholder: bool,
    pub phone: Option<String>,
    pub email: Option<String>,
}

fn entries<'a>(voice: &'a Voice) -> impl DoubleEndedIterator<Item = &'a (Timestamp, journal::Entry)> {
    let (home, reader) = (voice.home, voice.reader);
    home.journal.0.iter().filter(move |(_, entry)| home.may_see_entry(reader, entry))
}

fn entry(voice: &Voice, (at, entry): &(Timestamp, journal::Entry)) -> JournalEntry {
    let journal::Entry { kind, who, text, by, is_shared } = entry.clone();
    JournalEntry {
        at: voice.home.zone().rfc3339(*at),
        when: voice.moment(*at),
        kind,
        who,
        text,
        written_by: voice.actor(by),
        shared: is_shared,
    }
}

pub(crate) fn journal(voice: &Voice) -> Told<Journal> {
    let entries: Vec<_> = entries(voice).rev().take(SHOWN).map(|one| entry(voice, one)).collect();
    let spoken = entries.iter().take(3).map(|entry| {
        let (who, kind) = (entry.who.as_ref().unwrap_or(&entry.written_by), voice.term("journal", entry.kind));
        let words = entry.text.as_ref().map(|text| format!("\"{}\"", text.chars().take(160).collect::<String>()));
        join([say!(voice, "journal-line", at = &entry.when, kind = kind, person = who)].into_iter().chain(words))
    });
    (if entries.is_empty() { say!(voice, "journal-empty") } else { join(spoken) }, Journal { entries })
}

pub(crate) fn visitors(voice: &Voice, scene: &Scene, date: Date) -> Told<Visitors> {
    let (home, zone) = (voice.home, voice.home.zone());
    let visits = entries(voice).filter(|(at, entry)| entry.kind == JournalKind::Visit && zone.date(*at) == date);
    let journal: Vec<_> = visits.map(|one| entry(voice, one)).collect();
    let names =
        voice.list(journal.iter().map(|entry| entry.who.clone().unwrap_or_else(|| say!(voice, "word-someone"))));
    let mut sentences = vec![say!(
        voice,
        if names.is_empty() { "visits-none-written" } else { "visits-written" },
        names = names,
        day = voice.day(date)
    )];
    let mut visitors = Visitors { journal, doorbell: Vec::new(), door: Vec::new() };
    if !voice.may(Right::LookAtTimes) {
        return (join(sentences), visitors);
    }
    let booked = home.occasions(date, 1).into_iter().filter(|one| home.may_see_plan(voice.reader, one));
    sentences.extend(booked.filter_map(|one| {
        let times = crate::present::wording::life::attendance(voice, super::day::attendance(voice, &one)?);
        Some(say!(voice, "visit-booked", plan = voice.occasion(&one), times = times))
    }));
    let start = zone.at(date, crate::base::WallTime::new(0, 0));
    let day = Span { start, end: (start + Duration::DAY).min(voice.now + Duration::SECOND) };
    // During a pause she has asked not to be watched.
    let from = if home.is_watched() { home.pause.last_ended.unwrap_or_default() } else { Span::OPEN };
    let is_door =
        |id| home.sensors.get(id).and_then(|sensor| sensor.room()).is_some_and(dayrhythm::Room::is_outside_door);
    for (observation, sentence, shown) in [
        (Observation::Doorbell, "visits-doorbell", &mut visitors.doorbell),
        (Observation::Opened, "visits-door", &mut visitors.door),
    ] {
        let signals = home.signals.0.iter().filter(|one| {
            one.observation == observation
                && (observation == Observation::Doorbell || one.is_activity() && is_door(one.sensor))
        });
        let mut times: Vec<_> =
            signals.map(|signal| signal.occurred_at).filter(|&at| day.contains(at) && at >= from).collect();
        times.dedup_by(|next, kept| *next - *kept < TOGETHER);
        sentences
            .extend((!times.is_empty()).then(|| {
                say!(voice, sentence, times = voice.list(times.iter().map(|&at| voice.clock(zone.time(at)))))
            }));
        *shown = times.into_iter().map(|at| zone.rfc3339(at)).collect();
    }
    let is_covered = home.sensors.iter().any(|(id, _)| is_door(id))
        && start >= from.max(home.days.horizon)
        && scene.watched_since(home, Span::OPEN) <= start;
    let is_door_seen = !scene.unseen_since(start).iter().any(|room| room.is_outside_door());
    sentences.push(say!(
        voice,
        match (visitors.door.is_empty() && visitors.doorbell.is_empty(), is_covered && is_door_seen) {
            (false, _) => "visits-cannot-tell-who",
            (true, true) => "visits-doors-shut",
            (true, false) => "visits-unseen",
        }
    ));
    (join(sentences), visitors)
}

pub(crate) fn helpers(voice: &Voice) -> Told<Helpers> {
    let helper = |member: &crate::home::people::circle::Member| {
        let channels = || member.channels.iter().filter(|_| voice.role != Role::Helper);
        let address = |kinds: &[ChannelKind]| {
            channels().find(|channel| kinds.contains(&channel.kind)).map(|channel| channel.address.clone())
        };
        let (phone, email) = (address(&[ChannelKind::Call, ChannelKind::Sms]), address(&[ChannelKind::Email]));
        Helper { name: member.name.clone(), role: member.role, keyholder: member.keyholder, phone, email }
    };
    let people: Vec<_> =
        voice.home.in_turn(voice.now).into_iter().filter_map(|id| voice.home.circle.get(id)).map(helper).collect();
    let spoken = people.iter().map(|one| {
        let line = say!(
            voice,
            "helper-line",
            member = &one.name,
            role = voice.term("role", one.role),
            key = u8::from(one.keyholder)
        );
        join([line].into_iter().chain(one.phone.as_ref().map(|phone| say!(voice, "helper-phone", phone = phone))))
    });
    let lead = if people.is_empty() {
        say!(voice, "refuse-empty-circle")
    } else {
        join([voice.few(spoken), say!(voice, "helper-how")])
    };
    let summary = join([lead, say!(voice, "help-emergency", number = voice.emergency_number())]);
    (summary, Helpers { people, emergency_number: voice.home.profile.emergency_number.clone() })
}
