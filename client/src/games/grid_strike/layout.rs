//! Where the fields and the HUD go, on a screen of any shape.

use egui::{Rect, Vec2, pos2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{CELL_PIXELS, COLUMNS, GridView, ROWS};

pub(super) const FIELD_SIZE: Vec2 = vec2(COLUMNS as f32 * CELL_PIXELS, ROWS as f32 * CELL_PIXELS);

const ASPECT: f32 = FIELD_SIZE.x / FIELD_SIZE.y;
const GAP: f32 = 8.0;
const HINTS_HEIGHT: f32 = 26.0;

/// Three plates need this much, also over a field that is narrower.
const LEAST_BAR_WIDTH: f32 = 374.0;

#[derive(Debug)]
pub(super) struct Layout {
    /// The viewer's own comes first.
    pub(super) fields: Vec<(u8, Rect)>,
    pub(super) cards: Vec<(Seat, Rect)>,
    /// The score and the stage, or the round and the wins.
    pub(super) tally: Rect,
    /// Under the fields: the keys, or on a tall screen room for a thumb.
    pub(super) footer: Rect,
}

impl Layout {
    pub(super) fn new(rect: Rect, view: &GridView, viewer: Option<Seat>) -> Self {
        let room = rect.shrink(GAP);
        let bar = if room.size().min_elem() < 480.0 { 52.0 } else { 64.0 };
        let first = viewer.unwrap_or_default();
        if !view.is_versus() {
            let seats: Vec<Seat> = Seat::all(view.ships.len().min(2)).collect();
            Self::in_a_row(room, bar, &[0], &seats)
        } else if room.aspect_ratio() > 0.8 {
            Self::in_a_row(room, bar, &[first.0, first.other().0], &[first, first.other()])
        } else {
            Self::stacked(room, bar, first, viewer.is_some())
        }
    }

    /// A bar of plates over one field, or over two side by side.
    fn in_a_row(room: Rect, bar: f32, fields: &[u8], seats: &[Seat]) -> Self {
        let count = fields.len() as f32;
        let (gaps, others) = (GAP * (count - 1.0), bar + GAP + HINTS_HEIGHT);
        let width = ((room.width() - gaps) / count).min((room.height() - others) * ASPECT).max(1.0);
        let (size, across) = (vec2(width, width / ASPECT), width * count + gaps);
        // On a phone, what is left over goes below, where the thumb is.
        let above = if room.aspect_ratio() < 0.8 { 0.15 } else { 0.5 };
        let top = room.top() + (room.height() - others - size.y) * above;
        let bar_width = across.max(LEAST_BAR_WIDTH).min(room.width());
        let plates = Rect::from_min_size(pos2(room.center().x - bar_width / 2.0, top), vec2(bar_width, bar));
        let corner = pos2(room.center().x - across / 2.0, plates.bottom() + GAP);
        let place =
            |index: usize| Rect::from_min_size(corner + vec2(index as f32 * (width + GAP), 0.0), size);

        let tally_width = (bar_width * 0.27).min(220.0);
        let card_width = (bar_width - tally_width) / seats.len().max(1) as f32 - GAP;
        let plate =
            |left: f32, width: f32| Rect::from_min_size(plates.min + vec2(left, 0.0), vec2(width, bar));
        let cards = [0.0, bar_width - card_width].map(|left| plate(left, card_width));
        Self {
            fields: fields.iter().enumerate().map(|(index, field)| (*field, place(index))).collect(),
            cards: seats.iter().copied().zip(cards).collect(),
            tally: plate(card_width + GAP, tally_width),
            footer: Rect::from_x_y_ranges(plates.x_range(), corner.y + size.y..=room.bottom()),
        }
    }

    /// Versus on a tall screen. A player gets the rival's field as a thumbnail, and a spectator two alike.
    fn stacked(room: Rect, bar: f32, own: Seat, is_player: bool) -> Self {
        let rival = own.other();
        let row = |top: f32, height: f32| Rect::from_x_y_ranges(room.x_range(), top..=top + height);
        let (rival_field, rival_card, tally, own_card);
        let below = if is_player {
            let thumbnail = vec2(room.width() / 2.0, room.width() / 2.0 / ASPECT);
            rival_field = Rect::from_min_size(pos2(room.center().x, room.top()), thumbnail);
            let beside = |top: f32, height: f32| row(top, height).with_max_x(rival_field.left() - GAP);
            rival_card = beside(room.top(), bar);
            tally = beside(rival_card.bottom() + GAP, thumbnail.y - bar - GAP);
            own_card = row(rival_field.bottom() + GAP, bar);
            room.bottom() - HINTS_HEIGHT
        } else {
            let height = ((room.height() - 2.0 * bar - 3.0 * GAP) / 2.0).min(room.width() / ASPECT);
            let (left, right) = row(room.top(), bar).split_left_right_at_fraction(0.7);
            (rival_card, tally) = (left.with_max_x(left.right() - GAP), right);
            rival_field = field_in(row(tally.bottom() + GAP, height));
            own_card = row(rival_field.bottom() + GAP, bar);
            room.bottom()
        };
        let own_field = field_in(room.with_min_y(own_card.bottom() + GAP).with_max_y(below));
        Self {
            fields: vec![(own.0, own_field), (rival.0, rival_field)],
            cards: vec![(own, own_card), (rival, rival_card)],
            tally,
            footer: room.with_min_y(own_field.bottom()),
        }
    }
}

/// As large as fits at the top of `room`.
fn field_in(room: Rect) -> Rect {
    let field = crate::paint::fit(FIELD_SIZE, room);
    field.translate(vec2(0.0, room.top() - field.top()))
}
