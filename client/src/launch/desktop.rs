//! The desktop program's command line and window.

use std::process::ExitCode;

use clap::Parser;
use egui::ViewportBuilder;

use crate::address::Address;
use crate::app::App;
use crate::platform::Storage;

/// The Heroboard arcade's desktop client.
#[derive(Parser)]
#[command(name = "heroboard", version)]
struct Arguments {
    /// A host, a host and a port, a URL, or a link to a room, a replay, a board or any other page
    ///
    /// [default: the server of the last run, or else 127.0.0.1:7878]
    #[arg(value_name = "SERVER | INVITE-LINK")]
    address: Option<Address>,
}

pub fn run() -> ExitCode {
    let Arguments { address } = Arguments::parse();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../web/icon.png")).unwrap_or_default();
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_app_id("heroboard")
            .with_icon(icon)
            .with_inner_size([1280.0, 800.0])
            .with_min_inner_size([340.0, 480.0]),
        persist_window: false,
        ..Default::default()
    };
    let start: eframe::AppCreator = Box::new(|creation| {
        Ok(Box::new(App::new(&creation.egui_ctx, address, Storage::of_user()).with_devices()))
    });
    match eframe::run_native("Heroboard", options, start) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot open a window: {error}");
            ExitCode::FAILURE
        }
    }
}
