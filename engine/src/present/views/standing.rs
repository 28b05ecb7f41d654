//! A reader's own place in a home. It says nothing of how she is.

use super::Told;
use crate::{
    home::{
        people::{
            channel::ChannelKind,
            circle::{MemberId, Role},
            rights::Right,
        },
        safety::progress,
    },
    language::Language,
    present::{
        Button,
        wording::{self, Voice},
    },
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Never given to another member of this home.
    pub number: u16,
    pub name: String,
    pub role: Role,
    pub language: Language,
    pub resident: String,
    /// On the home's clock.
    pub now: String,
    /// The home's time zone.
    pub zone: String,
    /// Whether their own clock differs from the home's.
    pub is_far: bool,
    pub may: May,
    /// For her: the answers that a waiting check-in invites.
    pub answers: Vec<Button>,
    /// For her: what to say if an open alert has got through to nobody.
    pub nobody_reached: Option<String>,
    /// It changes whenever what they were shown earlier may be more than they may see now.
    pub sight: u32,
    /// For her: whether an erasure is under way.
    pub is_erasing: bool,
    /// The kinds that can be added on this server.
    pub channels: Vec<ChannelKind>,
}

/// For choosing what to offer. Each request is checked again.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct May {
    pub see_times: bool,
    pub see_medicines: bool,
    pub edit_medicines: bool,
    pub place_sensors: bool,
    pub arrange: bool,
    pub manage: bool,
    pub give_keys: bool,
    pub hand_over: bool,
    pub see_months: bool,
    pub see_card: bool,
    pub say_hello: bool,
    pub share_notes: bool,
}

pub(crate) fn standing(voice: &Voice, channels: Vec<ChannelKind>) -> Told<Standing> {
    let home = voice.home;
    let waiting = home.check_ins.open.as_ref().filter(|_| voice.is_hers());
    let standing = Standing {
        number: voice.reader.member().map_or(u16::MAX, |id| id.0),
        name: voice.actor(voice.reader),
        role: voice.role,
        language: voice.language,
        resident: home.circle.name(MemberId::RESIDENT).into(),
        now: home.zone().rfc3339(voice.now),
        zone: home.zone().to_string(),
        is_far: voice.is_far(voice.now),
        may: May {
            see_times: voice.may(Right::LookAtTimes),
            see_medicines: voice.may(Right::Medicines),
            edit_medicines: voice.may(Right::EditMedicines),
            place_sensors: voice.may(Right::PlaceSensors),
            arrange: voice.may(Right::Arrange),
            manage: voice.may(Right::Manage),
            give_keys: voice.may(Right::GiveKey),
            hand_over: voice.may(Right::HandOver),
            see_months: home.allow_long_view(voice.reader).is_ok(),
            see_card: voice.may(Right::Card),
            say_hello: !voice.is_hers()
                && home.profile.switches.hellos
                && !home.screens().is_empty()
                && !home.pause.is_open_ended(),
            share_notes: home.profile.switches.shared_notes,
        },
        answers: waiting.map(|open| wording::answers(voice, open.question)).unwrap_or_default(),
        nobody_reached: (voice.is_hers() && progress::is_unheard(home)).then(|| wording::contacting(voice)),
        sight: if voice.may(Right::Look) {
            voice.reader.member().map_or(0, |id| home.circle.narrowings(id))
        } else {
            u32::MAX
        },
        is_erasing: voice.is_hers() && home.erasure.has_stopped_care(),
        channels,
    };
    (String::new(), standing)
}
