//! The layout, the events, and the words that a frame shows.

use egui::{Context, Pos2, RawInput, Rect, Shape, Vec2, vec2};
use heroboard_shared::api::{Phase, Room};
use heroboard_shared::games::grid_strike::{Cell, Craft, GridView, Ship, Thing, ThingKind};
use heroboard_shared::protocol::Snapshot;
use heroboard_shared::table::Table;
use heroboard_shared::wire::{Update, to_json};
use heroboard_shared::{Seat, Tick, construct};

use super::GAME;
use super::events::{FieldEvent, between};
use super::layout::Layout;
use crate::game::{Incoming, PlayContext};
use crate::language::Language;
use crate::outbox::Outbox;
use crate::settings::Settings;

const DESK: Vec2 = vec2(1280.0, 744.0);
const PHONE: Vec2 = vec2(390.0, 788.0);
pub(super) const NOW: Tick = 600;

fn ship(field: u8) -> Ship {
    Ship { craft: Craft::on(Cell::new(7, 10)), field, lives: 5, ..Ship::default() }
}

pub(super) fn solo() -> GridView {
    GridView { ships: vec![ship(0)], round: 1, stage: 1, ..GridView::default() }
}

fn coop() -> GridView {
    GridView { ships: vec![ship(0); 2], ..solo() }
}

fn versus() -> GridView {
    GridView { ships: vec![ship(0), ship(1)], wins: vec![1, 0], ..solo() }
}

fn plane(kind: ThingKind, at: Tick) -> Thing {
    Thing { kind, x: 7, y: 1, dy: 0, at, breaks_at: Some(at + 720), ..Thing::default() }
}

/// Every piece of text in a frame of seat 0's screen.
fn words(view: &GridView, size: Vec2) -> Vec<String> {
    let room =
        construct!(Room { phase: Phase::Paused, seats: vec![Default::default(); view.ships.len()], .. });
    words_in(&room, to_json(view), size)
}

pub(super) fn words_in(room: &Room, view: serde_json::Value, size: Vec2) -> Vec<String> {
    let (ctx, rect) = (Context::default(), Rect::from_min_size(Pos2::ZERO, size));
    crate::theme::install(&ctx);
    let mut play = PlayContext {
        now: 1.0,
        room,
        seat: Some(Seat(0)),
        replay_speed: None,
        ghost: None,
        second: None,
        result: None,
        settings: &Settings::default(),
        listening: true,
        touch: false,
        outbox: &mut Outbox::default(),
        sounds: &mut Vec::new(),
    };
    let mut screen = (GAME.screen)(room);
    let snapshot = Update::Snapshot(construct!(Snapshot { tick: NOW, view, .. }));
    screen.receive(&Incoming::Update(snapshot), 1.0, &mut play).unwrap();
    let input = RawInput { screen_rect: Some(rect), ..RawInput::default() };
    let mut output = ctx.run_ui(input, |ui| screen.show(ui, rect, &mut play));
    output.textures_delta.clear();
    let text = |shape| if let Shape::Text(text) = shape { Some(text.galley.text().to_owned()) } else { None };
    output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect()
}

fn shows(view: &GridView, text: &str) -> bool {
    words(view, DESK).iter().any(|shown| shown == text)
}

#[test]
fn the_screen_shows_lives_fire_and_the_f3_and_esc_keys() {
    let view = GridView { ships: vec![Ship { lives: 7, fire: 8, score: 1200, ..ship(0) }], ..solo() };
    for text in ["×7", "Fire 8", "1200", "F3", "Esc"] {
        assert!(shows(&view, text), "{text}");
    }
    Language::with_tag("zh").unwrap().activate();
    assert!(shows(&view, "火力 8"));
}

#[test]
fn versus_shows_the_wins_and_which_ship_is_mine_but_no_pause_key() {
    assert_eq!(["1 – 0", "YOU", "F3"].map(|text| shows(&versus(), text)), [true, true, false]);
}

#[test]
fn a_breakthrough_and_an_attack_are_announced_in_words() {
    let with = |plane| GridView { planes: Table::from_iter([(1, plane)]), ..versus() };
    let breaking_in = |ticks| with(Thing { breaks_at: Some(NOW + ticks), ..plane(ThingKind::Plane, 0) });
    assert!(shows(&breaking_in(100), "BREAKTHROUGH IN 2"));
    assert!(!words(&breaking_in(200), DESK).concat().contains("BREAKTHROUGH"));
    assert!(shows(&with(plane(ThingKind::Raider, NOW + 30)), "INCOMING ×1"));
    assert!(!shows(&with(plane(ThingKind::Raider, NOW)), "INCOMING ×1"));
}

