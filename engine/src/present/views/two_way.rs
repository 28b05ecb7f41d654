//! For each person, whether a message can arrive and whether an answer can come back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    home::people::{
        circle::Role,
        rights::{Actor, Right},
        ways::Ways,
    },
    present::wording::{self, Voice},
};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TwoWay {
    pub member: String,
    pub role: Role,
    pub message_can_arrive: bool,
    pub answer_can_come_back: bool,
    /// Why not, if only the answer cannot.
    pub cause: Option<String>,
}

/// A helper is shown only their own.
pub(crate) fn two_way(voice: &Voice, ways: &Ways) -> Vec<TwoWay> {
    let home = voice.home;
    let shown =
        home.circle.everyone().filter(|(id, _)| voice.may(Right::Arrange) || voice.reader == Actor::Member(*id));
    shown
        .map(|(id, member)| TwoWay {
            member: member.name.clone(),
            role: member.role,
            message_can_arrive: ways.can_tell(home, id),
            answer_can_come_back: ways.can_hear(home, id),
            cause: wording::no_way_back(voice, ways, id),
        })
        .collect()
}
