//! The screen of any puzzle, alone or in a race. A puzzle adds only its [`PuzzleBoard`].

mod board;
mod clock;
mod fingers;
mod gestures;
mod hud;
mod lens;
#[cfg(test)]
pub(crate) mod rig;
mod scene;

use std::collections::VecDeque;

use egui::{Rect, Ui};
use heroboard_shared::api::{Phase, Room};
use heroboard_shared::diff::BadFrame;
use heroboard_shared::race::{RaceView, Status};
use heroboard_shared::wire::{Mirror, Update};

pub use self::board::{Counter, PuzzleBoard, Table};
use self::clock::MatchClock;
use self::gestures::Gestures;
pub use self::gestures::{Gesture, Hand, Touch};
use self::lens::Camera;
pub use self::lens::{Layout, Lens};
use crate::games::{GameScreen, Incoming, Play};
use crate::sound::{Sound, Tone, Wave};

const REFUSED: Sound = Sound(&[Tone::new(Wave::Square, 160.0, 90).gain(0.3)]);
const FROZEN: Sound = Sound(&[Tone::new(Wave::Sine, 2100.0, 450).slide_to(700.0).gain(0.3)]);
const THAWED: Sound = Sound(&[Tone::new(Wave::Sine, 700.0, 160).slide_to(1400.0).gain(0.5)]);

/// For [`crate::games::Game::screen`].
pub fn screen<B: PuzzleBoard>(_: &Room) -> Box<dyn GameScreen> {
    Box::new(RaceScreen::<B> { mirror: Mirror::default(), desk: Desk::default() })
}

struct RaceScreen<B: PuzzleBoard> {
    mirror: Mirror<RaceView<B::View>>,
    desk: Desk<B>,
}

/// All that the screen keeps besides the view.
struct Desk<B: PuzzleBoard> {
    board: B,
    clock: MatchClock,
    /// From the first board on.
    camera: Option<Camera>,
    gestures: Gestures,
    unanswered: VecDeque<(u64, B::Input)>,
}

impl<B: PuzzleBoard> Default for Desk<B> {
    fn default() -> Self {
        Self {
            board: B::default(),
            clock: MatchClock::default(),
            camera: None,
            gestures: Gestures::default(),
            unanswered: VecDeque::new(),
        }
    }
}

impl<B: PuzzleBoard> Desk<B> {
    fn keep_time(&mut self, play: &Play) {
        let live = if play.room.phase == Phase::Playing { 1.0 } else { 0.0 };
        self.clock.set_speed(play.replay_speed.unwrap_or(live), play.now);
    }

    /// The board, and its surroundings if `view` has one.
    fn table<'a, 'p>(
        &'a mut self,
        view: &'a RaceView<B::View>,
        play: &'a mut Play<'p>,
    ) -> Option<(&'a mut B, Table<'a, 'p, B>)> {
        let table = Table {
            view: view.board.as_ref()?,
            status: view.status,
            frozen: view.frozen_until.is_some(),
            clock_ms: view.clock.reading_ms(self.clock.ms(play.now)),
            hand: Hand::default(),
            play,
            unanswered: &mut self.unanswered,
            keys: Vec::new(),
            stray_touch: self.gestures.fingers.stray,
        };
        Some((&mut self.board, table))
    }
}

impl<B: PuzzleBoard> RaceScreen<B> {
    fn update(&mut self, update: &Update, play: &mut Play) -> Result<(), BadFrame> {
        let before = self.mirror.view().filter(|_| !update.is_snapshot()).cloned();
        self.mirror.apply(update)?;
        let Some(view) = self.mirror.view() else { return Ok(()) };
        let (ack, playing) = (self.mirror.position().ack, view.status == Status::Playing);
        self.desk.unanswered.retain(|(seq, _)| *seq > ack && playing);
        let Some(before) = before else {
            // The match may be at any point: after a reload, or a seek.
            play.outbox.ping(play.now);
            return Ok(());
        };
        match (before.frozen_until, view.frozen_until) {
            (None, Some(_)) => play.sound(FROZEN),
            (Some(_), None) if playing => play.sound(THAWED),
            _ => {}
        }
        if let Some(before) = before.board.filter(|before| Some(before) != view.board.as_ref())
            && let Some((board, mut table)) = self.desk.table(view, play)
        {
            board.changed(&before, &mut table);
        }
        Ok(())
    }
}

impl<B: PuzzleBoard> GameScreen for RaceScreen<B> {
    fn receive(&mut self, incoming: &Incoming, at: f64, play: &mut Play) -> Result<(), BadFrame> {
        self.desk.keep_time(play);
        match incoming {
            Incoming::Update(update) => self.update(update, play)?,
            Incoming::Pong(pong) => self.desk.clock.hear(pong, at),
            Incoming::Rejected(rejected) => {
                let unanswered = &mut self.desk.unanswered;
                let index = unanswered.iter().position(|(seq, _)| Some(*seq) == rejected.seq);
                if index.and_then(|index| unanswered.remove(index)).is_some() {
                    play.sound(REFUSED);
                }
            }
            Incoming::Reconnected => self.desk.unanswered.clear(),
        }
        Ok(())
    }

    fn show(&mut self, ui: &mut Ui, rect: Rect, play: &mut Play) {
        self.desk.keep_time(play);
        if let Some(view) = self.mirror.view() {
            self.desk.show(ui, rect, view, play);
        }
    }
}
