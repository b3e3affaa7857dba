//! Puts a board on the screen: fitted, turned if it is the wrong way round, zoomed, and on whole pixels.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

/// Zooming goes up to cells of this many points, unless they are larger to begin with.
const CLOSEST_CELL: f32 = 64.0;

/// A board's shape, in board units: cell `[x, y]` runs from `(x, y)` to `(x + 1, y + 1)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Layout {
    /// Columns and rows, for the keyboard's cursor.
    pub cells: [i32; 2],
    /// Where that cursor starts.
    pub home: [i32; 2],
    /// All that is painted.
    pub bounds: Rect,
    /// A part that the player needs now, which no zoom or drag takes off the screen.
    pub in_sight: Option<Rect>,
    /// Rows may be shown as columns, where that makes the cells clearly larger.
    pub turns: bool,
    /// In points, however much room there is.
    pub largest_cell: f32,
}

impl Layout {
    /// Square cells, with `margin` cells of room around them.
    pub fn grid(cells: [i32; 2], margin: f32) -> Self {
        let bounds = Rect::from_min_size(Pos2::ZERO, vec2(cells[0] as f32, cells[1] as f32)).expand(margin);
        let home = cells.map(|count| count / 2);
        Self { cells, home, bounds, in_sight: None, turns: true, largest_cell: 64.0 }
    }

    /// Keeps these cells in sight, with half a cell around them.
    pub fn showing(self, cells: impl IntoIterator<Item = [i32; 2]>) -> Self {
        let around =
            |[x, y]: [i32; 2]| Rect::from_min_size(pos2(x as f32, y as f32), Vec2::splat(1.0)).expand(0.5);
        Self { in_sight: cells.into_iter().map(around).reduce(Rect::union), ..self }
    }

    /// The cell at a point of the board, if the cells are square.
    pub fn cell_at(&self, at: Pos2) -> Option<[i32; 2]> {
        let cell = [at.x.floor() as i32, at.y.floor() as i32];
        (0..2).all(|axis| (0..self.cells[axis]).contains(&cell[axis])).then_some(cell)
    }

    /// Whether to turn it in `room`, and the points that a cell then has.
    pub(super) fn fit(&self, room: Vec2) -> (bool, f32) {
        let cell = |size: Vec2| (room / size).min_elem().min(self.largest_cell).max(1.0);
        let (upright, turned) = (cell(self.bounds.size()), cell(self.bounds.size().yx()));
        // Only where cells are small: a result that slides in must not flip a board on a desktop.
        if self.turns && upright < 28.0 && turned > upright * 1.2 { (true, turned) } else { (false, upright) }
    }
}

/// Between board units and the screen, for one frame.
#[derive(Debug, Clone, Copy)]
pub struct Viewport {
    pub layout: Layout,
    /// The side of a cell in points, which is a whole number of pixels.
    pub cell: f32,
    /// The board's x runs down the screen, and its y to the right.
    pub turned: bool,
    origin: Pos2,
}

impl Viewport {
    fn turn(&self, step: Vec2) -> Vec2 {
        if self.turned { step.yx() } else { step }
    }

    pub fn to_screen(&self, at: Pos2) -> Pos2 {
        self.origin + self.turn(at.to_vec2()) * self.cell
    }

    pub fn to_board(&self, at: Pos2) -> Pos2 {
        self.turn((at - self.origin) / self.cell).to_pos2()
    }

    pub fn rect_to_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// Also of a cell off the board.
    pub fn cell_rect(&self, [x, y]: [i32; 2]) -> Rect {
        Rect::from_min_size(self.to_screen(pos2(x as f32, y as f32)), Vec2::splat(self.cell))
    }

    /// As much of the board as `room` shows.
    pub fn shown_in(&self, room: Rect) -> Rect {
        self.rect_to_screen(self.layout.bounds).intersect(room)
    }

    /// All the cells.
    pub fn cells_rect(&self) -> Rect {
        Rect::from_min_max(self.origin, self.cell_rect(self.layout.cells).min)
    }
}

/// How far the player has zoomed in, and where.
#[derive(Debug, Default)]
pub(super) struct Camera {
    /// The side of a cell in points. None while the board just fits.
    cell: Option<f32>,
    /// The point of the board that is in the middle.
    centre: Option<Pos2>,
}

impl Camera {
    pub(super) fn zoomed_to(points: Option<u8>) -> Self {
        Self { cell: points.map(f32::from), centre: None }
    }

    /// The side of a cell in whole points, while it is zoomed in.
    pub(super) fn points(&self) -> Option<u8> {
        self.cell.map(|cell| cell as u8)
    }

    /// Keeps the board from leaving `room`, and what must be in sight inside it.
    pub(super) fn viewport(&mut self, layout: Layout, room: Rect, pixels_per_point: f32) -> Viewport {
        let (turned, fitted) = layout.fit(room.size());
        let size = if turned { room.size().yx() } else { room.size() };
        let closest = layout.in_sight.map_or(f32::INFINITY, |part| (size / part.size()).min_elem());
        self.cell = self.cell.map(|cell| cell.min(closest).min(CLOSEST_CELL)).filter(|cell| *cell > fitted);
        let cell = (self.cell.unwrap_or(fitted) * pixels_per_point).floor().max(1.0) / pixels_per_point;
        let mut viewport = Viewport { layout, cell, turned, origin: Pos2::ZERO };
        let near = |part: Rect, slack: Vec2| Rect::from_center_size(part.center(), slack.max(Vec2::ZERO));
        let mut centre = self.centre.unwrap_or(layout.bounds.center());
        if let Some(part) = layout.in_sight {
            centre = near(part, size / cell - part.size()).clamp(centre);
        }
        centre = near(layout.bounds, layout.bounds.size() - size / cell).clamp(centre);
        self.centre = Some(centre);
        viewport.origin =
            (room.center() - viewport.turn(centre.to_vec2()) * cell).round_to_pixels(pixels_per_point);
        viewport
    }

    /// Moves the board by `step` points.
    pub(super) fn pan(&mut self, viewport: &Viewport, step: Vec2) {
        self.centre = self.centre.map(|centre| centre - viewport.turn(step) / viewport.cell);
    }

    /// The point of the board that is on screen at `around` stays there.
    pub(super) fn zoom(&mut self, viewport: &Viewport, factor: f32, around: Pos2) {
        // Part of a pixel is not yet a larger cell, but slow pinches must add up.
        let before = self.cell.unwrap_or(viewport.cell + 1.0);
        let after = (before * factor).min(CLOSEST_CELL.max(before));
        let fixed = viewport.to_board(around);
        self.centre = self.centre.map(|centre| fixed + (centre - fixed) * before / after);
        self.cell = Some(after);
    }

    /// Between fitting and cells that a finger hits easily.
    pub(super) fn toggle_zoom(&mut self, viewport: &Viewport) {
        self.cell = self.cell.is_none().then(|| (viewport.cell * 1.5).max(40.0));
    }

    /// Pans just enough to show `part` of the screen.
    pub(super) fn reveal(&mut self, viewport: &Viewport, part: Rect, room: Rect) {
        self.pan(viewport, (room.min - part.min).max(Vec2::ZERO) + (room.max - part.max).min(Vec2::ZERO));
    }
}

/// Where the board is, for one frame.
pub(super) struct BoardArea<'a> {
    pub(super) viewport: Viewport,
    pub(super) room: Rect,
    pub(super) camera: &'a mut Camera,
}
