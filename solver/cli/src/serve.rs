//! `solver serve`: the web app and the JSON API.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use bytesize::ByteSize;
use clap::Args;
use fourfold::parse_time;
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::{CrabTableFlag, RulesFlags};
use fourfold_terminal::{note, printable};
use fourfold_web::{MemoryShares, Server, Settings};

use crate::crab::CrabSolverOptions;
use crate::options::SolverOptions;

#[derive(Args)]
#[command(mut_arg("memory", |memory| memory.help("The memory that all searches share [default: 128MiB]")))]
#[command(mut_arg("threads", |threads| threads.help("How many searches run at a time [default: all cores]")))]
#[command(mut_arg("size", |size| size.help(
    "The board of a request or page that names none, as columns by rows, or five-in-a-row [default: 7x6]"
)))]
#[command(mut_arg("connect", |connect| connect.help(
    "How many discs in a row win, from 3 to 6, in a request or page that does not say [default: 4]"
)))]
#[command(after_help = "\
Examples:
  solver serve
  solver serve --port 9000 --time-limit 30s
  solver serve --host 0.0.0.0        Let others on your network play
  curl 'localhost:8080/api/connect4/analyze?moves=4453'")]
pub(crate) struct Serve {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The longest search that a request gets
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    time_limit: Duration,
    /// The time for a move, for the engines that use one. If you give it, perfect keeps to it on every board
    /// without an opening book [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    move_time: Option<Duration>,
    /// How many searches may wait for their turn; the next is answered with 503
    #[arg(long, value_name = "N", default_value_t = Settings::default().queue)]
    queue: usize,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    search: SolverOptions,
    #[command(flatten)]
    crab_table: CrabTableFlag,
}

impl Serve {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let memory = self.search.resources.memory.unwrap_or(MemoryShares::DEFAULT);
        let (given, least) = (ByteSize(memory), ByteSize(MemoryShares::MIN));
        ensure!(
            given >= least,
            WrongCall(format!("{given} is too little memory for a server; give at least {least}"))
        );
        let rules = self.rules.get()?;
        let listener = self.listen()?;
        let SolverOptions { books, resources, kernel } = &self.search;
        let shares = MemoryShares::of(memory, rules);
        let tables = (shares.standard, shares.other_rules);
        let connect4 =
            resources.solver_with_tables(tables, *kernel, books.open_any(fourfold_tables::BOOKS)?)?;
        let crab =
            CrabSolverOptions::shared(&self.crab_table, books.no_book, Some(shares.crab)).solver(None)?;
        let mut settings = Settings::default();
        settings.searches = NonZero::new(connect4.threads()).unwrap_or(settings.searches);
        settings.set_rules(rules);
        settings.monte_carlo_memory = shares.monte_carlo;
        settings.queue = self.queue;
        settings.time_limit = self.time_limit;
        settings.move_time = self.move_time.unwrap_or(settings.move_time);
        settings.is_move_time_strict = self.move_time.is_some();

        let server = Server::start(listener, connect4, crab, settings).context("cannot start the server")?;
        server.run_until_signal(announce)?;
        Ok(ExitCode::SUCCESS)
    }

    fn listen(&self) -> anyhow::Result<TcpListener> {
        let (host, port) = (self.host.trim_matches(['[', ']']), self.port);
        TcpListener::bind((host, port)).map_err(|error| {
            let host = printable(host);
            match error.kind() {
                ErrorKind::AddrInUse => anyhow!(
                    "port {port} on {host} is in use; \
                     stop the program that has it, or choose another with --port"
                ),
                ErrorKind::PermissionDenied => {
                    anyhow!("port {port} needs privileges; choose one from 1024 up with --port")
                }
                _ => anyhow!(
                    "cannot listen on {host}: {error}; \
                     give --host an address of this machine, such as 127.0.0.1"
                ),
            }
        })
    }
}

fn announce(address: SocketAddr) -> io::Result<()> {
    let reachable =
        if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address };
    writeln!(io::stdout(), "http://{reachable}/")?;
    note("open that address in a browser; Ctrl-C stops the server");
    if !address.ip().is_loopback() {
        note(format!("listening on {address}: anyone who can reach this machine can use the server"));
    }
    Ok(())
}
