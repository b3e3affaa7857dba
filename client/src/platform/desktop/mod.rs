//! The desktop program: its command line, its window and its files.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(target_os = "macos", target_os = "windows"))]
mod cpal;
mod dialog;
mod fetch;
mod socket;
mod speaker;
mod storage;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use clap::Parser;
pub(crate) use dialog::FormDialog;
use egui::{Context, Key, ViewportBuilder, ViewportCommand};
pub(crate) use fetch::fetch;
pub(crate) use socket::Socket;
pub(crate) use speaker::{Clip, Speaker};
pub use storage::Storage;

use crate::{Address, App};

/// The Heroboard arcade's desktop client.
#[derive(Parser)]
#[command(name = "heroboard", version)]
struct Arguments {
    /// A host, a host and a port, a URL, or a link to a room or a replay
    ///
    /// [default: the server of the last run, or else 127.0.0.1:7878]
    #[arg(value_name = "SERVER | INVITE-LINK")]
    address: Option<Address>,
}

pub fn run() -> ExitCode {
    let Arguments { address } = Arguments::parse();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../web/icon.png")).unwrap_or_default();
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
        Ok(Box::new(App::new(&creation.egui_ctx, address, Storage::of_user()).with_sound()))
    });
    match eframe::run_native("Heroboard", options, start) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot open a window: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Does the window's own business for one frame. Returns whether the player asked the system to go back.
pub(crate) fn tend_window(ctx: &Context, _path: &str, _can_go_back: bool) -> bool {
    if ctx.input(|input| input.key_pressed(Key::F11)) {
        let full = ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full));
    }
    false
}

pub(crate) fn prefers_reduced_motion() -> bool {
    false
}

pub(crate) fn copy(ctx: &Context, text: &str) {
    ctx.copy_text(text.to_owned());
}

/// A program cannot fetch a newer one of itself, so nothing offers this on the desktop.
pub(crate) fn reload() {}

/// Puts a file among the user's downloads, and returns where it is.
pub(crate) fn save_download(name: &str, bytes: &[u8]) -> Result<String, String> {
    let home = env::home_dir().unwrap_or_default();
    let folder = Some(home.join("Downloads")).filter(|folder| folder.is_dir()).unwrap_or(home);
    let path =
        unused_path(&folder, name).ok_or_else(|| format!("{} has too many of {name}", folder.display()))?;
    fs::write(&path, bytes).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(path.display().to_string())
}

/// Parts of `name` come from the server, so it is never taken as a path.
fn unused_path(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"-._".contains(letter), "_");
    let (stem, extension) = name.rsplit_once('.')?;
    let numbered = (2..1000).map(|number| format!("{stem}-{number}.{extension}"));
    [name.clone()].into_iter().chain(numbered).map(|name| folder.join(name)).find(|path| !path.exists())
}

/// With `HEROBOARD_PROBE` set, each frame's report replaces the file that it names.
pub(crate) fn probe_listener() -> Option<crate::probe::Listener> {
    let path = PathBuf::from(env::var_os("HEROBOARD_PROBE")?);
    let draft = path.with_extension("draft");
    Some(Box::new(move |report| _ = fs::write(&draft, report).and_then(|()| fs::rename(&draft, &path))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_stays_in_its_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(unused_path(folder.path(), "../a/b.csv"), Some(folder.path().join(".._a_b.csv")));
        fs::write(folder.path().join("a.json"), "").unwrap();
        assert_eq!(unused_path(folder.path(), "a.json"), Some(folder.path().join("a-2.json")));
    }
}
