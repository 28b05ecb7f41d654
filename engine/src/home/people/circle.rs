//! The resident and the people around her.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    audit::{Action, Setting},
    channel::{Channel, ChannelId},
    invites, manager,
    rights::{Actor, Right},
    rota::{self, Shift},
};
use crate::{
    base::{PersonId, Refusal, Timestamp, WallTime, Zone, error::text, refusal, time::Hours},
    home::{
        Step,
        message::Topic,
        profile::{wall_time, zone},
    },
    language::Language,
};

const MOST_MEMBERS: usize = 32;
/// Removed members keep their place, so that old audit entries keep their names.
const MOST_EVER: usize = 2000;
pub(crate) const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MemberId(pub(crate) u16);

impl MemberId {
    pub(crate) const RESIDENT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Resident,
    Family,
    Helper,
}

/// How much a member sees. `essentials`: whether all is well, and alerts. `rhythm`: daily times
/// too, without rooms. `rooms`: rooms too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Essentials,
    Rhythm,
    Rooms,
}

impl Level {
    pub(crate) fn shows(self, marker: dayrhythm::Marker) -> bool {
        self >= if marker == dayrhythm::Marker::Kitchen { Self::Rooms } else { Self::Rhythm }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// None until they sign in. A member can be reached without ever doing so.
    pub(crate) person: Option<PersonId>,
    pub(crate) level: Level,
    pub(crate) medicines: bool,
    pub(crate) keyholder: bool,
    pub(crate) language: Language,
    /// None for the home's own.
    pub(crate) zone: Option<Zone>,
    pub(crate) quiet_hours: Option<Hours>,
    pub(crate) daily_note: Option<WallTime>,
    /// In the order in which they are tried.
    pub(crate) channels: Vec<Channel>,
    #[serde(default)]
    pub(crate) manager: bool,
    /// Her choice of whether they see her emergency card, if she has made one.
    #[serde(default)]
    pub(crate) card: Option<bool>,
    #[serde(default)]
    pub(crate) away_until: Option<Timestamp>,
    #[serde(default)]
    pub(crate) shift: Option<Shift>,
}

impl Member {
    pub(crate) fn new(name: &str, role: Role) -> Result<Self, Refusal> {
        let is_resident = role == Role::Resident;
        Ok(Self {
            name: text(name, LONGEST_NAME)?,
            role,
            person: None,
            level: if is_resident { Level::Rooms } else { Level::Essentials },
            medicines: is_resident,
            keyholder: false,
            language: Language::English,
            zone: None,
            quiet_hours: None,
            daily_note: None,
            channels: Vec::new(),
            manager: false,
            card: None,
            away_until: None,
            shift: None,
        })
    }

