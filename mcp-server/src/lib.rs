//! Porchlight's MCP server: stateless Streamable HTTP, with cards for screens.

mod arguments;
mod cards;
mod handler;
mod manifest;
mod reference;
mod schema;
mod tools;
mod transport;

pub use manifest::manifest;
pub use reference::reference;
pub use tools::Tools;
pub use transport::routes;
