//! The tiles around the field: beside it on a wide screen, and above it on a narrow one.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use heroboard_shared::games::sky_raid::{Arena, PickupKind, Ship, Sky, Style};
use heroboard_shared::shooter::{Flight, TICKS_PER_SECOND};
use heroboard_shared::{Seat, Tick};

use super::art::{self, Pen};
use super::field::FIELD;
use crate::flight::{FieldViewport, Scene, key_hint};
use crate::game::PlayContext;
use crate::keys::Action;
use crate::language::tr;
use crate::paint::{panel, text_within};
use crate::{numbers, theme};

const GAP: f32 = 6.0;
/// A tile is drawn for this height, and scaled to the one that it has.
const TILE_HEIGHT: f32 = 54.0;
/// The chain's meter starts to empty this long before the chain ends.
const CHAIN_METER_TICKS: f32 = 120.0;

pub(super) struct Layout {
    pub(super) viewport: FieldViewport,
    /// Two for the match, then one for each ship.
    pub(super) tiles: [Rect; 4],
    is_wide: bool,
}

impl Layout {
    pub(super) fn of(rect: Rect) -> Self {
        let viewport = FieldViewport::fit(FIELD, rect.shrink(GAP));
        let beside = (rect.width() - viewport.rect.width()) / 2.0 - 4.0 * GAP;
        if beside >= 150.0 {
            let size = vec2(beside.min(250.0), beside.min(250.0) * 0.32);
            let columns = [viewport.rect.left() - 2.0 * GAP - size.x, viewport.rect.right() + 2.0 * GAP];
            let corner = |tile: usize| {
                pos2(columns[tile / 2], viewport.rect.top() + (tile % 2) as f32 * (size.y + 2.0 * GAP))
            };
            return Self {
                viewport,
                tiles: std::array::from_fn(|tile| Rect::from_min_size(corner(tile), size)),
                is_wide: true,
            };
        }
        let size = vec2((rect.width().min(560.0) - 3.0 * GAP) / 2.0, TILE_HEIGHT);
        let origin = pos2(rect.center().x - size.x - GAP / 2.0, rect.top() + GAP);
        let corner =
            |tile: usize| origin + vec2((tile % 2) as f32, (tile / 2) as f32) * (size + Vec2::splat(GAP));
        let below = rect.with_min_y((origin.y + 2.0 * (size.y + GAP)).min(rect.bottom()));
        // Spare room goes under the field, where a thumb rests.
        let mut viewport = FieldViewport::fit(FIELD, below);
        viewport.rect = viewport.rect.translate(vec2(0.0, below.top() - viewport.rect.top()));
        Self {
            viewport,
            tiles: std::array::from_fn(|tile| Rect::from_min_size(corner(tile), size)),
            is_wide: false,
        }
    }
}

/// A duellist's gun.
pub(super) struct Heat {
    /// From 0, cold, to 1, about to jam.
    pub(super) share: f32,
    pub(super) is_jammed: bool,
}

impl Heat {
    pub(super) fn color(&self) -> Color32 {
        if self.is_jammed { theme::RED } else { theme::TEXT.lerp_to_gamma(theme::ORANGE, self.share) }
    }
}

/// None for a gun that never heats up.
pub(super) fn heat(scene: &Scene<Sky>, seat: Seat) -> Option<Heat> {
    let gun = scene.view.ships.get(seat.index()).map(|ship| ship.gun).filter(|gun| gun.jam_ticks > 0)?;
    let craft = scene.own(seat).and_then(|own| own.craft).or(scene.view.craft(seat))?;
    let share = ((f64::from(craft.cool_at) - scene.tick) / f64::from(gun.jam_ticks)).clamp(0.0, 1.0) as f32;
    Some(Heat { share, is_jammed: share > 0.0 && craft.reload_at == craft.cool_at })
}

pub(super) fn meter(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    let rounding = rect.height() / 2.0;
    painter.rect_filled(rect.expand(1.0), rounding, theme::NIGHT);
    if share > 0.0 {
        painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.min(1.0)), rounding, color);
    }
}

