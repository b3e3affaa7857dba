//! What must hold for any bytes at all. `cargo fuzz` searches for bytes that break it, and the tests try seeded ones.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use heroboard_engine::{Deal, Match, RawInput, Setup, Viewer, read_replay, verify};
use heroboard_shared::Seat;
use heroboard_shared::api::Strength;
use heroboard_shared::protocol::Encoding;
use heroboard_shared::wire::{Position, Update, snapshot_frame, split_input};

static DEALS: LazyLock<Vec<Deal>> = LazyLock::new(|| {
    Setup::of_every_version().map(|setup| setup.deal(1.into()).expect("every level deals")).collect()
});

fn snapshot(game: &mut dyn Match) -> Vec<u8> {
    game.publish();
    snapshot_frame(
        Encoding::Binary,
        Position::default(),
        &game.snapshot(Viewer::Seat(Seat(0)), Encoding::Binary),
    )
}

/// The first byte picks a game. The rest goes to the client's decoder as a view, and to the server's as an input.
pub fn binary(bytes: &[u8]) {
    let Some((&choice, frame)) = bytes.split_first() else { return };
    let deal = &DEALS[usize::from(choice) % DEALS.len()];
    let mut game = deal.start().expect("a dealer's deal starts");
    let before = snapshot(game.as_mut());

    let mut client = deal.setup.remote_bot(Seat(0), Strength::Easy, 1.into());
    client.see(&Update::Binary(before.clone())).expect("a real snapshot is read");
    if client.see(&Update::Binary(frame.to_vec())).is_ok() {
        assert!(client.view().is_object());
    }

    let Ok((_, _, input)) = split_input(frame) else { return };
    if game.apply(Seat(0), RawInput::Binary(input)).is_ok() {
        game.advance_to(game.now() + deal.setup.info().pace.frame());
    } else {
        assert!(
            snapshot(game.as_mut()) == before && game.take_log().is_empty(),
            "a rejected input left a trace"
        );
    }
}

/// A replay that verifies still does once it has been written out and read again.
pub fn replay(bytes: &[u8]) {
    let Ok(file) = read_replay(bytes) else { return };
    let Ok(verdict) = verify(&file) else { return };
    let mut replay = file.head;
    replay.inputs = serde_json::from_str(&format!("[{}]", file.log.as_str())).expect("it has been played");
    if let Ok(written) = serde_json::to_vec(&replay) {
        assert_eq!(verify(&read_replay(written).expect("what we write, we read")), Ok(verdict));
    }
}

/// A cursor is refused, or stands for one that reads back as itself.
pub fn cursor(bytes: &[u8]) {
    if let Some(read) = heroboard_server::reread_cursor(&String::from_utf8_lossy(bytes)) {
        assert_eq!(heroboard_server::reread_cursor(&read), Some(read));
    }
}
