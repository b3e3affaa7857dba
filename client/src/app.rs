//! The whole client as eframe runs it: the router, and the settings, sound and messages around it.

use egui::output::OutputEvent;
use egui::{Align2, Area, Context, Event, FocusDirection, Frame, Id, Key, Order, RichText, Ui, vec2};

use crate::address::Address;
use crate::jukebox::Jukebox;
use crate::language::{Language, tr};
use crate::pads::{self, Feed, Pads};
use crate::platform::{self, Storage};
use crate::probe::Probe;
use crate::router::Router;
use crate::saved::Saved;
use crate::settings::Settings;
use crate::shell::Shell;
use crate::sound::cues;
use crate::{clock, flight, keys, theme};

pub struct App {
    shell: Shell,
    router: Router,
    settings_as_saved: Settings,
    focused: bool,
    system_language: Language,
    jukebox: Option<Jukebox>,
    pads: Feed,
    probe: Option<Probe>,
}

impl App {
    /// Without an address, it goes to the server of the last run.
    pub fn new(ctx: &Context, address: Option<Address>, storage: Storage) -> Self {
        theme::install(ctx);
        ctx.add_plugin(crate::widgets::FocusKeeper::default());
        ctx.add_plugin(crate::right_to_left::RightToLeft);
        let pads = Feed::new(ctx);
        ctx.add_plugin(Pads::new(pads.clone()));
        let saved = Saved(storage);
        let defaults = Settings { reduced_motion: platform::prefers_reduced_motion(), ..Settings::default() };
        let settings = saved.settings(defaults);
        let address =
            address.or_else(|| settings.server.as_ref()?.parse().ok()).unwrap_or_else(Address::local);
        let mut shell = Shell::new(ctx, saved, settings.clone());
        shell.use_server(&address);
        let mut app = Self {
            router: Router::new(&address.route, &shell),
            shell,
            settings_as_saved: settings,
            focused: true,
            system_language: Language::of_system(),
            jukebox: None,
            pads,
            probe: Probe::if_asked_for(ctx),
        };
        app.apply_settings();
        app
    }

    /// Where gamepads are reported.
    pub fn pads(&self) -> &Feed {
        &self.pads
    }

    /// With the system's speaker and gamepads.
    pub(crate) fn with_devices(self) -> Self {
        platform::watch_pads(self.pads.clone());
        Self { jukebox: Some(Jukebox::open()), ..self }
    }

    /// The path and query of the place that is shown.
    pub fn address(&self) -> &str {
        self.router.address()
    }

    fn apply_settings(&mut self) {
        let Shell { ctx, settings, .. } = &self.shell;
        settings.language.unwrap_or(self.system_language).activate();
        let animation_s = if settings.reduced_motion { 0.0 } else { 0.15 };
        if ctx.global_style().animation_time != animation_s {
            ctx.all_styles_mut(|style| style.animation_time = animation_s);
        }
        // Not at every step of a slider.
        if *settings != self.settings_as_saved && !ctx.input(|input| input.pointer.any_down()) {
            let old = std::mem::replace(&mut self.settings_as_saved, settings.clone());
            self.shell.mention_unsaved(self.shell.saved.change_settings(&old, &self.settings_as_saved));
            self.shell.ctx.request_repaint();
        }
    }

    fn notice_focus(&mut self, ctx: &Context) {
        // Of the two fields by this name, only the raw one is kept up in a hidden window.
        let focused = ctx.input(|input| input.raw.focused);
        flight::notice_focus(focused);
        let is_back = !std::mem::replace(&mut self.focused, focused) && focused;
        if is_back {
            self.router.news.mark_stale();
            self.shell.venue.mark_stale();
        }
        // The player may have changed the settings in another tab.
        if is_back && self.shell.settings == self.settings_as_saved {
            self.settings_as_saved = self.shell.saved.settings(self.settings_as_saved.clone());
            self.shell.settings = self.settings_as_saved.clone();
            self.apply_settings();
        }
    }

    fn play_sounds(&mut self) {
        let sounds = std::mem::take(&mut self.shell.sounds);
        self.jukebox.iter_mut().for_each(|jukebox| jukebox.play(&sounds, &self.shell.settings));
    }

    fn notice_input(&mut self, ui: &Ui) {
        let (mut touched, mut clicked, mut typed, mut arrow) = (false, false, false, false);
        ui.input(|input| {
            for event in &input.events {
                keys::learn_layout(event);
                match event {
                    Event::Touch { .. } => touched = true,
                    Event::PointerButton { pressed: true, .. } => clicked = !input.any_touches(),
                    Event::Key { key, pressed: true, repeat: false, modifiers, .. } if !modifiers.alt => {
                        typed = true;
                        arrow |=
                            [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight].contains(key);
                    }
                    _ => {}
                }
            }
        });
        let pads = pads::frame(ui.ctx());
        if pads.plugged_in {
            self.shell.say(tr!("pad-plugged-in"));
        } else if pads.pulled_out {
            self.shell.say(tr!("pad-pulled-out"));
        }
        let used_keys = (typed && !ui.text_edit_focused()) || !pads.presses.is_empty();
        self.shell.touch = touched || (self.shell.touch && !clicked && !used_keys);
        // egui's arrows only move a focus that is somewhere already.
        if arrow && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
        }
    }

    fn show_toast(&mut self, ctx: &Context) {
        let Some((line, said_at)) = &self.shell.toast else { return };
        let left_s = said_at + 2.0 + line.len() as f64 * 0.05 - clock::now();
        if left_s <= 0.0 {
            self.shell.toast = None;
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
        self.shell.finish_download();
        self.router.tick(&mut self.shell);
        self.play_sounds();
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.notice_input(ui);
        platform::tend_window(ui.ctx());
        self.router.show(ui, &mut self.shell);
        self.show_toast(ui.ctx());
        if ui.output(|output| output.events.iter().any(|event| matches!(event, OutputEvent::Clicked(_)))) {
            self.shell.sounds.push(cues::CLICK);
        }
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
