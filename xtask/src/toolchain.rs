//! Finds a compiler that can build for the browser, or sets one up.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result};

use crate::workspace::{Workspace, output, run, step};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
/// The oldest Rust that we support and for which conda-forge has the wasm target.
const CONDA_RUST: &str = "1.96.0";

/// A `cargo` command for the wasm target, and its target folder. That is apart, as the compiler may be another.
pub(crate) fn wasm_cargo(workspace: &Workspace) -> Result<(Command, PathBuf)> {
    let target = workspace.target.join("wasm");
    let own = || {
        let mut cargo = workspace.cargo();
        cargo.env("CARGO_TARGET_DIR", &target);
        cargo
    };
    if has_wasm("rustc".as_ref()) {
        return Ok((own(), target));
    }
    let cache = env::home_dir().context("there is no home folder")?.join(".cache/heroboard/wasm-toolchain");
    let bin = cache.join("bin");
    if !has_wasm(&bin.join("rustc")) {
        step(&format!("Adding the {WASM} target with rustup"));
        if run(Command::new("rustup").args(["target", "add", WASM])).is_ok() && has_wasm("rustc".as_ref()) {
            return Ok((own(), target));
        }
        step(&format!("That did not work. Installing a Rust with that target into {}", cache.display()));
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM}={CONDA_RUST}")];
        run(Command::new("micromamba")
            .args(["create", "-y", "-c", "conda-forge", "-p"])
            .arg(&cache)
            .args(packages))
        .with_context(|| {
            format!("no Rust here has the {WASM} target: add it with rustup or your package manager")
        })?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = workspace.cargo_from(&bin.join("cargo"), &target);
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    // rustup's own compiler must not be found, nor its libraries.
    for name in ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
        cargo.env_remove(name);
    }
    Ok((cargo, target))
}

fn has_wasm(rustc: &Path) -> bool {
    output(Command::new(rustc).args(["--print", "target-libdir", "--target", WASM]))
        .is_ok_and(|libraries| Path::new(&libraries).is_dir())
}
