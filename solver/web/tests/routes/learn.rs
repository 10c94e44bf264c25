//! The trainer and the review by position, as pages and in the API.

use serde_json::json;

use crate::client::{Site, encode};

#[test]
fn the_api_keeps_nothing_and_gives_the_progress_back() {
    let site = Site::new();
    let study = site.post("/api/connect4/learn?passed=-&now=1000", "").expect(200).json();
    assert_eq!((&study["known"], &study["lesson"]["number"]), (&json!([1]), &json!(2)));
    let later = site.post("/api/connect4/learn?now=90000", study["progress"].as_str().unwrap()).json();
    assert_eq!((&later["lesson"]["column"], &later["is_repeat"]), (&json!(4), &json!(true)));
    assert_eq!(site.post("/api/connect4/learn", "").json()["known"], json!([]));
    site.post("/api/connect4/learn?passed=1111", "").expect(400).says("no lesson is on that position");
    site.post("/api/connect4/learn?now=1800000000000", "").expect(400).says("bad now");
    site.get("/api/connect4/learn").expect(405);
}

#[test]
fn a_link_to_a_drill_is_checked() {
    let site = Site::new();
    site.get("/learn?lesson=1111").expect(400).says("no lesson is on that position");
    site.get("/learn?lesson=44&drill=on&moves=12").expect(400).says("does not go that way");
    site.get("/learn?lesson=44&try=8").expect(400).says("Bad try");
    site.page("/learn?lesson=44&drill=on&tell=1").says("The move to learn is column 4.");
    site.page("/learn?lesson=1").says("Column 1 was an error of Red's, which loses the game.");
}

#[test]
fn games_come_as_a_body_within_a_limit() {
    let site = Site::new();
    let review =
        |query: &str, body: &str| site.post(&format!("/api/connect4/review-by-position?{query}"), body);
    let answer = review("player=second&zero_based=true", "3344562\n3322104\n39\n").expect(200).json();
    assert_eq!((&answer["leaks"][0]["played"], &answer["leaks"][0]["times"]), (&json!([4]), &json!([2])));
    assert!(answer["bad_rows"][0].as_str().unwrap().starts_with("line 3"));
    review("", "3322104\n").expect(400).says("zero_based=true");
    review("", &"4".repeat((2 << 20) + 1)).expect(413).says("2 MiB");
}

#[test]
fn the_page_keeps_what_was_typed_as_text_and_adds_the_games_of_the_site() {
    let site = Site::new();
    let page = site.post("/games", &format!("player={}&games=4455673", encode("</textarea><b>"))).expect(400);
    assert!(!page.says("No game has a player named").body.contains("<b>"));

    let game = |size| json!({"size": size, "connect": 4, "moves": "4433215", "you": "second", "from": 1});
    let kept = json!({"version": 1, "games": [game("7x6"), game("6x5")]}).to_string();
    let both =
        site.post("/games", &format!("player=second&games=4455673&kept={}", encode(&kept))).expect(200);
    both.says("In 2 games").says("Reached twice, and misplayed twice.");
    site.post("/games", &format!("kept={}", encode(&kept.replace("\"version\":1", "\"version\":2"))))
        .expect(400)
        .says("later version");
}
