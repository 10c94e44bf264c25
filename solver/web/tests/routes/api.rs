use fourfold::connect4::{Moves, Notation, Numbering};
use serde_json::json;

use crate::client::{Reply, Site, encode};
use crate::{CRAB_WIN, MIDGAME};

#[test]
fn the_book_answers_with_no_time_at_all() {
    let site = Site::new();
    let empty = site.json("/api/connect4/analyze?time_limit=0s");
    assert_eq!((&empty["columns"], &empty["source"]), (&json!([-2, -1, 0, 1, 0, -1, -2]), &json!("book")));
    assert_eq!(site.json("/solve?pos=44&_=17"), json!({ "pos": "44", "score": [-3, -3, -2, 1, -2, -3, -3] }));
    assert_eq!(
        site.json("/api/connect4/move?moves=&engine=perfect"),
        json!({ "column": 4, "status": "playing", "winning_cells": [] })
    );
}

#[test]
fn a_position_is_analysed_in_every_notation() {
    let (site, moves) = (Site::new(), MIDGAME.parse::<Moves>().unwrap());
    for notation in Notation::ALL {
        let text = encode(&notation.write(&moves, Numbering::FromOne));
        let named = if *notation == Notation::U128 { "&notation=u128" } else { "" };
        let analysis = site.json(&format!("/api/connect4/analyze?moves={text}{named}"));
        assert_eq!(analysis["columns"], json!([-4, 0, -4, -4, 0, -7, -12]), "{notation}");
        assert_eq!((&analysis["best"], &analysis["outcome"]), (&json!([2, 5]), &json!("draw")));
    }
    let zero_based = moves.to_text(Numbering::FromZero);
    let analysis = site.json(&format!("/api/connect4/analyze?moves={zero_based}&zero_based=true&line"));
    assert_eq!((&analysis["moves"], &analysis["best"]), (&json!(zero_based), &json!([1, 4])));
    assert_eq!(analysis["line"].as_str().unwrap().len(), 42 - MIDGAME.len());
}

#[test]
fn solve_marks_full_columns_with_100() {
    let answer = Site::new().json("/solve?pos=21113141657234567765432765432234567765432");
    assert_eq!(answer["score"], json!([1, 100, 100, 100, 100, 100, 100]));
}

#[test]
fn a_review_grades_the_moves_that_the_time_reaches() {
    let site = Site::new();
    let review = site.json("/api/connect4/review?moves=4144&time_limit=0s");
    assert_eq!(
        (&review["moves"][0]["grade"], &review["moves"][1]["grade"]),
        (&json!("best"), &json!("good"))
    );
    let review = Site::hurried().json("/api/connect4/review?moves=1212121");
    assert_eq!((&review["exact"], &review["moves"][0]["grade"]), (&json!(false), &json!(null)));
    assert_eq!(review["moves"][6]["grade"], "best");
}

#[test]
fn a_won_game_names_its_four() {
    let won = Site::hurried().json("/api/connect4/analyze?moves=0101010&zero_based=1");
    assert_eq!(won["winning_cells"], json!([[0, 1], [0, 2], [0, 3], [0, 4]]));
}

#[test]
fn engines_move_and_a_seed_repeats_them() {
    let site = Site::new();
    for engine in ["perfect", "perfect:100", "montecarlo", "greedy"] {
        assert_eq!(
            site.json(&format!("/api/connect4/move?moves=112233&engine={engine}")),
            json!({ "column": 4, "status": "won", "winning_cells": [[1, 1], [2, 1], [3, 1], [4, 1]] })
        );
    }
    assert_eq!(
        site.json("/api/connect4/move?moves=00112&engine=blocker&zero_based=1"),
        json!({ "column": 3, "status": "playing", "winning_cells": [] })
    );
    let columns = || (0..8).map(|seed| site.json(&format!("/api/connect4/move?engine=random&seed={seed}")));
    assert!(columns().eq(columns()));
    assert!(columns().zip(columns().skip(1)).any(|(one, next)| one != next));
}

#[test]
fn what_is_not_proven_is_labelled_or_withheld() {
    let site = Site::hurried();
    let analysis = site.json("/api/connect4/analyze?moves=4453");
    assert_eq!((&analysis["exact"], &analysis["score"]), (&json!(false), &json!(null)));
    assert!(analysis["bounds"][0].as_i64() <= Some(-2) && analysis["bounds"][1].as_i64() >= Some(-2));
    assert_eq!(site.json("/api/connect4/move?moves=4453")["exact"], false);
    site.get("/solve?pos=4453").expect(503).says("not proven within the time limit");
}

