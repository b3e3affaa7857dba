//! Finds safe cells by the reasoning that people use. It is told numbers, and never sees a mine.

use heroboard_shared::games::mines::Size;

/// With no more unknown cells than this, a person can try the ways in which the last mines fit.
const ENDGAME_CELLS: usize = 16;

/// The kinds of reasoning, easiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Insight {
    /// A number has all its mines, or needs all its cells.
    OneNumber,
    /// Two numbers share cells, as in the patterns 1-1 and 1-2.
    TwoNumbers,
    /// The mines that are left fit only in some ways.
    MineCount,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Known {
    Nothing,
    Mine,
    Safe,
    Open,
}

/// What is left to find around a cell.
#[derive(Clone, Copy, Default)]
struct Clue {
    /// Its unknown neighbours, as a [`Patch`] with the cell at (1, 1).
    cells: Patch,
    /// How many of them are mines, once the cell is open.
    mines: i8,
    /// It has changed since it was last compared with the numbers near it.
    changed: bool,
}

/// Cells in a window of 8×8, a bit each, row after row.
type Patch = u64;

fn patch_bit(dx: i32, dy: i32) -> Patch {
    1 << ((dy + 1) * 8 + dx + 1)
}

pub(super) struct Solver {
    size: Size,
    known: Vec<Known>,
    clues: Vec<Clue>,
    unknown_cells: usize,
    unknown_mines: usize,
    /// Found and not yet taken.
    safe: Vec<usize>,
    to_check_alone: Vec<usize>,
    to_compare: Vec<usize>,
}

impl Solver {
    pub(super) fn new(size: Size, mines: usize) -> Self {
        // A bit for each row that exists, times a bit for each column, is the 3×3 cut to the board.
        let row = |y: usize| {
            let rows = 0x00_01_00 | Patch::from(y > 0) | Patch::from(y + 1 < size.height) << 16;
            (0..size.width).map(move |x| {
                let columns = 0b010 | Patch::from(x > 0) | Patch::from(x + 1 < size.width) << 2;
                Clue { cells: (rows * columns) & !patch_bit(0, 0), ..Clue::default() }
            })
        };
        Self {
            size,
            known: vec![Known::Nothing; size.area()],
            clues: (0..size.height).flat_map(row).collect(),
            unknown_cells: size.area(),
            unknown_mines: mines,
            safe: Vec::new(),
            to_check_alone: Vec::new(),
            to_compare: Vec::new(),
        }
    }

    pub(super) fn known(&self, cell: usize) -> Known {
        self.known[cell]
    }

    /// Of an open cell: how many of its neighbours are unknown, and how many of those are mines.
    pub(super) fn unknown_around(&self, cell: usize) -> (u32, i8) {
        (self.clues[cell].cells.count_ones(), self.clues[cell].mines)
    }

    /// The same for the whole board.
    pub(super) fn unknown(&self) -> (usize, usize) {
        (self.unknown_cells, self.unknown_mines)
    }

    pub(super) fn see_number(&mut self, cell: usize, number: u8) {
        self.learn(cell, Known::Open);
        self.known[cell] = Known::Open;
        self.clues[cell].mines += number as i8;
        self.look_again(cell);
    }

    pub(super) fn see_mine(&mut self, cell: usize) {
        self.learn(cell, Known::Mine);
    }

