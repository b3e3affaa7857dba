//! Carries what the system says of its gamepads to the next frame, so that a tap between two frames counts.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::Context;

use super::Pad;

/// Each report is whole, so older ones can go while no frames are drawn.
const MOST_WAITING: usize = 32;

#[derive(Clone)]
pub struct Feed {
    ctx: Context,
    reports: Arc<Mutex<Reports>>,
}

#[derive(Default)]
struct Reports {
    last: Vec<Pad>,
    waiting: VecDeque<Vec<Pad>>,
}

impl Feed {
    pub(crate) fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), reports: Arc::default() }
    }

    fn reports(&self) -> MutexGuard<'_, Reports> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// These are all the gamepads now. Only a change asks for a frame.
    pub fn report(&self, pads: Vec<Pad>) {
        let mut reports = self.reports();
        if reports.last == pads {
            return;
        }
        if reports.waiting.len() == MOST_WAITING {
            reports.waiting.pop_front();
        }
        reports.waiting.push_back(pads.clone());
        reports.last = pads;
        drop(reports);
        self.ctx.request_repaint();
    }

    pub(super) fn take(&self) -> Vec<Vec<Pad>> {
        self.reports().waiting.drain(..).collect()
    }
}
