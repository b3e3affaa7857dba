//! Checks the formatting, and runs clippy with warnings as errors on everything that we ship.

use anyhow::Result;

use crate::toolchain::{WASM, wasm_cargo};
use crate::workspace::{Workspace, run, step};

const STRICT: [&str; 3] = ["--", "--deny", "warnings"];

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    step("Checking the formatting");
    run(workspace.cargo().args(["fmt", "--all", "--check"]))?;
    step("Running clippy");
    run(workspace.cargo().args(["clippy", "--workspace", "--all-targets"]).args(STRICT))?;
    let (mut cargo, _) = wasm_cargo(workspace)?;
    step("Running clippy on the browser client");
    run(cargo.args(["clippy", "--package", "heroboard-client", "--target", WASM]).args(STRICT))
}
