//! Sound on macOS and Windows.

use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

use super::mixer::Mixer;

/// Plays for as long as the program runs. Returns only if there is nothing to play on.
pub(super) fn play(mut mixer: Mixer) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| _ = mixer.fill(out, channels, rate);
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    loop {
        std::thread::park();
    }
}
