//! A server with more searches than it can take.

use std::net::TcpStream;
use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use crate::MIDGAME;
use crate::client::{Reply, Site, TEST_TIMEOUT};

/// Nobody has a proof for the start of Connect Crab.
const ENDLESS: &str = "/api/crab/analyze?depth=100";

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TEST_TIMEOUT;
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A server with one search running and one waiting, and their connections.
fn full_site() -> (Site, Vec<TcpStream>) {
    let site = Site::with(|settings| {
        (settings.searches, settings.queue) = (NonZero::<usize>::MIN, 1);
        settings.time_limit = 100 * TEST_TIMEOUT;
    });
    let mut clients: Vec<_> = (0..3).map(|_| site.send("GET", ENDLESS)).collect();
    let is_answered = |client: &TcpStream| {
        client.set_nonblocking(true).unwrap();
        let answered = client.peek(&mut [0]).is_ok();
        client.set_nonblocking(false).unwrap();
        answered
    };
    let refused = eventually(|| clients.iter().position(is_answered));
    let refusal = Reply::read(clients.remove(refused)).expect(503);
    assert_eq!(refusal.header("retry-after"), Some("2"));
    assert!(refusal.json()["error"].as_str().unwrap().contains("busy"));
    (site, clients)
}

#[test]
fn the_book_and_the_pages_answer_while_the_queue_is_full() {
    let (site, _clients) = full_site();
    site.get(&format!("/solve?pos={MIDGAME}")).expect(503);
    assert_eq!(site.json("/api/connect4/analyze?moves=44")["score"], 1);
    site.get("/?moves=44&hints=on").expect(200).says("Red wins in 20 moves");
    site.get("/?moves=4&opponent=greedy&you=first").expect(303);
    assert_eq!(site.json("/api/crab/analyze?moves=1L2R4L2L2D3D")["plies_left"], 29);
    assert_eq!(site.json("/api/crab/analyze?time_limit=0s")["outcome"], "draw");

    let thinking = site.get(&format!("/?moves={MIDGAME}&you=first")).expect(200);
    thinking.says("Thinking…").says("http-equiv=\"refresh\"");
    let busy = site.get(&thinking.values("data-next")[0]).expect(503);
    busy.says("The server is busy").says("Column 5: red, yellow, yellow, red on top");
    assert_eq!(busy.values("data-next"), thinking.values("data-next"), "the engine keeps its dice");
}

#[test]
fn a_search_stops_when_its_client_goes_away() {
    let (site, clients) = full_site();
    drop(clients);
    let reply =
        eventually(|| Some(site.get(&format!("/solve?pos={MIDGAME}"))).filter(|reply| reply.status != 503));
    assert_eq!(reply.json()["score"][6], -12);
}

#[test]
#[cfg_attr(windows, ignore = "under Wine a socket does not tell of its end while it holds unread bytes")]
fn a_search_stops_when_its_client_goes_away_with_more_requests_waiting() {
    let site = Site::with(|settings| {
        (settings.searches, settings.queue) = (NonZero::<usize>::MIN, 0);
        settings.time_limit = 100 * TEST_TIMEOUT;
    });
    let status = || site.get(&format!("/solve?pos={MIDGAME}")).status;
    // Some are refused while a probe has the only turn, so there are plenty.
    let client = site.send_text(&format!("GET {ENDLESS} HTTP/1.1\r\nHost: localhost\r\n\r\n").repeat(300));
    thread::sleep(Duration::from_millis(100));
    eventually(|| (status() == 503).then_some(()));
    drop(client);
    eventually(|| (status() == 200).then_some(()));
}

#[test]
fn a_search_stops_at_its_time_limit() {
    let analysis = Site::new().json(&format!("{ENDLESS}&time_limit=30ms"));
    assert!(analysis["depth"].as_u64() < Some(100));
    assert_eq!(analysis["outcome"], "unknown");
}

#[test]
fn dropping_the_server_stops_its_searches() {
    let (site, _clients) = full_site();
    let stopping = thread::spawn(|| drop(site));
    eventually(|| stopping.is_finished().then_some(()));
}
