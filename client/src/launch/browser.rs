//! Puts the client on the page's canvas.

use std::process::ExitCode;

use wasm_bindgen::prelude::*;

use crate::address::Address;
use crate::app::App;
use crate::platform::{Storage, describe};
use crate::route::Route;

#[wasm_bindgen(js_namespace = heroboard)]
extern "C" {
    fn server() -> String;
    fn pass() -> Option<String>;
    fn started();
    fn failed(cause: &str);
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
    // The router takes the rest of the address from the browser's history.
    let address = Address { server: server(), route: Route::Home, pass: pass() };
    let create: eframe::AppCreator = Box::new(move |creation| {
        Ok(Box::new(App::new(&creation.egui_ctx, Some(address), Storage::of_user()).with_devices()))
    });
    eframe::WebRunner::new().start(canvas.dyn_into()?, eframe::WebOptions::default(), create).await
}
