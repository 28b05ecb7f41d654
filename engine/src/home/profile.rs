//! The settings of a home.

use dayrhythm::{Sensitivity, UsualHours};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{
    Step,
    comfort::Comfort,
    message::Topic,
    people::{
        audit::{Action, Setting},
        circle::MemberId,
        rights::{Actor, Right},
    },
    safety::whereabouts,
};
use crate::{
    base::{Refusal, WallTime, Zone, error::text, refusal, time::Hours},
    language::when::Hour,
};

const RETENTION_DAYS: std::ops::RangeInclusive<u16> = 7..=365;
const LONGEST_CARD: usize = 1000;
const WAKINGS: Hours = Hours { start: WallTime::new(2, 0), end: WallTime::new(14, 0) };
const BEDTIMES: Hours = Hours { start: WallTime::new(16, 0), end: WallTime::new(4, 0) };

/// The words used for the resident.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pronoun {
    #[default]
    She,
    He,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(crate) zone: Zone,
    pub(crate) pronoun: Pronoun,
    pub(crate) address: Option<String>,
    /// For forecasts.
    pub(crate) town: Option<String>,
    pub(crate) emergency_number: Option<String>,
    /// How to get in. Only keyholders are told.
    pub(crate) entry_note: Option<String>,
    pub(crate) waking: WallTime,
    pub(crate) bedtime: WallTime,
    pub(crate) pets: bool,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) sensitivity: Sensitivity,
    /// Whole days for which signals are kept.
    pub(crate) retention_days: u16,
    /// She lets what is said to the simulated host go to the server's language model.
    pub(crate) language_model: bool,
    pub(crate) simulated: bool,
    #[serde(default)]
    pub(crate) comfort: Comfort,
    /// Allergies, conditions, her doctor.
    #[serde(default)]
    pub(crate) emergency_card: Option<String>,
    #[serde(default)]
    pub(crate) switches: Switches,
}

/// What she can turn off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Switches {
    /// Notices of change, and others' sight of her months.
    pub(crate) long_view: bool,
    pub(crate) shared_notes: bool,
    pub(crate) hellos: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { long_view: true, shared_notes: true, hellos: true }
    }
}

impl Default for Profile {
    fn default() -> Self {
        let usual = UsualHours::default();
        Self {
            zone: Zone::default(),
            pronoun: Pronoun::She,
            address: None,
            town: None,
            language_model: false,
            emergency_number: None,
            entry_note: None,
            waking: WallTime::of(usual.waking),
            bedtime: WallTime::of(usual.bedtime),
            pets: false,
            sensitivity: Sensitivity::default(),
            retention_days: 60,
            simulated: false,
            comfort: Comfort::default(),
            emergency_card: None,
            switches: Switches::default(),
        }
    }
}

/// Settings to change. What is left out stays as it is, and empty text clears a setting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HomeSettings {
    /// An IANA time zone, such as Europe/London.
    pub time_zone: Option<String>,
    /// Whether the resident is spoken of as she or he.
    pub pronoun: Option<Pronoun>,
    /// The street address, given in alerts.
    pub address: Option<String>,
    /// The town for forecasts, such as Leeds or Albany, New York. It is sent to Open-Meteo.
    pub town: Option<String>,
    /// The number to call in an emergency, such as 911 or 999.
    pub emergency_number: Option<String>,
    /// How to get in. Only keyholders are told, and only in an alert.
    pub entry_note: Option<String>,
    /// When she usually gets up, such as 07:30. Used until her own days show it.
    pub waking: Option<String>,
    /// When she usually goes to bed, such as 22:00. Used until her own days show it.
    pub bedtime: Option<String>,
    /// Whether a pet can trip the motion sensors.
    pub pets: Option<bool>,
    /// relaxed, balanced or watchful: fewer questions, or a shorter wait.
    pub sensitivity: Option<String>,
    /// Days for which sensor signals are kept, from 7 to 365.
    pub retention_days: Option<u16>,
    /// Whether words said to the simulated Alexa+ host may go to this server's language model. Only she can set it.
    pub language_model: Option<bool>,
}

/// The same, with what has changed in her life.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct HomeChange {
    #[serde(flatten)]
    pub settings: HomeSettings,
    /// The last day of her guests' stay, such as Sunday or 2026-03-14. Empty once they have gone.
    pub guests_until: Option<String>,
    /// True when she has moved house. Her days are learned afresh, and her record stays.
    pub moved_house: Option<bool>,
    /// Allergies, conditions and her doctor, in up to 1000 characters. It goes with an urgent alert to those whom she has chosen.
    pub emergency_card: Option<String>,
    /// A line to put under what the card has. Use it unless the speaker wants the whole card replaced.
    pub add_to_emergency_card: Option<String>,
    /// Whether changes in her nights and days are told, and others may see her months. Only she can set it.
    pub long_view: Option<bool>,
    /// Whether a journal entry can be shared with the whole circle. Only she can set it.
    pub shared_notes: Option<bool>,
    /// Whether her circle can send a short message to her kitchen screen. Only she can set it.
    pub hellos: Option<bool>,
}

pub(crate) fn wall_time(given: &str) -> Result<WallTime, Refusal> {
    given
        .parse()
        .ok()
        .or_else(|| crate::language::when::time_of_day(given))
        .ok_or_else(|| refusal("refuse-time").with("given", given))
}

/// "7" or "10:30", with no am or pm, is the one that falls in `likely`.
fn usual_hour(given: &str, likely: Hours) -> Result<WallTime, Refusal> {
    let (hour, minute) = given.trim().split_once([':', '.']).map_or((given.trim(), None), |(h, m)| (h, Some(m)));
    match Hour::read(hour, minute, None) {
        Some(hour) => hour.settle(|time| likely.contain(time)),
        None => wall_time(given),
    }
}