    /// Unless she says otherwise, it goes with her medicines.
    pub(crate) fn sees_card(&self) -> bool {
        self.card.unwrap_or(self.medicines)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Added(Member),
    Changed { id: MemberId, member: Member },
    Removed { id: MemberId },
    Ordered { ladder: Vec<MemberId> },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Circle {
    ever: Vec<Member>,
    /// Everyone but the resident, in the order in which they are contacted.
    ladder: Vec<MemberId>,
    /// For each of `ever`.
    marks: Vec<Marks>,
    last_channel: u32,
    /// The member who set the home up for her, if one did.
    founder: Option<MemberId>,
}

/// What follows from a member's history, and is not stored.
#[derive(Clone, Debug, Default)]
struct Marks {
    /// In the order of their channels.
    channels: Vec<ChannelId>,
    /// How often they have come to see less, or their place has gone to someone else.
    narrowings: u32,
}

impl Circle {
    pub(in crate::home) fn apply(&mut self, event: &Event) {
        match event {
            Event::Added(member) => {
                let id = MemberId(self.ever.len() as u16);
                if id != MemberId::RESIDENT {
                    self.ladder.push(id);
                    // Everyone else is added first, and signs in later.
                    self.founder = self.founder.or(member.person.map(|_| id));
                }
                self.ever.push(Member { channels: Vec::new(), ..member.clone() });
                self.marks.push(Marks::default());
                self.replace(id, member);
            }
            Event::Changed { id, member } => self.replace(*id, member),
            Event::Removed { id } => self.ladder.retain(|other| other != id),
            Event::Ordered { ladder } => self.ladder.clone_from(ladder),
        }
    }

    fn replace(&mut self, id: MemberId, new: &Member) {
        let index = usize::from(id.0);
        let (Some(old), Some(marks)) = (self.ever.get_mut(index), self.marks.get_mut(index)) else { return };
        let id_of = |channel: &Channel| {
            let kept = old.channels.iter().position(|other| other.is_same(channel)).map(|place| marks.channels[place]);
            kept.unwrap_or_else(|| {
                self.last_channel += 1;
                ChannelId(self.last_channel)
            })
        };
        marks.channels = new.channels.iter().map(id_of).collect();
        let is_replaced = old.person.is_some() && new.person != old.person;
        marks.narrowings += u32::from(manager::sees_more(old, new) || is_replaced);
        old.clone_from(new);
    }

    /// A present member's channels, in the order in which they are tried.
    pub(crate) fn channels(&self, id: MemberId) -> impl Iterator<Item = (ChannelId, &Channel)> + Clone {
        let ids = self.marks.get(usize::from(id.0)).into_iter().flat_map(|marks| marks.channels.iter().copied());
        ids.zip(self.get(id).into_iter().flat_map(|member| &member.channels))
    }

    /// Those who have no channel, her included.
    pub(crate) fn unreachable(&self) -> Vec<MemberId> {
        self.everyone().filter(|(_, member)| member.channels.is_empty()).map(|(id, _)| id).collect()
    }

    /// It goes up whenever what a member was shown earlier may be more than they may see now.
    pub(crate) fn narrowings(&self, id: MemberId) -> u32 {
        self.marks.get(usize::from(id.0)).map_or(0, |marks| marks.narrowings)
    }

    pub(super) fn founder(&self) -> Option<MemberId> {
        self.founder
    }

    /// A present member.
    pub(crate) fn get(&self, id: MemberId) -> Option<&Member> {
        self.ever.get(usize::from(id.0)).filter(|_| id == MemberId::RESIDENT || self.ladder.contains(&id))
    }

    /// The name of a present or past member.
    pub(crate) fn name(&self, id: MemberId) -> &str {
        self.ever.get(usize::from(id.0)).map_or("", |member| &member.name)
    }

    /// Everyone but the resident, in the ladder's order.
    pub(crate) fn ladder(&self) -> impl Iterator<Item = (MemberId, &Member)> + Clone {
        self.ladder.iter().filter_map(|&id| Some((id, self.ever.get(usize::from(id.0))?)))
    }

    /// The resident, then the ladder.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = (MemberId, &Member)> + Clone {
        self.ever.first().map(|resident| (MemberId::RESIDENT, resident)).into_iter().chain(self.ladder())
    }

    pub(crate) fn others(&self) -> Vec<MemberId> {
        self.ladder.clone()
    }

    /// Who hears routine news: her family or, if she has none here, her first contact.
    pub(crate) fn family(&self) -> Vec<MemberId> {
        let family: Vec<_> = self.ladder().filter(|(_, m)| m.role == Role::Family).map(|(id, _)| id).collect();
        if family.is_empty() { self.ladder.iter().copied().take(1).collect() } else { family }
    }

    pub(crate) fn of_person(&self, person: PersonId) -> Option<MemberId> {
        self.everyone().find(|(_, member)| member.person == Some(person)).map(|(id, _)| id)
    }

    /// Whether she has signed in, and so taken charge from whoever set the home up.
    pub(crate) fn is_handed_over(&self) -> bool {
        self.get(MemberId::RESIDENT).is_some_and(|resident| resident.person.is_some())
    }

    pub(crate) fn find(&self, name: &str) -> Result<MemberId, Refusal> {
        crate::language::names::choose(name, self.everyone().map(|(id, member)| (id, member.name.as_str())))
    }

    fn check_name(&self, name: &str, except: Option<MemberId>) -> Result<(), Refusal> {
        let taken = self.everyone().any(|(id, m)| Some(id) != except && m.name.to_lowercase() == name.to_lowercase());
        if taken { Err(refusal("refuse-name-taken").with("given", name)) } else { Ok(()) }
    }
}

/// Changes to how one member is addressed and reached. What is left out stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MemberSettings {
    /// Whose settings, by name. Your own if left out.
    pub member: Option<String>,
    /// A new name.
    pub name: Option<String>,
    /// The language of everything that they hear and read.
    pub language: Option<Language>,
    /// Their IANA time zone, if it is not the home's. Empty for the home's.
    pub time_zone: Option<String>,
    /// Whether they hold a key. Keyholders come first in an emergency, and get the entry note.
    pub keyholder: Option<bool>,
    /// When to send them a note on how her day is going, such as 10:00. Empty for none.
    pub daily_note: Option<String>,
}

/// The same, with their part in the running of the home.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct MemberChange {
    #[serde(flatten)]
    pub settings: MemberSettings,
    /// Whether they run the home for the resident: its circle, sensors, screens and settings. Only she names one.
    pub manager: Option<bool>,
    /// They are alerted last until then, such as Sunday or 2026-03-14. Empty once they are back.
    pub away_until: Option<String>,
    /// A day of the week, Monday to Sunday, in which they are alerted first, such as today or 2026-03-16. Empty for none.
    pub on_duty: Option<String>,
    /// With on_duty: how often that week comes round, from 1 to 8. Once only if left out.
    pub duty_every_weeks: Option<u8>,
}

