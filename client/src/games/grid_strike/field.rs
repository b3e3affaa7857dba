//! One field: its sky, and everything that flies in it, at the scene's tick.

use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{Beams, CELL_PIXELS, Cell, Craft, SHIP_ROWS, Ship, Thing};

use super::art::{ENEMY_FIRE, SKY};
use super::canvas::{Canvas, cell_centre, thing_centre};
use super::warnings;
use crate::flight::{Effects, FieldViewport, OwnShip};
use crate::game::Ghost;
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

impl Pane {
    pub(super) fn show_shot(&mut self, seat: Seat, beams: Beams, now: f64) {
        self.shots[seat.index() % 2] = Some((beams, now));
    }

    /// From back to front. Enemy fire goes over everything else, explosions included.
    pub(super) fn paint(&mut self, canvas: &Canvas<'_>) {
        let Canvas { painter, viewport, scene, play, .. } = *canvas;
        SKY.paint(painter, viewport, scene.tick, play);
        paint_planet(painter, viewport);
        paint_grid(painter, viewport);
        paint_deadly_cells(canvas);
        paint_ghost(canvas);
        own_beams(canvas).for_each(|(own, beams)| paint_aim(canvas, own, beams));
        paint_planes(canvas);
        paint_power_ups(canvas);
        self.paint_beams(canvas);
        self.paint_ships(canvas);
        warnings::paint_strip(canvas);
        self.effects.paint(painter, viewport);
        paint_bullets(canvas);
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
            paint_ship(canvas, seat, ship, place, lag);
        }
    }
}

