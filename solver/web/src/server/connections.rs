//! Accepting connections, within limits that no client can stretch.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::client::Client;

const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Further clients wait in the system's backlog.
    connections: usize,
    /// The request line and the headers. Other programs on localhost may have left large cookies.
    head_bytes: usize,
    /// A connection that has not sent a whole request by then, or read any more of an answer, is closed.
    idle_time: Duration,
}

pub(crate) const LIMITS: Limits =
    Limits { connections: 900, head_bytes: 64 << 10, idle_time: Duration::from_secs(15) };

pub(crate) async fn accept(listener: TcpListener, router: Router, limits: Limits) {
    let places = Arc::new(Semaphore::new(limits.connections));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(limits.idle_time)
        .max_header_size(limits.head_bytes)
        .max_buf_size(limits.head_bytes);
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely out of file descriptors, until some connection closes.
            tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (client, presence) = Client::new(stream, limits.idle_time);
        let service = TowerToHyperService::new(router.clone());
        let answer = service_fn(move |request| {
            let answering = presence.clone().while_there(service.call(request));
            async { answering.await.map(|Ok(response)| response) }
        });
        let connection = http.serve_connection(TokioIo::new(client), answer);
        tokio::spawn(async move {
            // A broken connection concerns its client alone.
            let _ = connection.await;
            drop(place);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::io::{ErrorKind, Read, Write};
    use std::net::{SocketAddr, TcpStream};

    use tokio::runtime::Runtime;

    use super::*;

    const REQUEST: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n";
    /// A router with no routes answers 404.
    const ANSWERED: &str = "HTTP/1.1 404";
    /// Only a failing test waits this long.
    const TEST_TIMEOUT: Duration = Duration::from_secs(90);

    fn serve(limits: Limits) -> (Runtime, SocketAddr) {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        runtime.spawn(accept(listener, Router::new(), limits));
        (runtime, address)
    }

    fn send(address: SocketAddr, text: &str) -> TcpStream {
        let mut client = TcpStream::connect(address).unwrap();
        // The server may refuse before it has read everything.
        let _ = client.write_all(text.as_bytes());
        client
    }

    fn status(client: &mut TcpStream, wait: Duration) -> Result<String, ErrorKind> {
        let mut start = [0; ANSWERED.len()];
        client.set_read_timeout(Some(wait)).unwrap();
        client.read_exact(&mut start).map_err(|error| error.kind())?;
        Ok(String::from_utf8_lossy(&start).into_owned())
    }

    #[test]
    fn a_head_over_the_limit_is_refused() {
        let (_server, address) = serve(LIMITS);
        let with_cookie = |bytes: usize| {
            let mut client = send(address, &format!("{REQUEST}Cookie: {}\r\n\r\n", "a".repeat(bytes)));
            status(&mut client, TEST_TIMEOUT).unwrap()
        };
        assert_eq!(with_cookie(LIMITS.head_bytes - 100), ANSWERED);
        assert_eq!(with_cookie(LIMITS.head_bytes), "HTTP/1.1 431");
    }

    #[test]
    fn a_silent_or_unfinished_request_is_closed() {
        let (_server, address) = serve(Limits { idle_time: Duration::from_millis(50), ..LIMITS });
        for text in ["", REQUEST] {
            assert_eq!(status(&mut send(address, text), TEST_TIMEOUT), Err(ErrorKind::UnexpectedEof));
        }
    }

    #[test]
    fn a_client_that_never_reads_is_closed() {
        let (_server, address) = serve(Limits { idle_time: Duration::from_millis(200), ..LIMITS });
        let (mut client, requests) = (send(address, ""), format!("{REQUEST}\r\n").repeat(1000));
        client.set_write_timeout(Some(TEST_TIMEOUT)).unwrap();
        let refusal = (0..100_000).find_map(|_| client.write_all(requests.as_bytes()).err()).unwrap();
        assert!(!matches!(refusal.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{refusal}");
    }

    #[test]
    fn a_client_over_the_limit_waits_for_a_place() {
        let (_server, address) = serve(Limits { connections: 1, idle_time: 10 * TEST_TIMEOUT, ..LIMITS });
        let request = format!("{REQUEST}\r\n");
        let mut first = send(address, &request);
        assert_eq!(status(&mut first, TEST_TIMEOUT).unwrap(), ANSWERED);
        let mut second = send(address, &request);
        let early = status(&mut second, Duration::from_millis(200));
        assert!(matches!(early, Err(ErrorKind::WouldBlock | ErrorKind::TimedOut)), "{early:?}");
        drop(first);
        assert_eq!(status(&mut second, TEST_TIMEOUT).unwrap(), ANSWERED);
    }
}