/// Records a change to a present member.
pub(crate) fn edit(step: &mut Step, id: MemberId, change: impl FnOnce(&mut Member)) {
    if let Some(mut member) = step.home().circle.get(id).cloned() {
        change(&mut member);
        step.record(Event::Changed { id, member });
    }
}

/// The member whose settings `actor` means, if they may change them.
pub(crate) fn subject(step: &Step, actor: Actor, name: Option<&str>) -> Result<MemberId, Refusal> {
    let id = name.map_or(Ok(actor.member().unwrap_or(MemberId::RESIDENT)), |name| step.home().circle.find(name))?;
    if actor != Actor::Member(id) {
        step.home().allow(actor, Right::Manage)?;
    }
    // An agency's carer runs the home, and not her family.
    let is_by_a_helper = step.home().as_manager(actor).is_some_and(|manager| manager.role == Role::Helper);
    if is_by_a_helper && step.home().circle.get(id).is_some_and(|member| member.role == Role::Family) {
        return Err(refusal("refuse-resident-only"));
    }
    Ok(id)
}

pub(crate) fn add(step: &mut Step, actor: Actor, member: Member) -> Result<MemberId, Refusal> {
    step.home().allow(actor, Right::Manage)?;
    let circle = &step.home().circle;
    if member.role == Role::Resident {
        return Err(refusal("refuse-second-resident"));
    }
    let manager = step.home().as_manager(actor);
    if manager.is_some_and(|manager| member.level > Level::Essentials || manager::sees_more(&member, manager)) {
        return Err(refusal("refuse-add-more"));
    }
    let is_news = manager.is_some();
    if circle.ladder.len() >= MOST_MEMBERS || circle.ever.len() >= MOST_EVER {
        return Err(refusal("refuse-too-many").with("most", MOST_MEMBERS));
    }
    circle.check_name(&member.name, None)?;
    let (id, level) = (MemberId(circle.ever.len() as u16), member.level);
    step.record(Event::Added(member));
    step.audit(actor, Action::Added { member: id, level });
    if is_news {
        step.tell(MemberId::RESIDENT, Topic::MemberAdded { member: id, by: actor });
    }
    Ok(id)
}

/// Whether someone who can sign in and look after the home would be left.
fn has_manager_without(circle: &Circle, leaver: MemberId) -> bool {
    let manages = |(id, member): (_, &Member)| id != leaver && member.role != Role::Helper && member.person.is_some();
    circle.everyone().any(manages)
}

/// Whoever says where a member's messages go, or who signs in as them, can come to see all that they do.
pub(crate) fn guard_place(step: &Step, actor: Actor, id: MemberId) -> Result<(), Refusal> {
    let home = step.home();
    let Some(member) = home.circle.get(id).filter(|_| actor != Actor::Member(id)) else { return Ok(()) };
    let manager = home.as_manager(actor);
    if member.keyholder && !manager.is_some_and(|manager| manager.keyholder) {
        home.allow(actor, Right::GiveKey)?;
    }
    if id != MemberId::RESIDENT && manager.is_some_and(|manager| manager::sees_more(member, manager)) {
        return Err(refusal("refuse-sees-more").with("member", &member.name));
    }
    Ok(())
}

/// Gives who it was, and whether a kitchen screen went with them.
pub(crate) fn remove(step: &mut Step, actor: Actor, name: &str) -> Result<(MemberId, bool), Refusal> {
    let id = subject(step, actor, Some(name))?;
    if id == MemberId::RESIDENT {
        return Err(refusal("refuse-remove-resident"));
    }
    if actor != Actor::Operator && !has_manager_without(&step.home().circle, id) {
        return Err(refusal("refuse-last-manager"));
    }
    invites::withdraw(step, id);
    if actor != Actor::Member(id) {
        invites::withdraw_those_of(step, id);
    }
    step.record(Event::Removed { id });
    step.audit(actor, Action::Removed { member: id });
    if actor != Actor::RESIDENT {
        step.tell(MemberId::RESIDENT, Topic::MemberLeft { member: id });
    }
    Ok((id, super::contact::unpair_screens_of(step, id)))
}

