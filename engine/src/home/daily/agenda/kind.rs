//! Whether an entry is an outing or a visit, by its words. The answer says what was made of it.

use super::PlanKind;
use crate::language::{when::pattern, words::any};

/// `None` if the words do not say.
pub(super) fn of(title: &str, place: Option<&str>) -> Option<PlanKind> {
    let (title, place) = (title.to_lowercase(), place.map(str::to_lowercase));
    let is_at = |pattern: &regex::Regex| place.as_ref().is_some_and(|place| pattern.is_match(place));
    let (is_home, is_online) = (is_at(pattern!(any("home"))), is_at(pattern!(any("remote"))));
    let is_elsewhere = place.is_some() && !is_home || pattern!(any("elsewhere")).is_match(&title);
    if pattern!(any("sure_visit")).is_match(&title) {
        return Some(PlanKind::Visit);
    }
    if is_online || pattern!(any("at_home")).is_match(&title) && !is_elsewhere {
        return Some(PlanKind::AtHome);
    }
    if is_home || pattern!(any("visit")).is_match(&title) && !is_elsewhere {
        return Some(PlanKind::Visit);
    }
    (is_elsewhere || pattern!(any("outing")).is_match(&title)).then_some(PlanKind::Outing)
}
