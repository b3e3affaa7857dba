//! Sends sounds to the system's audio output. Without one, they go nowhere.

use std::sync::mpsc;

use super::mixer::{Clip, MAX_VOICES, Mixer, Voice};

pub(crate) struct Speaker(mpsc::SyncSender<Voice>);

impl Speaker {
    pub(crate) fn open() -> Self {
        let (sender, queued) = mpsc::sync_channel(MAX_VOICES);
        let mixer = Mixer::new(queued);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::SAMPLE_RATE;

    #[test]
    fn sounds_add_up_and_end() {
        let (sender, queued) = mpsc::sync_channel(MAX_VOICES);
        let (mut speaker, mut mixer) = (Speaker(sender), Mixer::new(queued));
        speaker.play(&[0.5, 0.5].into(), 0.5);
        speaker.play(&[1.0].into(), 1.0);
        let mut out = [9.0; 6];
        assert!(mixer.fill(&mut out, 2, SAMPLE_RATE));
        assert_eq!(out, [1.0, 1.0, 0.25, 0.25, 0.0, 0.0]);
        assert!(!mixer.fill(&mut out, 2, SAMPLE_RATE));
    }

    #[test]
    fn sounds_that_found_no_device_are_not_played_on_the_next() {
        let (sender, queued) = mpsc::sync_channel(MAX_VOICES);
        let (mut speaker, mut mixer) = (Speaker(sender), Mixer::new(queued));
        speaker.play(&[0.5].into(), 1.0);
        speaker.play(&[0.5].into(), 1.0);
        assert!(mixer.wait());
        mixer.clear();
        speaker.play(&[0.25].into(), 1.0);
        assert!(mixer.wait());
        let mut out = [9.0];
        mixer.fill(&mut out, 1, SAMPLE_RATE);
        assert_eq!(out, [0.25]);
        drop(speaker);
        assert!(!mixer.wait());
    }
}
