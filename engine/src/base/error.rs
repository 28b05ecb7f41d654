//! The two ways in which a request can fail.

/// Why a request was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An expected no, as a sentence fit to be spoken to whoever asked.
    #[error("{0}")]
    Refused(String),
    /// Storage or the network failed. For the operator's log, not for the asker.
    #[error("{0:#}")]
    Fault(#[from] anyhow::Error),
}

/// A rule's no, before it is worded: a sentence of the catalogue, and what goes into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) sentence: &'static str,
    pub(crate) details: Vec<(&'static str, String)>,
}

pub(crate) fn refusal(sentence: &'static str) -> Refusal {
    Refusal { sentence, details: Vec::new() }
}

impl Refusal {
    /// Details can echo what was typed, so they are cut to a length that can be spoken.
    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.details.push((name, value.to_string().chars().take(200).collect()));
        self
    }
}

/// Trims what someone typed, and refuses it if it is empty or longer than `longest` characters.
pub(crate) fn text(given: &str, longest: usize) -> Result<String, Refusal> {
    let words: Vec<&str> =
        given.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty()).collect();
    match words.join(" ") {
        text if text.is_empty() => Err(refusal("refuse-empty")),
        text if text.chars().count() > longest => Err(refusal("refuse-too-long").with("longest", longest)),
        text => Ok(text),
    }
}
