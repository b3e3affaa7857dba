//! What a frame says and plays, given one view after another.

use egui::{Context, Pos2, RawInput, Shape, Vec2, vec2};
use heroboard_shared::api::{Phase, Room};
use heroboard_shared::diff::Diff;
use heroboard_shared::games::sky_raid::{
    Arena, Award, Body, Chain, Feat, Gun, Plane, PlaneKind, Point, Px, Ship,
};
use heroboard_shared::protocol::Encoding::Binary;
use heroboard_shared::table::Table;
use heroboard_shared::wire::{Position, Update, diff_frame, snapshot_frame};
use heroboard_shared::{Tick, construct};
use serde_json::json;

use super::*;
use crate::game::Incoming;
use crate::language::Language;
use crate::sound::Sound;

const DESK: Vec2 = vec2(1280.0, 744.0);
const PHONE: Vec2 = vec2(390.0, 788.0);
const NOW: Tick = 600;

/// The last frame's words with their places, and the sounds of all frames.
#[derive(Default)]
struct Seen {
    words: Vec<(String, Pos2)>,
    sounds: Vec<Sound>,
}

impl Seen {
    fn of(views: &[&Sky], seat: Seat, size: Vec2) -> Self {
        let (ctx, rect, mut seen) =
            (Context::default(), Rect::from_min_size(Pos2::ZERO, size), Self::default());
        theme::install(&ctx);
        let (room, settings) = (construct!(Room { phase: Phase::Paused, .. }), Default::default());
        let (mut screen, mut last, at) =
            ((GAME.screen)(&room), &Sky::default(), Position { tick: NOW, ack: 0 });
        for (index, view) in views.iter().enumerate() {
            let mut body = Vec::new();
            std::mem::replace(&mut last, view).write_diff(view, &mut body);
            let frame = if index == 0 {
                snapshot_frame(Binary, at, &body)
            } else {
                diff_frame(Binary, at, at, &body)
            };
            let (outbox, sounds) = (&mut Default::default(), &mut seen.sounds);
            let (room, settings, seat, replay_speed, result) = (&room, &settings, Some(seat), None, None);
            let play = &mut PlayContext {
                now: 1.0,
                room,
                seat,
                replay_speed,
                ghost: None,
                second: None,
                result,
                settings,
                listening: true,
                touch: false,
                outbox,
                sounds,
            };
            screen.receive(&Incoming::Update(Update::Binary(frame)), 1.0, play).unwrap();
            let mut output = ctx.run_ui(RawInput::default(), |ui| screen.show(ui, rect, play));
            output.textures_delta.clear();
            seen.words.clear();
            for clipped in output.shapes {
                if let Shape::Text(text) = clipped.shape {
                    seen.words.push((text.galley.text().into(), text.pos));
                }
            }
        }
        seen
    }

    fn on_a_desk(views: &[&Sky]) -> Self {
        Self::of(views, Seat(0), DESK)
    }

    fn says(&self, text: &str) -> bool {
        self.words.iter().any(|(word, _)| word == text)
    }
}

fn ship_at(y: i32) -> Ship {
    let Point { x, y } = Point::from_pixels(256, y);
    Ship { x: Px::new(x), y: Px::new(y), lives: 3, ..Ship::default() }
}

fn arcade() -> Sky {
    Sky { style: Style::Arcade, stage: 1, ships: vec![ship_at(700)], ..Sky::default() }
}

fn duel() -> Sky {
    let arena = Arena { band: 272, walls_at: 2700, closed_at: 3600, ends_at: 4800, ..Arena::default() };
    let ships = vec![ship_at(700), ship_at(68)];
    Sky { style: Style::Duel, ships, round: 2, wins: vec![1, 0], arena: Some(arena), ..Sky::default() }
}

fn with_plane(sky: Sky, kind: PlaneKind, at: Tick, y: i32) -> Sky {
    let plane =
        Plane { kind, body: Body::new([80, 100], at, Point::from_pixels(200, y)), ..Plane::default() };
    Sky { planes: Table::from_iter([(1, plane)]), ..sky }
}

#[test]
fn the_hud_shows_score_stage_and_chain_on_both_screens_in_both_languages() {
    let mut sky = Sky { stage: 2, chain: Chain { links: 17, multiplier: 3, ends_at: NOW + 9 }, ..arcade() };
    sky.ships[0].score = 4200;
    for (size, language, stage) in [(DESK, "en", "STAGE 2"), (PHONE, "zh", "第 2 关")] {
        Language::with_tag(language).unwrap().activate();
        let seen = Seen::of(&[&sky], Seat(0), size);
        assert!(["4,200", stage, "×3", "17"].iter().all(|text| seen.says(text)), "{:?}", seen.words);
    }
}

