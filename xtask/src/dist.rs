//! The release programs, and an archive of them.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::Command;
use std::{fs, panic, thread};

use anyhow::{Context as _, Result};

use crate::workspace::{Workspace, run, step};
use crate::{archive, web};

/// What goes beside the programs: where it is, and its name in the archive.
const PAPERS: &[(&str, &str)] = &[
    ("README.md", "README.md"),
    ("LICENSE", "LICENSE"),
    ("client/fonts/OFL.txt", "LICENSE-FONT"),
    #[cfg(target_os = "linux")]
    ("deploy/heroboard.service", "heroboard.service"),
];

/// The server, with the browser client inside.
pub(crate) fn server(workspace: &Workspace) -> Result<PathBuf> {
    let web = web::build(workspace, false)?;
    step("Building the server (some minutes, the first time)");
    run(release(workspace, "heroboard-server").env("HEROBOARD_EMBED_WEB", web))?;
    Ok(workspace.program("release", "heroboard-server"))
}

/// The server and the browser client's folder, as soon as can be. Each build uses the cores that the other leaves idle.
pub(crate) fn quick_server(workspace: &Workspace) -> Result<(PathBuf, PathBuf)> {
    thread::scope(|scope| {
        let web = scope.spawn(|| web::build(workspace, true));
        step("Building the server (some minutes, the first time)");
        run(workspace.cargo().args(["build", "--profile=quick", "--locked", "--package=heroboard-server"]))?;
        let web = web.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        Ok((workspace.program("quick", "heroboard-server"), web))
    })
}

pub(crate) fn debug_server(workspace: &Workspace) -> Result<()> {
    let web = web::build(workspace, true)?;
    step("Building the server");
    // With a test among the targets, the dependencies are those that `cargo test --workspace` has built.
    let targets = ["--workspace", "--bin", "heroboard-server", "--test", "process"];
    run(workspace.cargo().args(["build", "--locked"]).args(targets).env("HEROBOARD_EMBED_WEB", web))
}

fn release(workspace: &Workspace, package: &str) -> Command {
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--release", "--locked", "--package", package]);
    cargo
}

/// Prints the archive's path, and nothing else. Its checksum is beside it.
pub(crate) fn archive(workspace: &Workspace) -> Result<()> {
    let server = server(workspace)?;
    step("Building the desktop client");
    run(&mut release(workspace, "heroboard-client"))?;

    step("Packing them");
    let name = format!("heroboard-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let dist = workspace.target.join("dist");
    web::remove(&dist)?;
    fs::create_dir_all(dist.join(&name))?;
    let copy = |from: PathBuf, to: &str| {
        fs::copy(&from, dist.join(&name).join(to)).with_context(|| format!("cannot copy {}", from.display()))
    };
    for program in [server, workspace.program("release", "heroboard")] {
        copy(program.clone(), &program.file_name().context("a program has a name")?.to_string_lossy())?;
    }
    for (path, name) in PAPERS {
        copy(workspace.root.join(path), name)?;
    }
    println!("{}", archive::pack(&dist, &name)?.display());
    Ok(())
}
