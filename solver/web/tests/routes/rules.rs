//! Lines of three, five and six, and the boxed five-in-a-row.

use std::time::Duration;

use fourfold::connect4::sized::Rules;
use fourfold::play::Dice;
use fourfold_web::Settings;
use serde_json::json;

use crate::client::{Reply, Site, encode};

const THREE: &str = "size=5x4&connect=3";
const BOXED: &str = "size=five-in-a-row&connect=5";

fn discs(page: &Reply) -> usize {
    page.values("data-ply").len()
}

fn serving(board: &str, connect: usize) -> Site {
    Site::with(|settings| {
        settings.set_rules(board.parse::<Rules>().unwrap().with_connect(connect).unwrap());
        settings.time_limit = Duration::ZERO;
    })
}

#[test]
fn the_size_of_the_settings_can_still_be_assigned() {
    let mut settings = Settings::default();
    settings.set_rules(Rules::FIVE_IN_A_ROW);
    assert_eq!((settings.rules(), settings.size), (Rules::FIVE_IN_A_ROW, "9x6".parse().unwrap()));
    settings.size = "8x7".parse().unwrap();
    assert_eq!(settings.rules().to_string(), "five in a row on 8x7");
    let mut same = Settings::default();
    same.set_rules(settings.rules());
    assert_eq!(settings, same);
}

#[test]
fn every_route_takes_the_length_and_names_it() {
    let site = Site::new();
    for route in ["analyze?", "review?moves=33&", "explain?", "puzzle?seed=1&win_in=2&", "move?"] {
        let answer = site.json(&format!("/api/connect4/{route}{THREE}"));
        assert_eq!((&answer["size"], &answer["connect"]), (&json!("5x4"), &json!(3)), "{route}");
    }
    let analysis = site.json(&format!("/api/connect4/analyze?{THREE}&moves=3"));
    assert_eq!((&analysis["outcome"], &analysis["plies_left"]), (&json!("loss"), &json!(8)));
    let solution = site.json(&format!("/solve?{THREE}&pos=1122"));
    assert_eq!((&solution["connect"], &solution["score"][2]), (&json!(3), &json!(8)));
    assert_eq!(
        site.json("/api/connect4/move?size=five-in-a-row&moves=223344&engine=greedy"),
        json!({
            "column": 5,
            "size": "9x6",
            "connect": 5,
            "variant": "five-in-a-row",
            "status": "won",
            "winning_cells": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]],
        })
    );
}

#[test]
fn what_is_remembered_goes_by_the_rules() {
    let site = Site::new();
    let score = |connect: usize| {
        site.json(&format!("/api/connect4/explain?size=4x4&connect={connect}"))["outcome"].clone()
    };
    assert_eq!([3, 4, 3, 4].map(score), ["win", "draw", "win", "draw"]);
}

#[test]
fn bad_rules_are_refused_with_their_cause() {
    let site = Site::hurried();
    let link = encode("/?size=8x7&connect=5&moves=44");
    let cases = [
        ("connect=7", "is not a whole number from 3 to 6"),
        ("size=five-in-a-row&connect=4", "five-in-a-row has lines of 5 discs, not 4"),
        ("size=five-in-a-row&moves=1", "column 1 is full"),
        ("moves=11223344", "if it takes a longer line to win, use connect="),
        (&format!("moves={link}"), "for that game, use size=8x7 and connect=5"),
    ];
    for (query, cause) in cases {
        site.get(&format!("/api/connect4/analyze?{query}")).expect(400).says(cause);
    }
    site.get("/?moves=11223344").expect(400).says("choose that under “Discs in a row to win”");
    assert!(!site.get("/?connect=6&moves=112233445566").expect(400).body.contains("longer line"));
    site.get("/?conect=5").expect(400).says("is not a parameter");
    site.get("/?inarow=5").expect(400).says("is not a parameter");
    site.get("/?moves=44&context=3&content=a").expect(200);
}

#[test]
fn links_name_the_rules_unless_they_and_the_servers_are_standard() {
    let link = |site: &Site, query| site.page(&format!("/?{query}&opponent=human")).link("column-2").unwrap();
    let [usual, fives, boxed] = [serving("7x6", 4), serving("8x7", 5), serving("five-in-a-row", 5)];
    let cases = [
        (&usual, "connect=4", ""),
        (&usual, "connect=5", "size=7x6&connect=5&"),
        (&usual, "size=five-in-a-row", "size=five-in-a-row&connect=5&"),
        (&fives, "", "size=8x7&connect=5&"),
        (&fives, "size=7x6&connect=4", "size=7x6&connect=4&"),
        (&boxed, "", "size=five-in-a-row&connect=5&"),
        (&boxed, "size=9x6", "size=9x6&connect=5&"),
    ];
    for (site, query, named) in cases {
        assert_eq!(link(site, query), format!("/?{named}moves=2&opponent=human"));
    }
}

#[test]
fn every_link_of_a_game_keeps_its_rules() {
    let (site, mut dice) = (Site::hurried(), Dice::new(1));
    for rules in [THREE, BOXED] {
        for start in ["/?moves=33&opponent=analysis", "/review?moves=3324", "/explain?moves=33"] {
            let mut page = site.page(&format!("{start}&{rules}"));
            for _ in 0..20 {
                let mut links = page.values("href");
                links.retain(|link| {
                    link.contains('?') && !link.starts_with("/assets/") && !link.starts_with("/crab")
                });
                assert!(links.iter().all(|link| link.contains(rules) || link.contains(&encode(rules))));
                links.retain(|link| link.contains("opponent=") && !link.starts_with("/help"));
                page = site.page(&links[dice.below(links.len())]);
            }
        }
    }
}

