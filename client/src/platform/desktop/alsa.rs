//! Sound on Linux. ALSA is loaded at run time, so that building needs no system package and playing needs no card.
#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

use libloading::Library;

use super::mixer::Mixer;
use crate::sound::SAMPLE_RATE;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_FLOAT: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };
const ACCESS_INTERLEAVED: c_int = 3;
const LATENCY_US: c_uint = 50_000;
const BLOCK: usize = 256;
/// About three seconds of silence, after which the card may sleep.
const QUIET_BLOCKS: u32 = 500;

type Pcm = *mut c_void;
type SetErrorHandler =
    unsafe extern "C" fn(extern "C" fn(*const c_char, c_int, *const c_char, c_int)) -> c_int;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const f32, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Close = unsafe extern "C" fn(Pcm) -> c_int;

/// ALSA would otherwise print a page of complaints on a machine without a card.
extern "C" fn ignore_error(_file: *const c_char, _line: c_int, _function: *const c_char, _error: c_int) {}

/// Plays until the speaker is dropped. Returns early if there is no ALSA. Each sound after a rest tries the card anew.
pub(super) fn play(mut mixer: Mixer) -> Option<()> {
    // SAFETY: the types above are those of alsa/pcm.h and alsa/error.h. Only this thread uses `pcm`, between a
    // successful open and its close, and a write reads no more than the `BLOCK` mono frames that it is given.
    unsafe {
        // ALSA's plug-ins keep threads and exit handlers, so it is never unloaded.
        let alsa = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
        let (open, set_params) =
            (alsa.get::<Open>("snd_pcm_open").ok()?, alsa.get::<SetParams>("snd_pcm_set_params").ok()?);
        let (write, recover) =
            (alsa.get::<Write>("snd_pcm_writei").ok()?, alsa.get::<Recover>("snd_pcm_recover").ok()?);
        let close = alsa.get::<Close>("snd_pcm_close").ok()?;
        alsa.get::<SetErrorHandler>("snd_lib_error_set_handler").ok()?(ignore_error);

        let mut block = [0.0; BLOCK];
        while mixer.wait() {
            let mut pcm = std::ptr::null_mut();
            if open(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                mixer.clear();
                continue;
            }
            let mut working =
                set_params(pcm, FORMAT_FLOAT, ACCESS_INTERLEAVED, 1, SAMPLE_RATE, 1, LATENCY_US) >= 0;
            let mut quiet = 0;
            while working && quiet < QUIET_BLOCKS {
                quiet = if mixer.fill(&mut block, 1, SAMPLE_RATE) { 0 } else { quiet + 1 };
                let written = write(pcm, block.as_ptr(), BLOCK as c_ulong);
                working = written >= 0 || recover(pcm, written as c_int, 1) >= 0;
            }
            close(pcm);
            mixer.clear();
        }
    }
    Some(())
}
