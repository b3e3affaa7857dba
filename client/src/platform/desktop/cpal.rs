//! Sound on macOS and Windows. A sound opens whichever device is the default then, and no device is final.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait as _, HostTrait as _, StreamTrait as _};

use super::mixer::Mixer;

/// An open stream keeps the computer awake, but headphones that must wake up miss the start of a sound.
const CLOSE_AFTER_QUIET: Duration = Duration::from_secs(15);
const OPEN_WITHIN: Duration = Duration::from_secs(5);

/// Plays until the speaker is dropped.
pub(super) fn play(mixer: Mixer) {
    let mixer = Arc::new(Mutex::new(mixer));
    while mixer.lock().is_ok_and(|mut mixer| mixer.wait()) {
        play_on_default(mixer.clone());
        // What could not be played would come late, and all at once.
        _ = mixer.lock().map(|mut mixer| mixer.clear());
    }
}

/// Returns when the device is gone, is no longer the default, or has played nothing for a while.
fn play_on_default(mixer: Arc<Mutex<Mixer>>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let has_played = Arc::new(AtomicBool::new(false));
    let fill = {
        let has_played = has_played.clone();
        move |out: &mut [f32], _: &cpal::OutputCallbackInfo| match mixer.try_lock() {
            Ok(mut mixer) => _ = has_played.fetch_or(mixer.fill(out, channels, rate), Ordering::Relaxed),
            Err(_) => out.fill(0.0),
        }
    };
    let (end, ended) = mpsc::sync_channel(1);
    let on_error = move |error: cpal::Error| {
        // CoreAudio moves a stream to a new default, and says `DeviceChanged`. WASAPI says `StreamInvalidated`.
        if !matches!(error.kind(), ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied) {
            _ = end.try_send(());
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, Some(OPEN_WITHIN)).ok()?;
    stream.play().ok()?;
    while ended.recv_timeout(CLOSE_AFTER_QUIET) == Err(mpsc::RecvTimeoutError::Timeout)
        && has_played.swap(false, Ordering::Relaxed)
    {}
    Some(())
}
