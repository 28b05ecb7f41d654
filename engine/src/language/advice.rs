//! No medical advice. The catalogue gives none, so this is for people's own words that Porchlight
//! would otherwise say in its own voice.

use super::when::pattern;
use crate::base::{Refusal, error::text, refusal};

const MEDICINE: &str = r"(?:doses?|dosage|pills?|tablets?|capsules?|medicines?|medications?|meds|insulin|aspirin|ibuprofen|paracetamol|tylenol|antibiotics?)";

pub(crate) fn is_advice(words: &str) -> bool {
    pattern!(
        r"\b(?:should|must|ought to|need to|can safely|had better)(?: not|n't)? (?:take|stop|skip|double|halve|increase|reduce|swallow)\b(?: \S+){0,3} ", MEDICINE,
        r"|\b(?:you|she|he) (?:should|must|ought to|can safely)(?: not|n't)? (?:take|stop|skip|double|halve|increase|reduce)\b",
        r"|\b(?:double|triple|halve|increase|decrease|reduce|raise|lower|skip)(?: up)?(?: on)? (?:(?:the|your|her|his|my|this|that|next|a) )*", MEDICINE,
        r"|\b(?:stop|quit|start|keep|avoid|try|don't|do not|recommend|suggest) taking\b",
        r"|\b(?:don't|do not|never) take (?:it|this|with|if|(?:\S+ ){0,2}", MEDICINE, ")",
        r"|\btake (?:an? )?(?:extra|double|another|more|less|fewer|half)(?: (?:if|when|for|than)\b|\W*$|(?: \S+)? ", MEDICINE, ")",
        r"|\btake (?:[0-9]+|one|two|three|four)(?: more| extra)?(?: \S+)? (?:if|when|instead|whenever)\b",
        r"|\b(?:safe|unsafe|okay|ok|fine) to (?:take|mix|combine|skip|stop)\b",
        r"|\byou (?:probably|likely|may|might) have (?:an? )?(?:\S+ )?(?:infection|stroke|diabetes|dementia|cancer|flu|attack)",
        r"|\bno need (?:to see|to call|for) (?:a|the|your) doctor",
        r"|(?:खुराक|दवा|दवाई|गोली)\S* (?:\S+ )?(?:बढ़ा|घटा|दोगुनी|बंद कर|छोड़ द)|लेना बंद"
    )
    .is_match(&words.to_lowercase().replace('’', "'"))
}

/// Whether words speak of some medicine, which need not be one that Porchlight knows.
pub(crate) fn speaks_of_medicine(words: &str) -> bool {
    pattern!(
        r"\b(?:",
        MEDICINE,
        r"|prescri\w+|injections?|inhalers?|anti-?(?:depress|coagul|psychot)\w+|painkillers?|dawai?|goli)\b",
        r"|[0-9] ?(?:mg|mcg)\b|दवा|गोली|गोलिय|खुराक|इंजेक्शन"
    )
    .is_match(&words.to_lowercase())
}

/// Like [`text`], for words that Porchlight will repeat as its own.
pub(crate) fn harmless(given: &str, longest: usize) -> Result<String, Refusal> {
    Some(text(given, longest)?).filter(|words| !is_advice(words)).ok_or(refusal("refuse-advice"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_is_caught_and_real_names_and_errands_are_not() {
        for advice in [
            "You should take two more",
            "Aspirin (double the dose if dizzy)",
            "STOP TAKING warfarin",
            "Tylenol, take extra if it hurts",
            "take 2 if the pain is bad",
            "It is safe to mix with wine",
            "Don’t take with food",
            "increase your insulin",
            "You probably have an infection",
            "खुराक दोगुनी कर लीजिए",
        ] {
            assert!(is_advice(advice), "{advice}");
        }
        for words in [
            "Extra Strength Tylenol",
            "Double Strength Bactrim",
            "Low Dose Aspirin",
            "Take Action",
            "take my pills",
            "Take out the bins",
            "take more photos",
            "I need to take the cat to the vet",
            "दवा लेनी है",
        ] {
            assert!(!is_advice(words), "{words}");
        }
    }
}
