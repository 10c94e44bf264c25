//! A server to test, and just enough of a client.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use fourfold::connect4::{Book, Solver};
use fourfold::crab;
use fourfold_web::{Server, Settings};
use serde_json::Value;

/// Only a failing test waits this long.
pub(crate) const TEST_TIMEOUT: Duration = Duration::from_secs(90);

pub(crate) struct Site(Server);

pub(crate) struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Site {
    /// With the built-in book, and time enough for any search of these tests.
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut Settings)) -> Self {
        Self::start(Some(Book::from_static(fourfold_tables::CONNECT4).unwrap()), change)
    }

    /// With no book and no time, so that nothing is proven about an early position.
    pub(crate) fn hurried() -> Self {
        Self::start(None, |settings| settings.time_limit = Duration::ZERO)
    }

    fn start(book: Option<Book>, change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        settings.time_limit = TEST_TIMEOUT;
        settings.move_time = Duration::from_millis(20);
        change(&mut settings);
        let mut builder = Solver::builder().memory(4 << 20);
        if let Some(book) = book {
            builder = builder.book(book);
        }
        let connect4 = builder.build().unwrap();
        let crab = crab::Solver::builder().threads(1).memory(1 << 20).build().unwrap();
        let crab = crab.with_tables(crab::Table::from_static(fourfold_tables::CRAB)).unwrap();
        Self(Server::start(TcpListener::bind("127.0.0.1:0").unwrap(), connect4, crab, settings).unwrap())
    }

    pub(crate) fn send(&self, method: &str, path: &str) -> TcpStream {
        self.send_text(&format!("{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"))
    }

    pub(crate) fn send_text(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.0.address()).unwrap();
        stream.set_read_timeout(Some(TEST_TIMEOUT)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        Reply::read(self.send("GET", path))
    }

    pub(crate) fn post(&self, path: &str, body: &str) -> Reply {
        let head = format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close");
        Reply::read(self.send_text(&format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())))
    }

    pub(crate) fn json(&self, path: &str) -> Value {
        self.get(path).expect(200).json()
    }

    /// Follows redirects and refreshes as a browser does. Returns the last address with its page.
    pub(crate) fn visit(&self, path: &str) -> (String, Reply) {
        let reply = self.get(path);
        match reply.header("location").map(str::to_owned).or_else(|| reply.values("data-next").pop()) {
            Some(next) => self.visit(&next),
            None => (path.to_owned(), reply.expect(200)),
        }
    }

    pub(crate) fn page(&self, path: &str) -> Reply {
        self.visit(path).1
    }
}

impl Reply {
    pub(crate) fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    #[track_caller]
    pub(crate) fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.body);
        self
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.header("content-type"), Some("application/json"));
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn says(&self, text: &str) -> &Self {
        assert!(unescape(&self.body).contains(text), "{text:?} is not in {}", self.body);
        self
    }

    /// Every value of an attribute.
    pub(crate) fn values(&self, attribute: &str) -> Vec<String> {
        values(&self.body, attribute)
    }

    /// Where the element with this id leads, if it is there and enabled.
    pub(crate) fn link(&self, id: &str) -> Option<String> {
        let tag = self.body.split('<').find(|tag| tag.contains(&format!(" id=\"{id}\"")))?;
        values(tag, "href").pop()
    }
}

fn values(html: &str, attribute: &str) -> Vec<String> {
    let start = format!(" {attribute}=\"");
    html.split(&start).skip(1).map(|rest| unescape(rest.split('"').next().unwrap())).collect()
}

fn unescape(html: &str) -> String {
    html.replace("&#x2f;", "/").replace("&quot;", "\"").replace("&#x27;", "'").replace("&amp;", "&")
}

pub(crate) fn encode(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}
