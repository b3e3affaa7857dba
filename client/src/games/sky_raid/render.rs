//! Everything on the field, from the ground up. What can hurt comes last, so that nothing ever hides it.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use heroboard_shared::games::sky_raid::{Arena, Body, Plane, PlaneKind, Px, Ship, Sky};
use heroboard_shared::{Seat, Tick};

use super::art::{self, DANGER, Pen};
use super::effects::SkyEffects;
use super::field::FIELD;
use super::hud;
use super::interpolate::{Tracer, direction, has_set_out, place};
use crate::flight::{FieldViewport, Scene};
use crate::game::{Ghost, PlayContext};
use crate::language::tr;
use crate::paint::{self, glow, text_within};
use crate::theme;

/// A gun glows for this long before it fires.
const CHARGE_TICKS: f64 = 24.0;
/// The edge is marked for this long before a plane comes in from the side.
const APPROACH_TICKS: f64 = 30.0;

pub(super) struct Renderer<'a> {
    pub(super) painter: &'a Painter,
    pub(super) viewport: FieldViewport,
    pub(super) scene: &'a Scene<Sky>,
    pub(super) effects: &'a SkyEffects,
    pub(super) play: &'a PlayContext<'a>,
}

impl Renderer<'_> {
    pub(super) fn paint(&self, shots: &[Tracer]) {
        let (sky, tick) = (&*self.scene.view, self.scene.tick);
        if let Some(arena) = &sky.arena {
            self.paint_arena(arena);
        }
        if let Some(at) = self.play.ghost.and_then(|ghost| ghost.ship_at(tick)) {
            // It has the other seat's shape, so that it is never taken for the own ship.
            art::ship(self.pen(at).heading(Vec2::UP).flashing(0.5).faded(Ghost::OPACITY), Seat(1), 1, 1.0);
        }
        for (id, plane) in &sky.planes {
            self.paint_plane(*id, plane);
        }
        self.paint_shots(shots, false);
        for pickup in sky.pickups.values() {
            art::pickup(self.pen(place(&pickup.body, tick)), pickup.kind);
        }
        // The own ship is on top.
        let own = self.scene.seat.unwrap_or_default();
        let seats = [own.other(), own].into_iter();
        let ships = seats
            .filter_map(|seat| Some((seat, sky.ships.get(seat.index())?, self.scene.ship(seat)?.into())));
        ships.clone().for_each(|(seat, ship, at)| self.paint_ship(seat, ship, at));
        self.effects.layer.paint(self.painter, self.viewport);
        self.paint_charges();
        self.paint_shots(shots, true);
        for bullet in sky.bullets.values().filter(|bullet| has_set_out(&bullet.body, tick)) {
            art::bullet(self.pen_along(&bullet.body), bullet.kind);
        }
        ships.for_each(|(seat, _, at)| self.paint_marks(seat, at));
    }

    fn pen(&self, at: Pos2) -> Pen<'_> {
        let tick = if self.play.settings.reduced_motion { 1.0 } else { self.scene.tick };
        Pen::new(self.painter, self.viewport.to_screen(at), self.viewport.scale()).at_tick(tick)
    }

    fn pen_along(&self, body: &Body) -> Pen<'_> {
        let tick = self.scene.tick;
        self.pen(place(body, tick)).heading(direction(body, tick) * self.viewport.sign())
    }

    fn to_screen(&self, min: Pos2, max: Pos2) -> Rect {
        Rect::from_two_pos(self.viewport.to_screen(min), self.viewport.to_screen(max))
    }

    fn paint_arena(&self, arena: &Arena) {
        let (painter, scale) = (self.painter, self.viewport.scale());
        let top = (FIELD.y - f32::from(arena.band)) / 2.0;
        let band = self.to_screen(pos2(0.0, top), pos2(FIELD.x, FIELD.y - top));
        painter.rect_filled(band, 0.0, theme::NIGHT.gamma_multiply(0.35));
        for (seat, y) in [(Seat(0), FIELD.y - top), (Seat(1), top)] {
            let ends = [0.0, FIELD.x].map(|x| self.viewport.to_screen([x, y]));
            let stroke = Stroke::new(2.0 * scale, theme::seat_color(seat).gamma_multiply(0.55));
            painter.extend(Shape::dashed_line(&ends, stroke, 14.0 * scale, 10.0 * scale));
        }
        let inset = arena.inset(self.scene.tick as Tick) as f32 / Px::PER_PIXEL as f32;
        for (outside, edge) in
            [(-20.0, inset), (FIELD.x + 20.0, FIELD.x - inset)].into_iter().filter(|_| inset > 0.0)
        {
            let wall = self.to_screen(pos2(outside, -20.0), pos2(edge, FIELD.y + 20.0));
            painter.rect_filled(wall, 0.0, theme::NIGHT.gamma_multiply(0.8));
            let x = self.viewport.to_screen([edge, 0.0]).x;
            let ends = [pos2(x, wall.top()), pos2(x, wall.bottom())];
            painter.line_segment(ends, Stroke::new(6.0 * scale, theme::NIGHT));
            painter.extend(Shape::dashed_line(
                &ends,
                Stroke::new(6.0 * scale, theme::GOLD),
                16.0 * scale,
                16.0 * scale,
            ));
        }
    }

    fn paint_plane(&self, id: u32, plane: &Plane) {
        let (body, tick, scale) = (&plane.body, self.scene.tick, self.viewport.scale());
        let at = place(body, tick);
        if !(0.0..=FIELD.x).contains(&at.x) && (tick - f64::from(body.at)).abs() < APPROACH_TICKS {
            self.paint_approach(at, plane.kind);
        }
        if !has_set_out(body, tick) {
            return;
        }
        let (centre, width) = (self.viewport.to_screen(at), f32::from(body.w) * scale);
        glow(self.painter, centre + vec2(14.0, 26.0) * scale, width * 0.7, Color32::from_black_alpha(90));
        let is_nimble = matches!(plane.kind, PlaneKind::Scout | PlaneKind::Diver | PlaneKind::Freighter);
        let pen = if is_nimble { self.pen_along(body) } else { self.pen(at) };
        // A boss is struck all the time, and must not strobe.
        let strength = if self.play.settings.reduced_motion || plane.kind.is_boss() { 0.2 } else { 0.75 };
        art::plane(pen.flashing(strength * self.effects.flash(id, tick)), plane.kind);
        if plane.hp < plane.max_hp && !plane.kind.is_boss() {
            let above = centre - vec2(0.0, (f32::from(body.h) / 2.0 + 10.0) * scale);
            let bar = Rect::from_center_size(above, vec2(width * 0.7, 4.0 * scale));
            hud::meter(self.painter, bar, f32::from(plane.hp) / f32::from(plane.max_hp), theme::TEXT);
        }
    }

    fn paint_approach(&self, at: Pos2, kind: PlaneKind) {
        if kind != PlaneKind::Freighter {
            let inward = (FIELD.x / 2.0 - at.x).signum();
            let base = pos2(at.x.clamp(4.0, FIELD.x - 4.0), at.y);
            let corners = [vec2(0.0, -9.0), vec2(12.0 * inward, 0.0), vec2(0.0, 9.0)];
            let corners = corners.map(|corner| self.viewport.to_screen(base + corner));
            self.painter.add(Shape::convex_polygon(corners.into(), theme::GOLD, Stroke::NONE));
        }
    }

    /// An announced bullet glows on the plane that will fire it.
    fn paint_charges(&self) {
        let (sky, tick) = (&*self.scene.view, self.scene.tick);
        let mut muzzles: Vec<_> = sky
            .bullets
            .values()
            .map(|bullet| (f64::from(bullet.body.at), place(&bullet.body, 0.0)))
            .collect();
        muzzles.retain(|(at, _)| (tick..tick + CHARGE_TICKS).contains(at));
        muzzles.dedup();
        for (at, muzzle) in muzzles {
            let planes = sky.planes.values().map(|plane| (muzzle - place(&plane.body, at), plane));
            if let Some((offset, plane)) =
                planes.min_by_key(|(offset, _)| (offset.y.abs() * 9.0 + offset.x.abs()) as u32)
            {
                let readiness = 1.0 - (at - tick) / CHARGE_TICKS;
                art::charge(self.pen(place(&plane.body, tick) + offset), readiness as f32);
            }
        }
    }

    fn paint_shots(&self, shots: &[Tracer], hostile: bool) {
        let is_duel = self.scene.view.arena.is_some();
        for Tracer { shot, .. } in shots.iter().filter(|tracer| tracer.struck_at.is_none()) {
            if hostile == (is_duel && self.scene.seat != Some(shot.seat)) {
                let color =
                    if hostile && self.scene.seat.is_some() { DANGER } else { theme::seat_color(shot.seat) };
                art::shot(self.pen_along(&shot.body), shot, color, hostile);
            }
        }
    }

    fn paint_ship(&self, seat: Seat, ship: &Ship, at: Pos2) {
        let (tick, scale, centre) = (self.scene.tick, self.viewport.scale(), self.viewport.to_screen(at));
        let (facing, lean) = (self.scene.view.facing(seat) as f32, self.effects.lean_of(seat));
        glow(self.painter, centre + vec2(14.0, 26.0) * scale, 34.0 * scale, Color32::from_black_alpha(90));
        let safe_for = (f64::from(ship.safe_until) - tick) as f32;
        let pulse = if self.play.settings.reduced_motion { 0.0 } else { (safe_for * 0.3).sin() };
        let pen = self.pen(at).heading(Vec2::Y * facing * self.viewport.sign()).banked(-lean.x * facing);
        let pen = pen.faded(if safe_for > 0.0 { 0.7 + 0.25 * pulse } else { 1.0 });
        art::ship(pen, seat, ship.gun.kind.barrels(), 1.0 + 0.6 * lean.y * facing);
        if ship.shield {
            let stroke = Stroke::new(2.0 * scale, theme::GREEN);
            self.painter.circle(centre, 36.0 * scale, theme::GREEN.gamma_multiply(0.12), stroke);
        }
        let last_shot = self.scene.own(seat).and_then(|own| own.shots.last());
        if last_shot.is_some_and(|shot| tick - f64::from(shot.tick) < 2.5) {
            let muzzle = self.viewport.to_screen(at + Vec2::Y * facing * 30.0);
            glow(self.painter, muzzle, 20.0 * scale, Color32::WHITE);
        }
    }

    /// The hit box, at its true size; and, when two fly, whose ship it is.
    fn paint_marks(&self, seat: Seat, at: Pos2) {
        let (painter, scale, centre) = (self.painter, self.viewport.scale(), self.viewport.to_screen(at));
        let (sky, is_own) = (&*self.scene.view, self.scene.seat == Some(seat));
        let core = Rect::from_center_size(centre, Vec2::splat(Ship::CORE as f32 * scale));
        let fill = if is_own { theme::GOLD } else { theme::seat_color(seat) };
        let rim = Stroke::new(2.0 * scale, theme::NIGHT);
        let core = egui::epaint::RectShape::new(core, 2.0 * scale, fill, rim, StrokeKind::Outside);
        painter.add(core.with_round_to_pixels(false));
        if sky.ships.len() < 2 {
            return;
        }
        let behind = at - Vec2::Y * sky.facing(seat) as f32 * 50.0;
        // At the back edge there is no room behind the ship, and the tag must not cover it.
        let beside =
            at + Vec2::X * if at.x < FIELD.x / 2.0 { 1.0 } else { -1.0 } * if is_own { 58.0 } else { 90.0 };
        let tag =
            self.viewport.to_screen(if (10.0..FIELD.y - 10.0).contains(&behind.y) { behind } else { beside });
        if is_own {
            paint::tag(painter, (tag, Align2::CENTER_CENTER), tr!("sky-raid-you"), 12.0);
        } else {
            let place = (tag, Align2::CENTER_CENTER);
            text_within(
                painter,
                place,
                self.play.name(seat),
                theme::body(12.0),
                theme::seat_color(seat),
                110.0,
            );
        }
        if let Some(heat) =
            self.scene.own(seat).and(hud::heat(self.scene, seat)).filter(|heat| heat.share > 0.0)
        {
            let bar = Rect::from_center_size(centre + Vec2::Y * 33.0 * scale, vec2(48.0, 5.0) * scale);
            hud::meter(painter, bar, heat.share, heat.color());
        }
    }
}
