//! The browser's gamepads, which the page looks at.

use wasm_bindgen::prelude::*;

use crate::pads::{Feed, Pad};

#[wasm_bindgen]
extern "C" {
    /// `hear` is given four numbers for each gamepad: its index, its stick, and its buttons' bits.
    #[wasm_bindgen(js_namespace = heroboard, js_name = watchPads)]
    fn watch(hear: &Closure<dyn Fn(Vec<f32>)>);
}

pub(crate) fn watch_pads(feed: Feed) {
    let hear = Closure::new(move |numbers: Vec<f32>| {
        let pads = numbers.as_chunks().0.iter();
        feed.report(pads.map(|&[id, x, y, buttons]| Pad::new(id as usize, [x, y], buttons as u32)).collect());
    });
    watch(&hear);
    hear.forget();
}
