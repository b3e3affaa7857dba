//! Keys, fingers and the mouse, through the real screen.

use std::cell::Cell;
use std::rc::Rc;

use egui::{
    Context, Event, Key, Modifiers, Pos2, RawInput, Rect, TouchDeviceId, TouchId, TouchPhase, Ui, Vec2, pos2,
    vec2,
};
use heroboard_shared::api::{Phase, Room};
use heroboard_shared::construct;

use super::*;
use crate::flight::{FieldViewport, Scene, Shooter, Steering, screen};
use crate::game::{GameScreen, PlayContext};
use crate::keys::Action;
use crate::outbox::Outbox;
use crate::settings::Settings;

/// The field is drawn at half size.
const WINDOW: Rect = Rect { min: Pos2::ZERO, max: pos2(240.0, 400.0) };
const START: Pos2 = pos2(120.0, 200.0);

/// Paints nothing, and tells where on screen the own ship would be.
struct Spy<const ON_CELLS: bool>(Rc<Cell<Pos2>>);

impl<const ON_CELLS: bool> Shooter for Spy<ON_CELLS> {
    type View = Toy;

    const STEERING: Steering = if ON_CELLS {
        Steering::Cells { pixels: CELL as f32 }
    } else {
        Steering::Free { pixels_per_tick: 5.0 }
    };

    fn paint(&mut self, _: &mut Ui, rect: Rect, scene: &Scene<Toy>, _: &mut PlayContext) -> FieldViewport {
        let viewport =
            FieldViewport::fit(Vec2::splat(FIELD as f32), rect).turned(scene.seat == Some(Seat(1)));
        self.0.set(viewport.to_screen(scene.ship(scene.seat.unwrap()).unwrap()));
        viewport
    }

    fn bombs(_: &Toy, _: Seat) -> u32 {
        1
    }
}

struct ShooterHarness {
    ctx: Context,
    screen: Box<dyn GameScreen>,
    ship: Rc<Cell<Pos2>>,
    seat: Seat,
    settings: Settings,
    listening: bool,
    outbox: Outbox,
    now: f64,
    first_view: Option<Incoming>,
}

impl ShooterHarness {
    fn new<const ON_CELLS: bool>(seat: Seat) -> Self {
        let ship = Rc::new(Cell::new(Pos2::ZERO));
        let view = Toy { on_cells: ON_CELLS, ..Toy::with_ships_at([FIELD / 2; 2]) };
        let mut harness = Self {
            ctx: Context::default(),
            screen: screen(Spy::<ON_CELLS>(ship.clone())),
            ship,
            seat,
            settings: Settings::default(),
            listening: true,
            outbox: Outbox::default(),
            now: 0.0,
            first_view: Some(view.snapshot(0)),
        };
        crate::theme::install(&harness.ctx);
        assert_eq!(harness.wait(3), Vec2::ZERO);
        harness.sent();
        harness
    }

    /// Draws a frame. Returns how far the ship is from its start, on screen.
    fn frame(&mut self, events: Vec<Event>) -> Vec2 {
        self.now += 0.0171;
        let mut play = PlayContext {
            now: self.now,
            room: &construct!(Room { phase: Phase::Playing, .. }),
            seat: Some(self.seat),
            replay_speed: None,
            ghost: None,
            second: None,
            result: None,
            settings: &self.settings,
            listening: self.listening,
            touch: true,
            outbox: &mut self.outbox,
            sounds: &mut Vec::new(),
        };
        if let Some(view) = self.first_view.take() {
            self.screen.receive(&view, self.now, &mut play).unwrap();
        }
        let input =
            RawInput { events, time: Some(self.now), screen_rect: Some(WINDOW), ..RawInput::default() };
        self.ctx.run_ui(input, |ui| self.screen.show(ui, WINDOW, &mut play)).textures_delta.clear();
        self.ship.get() - START
    }

    fn wait(&mut self, frames: u32) -> Vec2 {
        (0..frames).fold(Vec2::ZERO, |_, _| self.frame(Vec::new()))
    }

    fn sent(&mut self) -> Vec<Controls> {
        inputs_of(&mut self.outbox).into_iter().map(|(_, controls)| controls).collect()
    }
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn finger(id: u64, phase: TouchPhase, x: f32, y: f32) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos: pos2(x, y), force: None }
}

