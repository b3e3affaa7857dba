//! Recorded matches that must verify for ever: they catch a change of rules that was not given a new version.
//!
//! `HEROBOARD_RECORD_GOLDEN=1` records the ones that are missing. It never replaces one.

use std::fs;
use std::path::{Path, PathBuf};

use heroboard_shared::Seat;
use heroboard_shared::api::{Event, Strength};

use super::{play_with_bots, replay_of};
use crate::replay::{read_replay, verify};
use crate::setup::Setup;

const RECORDED_MS: u64 = 150_000;

fn path(setup: &Setup, rules_version: u32) -> PathBuf {
    let (folder, mode, level) = (setup.info().id.replace('-', "_"), setup.mode(), setup.level());
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("src/games/{folder}/golden/v{rules_version}.{mode}.{level}.json"))
}

fn record(setup: &Setup, path: &Path) {
    let deal = setup.deal(1.into()).unwrap();
    let mut game = deal.start().unwrap();
    Seat::all(setup.seats()).for_each(|seat| game.seat_bot(seat, Strength::Hard));
    play_with_bots(game.as_mut(), setup.info().pace.time_at(RECORDED_MS));
    for seat in Seat::all(setup.seats()) {
        let _ = game.apply_event(seat, Event::Resign);
    }
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, serde_json::to_string(&replay_of(&deal, game.as_mut())).unwrap() + "\n").unwrap();
}

#[test]
fn every_board_has_a_golden_replay_under_todays_rules() {
    for setup in Setup::all() {
        let path = path(&setup, setup.rules_version());
        if !path.exists() && std::env::var_os("HEROBOARD_RECORD_GOLDEN").is_some() {
            record(&setup, &path);
        }
        assert!(path.exists(), "record {} with HEROBOARD_RECORD_GOLDEN=1", path.display());
    }
}

#[test]
fn golden_replays_of_every_rules_version_verify() {
    for setup in Setup::all() {
        for path in
            (1..=setup.rules_version()).map(|version| path(&setup, version)).filter(|path| path.exists())
        {
            let verified = verify(&read_replay(fs::read(&path).unwrap()).unwrap());
            assert!(verified.is_ok(), "{}: {}", path.display(), verified.unwrap_err());
        }
    }
}
