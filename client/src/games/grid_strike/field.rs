//! One field: its sky, and everything that flies in it, at the scene's tick.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use heroboard_shared::games::grid_strike::{
    Beams, CELL_PIXELS, Cell, GridView, SHIP_ROWS, Ship, Thing, Things,
};
use heroboard_shared::shooter::TICKS_PER_SECOND;
use heroboard_shared::{Seat, Tick};

use super::art::{ENEMY_FIRE, SKY};
use super::warnings;
use crate::flight::{Effects, Pen, Scene, Stage};
use crate::games::Play;
use crate::language::tr;
use crate::{paint, theme};

const BEAM_SECONDS: f64 = 0.22;

/// A ship hops a whole cell in one tick. Its picture follows this quickly, so that the eye can too.
const GLIDE_SECONDS: f32 = 0.022;

/// What a field remembers from frame to frame.
#[derive(Default)]
pub(super) struct Pane {
    pub(super) effects: Effects,
    /// By seat: the last shot, and when it was first shown.
    shots: [Option<(Beams, f64)>; 2],
    /// By seat: where the ship was last drawn.
    drawn: [Option<Pos2>; 2],
    painted_at: f64,
}

/// A field in one frame.
pub(super) struct Canvas<'a> {
    pub(super) painter: &'a Painter,
    pub(super) stage: Stage,
    pub(super) scene: &'a Scene<GridView>,
    pub(super) play: &'a Play<'a>,
    pub(super) field: u8,
}

impl Pane {
    pub(super) fn show_shot(&mut self, seat: Seat, beams: Beams, now: f64) {
        self.shots[seat.index() % 2] = Some((beams, now));
    }

    /// From back to front. Enemy fire goes over everything else, explosions included.
    pub(super) fn paint(&mut self, canvas: &Canvas<'_>) {
        let Canvas { painter, stage, scene, play, .. } = *canvas;
        SKY.paint(painter, stage, scene.tick, play);
        paint_planet(painter, stage);
        paint_grid(painter, stage);
        canvas.paint_deadly_cells();
        canvas.paint_aim();
        canvas.paint_planes();
        canvas.paint_power_ups();
        self.paint_beams(canvas);
        self.paint_ships(canvas);
        warnings::paint_strip(canvas);
        self.effects.paint(painter, stage);
        canvas.paint_bullets();
        warnings::paint_verdict(canvas);
        warnings::paint_farewell(canvas);
        self.painted_at = play.now;
    }

    fn paint_beams(&self, canvas: &Canvas<'_>) {
        for (seat, shot) in Seat::all(2).zip(self.shots) {
            let Some((beams, since)) = shot.filter(|(_, since)| canvas.play.now - since < BEAM_SECONDS)
            else {
                continue;
            };
            let life = 1.0 - ((canvas.play.now - since) / BEAM_SECONDS).powi(2) as f32;
            for &slope in beams.slopes() {
                let end = vec2(slope.into(), -1.0) * f32::from(SHIP_ROWS + 1) * CELL_PIXELS;
                canvas.pen(cell_centre(beams.from)).beam(end, theme::seat_color(seat), life);
            }
            canvas.painter.ctx().request_repaint();
        }
    }

    fn paint_ships(&mut self, canvas: &Canvas<'_>) {
        let Canvas { scene, play, field, .. } = *canvas;
        let own = scene.seat.unwrap_or_default();
        for seat in [own.other(), own] {
            let drawn = &mut self.drawn[seat.index() % 2];
            let Some(ship) =
                scene.view.ships.get(seat.index()).filter(|ship| ship.field == field && ship.lives > 0)
            else {
                *drawn = None;
                continue;
            };
            let place = scene.ship(seat).map_or(cell_centre(ship.craft.cell()), Pos2::from);
            let lag = drawn.map_or(Vec2::ZERO, |drawn| drawn - place)
                * ((self.painted_at - play.now).min(0.0) as f32 / GLIDE_SECONDS).exp();
            *drawn = Some(place + lag);
            if lag.length() > 0.1 {
                canvas.painter.ctx().request_repaint();
            }
            canvas.paint_ship(seat, ship, place, lag);
        }
    }
}

