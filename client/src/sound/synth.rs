//! Turns a list of tones into samples.

use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 44_100;

/// Tones that play together, each from its own start.
///
/// ```
/// use heroboard_client::sound::{Sound, Tone, Wave};
///
/// const ZAP: Sound = Sound(&[Tone::new(Wave::Square, 900.0, 90).slide_to(200.0).gain(0.4)]);
/// const COIN: Sound = Sound(&[Tone::new(Wave::Sine, 988.0, 70), Tone::new(Wave::Sine, 1319.0, 200).after(70)]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sound(pub &'static [Tone]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// Its pitch is where the hiss is cut off: about 400 Hz rumbles, and 6,000 Hz fizzes.
    Noise,
}

/// A note that starts at once and dies away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tone {
    wave: Wave,
    from_hz: f32,
    to_hz: f32,
    start_ms: u32,
    length_ms: u32,
    gain: f32,
}

impl Tone {
    pub const fn new(wave: Wave, hz: f32, length_ms: u32) -> Self {
        Self { wave, from_hz: hz, to_hz: hz, start_ms: 0, length_ms, gain: 1.0 }
    }

    /// Glides to this pitch by its end.
    pub const fn slide_to(self, to_hz: f32) -> Self {
        Self { to_hz, ..self }
    }

    pub const fn after(self, start_ms: u32) -> Self {
        Self { start_ms, ..self }
    }

    /// From 0 to 1. What is heard many times a second wants about 0.3.
    pub const fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    fn add_to(&self, samples: &mut [f32]) {
        /// Leaves room for several sounds at once.
        const HEADROOM: f32 = 0.35;
        let (length, attack) = (samples_in(self.length_ms), samples_in(3) as f32);
        let (mut phase, mut hiss, mut random) = (0.0f32, 0.0f32, 0x2545_F491u32);
        for (index, sample) in samples.iter_mut().skip(samples_in(self.start_ms)).take(length).enumerate() {
            let done = index as f32 / length as f32;
            let step = self.from_hz * (self.to_hz / self.from_hz).powf(done) / SAMPLE_RATE as f32;
            phase = (phase + step).fract();
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => 0.45f32.copysign(0.5 - phase),
                Wave::Saw => 1.2 * (phase - 0.5),
                Wave::Noise => {
                    random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let follow = (step * TAU).min(1.0);
                    hiss += follow * (random as f32 / u32::MAX as f32 * 2.0 - 1.0 - hiss);
                    (hiss / follow.sqrt()).clamp(-1.0, 1.0)
                }
            };
            *sample += level * (index as f32 / attack).min(1.0) * (1.0 - done).powi(2) * self.gain * HEADROOM;
        }
    }
}

impl Sound {
    /// Mono, from −1 to 1.
    pub fn samples(self) -> Vec<f32> {
        let length_ms = self.0.iter().map(|tone| tone.start_ms + tone.length_ms).max().unwrap_or(0);
        let mut samples = vec![0.0; samples_in(length_ms)];
        self.0.iter().for_each(|tone| tone.add_to(&mut samples));
        samples.into_iter().map(f32::tanh).collect()
    }
}

fn samples_in(ms: u32) -> usize {
    ms as usize * SAMPLE_RATE as usize / 1000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_starts_when_told() {
        const LATE_A: Sound = Sound(&[Tone::new(Wave::Sine, 440.0, 1000).after(100)]);
        let samples = LATE_A.samples();
        assert_eq!(samples.len(), samples_in(1100));
        assert!(samples[..samples_in(100)].iter().all(|&sample| sample == 0.0));
        let cycles = samples.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        assert_eq!(cycles, 440);
    }
}
