//! The top pages that have just been asked for, ready to send. One is used again only while nothing has been committed.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Format, Rendered, Selection};
use crate::store::Edition;
use crate::wall_clock::UnixMs;

const MOST_PAGES: usize = 64;

/// Which top page.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wanted {
    pub(super) board: String,
    pub(super) selection: Selection,
    pub(super) limit: usize,
    pub(super) format: Format,
}

/// All else that a page depends on. With the clock alone, periods end and ratings turn provisional.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Moment {
    edition: Edition,
    second: i64,
}

impl Moment {
    pub(super) fn new(edition: Edition, now: UnixMs) -> Self {
        Self { edition, second: now.div_euclid(1000) }
    }
}

#[derive(Default)]
pub(in crate::http) struct TopPages(Mutex<BTreeMap<Wanted, (Moment, Rendered)>>);

impl TopPages {
    fn pages(&self) -> MutexGuard<'_, BTreeMap<Wanted, (Moment, Rendered)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, wanted: &Wanted, now: Moment) -> Option<Rendered> {
        let is_fresh = |read: &Moment| read.edition >= now.edition && read.second == now.second;
        self.pages().get(wanted).filter(|(read, _)| is_fresh(read)).map(|(_, page)| page.clone())
    }

    /// The page must have been read after `read` was taken.
    pub(super) fn keep(&self, wanted: Wanted, read: Moment, page: Rendered) {
        let mut pages = self.pages();
        if pages.len() >= MOST_PAGES {
            pages.clear();
        }
        pages.insert(wanted, (read, page));
    }

    pub(in crate::http) fn tidy(&self) {
        self.pages().clear();
    }
}
