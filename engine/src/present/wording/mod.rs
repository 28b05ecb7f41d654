//! Puts data into words for one reader: in their language, and no more than they may see.

mod answers;
mod audit;
mod contact;
mod cycles;
mod hazards;
pub(crate) mod life;
mod links;
mod markers;
pub(crate) mod medicines;
mod messages;
pub(crate) mod missed;
mod plans;
mod reasons;
mod supplies;
mod voice;

pub(crate) use answers::{
    OUTCOMES, alert_buttons, alerted, answers, ask, buttons, closing, contacting, delivery, keys, one_way, response,
    smoke_warning,
};
pub(crate) use audit::entry;
pub(crate) use contact::{drill_report, no_way_back, unheard, unreachable};
pub(crate) use hazards::{degrees, escape, hazard, spell, tested};
pub(crate) use links::{link_state, link_trouble, trouble};
pub(crate) use markers::{departure, drift, finding, marker_value};
pub(crate) use messages::{message, message_ending};
pub(crate) use reasons::{place, reasons};
pub(crate) use voice::Voice;

use crate::base::{Error, Refusal};

/// A sentence of the catalogue: `say!(voice, "alert-address", address = address)`.
macro_rules! say {
    ($voice:expr, $sentence:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $voice.sentence(&$sentence, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

/// Sentences as one text.
pub(crate) fn join(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A refusal for someone who is in no home, and whose language is not known.
pub(crate) fn plainly(refusal: &Refusal) -> Error {
    let home = crate::home::Home::default();
    Error::Refused(Voice::new(&home, Default::default(), crate::home::people::rights::Actor::Operator).refusal(refusal))
}
