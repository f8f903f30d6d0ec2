//! Fyrd: a visual mass-battle game that plays tabletop rule sets.
//!
//! [`app`] is the whole game in a window. For the rules alone in a Bevy app of your own, add
//! [`mass_combat::rules_plugin`] and call [`table::lay_out`].

pub mod app;
mod assets;
pub mod catalog;
pub mod cli;
mod idle;
mod input;
pub mod mass_combat;
mod render;
pub mod saves;
pub mod screens;
pub mod stage;
pub mod table;
pub mod ui;