#[test]
fn each_duellist_is_at_the_bottom_of_their_own_screen_marked_in_words_with_their_wins_first() {
    for (seat, wins) in [(Seat(0), "1 : 0"), (Seat(1), "0 : 1")] {
        let seen = Seen::of(&[&duel()], seat, DESK);
        assert!(seen.says(wins) && seen.words.iter().any(|(word, at)| word == "YOU" && at.y > 600.0));
    }
}

#[test]
fn a_jam_and_the_end_of_a_round_are_told_in_words() {
    let mut jammed = duel();
    let gun = Gun { jam_ticks: 110, ..Gun::default() };
    jammed.ships[0] = Ship { gun, reload_at: NOW + 90, cool_at: NOW + 90, ..ship_at(700) };
    let seen = Seen::on_a_desk(&[&duel(), &jammed]);
    assert!(seen.says("HOT!") && seen.sounds == [sounds::JAM]);
    let arena = duel().arena.map(|arena| Arena { ends_at: NOW - 30, winner: Some(Seat(1)), ..arena });
    assert!(Seen::on_a_desk(&[&Sky { arena, ..duel() }]).says("ROUND LOST"));
}

#[test]
fn a_boss_is_announced_by_name_before_it_comes() {
    let seen = Seen::on_a_desk(&[&arcade(), &with_plane(arcade(), PlaneKind::Manta, NOW + 100, -80)]);
    assert!(seen.says("WARNING") && seen.says("NIGHT MANTA") && seen.sounds == [sounds::SIREN]);
}

#[test]
fn a_plane_that_is_shot_explodes_once_and_one_that_flies_off_does_not() {
    let award = Award { feat: Feat::PointBlank, points: 200, ..Award::default() };
    let after = Sky { awards: Table::from_iter([(1, award)]), ..arcade() };
    let shot = Seen::on_a_desk(&[&with_plane(arcade(), PlaneKind::Scout, 0, 300), &after, &after]);
    assert!(shot.says("CLOSE 200") && shot.sounds == [sounds::POP]);
    assert_eq!(Seen::on_a_desk(&[&with_plane(arcade(), PlaneKind::Scout, 0, 850), &arcade()]).sounds, []);
    let classic = Sky { style: Style::Classic, ..arcade() };
    assert!(
        Seen::on_a_desk(&[&with_plane(classic.clone(), PlaneKind::Raider, 0, 850), &classic]).says("SLIPPED")
    );
}

#[test]
fn the_tiles_and_the_field_keep_apart_and_on_screen() {
    for size in [DESK, PHONE, vec2(844.0, 334.0), vec2(390.0, 400.0), vec2(768.0, 970.0)] {
        let screen = Rect::from_min_size(Pos2::ZERO, size);
        let Layout { viewport, tiles: [a, b, c, d], .. } = Layout::of(screen);
        let parts = [viewport.rect, a, b, c, d];
        for (index, part) in parts.iter().enumerate() {
            assert!(screen.expand(0.1).contains_rect(*part) && part.is_positive(), "{size}: {parts:?}");
            assert!(!parts[..index].iter().any(|other| other.intersects(*part)), "{size}: {parts:?}");
        }
    }
}

#[test]
fn a_view_that_makes_no_sense_is_drawn_at_any_size_without_a_panic() {
    let wild =
        json!({"1": {"kind": "manta", "x": 1e9, "vx": 32767, "ay": -32768, "max_hp": 0, "seat": 9, "w": 0}});
    let ship = json!({"lives": 255, "bombs": 255, "cool_at": u32::MAX, "gun": {"jam_ticks": 1}});
    let arena = json!({"band": 65535, "starts_at": u32::MAX, "walls_at": 7, "winner": 200});
    let nonsense = json!({"ships": [ship, ship, ship], "planes": wild, "bullets": wild, "shots": wild, "pickups": wild,
        "stage": 255, "wins": [9], "arena": arena});
    let nonsense: Sky = serde_json::from_value(nonsense).unwrap();
    for size in [DESK, PHONE, vec2(20.0, 60.0), Vec2::ZERO] {
        assert!(
            !Seen::of(&[&Sky::default(), &nonsense, &arcade(), &nonsense], Seat(1), size).words.is_empty()
        );
    }
}
