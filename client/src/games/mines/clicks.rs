//! From gestures to clicks, and the board as it looks while clicks are on their way.

use egui::PointerButton;
use heroboard_shared::games::mines::{Action, Cell, Click, MinesView, Size};

use crate::keys;
use crate::race::{Gesture, Hand, Layout, Touch};
use crate::settings::Settings;

/// The server's view, with the marks and presses of the clicks that it has yet to answer.
pub(super) struct Expected {
    pub(super) size: Size,
    pub(super) cells: Vec<Cell>,
    pub(super) pressed: Vec<bool>,
    pub(super) mines_left: i32,
}

impl Expected {
    pub(super) fn new<'a>(view: &MinesView, unanswered: impl Iterator<Item = &'a Click>) -> Self {
        let (size, cells) = view.grid();
        let mut expected =
            Self { size, cells, pressed: vec![false; size.area()], mines_left: view.mines_left };
        unanswered.for_each(|click| expected.expect(*click));
        expected
    }

    fn expect(&mut self, Click { action, x, y }: Click) {
        let Some(cell) = self.size.cell_at([x, y]) else { return };
        match action.mark() {
            Some(mark) if self.is_closed(cell) => {
                self.mines_left += i32::from(self.cells[cell] == Cell::Flag) - i32::from(mark == Cell::Flag);
                self.cells[cell] = mark;
            }
            Some(_) => {}
            None if action == Action::Open => self.press(cell),
            None => {
                let flags = self.size.around(cell).filter(|near| self.cells[*near] == Cell::Flag).count();
                if self.cells[cell] == Cell::Open(flags as u8) {
                    self.press_around(cell);
                }
            }
        }
    }

    fn is_closed(&self, cell: usize) -> bool {
        self.cells[cell].can_mark() && !self.pressed[cell]
    }

    fn press(&mut self, cell: usize) {
        self.pressed[cell] |= self.cells[cell].can_open();
    }

    fn press_around(&mut self, cell: usize) {
        self.size.around(cell).chain([cell]).for_each(|near| self.press(near));
    }

    /// Opens a closed cell, and chords on any other.
    fn dig(&self, cell: usize) -> Action {
        if self.is_closed(cell) { Action::Open } else { Action::Chord }
    }

    /// None, flag, `?` if that is wanted, and none again.
    fn next_mark(&self, cell: usize, question_marks: bool) -> Option<Action> {
        self.is_closed(cell).then_some(match self.cells[cell] {
            Cell::Hidden => Action::Flag,
            Cell::Flag if question_marks => Action::Question,
            _ => Action::Clear,
        })
    }
}

/// The touch that opens a cell.
fn digging(settings: &Settings) -> Touch {
    if settings.tap_to_flag.get() { Touch::Long } else { Touch::Short }
}

/// The state of the mouse between events.
#[derive(Default)]
pub(super) struct Clicker {
    /// A chord was made, so letting go of the other button opens nothing.
    spent: bool,
}

impl Clicker {
    /// Cells open on release, by mouse or finger. Marks can be taken back, so they change on the press or the hold.
    pub(super) fn click(
        &mut self,
        gesture: Gesture,
        layout: &Layout,
        board: &Expected,
        settings: &Settings,
    ) -> Option<Click> {
        use PointerButton::{Middle, Primary, Secondary};
        enum Wish {
            Dig,
            Chord,
            Mark,
            MarkOrChord,
            ChordIfOpen,
        }
        let (flagging, question_marks) = (settings.tap_to_flag.get(), settings.question_marks);
        let (position, wish) = match gesture {
            Gesture::Down { at, button, chorded } => {
                self.spent = false;
                (layout.cell_at(at), (button == Secondary && !chorded).then_some(Wish::Mark)?)
            }
            Gesture::Up { .. } if self.spent => return None,
            Gesture::Up { at, button, chorded } if chorded || button == Middle => {
                self.spent = true;
                (layout.cell_at(at), Wish::Chord)
            }
            Gesture::Up { at, button, .. } => (layout.cell_at(at), (button == Primary).then_some(Wish::Dig)?),
            Gesture::Tap(at, touch) if touch == digging(settings) => (layout.cell_at(at), Wish::Dig),
            Gesture::Tap(at, Touch::Short) => (layout.cell_at(at), Wish::MarkOrChord),
            Gesture::Tap(at, Touch::Long) => (layout.cell_at(at), Wish::ChordIfOpen),
            Gesture::Hold(at) => (layout.cell_at(at), (!flagging).then_some(Wish::Mark)?),
            Gesture::Key { cell, action: keys::Action::Fire } => (Some(cell), Wish::Dig),
            Gesture::Key { cell, .. } => (Some(cell), Wish::MarkOrChord),
        };
        let [x, y] = position?;
        let cell = board.size.cell_at([x, y])?;
        let action = match wish {
            Wish::Dig => board.dig(cell),
            Wish::Chord => Action::Chord,
            Wish::Mark => board.next_mark(cell, question_marks)?,
            Wish::MarkOrChord => board.next_mark(cell, question_marks).unwrap_or(Action::Chord),
            Wish::ChordIfOpen => (!board.is_closed(cell)).then_some(Action::Chord)?,
        };
        Some(Click { action, x, y })
    }

    pub(super) fn is_pressing(&self, hand: Hand, settings: &Settings) -> bool {
        hand.finger == Some(digging(settings)) || (hand.left || hand.middle) && !self.spent
    }

    /// Pushes in the cells that letting go would open.
    pub(super) fn preview(hand: Hand, cell: usize, board: &mut Expected) {
        if hand.middle || hand.right || matches!(board.cells[cell], Cell::Open(_)) {
            board.press_around(cell);
        } else {
            board.press(cell);
        }
    }
}
