//! Prediction, stamps and the flow of time, for players, spectators and replays.

use heroboard_shared::api::Phase;
use heroboard_shared::construct;
use heroboard_shared::protocol::Rejected;

use super::*;
use crate::flight::Scene;
use crate::flight::net::{Predictor, Situation};
use crate::game::Pong;
use crate::outbox::Outbox;
use crate::paint::scatter;

const ME: Seat = Seat(0);
const RIVAL: Seat = Seat(1);

fn right() -> Controls {
    Controls::new(16, 0, false)
}

struct Client {
    predictor: Predictor<Toy>,
    outbox: Outbox,
    at: Situation,
    view: Toy,
}

impl Client {
    /// A few frames into a match, with both ships at rest at x = 100.
    fn new(seat: Option<Seat>) -> Self {
        let at = Situation { now: 0.0, phase: Phase::Playing, seat, speed: 1.0 };
        let mut client = Self {
            predictor: Predictor::default(),
            outbox: Outbox::default(),
            at,
            view: Toy::with_ships_at([100; 2]),
        };
        client.receive(client.view.snapshot(0));
        client.frame(0.004);
        client.frame(0.05);
        client.sent();
        client
    }

    fn receive(&mut self, incoming: Incoming) {
        self.predictor.receive(&incoming, self.at, &mut self.outbox).unwrap();
    }

    fn receive_view(&mut self, view: Toy, ticks: Tick, acks: u64) {
        self.receive(self.view.diff_to(&view, ticks, acks));
        self.view = view;
    }

    fn frame(&mut self, after_seconds: f64) -> Scene<Toy> {
        self.at.now += after_seconds;
        self.predictor.frame(self.at, &mut self.outbox).unwrap()
    }

    fn x(&mut self, after_seconds: f64) -> f32 {
        self.frame(after_seconds).ship(ME).unwrap()[0]
    }

    fn sent(&mut self) -> Vec<(Tick, Controls)> {
        inputs_of(&mut self.outbox)
    }
}

#[test]
fn a_press_moves_and_fires_in_the_next_frame_and_a_release_never_twitches_back() {
    for (fps, wait) in
        [30.0, 60.0, 144.0, 240.0].into_iter().flat_map(|fps| (0..8).map(move |wait| (fps, wait)))
    {
        let mut client = Client::new(Some(ME));
        (0..wait).for_each(|_| assert_eq!(client.x(1.0 / fps), 100.0));
        client.predictor.hold(Controls::new(16, 0, true));
        let scene = client.frame(1.0 / fps);
        let own = scene.own(ME).unwrap();
        assert!(scene.ship(ME).unwrap()[0] > 100.0 && own.fired && own.shots.len() == 1, "{fps} fps");
        assert!(!client.frame(1.0 / fps).own_ships[0].fired);
        let mut path = vec![client.x(1.0 / fps)];
        client.predictor.hold(Controls::default());
        path.extend((0..10).map(|_| client.x(1.0 / fps)));
        assert!(path.is_sorted(), "{fps} fps: {path:?}");
    }
}

#[test]
fn a_held_key_moves_the_ship_evenly_at_any_frame_rate() {
    for fps in [24.0, 60.0, 75.0, 144.0] {
        let mut client = Client::new(Some(ME));
        client.predictor.hold(right());
        let path: Vec<f32> = (0..20).map(|_| client.x(1.0 / fps)).collect();
        assert!(
            path.windows(2).all(|step| (step[1] - step[0] - 300.0 / fps as f32).abs() < 0.01),
            "{path:?}"
        );
    }
}

#[test]
fn a_wrong_guess_is_let_out_smoothly_and_unanswered_inputs_are_flown_again() {
    let mut client = Client::new(Some(ME));
    client.predictor.hold(right());
    client.frame(0.1);
    client.predictor.hold(Controls::default());
    client.frame(0.1);
    assert_eq!(client.x(0.1), 130.0);
    client.receive_view(Toy::with_ships_at([80, 100]), 3, 1);
    assert_eq!(client.x(0.0), 130.0);
    assert!((120.0..130.0).contains(&client.x(1.0 / 60.0)));
    assert!((client.x(0.9) - 110.0).abs() < 0.01);
}

#[test]
fn wild_keys_make_under_sixty_inputs_a_second_with_rising_stamps_and_the_last_state_gets_through() {
    let mut client = Client::new(Some(ME));
    let mut sent = Vec::new();
    for frame in 0..240_u32 {
        for change in 0..5_u32 {
            let random = |salt: u32| (scatter(frame * 16 + change * 3 + salt) * 32.0) as i32 - 16;
            client.predictor.hold(Controls::new(random(0), random(1), random(2) > 0));
        }
        client.frame(1.0 / 240.0);
        sent.extend(client.sent());
    }
    assert!((40..60).contains(&sent.len()), "{}", sent.len());
    assert!(sent.is_sorted_by(|a, b| a.0 < b.0));
    client.predictor.hold(right());
    (0..6).for_each(|_| drop(client.frame(1.0 / 60.0)));
    assert_eq!(client.sent().last().unwrap().1, right());
}

