//! The error codes: what has been released stays, and the manual lists them all.

use heroboard_shared::api::ErrorCode;

const API: &str = include_str!("../../../docs/api.md");
const PROTOCOL: &str = include_str!("../../../docs/protocol.md");

/// A status, whether it is transient, and its codes. New codes are added here, and none is changed.
const RELEASED: &[(u16, bool, &str)] = &[
    (
        400,
        false,
        "bad_body bad_query bad_cursor bad_period bad_name bad_password bad_bot bad_params unknown_game \
         unknown_mode unknown_level unknown_rules_version not_two_players not_a_websocket bad_message \
         unsupported_protocol bad_input bad_seq too_far_ahead bad_speed bad_deal bad_event off_board \
         bad_report bad_emote bad_players bad_tournament bad_ghost bad_score",
    ),
    (401, false, "unauthorized wrong_password"),
    (
        403,
        false,
        "banned name_locked not_seated sealed address_barred forbidden kicked not_host not_accepting \
         join_key_required",
    ),
    (
        404,
        false,
        "not_found player_not_found room_not_found match_not_found board_not_found no_record no_seat \
         report_not_found tournament_not_found app_not_found transfer_not_found",
    ),
    (405, false, "method_not_allowed"),
    (408, true, "timeout hello_timeout"),
    (
        409,
        false,
        "name_taken left_queue room_full replaced too_many_inputs not_playing paused in_match \
         cannot_pause cannot_restart not_a_replay already_joined seat_taken seat_connected illegal_move \
         frozen start_first no_board not_applicable not_a_party too_few_players cannot_follow \
         tournament_over tournament_full board_conflict",
    ),
    (410, false, "replay_expired room_closed no_show declined challenge_ended"),
    (413, false, "body_too_large"),
    (429, true, "rate_limited too_many_rooms cooling_down too_many_tournaments"),
    (500, true, "internal"),
    (503, true, "busy server_full restarting storage_unavailable moved held"),
];

#[test]
fn each_released_code_keeps_its_word_status_and_transience() {
    let mut pinned = Vec::new();
    for &(status, is_transient, words) in RELEASED {
        for word in words.split_whitespace() {
            let code = ErrorCode::from_wire(word);
            assert_eq!((code.as_str(), code.status(), code.is_transient()), (word, status, is_transient));
            pinned.push(code);
        }
    }
    pinned.sort();
    assert_eq!(pinned, ErrorCode::ALL);
    assert_eq!(ErrorCode::WrongPassword.status_when_signed_in(), 403);
}

#[test]
fn a_code_from_a_later_server_is_unknown_and_permanent() {
    let code = ErrorCode::from_wire("from_the_future");
    assert_eq!((code, code.is_transient()), (ErrorCode::Unknown, false));
}

/// The codes in the first column of a section's tables, each with the second column.
fn listed<'a>(page: &'a str, heading: &str) -> Vec<(&'a str, &'a str)> {
    let section =
        page.split("\n## ").find(|section| section.starts_with(heading)).expect("the page has that section");
    let tables = section.split("\n\n").filter(|block| block.starts_with('|'));
    let rows = tables.flat_map(|table| table.lines().skip(2));
    rows.flat_map(|row| {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let second = cells[2];
        cells[1].split('`').skip(1).step_by(2).map(move |word| (word, second))
    })
    .collect()
}

#[test]
fn the_manual_lists_every_code_and_no_other() {
    let over_http = listed(API, "Errors");
    for (word, status) in &over_http {
        assert_eq!(ErrorCode::from_wire(word).status().to_string(), *status, "{word}");
    }
    let all = over_http.into_iter().chain(listed(PROTOCOL, "Codes"));
    let mut documented: Vec<_> = all.map(|(word, _)| ErrorCode::from_wire(word)).collect();
    documented.sort();
    documented.dedup();
    assert_eq!(documented, ErrorCode::ALL);
}
