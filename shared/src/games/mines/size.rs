//! The shape of a board, whose cells are counted row after row.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// From a cell to those that touch it.
    pub const STEPS: &[[i32; 2]] = &[[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// None off the board.
    #[inline]
    pub fn cell_at(self, [x, y]: [i32; 2]) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    #[inline]
    pub fn position(self, cell: usize) -> [i32; 2] {
        [(cell % self.width) as i32, (cell / self.width) as i32]
    }

    /// The up to eight cells that touch it, row after row.
    #[inline]
    pub fn around(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let [x, y] = self.position(cell);
        Self::STEPS.iter().filter_map(move |[dx, dy]| self.cell_at([x + dx, y + dy]))
    }

    /// In king's moves.
    #[inline]
    pub fn distance(self, from: usize, to: usize) -> u32 {
        let ([x, y], [to_x, to_y]) = (self.position(from), self.position(to));
        x.abs_diff(to_x).max(y.abs_diff(to_y))
    }
}
