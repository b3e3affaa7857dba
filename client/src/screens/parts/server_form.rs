//! The box in which the desktop client is given another server.

use egui::Ui;

use crate::language::tr;
use crate::shell::{Navigation, Shell};
use crate::widgets::{self, Button};

pub(crate) fn server_form(ui: &mut Ui, shell: &mut Shell, typed: &mut String) {
    let (clicked, entered) = widgets::spread(
        ui,
        |ui| ui.add(Button::new(tr("Connect", "连接"))).clicked(),
        |ui| widgets::field(ui, tr("Another server, or a link", "其他服务器或链接"), typed, false),
    );
    if clicked || entered {
        match typed.parse() {
            Ok(address) => shell.go(Navigation::OtherServer(address)),
            Err(_) => shell.say(tr(
                "Enter a host, host:port, a URL or an invite link.",
                "请输入主机名、主机:端口、网址或邀请链接。",
            )),
        }
    }
}
