//! Small files in the user's data folder, each replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

pub struct Storage(PathBuf);

impl Storage {
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    pub(crate) fn of_user() -> Self {
        Self(eframe::storage_dir("heroboard").unwrap_or_else(|| ".heroboard".into()))
    }

    pub(crate) fn get(&self, key: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(self.0.join(key)).ok()?).into_owned())
    }

    pub(crate) fn set(&self, key: &str, text: &str) -> Result<(), String> {
        self.replace(key, text).map_err(|error| format!("{}: {error}", self.0.join(key).display()))
    }

    fn replace(&self, key: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let draft = self.0.join(format!("{key}.{}.draft", std::process::id()));
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
        fs::rename(draft, self.0.join(key))
    }
}
