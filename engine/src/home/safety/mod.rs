//! From trouble to someone who has reached her. Start at the table in `incident`.

pub(crate) mod about;
pub(crate) mod alerts;
pub(crate) mod answer;
pub(crate) mod check_in;
pub(crate) mod hazards;
pub(crate) mod homecoming;
pub(crate) mod incident;
pub(crate) mod ladder;
pub(crate) mod pause;
pub(crate) mod progress;
pub(crate) mod reason;
mod silence;
pub(crate) mod stillness;
