//! Her everyday things.

pub(crate) mod agenda;
pub(crate) mod daily_note;
pub(crate) mod deliveries;
pub(crate) mod hellos;
pub(crate) mod journal;
pub(crate) mod medicines;
pub(crate) mod pantry;
