//! The app behind a socket: starting and stopping.

mod client;
mod connections;

use std::future::poll_fn;
use std::io;
use std::net::{self, SocketAddr};
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::Extension;
use fourfold::{connect4, crab};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};

use self::connections::accept;
use crate::app::App;
use crate::pool::{Pool, threads};
use crate::routes;
use crate::settings::Settings;

/// A running server, with threads of its own. Dropping it cancels its searches and closes its connections.
///
/// Start and drop it outside any async runtime.
#[derive(Debug)]
pub struct Server {
    runtime: Runtime,
    address: SocketAddr,
}

impl Server {
    /// Starts to answer on `listener`.
    ///
    /// `connect4` is a solver of either module, and answers for boards of every size.
    ///
    /// A Connect Four search that starts while no other runs uses all the threads of `connect4`, and
    /// otherwise one. Every Connect Crab search uses all the threads of `crab`, so give that solver one.
    pub fn start(
        listener: net::TcpListener,
        connect4: impl Into<connect4::sized::Solver>,
        crab: crab::Solver,
        settings: Settings,
    ) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let runtime = runtime::Builder::new_multi_thread()
            // As many again for the short searches.
            .max_blocking_threads(settings.searches.get().saturating_mul(2))
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _context = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let pool = Pool::Threads(Arc::new(threads::Pool::new(&settings)));
        let app = App::new(connect4.into(), crab, settings, pool);
        let router = routes::router().layer(Extension(Arc::new(app)));
        runtime.spawn(accept(listener, router, connections::LIMITS));
        Ok(Self { runtime, address })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until Ctrl-C or SIGTERM, then stops. It calls `ready` once those signals are being watched.
    pub fn run_until_signal(self, ready: impl FnOnce(SocketAddr) -> io::Result<()>) -> io::Result<()> {
        self.runtime.block_on(async {
            let signalled = watch_signals()?;
            ready(self.address)?;
            poll_fn(signalled).await;
            Ok(())
        })
    }
}

#[cfg(unix)]
fn watch_signals() -> io::Result<impl FnMut(&mut Context) -> Poll<()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut signals = [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    Ok(move |context: &mut Context| {
        let any = signals.iter_mut().any(|signal| signal.poll_recv(context).is_ready());
        if any { Poll::Ready(()) } else { Poll::Pending }
    })
}

#[cfg(windows)]
fn watch_signals() -> io::Result<impl FnMut(&mut Context) -> Poll<()>> {
    let mut ctrl_c = tokio::signal::windows::ctrl_c()?;
    Ok(move |context: &mut Context| ctrl_c.poll_recv(context).map(drop))
}
