//! Puts the browser client inside the server, if `HEROBOARD_EMBED_WEB` names its folder.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=HEROBOARD_EMBED_WEB");
    let mut files = String::new();
    if let Some(folder) = env::var_os("HEROBOARD_EMBED_WEB").map(PathBuf::from) {
        // It names every asset by content, so it changes whenever one does.
        println!("cargo::rerun-if-changed={}", folder.join("index.html").display());
        let mut names = vec!["index.html".to_owned()];
        let assets = fs::read_dir(folder.join("assets"))
            .map_err(|error| format!("{} is no browser client: {error}", folder.display()))?;
        for asset in assets {
            names.push(format!("assets/{}", asset?.file_name().display()));
        }
        names.sort();
        for name in names {
            write!(files, "({name:?}, include_bytes!({:?})),", std::path::absolute(folder.join(&name))?)?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded_web.rs"), format!("&[{files}]"))?)
}
