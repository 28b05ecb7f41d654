//! The ways in which a person can be reached.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::{Refusal, refusal};

/// One channel of one home, for as long as its kind and address stay the same. It follows from the
/// order in which the circle's events first name each, so it needs no place in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ChannelId(pub(crate) u32);

impl ChannelId {
    /// A shop has one channel, and no place in the circle.
    pub(crate) const SHOP: Self = Self(0);
}

/// The channel that something came by. Format 1 kept only its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Via {
    pub(crate) kind: ChannelKind,
    pub(crate) channel: Option<ChannelId>,
}

impl Via {
    pub(crate) fn is(self, id: ChannelId, kind: ChannelKind) -> bool {
        self.kind == kind && self.channel.is_none_or(|own| own == id)
    }
}

/// How a letter's answer comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answering {
    /// By a key or by voice, on a call that a machine may have picked up.
    OnTheLine,
    /// By a text, which gets a text in reply.
    ByText,
    /// By a keyboard that stays on show, or by typed words, which get a reply.
    InChat,
    /// By buttons that show no reply.
    ByMuteButtons,
    /// By a link or buttons, and the reply is shown.
    ByLink,
    /// It cannot listen, so she is told what to say to Alexa.
    ToAlexa,
    /// It listens once, just after it has spoken.
    Aloud,
    /// It takes buttons and words at any time.
    OnScreen,
    /// It cannot listen, so she must answer by another channel.
    Elsewhere,
}

/// What a channel's address is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Address {
    Phone,
    /// Whatever its courier admits.
    Typed,
    /// Made by pairing, and never typed.
    Paired,
    /// A chat, which its reader joins by a link. Its service needs her consent.
    Chat,
    /// A thing on a server. With no secret of its own, the home's link to that server signs in for it.
    Entity,
}

/// All that the rules know of a kind of channel.
#[derive(Clone, Copy)]
pub(crate) struct Abilities {
    /// It can only be used by making a noise.
    pub(crate) is_loud: bool,
    /// It reaches only someone who is in the home.
    pub(crate) is_in_the_home: bool,
    pub(crate) answering: Answering,
    pub(crate) address: Address,
}

macro_rules! channel_kinds {
    ($($kind:ident $name:literal $is_loud:literal $is_in_the_home:literal $answering:ident $address:ident,)*) => {
        /// A way of reaching someone. `echo`, `satellite`, `speaker` and `app`, its phone app, go through Home Assistant.
        /// `screen` is a paired kitchen screen, and `simulated` exists only in the demo.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum ChannelKind { $($kind,)* }

        impl ChannelKind {
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            pub(crate) fn abilities(self) -> Abilities {
                match self {
                    $(Self::$kind => Abilities {
                        is_loud: $is_loud,
                        is_in_the_home: $is_in_the_home,
                        answering: Answering::$answering,
                        address: Address::$address,
                    },)*
                }
            }
        }
    };
}

channel_kinds! {
    //                      Loud   In the home  Answering      Address
    Call       "call"       true   false        OnTheLine      Phone,
    Sms        "sms"        false  false        ByText         Phone,
    Ntfy       "ntfy"       false  false        ByMuteButtons  Typed,
    Email      "email"      false  false        ByLink         Typed,
    Webhook    "webhook"    false  false        ByLink         Typed,
    Echo       "echo"       true   true         ToAlexa        Entity,
    Satellite  "satellite"  true   true         Aloud          Entity,
    Screen     "screen"     false  true         OnScreen       Paired,
    Simulated  "simulated"  false  false        ByLink         Typed,
    Speaker    "speaker"    true   true         Elsewhere      Entity,
    App        "app"        false  false        ByMuteButtons  Entity,
    Telegram   "telegram"   false  false        InChat         Chat,
}

impl ChannelKind {
    pub(crate) fn is_loud(self) -> bool {
        self.abilities().is_loud
    }

    #[doc(hidden)]
    pub fn is_in_the_home(self) -> bool {
        self.abilities().is_in_the_home
    }

    #[doc(hidden)]
    pub fn is_an_entity(self) -> bool {
        self.abilities().address == Address::Entity
    }

    pub(crate) fn is_a_chat(self) -> bool {
        self.abilities().address == Address::Chat
    }

    pub(crate) fn answering(self) -> Answering {
        self.abilities().answering
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Channel {
    pub kind: ChannelKind,
    /// A phone number with its country code, an email address, an ntfy topic (empty for a random
    /// one), a webhook's URL, or Home Assistant's URL followed by a slash and the entity. For Telegram,
    /// empty, which gives a link to join by.
    #[serde(default)]
    pub address: String,
    /// The key that signs a webhook's requests. A random one if left out. For Home Assistant, its access token,
    /// unless the home is linked to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
}

impl Channel {
    /// Whether both lead to the same place, whatever their secrets.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.kind, &self.address) == (other.kind, &other.address)
    }
}

/// A phone number in E.164, from the ways in which people write one.
pub(crate) fn phone_number(given: &str) -> Result<String, Refusal> {
    let compact: String =
        given.replace("(0)", "").chars().filter(|c| !c.is_whitespace() && !"-.()".contains(*c)).collect();
    let digits = compact.strip_prefix('+').or(compact.strip_prefix("00"));
    let is_number =
        |d: &&str| (7..=15).contains(&d.len()) && d.bytes().all(|b| b.is_ascii_digit()) && !d.starts_with('0');
    digits.filter(is_number).map(|digits| format!("+{digits}")).ok_or(refusal("refuse-phone").with("given", given))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_number_needs_its_country_code_but_no_one_spelling() {
        for typed in ["+44 (0)20 7946-0958", "0044 20 7946 0958", "+44.20.7946.0958"] {
            assert_eq!(phone_number(typed).unwrap(), "+442079460958");
        }
        assert!(phone_number("020 7946 0958").is_err());
    }
}
