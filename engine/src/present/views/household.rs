//! How a home is set up: its settings, its circle and its drills.

use dayrhythm::Sensitivity;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Arrival, Told, TwoWay, WayBack, two_way::two_way};
use crate::{
    home::{
        comfort::Comfort,
        people::{
            channel::{Channel, ChannelKind},
            circle::{Level, MemberId, Role},
            rights::{Actor, Right},
            ways::Ways,
        },
        profile::Pronoun,
    },
    language::Language,
    present::wording::{self, Voice, join, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HomeName {
    pub id: String,
    pub resident: String,
    /// The reader's own role there.
    pub role: Role,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Settings {
    pub time_zone: String,
    pub pronoun: Pronoun,
    pub address: Option<String>,
    pub emergency_number: Option<String>,
    /// Whether there is one. It is never read back.
    pub has_entry_note: bool,
    pub waking: String,
    pub bedtime: String,
    pub pets: bool,
    pub sensitivity: String,
    /// What each setting would have meant in her last weeks. Only she is given these.
    pub trials: Vec<SensitivityTrial>,
    pub retention_days: u16,
    /// What is kept, and for how long.
    pub kept: String,
    pub town: Option<String>,
    pub language_model: bool,
    /// Whether she allows messages to go by Telegram.
    pub telegram: bool,
    /// The limits of a cold or hot home.
    pub temperatures: Comfort,
    pub long_view: bool,
    pub shared_notes: bool,
    pub hellos: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SensitivityTrial {
    pub sensitivity: String,
    pub days: usize,
    pub questions: u16,
    pub mean_minutes_to_ask: u16,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Circle {
    /// The resident, then the others in their usual order.
    pub members: Vec<Member>,
}

/// The optional fields are given only to the member and to whoever manages the home.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Member {
    pub name: String,
    pub role: Role,
    pub keyholder: bool,
    pub manager: bool,
    pub away_until: Option<String>,
    /// The Monday of their present or next week on duty.
    pub on_duty: Option<String>,
    pub duty_every_weeks: Option<u8>,
    /// Those three in words.
    pub rota: Option<String>,
    pub level: Option<Level>,
    pub medicines: Option<bool>,
    pub language: Option<Language>,
    pub channels: Option<Vec<ChannelKind>>,
    /// The same channels, each with its id.
    pub channel_details: Option<Vec<ChannelDetail>>,
    /// Such as 22:00-07:00.
    pub quiet_hours: Option<String>,
    /// If it is not the home's.
    pub time_zone: Option<String>,
    pub daily_note: Option<String>,
    /// Whether they have an account or a token.
    pub joined: Option<bool>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChannelDetail {
    /// For remove_channel. Not to be read aloud.
    pub id: String,
    pub kind: ChannelKind,
    /// The end of its address, if they have another of this kind.
    pub ending: Option<String>,
    pub failing: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Channels {
    /// As saved, with any topic or secret that was chosen for them. Not to be read aloud.
    pub channels: Vec<Channel>,
    /// The link by which a Telegram chat joins. Not to be read aloud.
    pub url: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Invitation {
    /// To be typed on this server's /join page or, for a screen, its /screen page. Not to be read aloud.
    pub code: String,
    pub expires_at: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Drill {
    pub started_at: Option<String>,
    pub tests: Vec<DrillTest>,
    /// Who has no channel, and so cannot be tested, asked or alerted.
    pub warnings: Vec<String>,
    pub people: Vec<TwoWay>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DrillTest {
    pub member: String,
    pub channel: ChannelKind,
    pub channel_id: String,
    /// The end of its address, if they have another of this kind.
    pub ending: Option<String>,
    pub arrival: Arrival,
    /// Left out if it can no longer be sent by.
    pub way_back: Option<WayBack>,
}

pub(crate) fn settings(voice: &Voice) -> Told<Settings> {
    let (home, profile) = (voice.home, &voice.home.profile);
    let trial = |sensitivity: &Sensitivity| {
        let (trial, days) = home.days.trial(*sensitivity);
        let trial = SensitivityTrial {
            sensitivity: sensitivity.to_string(),
            days,
            questions: trial.questions,
            mean_minutes_to_ask: trial.mean_limit,
        };
        (days > 0 && voice.is_hers()).then_some(trial)
    };
    let trials: Vec<_> = Sensitivity::ALL.iter().filter_map(trial).collect();
    let told = trials.iter().map(|trial| {
        let (setting, wait) =
            (voice.term("sensitivity", &trial.sensitivity), voice.span(trial.mean_minutes_to_ask.into()));
        say!(voice, "settings-trial", setting = setting, questions = trial.questions, days = trial.days, wait = wait)
    });
    let now = say!(voice, "settings-now", setting = voice.term("sensitivity", profile.sensitivity.name()));
    let kept = say!(voice, "settings-kept", days = profile.retention_days);
    let summary =
        join([now].into_iter().chain(told).chain([say!(voice, "settings-retention", days = profile.retention_days)]));
    (
        summary,
        Settings {
            time_zone: profile.zone.to_string(),
            pronoun: profile.pronoun,
            address: profile.address.clone(),
            emergency_number: profile.emergency_number.clone(),
            has_entry_note: profile.entry_note.is_some(),
            waking: profile.waking.to_string(),
            bedtime: profile.bedtime.to_string(),
            pets: profile.pets,
            sensitivity: profile.sensitivity.to_string(),
            retention_days: profile.retention_days,
            town: profile.town.clone(),
            language_model: profile.language_model,
            telegram: home.chats.is_allowed,
            temperatures: profile.comfort,
            long_view: profile.switches.long_view,
            shared_notes: profile.switches.shared_notes,
            hellos: profile.switches.hellos,
            trials,
            kept,
        },
    )
}

fn channel_details(voice: &Voice, member: MemberId) -> Vec<ChannelDetail> {
    let (home, circle) = (voice.home, &voice.home.circle);
    let detail = |(id, channel): (crate::home::people::channel::ChannelId, &Channel)| ChannelDetail {
        id: id.0.to_string(),
        kind: channel.kind,
        ending: home.channel_ending(member, id),
        failing: home.contact.is_failing(id),
    };
    circle.channels(member).map(detail).collect()
}

pub(crate) fn circle(voice: &Voice) -> Told<Circle> {
    let (circle, today) = (&voice.home.circle, voice.home.zone().date(voice.now));
    let manages = voice.home.allow(voice.reader, Right::Manage).is_ok();
    let members = circle.everyone().map(|(id, member)| {
        let own = Some(member).filter(|_| manages || voice.reader == Actor::Member(id));
        Member {
            name: member.name.clone(),
            role: member.role,
            keyholder: member.keyholder,
            manager: member.manager,
            away_until: voice.home.away_until(id, voice.now).map(|until| voice.home.zone().rfc3339(until)),
            on_duty: member.shift.and_then(|shift| shift.coming(today)).map(|monday| monday.to_string()),
            duty_every_weeks: member.shift.and_then(|shift| shift.every_weeks),
            rota: Some(wording::life::rota(voice, id)).filter(|words| !words.is_empty()),
            level: own.map(|member| member.level),
            medicines: own.map(|member| member.medicines),
            language: own.map(|member| member.language),
            time_zone: own.and_then(|member| member.zone.as_ref()).map(ToString::to_string),
            daily_note: own.and_then(|member| member.daily_note).map(|time| time.to_string()),
            joined: own.map(|member| member.person.is_some()),
            channels: own.map(|member| member.channels.iter().map(|channel| channel.kind).collect()),
            channel_details: own.map(|_| channel_details(voice, id)),
            quiet_hours: own
                .and_then(|member| member.quiet_hours)
                .map(|hours| format!("{}-{}", hours.start, hours.end)),
        }
    });
    let order = match voice.home.in_turn(voice.now) {
        others if others.is_empty() => say!(voice, "refuse-empty-circle"),
        others => say!(voice, "circle-order", names = voice.names(others)),
    };
    let members: Vec<_> = members.collect();
    let managers = circle.ladder().filter(|(_, member)| member.manager);
    let managers = managers.map(|(id, _)| say!(voice, "notice-manager", member = voice.names([id])));
    let rota = members.iter().filter_map(|member| member.rota.clone());
    (join([order].into_iter().chain(rota).chain(managers).chain(wording::unreachable(voice))), Circle { members })
}

pub(crate) fn drill(voice: &Voice, ways: &Ways) -> Told<Drill> {
    let drill = &voice.home.drill;
    let tests = drill.results.iter().map(|test| DrillTest {
        member: voice.actor(Actor::Member(test.member)),
        channel: test.kind,
        channel_id: test.channel.0.to_string(),
        ending: voice.home.channel_ending(test.member, test.channel),
        arrival: test.arrival,
        way_back: ways.back(test.channel),
    });
    let none_yet = drill.started_at.is_none().then(|| say!(voice, "drill-none"));
    let summary = join(none_yet.into_iter().chain([wording::drill_report(voice)]).chain(wording::unheard(voice, ways)));
    let started_at = drill.started_at.map(|at| voice.home.zone().rfc3339(at));
    let (warnings, people) = (wording::unreachable(voice), two_way(voice, ways));
    (summary, Drill { started_at, tests: tests.collect(), warnings, people })
}
