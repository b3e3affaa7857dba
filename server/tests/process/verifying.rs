//! `verify`, on a replay that a server has given out.

use std::fs::{self, File};
use std::process::Command;

use heroboard_shared::api::MatchResult;
use heroboard_tests::TestServer;
use serde_json::{Value, json};

use crate::program::{PROGRAM, Ran};

fn verify(bytes: impl AsRef<[u8]>) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    let (named, piped) = (
        Ran::of(Command::new(PROGRAM).arg("verify").arg(file.path())),
        Ran::of(Command::new(PROGRAM).args(["verify", "-"]).stdin(File::open(file.path()).unwrap())),
    );
    assert_eq!((named.code, &named.out), (piped.code, &piped.out));
    named
}

async fn won() -> (MatchResult, Value) {
    let server = TestServer::start();
    let board = json!({ "game": "mines", "mode": "solo", "params": { "layout": ["..*"] } });
    let mut ann = server.start_alone(&server.guest("英雄").await, board).await;
    ann.input(json!({ "action": "open", "x": 0, "y": 0 }), None).await;
    let result = ann.expect_result().await;
    let replay = server.get(&format!("/matches/{}/replay", result.match_id)).await.json();
    (result, replay)
}

#[tokio::test]
async fn a_replay_verifies_however_it_was_saved() {
    let (result, replay) = won().await;
    let edited = format!("\u{FEFF}{replay:#}\n").replace('\n', "\r\n");
    let utf16: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [replay.to_string().as_bytes(), edited.as_bytes(), &utf16] {
        assert_eq!(serde_json::from_str::<MatchResult>(&verify(file).succeeded()).unwrap(), result);
    }
}

#[tokio::test]
async fn a_changed_input_or_score_exits_1() {
    let (_, replay) = won().await;
    for (place, value, cause) in [
        ("/inputs/0/input/x", 2, "outcome is stated as won"),
        ("/inputs/0/input/x", 3, "inputs[0]"),
        ("/result/seats/0/score", 999_999_999, "score is stated as 999999999"),
    ] {
        let mut changed = replay.clone();
        *changed.pointer_mut(place).unwrap() = value.into();
        verify(changed.to_string()).failed(1, cause);
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_read_exits_2_and_names_the_place() {
    let (_, replay) = won().await;
    verify(format!("{replay:#}").replace("\"seat\": 0", "\"seat\": ?")).failed(2, " at line ");
    verify(replay.to_string().replace("\"rules_version\":1", "\"rules_version\":999")).failed(2, "999");
    verify("").failed(2, "not a valid replay");
    Ran::of(Command::new(PROGRAM).args(["verify", "nowhere.json"])).failed(2, "nowhere.json");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_longest_log_verifies_under_a_memory_cap_and_a_huge_file_exits_2() {
    let (_, replay) = won().await;
    let flags = r#"{"at":0,"seat":0,"input":{"action":"flag","x":2,"y":0}},{"at":0,"seat":0,"input":{"action":"clear","x":2,"y":0}},"#;
    let mut long = replay.clone();
    long["result"]["seats"][0]["stats"] = json!({});
    let long = long.to_string().replace(r#""inputs":["#, &format!(r#""inputs":[{}"#, flags.repeat(124_999)));
    let file = tempfile::NamedTempFile::new().unwrap();
    let capped = || {
        let script = r#"ulimit -d 49152; exec "$0" verify "$1""#;
        Ran::of(Command::new("sh").args(["-c", script, PROGRAM]).arg(file.path()))
    };
    fs::write(file.path(), long).unwrap();
    capped().succeeded();
    for (mebibytes, cause) in [(200, "memory"), (257, "over 256 MiB")] {
        file.as_file().set_len(mebibytes << 20).unwrap();
        capped().failed(2, cause);
    }
}
