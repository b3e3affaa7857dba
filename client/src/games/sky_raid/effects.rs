//! Finds what has happened between two views, and answers with explosions, flashes, labels and sounds.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Vec2, vec2};
use heroboard_shared::games::sky_raid::{Feat, HitBox, Plane, Point, Ship, Sky, Style};
use heroboard_shared::{Seat, Tick};

use super::field::FIELD;
use super::interpolate::{Tracer, place};
use super::{art, sounds};
use crate::flight::{Effects, Scene};
use crate::game::PlayContext;
use crate::language::tr;
use crate::paint::scatter;
use crate::theme;

const FIRE: Color32 = art::hex(0xFFA63D);
const FLASH_TICKS: f64 = 6.0;
const COAST_FADE_TICKS: f64 = 180.0;

/// What a frame needs to remember of those before it.
#[derive(Default)]
pub(super) struct SkyEffects {
    pub(super) layer: Effects,
    /// The tick at which the stage last changed.
    pub(super) stage_since: f64,
    /// By seat: where the ship was drawn last, and how it leans, from −1 to 1 along each axis.
    poses: [(Option<Pos2>, Vec2); 2],
    /// By plane, the tick at which it was last struck.
    struck: BTreeMap<u32, f64>,
    /// The explosions that a boss has still to go through, and when.
    wreckage: Vec<(f64, Pos2)>,
    last_tick: f64,
    was_jammed: bool,
}

impl SkyEffects {
    pub(super) fn follow(&mut self, scene: &Scene<Sky>, shots: &[Tracer], play: &mut PlayContext) {
        if scene.tick < self.last_tick - 60.0 {
            // A replay has been wound back.
            (self.stage_since, self.struck, self.wreckage) = Default::default();
        }
        if let Some(before) = scene.previous.as_deref().filter(|before| before.round == scene.view.round) {
            self.mourn_planes(before, scene, play);
            for (seat, ships) in Seat::all(2).zip(before.ships.iter().zip(&scene.view.ships)) {
                self.watch_ship(seat, ships, scene, play);
            }
            self.watch_score(before, scene, play);
            self.watch_progress(before, scene, play);
            if before.style == Style::Classic {
                self.watch_raiders(before, scene, play);
            }
        }
        self.watch_guns(scene, shots, play);
        for (_, at) in self.wreckage.extract_if(.., |(tick, _)| *tick <= scene.tick) {
            self.layer.explode(at, 46.0, FIRE);
            self.layer.shake(5.0);
        }
        self.struck.retain(|_, tick| scene.tick < *tick + FLASH_TICKS);
        self.lean(scene);
        self.last_tick = scene.tick;
    }

    /// How white a plane is, from 0 to 1.
    pub(super) fn flash(&self, plane: u32, tick: f64) -> f32 {
        self.struck
            .get(&plane)
            .map_or(0.0, |since| (1.0 - (tick - since) / FLASH_TICKS).clamp(0.0, 1.0) as f32)
    }

    pub(super) fn lean_of(&self, seat: Seat) -> Vec2 {
        self.poses.get(seat.index()).map_or(Vec2::ZERO, |(_, lean)| *lean)
    }

    /// The stage's number, which glides up from the last one.
    pub(super) fn stage_shown(&self, scene: &Scene<Sky>) -> f32 {
        let to_go = 1.0 - ((scene.tick - self.stage_since) / COAST_FADE_TICKS).clamp(0.0, 1.0);
        (f32::from(scene.view.stage) - to_go as f32).max(1.0)
    }

    fn lean(&mut self, scene: &Scene<Sky>) {
        let ticks = (scene.tick - self.last_tick) as f32;
        for (seat, (last, lean)) in Seat::all(2).zip(&mut self.poses) {
            let Some(now) = scene.ship(seat).map(Pos2::from) else { continue };
            if let Some(last) = last.replace(now).filter(|_| ticks > 0.0) {
                let push = ((now - last) / ticks / 5.0).clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
                *lean += (push - *lean) * (ticks / 5.0).min(1.0);
            }
        }
    }

