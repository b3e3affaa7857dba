//! The browser page: its address bar, its storage, and the helpers that `web/page.js` defines.

mod dialog;
mod error;
mod fetch;
mod pads;
mod socket;
mod speaker;
mod stream;

pub(crate) use dialog::FormDialog;
use egui::Context;
pub(crate) use error::describe;
pub(crate) use fetch::fetch;
pub(crate) use pads::watch_pads;
pub(crate) use socket::Socket;
pub(crate) use speaker::{Clip, Speaker};
pub(crate) use stream::Stream;
use wasm_bindgen::prelude::*;

use super::events::{HistoryJump, ProbeListener};

#[wasm_bindgen(js_namespace = heroboard)]
extern "C" {
    fn trail() -> Vec<String>;
    #[wasm_bindgen(js_name = takeJump)]
    fn take_jump() -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = setTrail)]
    fn set_trail(trail: Vec<String>, is_new: bool);
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub(crate) fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = prefersTouch)]
    pub(crate) fn prefers_touch() -> bool;
    #[wasm_bindgen(js_name = copy)]
    fn copy_text(text: &str);
    #[wasm_bindgen(js_name = hasShareSheet)]
    pub(crate) fn has_share_sheet() -> bool;
    #[wasm_bindgen(js_name = openShareSheet)]
    pub(crate) fn open_share_sheet(text: &str, url: &str);
    fn save(name: &str, bytes: &[u8]);
    pub(crate) fn reload();
    #[wasm_bindgen(js_name = keepAwake)]
    pub(crate) fn keep_awake(is_wanted: bool);
    #[wasm_bindgen(js_name = lookForUpgrade)]
    fn compare_with_server(wake: JsValue);
    #[wasm_bindgen(js_name = hasUpgrade)]
    pub(crate) fn has_upgrade() -> bool;
    #[wasm_bindgen(js_name = askToKeepStorage)]
    pub(crate) fn ask_to_keep_storage();
    #[wasm_bindgen(js_name = mayLoseStorage)]
    pub(crate) fn may_lose_storage() -> bool;
    #[wasm_bindgen(js_name = isFullScreen)]
    fn page_is_full_screen() -> Option<bool>;
    #[wasm_bindgen(js_name = setFullScreen)]
    fn set_page_full_screen(is_wanted: bool);
}

/// Asks for a frame once [`has_upgrade`] has its answer.
pub(crate) fn look_for_upgrade(ctx: &Context) {
    let ctx = ctx.clone();
    compare_with_server(Closure::once_into_js(move || ctx.request_repaint()));
}

/// None where a page cannot fill the screen, as on an iPhone.
pub(crate) fn is_full_screen(_ctx: &Context) -> Option<bool> {
    page_is_full_screen()
}

pub(crate) fn set_full_screen(_ctx: &Context, is_wanted: bool) {
    set_page_full_screen(is_wanted);
}

/// A browser sees to its own window.
pub(crate) fn tend_window(_ctx: &Context) {}

/// The addresses that led to the page as it was loaded, with its own as the last.
pub(crate) fn opening_trail() -> Option<Vec<String>> {
    Some(trail())
}

pub(crate) fn take_history_jump(_ctx: &Context, _at: usize) -> Option<HistoryJump> {
    let trail = take_jump()?;
    Some(HistoryJump { to: trail.len().checked_sub(1)?, trail })
}

/// Brings the browser's history to the end of `trail`, which is a new entry or one that it has.
pub(crate) fn show_trail(trail: &[String], is_new: bool) {
    set_trail(trail.to_vec(), is_new);
}

/// egui's own way works only over https.
pub(crate) fn copy(_ctx: &Context, text: &str) {
    copy_text(text);
}

/// A page that defines the function `heroboardProbe` is given each frame's report.
pub(crate) fn probe_listener() -> Option<ProbeListener> {
    let listener = js_sys::Reflect::get(&js_sys::global(), &"heroboardProbe".into()).ok()?;
    let listener: js_sys::Function = listener.dyn_into().ok()?;
    Some(Box::new(move |report| _ = listener.call1(&JsValue::NULL, &report.into())))
}

/// The site's local storage, unless the browser forbids it.
pub struct Storage(Option<web_sys::Storage>);

impl Storage {
    pub(crate) fn of_user() -> Self {
        Self(web_sys::window().and_then(|window| window.local_storage().ok().flatten()))
    }

    pub(crate) fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(&format!("heroboard/{key}")).ok()?
    }

    pub(crate) fn set(&self, key: &str, text: &str) -> Result<(), String> {
        let storage = self.0.as_ref().ok_or("the browser blocks this site's storage")?;
        storage.set_item(&format!("heroboard/{key}"), text).map_err(|error| describe(&error))
    }

    /// The browser decides where it goes.
    pub(crate) fn save_download(&self, name: &str, bytes: &[u8]) -> Result<String, String> {
        save(name, bytes);
        Ok(name.to_owned())
    }
}