fn mouse(pressed: bool, x: f32, y: f32) -> Event {
    Event::PointerButton {
        pos: pos2(x, y),
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

#[test]
fn a_tap_within_one_frame_is_one_cell_and_one_shot_also_beside_a_held_key() {
    let mut harness = ShooterHarness::new::<true>(Seat(0));
    assert!(harness.frame(vec![key(Key::ArrowLeft, true), key(Key::ArrowLeft, false)]).x < 0.0);
    assert_eq!(harness.wait(20), vec2(-20.0, 0.0));
    harness.frame(vec![key(Key::W, true)]);
    harness.sent();
    harness.frame(vec![key(Key::Space, true), key(Key::Space, false)]);
    assert_eq!(harness.sent(), [Controls::new(0, -16, true), Controls::new(0, -16, false)]);
}

#[test]
fn bound_keys_move_the_ship_that_way_on_screen_in_either_seat_and_the_later_key_wins() {
    for seat in Seat::all(2) {
        let mut harness = ShooterHarness::new::<false>(seat);
        harness.settings.keys.bind(Action::Right, 0, Key::L).unwrap();
        assert_eq!(harness.frame(vec![key(Key::ArrowRight, true)]), Vec2::ZERO);
        let moved = harness.frame(vec![key(Key::L, true), key(Key::ArrowUp, true)]);
        assert!(moved.x > 0.0 && moved.y < 0.0, "{moved:?}");
        harness.frame(vec![key(Key::ArrowLeft, true)]);
        assert!(harness.wait(10).x < 0.0);
    }
}

#[test]
fn opening_a_dialog_lets_go_of_the_keys() {
    let mut harness = ShooterHarness::new::<false>(Seat(0));
    harness.frame(vec![key(Key::Space, true)]);
    for listening in [false, true] {
        harness.listening = listening;
        harness.wait(2);
    }
    assert_eq!(harness.sent(), [true, false, true].map(|fire| Controls::new(0, 0, fire)));
}

#[test]
fn the_ship_copies_a_drag_from_anywhere_in_either_seat_and_fires_until_the_finger_lifts() {
    for seat in Seat::all(2) {
        let mut harness = ShooterHarness::new::<false>(seat);
        // As on a real screen, the first finger is a mouse as well.
        assert_eq!(
            harness.frame(vec![finger(1, TouchPhase::Start, 30.0, 380.0), mouse(true, 30.0, 380.0)]),
            Vec2::ZERO
        );
        harness.frame(vec![finger(1, TouchPhase::Move, 80.0, 350.0), Event::PointerMoved(pos2(80.0, 350.0))]);
        let path: Vec<Vec2> = (0..40).map(|_| harness.wait(1)).collect();
        assert!(
            (path[39] - vec2(50.0, -30.0)).length() < 0.5 && path.iter().all(|at| at.x < 50.5),
            "{path:?}"
        );
        assert!(harness.sent().iter().all(|controls| controls.fire));
        harness.frame(vec![finger(1, TouchPhase::End, 80.0, 350.0), mouse(false, 80.0, 350.0)]);
        assert_eq!(harness.sent(), [Controls::default()]);
    }
}

#[test]
fn a_dragged_grid_ship_settles_on_the_nearest_cell() {
    let mut harness = ShooterHarness::new::<true>(Seat(0));
    harness.frame(vec![mouse(true, 30.0, 380.0), Event::PointerMoved(pos2(30.0, 380.0))]);
    harness.frame(vec![Event::PointerMoved(pos2(98.0, 375.0))]);
    harness.wait(30);
    assert!((0..30).all(|_| harness.wait(1) == vec2(60.0, 0.0)));
}

#[test]
fn a_drag_past_a_wall_is_forgotten_so_the_ship_turns_back_with_the_finger() {
    let mut harness = ShooterHarness::new::<false>(Seat(0));
    harness.frame(vec![finger(1, TouchPhase::Start, 235.0, 100.0)]);
    harness.frame(vec![finger(1, TouchPhase::Move, 5.0, 100.0)]);
    assert_eq!(harness.wait(60).x, -120.0);
    harness.frame(vec![finger(1, TouchPhase::Move, 25.0, 100.0)]);
    assert!((harness.wait(30).x + 100.0).abs() < 0.5);
}

#[test]
fn a_second_finger_on_the_button_drops_one_bomb_and_does_not_steer() {
    let mut harness = ShooterHarness::new::<false>(Seat(0));
    harness.frame(vec![finger(1, TouchPhase::Start, 30.0, 100.0)]);
    harness.frame(vec![finger(2, TouchPhase::Start, 190.0, 350.0)]);
    harness.frame(vec![finger(2, TouchPhase::Move, 100.0, 300.0), finger(2, TouchPhase::End, 100.0, 300.0)]);
    assert_eq!(harness.wait(5), Vec2::ZERO);
    assert_eq!(harness.sent(), [false, true, false].map(|bomb| Controls::new(0, 0, true).with_bomb(bomb)));
}