    fn watch_guns(&mut self, scene: &Scene<Sky>, shots: &[Tracer], play: &mut PlayContext) {
        if scene.own_ships.iter().any(|own| own.fired) {
            play.sound(sounds::SHOT);
        }
        for Tracer { shot, struck_at } in shots {
            if let Some(tick) = struck_at.map(f64::from).filter(|tick| *tick > self.last_tick) {
                self.layer.spark(place(&shot.body, tick), theme::seat_color(shot.seat));
            }
        }
        let is_jammed = scene
            .own_ships
            .iter()
            .any(|own| super::hud::heat(scene, own.seat).is_some_and(|heat| heat.is_jammed));
        if !std::mem::replace(&mut self.was_jammed, is_jammed) && is_jammed {
            play.sound(sounds::JAM);
        }
    }

    /// A plane that leaves the view while it is over the field has been shot down.
    fn mourn_planes(&mut self, before: &Sky, scene: &Scene<Sky>, play: &mut PlayContext) {
        let mut loudest = None;
        for (id, old) in &before.planes {
            match scene.view.planes.get(id) {
                Some(new) if new.hp < old.hp => {
                    self.struck.insert(*id, scene.tick);
                    loudest = loudest.or(Some(sounds::DENT));
                }
                None if old.body.touches(HitBox::FIELD, scene.view_tick) => {
                    self.blow_up(old, scene.tick);
                    let is_large = old.max_hp > 10 || loudest == Some(sounds::BLAST);
                    loudest = Some(if is_large { sounds::BLAST } else { sounds::POP });
                }
                _ => {}
            }
        }
        play.sounds.extend(loudest);
        if scene.view.bullets.is_empty() {
            let wiped =
                before.bullets.values().filter(|bullet| bullet.body.touches(HitBox::FIELD, scene.view_tick));
            wiped.take(40).for_each(|bullet| self.layer.spark(place(&bullet.body, scene.tick), theme::GOLD));
        }
    }

    fn blow_up(&mut self, plane: &Plane, tick: f64) {
        let (at, size) = (place(&plane.body, tick), vec2(plane.body.w.into(), plane.body.h.into()));
        self.layer.explode(at, 12.0 + 0.4 * size.x, FIRE.lerp_to_gamma(art::color_of(plane.kind), 0.2));
        if plane.kind.is_boss() {
            self.layer.flash(Color32::WHITE);
            let spot = |blast: u32| at + size * vec2(scatter(blast) - 0.5, scatter(blast + 50) - 0.5) * 1.2;
            self.wreckage = (1..12).map(|blast| (tick + f64::from(blast) * 6.0, spot(blast))).collect();
        }
        if plane.max_hp > 10 {
            self.layer.shake(size.x / 24.0);
        }
    }

    fn watch_ship(
        &mut self,
        seat: Seat,
        (old, new): (&Ship, &Ship),
        scene: &Scene<Sky>,
        play: &mut PlayContext,
    ) {
        let at = self.poses[seat.index()].0.unwrap_or(new.centre().pixels().into());
        let (color, is_own) = (theme::seat_color(seat), scene.own(seat).is_some());
        if new.lives < old.lives {
            self.layer.explode(at, if new.lives == 0 { 70.0 } else { 40.0 }, color);
            play.sound(if is_own { sounds::HURT } else { sounds::BLAST });
            if is_own {
                self.layer.shake(8.0);
                self.layer.flash(theme::RED);
            }
        } else if old.shield && !new.shield {
            self.layer.explode(at, 30.0, theme::GREEN);
            play.sound(sounds::SHIELD_BREAKS);
        }
        if new.bombs < old.bombs {
            self.layer.explode(at, 150.0, color);
            self.layer.flash(Color32::WHITE);
            self.layer.shake(9.0);
            play.sound(sounds::BOMB);
        }
        let gains = [
            (new.gun.kind.barrels() > old.gun.kind.barrels(), tr!("sky-raid-power-up")),
            (new.shield && !old.shield, tr!("sky-raid-shield")),
            (new.bombs > old.bombs, tr!("sky-raid-bomb")),
        ];
        if let Some((_, gain)) = gains.into_iter().find(|(is_gained, _)| *is_gained) {
            self.label(at - vec2(0.0, 36.0), gain, theme::GREEN);
            play.sound(sounds::SUPPLY);
        }
        if is_own && new.grazes > old.grazes {
            self.layer.spark(at, Color32::WHITE);
            play.sound(sounds::GRAZE);
        }
    }