#[test]
fn the_forms_choose_the_rules_and_the_boxed_game_keeps_its_length() {
    let site = Site::new();
    let new = |choice| site.visit(&format!("/?{THREE}&opponent=human&new=1&{choice}")).0;
    assert_eq!(new(""), format!("/?{THREE}&opponent=human"));
    assert_eq!(new("new_size=7x6&new_connect=4"), "/?opponent=human");
    assert_eq!(new("new_size=8x7&new_connect=6"), "/?size=8x7&connect=6&opponent=human");
    assert_eq!(new("new_size=five-in-a-row&new_connect=4"), format!("/?{BOXED}&opponent=human"));

    let (address, puzzle) = site.visit("/puzzle?win_in=2&size=5x4&new_connect=3");
    assert!(address.starts_with(&format!("/puzzle?{THREE}&moves=")), "{address}");
    assert_eq!(puzzle.link("another").unwrap(), format!("/puzzle?{THREE}&win_in=2..2"));
    site.page(&format!("/puzzle?{BOXED}&moves=223344&try=5")).says("Solved!").says("Five in a row.");
}

#[test]
fn the_boxed_game_has_its_sides_from_the_start() {
    let site = Site::hurried();
    let start = site.page("/?size=five-in-a-row&opponent=human");
    start.says("Column 1: red, yellow, red, yellow, red, yellow on top. Full");
    start.says("Column 9: yellow, red, yellow, red, yellow, red on top. Full");
    start.says("Five in a row wins.").says("The board, for five in a row").says("Five in a row, as sold");
    assert_eq!((discs(&start), start.link("undo"), start.link("column-1")), (12, None, None));
    assert!(!start.body.contains("(last move)"));

    let undone = site.page(&site.page(&start.link("column-5").unwrap()).link("undo").unwrap());
    assert_eq!((discs(&undone), undone.link("undo")), (12, None));
    let won = site.page(&format!("/?{BOXED}&moves=2233445&opponent=human"));
    won.says("Red played column 5. Five in a row.").says("Column 1: red (winning), yellow");
}

#[test]
fn the_editor_keeps_the_sides_fixed() {
    let site = Site::hurried();
    for (starter, lowest, other) in [("", "red", "Yellow"), ("&starter=yellow", "yellow", "Red")] {
        let edit = site.page(&format!("/?{BOXED}&moves=5&opponent=human{starter}")).link("edit").unwrap();
        assert!(edit.starts_with(&format!("/edit?{BOXED}{starter}&e1={lowest}&back=")), "{edit}");
        let cleared = site.page(&format!("{edit}&clear=1"));
        assert_eq!(cleared.body.matches("there from the start").count(), 12);
        assert!(!cleared.values("name").contains(&"a1".to_owned()));

        let page = site.page(&format!("{edit}&a1=yellow&a2=red&play=1"));
        page.says(&format!("{other} to move")).says(&format!("Column 1: {lowest},"));
        assert_eq!((discs(&page), page.link("undo")), (13, None));
        let start = site.page(&format!("/edit?size=five-in-a-row&connect=4{starter}&play=1"));
        assert!(discs(&start) == 12 && !start.body.contains("The board does not tell"));
    }
    site.page("/edit?connect=3&a1=red&b1=red&c1=red&a2=yellow&b2=yellow&play=1").says("Three in a row.");
}

#[test]
fn a_pasted_link_or_object_brings_its_own_rules() {
    let site = Site::hurried();
    let object = format!(r#"{{"board": {:?}, "inarow": 5}}"#, [&[0; 41][..], &[1]].concat());
    let cases = [
        ("size=6x5&connect=4", "https://connect4.gamesolver.org/?pos=44", "moves=441"),
        (BOXED, "http://localhost/?moves=44", "moves=441"),
        ("size=7x6", "http://localhost/?size=8x7&connect=6&moves=8", "size=8x7&connect=6&moves=81"),
        ("size=7x6", &object, "size=7x6&connect=5&moves=71&set_up=1"),
    ];
    for (rules, text, played) in cases {
        let page = site.page(&format!("/?{rules}&moves={}&opponent=analysis&pasted=1", encode(text)));
        assert_eq!(page.link("column-1").unwrap(), format!("/?{played}&opponent=analysis"));
    }
    let board = "......../......../......../......../......../......../...x....";
    assert!(site.visit(&format!("/?moves={board}&pasted=1")).0.starts_with("/?size=8x7&"));
    let too_tall = board.replace("/.", "/").replacen('.', "", 1);
    site.get(&format!("/?moves={too_tall}&pasted=1")).expect(400).says("set the size to 7x7");
}

#[test]
fn the_help_page_describes_the_game_that_led_to_it() {
    let site = Site::hurried();
    for (connect, word) in [(3, "Three"), (4, "Four"), (5, "Five"), (6, "Six")] {
        let help = site.page(&site.page(&format!("/?connect={connect}")).link("help").unwrap());
        help.says(&format!("{word} of your discs in a row win"));
        help.says(&format!("would complete {} in a row", word.to_lowercase()));
        assert_eq!(help.body.matches("(winning)").count(), connect);
    }
    serving("five-in-a-row", 5).page("/help").says("Five of your discs");
}
