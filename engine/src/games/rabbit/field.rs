//! The 9×9 hexagons, with sets of cells as bits.
//!
//! Rows start 10 and 11 bits apart in turn. That undoes the shift of the odd rows, so that each of the six
//! directions is one shift for every cell, and leaves unused bits for a step off the side to land on.

use heroboard_shared::games::rabbit::{Point, SIZE, START};

/// A set of cells.
pub(super) type Cells = u128;

/// One cell, as the number of its bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(u8);

/// W, E, NW, NE, SW, SE: the order in which a rabbit breaks its last ties.
const STEPS: [i8; 6] = [-1, 1, -11, -10, 10, 11];

pub(super) const ALL: Cells = square(0, SIZE);
pub(super) const INNER: Cells = square(1, SIZE - 1);
pub(super) const BORDER: Cells = ALL & !INNER;
pub(super) const CENTRE: Cell = Cell::at(START[0], START[1]);

const fn square(from: i32, to: i32) -> Cells {
    let (mut cells, mut y) = (0, from);
    while y < to {
        cells |= ((1 << (to - from)) - 1) << Cell::at(from, y).0;
        y += 1;
    }
    cells
}

impl Cell {
    /// Every [`Cell::index`] is below this.
    pub(super) const INDICES: usize = Self::at(SIZE - 1, SIZE - 1).index() + 1;

    const fn at(x: i32, y: i32) -> Self {
        Self((x + (21 * y + 1) / 2) as u8)
    }

    /// None off the board.
    pub(super) fn new([x, y]: Point) -> Option<Self> {
        ((0..SIZE).contains(&x) && (0..SIZE).contains(&y)).then(|| Self::at(x, y))
    }

    pub(super) fn point(self) -> Point {
        let y = i32::from(self.0) * 2 / 21;
        [i32::from(self.0 - Self::at(0, y).0), y]
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn bit(self) -> Cells {
        1 << self.0
    }

    pub(super) fn is_in(self, cells: Cells) -> bool {
        cells & self.bit() != 0
    }

    pub(super) fn around(self) -> Cells {
        static AROUND: [Cells; Cell::INDICES] = {
            let (mut table, mut index) = ([0; Cell::INDICES], 0);
            while index < Cell::INDICES {
                table[index] = beside(1 << index);
                index += 1;
            }
            table
        };
        AROUND[self.index()]
    }

    /// Those of an inner cell's neighbours that are among `cells`, in the order of ties.
    pub(super) fn neighbours_in(self, cells: Cells) -> impl Iterator<Item = Self> {
        STEPS
            .into_iter()
            .map(move |step| Self(self.0.wrapping_add_signed(step)))
            .filter(move |cell| cell.is_in(cells))
    }
}

/// In reading order.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| Cell(cells.trailing_zeros() as u8))?;
        cells &= cells - 1;
        Some(first)
    })
}

/// The cells with a neighbour among these.
pub(super) const fn beside(cells: Cells) -> Cells {
    (cells << 1 | cells >> 1 | cells << 10 | cells >> 10 | cells << 11 | cells >> 11) & ALL
}

/// The cells with at least two neighbours among these.
pub(super) fn beside_two(cells: Cells) -> Cells {
    let (mut once, mut twice) = (0, 0);
    for shifted in [cells << 1, cells >> 1, cells << 10, cells >> 10, cells << 11, cells >> 11] {
        twice |= once & shifted;
        once |= shifted;
    }
    twice & ALL
}

/// A string a row: `#` for these cells, `.` for the others.
pub(super) fn to_rows(cells: Cells) -> Vec<String> {
    let mark = |x, y| if Cell::at(x, y).is_in(cells) { '#' } else { '.' };
    (0..SIZE).map(|y| (0..SIZE).map(|x| mark(x, y)).collect()).collect()
}

/// The inverse of [`to_rows`], or what is wrong with the rows.
pub(super) fn from_rows(rows: &[String]) -> Result<Cells, String> {
    if rows.len() != SIZE as usize {
        return Err(format!("a layout has {SIZE} rows, not {}", rows.len()));
    }
    let mut cells = 0;
    for (row, y) in rows.iter().zip(0..) {
        let length = row.chars().count();
        if length != SIZE as usize {
            return Err(format!("row {y} has {length} cells, not {SIZE}"));
        }
        for (mark, x) in row.chars().zip(0..) {
            match mark {
                '#' => cells |= Cell::at(x, y).bit(),
                '.' => {}
                _ => {
                    return Err(format!(
                        "({x}, {y}) is {mark:?}: write '#' for a stone and '.' for a free cell"
                    ));
                }
            }
        }
    }
    Ok(cells)
}
