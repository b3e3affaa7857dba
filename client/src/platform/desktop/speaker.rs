//! Mixes sounds for the system's audio output. Without one, they go nowhere.

use std::sync::{Arc, mpsc};

/// More sounds than this at once are only noise.
const MAX_VOICES: usize = 16;

pub(crate) type Clip = Arc<[f32]>;

pub(crate) struct Speaker(mpsc::SyncSender<Voice>);

impl Speaker {
    pub(crate) fn open() -> Self {
        let (sender, queued) = mpsc::sync_channel(MAX_VOICES);
        let mixer = Mixer { queued, voices: Vec::with_capacity(MAX_VOICES) };
        #[cfg(target_os = "linux")]
        std::thread::spawn(move || super::alsa::play(mixer));
        #[cfg(any(target_os = "macos", target_os = "windows"))]
        std::thread::spawn(move || super::cpal::play(mixer));
        Self(sender)
    }

    pub(crate) fn load(&mut self, samples: Vec<f32>) -> Option<Clip> {
        Some(samples.into())
    }

    pub(crate) fn play(&mut self, clip: &Clip, gain: f32) {
        _ = self.0.try_send(Voice { clip: clip.clone(), position: 0.0, gain });
    }
}

struct Voice {
    clip: Clip,
    position: f32,
    gain: f32,
}

/// The audio thread's end of a [`Speaker`].
pub(super) struct Mixer {
    queued: mpsc::Receiver<Voice>,
    voices: Vec<Voice>,
}

impl Mixer {
    /// Sleeps until there is something to play. False once the speaker is gone.
    #[cfg(target_os = "linux")]
    pub(super) fn wait(&mut self) -> bool {
        self.queued.recv().map(|voice| self.voices.push(voice)).is_ok()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::SAMPLE_RATE;

    #[test]
    fn sounds_add_up_and_end() {
        let (sender, queued) = mpsc::sync_channel(MAX_VOICES);
        let (mut speaker, mut mixer) = (Speaker(sender), Mixer { queued, voices: Vec::new() });
        speaker.play(&[0.5, 0.5].into(), 0.5);
        speaker.play(&[1.0].into(), 1.0);
        let mut out = [9.0; 6];
        assert!(mixer.fill(&mut out, 2, SAMPLE_RATE));
        assert_eq!(out, [1.0, 1.0, 0.25, 0.25, 0.0, 0.0]);
        assert!(!mixer.fill(&mut out, 2, SAMPLE_RATE));
    }
}
