//! The box in which the desktop client is given another server.

use egui::Ui;

use crate::language::tr;
use crate::shell::{Navigation, Shell};
use crate::widgets::{self, Button};

pub(crate) fn server_form(ui: &mut Ui, shell: &mut Shell, typed: &mut String) {
    let mut field = |ui: &mut Ui| widgets::field(ui, tr!("settings-other-server"), typed, false);
    let connect = Button::new(tr!("settings-connect"));
    // Beside the button, a narrow field has no room to say what it is for.
    let (clicked, entered) = if ui.available_width() < 340.0 {
        let entered = field(ui);
        (ui.add(connect.wide()).clicked(), entered)
    } else {
        widgets::spread(ui, |ui| ui.add(connect).clicked(), field)
    };
    if clicked || entered {
        match typed.parse() {
            Ok(address) => shell.go(Navigation::OtherServer(address)),
            Err(_) => shell.say(tr!("settings-bad-address")),
        }
    }
}
