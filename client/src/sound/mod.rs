//! Sound effects, synthesised from a few numbers each.

pub(crate) mod cues;
mod synth;

pub use synth::{SAMPLE_RATE, Sound, Tone, Wave};
