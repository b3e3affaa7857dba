//! Sound through Web Audio.

use wasm_bindgen::prelude::*;
use web_sys::{AudioBuffer, AudioContext};

use crate::sound::SAMPLE_RATE;

#[wasm_bindgen(js_namespace = heroboard)]
extern "C" {
    /// None until the player has touched the page: browsers allow no sound before that.
    fn audio() -> Option<AudioContext>;
}

pub(crate) type Clip = AudioBuffer;

pub(crate) struct Speaker;

impl Speaker {
    pub(crate) fn open() -> Self {
        Self
    }

    pub(crate) fn load(&mut self, samples: Vec<f32>) -> Option<Clip> {
        let clip = audio()?.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32).ok()?;
        clip.copy_to_channel(&samples, 0).ok()?;
        Some(clip)
    }

    pub(crate) fn play(&mut self, clip: &Clip, gain: f32) {
        let start = |audio: AudioContext| {
            let (source, volume) = (audio.create_buffer_source()?, audio.create_gain()?);
            source.set_buffer(Some(clip));
            volume.gain().set_value(gain);
            source.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
            source.start()
        };
        _ = audio().map(start);
    }
}