/// The own ships that fly here, and what each would hit by firing now.
fn own_beams<'a>(canvas: &Canvas<'a>) -> impl Iterator<Item = (&'a OwnShip<Craft>, Beams)> + use<'a> {
    let Canvas { scene, field, .. } = *canvas;
    scene.own_ships.iter().filter_map(move |own| {
        let ship = scene.view.flying(own.seat).filter(|ship| ship.field == field)?;
        Some((own, Beams { from: own.craft?.cell(), fire: ship.fire }))
    })
}

/// An own shot has struck it, of which the server has yet to tell.
fn is_struck(canvas: &Canvas<'_>, thing: &Thing) -> bool {
    own_beams(canvas).any(|(own, Beams { fire, .. })| {
        own.shots.iter().filter(|shot| shot.tick > canvas.scene.view_tick).any(|shot| {
            thing.cell_at(shot.tick).is_some_and(|cell| Beams { from: shot.craft.cell(), fire }.cover(cell))
        })
    })
}

/// The very cells that the rules test.
fn paint_deadly_cells(canvas: &Canvas<'_>) {
    for cell in canvas.on_field(&canvas.scene.view.bullets).filter_map(|bullet| bullet.cell_at(canvas.tick()))
    {
        let size = Vec2::splat((CELL_PIXELS - 3.0) * canvas.viewport.scale());
        let rect = Rect::from_center_size(canvas.viewport.to_screen(cell_centre(cell)), size);
        canvas.painter.rect_filled(rect, 5.0 * canvas.viewport.scale(), ENEMY_FIRE.gamma_multiply(0.13));
    }
}

/// It has the other seat's shape, so that it is never taken for the own ship.
fn paint_ghost(canvas: &Canvas<'_>) {
    if let Some(at) = canvas.play.ghost.and_then(|ghost| ghost.ship_at(canvas.scene.tick)) {
        canvas.pen(at).flashing(0.5).faded(Ghost::OPACITY).ship(Seat(1), canvas.time());
    }
}

/// Dots along the own beams, and brackets on the planes that are in line. Both are dim while reloading.
fn paint_aim(canvas: &Canvas<'_>, own: &OwnShip<Craft>, beams: Beams) {
    let is_loaded = own.craft.is_some_and(|craft| craft.fire_at.saturating_sub(1) <= canvas.tick());
    let color = theme::seat_color(own.seat).gamma_multiply(if is_loaded { 0.75 } else { 0.4 });
    for cell in Cell::all(SHIP_ROWS).filter(|cell| beams.cover(*cell)) {
        canvas.pen(cell_centre(cell)).dot(color, 2.6);
    }
    let planes = canvas.on_field(&canvas.scene.view.planes).filter_map(|plane| plane.cell_at(canvas.tick()));
    for cell in planes.filter(|cell| beams.cover(*cell)) {
        canvas.pen(cell_centre(cell)).brackets(19.5, 2.0, color);
    }
}

fn paint_planes(canvas: &Canvas<'_>) {
    for plane in canvas.on_field(&canvas.scene.view.planes) {
        if plane.at > canvas.tick() {
            warnings::paint_arrival(canvas, plane);
            continue;
        }
        let time = canvas.time() + f32::from(plane.x) * 0.7 + f32::from(plane.y);
        // It lands in a flash, and flashes again before it breaks through.
        let landing = (1.0 + 5.0 * canvas.seconds_until(plane.at)).clamp(0.0, 1.0);
        let alarm = if warnings::fuse_seconds(canvas, plane).is_some() { 0.6 * canvas.pulse() } else { 0.0 };
        let bleach = if is_struck(canvas, plane) { 1.0 } else { landing.max(alarm) };
        let pen = canvas.pen(cell_centre(plane.origin()));
        pen.moved(0.0, 1.2 * (time * 2.5).sin()).flashing(bleach).plane(plane.kind, time);
    }
    warnings::paint_fuses(canvas);
}

/// Before it is fired, a bullet is an arrowhead at its plane's gun, which points where it will go.
fn paint_bullets(canvas: &Canvas<'_>) {
    for bullet in canvas.on_field(&canvas.scene.view.bullets) {
        let (pen, way) =
            (canvas.pen(thing_centre(bullet, canvas.scene.tick)), vec2(bullet.dx.into(), bullet.dy.into()));
        if bullet.at > canvas.tick() {
            let charge = (1.0 - canvas.seconds_until(bullet.at) / 0.6).clamp(0.0, 1.0);
            pen.shifted(way.normalized() * (20.0 + 7.0 * charge))
                .faded(0.3 + 0.7 * charge)
                .arrowhead(way, ENEMY_FIRE);
        } else if bullet.cell_at(canvas.tick()).is_some() {
            // It swells as it leaves the gun, so that it does not hide the plane.
            let size = (0.4 - 3.0 * canvas.seconds_until(bullet.at)).clamp(0.4, 1.0);
            pen.zoomed(size).faded(if is_struck(canvas, bullet) { 0.3 } else { 1.0 }).bullet(way);
        }
    }
}

/// A partner's is small and faint, and has their ship in place of the star.
fn paint_power_ups(canvas: &Canvas<'_>) {
    for power_up in canvas.on_field(&canvas.scene.view.pickups) {
        let (Some(owner), Some(cell)) = (power_up.seat, power_up.cell_at(canvas.tick())) else { continue };
        // It rests in the middle of its cell, where it is taken, and drops quickly into the next.
        let glide = thing_centre(power_up, canvas.scene.tick).y - cell_centre(cell).y;
        let pen = canvas.pen(cell_centre(cell) + vec2(0.0, glide * (glide / 20.0).powi(6)));
        if own_beams(canvas).any(|(own, _)| own.seat != owner) && canvas.scene.own(owner).is_none() {
            pen.arc(14.0, 1.0, 2.0, theme::seat_color(owner).gamma_multiply(0.6));
            pen.zoomed(0.5).faded(0.7).ship(owner, 0.0);
        } else {
            pen.power_up(theme::seat_color(owner), canvas.time());
            if own_beams(canvas).count() > 1 {
                paint_tag(canvas, owner, cell_centre(cell) + vec2(0.0, 26.0));
            }
        }
    }
}

fn paint_tag(canvas: &Canvas<'_>, seat: Seat, at: Pos2) {
    let words = match canvas.scene.seat {
        Some(_) => tr!("grid-strike-you").to_owned(),
        None => tr!("pair-tag", number = seat.0 + 1),
    };
    if let Some(size) = canvas.size_of_words(11.5) {
        paint::tag(
            canvas.painter,
            (canvas.viewport.to_screen(at), egui::Align2::CENTER_CENTER),
            &words,
            size,
        );
    }
}

/// An own ship has brackets on its cell and, among two, a tag.
fn paint_ship(canvas: &Canvas<'_>, seat: Seat, ship: &Ship, place: Pos2, lag: Vec2) {
    let is_own = canvas.scene.own(seat).is_some();
    if is_own {
        canvas.pen(place).brackets(19.5, 1.6, theme::TEXT.gamma_multiply(0.8));
    }
    if is_own && canvas.scene.view.ships.len() > 1 {
        paint_tag(canvas, seat, place + lag + vec2(0.0, 33.0));
    }
    let (pen, safe_seconds) = (canvas.pen(place + lag), canvas.seconds_until(ship.safe_until));
    let is_safe = safe_seconds > 0.0 && canvas.scene.view.next_round_at.is_none();
    let banked = pen.banked((lag.x / CELL_PIXELS).clamp(-1.0, 1.0));
    banked.faded(if is_safe { 0.9 - 0.45 * canvas.pulse() } else { 1.0 }).ship(seat, canvas.time());
    if is_safe {
        pen.arc(25.0, (safe_seconds / 2.0).min(1.0), 2.5, theme::TEXT);
    }
}

pub(super) fn paint_grid(painter: &Painter, viewport: FieldViewport) {
    let stroke = Stroke::new(1.0, Color32::from_rgb(0x7C, 0x9C, 0xFF).gamma_multiply(0.11));
    let lines = |length: f32| (1..(length / CELL_PIXELS) as u32).map(|line| line as f32 * CELL_PIXELS);
    for x in lines(viewport.size.x) {
        painter.vline(viewport.to_screen([x, 0.0]).x, viewport.rect.y_range(), stroke);
    }
    for y in lines(viewport.size.y) {
        painter.hline(viewport.rect.x_range(), viewport.to_screen([0.0, y]).y, stroke);
    }
}

pub(super) fn paint_frame(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, 3.0, Stroke::new(2.0, color), StrokeKind::Outside);
}

