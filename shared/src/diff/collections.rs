//! Diffs of options, lists, rows of text and id-keyed tables.

use serde::Serialize;

use super::{BadFrame, Diff, PatchWriter, put, take};
use crate::table::Table;

impl<T: Diff> Diff for Option<T> {
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        put(&new.is_some(), out);
        if let Some(new) = new {
            write_from(self.as_ref(), new, out);
        }
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        if take(input)? {
            self.get_or_insert_default().apply_diff(input)
        } else {
            *self = None;
            Ok(())
        }
    }

    fn write_patch(&self, new: &Self, patch: &mut PatchWriter) {
        match (self, new) {
            (Some(old), Some(new)) => old.write_patch(new, patch),
            _ => patch.replace(new),
        }
    }
}

impl<T: Diff, const N: usize> Diff for [T; N]
where
    Self: Default + Serialize,
{
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        write_items(self, new, out);
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        apply_items(self, input)
    }

    fn write_patch(&self, new: &Self, patch: &mut PatchWriter) {
        patch_items(self, new, patch);
    }
}

impl<T: Diff> Diff for Vec<T> {
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        put(&new.len(), out);
        write_items(self, new, out);
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        let length: usize = take(input)?;
        // Every eight items cost a mask byte, so a short frame cannot ask for much memory.
        if length.div_ceil(8) > input.len() {
            return Err(BadFrame::because("a list is longer than its frame"));
        }
        self.resize_with(length, T::default);
        apply_items(self, input)
    }

    fn write_patch(&self, new: &Self, patch: &mut PatchWriter) {
        patch_items(self, new, patch);
    }
}

impl Diff for String {
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        put(&new.len(), out);
        write_items(self.as_bytes(), new.as_bytes(), out);
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        let mut bytes = std::mem::take(self).into_bytes();
        bytes.apply_diff(input)?;
        *self = String::from_utf8(bytes).map_err(BadFrame::because)?;
        Ok(())
    }
}

/// A table is a run of `step << 1 | present`, ended by 0, where `step` leads from the last id to the next.
///
/// Rows that are added together are much alike, so each is written as a diff from the one added before it.
/// Where many have ids in a row, [`STREAK`] and their count stand for all their heads.
impl<T: Diff + Eq> Diff for Table<T> {
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        let (mut olds, mut news) = (self.iter().peekable(), new.iter().peekable());
        let (mut next_id, mut streak_end, mut added) = (0, 0, None);
        while let Some(id) = olds.peek().into_iter().chain(news.peek()).map(|(id, _)| **id).min() {
            if next_id >= streak_end && olds.peek().is_none() {
                let streak = news.clone().zip(next_id..).take_while(|((id, _), due)| u64::from(**id) == *due);
                if let count @ 3.. = streak.count() as u64 {
                    put(&(STREAK, count), out);
                    streak_end = next_id + count;
                }
            }
            let old = olds.next_if(|(other, _)| **other == id).map(|(_, row)| row);
            let new = news.next_if(|(other, _)| **other == id).map(|(_, row)| row);
            if old != new {
                let step = u64::from(id) + 1 - next_id;
                next_id += step;
                if next_id > streak_end {
                    put(&(step << 1 | u64::from(new.is_some())), out);
                }
                if let Some(new) = new {
                    write_from(old.or_else(|| as_base(added.replace(new))), new, out);
                }
            }
        }
        out.push(0);
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        let (mut next_id, mut added) = (0u64, None);
        loop {
            let (head, rows): (u64, u64) = match take(input)? {
                0 => return Ok(()),
                STREAK => (1 << 1 | 1, take(input)?),
                head => (head, 1),
            };
            // Each row of a streak takes a byte or more, so the frame bounds this.
            for _ in 0..rows {
                next_id += head >> 1;
                let id = u32::try_from(next_id - 1).map_err(BadFrame::because)?;
                if head & 1 == 0 {
                    self.remove(&id);
                } else if let Some(row) = self.get_mut(&id) {
                    row.apply_diff(input)?;
                } else {
                    let base = added.replace(id).and_then(|id| self.get(&id));
                    let mut row = as_base(base).cloned().unwrap_or_default();
                    row.apply_diff(input)?;
                    self.insert(id, row);
                }
            }
        }
    }

    fn write_patch(&self, new: &Self, patch: &mut PatchWriter) {
        let (mut olds, mut news) = (self.iter().peekable(), new.iter().peekable());
        while let Some(id) = olds.peek().into_iter().chain(news.peek()).map(|(id, _)| **id).min() {
            let [old, new] = [&mut olds, &mut news]
                .map(|rows| rows.next_if(|(other, _)| **other == id).map(|(_, row)| row));
            patch.item(id as usize, old, new);
        }
    }
}

/// The one head that no row can have.
const STREAK: u64 = 1;

/// A row that owns memory is never copied, or a short frame could ask for a lot of it.
fn as_base<T>(row: Option<&T>) -> Option<&T> {
    row.filter(|_| !std::mem::needs_drop::<T>())
}

fn write_from<T: Diff>(old: Option<&T>, new: &T, out: &mut Vec<u8>) {
    match old {
        Some(old) => old.write_diff(new, out),
        None => T::default().write_diff(new, out),
    }
}

/// Eight items at a time: a mask of those that changed, then their diffs.
fn write_items<T: Diff>(old: &[T], new: &[T], out: &mut Vec<u8>) {
    let mut olds = old.iter();
    for group in new.chunks(8) {
        let mask_at = out.len();
        out.push(0);
        for (bit, item) in group.iter().enumerate() {
            let old = olds.next();
            if old != Some(item) {
                out[mask_at] |= 1 << bit;
                write_from(old, item, out);
            }
        }
    }
}

/// Items are removed from the end, so that none of the others moves.
fn patch_items<T: Diff>(old: &[T], new: &[T], patch: &mut PatchWriter) {
    for at in (0..new.len()).chain((new.len()..old.len()).rev()) {
        patch.item(at, old.get(at), new.get(at));
    }
}

fn apply_items<T: Diff>(items: &mut [T], input: &mut &[u8]) -> Result<(), BadFrame> {
    for group in items.chunks_mut(8) {
        let mask: u8 = take(input)?;
        for (bit, item) in group.iter_mut().enumerate() {
            if mask >> bit & 1 == 1 {
                item.apply_diff(input)?;
            }
        }
    }
    Ok(())
}
