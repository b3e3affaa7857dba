//! How rounds and matches begin and end. A solo or co-op match is one round.

use std::cmp::Ordering;

use heroboard_shared::api::{Mode, Outcome};
use heroboard_shared::games::grid_strike::{COLUMNS, Cell, Craft, SHIP_ROWS, STEP_TICKS, Ship};
use heroboard_shared::{Seat, Tick};

use super::rules::GridStrike;

impl GridStrike {
    /// Ships start at the bottom, with all their lives and no fire. Scores carry over.
    pub(super) fn begin_round(&mut self, now: Tick) {
        self.round_began_at = now;
        (self.world.round, self.world.stage, self.world.next_round_at) = (self.world.round + 1, 1, None);
        for seat in self.seats() {
            let (field, off_centre) = match self.mode {
                Mode::Coop => (0, [-2, 2][seat.index()]),
                _ => (seat.0, 0),
            };
            let craft = Craft::on(Cell::new(COLUMNS / 2 + off_centre, SHIP_ROWS - 1));
            let lives = self.tuning.lives;
            let ship = self.ship(seat);
            *ship = Ship { craft, field, lives, fire: 0, safe_until: 0, ..*ship };
        }
    }

    /// A run ends when every ship is out. In versus the last ship flying wins the round, and if both go out
    /// on one tick nobody does. The match is best of three, and five rounds at most.
    pub(super) fn end_round_if_decided(&mut self, now: Tick) {
        let flying = self.world.ships.iter().filter(|ship| ship.lives > 0).count();
        if self.mode != Mode::Versus {
            self.over = flying == 0;
        } else if flying < 2 {
            let world = &mut self.world;
            world
                .wins
                .iter_mut()
                .zip(&world.ships)
                .for_each(|(wins, ship)| *wins += u8::from(ship.lives > 0));
            self.over =
                world.wins.contains(&self.tuning.wins_needed) || world.round == self.tuning.most_rounds;
            if !self.over {
                world.next_round_at =
                    Some((now + self.tuning.round_break_ticks).next_multiple_of(STEP_TICKS));
                world.planes.clear();
                world.bullets.clear();
                world.pickups.clear();
            }
        }
    }

    /// Nothing moves, and taps are not saved up.
    pub(super) fn rest_between_rounds(&mut self, now: Tick) {
        for player in &mut self.players {
            player.keys.take();
        }
        if self.world.next_round_at == Some(now) {
            self.begin_round(now);
        }
    }

    /// The ship is out. A co-op partner flies on, and a rival has won.
    pub(super) fn give_up(&mut self, seat: Seat) {
        self.players[seat.index()].gave_up = true;
        self.ship(seat).lives = 0;
        self.over = self.mode == Mode::Versus || self.world.ships.iter().all(|ship| ship.lives == 0);
    }

    /// A versus match goes to whoever has not given up, and then to whoever has won more rounds.
    pub(super) fn standing(&self, seat: Seat) -> Outcome {
        let merit = |seat: Seat| (!self.players[seat.index()].gave_up, self.world.wins[seat.index()]);
        match merit(seat).cmp(&merit(seat.other())) {
            Ordering::Greater => Outcome::Won,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Lost,
        }
    }
}
