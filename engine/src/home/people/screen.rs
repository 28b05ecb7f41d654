//! How she has set her kitchen screen.

use serde::{Deserialize, Serialize};

use super::{audit::Action, rights::Actor};
use crate::home::Step;

/// In per cent of the usual.
const TEXT_SIZES: [u8; 4] = [100, 125, 160, 200];
const SPEECH_RATES: [u8; 5] = [60, 75, 90, 105, 120];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScreenSettings {
    pub text_size: u8,
    pub speech_rate: u8,
    /// She has agreed to the browser's speech recognition, which may send the sound to its maker.
    pub may_listen: bool,
}

impl Default for ScreenSettings {
    fn default() -> Self {
        Self { text_size: TEXT_SIZES[0], speech_rate: SPEECH_RATES[2], may_listen: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Adjustment {
    Larger,
    Smaller,
    Faster,
    Slower,
    Listen,
    StopListening,
}

fn above(steps: &[u8], now: u8) -> u8 {
    steps.iter().copied().find(|&step| step > now).unwrap_or(now)
}

fn below(steps: &[u8], now: u8) -> u8 {
    steps.iter().copied().rfind(|&step| step < now).unwrap_or(now)
}

pub(crate) fn adjust(step: &mut Step, adjustment: Adjustment) {
    let (old, mut new) = (step.home().screen, step.home().screen);
    match adjustment {
        Adjustment::Larger => new.text_size = above(&TEXT_SIZES, old.text_size),
        Adjustment::Smaller => new.text_size = below(&TEXT_SIZES, old.text_size),
        Adjustment::Faster => new.speech_rate = above(&SPEECH_RATES, old.speech_rate),
        Adjustment::Slower => new.speech_rate = below(&SPEECH_RATES, old.speech_rate),
        Adjustment::Listen | Adjustment::StopListening => new.may_listen = adjustment == Adjustment::Listen,
    }
    if new.may_listen != old.may_listen {
        step.audit(Actor::RESIDENT, Action::DecidedOnListening { is_allowed: new.may_listen });
    }
    if new != old {
        step.record(new);
    }
}
