//! Builds the server and its references, and runs the benchmark in `bench/`.

use std::process::Command;

use anyhow::Result;

use crate::workspace::{Workspace, run, step};

pub(crate) fn run_with(workspace: &Workspace, arguments: &[String]) -> Result<()> {
    step("Building the server, the floor and the driver");
    let is_quick = arguments.iter().any(|argument| argument == "--quick");
    let profile = if is_quick {
        workspace.build_as_for_tests()?;
        "debug"
    } else {
        let packages = ["--package", "heroboard-server", "--package", "heroboard-bench"];
        run(workspace.cargo().args(["build", "--release"]).args(packages))?;
        "release"
    };
    workspace.node_folder("bench/colyseus", "@colyseus/bun-websockets")?;
    run(Command::new(workspace.program(profile, "heroboard-bench")).args(arguments))
}