pub(crate) fn change(
    step: &mut Step,
    actor: Actor,
    change: &MemberChange,
    is_own_sign_in: bool,
) -> Result<MemberId, Refusal> {
    let id = subject(step, actor, change.settings.member.as_deref())?;
    if change.duty_every_weeks.is_some() && change.on_duty.is_none() {
        return Err(refusal("refuse-duty-weeks"));
    }
    let before = step.home().circle.get(id).cloned();
    change.manager.map(|is_manager| manager::name(step, actor, id, is_manager, is_own_sign_in)).transpose()?;
    let on_duty = change.on_duty.as_deref().map(|day| (day, change.duty_every_weeks));
    rota::change(step, actor, id, change.away_until.as_deref(), on_duty)?;
    // Those have entries of their own in her log.
    let is_noted = step.home().circle.get(id) != before.as_ref();
    change_settings(step, actor, id, &change.settings, is_noted).map(|()| id)
}

fn change_settings(
    step: &mut Step,
    actor: Actor,
    id: MemberId,
    settings: &MemberSettings,
    is_noted: bool,
) -> Result<(), Refusal> {
    let before = step.home().circle.get(id).cloned();
    // A name is how she tells people apart in her audit log, and a key opens her door.
    if settings.keyholder.is_some() || settings.name.is_some() {
        step.home().allow(actor, Right::Manage)?;
    }
    let had_key = step.home().circle.get(id).is_some_and(|member| member.keyholder);
    let is_given_key = settings.keyholder == Some(true) && !had_key;
    if is_given_key {
        step.home().allow(actor, Right::GiveKey)?;
    }
    let name = settings.name.as_deref().map(|name| text(name, LONGEST_NAME)).transpose()?;
    name.iter().try_for_each(|name| step.home().circle.check_name(name, Some(id)))?;
    let unless_empty =
        |given: &Option<String>| given.as_ref().map(|g| Some(g.clone()).filter(|g| !g.trim().is_empty()));
    let own_zone = unless_empty(&settings.time_zone).map(|given| given.as_deref().map(zone).transpose()).transpose()?;
    let note =
        unless_empty(&settings.daily_note).map(|given| given.as_deref().map(wall_time).transpose()).transpose()?;
    edit(step, id, |member| {
        member.name = name.unwrap_or(member.name.clone());
        member.language = settings.language.unwrap_or(member.language);
        member.keyholder = settings.keyholder.unwrap_or(member.keyholder);
        member.zone = own_zone.unwrap_or(member.zone.clone()).filter(|_| id != MemberId::RESIDENT);
        member.daily_note = note.unwrap_or(member.daily_note);
    });
    if note.is_some() {
        crate::home::daily::daily_note::restart(step, id);
    }
    if !is_noted || step.home().circle.get(id) != before.as_ref() {
        step.audit(actor, Action::Changed(Setting::Member(id)));
    }
    if is_given_key && actor != Actor::RESIDENT {
        let others =
            step.home().circle.everyone().map(|(other, _)| other).filter(|&other| Actor::Member(other) != actor);
        step.tell_all(others.collect::<Vec<_>>(), &Topic::KeyGiven { member: id, by: actor });
    }
    Ok(())
}

/// Sets her quiet hours, or those of the member who is named.
pub(crate) fn set_quiet_hours(
    step: &mut Step,
    actor: Actor,
    name: Option<&str>,
    hours: Option<Hours>,
) -> Result<MemberId, Refusal> {
    let id = name.map_or(Ok(MemberId::RESIDENT), |name| subject(step, actor, Some(name)))?;
    if id == MemberId::RESIDENT {
        step.home().allow(actor, Right::Privacy)?;
    }
    edit(step, id, |member| member.quiet_hours = hours);
    step.audit(actor, Action::Changed(Setting::QuietHours(id)));
    Ok(id)
}

/// Puts the named members first on the ladder, in this order.
pub(crate) fn order(step: &mut Step, actor: Actor, names: &[String]) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    let circle = &step.home().circle;
    let first = names.iter().take(MOST_MEMBERS).map(|name| circle.find(name)).collect::<Result<Vec<_>, _>>()?;
    let mut ladder = circle.others();
    ladder.sort_by_key(|id| first.iter().position(|other| other == id).unwrap_or(usize::MAX));
    step.record(Event::Ordered { ladder });
    step.audit(actor, Action::Changed(Setting::Ladder));
    Ok(())
}
