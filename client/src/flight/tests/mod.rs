//! A toy shooter and a scripted server, for the flight code's tests. Whole matches against real rooms are
//! flown by the `netcode` example.

mod hands;
mod timing;

use heroboard_shared::protocol::Encoding::Binary;
use heroboard_shared::shooter::{Controls, Flight};
use heroboard_shared::wire::{Position, Update, diff_frame, snapshot_frame};
use heroboard_shared::{Seat, Tick, diff::Diff, diff_fields};
use serde::{Deserialize, Serialize};

use crate::game::Incoming;

const FIELD: i32 = 480;
const CELL: i32 = 40;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Ship {
    /// In sixteenths of a pixel.
    x: i32,
    y: i32,
    move_at: Tick,
    fire_at: Tick,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Toy {
    ships: Vec<Ship>,
    on_cells: bool,
}

diff_fields!(Ship { x, y, move_at, fire_at });
diff_fields!(Toy { ships, on_cells });

impl Toy {
    /// Ships half-way down, this many pixels across.
    fn with_ships_at<const SEATS: usize>(across: [i32; SEATS]) -> Self {
        Self {
            ships: across.map(|x| Ship { x: x * 16, y: FIELD * 8, ..Ship::default() }).into(),
            on_cells: false,
        }
    }

    fn snapshot(&self, tick: Tick) -> Incoming {
        let frame = snapshot_frame(Binary, Position { tick, ack: 0 }, &Self::default().body_to(self));
        Incoming::Update(Update::Binary(frame))
    }

    /// The diff that comes `ticks` later, and acknowledges `acks` more inputs.
    fn diff_to(&self, new: &Self, ticks: Tick, acks: u64) -> Incoming {
        let frame =
            diff_frame(Binary, Position::default(), Position { tick: ticks, ack: acks }, &self.body_to(new));
        Incoming::Update(Update::Binary(frame))
    }

    fn body_to(&self, new: &Self) -> Vec<u8> {
        let mut body = Vec::new();
        self.write_diff(new, &mut body);
        body
    }
}

impl Flight for Toy {
    type Craft = Ship;

    fn craft(&self, seat: Seat) -> Option<Ship> {
        self.ships.get(seat.index()).copied()
    }

    fn fly(&self, _: Seat, ship: &mut Ship, controls: Controls, tick: Tick) -> bool {
        let step = |part: i32| if self.on_cells { part.signum() * CELL * 16 } else { part * 5 };
        if tick >= ship.move_at && (controls.dx(), controls.dy()) != (0, 0) {
            ship.x = (ship.x + step(controls.dx())).clamp(0, FIELD * 16);
            ship.y = (ship.y + step(controls.dy())).clamp(0, FIELD * 16);
            ship.move_at = if self.on_cells { tick + 6 } else { 0 };
        }
        let fires = controls.fire && tick >= ship.fire_at;
        ship.fire_at = if fires { tick + 12 } else { ship.fire_at };
        fires
    }

    fn centre(ship: &Ship) -> [f32; 2] {
        [ship.x, ship.y].map(|part| part as f32 / 16.0)
    }

    fn collides(&self, _: Seat, _: &Ship, _: &Ship, _: Tick) -> bool {
        false
    }

    fn was_hit(&self, _: &Self, _: Seat) -> bool {
        false
    }
}

/// The inputs among some frames, each with its stamp.
fn inputs_of(outbox: &mut crate::outbox::Outbox) -> Vec<(Tick, Controls)> {
    let input = |frame| {
        let heroboard_shared::wire::Frame::Text(text) = frame else { panic!("a new outbox writes JSON") };
        let message: serde_json::Value = serde_json::from_str(&text).unwrap();
        let tick = Tick::try_from(message["tick"].as_u64()?).unwrap();
        Some((tick, Controls::deserialize(&message["input"]).unwrap()))
    };
    outbox.take().into_iter().filter_map(input).collect()
}
