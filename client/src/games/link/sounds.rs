//! Link Link's sounds.

use crate::sound::Wave::{Noise, Sine, Triangle};
use crate::sound::{Sound, Tone};

pub(super) const PICK: Sound = Sound(&[Tone::new(Triangle, 620.0, 55).slide_to(760.0).gain(0.5)]);
pub(super) const MISS: Sound = Sound(&[Tone::new(Triangle, 260.0, 130).slide_to(190.0).gain(0.6)]);
pub(super) const HINT: Sound =
    Sound(&[Tone::new(Sine, 1568.0, 140).gain(0.4), Tone::new(Sine, 2093.0, 320).after(90).gain(0.4)]);
pub(super) const RESHUFFLE: Sound = Sound(&[
    Tone::new(Noise, 1500.0, 90).gain(0.6),
    Tone::new(Noise, 2200.0, 90).after(80).gain(0.6),
    Tone::new(Noise, 3000.0, 90).after(160).gain(0.6),
    Tone::new(Noise, 4200.0, 160).after(240).gain(0.6),
]);

/// Links in quick succession climb a pentatonic scale.
pub(super) const LINKS: [Sound; 6] = [
    Sound(&chime(523.0)),
    Sound(&chime(587.0)),
    Sound(&chime(659.0)),
    Sound(&chime(784.0)),
    Sound(&chime(880.0)),
    Sound(&chime(1047.0)),
];

const fn chime(hz: f32) -> [Tone; 2] {
    [Tone::new(Triangle, hz, 110).gain(0.6), Tone::new(Sine, hz * 1.5, 240).after(55).gain(0.6)]
}
