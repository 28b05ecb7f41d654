//! The engine as people meet it: what each receives, and who hears nothing.

mod accounts;
mod channels;
mod check_ins;
mod circle;
mod clock;
mod cover;
mod day;
mod delivery;
mod erasure;
mod formats;
mod help;
mod incident;
mod ladder;
mod medicines;
mod pause;
mod post;
mod promised;
mod screen;
mod sharing;
mod silence;
mod simulation;
mod stale;
mod states;
mod supplies;
mod texts;
mod world;
