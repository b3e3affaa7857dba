//! The browser page: its address bar, its storage, and the helpers that `web/page.js` defines.

mod dialog;
mod fetch;
mod socket;
mod speaker;

use std::process::ExitCode;

pub(crate) use dialog::FormDialog;
use egui::Context;
pub(crate) use fetch::fetch;
pub(crate) use socket::Socket;
pub(crate) use speaker::{Clip, Speaker};
use wasm_bindgen::prelude::*;

use crate::address::Route;
use crate::{Address, App};

#[wasm_bindgen(js_namespace = heroboard)]
extern "C" {
    fn started();
    fn failed(cause: &str);
    #[wasm_bindgen(js_name = showPath)]
    fn show_path(path: &str, can_go_back: bool) -> bool;
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub(crate) fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = copy)]
    fn copy_text(text: &str);
    fn save(name: &str, bytes: &[u8]);
    pub(crate) fn reload();
}

pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| failed(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        match start().await {
            Ok(()) => started(),
            Err(error) => failed(&describe(&error)),
        }
    });
    ExitCode::SUCCESS
}

async fn start() -> Result<(), JsValue> {
    let window = web_sys::window().ok_or("no window")?;
    let canvas = window.document().and_then(|page| page.get_element_by_id("arcade")).ok_or("no canvas")?;
    let location = window.location();
    let route = Route::from_path(&(location.pathname()? + &location.search()?));
    let is_broken_link = route.is_none();
    let address = Address { server: location.origin()?, route: route.unwrap_or(Route::Home) };
    let storage = Storage(window.local_storage().ok().flatten());
    let create: eframe::AppCreator = Box::new(move |creation| {
        let mut app = App::new(&creation.egui_ctx, Some(address), storage).with_sound();
        if is_broken_link {
            app.say(crate::language::tr(
                "That link is incomplete. Ask for it again.",
                "链接不完整，请重新获取。",
            ));
        }
        Ok(Box::new(app))
    });
    eframe::WebRunner::new().start(canvas.dyn_into()?, eframe::WebOptions::default(), create).await
}

fn describe(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}

/// Keeps the address bar at `path`, so that a reload comes back here. Returns whether Back was pressed.
pub(crate) fn tend_window(_ctx: &Context, path: &str, can_go_back: bool) -> bool {
    show_path(path, can_go_back)
}

/// egui's own way works only over https.
pub(crate) fn copy(_ctx: &Context, text: &str) {
    copy_text(text);
}

pub(crate) fn save_download(name: &str, bytes: &[u8]) -> Result<String, String> {
    save(name, bytes);
    Ok(name.to_owned())
}

/// A page that defines the function `heroboardProbe` is given each frame's report.
pub(crate) fn probe_listener() -> Option<crate::probe::Listener> {
    let listener = js_sys::Reflect::get(&js_sys::global(), &"heroboardProbe".into()).ok()?;
    let listener: js_sys::Function = listener.dyn_into().ok()?;
    Some(Box::new(move |report| _ = listener.call1(&JsValue::NULL, &report.into())))
}

/// The site's local storage, unless the browser forbids it.
pub struct Storage(Option<web_sys::Storage>);

impl Storage {
    pub(crate) fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(&format!("heroboard/{key}")).ok()?
    }

    pub(crate) fn set(&self, key: &str, text: &str) -> Result<(), String> {
        let storage = self.0.as_ref().ok_or("the browser blocks this site's storage")?;
        storage.set_item(&format!("heroboard/{key}"), text).map_err(|error| describe(&error))
    }
}
