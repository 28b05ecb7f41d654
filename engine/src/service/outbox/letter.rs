//! Putting a message into words, with only those ways of answering that can work.

use anyhow::Result;

use super::{Fittings, Letter};
use crate::{
    base::{HomeId, seal::Seal},
    home::{
        Step,
        message::{Message, Topic},
        people::{
            channel::{Answering, Channel, ChannelKind, Via},
            circle::MemberId,
            ways::{WayBack, Ways},
        },
        safety::reason::Reason,
    },
    present::{
        views,
        wording::{self, Voice, join, say},
    },
    service::inbox,
};

pub(super) struct Draft<'a> {
    pub(super) home: HomeId,
    pub(super) row: u64,
    pub(super) message: &'a Message,
    pub(super) via: Via,
    pub(super) channel: Channel,
    /// Whether a link to this server would open away from the home.
    pub(super) is_public: bool,
}

/// What only the server knows, and a reader of this message must.
fn caveats(voice: &Voice, message: &Message, ways: &Ways) -> Vec<String> {
    let is_for_no_answer = |alert| {
        let mut reasons = voice.home.alerts.get(alert).into_iter().flat_map(|alert| &alert.reasons);
        reasons.any(|reason| matches!(reason, Reason::NoAnswer { .. }))
    };
    match message.topic {
        Topic::DrillReport => wording::unheard(voice, ways),
        Topic::Alert { alert, .. } if is_for_no_answer(alert) && !ways.can_hear(voice.home, MemberId::RESIDENT) => {
            vec![say!(voice, "alert-no-way-back")]
        }
        _ => Vec::new(),
    }
}

impl Draft<'_> {
    /// For an urgent alert to someone whom she has chosen: what to say of her emergency card, and whether a link follows.
    /// Where no link would open, the card itself is sent. A call may be heard by a machine, so it only says where to look.
    fn card(&self, voice: &Voice) -> Option<(String, bool)> {
        let Topic::Alert { alert, .. } = self.message.topic else { return None };
        let words =
            views::card::words(voice).filter(|_| voice.home.alerts.get(alert).is_some_and(|alert| alert.urgent))?;
        Some(match self.via.kind {
            ChannelKind::Call => (say!(voice, "card-on-page"), false),
            ChannelKind::App => (words, false),
            kind if self.is_public || kind == ChannelKind::Simulated => (say!(voice, "card-link"), true),
            _ => (words, false),
        })
    }

    fn fittings(&self, step: &Step, voice: &Voice, seal: &Seal) -> Fittings {
        let (asked, via) = (self.message.asked(), self.via);
        let mut fittings = Fittings::default();
        match via.kind.answering() {
            Answering::InChat => fittings.keyboard = inbox::keyboard(step, asked.to, via),
            Answering::OnTheLine => {
                (fittings.keys, fittings.closing) =
                    (wording::keys(voice, asked, via.kind), wording::closing(voice, asked));
                fittings.put_through = inbox::offer_to_put_through(step, asked, via).unwrap_or_default();
            }
            Answering::ByMuteButtons => fittings.secret_name = seal.name(&format!("way back {}", self.channel.address)),
            _ => {}
        }
        fittings
    }

    pub(super) fn write(self, step: &Step, seal: &Seal, ways: &Ways) -> Result<Letter> {
        let (home, message, via) = (step.home(), self.message, self.via);
        let voice = Voice::of(step, message.reader(home));
        let can_answer = via.channel.and_then(|id| ways.back(id)).is_none_or(WayBack::is_worth_trying);
        let (how, buttons) = match can_answer {
            true => (wording::keys(&voice, message, via.kind), wording::buttons(&voice, message.asked())),
            false => (wording::one_way(&voice, message, &ways.working(home, message.to)), Vec::new()),
        };
        // It comes last, so that a channel which cuts a long message short cuts nothing else.
        let (card, has_card_link) = self.card(&voice).unwrap_or_default();
        let ending = join(caveats(&voice, message, ways).into_iter().chain([how, card]));
        let link = match &message.topic {
            Topic::NewPassword { code, .. } => Some(format!("reset/{code}")),
            _ if has_card_link => Some(format!("card/{}", inbox::issue(seal, self.home, message, via, step.now)?)),
            _ => None,
        };
        let (title, text) = wording::message_ending(&voice, message, via.kind, ending);
        let ticket = (!buttons.is_empty()).then(|| inbox::issue(seal, self.home, message.asked(), via, step.now));
        Ok(Letter {
            id: format!("{}-{:x}", self.home, self.row),
            home: self.home,
            at: step.now,
            to: voice.actor(voice.reader),
            role: voice.role,
            language: voice.language,
            kind: message.sending(),
            loudness: message.loudness(home, step.now),
            simulated: home.is_simulated(),
            channel: home.signed_in(&self.channel),
            link,
            title,
            text,
            buttons,
            ticket: ticket.transpose()?,
            fittings: self.fittings(step, &voice, seal),
            message: message.clone(),
        })
    }
}
