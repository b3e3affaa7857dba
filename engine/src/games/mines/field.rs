//! Where the mines lie.

use heroboard_shared::games::mines::Size;

use super::tuning::{LONGEST_SIDE, Shape};
use crate::rng::Rng;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Field {
    size: Size,
    mines: Vec<bool>,
    /// By cell, the mines around it.
    numbers: Vec<u8>,
}

impl Field {
    pub(super) fn new(size: Size, mines: impl IntoIterator<Item = usize>) -> Self {
        let mut field = Self { size, mines: vec![false; size.area()], numbers: vec![0; size.area()] };
        for mine in mines {
            field.mines[mine] = true;
            size.around(mine).for_each(|cell| field.numbers[cell] += 1);
        }
        field
    }

    /// Any layout with an opening at `start`, each as likely as the next. Replays depend on its draws.
    pub(super) fn draw(Shape { size, mines, .. }: Shape, start: usize, rng: &mut Rng) -> Self {
        let mut free: Vec<usize> = (0..size.area()).filter(|cell| size.distance(start, *cell) > 1).collect();
        Self::new(size, (0..mines).map(|_| free.swap_remove(rng.below(free.len() as u32) as usize)))
    }

    /// From rows of `.` and `*`.
    pub(super) fn read(rows: &[String]) -> Result<Self, String> {
        let size = Size { width: rows.first().map_or(0, |row| row.chars().count()), height: rows.len() };
        let Size { width, height } = size;
        if size.area() == 0 || width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "the layout is {width}×{height}, and each side must be from 1 to {LONGEST_SIDE}"
            ));
        }
        for (y, row) in rows.iter().enumerate() {
            if let Some(letter) = row.chars().find(|letter| !matches!(letter, '.' | '*')) {
                return Err(format!("layout row {y} has {letter:?}, and a cell is '.' or the mine '*'"));
            }
            if row.len() != width {
                return Err(format!(
                    "the layout is ragged: row {y} has {} cells, and row 0 has {width}",
                    row.len()
                ));
            }
        }
        let letters = rows.iter().flat_map(|row| row.bytes());
        let field =
            Self::new(size, (0..).zip(letters).filter(|(_, letter)| *letter == b'*').map(|(cell, _)| cell));
        if field.mine_count() == size.area() {
            return Err("the layout is all mines, and needs a safe cell".into());
        }
        Ok(field)
    }

    pub(super) fn rows(&self) -> Vec<String> {
        let letter = |mine: &bool| if *mine { '*' } else { '.' };
        self.mines.chunks(self.size.width).map(|row| row.iter().map(letter).collect()).collect()
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn mine_count(&self) -> usize {
        self.mines.iter().filter(|mine| **mine).count()
    }

    pub(super) fn is_mine(&self, cell: usize) -> bool {
        self.mines[cell]
    }

    pub(super) fn number(&self, cell: usize) -> u8 {
        self.numbers[cell]
    }

    pub(super) fn is_zero(&self, cell: usize) -> bool {
        !self.mines[cell] && self.numbers[cell] == 0
    }

    pub(super) fn fits(&self, shape: Shape) -> bool {
        self.size == shape.size && self.mine_count() == shape.mines && self.three_bv() >= shape.least_three_bv
    }

    pub(super) fn three_bv(&self) -> u32 {
        self.three_bv_among(|_| true)
    }

    /// Counts the openings, and the safe cells that no opening reveals, that are wholly open.
    pub(super) fn three_bv_among(&self, is_open: impl Fn(usize) -> bool) -> u32 {
        let cells = 0..self.size.area();
        let mut revealed = vec![false; cells.len()];
        let mut openings = 0;
        for first in cells.clone().filter(|cell| self.is_zero(*cell)) {
            if std::mem::replace(&mut revealed[first], true) {
                continue;
            }
            let (mut zeros, mut all_open) = (vec![first], true);
            while let Some(zero) = zeros.pop() {
                all_open &= is_open(zero);
                for cell in self.size.around(zero) {
                    if !std::mem::replace(&mut revealed[cell], true) && self.is_zero(cell) {
                        zeros.push(cell);
                    }
                }
            }
            openings += u32::from(all_open);
        }
        openings
            + cells.filter(|cell| !revealed[*cell] && !self.mines[*cell] && is_open(*cell)).count() as u32
    }
}