impl Canvas<'_> {
    pub(super) fn pen(&self, at: Pos2) -> Pen<'_> {
        Pen::new(self.painter, self.stage.to_screen(at), self.stage.scale())
    }

    pub(super) fn on_field<'a>(&self, things: &'a Things) -> impl Iterator<Item = &'a Thing> + use<'a> {
        let field = self.field;
        things.values().filter(move |thing| thing.field == field)
    }

    /// The whole tick that the picture shows.
    pub(super) fn tick(&self) -> Tick {
        self.scene.tick.round() as Tick
    }

    /// Negative once `tick` has passed.
    pub(super) fn seconds_until(&self, tick: Tick) -> f32 {
        (f64::from(tick) - self.scene.tick) as f32 / TICKS_PER_SECOND as f32
    }

    /// The clock of whatever moves only for show.
    pub(super) fn time(&self) -> f32 {
        if self.play.settings.reduced_motion { 0.0 } else { -self.seconds_until(0) }
    }

    /// From 0 to 1 and back, under three times a second.
    pub(super) fn pulse(&self) -> f32 {
        0.5 + 0.5 * (self.time() * 16.0).cos()
    }

    /// Words of `size` pixels, but never too small to read. A thumbnail has none.
    pub(super) fn words(&self, at: Pos2, text: &str, size: f32, color: Color32) {
        if self.stage.scale() > 0.4 {
            let font = theme::heavy((size * self.stage.scale()).max(10.0).round());
            self.painter.text(self.stage.to_screen(at), Align2::CENTER_CENTER, text, font, color);
        }
    }

    /// The own ship, if it flies here, and what it would hit by firing now.
    fn own_beams(&self) -> Option<(Seat, Beams)> {
        let seat = self.scene.seat?;
        let ship = self.scene.view.flying(seat).filter(|ship| ship.field == self.field)?;
        Some((seat, Beams { from: self.scene.craft?.cell(), fire: ship.fire }))
    }

    /// An own shot has struck it, of which the server has yet to tell.
    fn is_struck(&self, thing: &Thing) -> bool {
        let Some((_, Beams { fire, .. })) = self.own_beams() else { return false };
        self.scene.shots.iter().filter(|shot| shot.tick > self.scene.view_tick).any(|shot| {
            thing.cell_at(shot.tick).is_some_and(|cell| Beams { from: shot.craft.cell(), fire }.cover(cell))
        })
    }

    /// The very cells that the rules test.
    fn paint_deadly_cells(&self) {
        for cell in self.on_field(&self.scene.view.bullets).filter_map(|bullet| bullet.cell_at(self.tick())) {
            let size = Vec2::splat((CELL_PIXELS - 3.0) * self.stage.scale());
            let rect = Rect::from_center_size(self.stage.to_screen(cell_centre(cell)), size);
            self.painter.rect_filled(rect, 5.0 * self.stage.scale(), ENEMY_FIRE.gamma_multiply(0.13));
        }
    }

    /// Dots along the own beams, and brackets on the planes that are in line. Both are dim while reloading.
    fn paint_aim(&self) {
        let Some((seat, beams)) = self.own_beams() else { return };
        let is_loaded = self.scene.craft.is_some_and(|craft| craft.fire_at.saturating_sub(1) <= self.tick());
        let color = theme::seat_color(seat).gamma_multiply(if is_loaded { 0.75 } else { 0.4 });
        for cell in Cell::all(SHIP_ROWS).filter(|cell| beams.cover(*cell)) {
            self.pen(cell_centre(cell)).dot(color, 2.6);
        }
        let planes = self.on_field(&self.scene.view.planes).filter_map(|plane| plane.cell_at(self.tick()));
        for cell in planes.filter(|cell| beams.cover(*cell)) {
            self.pen(cell_centre(cell)).brackets(19.5, 2.0, color);
        }
    }

    fn paint_planes(&self) {
        for plane in self.on_field(&self.scene.view.planes) {
            if plane.at > self.tick() {
                warnings::paint_arrival(self, plane);
                continue;
            }
            let time = self.time() + f32::from(plane.x) * 0.7 + f32::from(plane.y);
            // It lands in a flash, and flashes again before it breaks through.
            let landing = (1.0 + 5.0 * self.seconds_until(plane.at)).clamp(0.0, 1.0);
            let alarm = if warnings::fuse_seconds(self, plane).is_some() { 0.6 * self.pulse() } else { 0.0 };
            let bleach = if self.is_struck(plane) { 1.0 } else { landing.max(alarm) };
            let pen = self.pen(cell_centre(plane.origin()));
            pen.moved(0.0, 1.2 * (time * 2.5).sin()).flashing(bleach).plane(plane.kind, time);
        }
        warnings::paint_fuses(self);
    }

    /// Before it is fired, a bullet is an arrowhead at its plane's gun, which points where it will go.
    fn paint_bullets(&self) {
        for bullet in self.on_field(&self.scene.view.bullets) {
            let (pen, way) =
                (self.pen(thing_centre(bullet, self.scene.tick)), vec2(bullet.dx.into(), bullet.dy.into()));
            if bullet.at > self.tick() {
                let charge = (1.0 - self.seconds_until(bullet.at) / 0.6).clamp(0.0, 1.0);
                pen.shifted(way.normalized() * (20.0 + 7.0 * charge))
                    .faded(0.3 + 0.7 * charge)
                    .arrowhead(way, ENEMY_FIRE);
            } else if bullet.cell_at(self.tick()).is_some() {
                // It swells as it leaves the gun, so that it does not hide the plane.
                let size = (0.4 - 3.0 * self.seconds_until(bullet.at)).clamp(0.4, 1.0);
                pen.zoomed(size).faded(if self.is_struck(bullet) { 0.3 } else { 1.0 }).bullet(way);
            }
        }
    }

    /// A partner's is small and faint, and has their ship in place of the star.
    fn paint_power_ups(&self) {
        for power_up in self.on_field(&self.scene.view.pickups) {
            let (Some(owner), Some(cell)) = (power_up.seat, power_up.cell_at(self.tick())) else { continue };
            // It rests in the middle of its cell, where it is taken, and drops quickly into the next.
            let glide = thing_centre(power_up, self.scene.tick).y - cell_centre(cell).y;
            let pen = self.pen(cell_centre(cell) + vec2(0.0, glide * (glide / 20.0).powi(6)));
            if self.own_beams().is_some_and(|(seat, _)| seat != owner) {
                pen.arc(14.0, 1.0, 2.0, theme::seat_color(owner).gamma_multiply(0.6));
                pen.zoomed(0.5).faded(0.7).ship(owner, 0.0);
            } else {
                pen.power_up(theme::seat_color(owner), self.time());
            }
        }
    }

    /// The own ship has brackets on its cell and, among two, a tag.
    fn paint_ship(&self, seat: Seat, ship: &Ship, place: Pos2, lag: Vec2) {
        let is_own = self.scene.seat == Some(seat);
        if is_own {
            self.pen(place).brackets(19.5, 1.6, theme::TEXT.gamma_multiply(0.8));
        }
        if is_own && self.scene.view.ships.len() > 1 {
            let tag = place + lag + vec2(0.0, 33.0);
            let size = vec2(34.0, 15.0) * self.stage.scale().max(0.85);
            self.painter.rect_filled(
                Rect::from_center_size(self.stage.to_screen(tag), size),
                8.0,
                theme::TEXT,
            );
            self.words(tag, tr("YOU", "你"), 11.5, theme::NIGHT);
        }
        let (pen, safe_seconds) = (self.pen(place + lag), self.seconds_until(ship.safe_until));
        let is_safe = safe_seconds > 0.0 && self.scene.view.next_round_at.is_none();
        let banked = pen.banked((lag.x / CELL_PIXELS).clamp(-1.0, 1.0));
        banked.faded(if is_safe { 0.9 - 0.45 * self.pulse() } else { 1.0 }).ship(seat, self.time());
        if is_safe {
            pen.arc(25.0, (safe_seconds / 2.0).min(1.0), 2.5, theme::TEXT);
        }
    }
}

