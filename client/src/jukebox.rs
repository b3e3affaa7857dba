//! Plays sounds on the platform's speaker.

use crate::platform::{Clip, Speaker};
use crate::settings::Settings;
use crate::sound::Sound;

/// Plays sounds, synthesising each when it is first heard.
pub(crate) struct Jukebox {
    speaker: Speaker,
    /// Sounds are constants, so there are only so many.
    clips: Vec<(Sound, Clip)>,
}

impl Jukebox {
    pub(crate) fn open() -> Self {
        Self { speaker: Speaker::open(), clips: Vec::new() }
    }

    /// A sound that was asked for several times in one frame plays once.
    pub(crate) fn play(&mut self, sounds: &[Sound], settings: &Settings) {
        if settings.muted || settings.volume == 0 {
            return;
        }
        // The ear hears ratios, so a straight slider would do all of its work at the quiet end.
        let gain = (f32::from(settings.volume.min(100)) / 100.0).powi(2);
        for (index, sound) in sounds.iter().enumerate() {
            if sounds[..index].contains(sound) {
                continue;
            }
            if let Some((_, clip)) = self.clips.iter().find(|(known, _)| known == sound) {
                self.speaker.play(clip, gain);
            } else if let Some(clip) = self.speaker.load(sound.samples()) {
                self.speaker.play(&clip, gain);
                self.clips.push((*sound, clip));
            }
        }
    }
}
