//! How the lexicon's findings and the weights' odds come to one reading.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    lexicon::{Findings, LEXICON},
    weights::{Odds, Weights, features},
};

/// Nobody answers at this length. Beyond it, trouble is still found, but "fine" is not trusted.
const LONGEST_OK: usize = 60;

/// What a reply says about her.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Ok,
    Unwell,
    Help,
    Unclear,
}

impl Reading {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unwell => "unwell",
            Self::Help => "help",
            Self::Unclear => "unclear",
        }
    }
}

pub(super) fn decide(found: &Findings, weights: &impl Weights) -> Reading {
    let Odds { ok, unwell, help, unclear } = weights.odds(&features(found));
    // A phrase of danger is doubted only in a reply that sounds fine, and never taken for fine.
    let odds_of = |words: &str| weights.odds(&features(&LEXICON.read(words)));
    // The yes of "yes, I fell" only sounds fine.
    let after_yes = found.plain.strip_prefix("yes ").filter(|_| !found.fine);
    let is_grave = |phrase: &String| {
        ok < 0.3
            || found.own_fall
            || odds_of(phrase).help >= 0.8
            || after_yes.is_some_and(|rest| odds_of(rest).ok < 0.3)
    };
    // The more that stands beside "fine", the less room the weights have for any other reading.
    let unknown = weights.unknown(&found.rest);
    let doubts = [(!found.fine, 0.6), (found.hedge, 0.6), (found.worry, 0.5), (unknown > 0, 0.8), (unknown > 1, 0.8)];
    let room: f32 = doubts.iter().filter(|(holds, _)| *holds).map(|(_, share)| share).product();
    // "I had a cold last week, but I'm fine now."
    let is_over = found.fine && ok >= 0.93;
    let is_clear = found.danger.is_none()
        && (!found.illness || is_over)
        && !(found.hedge && found.worry)
        && (found.fine || !found.two_edged)
        && found.plain.split(' ').count() <= LONGEST_OK;
    let enough = if room < 1.0 { 0.45 } else { 0.6 };
    let leans_to_help = !found.fine && (help >= 0.3 || help >= 0.2 && ok < 0.2 && unclear < 0.7);
    if found.is_yes_or_no {
        Reading::Unclear
    } else if found.danger.as_ref().is_some_and(is_grave) || help >= enough || leans_to_help {
        Reading::Help
    } else if unwell >= enough || found.illness && found.danger.is_none() && ok + unclear < 0.7 {
        Reading::Unwell
    } else if is_clear && help < 0.2 && help + unwell + unclear / 2.0 <= 0.36 * room {
        Reading::Ok
    } else {
        Reading::Unclear
    }
}
