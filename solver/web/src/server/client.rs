//! A client's socket. It does not wait for ever on a client that does not read, and sees when one has left.

use std::future::poll_fn;
use std::io::{self, ErrorKind, IoSlice};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf, Ready};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// Unread requests keep a socket readable, so nothing wakes a task when the client goes. It has to look.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Client {
    stream: Arc<TcpStream>,
    /// How long a write may wait for the client to read.
    write_timeout: Duration,
    stalled: Option<Pin<Box<Sleep>>>,
}

/// Tells when a [`Client`] has left.
#[derive(Clone)]
pub(crate) struct Presence(Arc<TcpStream>);

impl Client {
    pub(crate) fn new(stream: TcpStream, write_timeout: Duration) -> (Self, Presence) {
        let stream = Arc::new(stream);
        (Self { stream: Arc::clone(&stream), write_timeout, stalled: None }, Presence(stream))
    }
}

impl Presence {
    /// Does `work`, unless it takes a while and the client leaves meanwhile. The HTTP library sees that by
    /// itself only if no further request is waiting to be read.
    pub(crate) async fn while_there<T>(self, work: impl Future<Output = T>) -> io::Result<T> {
        let departure = async {
            loop {
                sleep(LOOK_INTERVAL).await;
                if self.0.ready(Interest::READABLE).await.ok().is_none_or(Ready::is_read_closed) {
                    return Err(ErrorKind::ConnectionAborted.into());
                }
            }
        };
        let (mut work, mut departure) = (pin!(work), pin!(departure));
        poll_fn(|context| match work.as_mut().poll(context) {
            Poll::Ready(done) => Poll::Ready(Ok(done)),
            Poll::Pending => departure.as_mut().poll(context),
        })
        .await
    }
}

impl AsyncRead for Client {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        loop {
            ready!(self.stream.poll_read_ready(context))?;
            match self.stream.try_read(buffer.initialize_unfilled()) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return Poll::Ready(read.map(|length| buffer.advance(length))),
            }
        }
    }
}

impl AsyncWrite for Client {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        pieces: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        while self.stream.poll_write_ready(context)?.is_ready() {
            match self.stream.try_write_vectored(pieces) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                written => {
                    self.stalled = None;
                    return Poll::Ready(written);
                }
            }
        }
        let write_timeout = self.write_timeout;
        ready!(self.stalled.get_or_insert_with(|| Box::pin(sleep(write_timeout))).as_mut().poll(context));
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// The socket is closed right after, when it is dropped.
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
