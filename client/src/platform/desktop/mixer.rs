//! Adds up the sounds that are playing.

use std::sync::{Arc, mpsc};

/// More sounds than this at once are only noise.
pub(super) const MAX_VOICES: usize = 16;

pub(crate) type Clip = Arc<[f32]>;

pub(super) struct Voice {
    pub clip: Clip,
    pub position: f32,
    pub gain: f32,
}

/// The audio thread's end of a `Speaker`.
pub(super) struct Mixer {
    queued: mpsc::Receiver<Voice>,
    voices: Vec<Voice>,
}

impl Mixer {
    pub(super) fn new(queued: mpsc::Receiver<Voice>) -> Self {
        Self { queued, voices: Vec::with_capacity(MAX_VOICES) }
    }

    /// Sleeps until there is something to play. False once the speaker is gone.
    pub(super) fn wait(&mut self) -> bool {
        self.queued.recv().map(|voice| self.voices.push(voice)).is_ok()
    }

    /// Forgets the sounds that are playing, and those that wait.
    pub(super) fn clear(&mut self) {
        self.voices.clear();
        self.queued.try_iter().take(MAX_VOICES).for_each(drop);
    }

    /// Fills interleaved `channels` at `rate` samples a second. Returns whether anything was playing.
    pub(super) fn fill(&mut self, out: &mut [f32], channels: usize, rate: u32) -> bool {
        for voice in self.queued.try_iter() {
            if self.voices.len() == MAX_VOICES {
                self.voices.remove(0);
            }
            self.voices.push(voice);
        }
        let playing = !self.voices.is_empty();
        let step = crate::sound::SAMPLE_RATE as f32 / rate as f32;
        for frame in out.chunks_mut(channels) {
            let mut level = 0.0;
            for voice in &mut self.voices {
                level += voice.clip.get(voice.position as usize).unwrap_or(&0.0) * voice.gain;
                voice.position += step;
            }
            frame.fill(level.clamp(-1.0, 1.0));
        }
        self.voices.retain(|voice| (voice.position as usize) < voice.clip.len());
        playing
    }
}
