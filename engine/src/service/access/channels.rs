//! How each person is reached, and testing that.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, Refusal, refusal},
    home::{
        Home,
        people::{
            audit::Subject,
            channel::{Address, Channel, ChannelId, ChannelKind, Via, phone_number},
            circle, contact, drill,
            rights::{Actor, Right},
        },
    },
    present::{
        views::{self, Channels, Done, Drill},
        wording::{self, Voice, join, say},
    },
};

const LONGEST_ADDRESS: usize = 1000;

impl Access {
    pub(super) fn admit(&self, channel: &Channel) -> Result<Channel, Refusal> {
        let mut channel = Channel { address: channel.address.trim().to_owned(), ..channel.clone() };
        if channel.address.len() + channel.secret.as_ref().map_or(0, String::len) > LONGEST_ADDRESS {
            return Err(refusal("refuse-too-long").with("longest", LONGEST_ADDRESS));
        }
        let courier = self.engine.0.outbox.courier(channel.kind);
        let courier = courier.ok_or(refusal("refuse-channel-off").with("given", channel.kind.name()))?;
        if channel.kind.abilities().address == Address::Phone {
            channel.address = phone_number(&channel.address)?;
        }
        courier.admit(channel).map_err(|cause| refusal("refuse-channel").with("cause", cause))
    }

    /// One that the home's link signs in for is checked with that link's secret, and kept without it.
    fn admit_to(&self, home: &Home, channel: &Channel) -> Result<Channel, Refusal> {
        let signed_in = home.signed_in(channel);
        let admitted = self.admit(&signed_in)?;
        Ok(if signed_in == *channel { admitted } else { Channel { secret: None, ..admitted } })
    }

    /// Keeps those of a member's channels that `stay`, and puts `new` after them. Only the new ones are shown.
    async fn edit_channels(
        &self,
        member: Option<&str>,
        stay: impl Fn(ChannelId, &Channel) -> bool,
        new: &[Channel],
    ) -> Result<Disclosure<Channels>, Error> {
        self.run(Intent::Change, |step, actor| {
            let id = circle::subject(step, actor, member)?;
            let new = new.iter().map(|channel| self.admit_to(step.home(), channel)).collect::<Result<Vec<_>, _>>()?;
            let had: Vec<_> = step.home().circle.channels(id).map(|(channel, _)| channel).collect();
            let stays = |(id, old): &(_, &Channel)| stay(*id, old) && !new.iter().any(|one| one.is_same(old));
            let kept = step.home().circle.channels(id).filter(stays).map(|(_, old)| old);
            let all: Vec<_> = kept.chain(&new).cloned().collect();
            contact::set_channels(step, actor, id, &all)?;
            // Giving a channel again is how a person says that it is mended.
            let given: Vec<Via> = new.iter().filter_map(|one| step.home().via(id, one.kind, &one.address)).collect();
            given.into_iter().for_each(|via| contact::worked(step, id, via));
            if self.is_signed_in() && actor == Actor::Member(id) {
                contact::own_all_but(step, id, &had);
            }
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
        self.edit_channels(member, |_, old| old.kind.abilities().address == Address::Paired, channels).await
    }

    /// Adds one, to be tried last.
    pub async fn add_channel(&self, member: Option<&str>, channel: &Channel) -> Result<Disclosure<Channels>, Error> {
        self.edit_channels(member, |_, _| true, std::slice::from_ref(channel)).await
    }

    /// Removes all of one kind.
    pub async fn remove_channel(&self, member: Option<&str>, kind: ChannelKind) -> Result<Disclosure<Channels>, Error> {
        self.edit_channels(member, |_, old| old.kind != kind, &[]).await
    }

    /// Removes the one with this id, as [`Access::circle`] gives it.
    pub async fn remove_channel_by_id(&self, member: Option<&str>, id: &str) -> Result<Disclosure<Channels>, Error> {
        let is_meant = |channel: ChannelId| channel.0.to_string() == id.trim();
        let checked = self.run(Intent::Glance, |step, actor| {
            let mut channels = step.home().circle.channels(circle::subject(step, actor, member)?);
            channels.any(|(id, _)| is_meant(id)).then(|| (String::new(), ())).ok_or(refusal("refuse-no-channel"))
        });
        checked.await?;
        self.edit_channels(member, |id, _| !is_meant(id), &[]).await
    }

    /// Sends a labelled test by every channel of everyone.
    pub async fn start_drill(&self) -> Result<Disclosure<Done>, Error> {
        self.change(drill::start, |voice, ()| {
            join([say!(voice, "done-drill")].into_iter().chain(wording::unreachable(voice)))
        })
        .await
    }

    pub async fn drill(&self) -> Result<Disclosure<Drill>, Error> {
        self.look(Right::Arrange, Subject::Circle, |_, voice| views::household::drill(voice)).await
    }
}
