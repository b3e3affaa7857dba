//! What the page threw, in words.

use wasm_bindgen::prelude::*;

pub(crate) fn describe(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}
