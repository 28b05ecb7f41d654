//! Why sensors cannot be heard, where the cause is their connection.

use super::{Voice, join, say};
use crate::home::sensing::{
    cover::Trouble,
    links::{Link, LinkState, Source},
    sensors::Sensor,
};

pub(crate) fn link_state(voice: &Voice, link: &Link, state: LinkState) -> String {
    voice.term(if link.source == Source::Mqtt { "broker" } else { "assistant" }, state)
}

/// A sentence for each link that is in trouble. None holds an address.
pub(crate) fn link_trouble(voice: &Voice) -> Vec<String> {
    let each = voice.home.links.0.iter().filter_map(|link| Some(link_state(voice, link, link.trouble()?)));
    let mut each: Vec<_> = each.collect();
    each.dedup();
    each
}

/// The notice for a sensor that is offline only because its link is.
pub(super) fn cut_off(voice: &Voice, sensor: &Sensor) -> Option<String> {
    let link = voice.home.link_of(sensor)?;
    Some(join([say!(voice, "notice-cut-off"), link_state(voice, link, link.trouble()?)]))
}

/// What follows a sensor's name.
pub(crate) fn trouble(voice: &Voice, sensor: &Sensor, trouble: Trouble) -> String {
    if trouble == Trouble::Offline && cut_off(voice, sensor).is_some() {
        return say!(voice, "sensor-cut-off");
    }
    voice.term("trouble", trouble)
}
