//! The settings page.

use egui::{Event, FocusDirection, Id, Key, Ui};

use super::parts::page;
use super::parts::server_form::server_form;
use super::screen::Screen;
use crate::keys::{Action, Keys, key_name};
use crate::language::{Language, tr};
use crate::pads;
use crate::platform;
use crate::route::Route;
use crate::shell::Shell;
use crate::sound::cues;
use crate::widgets::{self, Button};

#[derive(Default)]
pub(super) struct Preferences {
    /// The action and the slot that the next key goes to, and their button.
    rebinding: Option<(Action, usize, Id)>,
    other_server: String,
}

impl Preferences {
    fn general(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let settings = &mut shell.settings;
        widgets::section(ui, tr!("settings-language"));
        let offered = Language::offered().map(|language| (Some(language), language.name()));
        let languages: Vec<_> =
            [(None, tr!("settings-language-of-system"))].into_iter().chain(offered).collect();
        widgets::segmented(ui, &mut settings.language, &languages);

        widgets::section(ui, &tr!("settings-volume-heading", percent = settings.volume));
        let mut volume = settings.volume.into();
        let slider = widgets::slider(ui, tr!("settings-volume"), &mut volume, 0..=100, 5);
        settings.volume = volume as u8;
        if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
            shell.sounds.push(cues::COUNT);
        }
        widgets::toggle(ui, tr!("settings-mute"), &mut settings.muted);

        widgets::section(ui, tr!("settings-play"));
        if let Some(mut is_full) = platform::is_full_screen(ui.ctx()) {
            let was_full = is_full;
            widgets::toggle(ui, tr!("settings-full-screen"), &mut is_full);
            if is_full != was_full {
                platform::set_full_screen(ui.ctx(), is_full);
            }
        }
        widgets::toggle(ui, tr!("settings-reduce-motion"), &mut settings.reduced_motion);
        widgets::toggle(ui, tr!("settings-question-marks"), &mut settings.question_marks);
        widgets::toggle(ui, tr!("emote-mute"), &mut settings.emotes_muted);

        if !platform::IS_BROWSER {
            widgets::section(ui, tr!("settings-server"));
            widgets::paragraph(ui, &shell.api.server);
            server_form(ui, shell, &mut self.other_server);
        }
        widgets::section(ui, tr!("settings-about"));
        if ui.add(Button::new(tr!("about-title")).wide()).clicked() {
            shell.open(Route::About);
        }
        let version = env!("CARGO_PKG_VERSION");
        widgets::caption(ui, &tr!("settings-credits", version));
    }

    fn keys(&mut self, ui: &mut Ui, keys: &mut Keys) {
        widgets::section(ui, tr!("settings-keys"));
        for action in Action::ALL {
            let slots = |ui: &mut Ui| {
                for (slot, key) in keys.of(action).into_iter().enumerate().rev() {
                    let waiting = self.rebinding.is_some_and(|(of, at, _)| (of, at) == (action, slot));
                    let label =
                        if waiting { tr!("settings-press-a-key") } else { key.map_or("–", key_name) };
                    let button = ui.add(Button::new(label).selected(waiting).width(82.0).height(38.0));
                    let button = button.accessible_name(format!("{} {}: {label}", action.label(), slot + 1));
                    if button.clicked() {
                        self.rebinding = (!waiting).then_some((action, slot, button.id));
                    }
                }
            };
            widgets::spread(ui, slots, |ui| ui.label(action.label()));
            ui.add_space(-6.0);
        }
        ui.add_space(4.0);
        if ui.add(Button::new(tr!("settings-reset-keys")).quiet().wide()).clicked() {
            *keys = Keys::default();
        }
        widgets::caption(ui, tr!("pad-help"));
    }

    /// Takes the key before any button or the page sees it. A gamepad cancels, and so does Esc unless it is for leaving.
    fn capture_key(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some((action, slot, button)) = self.rebinding else { return };
        let pressed = ui.input_mut(|input| {
            let pressed = input.events.iter().find_map(|event| match event {
                Event::Key { key, pressed: true, repeat: false, .. } => Some(*key),
                _ => None,
            });
            input.events.retain(|event| !matches!(event, Event::Key { .. }));
            pressed
        });
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let Some(key) = pressed else { return };
        self.rebinding = None;
        ui.memory_mut(|memory| memory.request_focus(button));
        if key != Key::F11
            && pads::frame(ui.ctx()).presses.is_empty()
            && (key != Key::Escape || action == Action::Leave)
            && let Err(owner) = shell.settings.keys.bind(action, slot, key)
        {
            let (key, owner) = (key_name(key), owner.label());
            shell.say(tr!("settings-only-key", key, action = owner));
        }
    }
}

impl Screen for Preferences {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.capture_key(ui, shell);
        page::page(ui, shell, tr!("settings-settings"), 920.0, |ui, shell| {
            page::two_columns(ui, 0.5, |ui, first| {
                widgets::card(ui, |ui| {
                    if first { self.general(ui, shell) } else { self.keys(ui, &mut shell.settings.keys) }
                });
            });
        });
    }

    fn route(&self) -> Route {
        Route::Settings
    }
}
