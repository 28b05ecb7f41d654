//! Porchlight's MCP server: stateless Streamable HTTP, with cards for screens.
// All that is public here is wiring for the command.
#![doc(hidden)]

mod cards;
mod handler;
mod manifest;
mod transport;

pub use manifest::manifest;
pub use porchlight_tools::{Tools, reference};
pub use transport::routes;
