//! The tools, by toolset.

pub(crate) mod care;
pub(crate) mod day;
pub(crate) mod home;
pub(crate) mod medication;
pub(crate) mod pantry;
pub(crate) mod privacy;
pub(crate) mod supplies;
