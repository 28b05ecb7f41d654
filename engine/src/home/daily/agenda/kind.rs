//! Whether an entry is an outing or a visit, by its words. The answer says what was made of it.

use super::PlanKind;
use crate::language::{
    when::pattern,
    words::{any, is_among},
};

/// `None` if the words do not say.
pub(super) fn of(title: &str, place: Option<&str>) -> Option<PlanKind> {
    let (title, is_home) = (title.to_lowercase(), place.is_some_and(|place| is_among("home", place)));
    let is_online = place.is_some_and(|place| place.contains("://"));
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
