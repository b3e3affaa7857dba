//! Where the checkout and its build products are, and running programs in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

pub(crate) struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Workspace {
    /// Cargo knows of `CARGO_TARGET_DIR`, and of every other way to move the target folder.
    pub(crate) fn find() -> Result<Self> {
        let metadata =
            output(Command::new(cargo()).args(["metadata", "--no-deps", "--format-version", "1"]))?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let path = |key: &str| {
            metadata[key].as_str().map(PathBuf::from).with_context(|| format!("cargo gave no {key}"))
        };
        Ok(Self { root: path("workspace_root")?, target: path("target_directory")? })
    }

    pub(crate) fn cargo(&self) -> Command {
        self.cargo_from(cargo().as_ref(), &self.target)
    }

    pub(crate) fn cargo_from(&self, cargo: &Path, target: &Path) -> Command {
        let mut command = Command::new(cargo);
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", target);
        // `cargo run` sets these for xtask. Build scripts that watch them would run again after a plain build.
        let own = ["CARGO_PKG_", "CARGO_MANIFEST_"];
        for (name, _) in
            env::vars_os().filter(|(name, _)| own.iter().any(|own| name.to_string_lossy().starts_with(own)))
        {
            command.env_remove(name);
        }
        command
    }

    /// Builds the same targets as `cargo test --workspace`, so that the two share their dependencies' builds.
    pub(crate) fn build_as_for_tests(&self) -> Result<()> {
        run(self.cargo().args(["build", "--workspace", "--bins", "--tests"]))
    }

    /// A folder of scripts, once `package` and the rest of its lock file are installed.
    pub(crate) fn node_folder(&self, folder: &str, package: &str) -> Result<PathBuf> {
        let folder = self.root.join(folder);
        if !folder.join("node_modules").join(package).exists() {
            step(&format!("Installing {package}"));
            run(Command::new("npm").args(["ci", "--no-audit", "--no-fund"]).current_dir(&folder))?;
        }
        Ok(folder)
    }

    pub(crate) fn program(&self, profile: &str, name: &str) -> PathBuf {
        self.target.join(profile).join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }
}

fn cargo() -> std::ffi::OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

/// Says what is about to happen.
pub(crate) fn step(what: &str) {
    eprintln!("==> {what}");
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_run(command))?;
    ensure!(status.success(), "{} failed: {status}", command.get_program().display());
    Ok(())
}

/// What a program prints, trimmed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_run(command))?;
    ensure!(
        output.status.success(),
        "{} failed: {}",
        command.get_program().display(),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn cannot_run(command: &Command) -> String {
    format!("cannot run {}; is it installed?", command.get_program().display())
}
