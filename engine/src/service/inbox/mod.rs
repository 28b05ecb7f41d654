//! What comes back: a button, a key, spoken or typed words.
//!
//! An answer is either live, and gets its reply on the same line or page, or fetched from a service at which it
//! has waited, and gets its reply as a letter.

mod answers;
mod calls;
mod chats;
mod fetched;
mod keyboard;
mod talk;
mod texts;
mod threads;
mod tickets;

pub(crate) use answers::{take, take_aloud};
pub(crate) use calls::offer_to_put_through;
pub use calls::{Onward, Pickup};
pub use fetched::{Fetched, Taken};
pub(crate) use keyboard::keyboard;
pub use talk::Talk;
pub use tickets::Reply;
pub(crate) use tickets::issue;
