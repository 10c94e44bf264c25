//! Explanations, plans and puzzles, as pages and in the API.

use crate::client::Site;

const PLANNED: &str = "55466554422442623354";

#[test]
fn the_api_explains_and_makes_puzzles() {
    let site = Site::new();
    assert_eq!(site.json("/api/connect4/explain?moves=445&move=5")["reason"], "double_threat");
    assert_eq!(site.json("/api/connect4/review?moves=4455")["turning_points"][1]["why"]["line"], "5326");
    let puzzle = site.json("/api/connect4/puzzle?seed=1&win_in=3");
    let analysis = site.json(&format!("/api/connect4/analyze?moves={}", puzzle["moves"].as_str().unwrap()));
    assert_eq!((&analysis["best"][0], &analysis["plies_left"]), (&puzzle["solution"], &5.into()));
    assert_eq!(site.json("/api/connect4/move?moves=112233&engine=level:3")["column"], 4);
}

#[test]
fn what_is_wrong_is_named() {
    let site = Site::new();
    site.get("/api/connect4/explain?moves=444444&move=4").expect(400).says("column 4 is full");
    site.get("/api/connect4/puzzle?win_in=x").expect(400).says("bad win_in");
    site.get("/api/connect4/puzzle?time_limit=0s").expect(503).says("before there was a puzzle");
    site.get("/explain?moves=44&step=41").expect(400).says("from 0 to 40");
    site.get("/puzzle?moves=4").expect(400).says("has no win there");
    site.get("/puzzle?moves=1212121").expect(400).says("has no win there");
    site.get("/puzzle?from_game=11&win_in=2").expect(400).says("exactly one winning move");
}

#[test]
fn a_review_offers_a_puzzle_on_the_visitors_own_side_or_says_that_there_is_none() {
    let (site, game) = (Site::new(), "444432565533443637");
    for (you, colour) in [("first", "Red"), ("second", "Yellow")] {
        let review = format!("/review?moves={game}&opponent=level:6&you={you}");
        let puzzle = site.page(&site.page(&review).link("puzzle").unwrap());
        puzzle.says(&format!("</span>{colour} ")).says("of your game against Level 6").says(game);
        assert!(puzzle.link("back").unwrap().starts_with(&format!("/review?moves={game}&at=")));
    }
    assert!(
        site.visit(&format!("/puzzle?from_game={game}")).0.starts_with(&format!("/puzzle?moves={game}&at="))
    );
    for none in ["/review?moves=12&size=4x4", "/puzzle?from_game=12&size=4x4"] {
        assert_eq!(site.page(none).says("This game gives no puzzle").link("puzzle"), None);
    }
}

#[test]
fn the_longest_puzzle_is_the_empty_board() {
    let site = Site::new();
    assert_eq!(site.visit("/puzzle?win_in=21&seed=1").0, "/puzzle?moves=-&win_in=21..21");
    site.page("/puzzle?moves=-&one_move=1&try=4").says("Solved!");
}

#[test]
fn a_page_keeps_the_colours_of_its_game() {
    let site = Site::new();
    let why = site.page("/?moves=4455&starter=yellow&opponent=analysis").link("why").unwrap();
    site.page(&why).says("Yellow wins in 2 moves.").says("Row 1 is marked for yellow");
    site.page("/puzzle?moves=4455&starter=yellow").says("Yellow wins in 2");
}

#[test]
fn with_no_time_an_explanation_says_so() {
    Site::hurried().page("/explain?moves=44").says("The outcome is not proven.").says("Search again");
}

#[test]
fn a_plan_is_played_by_its_own_moves_only() {
    let site = Site::new();
    assert_eq!(site.json("/api/connect4/plan?moves=554665544224426233")["later_plan_moves"], PLANNED);
    site.page(&format!("/plan?moves={PLANNED}&mode=follow&try=1")).says("Column 1 is not the plan’s move.");
    site.get(&format!("/plan?moves={PLANNED}1&start=20&mode=beat&wait=1")).expect(400).says("move 21 is not");
    site.get("/plan?moves=44&mode=watch").expect(400).says("beat or follow");
    site.get("/retry?moves=1212121").expect(400).says("no move to try");
    site.page("/plan?moves=1212121&mode=beat").says("Red has won.");
    site.page(&format!("/plan?moves={PLANNED}&starter=yellow")).says("Yellow’s plan");
}

#[test]
fn a_way_back_stays_on_the_site() {
    let site = Site::new();
    let back = |link: &str| site.page(&format!("/explain?moves=4455&back={link}")).link("back").unwrap();
    assert_eq!(back("%2Freview%3Fmoves%3D44553"), "/review?moves=44553");
    for elsewhere in ["//example.com", "https://example.com/", "javascript:alert(1)"] {
        assert_eq!(back(elsewhere), "/?moves=4455&opponent=analysis");
    }
}

#[test]
fn a_review_that_ran_out_of_time_is_not_searched_again_at_each_step() {
    let site = Site::hurried();
    let step = |more: &str| site.get(&format!("/review?size=8x7&moves=4453{more}"));
    step("&at=3").says("Grading the moves");
    step("&at=3&wait=1").says("not graded. <a");
    step("&at=2").says("not graded. <a");
    step("&at=2&again=1").expect(303);
    step("&at=2").says("Grading the moves");
}