pub(super) fn paint(ui: &Ui, layout: &Layout, scene: &Scene<Sky>, play: &PlayContext) {
    let (painter, sky) = (ui.painter(), &*scene.view);
    let [first, second] = [0, 1].map(|tile| Tile::new(painter, layout.tiles[tile]));
    match &sky.arena {
        Some(arena) => paint_round(first, second, arena, scene),
        None => paint_run(first, second, scene),
    }
    let own = scene.seat.unwrap_or_default();
    let ships = [own, own.other()].into_iter().filter_map(|seat| Some((seat, sky.ships.get(seat.index())?)));
    let mut last = layout.tiles[2];
    for ((seat, ship), mut rect) in ships.zip([layout.tiles[2], layout.tiles[3]]) {
        if sky.ships.len() == 1 && !layout.is_wide {
            rect = rect.union(layout.tiles[3]);
        }
        paint_pilot(Tile::new(painter, rect), seat, ship, scene, play);
        last = rect;
    }
    if layout.is_wide && layout.viewport.rect.height() > 480.0 {
        if sky.style != Style::Classic {
            paint_legend(painter, layout.tiles[1], sky.style);
        }
        if scene.seat.is_some() && !play.touch {
            paint_keys(painter, last, sky.style, play);
        }
    }
}

/// A panel with two lines: a caption, and under it a figure. Places are given for [`TILE_HEIGHT`].
#[derive(Clone, Copy)]
struct Tile<'a> {
    painter: &'a Painter,
    rect: Rect,
    zoom: f32,
}

impl<'a> Tile<'a> {
    const CAPTION: f32 = 14.0;
    const FIGURE: f32 = 36.0;

    fn new(painter: &'a Painter, rect: Rect) -> Self {
        panel(painter, rect);
        Self { painter, rect, zoom: rect.height() / TILE_HEIGHT }
    }

    /// A negative `x` counts from the right.
    fn at(self, x: f32, y: f32) -> Pos2 {
        let edge = if x < 0.0 { self.rect.right_top() } else { self.rect.left_top() };
        edge + vec2(x, y) * self.zoom
    }

    fn text(self, x: f32, y: f32, text: &str, size: f32, color: Color32) {
        let place = (self.at(x, y), if x < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER });
        let room = self.rect.width() - if y == Self::CAPTION { 62.0 } else { 20.0 } * self.zoom;
        text_within(self.painter, place, text, theme::heavy((size * self.zoom).round()), color, room);
    }

    fn captions(self, left: &str, right: &str) {
        self.text(11.0, Self::CAPTION, left, 11.0, theme::MUTED);
        self.text(-11.0, Self::CAPTION, right, 11.0, theme::MUTED);
    }

    fn figure(self, text: &str, color: Color32) {
        self.text(11.0, Self::FIGURE, text, 24.0, color);
    }

    /// From `x` to the right edge.
    fn meter(self, x: f32, share: f32, color: Color32) {
        let rect = Rect::from_two_pos(self.at(x, Self::FIGURE - 3.0), self.at(-11.0, Self::FIGURE + 5.0));
        meter(self.painter, rect, share, color);
    }

    fn pen(self, x: f32, scale: f32) -> Pen<'a> {
        Pen::new(self.painter, self.at(x, Self::FIGURE + 1.0), scale * self.zoom)
    }
}

fn paint_run(first: Tile<'_>, second: Tile<'_>, scene: &Scene<Sky>) {
    let sky = &*scene.view;
    first.figure(&numbers::grouped(sky.ships.first().map_or(0, |ship| ship.score.into())), theme::GOLD);
    if sky.style == Style::Classic {
        first.captions(tr!("sky-raid-score"), &clock(scene.view_tick));
        let color = if sky.slips_left <= 3 { theme::RED } else { theme::TEXT };
        second.captions(tr!("sky-raid-slips-left"), "");
        second.figure(&sky.slips_left.to_string(), color);
        second.meter(52.0, f32::from(sky.slips_left) / 10.0, color);
    } else {
        first.captions(tr!("sky-raid-score"), &tr!("sky-raid-stage", stage = sky.stage));
        let color = if sky.chain.multiplier > 1 { theme::GOLD } else { theme::MUTED };
        second.captions(tr!("sky-raid-chain"), &sky.chain.links.to_string());
        second.figure(&format!("×{}", sky.chain.multiplier), color);
        second.meter(52.0, (f64::from(sky.chain.ends_at) - scene.tick) as f32 / CHAIN_METER_TICKS, color);
    }
}

