//! What Sky Raid sounds like.

use crate::sound::Wave::{Noise, Saw, Sine, Square, Triangle};
use crate::sound::{Sound, Tone};

pub(super) const SHOT: Sound = Sound(&[Tone::new(Square, 1150.0, 60).slide_to(420.0).gain(0.16)]);
pub(super) const DENT: Sound = Sound(&[Tone::new(Triangle, 330.0, 35).slide_to(210.0).gain(0.3)]);
pub(super) const GRAZE: Sound = Sound(&[Tone::new(Noise, 7000.0, 50).gain(0.25)]);
pub(super) const JAM: Sound =
    Sound(&[Tone::new(Noise, 6000.0, 600).gain(0.4), Tone::new(Square, 110.0, 140)]);

pub(super) const POP: Sound = Sound(&[
    Tone::new(Noise, 2400.0, 170).slide_to(400.0).gain(0.55),
    Tone::new(Sine, 190.0, 110).slide_to(70.0).gain(0.5),
]);
pub(super) const BLAST: Sound =
    Sound(&[Tone::new(Noise, 1500.0, 520).slide_to(120.0), Tone::new(Sine, 110.0, 380).slide_to(36.0)]);
pub(super) const BOMB: Sound = Sound(&[
    Tone::new(Saw, 1400.0, 200).slide_to(120.0).gain(0.5),
    Tone::new(Noise, 1100.0, 1200).slide_to(60.0).after(60),
    Tone::new(Sine, 80.0, 900).slide_to(28.0).after(60),
]);
pub(super) const HURT: Sound =
    Sound(&[Tone::new(Saw, 520.0, 480).slide_to(55.0), Tone::new(Noise, 2200.0, 520).slide_to(150.0)]);
pub(super) const SHIELD_BREAKS: Sound =
    Sound(&[Tone::new(Triangle, 1800.0, 260).slide_to(400.0), Tone::new(Noise, 6500.0, 200).gain(0.5)]);
pub(super) const SLIP: Sound = Sound(&[Tone::new(Triangle, 300.0, 180).slide_to(170.0).gain(0.7)]);

pub(super) const STAR: Sound =
    Sound(&[Tone::new(Sine, 1319.0, 70).gain(0.5), Tone::new(Sine, 1976.0, 170).after(55).gain(0.5)]);
pub(super) const SUPPLY: Sound = Sound(&[
    Tone::new(Square, 523.0, 90).gain(0.5),
    Tone::new(Square, 784.0, 90).after(70).gain(0.5),
    Tone::new(Square, 1047.0, 240).after(140).gain(0.5),
]);
pub(super) const CHAIN: Sound = Sound(&[Tone::new(Triangle, 660.0, 200).slide_to(1760.0).gain(0.6)]);
pub(super) const FANFARE: Sound = Sound(&[
    Tone::new(Triangle, 587.0, 140).after(300),
    Tone::new(Triangle, 740.0, 140).after(420),
    Tone::new(Triangle, 880.0, 140).after(540),
    Tone::new(Triangle, 1175.0, 600).after(660),
]);
pub(super) const SIREN: Sound = Sound(&[
    Tone::new(Saw, 330.0, 650).slide_to(620.0).gain(0.6),
    Tone::new(Saw, 330.0, 650).slide_to(620.0).after(650).gain(0.6),
    Tone::new(Saw, 330.0, 650).slide_to(620.0).after(1300).gain(0.6),
]);
