//! The arcade that the client is in: its name, and the pass that its links carry if it is private.

use heroboard_shared::api::Arcade;

use crate::address::PASS_MARK;
use crate::clock;
use crate::net::{Api, Pending};

/// A screen on a wall stays on for longer than a pass lasts.
const ASK_EVERY_S: f64 = 60.0 * 60.0;

#[derive(Default)]
pub(crate) struct Venue {
    pub arcade: Arcade,
    asking: Pending<Arcade>,
    asked_at: f64,
}

impl Venue {
    pub(crate) fn new(arcade: Arcade) -> Self {
        Self { arcade, asking: Pending::default(), asked_at: clock::now() }
    }

    pub(crate) fn tick(&mut self, api: &Api) {
        if self.arcade.pass.is_some() && clock::now() > self.asked_at + ASK_EVERY_S {
            (self.asking, self.asked_at) = (api.get("/arcade"), clock::now());
        }
        if let Some(Ok(arcade)) = self.asking.take() {
            self.arcade = arcade;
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