#[test]
fn crab_boards_are_analysed() {
    let site = Site::new();
    let win = site.json(&format!("/api/crab/analyze?board={CRAB_WIN}&turn=red&depth=9"));
    assert_eq!((&win["outcome"], &win["plies_left"], &win["best"]), (&json!("win"), &json!(5), &json!("5R")));
    let loss = site.json(&format!("/api/crab/analyze?board={CRAB_WIN}&moves=5+right&depth=9"));
    assert_eq!((&loss["to_move"], &loss["outcome"]), (&json!("blue"), &json!("loss")));
    let start = site.json("/api/crab/analyze?depth=7&all=true");
    assert_eq!((&start["outcome"], &start["depth"]), (&json!("unknown"), &json!(7)));
    assert_eq!(start["verdicts"].as_array().unwrap().len(), 12);
}

#[test]
fn bad_input_gets_a_400_that_names_the_cause() {
    let site = Site::new();
    let long_game = format!("/api/crab/analyze?moves={}", "3U3U3D3D".repeat(200));
    let cases = [
        ("/api/connect4/analyze?moves=4444444", "move 7: column 4 is full"),
        ("/api/connect4/analyze?moves=40", "use zero_based=true"),
        ("/api/connect4/analyze?moves=[4,4,5,3]", "you may want notation=moves"),
        ("/api/connect4/analyze?time_limit=18446744073709551615s+1000000000ns", "is not a time"),
        ("/api/connect4/analyze?moves=415577473864565633581056", "you may want notation=u128"),
        ("/api/connect4/analyze?moves=%FF", "is not a column"),
        ("/api/connect4/analyze?move=44", "\"move\" is not a parameter; /api/connect4/analyze takes moves,"),
        ("/api/connect4/analyze?moves=4&moves=5", "given twice"),
        ("/api/connect4/analyze?notation=fen", "not a notation"),
        ("/api/connect4/analyze?line=maybe", "neither true nor false"),
        ("/api/connect4/analyze?time_limit=1h", "at most 1m 30s"),
        ("/api/connect4/analyze?time_limit=soon", "such as 250ms"),
        ("/api/connect4/review?moves=......./......./......./......./......./...x...", "order of the moves"),
        ("/api/connect4/move?engine=stockfish", "is not an engine"),
        ("/api/connect4/move?engine=perfect:101", "from 0 to 100"),
        ("/api/connect4/move?move_time=1h", "bad move_time"),
        ("/api/connect4/move?moves=1212121", "the game is over"),
        ("/solve?pos=1212121", "the game is won"),
        ("/api/crab/analyze?board=RRR", "6 rows"),
        ("/api/crab/analyze?turn=green", "red or blue"),
        ("/api/crab/analyze?moves=1U", "already at the top edge"),
        ("/api/crab/analyze?depth=101", "from 1 to 100"),
        (&long_game, "at most 500"),
        (&format!("/solve?pos={}", "4".repeat(9000)), "the most is 8192"),
    ];
    for (path, cause) in cases {
        let error = site.get(path).expect(400).json();
        assert!(error["error"].as_str().unwrap().contains(cause), "{path}: {error}");
    }
}

#[test]
fn other_paths_and_methods_are_refused_in_json() {
    let site = Site::new();
    assert!(site.get("/api/chess").expect(404).json()["error"].is_string());
    let posted = Reply::read(site.send("POST", "/solve")).expect(405);
    assert!(posted.json()["error"].is_string());
    assert_eq!(posted.header("allow"), Some("GET,HEAD"));
    assert_eq!(posted.header("access-control-allow-origin"), Some("*"));
}

#[test]
fn a_browsers_preflight_is_answered_for_the_api_alone() {
    let site = Site::hurried();
    let preflight = |path: &str| {
        Reply::read(site.send_text(&format!(
            "OPTIONS {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
             Origin: http://localhost:1\r\n\
             Access-Control-Request-Method: GET\r\nAccess-Control-Request-Headers: content-type\r\n\r\n"
        )))
    };
    for path in ["/api/connect4/analyze?moves=44", "/api/openapi.json", "/api/nothing", "/solve"] {
        let reply = preflight(path).expect(204);
        assert_eq!(reply.header("access-control-allow-origin"), Some("*"));
        assert_eq!(reply.header("access-control-allow-headers"), Some("content-type"));
        assert!(reply.header("access-control-allow-methods").unwrap().contains("GET"));
    }
    assert_eq!(preflight("/review").expect(405).header("access-control-allow-origin"), None);
}

#[test]
fn an_engine_is_rated_whole_or_not_at_all() {
    let site = Site::new();
    let rating = site.json("/api/connect4/rate?engine=greedy&games=20&seed=1");
    assert_eq!((&rating["games"], &rating["ladder"], &rating["seed"]), (&json!(20), &json!(1), &json!(1)));
    for hurried in ["engine=random&time_limit=0s", "engine=montecarlo&games=2&time_limit=50ms"] {
        let refusal =
            Reply::read(site.send("GET", &format!("/api/connect4/rate?{hurried}"))).expect(503).json();
        assert!(refusal["error"].as_str().unwrap().contains("fewer games"), "{refusal}");
    }
    Reply::read(site.send("GET", "/api/connect4/rate")).expect(400);
}
