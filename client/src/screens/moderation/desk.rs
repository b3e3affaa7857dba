//! The moderators' first screen, with a tab each for the queue, finding a player, and the log.

use egui::Ui;

use super::log::Log;
use super::pieces;
use super::reports::ReportQueue;
use super::search::PlayerSearch;
use crate::language::tr;
use crate::route::{ModerationTab, Route};
use crate::screens::parts::page;
use crate::screens::screen::Screen;
use crate::shell::Shell;
use crate::widgets;

/// A tab keeps its place while another is open.
#[derive(Default)]
pub(crate) struct Desk {
    open: Tab,
    queue: ReportQueue,
    search: PlayerSearch,
    log: Log,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Queue,
    Players,
    Log,
}

impl Desk {
    pub(crate) fn new(tab: ModerationTab) -> Self {
        match tab {
            ModerationTab::Queue => Self::default(),
            ModerationTab::Players(text) => {
                Self { open: Tab::Players, search: PlayerSearch::new(text), ..Self::default() }
            }
            ModerationTab::Log(player) => Self { open: Tab::Log, log: Log::about(player), ..Self::default() },
        }
    }
}

impl Screen for Desk {
    fn come_to_top(&mut self, Shell { api, .. }: &mut Shell) {
        match self.open {
            Tab::Queue => self.queue.refresh(api),
            Tab::Players => self.search.refresh(api),
            Tab::Log => self.log.refresh(api),
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !shell.is_moderator {
            return pieces::turn_away(ui, shell);
        }
        self.queue.show_dialog(ui.ctx(), shell);
        self.log.show_dialog(ui.ctx(), shell);
        page::page(ui, shell, tr!("moderation-title"), 720.0, |ui, shell| {
            let tabs = [
                (Tab::Queue, tr!("moderation-queue")),
                (Tab::Players, tr!("moderation-players")),
                (Tab::Log, tr!("moderation-log")),
            ];
            if widgets::segmented(ui, &mut self.open, &tabs) {
                self.come_to_top(shell);
            }
            match self.open {
                Tab::Queue => self.queue.show(ui, shell),
                Tab::Players => self.search.show(ui, shell),
                Tab::Log => self.log.show(ui, shell),
            }
        });
    }

    fn route(&self) -> Route {
        Route::Moderation(match self.open {
            Tab::Queue => ModerationTab::Queue,
            Tab::Players => ModerationTab::Players(self.search.sought.clone()),
            Tab::Log => ModerationTab::Log(self.log.player.clone()),
        })
    }
}
