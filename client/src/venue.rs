//! The arcade that the client is in: its name, and the pass that its links carry if it is private.

use egui::Context;
use heroboard_shared::api::Arcade;

use crate::address::PASS_MARK;
use crate::net::{Api, Pending};
use crate::{clock, platform};

/// A screen on a wall stays on for longer than a pass lasts.
const ASK_EVERY_S: f64 = 60.0 * 60.0;
const ASK_AFTER_BREAK_S: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Venue {
    pub arcade: Arcade,
    asking: Pending<Arcade>,
    asked_at: f64,
    /// The server may have come back with another name, key or browser client.
    is_stale: bool,
}

impl Venue {
    pub(crate) fn new(arcade: Arcade) -> Self {
        Self { arcade, asking: Pending::default(), asked_at: clock::now(), is_stale: false }
    }

    pub(crate) fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn tick(&mut self, ctx: &Context, api: &mut Api, is_cut_off: bool) {
        self.is_stale |= is_cut_off;
        let wait_s = if self.is_stale { ASK_AFTER_BREAK_S } else { ASK_EVERY_S };
        if clock::now() > self.asked_at + wait_s && !self.asking.is_waiting() && api.token.is_some() {
            (self.asking, self.asked_at, self.is_stale) = (api.get("/arcade"), clock::now(), false);
        }
        match self.asking.take() {
            Some(Ok(arcade)) => {
                (api.is_private, self.arcade) = (arcade.pass.is_some(), arcade);
                platform::look_for_upgrade(ctx);
            }
            Some(Err(failure)) => self.is_stale |= failure.transient,
            None => {}
        }
        if self.is_stale && !self.asking.is_waiting() && api.token.is_some() {
            ctx.request_repaint_after_secs(
                (self.asked_at + ASK_AFTER_BREAK_S - clock::now()).max(0.0) as f32 + 0.02,
            );
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.arcade.name.as_deref().unwrap_or("Heroboard")
    }

    /// `url`, so that it lets a newcomer in.
    pub(crate) fn invite(&self, url: &str) -> String {
        match &self.arcade.pass {
            Some(pass) => format!("{}{PASS_MARK}{pass}", without_pass(url)),
            None => url.to_owned(),
        }
    }
}

/// For showing. A pass is too long to be typed.
pub(crate) fn without_pass(url: &str) -> &str {
    url.split('#').next().unwrap_or_default()
}
