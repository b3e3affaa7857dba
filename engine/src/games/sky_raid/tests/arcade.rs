//! The arcade game: its planes, pick-ups, chain and bosses.

use std::collections::{BTreeMap, BTreeSet};

use heroboard_shared::games::sky_raid::{Chain, Feat, HitBox, Plane, PlaneKind, ShotKind};

use super::*;

impl Run {
    /// With a ship that nothing can hurt, until the test says so.
    fn arcade() -> Self {
        let mut run = Self::new(Mode::Solo, "arcade");
        run.make_safe();
        run
    }

    /// The first plane that fits, once it is well inside the field.
    fn meet(&mut self, fits: impl Fn(&Plane) -> bool) -> u32 {
        let find = |run: &mut Run| {
            let (now, inside) = (run.now(), HitBox::FIELD.grown(-60));
            let mut planes = run.sky().planes.iter();
            planes.find(|(_, plane)| fits(plane) && plane.body.touches(inside, now)).map(|(id, _)| *id)
        };
        self.wait_until(|run| find(run).is_some());
        find(self).unwrap()
    }

    /// Puts a last shot into the plane, from a ship that is `below` pixels under it.
    fn down(&mut self, id: u32, below: i32) {
        let at = self.now() + 1;
        let plane = self.sky().planes.get_mut(&id).unwrap();
        plane.hp = 1;
        let place = plane.body.centre(at);
        self.put_ship(ANN, Point { y: place.y + Point::from_pixels(0, below).y, ..place });
        let mut shot = self.sky().shot(ANN, place, at).unwrap();
        shot.body = Body::new([2, 2], at, place);
        self.sky().shots.insert(0, shot);
        self.wait(1);
        assert!(!self.sky().planes.contains_key(&id));
    }

    fn down_a_scout(&mut self, below: i32) {
        let scout = self.meet(|plane| plane.kind == PlaneKind::Scout);
        self.down(scout, below);
    }

    fn last_award(&mut self) -> (Feat, u32) {
        self.sky().awards.values().last().map(|award| (award.feat, award.points)).unwrap()
    }

    fn graze(&mut self, times: usize) {
        self.ship(ANN).safe_until = 0;
        (0..times).for_each(|_| self.park_bullet(ANN, 20));
        self.wait(2);
        self.sky().bullets.clear();
        self.make_safe();
    }
}

#[test]
fn a_kill_from_close_by_counts_twice() {
    let mut run = Run::arcade();
    run.down_a_scout(400);
    assert_eq!(run.last_award(), (Feat::Kill, 100));
    run.down_a_scout(100);
    assert_eq!((run.last_award(), run.ship(ANN).score), ((Feat::PointBlank, 200), 300));
}

#[test]
fn each_graze_counts_once_and_a_chain_multiplies_points_up_to_eight_times() {
    let mut run = Run::arcade();
    run.graze(12);
    assert_eq!((run.ship(ANN).grazes, run.ship(ANN).score, run.sky().chain.multiplier), (12, 240, 2));
    run.down_a_scout(400);
    assert_eq!((run.last_award(), run.sky().chain.links), ((Feat::Kill, 200), 13));
    run.graze(100);
    assert_eq!(run.sky().chain.multiplier, 8);
}

#[test]
fn a_chain_ends_with_time_with_a_lost_life_and_with_a_bomb() {
    let endings: [fn(&mut Run); 3] = [
        |run| run.wait(run.tuning().arcade.chain_ticks),
        |run| run.hit(ANN),
        |run| run.press(ANN, Controls::default().with_bomb(true)),
    ];
    for end in endings {
        let mut run = Run::arcade();
        run.graze(9);
        end(&mut run);
        run.wait(1);
        assert_eq!(run.sky().chain, Chain::default());
    }
}

#[test]
fn a_chain_outlasts_the_calm_before_a_boss_and_after_it() {
    let mut run = Run::arcade();
    run.wait(run.tuning().arcade.waves_ticks - 5);
    run.graze(3);
    let (boss, links) = (run.meet(|plane| plane.kind.is_boss()), run.0.game.field.sky.ships[0].grazes);
    run.down(boss, 600);
    run.wait(5 * SECOND);
    assert_eq!(u32::from(run.sky().chain.links), links + 1);
}

#[test]
fn only_a_formation_that_is_wiped_out_pays_a_bonus_and_drops_supplies() {
    for spared in [0, 1] {
        let mut run = Run::arcade();
        run.wait(1);
        let formation: Vec<u32> = run.sky().planes.keys().copied().collect();
        for id in &formation[spared..] {
            let body = run.sky().planes[id].body.clone();
            run.meet(|plane| plane.body == body);
            run.down(*id, 400);
        }
        assert_eq!(run.last_award().0 == Feat::Formation, spared == 0);
        let drops: Vec<_> = run.sky().pickups.values().map(|pickup| pickup.kind).collect();
        assert_eq!(drops, [PickupKind::Power][spared..]);
    }
}

#[test]
fn power_adds_a_barrel_up_to_three_and_a_lost_life_takes_one() {
    let mut run = Run::arcade();
    for gun in [ShotKind::Double, ShotKind::Triple, ShotKind::Triple] {
        run.give(ANN, PickupKind::Power);
        assert_eq!(run.ship(ANN).gun.kind, gun);
    }
    assert_eq!(run.last_award(), (Feat::Star, 250), "what is not needed is worth points");
    run.hit(ANN);
    assert_eq!(run.ship(ANN).gun.kind, ShotKind::Double);
}

