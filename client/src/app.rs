//! The whole client as eframe runs it: a stack of screens, of which the top one is drawn.

use std::sync::Arc;

use egui::output::OutputEvent;
use egui::{
    Align2, Area, Context, Event, FocusDirection, Frame, Id, Key, Order, RichText, Ui, UiBuilder, vec2,
};

use crate::address::Route;
use crate::arcade::{Arcade, Move};
use crate::language::Language;
use crate::net::Api;
use crate::platform::{self, Storage};
use crate::probe::Probe;
use crate::saved::Saved;
use crate::screens::Screen;
use crate::settings::Settings;
use crate::sound::{Jukebox, cues};
use crate::{Address, clock, flight, keys, theme};

pub struct App {
    arcade: Arcade,
    /// Each with a number of its own, so that it starts without another's scroll position or focus.
    screens: Vec<(u64, Box<dyn Screen>)>,
    screens_opened: u64,
    settings_as_saved: Settings,
    focused: bool,
    system_language: Language,
    jukebox: Option<Jukebox>,
    probe: Option<Probe>,
}

impl App {
    /// Without an address, it goes to the server of the last run.
    pub fn new(ctx: &Context, address: Option<Address>, storage: Storage) -> Self {
        theme::install(ctx);
        let saved = Saved(storage);
        let defaults = Settings { reduced_motion: platform::prefers_reduced_motion(), ..Settings::default() };
        let settings = saved.settings(defaults);
        let address =
            address.or_else(|| settings.server.as_ref()?.parse().ok()).unwrap_or_else(Address::local);
        let waker = ctx.clone();
        let mut arcade = Arcade {
            ctx: ctx.clone(),
            api: Api::new(Arc::new(move || waker.request_repaint())),
            saved,
            settings: settings.clone(),
            player: Default::default(),
            catalog: Default::default(),
            touch: false,
            went_back: false,
            sounds: Vec::new(),
            toast: None,
            left_room: None,
            moves: Vec::new(),
            download: Default::default(),
        };
        arcade.arrive(address);
        let mut app = Self {
            arcade,
            screens: Vec::new(),
            screens_opened: 0,
            settings_as_saved: settings,
            focused: true,
            system_language: Language::of_system(),
            jukebox: None,
            probe: Probe::if_asked_for(ctx),
        };
        app.make_moves();
        app.apply_settings();
        app
    }

    pub(crate) fn with_sound(self) -> Self {
        Self { jukebox: Some(Jukebox::open()), ..self }
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn say(&mut self, line: &str) {
        self.arcade.say(line);
    }

    /// Where a reload should come back to.
    fn route(&self) -> Route {
        self.screens.iter().rev().find_map(|(_, screen)| screen.route()).unwrap_or(Route::Home)
    }

    fn make_moves(&mut self) {
        // The first screen tells a player who has been signed out, and offers the ways on.
        if self.arcade.api.take_refusal() {
            self.arcade.start_over(self.route());
        }
        for change in std::mem::take(&mut self.arcade.moves) {
            match change {
                Move::Open(screen) => {
                    self.screens_opened += 1;
                    self.screens.push((self.screens_opened, screen));
                }
                Move::Back => self.screens.truncate(self.screens.len().saturating_sub(1).max(1)),
                Move::Keep(count) => self.screens.truncate(count),
            }
            self.arcade.ctx.request_repaint();
        }
    }

    fn apply_settings(&mut self) {
        let Arcade { ctx, settings, .. } = &self.arcade;
        settings.language.unwrap_or(self.system_language).activate();
        let animation_s = if settings.reduced_motion { 0.0 } else { 0.15 };
        if ctx.global_style().animation_time != animation_s {
            ctx.all_styles_mut(|style| style.animation_time = animation_s);
        }
        // Not at every step of a slider.
        if *settings != self.settings_as_saved && !ctx.input(|input| input.pointer.any_down()) {
            let old = std::mem::replace(&mut self.settings_as_saved, settings.clone());
            self.arcade.mention_unsaved(self.arcade.saved.change_settings(&old, &self.settings_as_saved));
            self.arcade.ctx.request_repaint();
        }
    }

    fn notice_focus(&mut self, ctx: &Context) {
        // Of the two fields by this name, only the raw one is kept up in a hidden window.
        let focused = ctx.input(|input| input.raw.focused);
        flight::notice_focus(focused);
        let is_back = !std::mem::replace(&mut self.focused, focused) && focused;
        // The player may have changed the settings in another tab.
        if is_back && self.arcade.settings == self.settings_as_saved {
            self.settings_as_saved = self.arcade.saved.settings(self.settings_as_saved.clone());
            self.arcade.settings = self.settings_as_saved.clone();
            self.apply_settings();
        }
    }

    fn play_sounds(&mut self) {
        let sounds = std::mem::take(&mut self.arcade.sounds);
        self.jukebox.iter_mut().for_each(|jukebox| jukebox.play(&sounds, &self.arcade.settings));
    }

    fn notice_input(&mut self, ui: &Ui) {
        let (mut touched, mut clicked, mut typed, mut arrow) = (false, false, false, false);
        ui.input(|input| {
            for event in &input.events {
                keys::learn_layout(event);
                match event {
                    Event::Touch { .. } => touched = true,
                    Event::PointerButton { pressed: true, .. } => clicked = !input.any_touches(),
                    Event::Key { key, pressed: true, repeat: false, .. } => {
                        typed = true;
                        arrow |=
                            [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight].contains(key);
                    }
                    _ => {}
                }
            }
        });
        let used_keys = typed && !ui.text_edit_focused();
        self.arcade.touch = touched || (self.arcade.touch && !clicked && !used_keys);
        // egui's arrows only move a focus that is somewhere already.
        if arrow && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
        }
    }

    fn show_toast(&mut self, ctx: &Context) {
        let Some((line, said_at)) = &self.arcade.toast else { return };
        let left_s = said_at + 2.0 + line.len() as f64 * 0.05 - clock::now();
        if left_s <= 0.0 {
            self.arcade.toast = None;
            return;
        }
        ctx.request_repaint_after_secs(left_s as f32);
        let area = Area::new(Id::unique(("toast", line))).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_TOP, vec2(0.0, 62.0)).show(ctx, |ui| {
            Frame::new().fill(theme::TEXT).corner_radius(10.0).inner_margin(vec2(16.0, 10.0)).show(
                ui,
                |ui| {
                    ui.set_max_width((ctx.content_rect().width() - 60.0).min(520.0));
                    ui.label(RichText::new(line).color(theme::NIGHT));
                },
            );
        });
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.notice_focus(ctx);
        self.arcade.finish_download();
        for (depth, (_, screen)) in self.screens.iter_mut().enumerate() {
            screen.tick(&mut self.arcade, depth);
        }
        self.make_moves();
        self.play_sounds();
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.notice_input(ui);
        self.arcade.went_back = platform::tend_window(ui.ctx(), &self.route().path(), self.screens.len() > 1);
        if let Some((number, screen)) = self.screens.last_mut() {
            let mut ui = ui.new_child(UiBuilder::new().scope_id(Id::unique(("screen", *number))));
            screen.show(&mut ui, &mut self.arcade);
        }
        self.show_toast(ui.ctx());
        if ui.output(|output| output.events.iter().any(|event| matches!(event, OutputEvent::Clicked(_)))) {
            self.arcade.sounds.push(cues::CLICK);
        }
        self.make_moves();
        self.apply_settings();
        self.play_sounds();
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut egui::FullOutput) {
        self.probe.iter().for_each(|probe| probe.report(ctx, output));
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        theme::NIGHT.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
