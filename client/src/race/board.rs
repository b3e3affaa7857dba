//! What a puzzle's board implements, and what it is given.

use std::collections::VecDeque;

use egui::{Painter, Rect, Response, Ui};
use heroboard_shared::race::BoardStatus;
use heroboard_shared::wire::{Input, View};

use super::{Gesture, Hand, Layout, Viewport};
use crate::game::PlayContext;
use crate::keys::Action;

/// Far more than hands make in one round trip.
const MOST_UNANSWERED: usize = 256;

/// Paints one board and turns gestures into inputs. `Self` holds only picks and animations.
pub trait PuzzleBoard: Default + 'static {
    type View: View;
    type Input: Input;

    /// After a race a player keeps their own board, to go over it with its buttons, and does not see the others.
    const IS_REVIEWED: bool = false;

    /// On a touch screen, [`PuzzleBoard::buttons`] gets one more square, well away from the others.
    const HAS_TOUCH_SWITCH: bool = false;

    fn layout(view: &Self::View) -> Layout;

    /// The board as text, for screen readers and tests.
    fn describe(view: &Self::View) -> String;

    /// A diff has changed the board: the time for sounds and animations.
    fn changed(&mut self, before: &Self::View, context: &mut BoardContext<Self>);

    /// Called only while [`BoardContext::can_move`], for every gesture in order.
    fn gesture(&mut self, gesture: Gesture, context: &mut BoardContext<Self>);

    /// Also called on a `Default`, for each board after a race.
    fn paint(&mut self, painter: &Painter, viewport: &Viewport, context: &BoardContext<Self>);

    /// Beside the clock. A phone has room for about four counters and buttons in all.
    fn counters(&self, context: &BoardContext<Self>) -> Vec<Counter>;

    /// How many squares [`PuzzleBoard::buttons`] wants, besides any for a switch.
    fn button_count(&self, _table: &BoardContext<Self>) -> usize {
        0
    }

    /// Ask [`BoardContext::clicked`] whether one was pressed.
    fn buttons(&mut self, _ui: &Ui, _squares: &[Rect], _table: &mut BoardContext<Self>) {}

    /// One short line under the board.
    fn caption(&self, _table: &BoardContext<Self>) -> Option<String> {
        None
    }
}

/// A number with its name.
pub struct Counter {
    pub label: &'static str,
    pub value: String,
}

/// A board's surroundings, for one call.
pub struct BoardContext<'a, 'p, B: PuzzleBoard> {
    pub view: &'a B::View,
    pub status: BoardStatus,
    /// A mistake in a race has frozen the board.
    pub frozen: bool,
    /// What the clock reads.
    pub clock_ms: u32,
    pub hand: Hand,
    pub play: &'a mut PlayContext<'p>,
    pub(super) unanswered: &'a mut VecDeque<(u64, B::Input)>,
    pub(super) keys: Vec<Action>,
    pub(super) stray_touch: bool,
}

impl<B: PuzzleBoard> BoardContext<'_, '_, B> {
    /// Whether the action's key has just gone down, and not in a text field. It needs no cursor and no move to make.
    pub fn pressed(&self, action: Action) -> bool {
        self.keys.contains(&action)
    }

    /// Whether a button was pressed on purpose: not by a pinch, nor by a tap that just missed the board.
    pub fn clicked(&self, button: &Response) -> bool {
        button.clicked() && self.play.listening && !self.stray_touch
    }

    pub fn can_move(&self) -> bool {
        self.play.in_control() && self.status == BoardStatus::Playing && !self.frozen
    }

    /// Sends it at once, without waiting for the answers to earlier ones.
    pub fn send(&mut self, input: B::Input) {
        let seq = self.play.outbox.input(&input, None);
        if self.unanswered.len() == MOST_UNANSWERED {
            self.unanswered.pop_front();
        }
        self.unanswered.push_back((seq, input));
    }

    /// The inputs that the view does not show yet, oldest first.
    pub fn unanswered(&self) -> impl Iterator<Item = &B::Input> {
        self.unanswered.iter().map(|(_, input)| input)
    }

    /// From 0 to 1 over the `seconds` after `start`, with frames asked for until then. 1 with reduced motion.
    pub fn animate(&self, painter: &Painter, start: f64, seconds: f64) -> f32 {
        let done = (self.play.now - start) / seconds;
        if done >= 1.0 || self.play.settings.reduced_motion {
            return 1.0;
        }
        painter.ctx().request_repaint();
        done.max(0.0) as f32
    }
}