#[test]
fn a_larger_plane_takes_several_shots_and_fewer_from_more_barrels() {
    for (powers, shots) in [(0, 7), (1, 5), (2, 4)] {
        let mut run = Run::arcade();
        (0..powers).for_each(|_| run.give(ANN, PickupKind::Power));
        let gunship = run.park_plane(run.tuning().arcade.gunship, 256, 650);
        run.hold(ANN, 0, 0, true);
        run.wait_until(|run| !run.sky().planes.contains_key(&gunship));
        assert_eq!(run.0.game.field.crew[0].shots, shots);
    }
}

#[test]
fn a_shield_takes_one_hit_and_saves_the_chain() {
    let mut run = Run::arcade();
    run.give(ANN, PickupKind::Shield);
    run.graze(3);
    run.hit(ANN);
    assert_eq!((run.ship(ANN).lives, run.ship(ANN).shield, run.sky().chain.links), (3, false, 3));
}

#[test]
fn a_bomb_clears_the_sky_once_for_each_press_while_there_are_any() {
    let mut run = Run::arcade();
    let gunship = run.meet(|plane| plane.kind == PlaneKind::Gunship);
    run.wait_until(|run| !run.sky().bullets.is_empty());
    run.press(ANN, Controls::default().with_bomb(true));
    run.wait(1);
    assert!(run.sky().bullets.is_empty() && !run.sky().planes.contains_key(&gunship));
    run.wait(3 * SECOND);
    assert_eq!(run.ship(ANN).bombs, 1);
    run.give(ANN, PickupKind::Bomb);
    for left in [1, 0, 0] {
        for bomb in [false, true] {
            run.press(ANN, Controls::default().with_bomb(bomb));
            run.wait(1);
        }
        assert_eq!(run.ship(ANN).bombs, left);
    }
}

#[test]
fn a_plane_that_falls_takes_its_unfired_bullets_along() {
    let mut run = Run::arcade();
    let gunship = run.meet(|plane| plane.kind == PlaneKind::Gunship);
    let body = run.sky().planes[&gunship].body.clone();
    let loaded = |run: &mut Run| {
        let now = run.now();
        let mut bullets = run.sky().bullets.values().map(|bullet| &bullet.body);
        bullets.any(|own| own.at > now + 1 && own.centre(own.at) == body.centre(own.at))
    };
    run.wait_until(loaded);
    run.down(gunship, 400);
    assert!(!loaded(&mut run));
}

#[test]
fn a_boss_that_falls_pays_for_haste_clears_the_bullets_and_opens_the_next_stage() {
    let mut run = Run::arcade();
    let boss = run.meet(|plane| plane.kind.is_boss());
    run.wait(10 * SECOND);
    assert!(run.sky().bullets.len() > 10);
    run.down(boss, 400);
    assert_eq!((run.last_award(), run.sky().stage), ((Feat::Kill, 10_000 + 29 * 200), 2));
    assert!(run.sky().bullets.is_empty() && run.sky().pickups.len() > 5);
}

#[test]
fn three_bosses_take_turns_about_every_90_seconds_under_rising_pressure() {
    let mut run = Run::arcade().with_bots(Strength::Hard);
    let (mut planes, mut bullets) = (BTreeMap::new(), BTreeMap::new());
    while run.sky().stage < 5 {
        run.make_safe();
        run.frame();
        planes.extend(run.sky().planes.iter().map(|(id, plane)| (*id, plane.clone())));
        bullets.extend(run.sky().bullets.iter().map(|(id, bullet)| (*id, bullet.clone())));
    }
    let bosses: Vec<_> = planes.values().filter(|plane| plane.kind.is_boss()).collect();
    let kinds: Vec<_> = bosses.iter().map(|boss| boss.kind).collect();
    assert_eq!(kinds, [PlaneKind::Fortress, PlaneKind::Manta, PlaneKind::Carrier, PlaneKind::Fortress]);
    let gaps: Vec<_> = bosses.windows(2).map(|pair| (pair[1].body.at - pair[0].body.at) / SECOND).collect();
    assert!(gaps.iter().all(|gap| (75..=112).contains(gap)), "{gaps:?}");
    assert!(bosses[3].max_hp > bosses[0].max_hp);
    assert_eq!(planes.values().map(|plane| plane.kind as u8).collect::<BTreeSet<_>>().len(), 7);
    let fired_in_the_minute_before = |boss: &Plane| {
        bullets
            .values()
            .filter(|bullet| (boss.body.at - 60 * SECOND..boss.body.at).contains(&bullet.body.at))
            .count()
    };
    assert!(fired_in_the_minute_before(bosses[3]) > 2 * fired_in_the_minute_before(bosses[0]));
}

#[test]
fn a_boss_that_is_left_alone_flies_off_and_nothing_piles_up() {
    let mut run = Run::arcade();
    while run.sky().stage < 8 {
        run.wait(SECOND);
        assert!(
            run.now() < 15 * 60 * SECOND && run.sky().planes.len() < 100 && run.sky().bullets.len() < 400
        );
    }
    assert_eq!(run.ship(ANN).score, 0);
}
