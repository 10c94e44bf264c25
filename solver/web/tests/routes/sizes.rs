//! Boards other than 7x6.

use std::time::Duration;

use serde_json::json;

use crate::MIDGAME;
use crate::client::{Site, TEST_TIMEOUT};

#[test]
fn every_route_takes_a_size_and_names_it() {
    let site = Site::new();
    let analysis = site.json("/api/connect4/analyze?size=4x4");
    assert_eq!((&analysis["size"], &analysis["columns"]), (&json!("4x4"), &json!([0, 0, 0, 0])));
    assert_eq!(
        site.json("/api/connect4/move?size=12x4&moves=lalala"),
        json!({
            "size": "12x4",
            "column": 12,
            "status": "won",
            "winning_cells": [[12, 1], [12, 2], [12, 3], [12, 4]],
        })
    );
    assert_eq!(site.json("/api/connect4/review?size=5x4&moves=1122334")["exact"], true);
    assert_eq!(site.json("/solve?size=4x4&pos=1111")["score"][0], 100);
    site.get("/api/connect4/analyze?size=13x4").expect(400).says("4 to 12 columns");
    site.get("/api/connect4/analyze?moves=48").expect(400).says("size=");
}

#[test]
fn on_a_large_board_a_guess_is_marked() {
    let site = Site::with(|settings| settings.time_limit = Duration::from_millis(200));
    assert_eq!(site.json("/api/connect4/move?size=9x7")["exact"], false);
    let (address, page) = site.visit("/?size=9x7&you=second&wait=1");
    assert!(address.contains("size=9x7") && address.contains("unproven=1"), "{address}");
    page.says("best guess");
    site.page("/?size=9x7&opponent=human&hints=on&wait=1").says("Unproven guess: column");
}

#[test]
fn hints_and_reviews_of_a_large_board_show_estimates_as_unproven() {
    let site = Site::with(|settings| settings.time_limit = Duration::from_millis(400));
    site.page("/?size=9x7&moves=554&opponent=human&hints=on&wait=1")
        .says("not proven, estimated at")
        .says("<b>maybe</b>")
        .says("A percentage is an estimate");
    site.page("/review?size=9x7&moves=5549312&at=3&wait=1")
        .says("Unproven estimate: 0% for")
        .says(". Column ")
        .says("looks better, at")
        .says("A hollow bar is an unproven estimate");
}

#[test]
fn links_keep_the_board_even_where_it_is_not_the_servers() {
    let link = |site: &Site, path| site.page(path).link("column-1").unwrap();
    let usual = Site::new();
    assert_eq!(link(&usual, "/?size=11x4&moves=k&opponent=human"), "/?size=11x4&moves=ka&opponent=human");
    assert_eq!(link(&usual, "/?size=7x6&opponent=human"), "/?moves=1&opponent=human");
    let small = Site::with(|settings| settings.size = "5x4".parse().unwrap());
    assert_eq!(link(&small, "/?opponent=human"), "/?size=5x4&moves=1&opponent=human");
    assert_eq!(link(&small, "/?size=7x6&opponent=human"), "/?size=7x6&moves=1&opponent=human");
}

#[test]
fn a_move_time_that_is_asked_for_holds_on_any_board_without_a_book() {
    // Only the move's own time can end these searches before the client gives up.
    let site = Site::with(|settings| settings.time_limit = 100 * TEST_TIMEOUT);
    assert_eq!(site.json("/api/connect4/move?size=10x4&move_time=1ms")["exact"], false);
    assert_eq!(site.json(&format!("/api/connect4/move?moves={MIDGAME}&move_time=0s")).get("exact"), None);
    let site = Site::with(|settings| {
        settings.time_limit = 100 * TEST_TIMEOUT;
        settings.is_move_time_strict = true;
    });
    site.visit("/?size=10x4&you=second&wait=1").1.says("best guess");
}