/// What the ships defend: a horizon in the last row, where they cannot go.
fn paint_planet(painter: &Painter, viewport: FieldViewport) {
    const RADIUS: f32 = 1900.0;
    let horizon = f32::from(SHIP_ROWS) * CELL_PIXELS + 3.0;
    let air = viewport.rect.with_min_y(viewport.to_screen([0.0, horizon - 90.0]).y);
    paint::gradient(
        painter,
        air,
        Color32::TRANSPARENT,
        Color32::from_rgb(0x1E, 0x78, 0xE6).gamma_multiply(0.45),
    );
    let rim = |depth: f32| -> Vec<Pos2> {
        let across = (-11..=11).map(|step| step as f32 * 30.0);
        across
            .map(|x| {
                viewport.to_screen([viewport.size.x / 2.0 + x, horizon + depth + x * x / (2.0 * RADIUS)])
            })
            .collect()
    };
    for (depth, color) in [
        (0.0, [0x8F, 0xDC, 0xFF]),
        (1.5, [0x24, 0x74, 0xCC]),
        (5.0, [0x16, 0x4C, 0x9C]),
        (13.0, [0x0E, 0x32, 0x70]),
    ] {
        let corners =
            [[viewport.size.x + 30.0, 600.0], [-30.0, 600.0]].map(|corner| viewport.to_screen(corner));
        let [red, green, blue] = color;
        let outline = [rim(depth), corners.into()].concat();
        painter.add(egui::Shape::convex_polygon(outline, Color32::from_rgb(red, green, blue), Stroke::NONE));
    }
}
