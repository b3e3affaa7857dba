//! The box in which the desktop client is given another server.

use egui::Ui;

use crate::language::tr;
use crate::shell::{Navigation, Shell};
use crate::widgets::{self, Button};

pub(crate) fn server_form(ui: &mut Ui, shell: &mut Shell, typed: &mut String) {
    let (clicked, entered) = widgets::spread(
        ui,
        |ui| ui.add(Button::new(tr!("settings-connect"))).clicked(),
        |ui| widgets::field(ui, tr!("settings-other-server"), typed, false),
    );
    if clicked || entered {
        match typed.parse() {
            Ok(address) => shell.go(Navigation::OtherServer(address)),
            Err(_) => shell.say(tr!("settings-bad-address")),
        }
    }
}
