//! The engine as people meet it: what each receives, and who hears nothing.

mod accounts;
mod check_ins;
mod cover;
mod day;
mod delivery;
mod erasure;
mod formats;
mod ladder;
mod medicines;
mod screen;
mod sharing;
mod silence;
mod simulation;
mod states;
mod supplies;
mod world;
