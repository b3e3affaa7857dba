//! The screen of any shooter: it joins the network, the keys, the gamepads and the finger to the game's painter.

use egui::{Align2, Rect, Stroke, Ui, Vec2, vec2};
use heroboard_shared::api::Phase;
use heroboard_shared::diff::BadFrame;
use heroboard_shared::shooter::{Controls, Flight};
use heroboard_shared::{Seat, Tick};

use super::attention::Attention;
use super::drag::Drag;
use super::net::Situation;
use super::pilot::{PadOwners, Pilot, steers, together};
use super::{FieldViewport, Scene, Steering, gap};
use crate::game::{GameScreen, Incoming, PlayContext};
use crate::keys::Keys;
use crate::language::tr;
use crate::pads::{self, Pad};
use crate::{paint, theme, widgets};

const BOMB_BUTTON_SIZE: f32 = 76.0;

/// What is a shooter's own.
pub trait Shooter: 'static {
    type View: Flight;

    const STEERING: Steering;

    /// Paints the fields and the HUD over `rect`, and plays their sounds. Returns the field that the player flies
    /// on, or any for a spectator. Frames keep coming while ticks run.
    fn paint(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Scene<Self::View>,
        play: &mut PlayContext,
    ) -> FieldViewport;

    /// A solo run's points, to set against a ghost's.
    fn score(_view: &Self::View) -> u32 {
        0
    }

    /// A touch screen has a bomb button while this is above 0.
    fn bombs(_view: &Self::View, _seat: Seat) -> u32 {
        0
    }

    /// Whether the view is of somebody else's field, so that the player sees it as a spectator would.
    fn only_watches(_view: &Self::View, _seat: Seat) -> bool {
        false
    }

    /// Where the last frame had buttons of the painter's own. No drag begins there.
    fn buttons(&self) -> Option<Rect> {
        None
    }
}

/// The screen for one match, drawn by `painter`.
pub fn screen<S: Shooter>(painter: S) -> Box<dyn GameScreen> {
    Box::new(FlightScreen {
        painter,
        first: Pilot::default(),
        second: Pilot::default(),
        pad_owners: PadOwners::default(),
        drag: Drag::default(),
        attention: Attention::default(),
        last: None,
    })
}

struct FlightScreen<S: Shooter> {
    painter: S,
    first: Pilot<S::View>,
    /// Idle unless two play at this device.
    second: Pilot<S::View>,
    pad_owners: PadOwners,
    drag: Drag,
    attention: Attention,
    /// What the player is looking at as they act.
    last: Option<(Scene<S::View>, FieldViewport)>,
}

impl<S: Shooter> GameScreen for FlightScreen<S> {
    fn receive(&mut self, incoming: &Incoming, at: f64, play: &mut PlayContext) -> Result<(), BadFrame> {
        if *incoming == Incoming::Reconnected {
            // A request for a pause may have gone down with the old connection.
            self.attention = Attention::default();
        }
        self.attention.check(play.room, play.seat, play.outbox);
        self.first.predictor.receive(incoming, self.situation(play, at), play.outbox)
    }

    fn receive_for_second(
        &mut self,
        incoming: &Incoming,
        at: f64,
        play: &mut PlayContext,
    ) -> Result<(), BadFrame> {
        let first = self.situation(play, at);
        let Some((seat, outbox)) = &mut play.second else { return Ok(()) };
        self.second.predictor.receive(incoming, Situation { seat: Some(*seat), ..first }, outbox)
    }

    fn show(&mut self, ui: &mut Ui, rect: Rect, play: &mut PlayContext) {
        let strip_height = if play.room.ghost.is_some() { gap::HEIGHT } else { 0.0 };
        let (strip, rect) = rect.split_top_bottom_at_y(rect.top() + strip_height);
        self.attention.check(play.room, play.seat, play.outbox);
        self.read_controls(ui, rect, play);
        let Some(scene) = self.scene(play) else { return };
        let viewport = self.painter.paint(ui, rect, &scene, play);
        if let Some([x, y]) = play.second.as_ref().and_then(|(seat, _)| scene.ship(*seat)) {
            widgets::describe(ui, viewport.rect, "second ship", || format!("x {x:.0} y {y:.0}"));
        }
        if play.room.ghost.is_some() {
            // Once the run is over, it is measured against all of the ghost's.
            let tick = if play.result.is_some() { Tick::MAX } else { scene.view_tick };
            gap::paint(ui, strip, play.ghost, (tick, S::score(&scene.view)));
        }
        if let Some((button, bombs)) = Self::bomb_button(&scene, rect, play) {
            paint_bomb_button(ui, button, bombs);
        }
        let running =
            matches!(play.room.phase, Phase::Playing | Phase::Countdown) && play.replay_speed != Some(0.0);
        if running || self.last.as_ref().is_none_or(|(last, _)| scene.has_moved_since(last)) {
            ui.ctx().request_repaint();
        }
        self.last = Some((scene, viewport));
    }
}

