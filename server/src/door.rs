//! The door of a private arcade: the host's key, and the passes that are made from it.

use hmac::{Hmac, Mac as _};
use sha2::Sha256;

use crate::config::DAY;
use crate::wall_clock;

/// After the day on which it is given.
const PASS_DAYS: u16 = 7;
/// With its last day, a pass is 32 hex digits, of which no chat takes any for markup.
const SEAL_BYTES: usize = 14;

pub(crate) struct Door {
    /// It is in the database, so that a pass is of no help in guessing the key.
    secret: Hmac<Sha256>,
    key_hash: [u8; 32],
    days_ahead: i64,
}

impl Door {
    pub(crate) fn new(secret: Hmac<Sha256>, key: &str, days_ahead: i64) -> Self {
        Self { key_hash: hash(&secret, key).finalize().into_bytes().into(), secret, days_ahead }
    }

    pub(crate) fn is_key(&self, typed: &str) -> bool {
        hash(&self.secret, typed).verify_slice(&self.key_hash).is_ok()
    }

    /// For a member's invites. It is the same all day.
    pub(crate) fn pass(&self) -> String {
        self.pass_until(self.today().saturating_add(PASS_DAYS))
    }

    /// For the host. It is good for as long as the key is.
    pub(crate) fn lasting_pass(&self) -> String {
        self.pass_until(u16::MAX)
    }

    /// Whether a pass is still good. None if this is no pass that was made from this key.
    pub(crate) fn judge_pass(&self, pass: &str) -> Option<bool> {
        let [high, low, seal @ ..] = u128::from_str_radix(pass.trim(), 16).ok()?.to_be_bytes();
        let last_day = u16::from_be_bytes([high, low]);
        self.seal(last_day).verify_truncated_left(&seal).ok().map(|()| self.today() <= last_day)
    }

    fn pass_until(&self, last_day: u16) -> String {
        let seal = self.seal(last_day).finalize().into_bytes();
        last_day.to_be_bytes().iter().chain(&seal[..SEAL_BYTES]).map(|byte| format!("{byte:02x}")).collect()
    }

    fn seal(&self, last_day: u16) -> Hmac<Sha256> {
        self.secret
            .clone()
            .chain_update("pass")
            .chain_update(self.key_hash)
            .chain_update(last_day.to_be_bytes())
    }

    fn today(&self) -> u16 {
        (wall_clock::now() / wall_clock::millis(DAY) + self.days_ahead).try_into().unwrap_or(u16::MAX)
    }
}

/// A key is read out in a room and typed on phones, so case, spaces and full-width letters make no difference.
fn hash(secret: &Hmac<Sha256>, key: &str) -> Hmac<Sha256> {
    let letters = key.chars().filter(|letter| !letter.is_whitespace()).map(heroboard_shared::narrow);
    secret.clone().chain_update("key").chain_update(String::from_iter(letters).to_lowercase())
}
