//! Her circle: who is in it, what each may do, how each is contacted, and her log of it all.

pub(crate) mod audit;
pub(crate) mod channel;
pub(crate) mod chats;
pub(crate) mod circle;
pub(crate) mod contact;
pub(crate) mod drill;
pub(crate) mod erasure;
pub(crate) mod invites;
pub(crate) mod manager;
pub(crate) mod rights;
pub(crate) mod rota;
pub(crate) mod screen;
pub(crate) mod sharing;
pub(crate) mod ways;
