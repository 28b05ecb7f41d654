//! Where she is, and the one table of what is then watched, reminded of and learned.
//!
//! Calls for help and hazards have no column: they work wherever she is.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::pause;
use crate::{
    base::{Refusal, Span, Timestamp, refusal},
    home::{
        Home, Step,
        message::Topic,
        people::{
            audit::Action,
            rights::{Actor, Right},
        },
    },
};

const LONGEST_WITH_GUESTS: Duration = Duration::days(92);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    #[default]
    AtHome,
    /// She has stepped out, and has said when she will be back.
    BackBy,
    /// Until her days in a new home are known.
    NewlyMoved,
    WithGuests,
    /// A pause with an end.
    Away,
    AwayWithoutDoses,
    /// A pause with none.
    InHospital,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Care {
    /// A silence leads to a question.
    pub(crate) silence: bool,
    /// An outside door at night is taken to be her doing.
    pub(crate) doors: bool,
    /// She is reminded of doses, and one that is not logged is told.
    pub(crate) doses: bool,
    /// Reminders of her plans, and members' daily notes.
    pub(crate) plans: bool,
    pub(crate) learning: bool,
    /// Notices of sudden and slow change.
    pub(crate) changes: bool,
    /// Whoever comes in may be her, once the house has stood empty for this long.
    pub(crate) ends_after: Option<Duration>,
}

/// Longer than any night, so a pause that she spends at home runs its course.
pub(super) const A_NIGHT: Duration = Duration::hours(16);
/// She may be sent home from hospital the same day.
pub(super) const AN_ERRAND: Duration = Duration::hours(2);

#[rustfmt::skip]
const fn table(whereabouts: Whereabouts) -> Care {
    use Whereabouts::*;
    let (silence, doors, doses, plans, learning, changes, ends_after) = match whereabouts {
        //                   Silence Doors  Doses  Plans  Learning Changes Someone coming in ends it
        AtHome | BackBy  => (true,   true,  true,  true,  true,    true,   None),
        NewlyMoved       => (true,   true,  true,  true,  true,    false,  None),
        WithGuests       => (true,   false, true,  true,  false,   false,  None),
        Away             => (false,  false, true,  true,  false,   false,  Some(A_NIGHT)),
        AwayWithoutDoses => (false,  false, false, true,  false,   false,  Some(A_NIGHT)),
        InHospital       => (false,  false, false, false, false,   false,  Some(AN_ERRAND)),
    };
    Care { silence, doors, doses, plans, learning, changes, ends_after }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    GuestsStay { until: Timestamp },
    Moved,
}

/// What has been said of where she is, beside any pause. Each is the latest of its kind, and may be over.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Known {
    pub(crate) back_by: Option<Span>,
    pub(crate) guests: Option<Span>,
    pub(crate) moved_at: Option<Timestamp>,
}

impl Known {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::GuestsStay { until } => {
                let start = self.guests.filter(|old| old.contains(at)).map_or(at, |old| old.start);
                self.guests = Some(Span { start, end: until });
            }
            Event::Moved => self.moved_at = Some(at),
        }
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        let spans = self.back_by.iter_mut().chain(&mut self.guests);
        spans.flat_map(|span| [&mut span.start, &mut span.end]).chain(&mut self.moved_at)
    }
}

impl Home {
    /// Where several hold, the first of these counts.
    fn spells(&self) -> impl Iterator<Item = (Whereabouts, Span)> {
        let onward = |start| Span { start, end: Span::OPEN };
        let Known { back_by, guests, moved_at } = self.whereabouts;
        let all = [
            (self.pause.kind, self.pause.current.map(|pause| onward(pause.start.min(self.as_of)))),
            (Whereabouts::WithGuests, guests),
            (Whereabouts::NewlyMoved, moved_at.filter(|_| self.days.rhythm.is_learning()).map(onward)),
            (Whereabouts::BackBy, back_by),
        ];
        all.into_iter().filter_map(|(whereabouts, span)| Some((whereabouts, span?)))
    }

    pub(crate) fn whereabouts_at(&self, now: Timestamp) -> Whereabouts {
        self.spells().find(|(_, span)| span.contains(now)).map(|(whereabouts, _)| whereabouts).unwrap_or_default()
    }

    pub(crate) fn care(&self, now: Timestamp) -> Care {
        table(self.whereabouts_at(now))
    }

    /// Whether something held all through a span, as far as is known now.
    pub(crate) fn had_care(&self, span: Span, column: impl Fn(Care) -> bool) -> bool {
        let mut touching = self.spells().filter(|(_, spell)| spell.overlap(span).is_positive());
        touching.all(|(whereabouts, _)| column(table(whereabouts)))
    }

    /// When her guests are to leave, if she has any.
    pub(crate) fn guests_until(&self, now: Timestamp) -> Option<Timestamp> {
        self.whereabouts.guests.filter(|guests| guests.contains(now)).map(|guests| guests.end)
    }
}

/// Guests may leave late on their last day, so it lasts to the next morning.
fn end_of_guests(step: &Step, given: &str) -> Result<Timestamp, Refusal> {
    let (zone, profile) = (step.home().zone(), &step.home().profile);
    let end = zone.outside(Some(profile.night()), pause::end_named(step, given)?);
    if end - step.now > LONGEST_WITH_GUESTS {
        return Err(refusal("refuse-guests-length"));
    }
    Ok(end)
}

/// With empty words, they have gone.
pub(crate) fn have_guests(step: &mut Step, actor: Actor, until: &str) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    let until = if until.trim().is_empty() { None } else { Some(end_of_guests(step, until)?) };
    if until == step.home().guests_until(step.now) {
        return Ok(());
    }
    step.record(Event::GuestsStay { until: until.unwrap_or(step.now) });
    step.audit(actor, Action::HadGuests { until });
    step.tell_all(pause::listeners(step, actor), &Topic::Guests { until });
    Ok(())
}

/// Learning starts again, and her record stays.
pub(crate) fn move_house(step: &mut Step, actor: Actor) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    let is_news = step.home().whereabouts.moved_at.is_none_or(|at| step.now - at > Duration::DAY);
    step.record(Event::Moved);
    step.audit(actor, Action::MovedHouse);
    if is_news {
        step.tell_all(pause::listeners(step, actor), &Topic::Moved);
    }
    Ok(())
}
