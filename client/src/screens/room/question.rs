//! The question that comes before a game in play is ended, so that no stray touch or key can do it.

use egui::Ui;
use heroboard_shared::api::Mode;
use heroboard_shared::protocol::ClientMessage;

use super::dialogs::Dialog;
use super::visit::Visit;
use crate::arcade::Arcade;
use crate::games::Pace;
use crate::keys::Action;
use crate::language::tr;
use crate::net::Link;
use crate::widgets::{self, Button};
use crate::{clock, theme, trf};

/// The second tap of a double tap must not answer it.
const DEAF_S: f64 = 0.5;

/// A way to end one's part in a match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Leave,
    Resign,
    Restart,
}

impl Ending {
    /// Asks first if there is anything to lose.
    pub(super) fn ask(self, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) {
        if visit.has_stake() {
            let paused_for_it = visit.pause_if_alone(link);
            visit.dialog =
                Some(Dialog::Question(Question { ending: self, asked_at: clock::now(), paused_for_it }));
            arcade.ctx.request_repaint();
        } else {
            self.carry_out(visit, link, arcade);
        }
    }

    fn carry_out(self, visit: &Visit, link: &mut Link, arcade: &mut Arcade) {
        match self {
            Self::Resign => link.request(&ClientMessage::Resign),
            Self::Restart => link.request(&ClientMessage::Restart),
            Self::Leave => {
                if visit.seat.is_some() && visit.online {
                    link.request(&ClientMessage::Leave);
                    arcade.left_room = Some(visit.room.code.clone());
                }
                arcade.back();
            }
        }
    }
}

pub(super) struct Question {
    ending: Ending,
    asked_at: f64,
    paused_for_it: bool,
}

impl Question {
    /// Returns whether it has been answered.
    pub(super) fn show(&self, ui: &Ui, visit: &Visit, link: &mut Link, arcade: &mut Arcade) -> bool {
        let (title, yes) = match (self.ending, visit.room.mode) {
            (Ending::Leave, _) => {
                (tr("Leave the match?", "要离开对局吗？"), tr("Leave the room", "离开房间"))
            }
            (Ending::Restart, _) => {
                (tr("Start a new game?", "要重新开始吗？"), tr("Yes, start again", "确定重新开始"))
            }
            (Ending::Resign, Mode::Versus) => {
                (tr("Give up the match?", "要认输吗？"), tr("Yes, give up", "确定认输"))
            }
            (Ending::Resign, _) => (tr("End the run?", "要结束本局吗？"), tr("Yes, end it", "确定结束")),
        };
        let shown = widgets::dialog(ui.ctx(), title, |ui| {
            widgets::paragraph(ui, stake(visit));
            let keep = ui.add(Button::new(tr("Keep playing", "继续游戏")).primary().wide());
            (widgets::confirmed(&keep), self.endings(ui, yes, visit, arcade))
        });
        match shown {
            Some((false, None)) if !arcade.went_back => return false,
            Some((_, Some(ending))) => ending.carry_out(visit, link, arcade),
            _ if self.paused_for_it => link.request(&ClientMessage::Ready),
            _ => {}
        }
        true
    }

    fn endings(&self, ui: &mut Ui, yes: &str, visit: &Visit, arcade: &Arcade) -> Option<Ending> {
        let mut buttons = vec![(self.ending, Button::new(yes).danger())];
        if self.ending == Ending::Leave && visit.online && !visit.is_alone() {
            buttons.push((Ending::Resign, Button::new(tr("Give up, but stay", "认输，留在房间"))));
        }
        let deaf_s = self.asked_at + DEAF_S - clock::now();
        if deaf_s > 0.0 {
            ui.request_repaint_after_secs(deaf_s as f32);
        }
        let short = theme::is_short(ui.ctx());
        let chosen = ui.add_enabled_ui(deaf_s <= 0.0, |ui| widgets::menu(ui, short, buttons)).inner;
        if self.ending != Ending::Restart || arcade.touch {
            return chosen;
        }
        // Those who play against the clock deal often, and should not have to reach for the mouse.
        let (keys, key) = (&arcade.settings.keys, arcade.settings.keys.name(Action::Restart));
        widgets::caption(ui, &trf!("Or press {key}.", "也可以按 {key}。"));
        chosen.or(ui.input(|input| keys.pressed(input, Action::Restart)).then_some(Ending::Restart))
    }
}

fn stake(visit: &Visit) -> &'static str {
    match visit.room.mode {
        _ if !visit.online => tr(
            "The match waits only so long for you. Until then, the home screen offers the way back.",
            "对局只会等待一段时间。在此之前，可以从首页返回。",
        ),
        Mode::Versus if visit.room.from_queue => {
            tr("It counts as a loss, and lowers your rating.", "这将判负，并降低你的积分。")
        }
        Mode::Versus => tr("It counts as a loss.", "这将判负。"),
        _ if !visit.is_alone() && visit.others().any(|(_, seat)| !seat.retired) => {
            tr("Your partner flies on without you.", "你的队友将独自继续。")
        }
        _ if visit.game.pace == Pace::Shooter => {
            tr("The run ends here, and keeps its score.", "本局到此结束，得分会保留。")
        }
        _ => tr("This board will be lost.", "这一局的进度将会丢失。"),
    }
}