    pub(super) fn take_safe(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.safe)
    }

    /// Reasons until it knows a safe cell, and says what that took. None if only a guess is left.
    pub(super) fn think(&mut self) -> Option<Insight> {
        let mut hardest = Insight::OneNumber;
        // Each round learns a cell, or is the last.
        loop {
            self.check_numbers_alone();
            if !self.safe.is_empty() {
                return Some(hardest);
            }
            let before = self.unknown_cells;
            self.compare_numbers();
            hardest = hardest.max(Insight::TwoNumbers);
            if self.unknown_cells == before {
                self.count_mines();
                hardest = Insight::MineCount;
            }
            if self.unknown_cells == before {
                return None;
            }
        }
    }

    fn learn(&mut self, cell: usize, fact: Known) {
        if self.known[cell] != Known::Nothing {
            return;
        }
        self.known[cell] = fact;
        self.unknown_cells -= 1;
        self.unknown_mines = self.unknown_mines.saturating_sub(usize::from(fact == Known::Mine));
        if fact == Known::Safe {
            self.safe.push(cell);
        }
        let [x, y] = self.size.position(cell);
        for &[dx, dy] in Size::STEPS {
            if let Some(near) = self.size.cell_at([x + dx, y + dy]) {
                self.clues[near].cells &= !patch_bit(-dx, -dy);
                self.clues[near].mines -= i8::from(fact == Known::Mine);
                self.look_again(near);
            }
        }
    }

    /// Learns all of a patch whose top left corner is at `[x, y]`.
    fn learn_patch(&mut self, [x, y]: [i32; 2], mut patch: Patch, fact: Known) {
        while patch != 0 {
            let bit = patch.trailing_zeros() as i32;
            patch &= patch - 1;
            if let Some(cell) = self.size.cell_at([x + bit % 8, y + bit / 8]) {
                self.learn(cell, fact);
            }
        }
    }

    fn is_clue(&self, cell: usize) -> bool {
        self.known[cell] == Known::Open && self.clues[cell].cells != 0
    }

    fn look_again(&mut self, cell: usize) {
        if self.is_clue(cell) {
            self.to_check_alone.push(cell);
            if !std::mem::replace(&mut self.clues[cell].changed, true) {
                self.to_compare.push(cell);
            }
        }
    }

    fn check_numbers_alone(&mut self) {
        while let Some(cell) = self.to_check_alone.pop() {
            let Clue { cells, mines, .. } = self.clues[cell];
            if cells != 0 && (mines == 0 || mines == cells.count_ones() as i8) {
                let [x, y] = self.size.position(cell);
                self.learn_patch([x - 1, y - 1], cells, if mines == 0 { Known::Safe } else { Known::Mine });
            }
        }
    }

    fn compare_numbers(&mut self) {
        for cell in std::mem::take(&mut self.to_compare) {
            self.clues[cell].changed = false;
            if !self.is_clue(cell) {
                continue;
            }
            let [x, y] = self.size.position(cell);
            for (column, row) in (0..5).flat_map(|row| (0..5).map(move |column| (column, row))) {
                let other = self.size.cell_at([x + column - 2, y + row - 2]);
                if let Some(other) = other.filter(|other| *other != cell && self.is_clue(*other)) {
                    let (own, other) = (self.clues[cell], self.clues[other]);
                    let own = Clue { cells: own.cells << (2 * 8 + 2), ..own };
                    let other = Clue { cells: other.cells << (row * 8 + column), ..other };
                    self.compare([x - 3, y - 3], own, other);
                    self.compare([x - 3, y - 3], other, own);
                }
            }
        }
    }

    /// If `more` needs a mine on every cell that is its alone, the shared cells hold all the mines of `fewer`.
    fn compare(&mut self, corner: [i32; 2], more: Clue, fewer: Clue) {
        let its_alone = more.cells & !fewer.cells;
        if more.mines - fewer.mines == its_alone.count_ones() as i8 {
            self.learn_patch(corner, its_alone, Known::Mine);
            self.learn_patch(corner, fewer.cells & !more.cells, Known::Safe);
        }
    }

    /// Any cell that is free in every way of placing the last mines is safe.
    fn count_mines(&mut self) {
        if self.unknown_mines > 0 && self.unknown_cells > ENDGAME_CELLS {
            return;
        }
        let all = 0..self.size.area();
        let cells: Vec<usize> = all.clone().filter(|cell| self.known[*cell] == Known::Nothing).collect();
        if self.unknown_mines == 0 {
            return cells.into_iter().for_each(|cell| self.learn(cell, Known::Safe));
        }
        let touching = |clue: usize| {
            let near = (0..).zip(&cells).filter(|(_, cell)| self.size.distance(clue, **cell) == 1);
            (near.map(|(bit, _)| 1u32 << bit).sum::<u32>(), self.clues[clue].mines as u32)
        };
        let clues: Vec<(u32, u32)> = all.filter(|cell| self.is_clue(*cell)).map(touching).collect();
        let ever_mined = choices(cells.len(), self.unknown_mines)
            .filter(|mines| clues.iter().all(|(near, number)| (mines & near).count_ones() == *number))
            .fold(0, |ever, mines| ever | mines);
        for (_, cell) in (0..).zip(cells).filter(|(bit, _)| ever_mined >> bit & 1 == 0) {
            self.learn(cell, Known::Safe);
        }
    }
}

/// Every way to set `ones` of `bits` bits, for `ones` above 0, by Gosper's step to the next.
fn choices(bits: usize, ones: usize) -> impl Iterator<Item = u32> {
    let next = |choice: &u32| {
        let carried = choice + (1 << choice.trailing_zeros());
        Some(carried | (choice ^ carried) >> (2 + choice.trailing_zeros()))
    };
    let first = (ones <= bits).then(|| (1 << ones) - 1);
    std::iter::successors(first, next).take_while(move |choice| *choice < 1 << bits)
}