pub(super) fn cell_centre(cell: Cell) -> Pos2 {
    pos2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5) * CELL_PIXELS
}

pub(super) fn thing_centre(thing: &Thing, tick: f64) -> Pos2 {
    Pos2::from(thing.centre_at(tick)) * CELL_PIXELS
}

pub(super) fn paint_grid(painter: &Painter, stage: Stage) {
    let stroke = Stroke::new(1.0, Color32::from_rgb(0x7C, 0x9C, 0xFF).gamma_multiply(0.11));
    let lines = |length: f32| (1..(length / CELL_PIXELS) as u32).map(|line| line as f32 * CELL_PIXELS);
    for x in lines(stage.size.x) {
        painter.vline(stage.to_screen([x, 0.0]).x, stage.rect.y_range(), stroke);
    }
    for y in lines(stage.size.y) {
        painter.hline(stage.rect.x_range(), stage.to_screen([0.0, y]).y, stroke);
    }
}

pub(super) fn paint_frame(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, 3.0, Stroke::new(2.0, color), StrokeKind::Outside);
}

/// What the ships defend: a horizon in the last row, where they cannot go.
fn paint_planet(painter: &Painter, stage: Stage) {
    const RADIUS: f32 = 1900.0;
    let horizon = f32::from(SHIP_ROWS) * CELL_PIXELS + 3.0;
    let air = stage.rect.with_min_y(stage.to_screen([0.0, horizon - 90.0]).y);
    paint::gradient(
        painter,
        air,
        Color32::TRANSPARENT,
        Color32::from_rgb(0x1E, 0x78, 0xE6).gamma_multiply(0.45),
    );
    let rim = |depth: f32| -> Vec<Pos2> {
        let across = (-11..=11).map(|step| step as f32 * 30.0);
        across
            .map(|x| stage.to_screen([stage.size.x / 2.0 + x, horizon + depth + x * x / (2.0 * RADIUS)]))
            .collect()
    };
    for (depth, color) in [
        (0.0, [0x8F, 0xDC, 0xFF]),
        (1.5, [0x24, 0x74, 0xCC]),
        (5.0, [0x16, 0x4C, 0x9C]),
        (13.0, [0x0E, 0x32, 0x70]),
    ] {
        let corners = [[stage.size.x + 30.0, 600.0], [-30.0, 600.0]].map(|corner| stage.to_screen(corner));
        let [red, green, blue] = color;
        let outline = [rim(depth), corners.into()].concat();
        painter.add(egui::Shape::convex_polygon(outline, Color32::from_rgb(red, green, blue), Stroke::NONE));
    }
}
