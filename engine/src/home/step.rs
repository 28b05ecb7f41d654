//! One change to a home, from its first event to its commit.

use std::{cell::OnceCell, sync::Arc};

use super::{
    Event, Home,
    message::{Message, Topic},
    people::{
        audit::{Action, Entry},
        circle::MemberId,
        rights::Actor,
    },
    sensing::scene::Scene,
};
use crate::base::Timestamp;

/// What a step has decided. All of it is committed together, or none.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub(crate) events: Vec<Event>,
    pub(crate) audit: Vec<Entry>,
    pub(crate) messages: Vec<Message>,
}

/// A draft of a home at one moment. Each event takes effect in the draft as it is recorded, so the
/// next rule, and the reply, see what the last one did.
#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) now: Timestamp,
    /// `now` is only counted on from the last stored time, and may be well behind.
    pub(crate) is_clock_doubted: bool,
    home: Home,
    effects: Effects,
    scene: OnceCell<Arc<Scene>>,
}

impl Step {
    pub(crate) fn new(home: Home, now: Timestamp) -> Self {
        Self { now, is_clock_doubted: false, home, effects: Effects::default(), scene: OnceCell::new() }
    }

    pub(crate) fn home(&self) -> &Home {
        &self.home
    }

    /// What the sensors show.
    pub(crate) fn scene(&self) -> Arc<Scene> {
        self.scene.get_or_init(|| Arc::new(Scene::of(&self.home, self.now))).clone()
    }

    pub(crate) fn record(&mut self, event: impl Into<Event>) {
        let event = event.into();
        self.home.apply(&event, self.now);
        self.effects.events.push(event);
        self.scene.take();
    }

    pub(crate) fn audit(&mut self, who: Actor, action: Action) {
        self.effects.audit.push(Entry { who, action });
    }

    /// For a reader whose looks an earlier entry stands for.
    pub(crate) fn leave_out_looks(&mut self) {
        self.effects.audit.retain(|entry| !matches!(entry.action, Action::Saw { .. }));
    }

    pub(crate) fn tell(&mut self, to: MemberId, topic: Topic) {
        self.effects.messages.push(Message { to, topic });
    }

    pub(crate) fn tell_all(&mut self, members: impl IntoIterator<Item = MemberId>, topic: &Topic) {
        for member in members {
            self.tell(member, topic.clone());
        }
    }

    /// Whoever acted knows already.
    pub(crate) fn tell_others(&mut self, actor: Actor, members: impl IntoIterator<Item = MemberId>, topic: &Topic) {
        self.tell_all(members.into_iter().filter(|&member| Actor::Member(member) != actor), topic);
    }

    pub(crate) fn has_events(&self) -> bool {
        !self.effects.events.is_empty()
    }

    pub(crate) fn finish(self) -> (Home, Effects) {
        (self.home, self.effects)
    }
}
