//! Running `solver serve`, and asking it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

pub(crate) fn solver(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
    command.args(arguments.split(' '));
    command
}

pub(crate) struct Serving {
    pub process: Child,
    address: String,
}

impl Serving {
    /// Any `flags` start with a space.
    pub(crate) fn start(flags: &str) -> Self {
        let mut command = solver(&format!("serve --port 0 --time-limit 1h{flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let serving =
            Self { process, address: url.trim_start_matches("http://").trim_end_matches('/').to_owned() };
        assert!(serving.address.starts_with("127.0.0.1:"), "{url}");
        serving
    }

    pub(crate) fn send(&self, path: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    pub(crate) fn body(&self, path: &str) -> String {
        let mut reply = String::new();
        self.send(path).read_to_string(&mut reply).unwrap();
        reply.split_once("\r\n\r\n").unwrap().1.to_owned()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
