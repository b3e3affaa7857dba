//! Packs a folder as this system's users expect it, with a checksum.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context as _, Result};
use sha2::{Digest as _, Sha256};

use crate::workspace::run;

/// Packs the folder `name` of `parent`. The archive goes beside it, with a `.sha256` file for `sha256sum -c`.
pub(crate) fn pack(parent: &Path, name: &str) -> Result<PathBuf> {
    let (tar, flags, file) = if cfg!(windows) {
        // Windows' own tar writes a zip. Git's, which may come first on the path, would give a tar that name.
        let windows = env::var_os("SystemRoot").context("SystemRoot is not set")?;
        (Path::new(&windows).join(r"System32\tar.exe"), "-acf", format!("{name}.zip"))
    } else {
        ("tar".into(), "-czf", format!("{name}.tar.gz"))
    };
    // Without the variable, macOS adds a `._` file for each that has attributes.
    run(Command::new(tar).args([flags, &file, name]).current_dir(parent).env("COPYFILE_DISABLE", "1"))?;

    let archive = parent.join(&file);
    let sum: String = Sha256::digest(fs::read(&archive)?).iter().map(|byte| format!("{byte:02x}")).collect();
    fs::write(archive.with_added_extension("sha256"), format!("{sum}  {file}\n"))?;
    Ok(archive)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::workspace::output;

    #[test]
    fn an_archive_holds_its_folder_and_passes_its_checksum_until_it_changes() {
        let parent = env::temp_dir().join(format!("heroboard-archive-{}", std::process::id()));
        fs::create_dir_all(parent.join("a-0.1")).unwrap();
        fs::write(parent.join("a-0.1/LICENSE"), "text").unwrap();
        let archive = pack(&parent, "a-0.1").unwrap();
        assert_eq!(output(Command::new("tar").arg("-tzf").arg(&archive)).unwrap(), "a-0.1/\na-0.1/LICENSE");

        let check =
            || output(Command::new("sha256sum").args(["-c", "a-0.1.tar.gz.sha256"]).current_dir(&parent));
        check().unwrap();
        fs::write(&archive, "other").unwrap();
        check().unwrap_err();
        fs::remove_dir_all(&parent).unwrap();
    }
}