#[test]
fn held_keys_are_sent_again_after_a_pause_a_new_connection_and_a_rejection() {
    let mut client = Client::new(Some(ME));
    client.predictor.hold(right());
    let tick = client.frame(0.05).tick;
    client.sent();
    client.at.phase = Phase::Paused;
    assert_eq!((client.frame(0.5).tick, client.sent()), (tick, vec![]));
    client.at.phase = Phase::Playing;
    let resends = |client: &mut Client| {
        client.frame(0.05);
        client.sent().into_iter().map(|(_, controls)| controls).collect::<Vec<_>>()
    };
    assert_eq!(resends(&mut client), [right()]);
    assert_eq!(resends(&mut client), []);
    client.receive(Incoming::Reconnected);
    assert_eq!(resends(&mut client), [right()]);
    client.receive(Incoming::Rejected(construct!(Rejected { seq: Some(4), .. })));
    assert_eq!(resends(&mut client), [right()]);
}

#[test]
fn a_hidden_window_lets_go_of_its_keys() {
    let mut client = Client::new(Some(ME));
    client.predictor.hold(right());
    client.frame(0.05);
    client.sent();
    client.at.now += 1.5;
    client.receive_view(client.view.clone(), 90, 2);
    assert_eq!(client.sent(), [(91, Controls::default())]);
}

#[test]
fn a_silent_server_is_flown_ahead_of_for_five_seconds_and_nonsense_pongs_harm_nothing() {
    let mut client = Client::new(Some(ME));
    assert_eq!(client.frame(3600.0).tick, 300.0);
    for tick in [f64::NAN, f64::INFINITY, 1e300, -1e300] {
        client.receive(Incoming::Pong(Pong { sent_at: client.at.now, tick, ms: 0 }));
        assert!((0.0..=300.0).contains(&client.frame(0.1).tick));
    }
}

/// Sends a rival that crosses the field at one pixel a tick, in frames that come 60–100 ms late. Returns what
/// each of the last 100 screen frames shows.
fn watch(client: &mut Client, ticks_a_frame: Tick) -> Vec<Scene<Toy>> {
    let mut frames = 1;
    let scenes = (0..200).map(|_| {
        while f64::from(frames) * 0.05 + 0.06 + 0.04 * f64::from(scatter(frames)) <= client.at.now {
            client.receive_view(
                Toy::with_ships_at([100, 100 + (frames * ticks_a_frame) as i32]),
                ticks_a_frame,
                0,
            );
            frames += 1;
        }
        client.frame(1.0 / 60.0)
    });
    scenes.collect::<Vec<_>>().split_off(100)
}

#[test]
fn the_other_ship_moves_evenly_through_jitter_for_a_player_a_spectator_and_a_fast_replay() {
    for (seat, speed) in [(Some(ME), 1), (None, 1), (None, 4)] {
        let mut client = Client::new(seat);
        client.at.speed = speed.into();
        let scenes = watch(&mut client, 3 * speed);
        for pair in scenes.windows(2) {
            let step = (pair[1].ship(RIVAL).unwrap()[0] - pair[0].ship(RIVAL).unwrap()[0]) / speed as f32;
            assert!((0.95..1.05).contains(&step), "{seat:?} at {speed}×: {step}");
        }
        if seat.is_none() {
            let behind_view = |scene: &Scene<Toy>| scene.tick - f64::from(scene.view_tick);
            assert!(scenes.iter().all(|scene| (0.0..f64::from(3 * speed)).contains(&behind_view(scene))));
            assert_eq!(client.sent(), []);
        }
    }
}

#[test]
fn a_scene_has_a_ship_for_every_seat_however_many() {
    let view = Toy::with_ships_at([10, 20, 30, 40, 50]);
    let mut client = Client::new(Some(Seat(3)));
    client.receive(view.snapshot(3));
    client.frame(1.0);
    client.predictor.hold(right());
    let scene = client.frame(0.05);
    let across: Vec<_> = Seat::all(6).map(|seat| scene.ship(seat).map(|[x, _]| x)).collect();
    assert_eq!([across[0], across[2], across[4], across[5]], [Some(10.0), Some(30.0), Some(50.0), None]);
    assert!(across[3] > Some(40.0), "the own ship is predicted: {across:?}");
}

#[test]
fn a_held_replay_comes_to_rest_and_a_seek_jumps_with_nothing_to_compare() {
    let mut client = Client::new(None);
    assert!(watch(&mut client, 3).iter().any(|scene| scene.previous.is_some()));
    client.at.speed = 0.0;
    client.frame(0.0);
    let rest = client.frame(0.5);
    assert_eq!([rest.tick, client.frame(0.5).tick], [f64::from(rest.view_tick); 2]);
    client.receive(Toy::with_ships_at([7, 7]).snapshot(30));
    let scene = client.frame(0.1);
    assert_eq!((scene.tick, scene.ship(RIVAL), scene.previous), (30.0, Some([7.0, 240.0]), None));
}
