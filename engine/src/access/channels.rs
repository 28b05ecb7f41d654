//! How each person is reached, and testing that.

use super::{Access, Disclosure, Intent};
use crate::{
    Channel, ChannelKind, Error,
    error::{Refusal, refusal},
    home::{
        audit::Subject,
        channel::phone_number,
        circle::{self},
        drill, reach,
        rights::Right,
    },
    views::{self, Channels, Done, Drill},
    wording::{Voice, say},
};

const LONGEST_ADDRESS: usize = 500;

impl Access {
    pub(super) fn admit(&self, channel: &Channel) -> Result<Channel, Refusal> {
        let mut channel = Channel { address: channel.address.trim().to_owned(), ..channel.clone() };
        if channel.address.len() + channel.secret.as_ref().map_or(0, String::len) > LONGEST_ADDRESS {
            return Err(refusal("refuse-too-long").with("longest", LONGEST_ADDRESS));
        }
        let courier = self.engine.0.outbox.courier(channel.kind);
        let courier = courier.ok_or(refusal("refuse-channel-off").with("given", channel.kind.name()))?;
        if matches!(channel.kind, ChannelKind::Call | ChannelKind::Sms) {
            channel.address = phone_number(&channel.address)?;
        }
        courier.admit(channel).map_err(|cause| refusal("refuse-channel").with("cause", cause))
    }

    /// Keeps those of a member's channels that `stay`, and puts `new` after them. Only the new ones are shown.
    async fn edit_channels(
        &self,
        member: Option<&str>,
        stay: impl Fn(&Channel) -> bool,
        new: &[Channel],
    ) -> Result<Disclosure<Channels>, Error> {
        let admitted: Result<Vec<_>, _> = new.iter().map(|channel| self.admit(channel)).collect();
        self.run(Intent::Change, |step, actor| {
            let (id, new) = (circle::subject(step, actor, member)?, admitted.clone()?);
            let old = step.home().channels_of(id).iter();
            let all: Vec<_> =
                old.filter(|channel| stay(channel) && !new.contains(channel)).chain(&new).cloned().collect();
            reach::set_channels(step, actor, id, &all)?;
            let voice = Voice::of(step, actor);
            let summary = match voice.list(all.iter().map(|channel| voice.term("channel", channel.kind))) {
                ways if ways.is_empty() => say!(voice, "drill-unreachable", names = voice.names([id])),
                ways => say!(voice, "done-channels", member = voice.names([id]), ways = ways),
            };
            Ok((summary, Channels { channels: new }))
        })
        .await
    }

    /// Replaces a member's channels, which are tried in this order. A paired screen stays, and comes first.
    pub async fn set_channels(
        &self,
        member: Option<&str>,
        channels: &[Channel],
    ) -> Result<Disclosure<Channels>, Error> {
        self.edit_channels(member, |old| old.kind == ChannelKind::Screen, channels).await
    }

    /// Adds one, to be tried last.
    pub async fn add_channel(&self, member: Option<&str>, channel: &Channel) -> Result<Disclosure<Channels>, Error> {
        self.edit_channels(member, |_| true, std::slice::from_ref(channel)).await
    }

    /// Removes all of one kind.
    pub async fn remove_channel(&self, member: Option<&str>, kind: ChannelKind) -> Result<Disclosure<Channels>, Error> {
        self.edit_channels(member, |old| old.kind != kind, &[]).await
    }

    /// Sends a labelled test by every channel of everyone.
    pub async fn start_drill(&self) -> Result<Disclosure<Done>, Error> {
        self.change(drill::start, |voice, ()| say!(voice, "done-drill")).await
    }

    pub async fn drill(&self) -> Result<Disclosure<Drill>, Error> {
        self.look(Right::Arrange, Subject::Circle, |_, voice| views::household::drill(voice)).await
    }
}
