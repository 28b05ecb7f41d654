#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
pub enum Reading { Ok, Unwell, Help, Unclear }
pub fn classify(_: &str) -> Reading { Reading::Ok }
pub(crate) fn yes_or_no(_: &str) -> Option<bool> { None }
pub(crate) fn is_bare(_: &str) -> bool { true }
pub(crate) fn mentions_a_fall(_: &str) -> bool { true }
