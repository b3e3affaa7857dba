//! One stream of views, encoded at most once for all who watch it.

use heroboard_shared::protocol::Encoding;
use heroboard_shared::wire::{View, to_json, write_json};
use serde_json::Value;

/// The last two views that were published, and the diff between them once somebody has asked for it.
#[derive(Default)]
pub(crate) struct Feed<V> {
    previous: Published<V>,
    current: Published<V>,
    changed: bool,
    binary_diff: Vec<u8>,
    json_diff: Vec<u8>,
}

#[derive(Default)]
struct Published<V> {
    view: V,
    json: Option<Value>,
}

impl<V: View> Published<V> {
    fn json(&mut self) -> &Value {
        self.json.get_or_insert_with(|| to_json(&self.view))
    }
}

impl<V: View> Feed<V> {
    pub(crate) fn publish(&mut self, view: V) {
        self.changed = view != self.current.view;
        self.previous = std::mem::replace(&mut self.current, Published { view, json: None });
        self.binary_diff.clear();
        self.json_diff.clear();
    }

    pub(crate) fn view(&self) -> &V {
        &self.current.view
    }

    pub(crate) fn changed(&self) -> bool {
        self.changed
    }

    pub(crate) fn diff(&mut self, encoding: Encoding) -> &[u8] {
        if encoding == Encoding::Binary {
            if self.binary_diff.is_empty() {
                self.previous.view.write_diff(&self.current.view, &mut self.binary_diff);
            }
            &self.binary_diff
        } else {
            if self.json_diff.is_empty() {
                write_json(&json_patch::diff(self.previous.json(), self.current.json()), &mut self.json_diff);
            }
            &self.json_diff
        }
    }

    pub(crate) fn snapshot(&self, encoding: Encoding) -> Vec<u8> {
        let mut body = Vec::new();
        if encoding == Encoding::Binary {
            V::default().write_diff(&self.current.view, &mut body);
        } else {
            write_json(&self.current.view, &mut body);
        }
        body
    }
}
