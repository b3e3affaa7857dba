//! What play over a network rests on: fair warning, exact trajectories and small frames.

use std::collections::{BTreeMap, VecDeque};

use heroboard_shared::protocol::Encoding;
use heroboard_shared::shooter::{Flight, WARNING_TICKS};

use super::*;
use crate::game::Viewer;
use crate::rng::Rng;

const FRAMES_PER_SECOND: usize = (SECOND / TICKS_PER_FRAME) as usize;

impl Run {
    /// The payload of the last frame, with its two bytes of header.
    fn frame_bytes(&mut self) -> usize {
        2 + self.0.diff(Viewer::Spectator, Encoding::Binary).len()
    }

    /// Each ship holds fire, and four times a second picks one of the eight directions, or else left or right.
    fn weave(&mut self, rng: &mut Rng, is_level: bool) {
        if self.now().is_multiple_of(SECOND / 4) {
            for seat in Seat::all(self.0.setup().seats()) {
                let way = if is_level { 3 + 2 * rng.range(0..=1) } else { (5 + rng.range(0..=7)) % 9 };
                self.hold(seat, way % 3 - 1, way / 3 - 1, true);
            }
        }
        self.frame();
    }
}

#[test]
fn every_plane_and_bullet_is_sent_30_ticks_before_it_sets_out_and_never_changes_course_unannounced() {
    for (mode, level) in [(Mode::Coop, "arcade"), (Mode::Solo, "classic"), (Mode::Versus, "normal")] {
        let mut run = Run::new(mode, level).with_bots(Strength::Easy);
        let mut known = BTreeMap::new();
        while run.now() < 340 * SECOND && !run.is_over() {
            let now = run.now();
            let sky = run.sky();
            let planes = sky.planes.iter().map(|(id, plane)| (("plane", *id), &plane.body));
            for (id, body) in planes.chain(sky.bullets.iter().map(|(id, it)| (("bullet", *id), &it.body))) {
                let first_seen = known.entry(id).or_insert_with(|| {
                    // The first classic wave is in the first snapshot, far from where a ship can be by then.
                    let is_out_of_reach = now == 0 && body.centre(WARNING_TICKS).pixels()[1] < 100.0;
                    assert!(is_out_of_reach || body.at >= now + WARNING_TICKS, "{level}: {id:?} on {now}");
                    body.clone()
                });
                assert_eq!(first_seen, body, "{level}: {id:?}");
            }
            sky.ships.iter_mut().for_each(|ship| ship.lives = 3);
            run.frame();
        }
        assert!(known.len() > 50, "{level}");
    }
}

#[test]
fn a_view_30_ticks_old_foretells_every_hit_and_the_newest_view_foretells_no_other() {
    for (mode, level) in [(Mode::Solo, "arcade"), (Mode::Solo, "classic"), (Mode::Versus, "normal")] {
        let (mut hits, mut rng) = (0, Rng::seeded(4));
        let mut run = Run::new(mode, level);
        let mut views = VecDeque::from([run.sky().clone()]);
        let mut keys = Controls::default();
        while run.now() < 200 * SECOND && !run.is_over() {
            if run.now().is_multiple_of(15) {
                keys = Controls::new(rng.range(-16..=16), rng.range(-16..=16), false);
                run.press(ANN, keys);
                if mode == Mode::Versus {
                    let across = (run.place(ANN)[0] - run.place(BO)[0]) as i32 / 5;
                    run.press(BO, Controls::new(across, 16, true));
                }
            }
            (run.ship(ANN).lives, run.ship(ANN).shield) = (3, false);
            let (before, tick) = (run.sky().clone(), run.now() + 1);
            let from = before.craft(ANN).unwrap();
            let mut to = from;
            before.fly(ANN, &mut to, keys, tick);
            run.wait(1);
            if run.sky().round == before.round {
                assert_eq!(run.sky().craft(ANN), Some(to));
            }
            let was_hit = run.sky().was_hit(&before, ANN);
            assert_eq!(was_hit, before.collides(ANN, &from, &to, tick) && tick >= before.ships[0].safe_until);
            assert!(!was_hit || views[0].collides(ANN, &from, &to, tick), "{level}: tick {tick}");
            hits += u32::from(was_hit);
            if tick.is_multiple_of(TICKS_PER_FRAME) {
                views.push_back(run.sky().clone());
                views.drain(..views.len().saturating_sub((WARNING_TICKS / TICKS_PER_FRAME) as usize));
            }
        }
        assert!(hits >= 10, "{level}: {hits} hits");
    }
}

#[test]
fn classic_coop_takes_at_most_500_bytes_a_second() {
    let mut rates = Vec::new();
    for seed in 0..20 {
        let (mut run, mut rng) = (Run::seeded(Mode::Coop, "classic", seed), Rng::seeded(seed));
        let mut bytes = 0;
        while run.sky().ships.iter().all(|ship| ship.lives > 0) {
            run.weave(&mut rng, seed % 2 == 0);
            bytes += run.frame_bytes();
        }
        rates.push(bytes as Tick * SECOND / run.now());
    }
    rates.sort_unstable();
    println!("classic co-op, bytes a second: median {}, most {}", rates[10], rates[19]);
    assert!(rates[19] <= 500, "{rates:?}");
}

#[test]
fn each_boss_fight_takes_at_most_1500_bytes_a_second() {
    let (mut run, mut rng) = (Run::new(Mode::Coop, "arcade"), Rng::seeded(5));
    let mut fights = BTreeMap::<u8, Vec<usize>>::new();
    for seat in [ANN, BO, ANN, BO] {
        run.give(seat, PickupKind::Power);
    }
    run.wait(2);
    while run.sky().stage <= 6 {
        run.make_safe();
        run.weave(&mut rng, false);
        if run.sky().planes.values().any(|plane| plane.kind.is_boss()) {
            fights.entry(run.sky().stage).or_default().push(run.frame_bytes());
        }
    }
    let rate = |frames: &[usize]| frames.iter().sum::<usize>() * FRAMES_PER_SECOND / frames.len();
    let means: Vec<_> = fights.values().map(|frames| rate(frames)).collect();
    let peak =
        fights.values().flat_map(|frames| frames.windows(5 * FRAMES_PER_SECOND)).map(rate).max().unwrap();
    println!("co-op boss fights, bytes a second: {means:?}; busiest five seconds {peak}");
    assert!(means.len() == 6 && peak <= 1500);
}
