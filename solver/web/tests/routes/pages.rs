//! What holds for every page.

use std::time::Duration;

use fourfold::play::Dice;

use crate::client::{Site, encode};

#[test]
fn every_link_on_a_random_walk_leads_to_a_page_of_this_site() {
    let site = Site::with(|settings| settings.time_limit = Duration::ZERO);
    let mut dice = Dice::new(1);
    let starts = [
        "/",
        "/?opponent=human",
        "/?opponent=perfect:50&you=second",
        "/crab",
        "/crab?opponent=coach",
        "/help",
        "/review?moves=4455673",
        "/?moves=..YRY..&turn=r&opponent=analysis",
    ];
    for start in starts {
        let mut page = site.page(start);
        for _ in 0..40 {
            let mut links = [page.values("href"), page.values("src")].concat();
            assert!(
                links.iter().all(|link| link.starts_with(['/', '#']) && !link.starts_with("//")),
                "{links:?}"
            );
            // Mostly stay in the game, so that it gets somewhere.
            let in_game = |link: &String| link.contains("opponent=");
            let stay = links.iter().any(in_game);
            links.retain(|link| if stay { in_game(link) } else { ["/", "/crab"].contains(&&**link) });
            page = site.page(&links[dice.below(links.len())]);
        }
    }
}

#[test]
fn assets_are_served_under_a_strict_policy() {
    let site = Site::new();
    let page = site.page("/?utm_source=chat&fbclid=1");
    assert!(page.header("content-security-policy").unwrap().starts_with("default-src 'none';"));
    let links = [page.values("href"), page.values("src")].concat();
    let assets = links.iter().filter(|link| link.starts_with("/assets/"));
    let kinds: Vec<_> =
        assets.map(|link| site.get(link).expect(200).header("content-type").unwrap().to_owned()).collect();
    let (icon, script) = ("image/svg+xml", "text/javascript; charset=utf-8");
    assert_eq!(kinds, [icon, "text/css; charset=utf-8", script, script, script, icon]);
}

#[test]
fn bad_input_gets_a_page_that_names_the_cause() {
    let site = Site::new();
    let cases = [
        ("/?moves=44x3", "Move 3: 'x' is not a column"),
        ("/?moves=44x3", ">44x3</textarea>"),
        ("/?moves=40", "use the box “Columns are 0 to 6”"),
        ("/?moves=44&at=3", "from 0 to 2"),
        ("/?opponent=nobody", "for two people, write human"),
        ("/?opponent=coach", "the coach is for Connect Crab"),
        ("/?move=44", "is not a parameter"),
        ("/?pos=44", "is not a parameter"),
        ("/?moves=..YRY..", "Red has 1 disc"),
        ("/?you=red", "neither first nor second"),
        ("/?moves=44&unproven=3", "Bad unproven"),
        ("/review?moves=......./......./......./......./......./...x...", "order of the moves"),
        ("/crab?moves=9D", "numbered 1 to 6"),
        ("/crab/edit?play=1&c00=green", "Bad c00"),
    ];
    for (path, cause) in cases {
        site.get(path).expect(400).says(cause).says("Play Connect Four");
    }
    site.get("/nowhere").expect(404).says("No such page");
    site.get("/assets/nothing.css").expect(404);
}

#[test]
fn the_way_back_from_help_stays_on_this_site() {
    let site = Site::new();
    let back = |link| site.page(&format!("/help?back={}", encode(link))).link("back");
    assert_eq!(back("/crab?moves=1D").as_deref(), Some("/crab?moves=1D"));
    assert_eq!(
        [back("//example.org/?a"), back("javascript:a?b"), back("/\\example.org?a")],
        [None, None, None]
    );
    assert_eq!(site.get("/crab/?moves=1D").expect(303).header("location"), Some("/crab?moves=1D"));
}

#[test]
fn input_that_is_shown_again_stays_text() {
    let (site, markup) = (Site::new(), encode("\"></textarea><marquee>"));
    for start in
        ["/?moves=", "/?moves=x&size=", "/?opponent=", "/?", "/crab?moves=", "/crab/edit?play=1&typed="]
    {
        let page = site.get(&format!("{start}{markup}")).expect(400);
        assert!(page.body.contains("&gt;&lt;") && !page.body.contains("<marq"), "{start}: {}", page.body);
    }
}
