//! From trouble to someone who has reached her. Start at the table in `incident`.

pub(crate) mod about;
pub(crate) mod alerts;
pub(crate) mod answer;
pub(crate) mod attention;
pub(crate) mod back_by;
pub(crate) mod check_in;
pub(crate) mod climate;
pub(crate) mod hazards;
pub(crate) mod homecoming;
pub(crate) mod incident;
pub(crate) mod ladder;
mod night_stays;
pub(crate) mod open_door;
pub(crate) mod outcome;
pub(crate) mod overtaken;
pub(crate) mod pause;
pub(crate) mod progress;
pub(crate) mod reason;
pub(crate) mod sensor_test;
mod silence;
pub(crate) mod stays;
pub(crate) mod stillness;
pub(crate) mod whereabouts;
