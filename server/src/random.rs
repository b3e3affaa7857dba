//! Ids, codes, seeds and tokens that nobody can guess.

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use heroboard_engine::Seed;
use heroboard_shared::{MatchId, PlayerId, RoomCode, TournamentId};
use rand::TryRng as _;
use rand::rngs::SysRng;

use crate::wall_clock;

fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

fn number() -> u64 {
    u64::from_le_bytes(bytes())
}

pub(crate) fn seed() -> Seed {
    Seed::new(bytes())
}

pub(crate) fn token() -> String {
    format!("hb_{}", BASE64_URL_SAFE_NO_PAD.encode(bytes::<32>()))
}

/// No player's token starts so.
pub(crate) const APP_KEY_PREFIX: &str = "hbapp_";

pub(crate) fn app_key() -> String {
    format!("{APP_KEY_PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes::<32>()))
}

pub(crate) fn password() -> String {
    format!("{:016x}", number())
}

pub(crate) fn room_code() -> RoomCode {
    RoomCode::from_random(number())
}

/// Three groups of four, from the letters of a room's code.
pub(crate) fn transfer_code() -> String {
    let letters = format!("{}{}", room_code(), room_code());
    [&letters[..4], &letters[4..8], &letters[8..]].join("-")
}

/// Longer than any name, so that the two are never mistaken for each other.
pub(crate) fn player_id() -> PlayerId {
    format!("p{:016x}{:04x}", number(), number() as u16).into()
}

pub(crate) fn node_id() -> String {
    format!("heroboard-{:016x}", number())
}

pub(crate) fn secret() -> [u8; 32] {
    bytes()
}

/// Starts with the time, so that ids sort by age, and new ones sit together in the database's indexes.
pub(crate) fn ordered_id() -> String {
    format!("{:011x}{:016x}", wall_clock::now(), number())
}

pub(crate) fn match_id() -> MatchId {
    ordered_id().into()
}

/// Short, since it is in a link that people copy from a wall.
pub(crate) fn tournament_id() -> TournamentId {
    format!("{:010x}", number() >> 24).into()
}
