//! Fyrd: a visual mass-battle game that plays tabletop rule sets.

pub mod catalog;
pub mod cli;
