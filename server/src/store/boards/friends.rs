//! A page of only some players' records, as for a board of friends. Each has its rank on the whole board.

use std::collections::BTreeSet;

use heroboard_shared::PlayerId;
use heroboard_shared::api::Records;

use super::pages::{self, Anchor, Cursor};
use super::ranking::Ranking;
use super::spans;
use crate::store::{Result, Store};

impl Store {
    /// None if the page is to be around a player who has no record among them.
    pub(crate) async fn page_of_friends(
        &self,
        ranking: &Ranking,
        friends: &[PlayerId],
        anchor: &Anchor,
        limit: u64,
    ) -> Result<Option<Records>> {
        let (db, mut page) = (&mut *self.read().await?, pages::blank(ranking));
        let Some(id) = ranking.id(db).await? else {
            return Ok(Some(page).filter(|_| !matches!(anchor, Anchor::Around(_))));
        };
        let mut keys = BTreeSet::new();
        for friend in friends {
            keys.extend(pages::key_of(db, ranking, id, friend).await?);
        }
        let (keys, limit) = (Vec::from_iter(keys), limit as usize);
        let from = |start: usize| start..keys.len().min(start + limit);
        let shown = match *anchor {
            Anchor::Top => from(0),
            Anchor::Cursor(Cursor { backward: false, key }) => from(keys.partition_point(|it| *it <= key)),
            Anchor::Cursor(Cursor { backward: true, key }) => {
                let end = keys.partition_point(|it| *it < key);
                end.saturating_sub(limit)..end
            }
            Anchor::Around(ref player) => {
                let key = pages::key_of(db, ranking, id, player).await?;
                let Some(at) = keys.iter().position(|it| Some(*it) == key) else { return Ok(None) };
                from(at.saturating_sub(limit / 2).min(keys.len().saturating_sub(limit)))
            }
        };
        let on_page = &keys[shown.clone()];
        page.total = keys.len() as u64;
        page.prev_cursor = on_page.first().filter(|_| shown.start > 0).map(|key| Cursor::before(*key));
        page.next_cursor = on_page.last().filter(|_| shown.end < keys.len()).map(|key| Cursor::after(*key));
        for (key, rank) in spans::ranks(db, id, on_page).await? {
            for (_, record) in pages::rows(db, pages::FROM, id, key, &[1]).await? {
                page.records.push(pages::ranked(db, ranking, record, rank).await?);
            }
        }
        Ok(Some(page))
    }
}
