//! Builds the browser client: `index.html`, and assets that are named by their content and compressed ahead of time.

use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use sha2::{Digest as _, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::page_texts;
use crate::toolchain::{WASM, wasm_cargo};
use crate::workspace::{Workspace, run, step};

/// What a first visit may download.
const MAX_DOWNLOAD_BYTES: usize = 2_500_000;

/// Returns the folder to serve.
pub(crate) fn build(workspace: &Workspace, quick: bool) -> Result<PathBuf> {
    let (mut cargo, target) = wasm_cargo(workspace)?;
    step("Building the browser client (some minutes, the first time)");
    run(cargo.args(["build", "--package", "heroboard-client", "--profile", "web", "--target", WASM]))?;

    let source = |name: &str| read(&workspace.root.join("client/web").join(name));
    let compiled = read(&target.join(WASM).join("web/heroboard.wasm"))?;
    let index = String::from_utf8(source("index.html")?)?;
    let index = page_texts::fill_in(&index, &workspace.root.join("client/texts"))?;
    let sources = [compiled, source("page.js")?, source("icon.svg")?, index.into_bytes()];
    let site = workspace.target.join("web");
    let stamp = target.join("packed");
    let recipe = format!("{} {quick}", digest(&[&sources.concat(), &include_bytes!("web.rs")[..]].concat()));
    if site.join("index.html").exists() && fs::read_to_string(&stamp).is_ok_and(|packed| packed == recipe) {
        return Ok(site);
    }

    step("Packing and compressing it");
    let [compiled, page, icon, index] = sources;
    let (bindings, wasm) = bind(compiled)?;
    let draft = workspace.target.join("web.draft");
    remove(&draft)?;
    fs::create_dir_all(draft.join("assets"))?;
    let mut index = String::from_utf8(index)?.replace("{{bytes}}", &wasm.len().to_string());
    let mut sizes = Vec::new();
    for (name, extension, bytes) in
        [("wasm", "wasm", wasm), ("bindings", "js", bindings), ("page", "js", page), ("icon", "svg", icon)]
    {
        let path = format!("assets/{name}-{}.{extension}", digest(&bytes));
        sizes.push(write_compressed(&draft.join(&path), &bytes, quick)?);
        index = index.replace(&format!("{{{{{name}}}}}"), &format!("/{path}"));
    }
    sizes.push(write_compressed(&draft.join("index.html"), index.as_bytes(), quick)?);
    // Over plain http, browsers take only gzip.
    let [brotli, gzip] = [0, 1].map(|kind| sizes.iter().map(|size| size[kind]).sum::<usize>());
    step(&format!(
        "The download is {brotli} bytes with {}brotli, and {gzip} with gzip",
        if quick { "quick " } else { "" }
    ));
    ensure!(
        brotli.max(gzip) <= MAX_DOWNLOAD_BYTES,
        "the download must be at most {MAX_DOWNLOAD_BYTES} bytes"
    );
    remove(&site)?;
    fs::rename(draft, &site)?;
    fs::write(stamp, recipe)?;
    Ok(site)
}

/// The JavaScript that loads the module, and the module as that expects it.
fn bind(compiled: Vec<u8>) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("heroboard", compiled).web(true)?.omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    ensure!(
        output.snippets().values().all(Vec::is_empty),
        "inline JavaScript is not packed: put it in page.js"
    );
    Ok((output.js().into(), output.wasm_mut().emit_wasm()))
}

/// Writes the file with its `.br` and `.gz` beside it, and returns their sizes.
fn write_compressed(path: &Path, bytes: &[u8], quick: bool) -> Result<[usize; 2]> {
    let mut brotli = Vec::new();
    let settings = brotli::enc::BrotliEncoderParams {
        quality: if quick { 5 } else { 11 },
        lgwin: 24,
        ..Default::default()
    };
    brotli::BrotliCompress(&mut &*bytes, &mut brotli, &settings)?;
    let level = if quick { flate2::Compression::default() } else { flate2::Compression::best() };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), level);
    gzip.write_all(bytes)?;
    let gzip = gzip.finish()?;
    fs::write(path, bytes)?;
    fs::write(path.with_added_extension("gz"), &gzip)?;
    fs::write(path.with_added_extension("br"), &brotli)?;
    Ok([brotli.len(), gzip.len()])
}

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}
