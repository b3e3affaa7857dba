//! Words over the field: stages, warnings, rounds, and a boss's name and health.

use egui::{Align2, Color32, Painter, Rect, vec2};
use heroboard_shared::games::sky_raid::{Arena, Plane, PlaneKind, Sky, Style};

use super::effects::SkyEffects;
use super::hud::meter;
use crate::flight::{FieldViewport, Scene};
use crate::game::PlayContext;
use crate::language::tr;
use crate::paint::text_within;
use crate::theme;

const SHOWN_TICKS: f64 = 130.0;
const FADE_TICKS: f64 = 12.0;

struct Banner {
    title: String,
    note: &'static str,
    color: Color32,
    /// The ticks between which it shows.
    from: f64,
    until: f64,
}

impl Banner {
    fn new(title: impl Into<String>, note: &'static str, color: Color32, from: f64) -> Self {
        Self { title: title.into(), note, color, from, until: from + SHOWN_TICKS }
    }
}

pub(super) fn paint(
    painter: &Painter,
    viewport: FieldViewport,
    scene: &Scene<Sky>,
    effects: &SkyEffects,
    play: &PlayContext,
) {
    let sky = &*scene.view;
    let boss = sky.planes.values().find(|plane| plane.kind.is_boss());
    if let Some(boss) = boss.filter(|boss| scene.tick >= boss.body.at.into()) {
        paint_health(painter, viewport, boss);
    }
    let banner = match (boss, &sky.arena) {
        (Some(boss), _) => {
            let from = f64::from(boss.body.at) - SHOWN_TICKS - 30.0;
            Banner::new(tr!("sky-raid-warning"), name_of(boss.kind), theme::RED, from)
        }
        (_, Some(arena)) => of_duel(arena, scene, play),
        _ if sky.style == Style::Arcade => {
            let delay = if sky.stage > 1 { 70.0 } else { 0.0 };
            Banner::new(
                tr!("sky-raid-stage", stage = sky.stage),
                "",
                theme::TEXT,
                effects.stage_since + delay,
            )
        }
        _ => return,
    };
    let opacity = ((scene.tick - banner.from).min(banner.until - scene.tick) / FADE_TICKS).min(1.0) as f32;
    // The countdown and the result have the field to themselves.
    if opacity > 0.0 && scene.view_tick > 0 && play.result.is_none() {
        paint_banner(painter, viewport, &banner, opacity);
    }
}

fn of_duel(arena: &Arena, scene: &Scene<Sky>, play: &PlayContext) -> Banner {
    let [starts_at, walls_at, ends_at] = [arena.starts_at, arena.walls_at, arena.ends_at].map(f64::from);
    if scene.view_tick >= arena.ends_at {
        let (title, color) = match arena.winner {
            None => (tr!("sky-raid-draw").into(), theme::TEXT),
            Some(winner) if scene.seat == Some(winner) => (tr!("sky-raid-round-won").into(), theme::GOLD),
            Some(_) if scene.seat.is_some() => (tr!("sky-raid-round-lost").into(), theme::RED),
            Some(winner) => {
                (tr!("sky-raid-round-winner", name = play.name(winner)), theme::seat_color(winner))
            }
        };
        Banner::new(title, "", color, ends_at)
    } else if scene.tick >= walls_at {
        Banner::new(tr!("sky-raid-walls-closing"), "", theme::GOLD, walls_at)
    } else {
        let title = tr!("sky-raid-round", round = scene.view.round);
        Banner {
            until: starts_at + FADE_TICKS,
            ..Banner::new(title, "", theme::TEXT, (starts_at - 60.0).max(0.0))
        }
    }
}

fn paint_banner(painter: &Painter, viewport: FieldViewport, banner: &Banner, opacity: f32) {
    let (scale, centre) = (viewport.scale(), viewport.rect.center());
    let (color, lift) =
        (banner.color.gamma_multiply(opacity), if banner.note.is_empty() { 0.0 } else { 13.0 });
    let strip = Rect::from_center_size(centre, vec2(viewport.rect.width(), (72.0 + 2.0 * lift) * scale));
    painter.rect_filled(strip, 0.0, theme::NIGHT.gamma_multiply(0.45 * opacity));
    for y in [strip.top(), strip.bottom()] {
        painter.hline(strip.x_range(), y, (2.0 * scale, color));
    }
    for (text, y, size) in [(banner.title.as_str(), -lift, 42.0), (banner.note, 27.0, 19.0)] {
        let place = (centre + vec2(0.0, y * scale), Align2::CENTER_CENTER);
        text_within(
            painter,
            place,
            text,
            theme::heavy((size * scale).round().max(1.0)),
            color,
            strip.width(),
        );
    }
}

fn paint_health(painter: &Painter, viewport: FieldViewport, boss: &Plane) {
    let bar =
        Rect::from_min_size(viewport.rect.min + vec2(14.0, 10.0), vec2(viewport.rect.width() - 28.0, 9.0));
    meter(painter, bar, f32::from(boss.hp) / f32::from(boss.max_hp.max(1)), theme::RED);
    let corner = bar.left_bottom() + vec2(0.0, 3.0);
    painter.text(corner, Align2::LEFT_TOP, name_of(boss.kind), theme::heavy(13.0), theme::TEXT);
}

fn name_of(boss: PlaneKind) -> &'static str {
    match boss {
        PlaneKind::Manta => tr!("sky-raid-boss-manta"),
        PlaneKind::Carrier => tr!("sky-raid-boss-carrier"),
        _ => tr!("sky-raid-boss-fortress"),
    }
}
