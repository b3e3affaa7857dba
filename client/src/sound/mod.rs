//! Sound effects, synthesised from a few numbers each.

mod synth;

pub use synth::{SAMPLE_RATE, Sound, Tone, Wave};
