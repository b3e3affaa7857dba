//! For tests: a puzzle's screen with no window, and a server that answers only when it is told to.

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use heroboard_shared::api::{Phase, Room};
use heroboard_shared::protocol::Snapshot;
use heroboard_shared::wire::{Frame, Update};
use heroboard_shared::{Seat, construct};
use serde_json::{Value, json};

use crate::game::{Game, GameScreen, Incoming, PlayContext};
use crate::outbox::Outbox;
use crate::settings::Settings;
use crate::theme;

pub(crate) const DESKTOP: Vec2 = Vec2::new(1280.0, 744.0);
pub(crate) const PHONE: Vec2 = Vec2::new(390.0, 788.0);

pub(crate) struct PuzzleHarness(Harness<'static, Seated>);

pub(crate) struct Seated {
    screen: Box<dyn GameScreen>,
    room: Room,
    outbox: Outbox,
    pub(crate) settings: Settings,
    pub(crate) seat: Option<Seat>,
    pub(crate) touch: bool,
    /// The text in a focused field beside the board, as when a record is signed.
    pub(crate) typed: Option<String>,
    pub(crate) now: f64,
}

impl Seated {
    fn with_play(&mut self, act: impl FnOnce(&mut dyn GameScreen, &mut PlayContext)) {
        let mut play = PlayContext {
            now: self.now,
            room: &self.room,
            seat: self.seat,
            replay_speed: None,
            ghost: None,
            second: None,
            result: None,
            settings: &self.settings,
            listening: true,
            touch: self.touch,
            outbox: &mut self.outbox,
            sounds: &mut Vec::new(),
        };
        act(self.screen.as_mut(), &mut play);
    }
}

impl PuzzleHarness {
    pub(crate) fn new(game: &Game, size: Vec2, view: Value) -> Self {
        let room = construct!(Room { phase: Phase::Playing, .. });
        let seated = Seated {
            screen: (game.screen)(&room),
            room,
            outbox: Outbox::default(),
            settings: Settings::default(),
            seat: Some(Seat(0)),
            touch: size == PHONE,
            typed: None,
            now: 0.0,
        };
        let show = move |ui: &mut egui::Ui, seated: &mut Seated| {
            ui.set_clip_rect(Rect::from_min_size(Pos2::ZERO, size));
            if let Some(text) = &mut seated.typed {
                ui.text_edit_singleline(text).request_focus();
            }
            seated.with_play(|screen, play| screen.show(ui, ui.clip_rect(), play));
        };
        let builder = Harness::builder().with_size(size).with_context_setup(theme::install);
        let mut harness = Self(builder.build_ui_state(show, seated));
        harness.answer(0, view);
        harness
    }

    pub(crate) fn seated(&mut self) -> &mut Seated {
        self.0.state_mut()
    }

    /// A new screen with the same settings, which has seen no finger yet: as after a reload.
    pub(crate) fn reopen(&mut self, game: &Game, view: Value) {
        let seated = self.seated();
        (seated.screen, seated.touch) = ((game.screen)(&seated.room), false);
        self.answer(0, view);
    }

    /// Puts fingers down together, rests them for `rest_s`, moves each by its step, and lifts them one by one.
    pub(crate) fn pinch(&mut self, fingers: [(Pos2, Vec2); 2], rest_s: f64) {
        let each = |phase, share: f32| {
            [0, 1].map(|id| finger(id as u64, phase, fingers[id].0 + fingers[id].1 * share))
        };
        self.frame(
            [mouse(fingers[0].0, PointerButton::Primary, true)]
                .into_iter()
                .chain(each(TouchPhase::Start, 0.0)),
        );
        self.seated().now += rest_s;
        self.frame([]);
        self.frame(each(TouchPhase::Move, 1.0));
        let [first, second] = each(TouchPhase::End, 1.0);
        self.frame([mouse(fingers[0].0, PointerButton::Primary, false), first]);
        self.frame([second]);
    }

    /// A tap that is spread over frames, as a button needs it.
    pub(crate) fn tap_slowly(&mut self, at: Pos2) {
        tap(at).chunks(2).for_each(|events| self.frame(events.to_vec()));
        self.frame([]);
    }

    /// The server sends a view. What all puzzles share may be left out of it.
    pub(crate) fn answer(&mut self, ack: u64, fields: Value) {
        let mut view = json!({"status": "playing", "clock": {"started_at": 0, "penalty_ms": 0}});
        view.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let incoming = Incoming::Update(Update::Snapshot(construct!(Snapshot { ack, view, .. })));
        self.seated().with_play(|screen, play| screen.receive(&incoming, play.now, play).unwrap());
        self.frame([]);
    }

    /// One frame, with all these events in it.
    pub(crate) fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.0.step();
    }

    /// The messages since the last call, apart from pings. Of an input, only the input itself.
    pub(crate) fn sent(&mut self) -> Vec<Value> {
        let messages = self.seated().outbox.take().into_iter().map(|frame| match frame {
            Frame::Text(text) => serde_json::from_str::<Value>(&text).unwrap(),
            Frame::Binary(_) => panic!("the harness speaks JSON"),
        });
        let messages = messages.filter(|message| message["type"] != "ping");
        messages.map(|message| message.get("input").unwrap_or(&message).clone()).collect()
    }

    pub(crate) fn rect(&self, name: &str) -> Rect {
        self.0.get_by_label(name).rect()
    }

    /// None if nothing of that name is on screen.
    pub(crate) fn value(&self, name: &str) -> Option<String> {
        self.0.query_by_label(name)?.value()
    }

    /// The middle of a cell, on a board of square cells with this many columns.
    pub(crate) fn cell(&self, columns: u8, [x, y]: [u8; 2]) -> Pos2 {
        let (board, at) = (self.rect("board"), Vec2::new(x.into(), y.into()) + Vec2::splat(0.5));
        if self.value("turned").is_some() {
            board.min + at.yx() * board.height() / f32::from(columns)
        } else {
            board.min + at * board.width() / f32::from(columns)
        }
    }

    /// Seconds until the screen wants its next frame.
    pub(crate) fn next_frame_in(&self) -> f32 {
        self.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay.as_secs_f32()
    }
}

pub(crate) fn mouse(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub(crate) fn click(pos: Pos2, button: PointerButton) -> [Event; 2] {
    [true, false].map(|pressed| mouse(pos, button, pressed))
}

pub(crate) fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }
}

/// With the mouse click that comes with it.
pub(crate) fn tap(pos: Pos2) -> [Event; 4] {
    let [down, up] = click(pos, PointerButton::Primary);
    [down, finger(1, TouchPhase::Start, pos), up, finger(1, TouchPhase::End, pos)]
}

pub(crate) fn key(key: egui::Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    })
}
