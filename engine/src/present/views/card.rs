//! Her emergency card: what whoever comes to help should know.

use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    home::people::{circle::MemberId, rights::Right},
    present::wording::{self, Voice, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EmergencyCard {
    pub resident: String,
    pub address: Option<String>,
    /// As it was written.
    pub emergency_card: Option<String>,
    /// What is on her schedule now. Only for those who see her medicines.
    pub medicines: Vec<String>,
    /// Who is sent it, in words. Only for whoever can change it.
    pub readers: Option<String>,
}

pub(crate) fn card(voice: &Voice) -> Told<EmergencyCard> {
    let (home, today) = (voice.home, voice.home.zone().date(voice.now));
    let medicines = home.medicines.iter().filter(|_| voice.may(Right::Medicines)).flat_map(|(_, medicine)| {
        let current = medicine.regimens_from(today).filter(move |regimen| regimen.holds_on(today));
        current.map(|regimen| wording::medicines::line(voice, &medicine.name, regimen))
    });
    let card = EmergencyCard {
        resident: home.circle.name(MemberId::RESIDENT).into(),
        address: home.profile.address.clone(),
        emergency_card: home.profile.emergency_card.clone(),
        medicines: medicines.collect(),
        readers: voice.may(Right::Manage).then(|| wording::life::card_readers(voice)),
    };
    (words(voice).unwrap_or_else(|| say!(voice, "card-none")), card)
}

/// What is written on it, on one line.
pub(crate) fn words(voice: &Voice) -> Option<String> {
    let card = voice.home.profile.emergency_card.as_ref().filter(|_| voice.may(Right::Card))?;
    let lines: Vec<_> = card.lines().map(|line| line.trim_end_matches(['.', ';', ',', '।'])).collect();
    Some(say!(voice, "card-words", words = lines.join("; ")))
}
