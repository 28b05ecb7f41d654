//! How each person is reached, and testing that.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, Refusal, Timestamp, refusal},
    home::{
        Home, Step,
        people::{
            audit::Subject,
            channel::{Address, Channel, ChannelId, ChannelKind, Via, phone_number},
            chats,
            circle::{self, MemberId},
            contact, drill,
            rights::{Actor, Right},
        },
    },
    present::{
        views::{self, Channels, Done, Drill},
        wording::{self, Voice, join, say},
    },
};

const LONGEST_ADDRESS: usize = 1000;

/// A chat with no address stands for the one that they have, if any, until its link is opened. Gives its place.
fn settle_chat(all: &mut Vec<Channel>, old: &[Channel]) -> Option<usize> {
    let is_unjoined = |channel: &Channel| channel.kind.is_a_chat() && channel.address.is_empty();
    let place = all.iter().position(is_unjoined)?;
    if let Some(joined) = old.iter().find(|channel| channel.kind.is_a_chat()) {
        all[place] = joined.clone();
    }
    all.retain(|channel| !is_unjoined(channel));
    Some(place)
}

/// How a member is now reached, and until when the link for their chat works, if one was made.
fn told(voice: &Voice, member: MemberId, link_until: Option<Timestamp>, had_consent: bool) -> String {
    let (name, channels) = (voice.names([member]), voice.home.channels_of(member));
    let link = link_until.map(|until| say!(voice, "done-chat-link", member = &name, until = voice.moment(until)));
    let consent = (voice.home.chats.is_allowed && !had_consent).then(|| say!(voice, "done-chats-allowed"));
    let ways = match voice.list(channels.iter().map(|channel| voice.term("channel", channel.kind))) {
        ways if ways.is_empty() && link.is_some() => say!(voice, "done-chat-only", member = name),
        ways if ways.is_empty() => say!(voice, "drill-unreachable", names = name),
        _ if link.is_some() => String::new(),
        ways => say!(voice, "done-channels", member = name, ways = ways),
    };
    join(link.into_iter().chain([ways]).chain(consent))
}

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
        let link = self.join_link(member, new).await?;
        self.run(Intent::Change, |step, actor| {
            let id = circle::subject(step, actor, member)?;
            let new = new.iter().map(|channel| self.admit_to(step.home(), channel)).collect::<Result<Vec<_>, _>>()?;
            let had_consent = step.home().chats.is_allowed;
            if new.iter().any(|channel| channel.kind.is_a_chat()) {
                chats::permit(step, actor, id)?;
            }
            let had: Vec<_> = step.home().circle.channels(id).map(|(channel, _)| channel).collect();
            let stays = |(id, old): &(_, &Channel)| stay(*id, old) && !new.iter().any(|one| one.is_same(old));
            let kept = step.home().circle.channels(id).filter(stays).map(|(_, old)| old);
            let mut all: Vec<_> = kept.chain(&new).cloned().collect();
            let place = settle_chat(&mut all, step.home().channels_of(id));
            contact::set_channels(step, actor, id, &all)?;
            // Giving a channel again is how a person says that it is mended.
            let given: Vec<Via> = new.iter().filter_map(|one| step.home().via(id, one.kind, &one.address)).collect();
            given.into_iter().for_each(|via| contact::worked(step, id, via));
            if self.is_signed_in() && actor == Actor::Member(id) {
                contact::own_all_but(step, id, &had);
            }
            let offer = link.as_ref().zip(place);
            let until = offer.map(|(link, place)| chats::offer(step, actor, id, link.digest.clone(), place));
            let summary = told(&Voice::of(step, actor), id, until, had_consent);
            Ok((summary, Channels { channels: new, url: link.as_ref().map(|link| link.url.clone()) }))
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
        let services = self.engine.services().await?;
        let view = |step: &Step, voice: &Voice| views::household::drill(voice, &services.ways(step.home()));
        self.look(Right::Arrange, Subject::Circle, view).await
    }
}