    fn watch_score(&mut self, before: &Sky, scene: &Scene<Sky>, play: &mut PlayContext) {
        let sky = &*scene.view;
        for (_, award) in sky.awards.iter().filter(|(id, _)| !before.awards.contains_key(id)) {
            let at = Pos2::from(Point { x: award.x.quarters(), y: award.y.quarters() }.pixels());
            let points = award.points;
            match award.feat {
                Feat::Kill => self.label(at, points.to_string(), theme::TEXT.gamma_multiply(0.75)),
                Feat::PointBlank => self.label(at, tr!("sky-raid-point-blank", points), theme::GOLD),
                Feat::Formation => {
                    self.label(at - vec2(0.0, 26.0), tr!("sky-raid-wipe-out", points), theme::GREEN);
                }
                Feat::Star => {
                    self.label(at, format!("+{points}"), theme::GOLD);
                    play.sound(sounds::STAR);
                }
            }
        }
        if sky.chain.multiplier > before.chain.multiplier {
            play.sound(sounds::CHAIN);
            if let Some(own) = scene.own_ships.iter().find_map(|own| scene.ship(own.seat)) {
                self.label(
                    Pos2::from(own) + vec2(48.0, 0.0),
                    format!("×{}", sky.chain.multiplier),
                    theme::GOLD,
                );
            }
        }
    }

    fn watch_progress(&mut self, before: &Sky, scene: &Scene<Sky>, play: &mut PlayContext) {
        let sky = &*scene.view;
        let has_boss = |sky: &Sky| sky.planes.values().any(|plane| plane.kind.is_boss());
        let walls_start = |tick: Tick| self.last_tick < tick.into() && scene.tick >= tick.into();
        if has_boss(sky) && !has_boss(before) || sky.arena.is_some_and(|arena| walls_start(arena.walls_at)) {
            play.sound(sounds::SIREN);
        }
        if sky.stage > before.stage {
            self.stage_since = scene.tick;
            play.sound(sounds::FANFARE);
        }
    }

    /// The classic game has no awards: what the score has gained is shown on the last plane to fall.
    fn watch_raiders(&mut self, before: &Sky, scene: &Scene<Sky>, play: &mut PlayContext) {
        let sky = &*scene.view;
        let gone = before.planes.iter().filter(|(id, _)| !sky.planes.contains_key(id));
        let (slipped, downed): (Vec<_>, Vec<_>) = gone
            .map(|(_, plane)| &plane.body)
            .partition(|body| !body.touches(HitBox::FIELD, scene.view_tick));
        for body in slipped {
            self.label(place(body, scene.tick), tr!("sky-raid-slipped"), theme::RED);
            play.sound(sounds::SLIP);
        }
        let [old, new] = [before, sky].map(|sky| sky.ships.first().map_or(0, |ship| ship.score));
        if let Some(body) = downed.last().filter(|_| new > old) {
            self.label(place(body, scene.tick), (new - old).to_string(), theme::GOLD);
        }
    }

    /// Kept inside the field.
    fn label(&mut self, at: Pos2, text: impl Into<String>, color: Color32) {
        self.layer.label(at.clamp(Pos2::new(64.0, 56.0), (FIELD - vec2(64.0, 16.0)).to_pos2()), text, color);
    }
}
