//! The real binary, driven from outside.

mod backtest;
mod bad_input;
mod calendars;
mod commands;
mod damage;
mod demo;
mod faults;
mod home_assistant;
mod mcp;
mod oauth;
mod pages;
mod ring;
mod ring_linking;
mod running;
mod talk;