fn paint_round(first: Tile<'_>, second: Tile<'_>, arena: &Arena, scene: &Scene<Sky>) {
    let (sky, own) = (&*scene.view, scene.seat.unwrap_or_default());
    let [mine, theirs] = [own, own.other()].map(|seat| sky.wins.get(seat.index()).copied().unwrap_or(0));
    first.captions(tr!("sky-raid-rounds-won"), &tr!("sky-raid-round", round = sky.round));
    first.figure(&format!("{mine} : {theirs}"), theme::GOLD);
    let now = (scene.tick as Tick).max(arena.starts_at).min(arena.ends_at);
    let (caption, until, color) = if now < arena.walls_at {
        (tr!("sky-raid-walls-in"), arena.walls_at, theme::TEXT)
    } else {
        (tr!("sky-raid-time-left"), arena.ends_at, theme::RED)
    };
    second.captions(caption, "");
    second.figure(&clock((until - now).saturating_add(TICKS_PER_SECOND - 1)), color);
}

fn clock(ticks: Tick) -> String {
    numbers::minutes(u64::from(ticks / TICKS_PER_SECOND) * 1000)
}

/// The name; a small ship for each life; then bombs, and the gun's heat.
fn paint_pilot(tile: Tile<'_>, seat: Seat, ship: &Ship, scene: &Scene<Sky>, play: &PlayContext) {
    let (color, heat) = (theme::seat_color(seat), heat(scene, seat));
    tile.text(11.0, Tile::CAPTION, play.name(seat), 12.0, color);
    let is_marked = scene.seat == Some(seat) && scene.view.ships.len() > 1;
    if is_marked {
        tile.painter.rect_stroke(tile.rect, theme::ROUNDING, Stroke::new(1.5, color), StrokeKind::Inside);
    }
    if heat.as_ref().is_some_and(|heat| heat.is_jammed) {
        tile.text(-11.0, Tile::CAPTION, tr!("sky-raid-overheated"), 11.0, theme::RED);
    } else if is_marked {
        tile.text(-11.0, Tile::CAPTION, tr!("sky-raid-you"), 11.0, theme::TEXT);
    }
    for life in 0..3 {
        let pen = tile.pen(21.0 + 24.0 * f32::from(life), 0.38).heading(-Vec2::Y);
        if life < ship.lives {
            art::ship(pen, seat, 1, 0.0);
        } else {
            tile.painter.circle_filled(
                tile.at(21.0 + 24.0 * f32::from(life), 38.0),
                2.5 * tile.zoom,
                theme::OUTLINE,
            );
        }
    }
    let bombs = if ship.lives > 0 { ship.bombs.min(4) } else { 0 };
    match heat {
        Some(heat) => {
            tile.meter(if bombs > 0 { 108.0 } else { 90.0 }, heat.share, heat.color());
            if bombs > 0 {
                art::bomb(tile.pen(95.0, 0.95), theme::TEXT);
                tile.text(90.5, Tile::FIGURE + 3.0, &bombs.to_string(), 11.0, theme::NIGHT);
            }
        }
        None => {
            (0..bombs).for_each(|bomb| art::bomb(tile.pen(-18.0 - 18.0 * f32::from(bomb), 0.85), theme::TEXT))
        }
    }
}

fn paint_legend(painter: &Painter, above: Rect, style: Style) {
    let rows = [
        (PickupKind::Power, tr!("sky-raid-pickup-power")),
        (PickupKind::Shield, tr!("sky-raid-pickup-shield")),
        (PickupKind::Bomb, tr!("sky-raid-pickup-bomb")),
        (PickupKind::Star, tr!("sky-raid-pickup-star")),
    ];
    for (row, (kind, meaning)) in rows.into_iter().take(if style == Style::Duel { 3 } else { 4 }).enumerate()
    {
        let centre = above.left_bottom() + vec2(28.0, 38.0 + 36.0 * row as f32);
        art::pickup(Pen::new(painter, centre, 0.75), kind);
        let at = centre + vec2(24.0, 0.0);
        text_within(
            painter,
            (at, Align2::LEFT_CENTER),
            meaning,
            theme::body(15.0),
            theme::MUTED,
            above.right() - at.x,
        );
    }
}

fn paint_keys(painter: &Painter, above: Rect, style: Style, play: &PlayContext) {
    let actions = [Action::Fire, Action::Bomb, Action::Pause].into_iter();
    for (row, action) in actions
        .filter(|action| {
            !matches!((action, style), (Action::Bomb, Style::Classic) | (Action::Pause, Style::Duel))
        })
        .enumerate()
    {
        let cap =
            Rect::from_min_size(above.left_bottom() + vec2(14.0, 25.0 + 36.0 * row as f32), vec2(64.0, 26.0));
        key_hint(painter, cap, above.right(), action, play);
    }
}
