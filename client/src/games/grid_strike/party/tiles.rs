//! The small picture of each field: its lives, danger and badges, and how it stands to the field that is shown.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{MOST_DANGER, PartyView, ThingKind, Tile};
use heroboard_shared::shooter::TICKS_PER_SECOND;

use super::super::art::SKY;
use super::super::hud::paint_lives;
use super::layout::Layout;
use super::news::is_final_duel;
use super::{SHIP, is_flying};
use crate::flight::{Pen, Scene};
use crate::game::PlayContext;
use crate::language::tr;
use crate::widgets::Icon;
use crate::{paint, theme};

/// Of whoever gets the shown field's attacks, and of those who attack it. Each has a sign as well.
pub(super) const TARGET: Color32 = theme::GOLD;
pub(super) const ATTACKER: Color32 = theme::VIOLET;

const BLAST_SECONDS: f32 = 0.8;
const LEAST_LEGIBLE_HEIGHT: f32 = 21.0;

/// A tile in one frame.
struct Look<'a> {
    rect: Rect,
    tile: &'a Tile,
    name: &'a str,
    is_shown: bool,
    is_target: bool,
    is_attacker: bool,
    /// The clock of whatever moves only for show, in seconds.
    time: f32,
}

/// Returns the tile that was tapped by somebody who is free to follow it.
pub(super) fn show(ui: &Ui, layout: &Layout, scene: &Scene<PartyView>, play: &PlayContext) -> Option<Seat> {
    let (view, painter) = (&*scene.view, ui.painter());
    let is_duel = is_final_duel(view);
    let seats: Vec<_> = view.seats().filter(|(_, tile)| !is_duel || tile.out_at.is_none()).collect();
    let (target, is_free) = (view.tile(view.seat).and_then(|tile| tile.target), !is_flying(view, play));
    let seconds = |tick: f64| (tick / f64::from(TICKS_PER_SECOND)) as f32;
    let time = if play.settings.reduced_motion { 0.0 } else { seconds(scene.tick) };
    let mut tapped = None;
    for (rect, (seat, tile)) in layout.tiles(seats.len()).into_iter().zip(seats) {
        // Beside a result on a phone, which lists everybody anyway.
        if play.result.is_some() && rect.height() < LEAST_LEGIBLE_HEIGHT {
            break;
        }
        let look = Look {
            rect,
            tile,
            name: play.name(seat),
            is_shown: seat == view.seat,
            is_target: target == Some(seat),
            is_attacker: tile.target == Some(view.seat),
            time: time + f32::from(seat.0) * 1.7,
        };
        look.paint(painter);
        if layout.tile_areas.len() > 1 && play.result.is_none() {
            look.paint_lines_of_fire(painter, layout.field);
        }
        let blast = tile.out_at.map(|at| seconds(scene.tick - f64::from(at)) / BLAST_SECONDS);
        if let Some(age) =
            blast.filter(|age| *age < 1.0 && play.result.is_none() && !play.settings.reduced_motion)
        {
            paint::glow(
                painter,
                rect.center(),
                rect.width() * (0.5 + age),
                theme::ORANGE.gamma_multiply(1.0 - age.max(0.0)),
            );
        }
        if is_free && tile.place.is_none() && play.listening {
            let response = ui.interact(rect, ui.make_persistent_id(("tile", seat)), Sense::CLICK);
            let label = || tr!("grid-strike-follow", name = look.name);
            response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Button, true, label()));
            tapped =
                response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked().then_some(seat).or(tapped);
        }
    }
    tapped
}

