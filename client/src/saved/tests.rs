//! Saved files as this version writes them, and as people and disks leave them.

use std::fs;

use egui::Key;
use tempfile::TempDir;

use super::*;
use crate::keys::Action;
use crate::language::Language;

const SERVER: &str = "http://127.0.0.1:7878";
const IDENTITY: &str = "identity-http-127.0.0.1_3a7878.json";

fn folder_with(files: &[(&str, &str)]) -> (TempDir, Saved) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let saved = Saved(Storage::in_folder(folder.path()));
    (folder, saved)
}

#[test]
fn version_1_is_read() {
    let settings = r#"{"version": 1, "language": "zh", "volume": 35, "muted": true, "reduced_motion": true,
        "question_marks": false, "keys": {"fire": ["J", ""]}, "levels": {"a-game": "hard"},
        "server": "https://a.example"}"#;
    let identity = r#"{"version": 1, "server": "http://127.0.0.1:7878", "token": "secret"}"#;
    let (_folder, saved) = folder_with(&[("settings.json", settings), (IDENTITY, identity)]);

    let mut expected = Settings {
        language: Some(Language::with_tag("zh").unwrap()),
        volume: 35,
        muted: true,
        reduced_motion: true,
        question_marks: false,
        levels: [("a-game".to_owned(), "hard".to_owned())].into(),
        server: Some("https://a.example".to_owned()),
        ..Settings::default()
    };
    expected.keys.bind(Action::Fire, 0, Key::J).unwrap();
    assert_eq!(saved.settings(Settings::default()), expected);
    assert_eq!(saved.token(SERVER).as_deref(), Some("secret"));
}

#[test]
fn a_bad_field_costs_only_itself_and_a_newer_versions_fields_are_kept() {
    let newer = "\u{feff}{\"version\": 2, \"volume\": \"loud\", \"muted\": true, \"gamepad\": 1}\r\n";
    let (_folder, saved) = folder_with(&[("settings.json", newer)]);
    let settings = saved.settings(Settings::default());
    assert_eq!(settings, Settings { muted: true, ..Settings::default() });
    saved.change_settings(&settings, &Settings::default()).unwrap();
    let written = saved.read(SETTINGS);
    assert_eq!((&written["version"], &written["gamepad"]), (&2.into(), &1.into()));
}

#[test]
fn a_language_that_this_version_lacks_follows_the_system_and_is_not_forgotten() {
    let (_folder, saved) = folder_with(&[("settings.json", r#"{"language": "tlh", "volume": 35}"#)]);
    let settings = saved.settings(Settings::default());
    assert_eq!(settings, Settings { volume: 35, ..Settings::default() });
    let muted = Settings { muted: true, ..settings.clone() };
    saved.change_settings(&settings, &muted).unwrap();
    assert_eq!(saved.read(SETTINGS)["language"], "tlh");
    let english = Settings { language: Some(Language::default()), ..muted.clone() };
    saved.change_settings(&muted, &english).unwrap();
    assert_eq!((&saved.read(SETTINGS)["language"], saved.settings(muted)), (&"en".into(), english));
}

#[test]
fn each_server_has_its_own_token() {
    let (_folder, saved) = folder_with(&[]);
    let servers = [SERVER, "http://127.0.0.1:7879", "https://127.0.0.1:7878", "http://[::1]:7878"];
    servers.iter().for_each(|server| saved.set_token(server, Some(server)).unwrap());
    saved.set_token(SERVER, None).unwrap();
    assert_eq!(saved.token(SERVER), None);
    assert!(servers[1..].iter().all(|server| saved.token(server).as_deref() == Some(server)));
}

#[test]
fn a_damaged_file_loses_no_token() {
    let (folder, saved) = folder_with(&[]);
    saved.set_token(SERVER, Some("secret")).unwrap();
    for damage in [&b""[..], b"{\"token\": \"sec", b"\xff\xfe\0", b"[]"] {
        for file in [IDENTITY, "settings.json"] {
            fs::write(folder.path().join(file), damage).unwrap();
        }
        saved
            .change_settings(&Settings::default(), &Settings { muted: true, ..Settings::default() })
            .unwrap();
        assert_eq!(saved.token(SERVER).as_deref(), Some("secret"));
    }
}

#[test]
fn what_cannot_be_read_is_set_aside_before_it_is_written_over() {
    let (folder, saved) = folder_with(&[(IDENTITY, r#"{"token": "secret","#)]);
    saved.set_token(SERVER, Some("new")).unwrap();
    assert!(
        fs::read_to_string(folder.path().join(format!("{IDENTITY}.damaged"))).unwrap().contains("secret")
    );
}

#[cfg(unix)]
#[test]
fn other_users_cannot_read_a_token() {
    use std::os::unix::fs::PermissionsExt as _;
    let (folder, saved) = folder_with(&[]);
    saved.set_token(SERVER, Some("secret")).unwrap();
    assert_eq!(fs::metadata(folder.path().join(IDENTITY)).unwrap().permissions().mode() & 0o077, 0);
}