impl<S: Shooter> FlightScreen<S> {
    fn situation(&self, play: &PlayContext, now: f64) -> Situation {
        let watches =
            |seat| self.first.predictor.newest_view().is_some_and(|view| S::only_watches(view, seat));
        let seat = play.seat.filter(|seat| !watches(*seat));
        Situation { now, phase: play.room.phase, seat, speed: play.replay_speed.unwrap_or(1.0) }
    }

    fn scene(&mut self, play: &mut PlayContext) -> Option<Scene<S::View>> {
        let situation = self.situation(play, play.now);
        let mut scene = self.first.predictor.frame(situation, play.outbox)?;
        if let Some((seat, outbox)) = &mut play.second
            && let Some(second) =
                self.second.predictor.frame(Situation { seat: Some(*seat), ..situation }, outbox)
        {
            scene.share_with(second);
        }
        Some(scene)
    }

    fn read_controls(&mut self, ui: &Ui, rect: Rect, play: &PlayContext) {
        let Some((scene, viewport)) = self.last.as_ref().filter(|_| play.in_control()) else {
            self.drag = Drag::default();
            self.first.predictor.hold(Controls::default());
            return self.second.predictor.hold(Controls::default());
        };
        let bomb_button = Self::bomb_button(scene, rect, play).map(|(button, _)| button);
        let buttons = self.painter.buttons();
        let is_free = |pos| rect.contains(pos) && !buttons.is_some_and(|buttons| buttons.contains(pos));
        let (pads, field) = (pads::frame(ui.ctx()), (S::STEERING, viewport.sign()));
        let (states, frame_seconds) = ui.input(|input| {
            self.drag.read(input, *viewport, bomb_button, is_free);
            if play.second.is_none() {
                let any = |_: &Pad| true;
                return (self.first.read((input, &play.settings.keys), (&pads, any), field), input.stable_dt);
            }
            let (keys, owned) = (Keys::of_pair(), self.pad_owners.review(pads.present()));
            let read = |pilot: &mut Pilot<S::View>, hand: usize| {
                pilot.read((input, &keys[hand]), (&pads, |pad: &Pad| Some(pad.id) == owned[hand]), field)
            };
            read(&mut self.second, 1).into_iter().for_each(|controls| self.second.predictor.hold(controls));
            (read(&mut self.first, 0), input.stable_dt)
        });
        let dragged = self.drag.controls(scene, S::STEERING, frame_seconds);
        for controls in states {
            if steers(controls) {
                self.drag.forget_goal();
            }
            self.first.predictor.hold(together(controls, dragged));
        }
    }

    /// Where it is, and how many bombs are left.
    fn bomb_button(scene: &Scene<S::View>, rect: Rect, play: &PlayContext) -> Option<(Rect, u32)> {
        let bombs = S::bombs(&scene.view, play.seat.filter(|_| play.touch && play.in_control())?);
        let button =
            Align2::RIGHT_BOTTOM.align_size_within_rect(Vec2::splat(BOMB_BUTTON_SIZE), rect.shrink(12.0));
        (bombs > 0).then_some((button, bombs))
    }
}

fn paint_bomb_button(ui: &Ui, button: Rect, bombs: u32) {
    let (painter, centre, label) = (ui.painter(), button.center(), tr!("shooter-bomb"));
    painter.circle(
        centre,
        button.width() / 2.0,
        theme::NIGHT.gamma_multiply(0.55),
        Stroke::new(2.5, theme::GOLD),
    );
    painter.text(centre - vec2(0.0, 9.0), Align2::CENTER_CENTER, bombs, theme::heavy(26.0), theme::GOLD);
    let below = (centre + vec2(0.0, 16.0), Align2::CENTER_CENTER);
    paint::text_within(painter, below, label, theme::heavy(13.0), theme::TEXT, button.width() * 0.8);
    widgets::describe(ui, button, label, || bombs.to_string());
}
