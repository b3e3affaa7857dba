//! One stream of views, encoded at most once for all who watch it.

use heroboard_shared::diff::PatchWriter;
use heroboard_shared::protocol::Encoding;
use heroboard_shared::wire::{View, write_json};

/// The last two views that were published, and the diff between them once somebody has asked for it.
#[derive(Default)]
pub(crate) struct Feed<V> {
    previous: V,
    current: V,
    changed: bool,
    binary_diff: Vec<u8>,
    patch: PatchWriter,
}

impl<V: View> Feed<V> {
    pub(crate) fn publish(&mut self, view: V) {
        self.changed = view != self.current;
        self.previous = std::mem::replace(&mut self.current, view);
        self.binary_diff.clear();
        self.patch.clear();
    }

    pub(crate) fn view(&self) -> &V {
        &self.current
    }

    pub(crate) fn changed(&self) -> bool {
        self.changed
    }

    pub(crate) fn diff(&mut self, encoding: Encoding) -> &[u8] {
        if encoding == Encoding::Binary {
            if self.binary_diff.is_empty() {
                self.previous.write_diff(&self.current, &mut self.binary_diff);
            }
            &self.binary_diff
        } else {
            if self.patch.text().is_empty() {
                self.patch.write(&self.previous, &self.current);
            }
            self.patch.text()
        }
    }

    pub(crate) fn snapshot(&self, encoding: Encoding) -> Vec<u8> {
        let mut body = Vec::new();
        if encoding == Encoding::Binary {
            V::default().write_diff(&self.current, &mut body);
        } else {
            write_json(&self.current, &mut body);
        }
        body
    }
}
