//! The tiles, the paths between them and their fall. The client predicts its own links with this.

use serde::{Deserialize, Serialize};

use super::{Face, Point};

/// Rows of faces, 0 for an empty cell. Everything outside the rows is empty too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Board {
    pub rows: Vec<Vec<Face>>,
}

crate::diff_fields!(Board {
    #[flat]
    rows
});

/// Why two cells cannot be linked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoLink {
    OffBoard(Point),
    Empty(Point),
    SameTile,
    DifferentFaces,
    NoPath,
}

impl Board {
    pub fn width(&self) -> i32 {
        self.rows.first().map_or(0, Vec::len) as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// None off the board.
    fn get(&self, [x, y]: Point) -> Option<Face> {
        self.rows.get(y as usize)?.get(x as usize).copied()
    }

    pub fn face(&self, at: Point) -> Face {
        self.get(at).unwrap_or(0)
    }

    /// Does nothing off the board.
    pub fn set(&mut self, [x, y]: Point, face: Face) {
        if let Some(cell) = self.rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
            *cell = face;
        }
    }

    /// In reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Face)> {
        let cells = self
            .rows
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| row.iter().zip(0..).map(move |(&face, x)| ([x, y], face)));
        cells.filter(|&(_, face)| face != 0)
    }

    /// The ends and corners of the path that links two tiles.
    pub fn link(&self, a: Point, b: Point) -> Result<Vec<Point>, NoLink> {
        let tile = |at| match self.get(at) {
            None => Err(NoLink::OffBoard(at)),
            Some(0) => Err(NoLink::Empty(at)),
            Some(face) => Ok(face),
        };
        if tile(a)? != tile(b)? {
            return Err(NoLink::DifferentFaces);
        }
        if a == b {
            return Err(NoLink::SameTile);
        }
        let paths = self.corners(a, b).map(|[first, second]| {
            let mut path = vec![a, first, second, b];
            path.dedup();
            path
        });
        let length = |path: &[Point]| path.windows(2).map(|leg| distance(leg[0], leg[1])).sum::<i32>();
        paths.min_by_key(|path| (path.len(), length(path))).ok_or(NoLink::NoPath)
    }

    /// A path with at most two corners joins these two cells, whatever their faces.
    pub fn joins(&self, a: Point, b: Point) -> bool {
        self.corners(a, b).next().is_some()
    }

    /// Every two tiles that can be linked, by face and then in reading order.
    pub fn pairs(&self) -> impl Iterator<Item = [Point; 2]> {
        let mut tiles: Vec<_> = self.tiles().collect();
        tiles.sort_by_key(|&(_, face)| face);
        let mut alike = Vec::new();
        for group in tiles.chunk_by(|a, b| a.1 == b.1) {
            alike.push(group.iter().map(|&(at, _)| at).collect::<Vec<_>>());
        }
        alike.into_iter().flat_map(pairs_among).filter(|&[a, b]| self.joins(a, b))
    }

    /// Takes two tiles away.
    pub fn remove(&mut self, pair: [Point; 2], gravity: bool) {
        pair.into_iter().for_each(|at| self.set(at, 0));
        if gravity {
            pair.into_iter().for_each(|[x, _]| self.settle_column(x));
        }
    }

    /// Lets the tiles of one column fall to the bottom.
    pub fn settle_column(&mut self, x: i32) {
        let mut floor = self.height();
        for y in (0..self.height()).rev() {
            let face = self.face([x, y]);
            if face != 0 {
                floor -= 1;
                self.set([x, y], 0);
                self.set([x, floor], face);
            }
        }
    }

    /// Every path is three legs, of which the first and last are parallel and may have no length. So slide both
    /// tiles along one axis, and look for a clear crossing where both can reach.
    fn corners(&self, a: Point, b: Point) -> impl Iterator<Item = [Point; 2]> {
        (0..2).filter(move |&along| a[1 - along] != b[1 - along]).flat_map(move |along| {
            let across = 1 - along;
            let ([a_from, a_to], [b_from, b_to]) = (self.reach(a, along), self.reach(b, along));
            let between = a[across].min(b[across]) + 1..a[across].max(b[across]);
            (a_from.max(b_from)..=a_to.min(b_to))
                .map(move |lane| [with(a, along, lane), with(b, along, lane)])
                .filter(move |&[corner, _]| {
                    between.clone().all(|at| self.face(with(corner, across, at)) == 0)
                })
        })
    }

    /// How far a tile could slide each way along an axis, up to one cell off the board.
    fn reach(&self, from: Point, axis: usize) -> [i32; 2] {
        let size = [self.width(), self.height()][axis];
        [-1, 1].map(|step| {
            let mut end = from[axis];
            while (0..size).contains(&end) && self.face(with(from, axis, end + step)) == 0 {
                end += step;
            }
            end
        })
    }
}

fn pairs_among(cells: Vec<Point>) -> impl Iterator<Item = [Point; 2]> {
    let count = cells.len();
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b))).map(move |(a, b)| [cells[a], cells[b]])
}

fn with(mut point: Point, axis: usize, value: i32) -> Point {
    point[axis] = value;
    point
}

/// In steps along rows and columns.
pub fn distance(a: Point, b: Point) -> i32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}