#[test]
fn a_view_that_makes_no_sense_is_still_drawn_at_any_size() {
    let wild =
        Thing { x: i8::MAX, y: i8::MIN, dx: i8::MAX, step_ticks: 0, seat: Some(Seat(9)), ..Thing::default() };
    let things = [(1, wild), (2, Thing { at: Tick::MAX, dy: 0, ..wild })];
    let ships = vec![Ship { craft: Craft::on(wild.origin()), lives: 255, ..ship(200) }; 3];
    let (planes, bullets, pickups) =
        (Table::from_iter(things), Table::from_iter(things), Table::from_iter(things));
    let nonsense = GridView {
        ships,
        planes,
        bullets,
        pickups,
        wins: vec![9],
        round: 255,
        stage: 0,
        next_round_at: Some(0),
    };
    for view in [nonsense, GridView::default()] {
        for size in [DESK, PHONE, vec2(20.0, 60.0), Vec2::ZERO] {
            assert!(!words(&view, size).is_empty());
        }
    }
}

#[test]
fn nothing_overlaps_or_leaves_the_screen() {
    for size in [DESK, PHONE, vec2(844.0, 334.0), vec2(390.0, 500.0), vec2(390.0, 330.0), vec2(768.0, 970.0)]
    {
        let screen = Rect::from_min_size(Pos2::ZERO, size);
        for (view, viewer) in
            [solo(), coop(), versus()].iter().flat_map(|view| [(view, Some(Seat(0))), (view, None)])
        {
            let Layout { fields, cards, tally, .. } = Layout::new(screen, view, viewer);
            let parts = fields.iter().map(|(_, rect)| *rect).chain(cards.iter().map(|(_, rect)| *rect));
            let parts: Vec<Rect> = parts.chain([tally]).collect();
            for (index, part) in parts.iter().enumerate() {
                let is_clear = parts[..index].iter().all(|other| !other.intersects(*part));
                assert!(is_clear && part.is_positive() && screen.contains_rect(*part), "{size:?}: {parts:?}");
            }
        }
    }
}

#[test]
fn rivals_are_side_by_side_and_on_a_phone_the_other_is_a_thumbnail() {
    let fields = |size| Layout::new(Rect::from_min_size(Pos2::ZERO, size), &versus(), Some(Seat(1))).fields;
    let [(1, own), (0, rival)] = fields(DESK)[..] else { panic!("the own field comes first") };
    assert!(own.right() < rival.left() && own.size() == rival.size());
    let [(1, own), (0, rival)] = fields(PHONE)[..] else { panic!("the own field comes first") };
    assert!(own.width() > 370.0 && rival.width() < 190.0);
}

#[test]
fn a_kill_is_told_once_and_a_bullet_that_just_leaves_is_no_news() {
    let target = plane(ThingKind::Plane, 480);
    let (spent, unfired) =
        (Thing { at: NOW - 144, ..Thing::default() }, Thing { at: NOW + 20, ..Thing::default() });
    let before = GridView {
        planes: Table::from_iter([(1, target)]),
        bullets: Table::from_iter([(2, spent), (3, unfired)]),
        ..coop()
    };
    let mut after = coop();
    after.ships.iter_mut().for_each(|ship| ship.score = 100);
    after.ships[1].craft.fire_at = NOW + 24;
    let scored = FieldEvent::Scored { points: 100, at: target.origin(), sent: 0 };
    let shot = FieldEvent::Shot(Seat(1), after.ships[1].last_shot());
    assert_eq!(between(&before, &after, NOW, 0), [FieldEvent::PlaneDown(target), scored, shot]);
}

#[test]
fn news_stays_on_its_field_and_a_breakthrough_is_not_a_hit() {
    let raider = Thing { field: 1, ..plane(ThingKind::Raider, NOW + 30) };
    let before = GridView { planes: Table::from_iter([(1, raider)]), ..versus() };
    let mut after = versus();
    after.ships[0] = Ship { lives: 4, safe_until: NOW + 120, ..ship(0) };
    after.ships[1] = Ship { field: 1, breakthroughs: 1, ..after.ships[0] };
    assert_eq!(between(&before, &after, NOW, 0), [FieldEvent::Hit(Seat(0))]);
    assert_eq!(
        between(&before, &after, NOW, 1),
        [FieldEvent::Blocked(raider), FieldEvent::Breakthrough(Seat(1))]
    );
}
