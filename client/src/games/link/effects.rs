//! What moves on the board. It only decorates: picks and links never wait for any of it.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use heroboard_shared::games::link::{Board, Face, Point};

use super::tile::{self, Tile};
use crate::paint::scatter;
use crate::race::{BoardContext, PuzzleBoard, Viewport};
use crate::theme;

const FLASH_S: f64 = 0.38;
const FALL_S: f64 = 0.2;
const SHAKE_S: f64 = 0.25;
const SHUFFLE_S: f64 = 0.45;
const NOTICE_S: f64 = 2.5;
/// A hidden tab draws nothing, so there flashes would pile up.
const MOST_FLASHES: usize = 8;
/// How far outside the board a path runs, in cells.
const LANE: f32 = 0.24;

#[derive(Default)]
pub(super) struct Effects {
    flashes: Vec<Flash>,
    /// By the cell that a tile lands on: from how many cells up, and since when.
    falls: BTreeMap<Point, (f32, f64)>,
    miss: Option<([Point; 2], f64)>,
    reshuffled_at: Option<f64>,
}

struct Flash {
    path: Vec<Point>,
    face: Face,
    since: f64,
}

impl Effects {
    /// `before` still has the two tiles.
    pub(super) fn link(&mut self, before: &Board, path: Vec<Point>, gravity: bool, now: f64) {
        let [a, .., b] = path[..] else { return };
        for ([x, y], _) in before.tiles().filter(|&(at, _)| gravity && at != a && at != b) {
            let gaps = [a, b].into_iter().filter(|gone| gone[0] == x && gone[1] > y).count() as i32;
            if gaps > 0 {
                self.falls.insert([x, y + gaps], (gaps as f32, now));
            }
        }
        self.flashes.truncate(MOST_FLASHES);
        self.flashes.insert(0, Flash { path, face: before.face(a), since: now });
    }

    pub(super) fn miss(&mut self, pair: [Point; 2], now: f64) {
        self.miss = Some((pair, now));
    }

    pub(super) fn reshuffle(&mut self, now: f64) {
        self.reshuffled_at = Some(now);
    }

    /// Where a tile is on its way to its cell.
    pub(super) fn place(
        &self,
        at: Point,
        painter: &Painter,
        viewport: &Viewport,
        context: &BoardContext<impl PuzzleBoard>,
    ) -> Rect {
        let mut offset = Vec2::ZERO;
        if let Some(&(cells, since)) = self.falls.get(&at) {
            offset.y -= cells * (1.0 - context.animate(painter, since, FALL_S).powi(2));
        }
        if let Some((_, since)) = self.miss.filter(|(pair, _)| pair.contains(&at)) {
            let done = context.animate(painter, since, SHAKE_S);
            offset.x += 0.08 * (done * 2.0 * TAU).sin() * (1.0 - done);
        }
        let corner = pos2(at[0] as f32, at[1] as f32) + offset;
        viewport.rect_to_screen(Rect::from_min_size(corner, Vec2::splat(1.0)))
    }

    /// After a reshuffle the tiles spring back, but can be read from the start.
    pub(super) fn scale(
        &self,
        [x, y]: Point,
        painter: &Painter,
        context: &BoardContext<impl PuzzleBoard>,
    ) -> f32 {
        let done = self.reshuffled_at.map_or(1.0, |since| context.animate(painter, since, SHUFFLE_S));
        1.0 - 0.55 * (1.0 - 2.0 * done + scatter((y * 64 + x) as u32)).clamp(0.0, 1.0)
    }

    /// Under the tiles that stay, so that those that fall pass over them.
    pub(super) fn paint_vanishing(
        &mut self,
        painter: &Painter,
        viewport: &Viewport,
        context: &BoardContext<impl PuzzleBoard>,
    ) {
        self.flashes.retain(|flash| lasts(painter, flash.since + FLASH_S - context.play.now));
        for flash in &self.flashes {
            let done = context.animate(painter, flash.since, FLASH_S);
            let scale = 1.0 - (done / 0.7).powi(3);
            let tile = |&end| Tile { face: flash.face, cell: viewport.cell_rect(end), scale, is_lit: true };
            tile::paint_all(painter, flash.ends().filter(|_| scale > 0.0).map(tile));
        }
    }

    pub(super) fn paint_paths(
        &self,
        painter: &Painter,
        viewport: &Viewport,
        context: &BoardContext<impl PuzzleBoard>,
    ) {
        for flash in &self.flashes {
            let done = context.animate(painter, flash.since, FLASH_S);
            // With reduced motion the path just stands for a moment.
            let strength = if done < 1.0 { (PI * (0.3 + 0.7 * done)).sin() } else { 0.7 };
            tile::paint_path(painter, &on_screen(&flash.path, viewport), viewport.cell, strength);
            for &end in flash.ends().filter(|_| done < 1.0) {
                for spark in 0..8u8 {
                    let out = Vec2::angled((f32::from(spark) + 0.5) * TAU / 8.0)
                        * viewport.cell
                        * 0.8
                        * done.sqrt();
                    let radius = viewport.cell * 0.08 * (1.0 - done);
                    painter.circle_filled(viewport.cell_rect(end).center() + out, radius, theme::GOLD);
                }
            }
        }
    }

    pub(super) fn is_announcing_reshuffle(&self, painter: &Painter, now: f64) -> bool {
        self.reshuffled_at.is_some_and(|since| lasts(painter, since + NOTICE_S - now))
    }
}

impl Flash {
    fn ends(&self) -> impl Iterator<Item = &Point> {
        self.path.first().into_iter().chain(self.path.last())
    }
}

/// Whether any time is left, with a frame asked for at its end.
fn lasts(painter: &Painter, seconds_left: f64) -> bool {
    if seconds_left > 0.0 {
        painter.ctx().request_repaint_after_secs(seconds_left as f32);
    }
    seconds_left > 0.0
}

/// Outside the board a path keeps close, so that the margin takes little room from the tiles.
pub(super) fn on_screen(path: &[Point], viewport: &Viewport) -> Vec<Pos2> {
    let lanes = viewport.cells_rect().expand(LANE * viewport.cell);
    path.iter().map(|&at| lanes.clamp(viewport.cell_rect(at).center())).collect()
}

/// A sign across the top edge of the board.
pub(super) fn paint_notice(painter: &Painter, text: &str, top: Pos2) {
    let words = crate::paint::line_of_text(
        painter,
        text,
        theme::heavy(17.0),
        theme::GOLD,
        painter.clip_rect().width() - 36.0,
    );
    let sign = Align2::CENTER_TOP.anchor_size(top, words.size() + vec2(32.0, 12.0));
    painter.rect(sign, 16.0, theme::NIGHT, Stroke::new(2.0, theme::GOLD), StrokeKind::Inside);
    painter.galley(sign.center() - words.size() / 2.0, words, theme::GOLD);
}