impl Look<'_> {
    fn paint(&self, painter: &Painter) {
        let Self { rect, tile, .. } = *self;
        let is_out = tile.out_at.is_some();
        let pulse = if tile.danger >= MOST_DANGER { 0.12 * (self.time * 12.0).cos() } else { 0.0 };
        let alarm = 0.14 * f32::from(tile.danger.min(MOST_DANGER)) + pulse;
        let fill = if is_out {
            theme::NIGHT
        } else {
            theme::PANEL.lerp_to_gamma(SKY.haze, 0.3).lerp_to_gamma(theme::RED, alarm)
        };
        let stroke = match () {
            () if self.is_shown => Stroke::new(2.0, theme::CYAN),
            () if self.is_target => Stroke::new(2.0, TARGET),
            () if self.is_attacker => Stroke::new(2.0, ATTACKER),
            () => Stroke::new(1.0, if is_out { theme::PANEL } else { theme::OUTLINE }),
        };
        painter.rect(rect, (rect.height() / 6.0).min(10.0), fill, stroke, StrokeKind::Inside);

        let size = (rect.height() * 0.3).min(rect.width() / 7.5).clamp(9.0, 16.0).floor();
        let inside = rect.shrink2(vec2(0.4, 0.2) * size);
        let (head, foot) =
            (inside.with_max_y(inside.top() + 1.2 * size), inside.with_min_y(inside.bottom() - size));
        let (ink, at) =
            (if is_out { theme::MUTED } else { theme::TEXT }, (head.left_center(), Align2::LEFT_CENTER));
        let name = if rect.width() < 76.0 { &initials(self.name) } else { self.name };
        paint::text_within(painter, at, name, theme::body(size.max(10.0)), ink, head.width());
        match tile.place {
            Some(place) => {
                let (font, color) = (theme::heavy((size * 1.2).floor()), theme::medal_color(place.into()));
                painter.text(foot.left_center(), Align2::LEFT_CENTER, format!("#{place}"), font, color);
            }
            None if rect.width() < 76.0 => paint_pips(painter, foot, tile.lives),
            None => paint_lives(painter, foot.left_center(), size * 0.8, tile.lives),
        }
        let sky = inside.with_min_y(head.bottom()).with_max_y(foot.top());
        if !is_out && sky.height() > 20.0 {
            self.paint_sky(painter, sky);
        }
        self.paint_badges(painter, if rect.width() < 76.0 { head } else { foot }, size);
        self.paint_danger(painter);
        self.paint_signs(painter, size);
    }

    /// A gauge up the right edge, since a small tile has only its tint besides.
    fn paint_danger(&self, painter: &Painter) {
        let share = f32::from(self.tile.danger.min(MOST_DANGER)) / f32::from(MOST_DANGER);
        if share > 0.0 && self.tile.out_at.is_none() {
            let room = self.rect.shrink2(vec2(3.0, 5.0));
            let heights = room.bottom() - share * room.height()..=room.bottom();
            painter.vline(room.right(), heights, Stroke::new(2.0, theme::TEXT));
        }
    }

    /// The ship, and a plane for each step of danger. It stands for the field, of which no more is known.
    fn paint_sky(&self, painter: &Painter, sky: Rect) {
        let scale = (sky.height() / 48.0).min(sky.width() / 190.0);
        let ship = sky.lerp_inside([0.2 + 0.05 * (self.time * 1.3).sin(), 0.5]);
        Pen::new(painter, ship, scale).ship(SHIP, self.time);
        for plane in 0..self.tile.danger.min(MOST_DANGER) {
            let place = sky.lerp_inside([0.87 - 0.2 * f32::from(plane), 0.5]);
            Pen::new(painter, place, scale * 0.85).plane(ThingKind::Plane, self.time);
        }
    }

    fn paint_badges(&self, painter: &Painter, row: Rect, size: f32) {
        let mut right = row.right_center();
        if self.tile.badges > 1 {
            right.x = painter
                .text(right, Align2::RIGHT_CENTER, self.tile.badges, theme::heavy(size), theme::GOLD)
                .left();
        }
        if self.tile.badges > 0 {
            Pen::new(painter, right - vec2(size * 0.5, 0.0), size / 19.0).badge();
        }
    }

    /// Cross-hairs on the target and a bolt on each attacker, at the foot's corner.
    fn paint_signs(&self, painter: &Painter, size: f32) {
        let signs = [(self.is_target, Icon::Target, TARGET), (self.is_attacker, Icon::Bolt, ATTACKER)];
        let radius = (size * 0.75).max(6.5);
        let corner = if self.rect.width() < 76.0 {
            self.rect.right_bottom() - Vec2::splat(4.0)
        } else {
            self.rect.right_top() + vec2(-5.0, 5.0)
        };
        for (index, (_, icon, color)) in signs.into_iter().filter(|(shows, ..)| *shows).enumerate() {
            let centre = corner - vec2(2.0 * radius * index as f32, 0.0);
            painter.circle_filled(centre, radius, color);
            icon.paint(painter, Rect::from_center_size(centre, Vec2::splat(1.5 * radius)), theme::NIGHT);
        }
    }

    /// Dots that run from the field to its target, and from each attacker to the field. They stop at its frame.
    fn paint_lines_of_fire(&self, painter: &Painter, field: Rect) {
        const SPACING: f32 = 14.0;
        let is_left = self.rect.center().x < field.center().x;
        for (shows, color, way, down) in
            [(self.is_target, TARGET, 1.0, -4.0), (self.is_attacker, ATTACKER, -1.0, 4.0)]
        {
            let near =
                pos2(if is_left { field.left() } else { field.right() }, field.center().y + 8.0 * down);
            let far =
                if is_left { self.rect.right_center() } else { self.rect.left_center() } + vec2(0.0, down);
            let dots = if shows { (near.distance(far) / SPACING).clamp(1.0, 80.0) } else { 0.0 };
            let shift = (way * self.time * 3.0).rem_euclid(1.0);
            for dot in 0..dots as u8 {
                painter.circle_filled(near.lerp(far, (f32::from(dot) + shift) / dots), 2.2, color);
            }
        }
    }
}

/// Lives where hearts would be too small to tell.
fn paint_pips(painter: &Painter, row: Rect, lives: u8) {
    let pitch = (row.width() * 0.8 / f32::from(lives.max(5))).min(8.0);
    for life in 0..lives.min(12) {
        let corner = row.left_center() + vec2(pitch * f32::from(life), -2.0);
        painter.rect_filled(Rect::from_min_size(corner, vec2(pitch - 1.2, 4.5)), 1.0, theme::RED);
    }
}

/// Three letters or so that still tell names apart: "Ann" of "Annabel", and "E12" of "Easy bot 12".
pub(super) fn initials(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    let start = |word: &str, letters: usize| {
        word.chars().take(if word.is_ascii() { letters } else { 1 }).collect::<String>()
    };
    match words[..] {
        [first, .., last] => start(first, 1) + &start(last, 2),
        _ => name.chars().take(if name.is_ascii() { 3 } else { 2 }).collect(),
    }
}
