//! How long it takes to build a frame: layout, painting and tessellation, without the GPU.
//!
//! Hard bots play every game, mode and level through the real rules, and each game's screen draws what seat 0 sees,
//! at 1280×800 and two pixels a point. A scene is a match's 60 frames in a row with the most vertices.
//! A party has 32 seats, and is also drawn as a spectator who is shown the boards sees it.

use std::error::Error;
use std::time::{Duration, Instant};

use egui::{Context, Pos2, RawInput, Rect, ViewportId, vec2};
use heroboard_client::game::{GameScreen, Incoming, Pace, PlayContext, Pong};
use heroboard_client::games;
use heroboard_client::outbox::Outbox;
use heroboard_client::settings::Settings;
use heroboard_client::theme;
use heroboard_engine::{Seed, Setup, Viewer};
use heroboard_shared::api::{Mode, Phase, Player, Room, SeatInfo, Strength};
use heroboard_shared::protocol::Encoding;
use heroboard_shared::shooter::TICKS_PER_FRAME;
use heroboard_shared::wire::{Position, Update, snapshot_frame};
use heroboard_shared::{Seat, construct};

const SCENE_FRAMES: usize = 60;
/// Long enough to meet a boss.
const MOST_FRAMES: u32 = 150 * 60;
/// A puzzle is drawn once for so many milliseconds of play.
const PUZZLE_STEP_MS: u32 = 250;
const BUDGET: Duration = Duration::from_nanos(1_000_000_000 / 60 / 4);

struct Sample {
    vertices: usize,
    took: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:<36} {:>9} {:>10} {:>16}", "busiest scene of", "vertices", "median µs", "of a 60 Hz frame");
    let mut slowest = Duration::ZERO;
    let viewers = |setup: Setup| {
        let spectator = (setup.mode() == Mode::Party).then_some(Viewer::Spectator);
        [Viewer::Seat(Seat(0))].into_iter().chain(spectator).map(move |viewer| (setup.clone(), viewer))
    };
    for (setup, viewer) in Setup::all().flat_map(viewers) {
        let samples = play(&setup, viewer)?;
        let vertices =
            |scene: &[Sample]| scene.iter().map(|sample| sample.vertices).sum::<usize>() / scene.len();
        let scenes = samples.windows(SCENE_FRAMES.min(samples.len()).max(1));
        let scene = scenes.max_by_key(|scene| vertices(scene)).ok_or("a match drew no frame")?;
        let mut times: Vec<Duration> = scene.iter().map(|sample| sample.took).collect();
        times.sort();
        let median = times[times.len() / 2];
        let watched = if viewer == Viewer::Spectator { ", watched" } else { "" };
        let name = format!("{} {} {}{watched}", setup.info().id, setup.mode(), setup.level());
        let percent = median.as_secs_f64() * 60.0 * 100.0;
        println!("{name:<36} {:>9} {:>10} {percent:>15.1}%", vertices(scene), median.as_micros());
        slowest = slowest.max(median);
    }
    if slowest < BUDGET { Ok(()) } else { Err("a scene takes a quarter of a frame or more".into()) }
}

fn play(setup: &Setup, viewer: Viewer) -> Result<Vec<Sample>, Box<dyn Error>> {
    let game = games::find(setup.info().id).ok_or("the client lacks a game")?;
    let setup = &setup.clone().with_seats(*setup.seat_range().end())?;
    let mut rules = setup.deal(Seed::from(1))?.start()?;
    Seat::all(setup.seats()).for_each(|seat| rules.seat_bot(seat, Strength::Hard));
    rules.show_boards();
    let taken = |seat: Seat| {
        let player = construct!(Player { name: format!("Swift Otter {}", seat.0), .. });
        construct!(SeatInfo { player: Some(player), .. })
    };
    let room = construct!(Room {
        game: game.id.to_owned(),
        mode: setup.mode(),
        level: setup.level().to_owned(),
        phase: Phase::Playing,
        seats: Seat::all(setup.seats()).map(taken).collect(),
        ..
    });
    let (mut screen, settings, ctx) = ((game.screen)(&room), Settings::default(), Context::default());
    theme::install(&ctx);

    let mut samples = Vec::new();
    for frame in 0..MOST_FRAMES {
        let (time, now) = match game.pace {
            Pace::Shooter => (frame, f64::from(frame) / 60.0),
            Pace::Puzzle => (frame * PUZZLE_STEP_MS, f64::from(frame * PUZZLE_STEP_MS) / 1000.0),
        };
        let mut arrived = Vec::new();
        if game.pace == Pace::Puzzle || frame % TICKS_PER_FRAME == 0 {
            rules.advance_to(time);
            rules.publish();
            if rules.verdict().is_some() {
                break;
            }
            let position = Position { tick: rules.published_tick(), ack: 0 };
            let view = rules.snapshot(viewer, Encoding::Binary);
            let update = if frame == 0 {
                snapshot_frame(Encoding::Binary, position, &view)
            } else {
                let before = Position { tick: position.tick.saturating_sub(TICKS_PER_FRAME), ack: 0 };
                let diff = rules.diff(viewer, Encoding::Binary);
                heroboard_shared::wire::diff_frame(Encoding::Binary, before, position, diff)
            };
            arrived.push(Incoming::Update(Update::Binary(update)));
            arrived.push(Incoming::Pong(Pong {
                sent_at: now,
                tick: position.tick.into(),
                ms: (now * 1000.0) as u64,
            }));
            rules.run_bots();
        }
        let mut play = PlayContext {
            now,
            room: &room,
            seat: (viewer != Viewer::Spectator).then_some(Seat(0)),
            replay_speed: None,
            ghost: None,
            second: None,
            result: None,
            settings: &settings,
            listening: true,
            touch: false,
            outbox: &mut Outbox::default(),
            sounds: &mut Vec::new(),
        };
        samples.push(build_frame(&ctx, screen.as_mut(), &arrived, &mut play)?);
    }
    Ok(samples)
}

fn build_frame(
    ctx: &Context,
    screen: &mut dyn GameScreen,
    arrived: &[Incoming],
    play: &mut PlayContext,
) -> Result<Sample, Box<dyn Error>> {
    let window = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0));
    let mut input = RawInput { screen_rect: Some(window), time: Some(play.now), ..RawInput::default() };
    input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(2.0);
    let start = Instant::now();
    for incoming in arrived {
        screen.receive(incoming, play.now, play)?;
    }
    let mut output = ctx.run_ui(input, |ui| screen.show(ui, window, play));
    let meshes = ctx.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
    let took = start.elapsed();
    output.drop_without_applying_deltas();
    let vertices = meshes.iter().map(|clipped| match &clipped.primitive {
        egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
        _ => 0,
    });
    Ok(Sample { vertices: vertices.sum(), took })
}