/// She may have to dial it.
fn emergency_number(given: &str) -> Result<(), Refusal> {
    let digits = given.chars().filter(char::is_ascii_digit).count();
    let is_number = (2..=15).contains(&digits) && given.chars().all(|c| c.is_ascii_digit() || " +-().".contains(c));
    if is_number || given.trim().is_empty() {
        Ok(())
    } else {
        Err(refusal("refuse-emergency-number").with("given", given))
    }
}

pub(crate) fn zone(given: &str) -> Result<Zone, Refusal> {
    given.parse().map_err(|_| refusal("refuse-zone").with("given", given))
}

impl Profile {
    pub(crate) fn night(&self) -> Hours {
        Hours { start: self.bedtime, end: self.waking }
    }

    pub(crate) fn changed(&self, settings: &HomeSettings) -> Result<Self, Refusal> {
        let optional = |given: &Option<String>, old: &Option<String>, longest| match given.as_deref().map(str::trim) {
            None => Ok(old.clone()),
            Some("") => Ok(None),
            Some(given) => text(given, longest).map(Some),
        };
        let sensitivity = |given: &str| given.trim().to_lowercase().parse().map_err(|_| refusal("refuse-sensitivity"));
        settings.emergency_number.as_deref().map(emergency_number).transpose()?;
        let changed = Self {
            zone: settings.time_zone.as_deref().map_or(Ok(self.zone.clone()), zone)?,
            pronoun: settings.pronoun.unwrap_or(self.pronoun),
            address: optional(&settings.address, &self.address, 200)?,
            town: optional(&settings.town, &self.town, 100)?,
            language_model: settings.language_model.unwrap_or(self.language_model),
            emergency_number: optional(&settings.emergency_number, &self.emergency_number, 20)?,
            entry_note: optional(&settings.entry_note, &self.entry_note, 200)?,
            waking: settings.waking.as_deref().map_or(Ok(self.waking), |given| usual_hour(given, WAKINGS))?,
            bedtime: settings.bedtime.as_deref().map_or(Ok(self.bedtime), |given| usual_hour(given, BEDTIMES))?,
            pets: settings.pets.unwrap_or(self.pets),
            sensitivity: settings.sensitivity.as_deref().map_or(Ok(self.sensitivity), sensitivity)?,
            retention_days: settings.retention_days.unwrap_or(self.retention_days),
            ..self.clone()
        };
        let sleep = (changed.waking.clock_time().0 - changed.bedtime.clock_time().0).rem_euclid(24 * 60);
        if !(3 * 60..=16 * 60).contains(&sleep) {
            return Err(refusal("refuse-usual-hours"));
        }
        if !RETENTION_DAYS.contains(&changed.retention_days) {
            return Err(refusal("refuse-retention"));
        }
        Ok(changed)
    }
}

pub(crate) fn change(step: &mut Step, actor: Actor, change: &HomeChange) -> Result<(), Refusal> {
    if change.settings != HomeSettings::default() || *change == HomeChange::default() {
        change_settings(step, actor, &change.settings)?;
    }
    change.emergency_card.as_deref().map(|card| write_card(step, actor, card)).transpose()?;
    if let Some(line) = &change.add_to_emergency_card {
        let (old, line) = (step.home().profile.emergency_card.clone().unwrap_or_default(), text(line, LONGEST_CARD)?);
        write_card(step, actor, &if old.lines().any(|known| known == line) { old } else { format!("{old}\n{line}") })?;
    }
    set_switches(step, actor, change)?;
    change.guests_until.as_deref().map(|until| whereabouts::have_guests(step, actor, until)).transpose()?;
    if change.moved_house == Some(true) {
        whereabouts::move_house(step, actor)?;
    }
    Ok(())
}

fn change_settings(step: &mut Step, actor: Actor, settings: &HomeSettings) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    if settings.retention_days.is_some() || settings.language_model.is_some() {
        step.home().allow(actor, Right::Privacy)?;
    }
    let changed = step.home().profile.changed(settings)?;
    step.record(changed);
    step.audit(actor, Action::Changed(Setting::Home));
    Ok(())
}

/// Nobody writes over a card that they cannot read. Its lines are kept.
fn write_card(step: &mut Step, actor: Actor, given: &str) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    step.home().allow(actor, Right::Card)?;
    let lines: Vec<_> = given.lines().filter_map(|line| text(line, usize::MAX).ok()).collect();
    let card = Some(lines.join("\n")).filter(|card| !card.is_empty());
    if card.as_ref().is_some_and(|card| card.chars().count() > LONGEST_CARD) {
        return Err(refusal("refuse-too-long").with("longest", LONGEST_CARD));
    }
    let is_news = card != step.home().profile.emergency_card && actor != Actor::RESIDENT;
    step.record(Profile { emergency_card: card, ..(*step.home().profile).clone() });
    step.audit(actor, Action::Changed(Setting::Card));
    if is_news {
        step.tell(MemberId::RESIDENT, Topic::CardChanged { by: actor });
    }
    Ok(())
}

fn set_switches(step: &mut Step, actor: Actor, change: &HomeChange) -> Result<(), Refusal> {
    if change.long_view.or(change.shared_notes).or(change.hellos).is_none() {
        return Ok(());
    }
    step.home().allow(actor, Right::Privacy)?;
    let old = step.home().profile.switches;
    let switches = Switches {
        long_view: change.long_view.unwrap_or(old.long_view),
        shared_notes: change.shared_notes.unwrap_or(old.shared_notes),
        hellos: change.hellos.unwrap_or(old.hellos),
    };
    step.record(Profile { switches, ..(*step.home().profile).clone() });
    step.audit(actor, Action::Changed(Setting::Home));
    Ok(())
}
