//! The public Rust interface of 5b1cca7, used as an outside program would use it. If this does not
//! compile, a released item has gone or changed. Add to it at each release, and take nothing out.
//!
//! It names every item, field and variant, calls every function with its released types, and
//! implements every trait. It does not check fields' types, or which traits a type has.

// Nothing here runs, and each item is only named.
#![allow(unused, clippy::all)]

mod connectors;
mod dayrhythm;
mod engine;
mod mcp_server;
mod ring_sandbox;
mod views;
mod web;
