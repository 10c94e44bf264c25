//! The Connect Four pages.

use fourfold::connect4::{Moves, Notation, Numbering};

use crate::MIDGAME;
use crate::client::{Site, encode};

#[test]
fn the_engines_move_goes_into_the_address() {
    let site = Site::new();
    for (engine, start) in
        [("random", "4"), ("montecarlo", "4"), ("perfect:50", MIDGAME), ("perfect", MIDGAME)]
    {
        let (address, page) = site.visit(&format!("/?moves={start}&opponent={engine}&you=first"));
        let moves = address.strip_prefix("/?moves=").unwrap().split('&').next().unwrap();
        assert_eq!((&moves[..start.len()], moves.len()), (start, start.len() + 1));
        assert!(engine != "perfect" || moves.ends_with(['2', '5']), "{moves}");
        page.says("Your move");
        assert_eq!(site.get(&address).body, page.body, "a reload changes nothing");
    }
}

#[test]
fn a_pasted_board_says_whose_move_it_was_taken_to_be() {
    let (site, board) = (Site::new(), "moves=..RR.../.RYYY..");
    let page = site.page(&format!("/?{board}&hints=on&opponent=human"));
    page.says("Is it Red’s move?");
    let other = page.values("href").into_iter().find(|link| link.contains("turn=y")).unwrap();
    site.page(&other).says("Yellow to move").says("Best: column 6");

    assert_eq!(site.json(&format!("/api/connect4/analyze?{board}"))["assumed_turn"], "red");
    assert_eq!(site.json(&format!("/api/connect4/analyze?{board}&turn=y"))["score"], 18);
    site.get("/api/connect4/move?moves=..YRY..").expect(400).says("use turn=r");
    site.get("/?moves=..YRY..").expect(400).says("Whose move");
}

#[test]
fn what_was_assumed_is_still_said_once_slow_hints_have_come() {
    let site = Site::with(|settings| settings.time_limit = std::time::Duration::from_millis(300));
    let waiting = site.get("/?size=9x7&moves=...RY....&opponent=analysis&pasted=1").expect(200);
    site.page(&waiting.values("data-next")[0]).says("Is it Red’s move?").says(">...RY....</textarea>");
}

#[test]
fn undo_and_redo_skip_the_engines_turn_and_keep_its_reply() {
    let site = Site::new();
    let game = "/?moves=4457&opponent=random&you=first";
    let (_, now) = site.visit(game);
    assert_eq!(now.link("redo"), None);
    let before = site.page(&now.link("undo").unwrap());
    assert_eq!(before.values("data-at"), ["2"]);
    assert_eq!(before.link("redo").unwrap(), game);
    assert_eq!(before.link("column-5").unwrap(), game);
    assert_eq!(before.link("column-6").unwrap(), "/?moves=446&opponent=random&you=first");

    let engines_turn = site.get(&now.link("move-3").unwrap()).expect(200);
    engines_turn.says("Looking back");
    assert_eq!(engines_turn.link("column-1").unwrap(), "/?moves=4451&opponent=random&you=first");
    assert_eq!(site.page("/?moves=4&opponent=random&you=second").link("undo"), None);
}

#[test]
fn hints_are_in_words_and_stay_on() {
    let site = Site::new();
    let page = site.page(&format!("/?moves={MIDGAME}&hints=on&opponent=human"));
    page.says("Draw with best play").says("Best: column 2 or 5");
    page.says("Column 7: empty. Playing here: loses in 1 move").says("Playing here: draws, best");
    assert!(page.link("column-2").unwrap().contains("hints=on"));
    assert!(!site.page(&page.link("hints").unwrap()).body.contains("Playing here"));
}

#[test]
fn what_is_not_proven_is_said_to_be_so() {
    let site = Site::hurried();
    site.page("/?moves=4453&hints=on").says("The time ran out").says("Playing here: not proven");
    let (address, page) = site.visit("/?moves=445&you=first");
    assert!(address.ends_with("&unproven=4"), "{address}");
    page.says("the computer’s best guess").says("<small>guess</small>");
    let another_way = site.page(&page.link("undo").unwrap()).link("column-1").unwrap();
    assert!(!another_way.contains("unproven"), "{another_way}");
    site.page("/review?moves=1212121").says("not graded");
}

#[test]
fn the_whole_winning_line_is_marked() {
    let site = Site::new();
    let five = site.page("/?moves=112244553&opponent=human");
    five.says("Red wins!");
    assert_eq!((five.body.matches("(winning)").count(), five.body.matches("(last move)").count()), (5, 1));
    assert_eq!(five.link("column-7"), None);
    site.page("/?moves=112244553&opponent=greedy&you=second").says("The computer wins");
    site.page("/?moves=112244553").says("Red wins!");
    assert_eq!(site.page("/?moves=444444&opponent=human").link("column-4"), None);
}

#[test]
fn a_pasted_board_has_no_made_up_history() {
    let (site, moves) = (Site::new(), MIDGAME.parse::<Moves>().unwrap());
    for notation in &Notation::ALL[1..] {
        let text = encode(&notation.write(&moves, Numbering::FromOne));
        let page = site.page(&format!("/?moves={text}&notation={notation}&opponent=human"));
        page.says("Yellow to move").says("Column 5: red, yellow, yellow, red on top");
        assert!(page.link("undo").is_none() && !page.body.contains("(last move)"));

        let blunder = site.page(&page.link("column-7").unwrap());
        let review = site.page(&blunder.link("review").unwrap());
        review.says(
            "Move 18: Yellow turned a draw into a loss with column 7; \
             column 2 or 5 would have held the draw.",
        );
        assert_eq!(
            (review.body.matches("<rect").count(), review.body.matches("class=\"grade ").count()),
            (1, 1)
        );
    }
    let typed = site.page(&format!("/?moves={}&zero_based=on&notation=", encode("3 3 4 2\r\n")));
    assert_eq!(typed.link("column-1").unwrap(), "/?moves=44531&opponent=perfect&you=first");
}
