//! Hashes this crate's source. Two programs use binary frames only when their hashes agree.

use std::hash::Hasher;
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    // Not the standard hasher: the browser client may be built by another compiler than the server.
    let mut hasher = fnv::FnvHasher::default();
    hash_folder(Path::new("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=HEROBOARD_SCHEMA={:016x}", hasher.finish());
    Ok(())
}

fn hash_folder(folder: &Path, hasher: &mut impl Hasher) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // A Windows checkout is the same schema.
            hasher.write(fs::read_to_string(path)?.replace('\r', "").as_bytes());
        }
    }
    Ok(())
}
