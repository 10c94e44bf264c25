//! The Connect Crab pages.

use crate::CRAB_WIN;
use crate::client::Site;

/// Eleven plies, after which no win is near. The first eight are in the table.
const QUIET_GAME: &str = "1D3L6R4R4D2L1U3D6U5U3R";

#[test]
fn every_legal_slide_is_a_link() {
    let page = Site::new().page("/crab?opponent=human");
    let slides = page.values("id").into_iter().filter(|id| id.starts_with("slide-"));
    assert_eq!(slides.count(), 12);
    page.says("Slide crab 3 right to row 3, column 5");
    assert_eq!(page.link("slide-3-right").unwrap(), "/crab?moves=3R&opponent=human");
}

#[test]
fn the_coach_advises_and_can_be_overruled() {
    let site = Site::with(|settings| settings.move_time = settings.time_limit);
    let (address, page) = site.visit(&format!("/crab?board={CRAB_WIN}&opponent=coach"));
    assert!(address.contains("&moves=5R&"), "{address}");
    page.says("Slide crab 5 right")
        .says("id=\"arrow\"")
        .says("Proven: after this slide, you can force a win in 2 moves.");

    let own_choice = site.page(&page.link("overrule").unwrap()).link("slide-1-down").unwrap();
    assert!(own_choice.contains("&moves=1D&"), "{own_choice}");
    site.page(&format!("/crab?board={CRAB_WIN}&hints=on")).says("Hint: slide crab 5 right.");
}

#[test]
fn a_proven_draw_is_told_from_a_safe_position() {
    let site = Site::with(|settings| settings.move_time = settings.time_limit);
    site.visit("/crab?opponent=coach").1.says("Slide crab").says("Proven: a draw with best play.");
    site.get("/api/crab/analyze?time_limit=1min")
        .says(r#""outcome":"draw","plies_left":null,"endless":true"#);
    site.get("/api/crab/analyze?depth=13").says(r#""outcome":"unknown","plies_left":null,"endless":false"#);
    Site::hurried().visit("/crab?opponent=analysis").1.says("Proven: a draw with best play.");
}

#[test]
fn one_page_of_a_game_says_that_the_table_has_ended() {
    let site = Site::hurried();
    let mut said = Vec::new();
    for plies in 7..=QUIET_GAME.len() / 2 {
        let page = site.visit(&format!("/crab?moves={}&opponent=analysis", &QUIET_GAME[..2 * plies])).1;
        let is_undecided = page.body.contains("Undecided: safe for ");
        said.push((is_undecided, page.body.contains("id=\"caveat\"")));
    }
    assert_eq!(said, [(false, false), (false, false), (true, true), (true, false), (true, false)]);
}

#[test]
fn the_coachs_eighth_move_is_proven_and_the_next_page_says_that_the_table_has_ended() {
    let (site, seven_each) = (Site::hurried(), "5R2R4L6L2D2R1L6U3U4U2L3L6U2D");
    let (address, eighth) = site.visit(&format!("/crab?moves={seven_each}&opponent=coach"));
    assert!(address.contains(&format!("{seven_each}6D&")), "{address}");
    assert!(!eighth.says("Proven: a draw with best play.").body.contains("id=\"caveat\""));
    let ninth = site.visit(&format!("/crab?moves={seven_each}6D5U&opponent=coach")).1;
    ninth.says("Undecided: safe for ").says("id=\"caveat\"");
}

#[test]
fn the_third_occurrence_is_a_draw_that_can_be_played_on() {
    let (site, round) = (Site::new(), "3U3U3D3D");
    let page = site.page(&format!("/crab?moves={round}{round}&opponent=human"));
    page.says("It’s a draw").says("three times");
    site.page(&page.link("play-on").unwrap()).says("Red to move");
    site.get(&format!("/crab?moves={round}{round}3U")).expect(400).says("drawn by repetition at move 8");
}

#[test]
fn the_editor_starts_a_game_or_keeps_what_was_entered() {
    let site = Site::new();
    let cells = CRAB_WIN.split('/').enumerate().flat_map(|(row, cells)| {
        let colour = |letter| ["red", "blue", ""]["RB.".find(letter).unwrap()];
        cells.chars().enumerate().map(move |(column, letter)| format!("c{row}{column}={}", colour(letter)))
    });
    let form =
        format!("/crab/edit?{}&turn=blue&opponent=greedy&typed=&play=1", cells.collect::<Vec<_>>().join("&"));
    let game = format!("/crab?board={CRAB_WIN}&turn=blue&opponent=greedy&you=first");
    assert_eq!(site.get(&form).expect(303).header("location"), Some(&*game));

    let refused = site.get(&form.replace("c00=blue", "c00=red")).expect(400);
    refused
        .says("7 red and 5 blue")
        .says("id=\"c00-red\" name=\"c00\" value=\"red\" aria-label=\"red\" checked");

    let typed = site.get(&format!("/crab/edit?typed={}&play=1", CRAB_WIN.replace('/', "%0D%0A"))).expect(303);
    assert_eq!(typed.header("location"), Some(&*format!("/crab?board={CRAB_WIN}&opponent=coach")));
}
