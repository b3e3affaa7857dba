//! Quick match: waiting for somebody, with the offer of a bot if nobody comes.

use egui::Ui;
use heroboard_shared::api::{Room, Strength};
use heroboard_shared::protocol::Role;

use super::room::{RoomScreen, new_room};
use super::{Screen, page};
use crate::arcade::Arcade;
use crate::catalog::Pick;
use crate::language::tr;
use crate::net::{Api, Failure, Pending};
use crate::sound::cues;
use crate::widgets::{self, Button, Icon};
use crate::{clock, theme, words};

const OFFER_BOT_AFTER_S: f64 = 8.0;
/// Requests are at least this far apart, however quickly they fail.
const ASK_EVERY_S: f64 = 2.0;

pub(super) struct Queue {
    api: Api,
    pick: Pick,
    bot: Strength,
    asking: Pending<Option<Room>>,
    failure: Option<Failure>,
    since: f64,
    next_ask: f64,
    matched: bool,
}

impl Queue {
    pub(super) fn new(api: &Api, pick: Pick, bot: Strength) -> Self {
        let (api, now) = (api.clone(), clock::now());
        Self {
            api,
            pick,
            bot,
            asking: Pending::default(),
            failure: None,
            since: now,
            next_ask: now,
            matched: false,
        }
    }

    fn has_given_up(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| !failure.passing)
    }

    /// What can be done besides waiting.
    fn ways_out(&mut self, ui: &mut Ui) -> Option<WayOut> {
        let mut buttons = vec![(WayOut::Cancel, Button::new(tr("Cancel", "取消")))];
        let waited_s = clock::now() - self.since;
        if self.failure.is_none() {
            widgets::heading(ui, &words::minutes((waited_s * 1000.0) as u64), 30.0, theme::GOLD);
            ui.request_repaint_after_secs(1.0 - waited_s.fract() as f32);
        }
        if self.failure.is_none() && waited_s >= OFFER_BOT_AFTER_S {
            widgets::caption(
                ui,
                tr(
                    "Nobody yet. Keep waiting, or take a bot (not ranked).",
                    "暂时没有人。可以继续等，或与电脑玩（不计排名）。",
                ),
            );
            widgets::segmented(ui, &mut self.bot, &words::strengths());
            buttons.insert(
                0,
                (WayOut::Bot, Button::new(tr("Play with a bot", "与电脑玩")).icon(Icon::Bot).primary()),
            );
        }
        widgets::menu(ui, theme::is_short(ui.ctx()), buttons)
    }
}

enum WayOut {
    Bot,
    Cancel,
}

impl Drop for Queue {
    fn drop(&mut self) {
        if !self.matched {
            self.api.delete("/queue");
        }
    }
}

impl Screen for Queue {
    fn tick(&mut self, arcade: &mut Arcade, _depth: usize) {
        match self.asking.take() {
            Some(Ok(Some(room))) => {
                self.matched = true;
                arcade.sounds.push(cues::ARRIVAL);
                return arcade.replace(RoomScreen::join(&arcade.api, room.code, Role::Player));
            }
            Some(answer) => self.failure = answer.err(),
            None => {}
        }
        let now = clock::now();
        if self.asking.is_waiting() || self.has_given_up() {
            return;
        }
        if now >= self.next_ask {
            self.next_ask = now + ASK_EVERY_S;
            self.asking = self.api.wait_for("/queue", &self.pick.choice());
        } else {
            arcade.ctx.request_repaint_after_secs((self.next_ask - now) as f32);
        }
    }

    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        widgets::backdrop(ui.painter(), ui.max_rect());
        let Pick { game, mode, level } = &self.pick;
        let wanted = format!("{} · {}", game.title.get(), words::variant(game.id, *mode, level));
        let failure = self.failure.clone();
        let statement = match &failure {
            None => (tr("Looking for a player…", "正在寻找玩家…"), &*wanted),
            Some(failure) if failure.code == "rate_limited" => (
                words::trouble(failure).0,
                tr("The search goes on by itself in a moment.", "稍后会自动继续寻找。"),
            ),
            Some(failure) => words::trouble(failure),
        };
        let icon = self.has_given_up().then_some(Icon::Warning);
        let way_out = page::notice(ui, icon, statement, |ui| self.ways_out(ui));
        match way_out.or_else(|| page::wants_back(ui, arcade).then_some(WayOut::Cancel)) {
            Some(WayOut::Bot) => {
                let mut room = new_room(&self.pick);
                room.bot = Some(self.bot);
                arcade.replace(RoomScreen::create(&arcade.api, room));
            }
            Some(WayOut::Cancel) => arcade.back(),
            None => {}
        }
    }
}
