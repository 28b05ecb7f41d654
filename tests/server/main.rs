//! The real binary, driven from outside.

mod backtest;
mod commands;
mod demo;
mod faults;
mod mcp;
mod oauth;
mod pages;
mod ring;
mod running;
