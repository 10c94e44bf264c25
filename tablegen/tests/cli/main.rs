//! `tablegen` as a user runs it, on small subtrees.

mod building;
mod checking;
mod connect;
mod crab;
mod released;
mod released_7b2e735;
#[cfg(target_os = "linux")]
mod scripts;
mod selecting;
mod sharding;
mod shipped;
mod sizes;
mod strategy;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A few hundred quick positions.
const SMALL: &str = "--from 55466554422442623 --plies 21";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tablegen"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace()).stdin(Stdio::null());
        command
    }

    /// Expects `status`, and returns stdout and stderr together.
    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {text}");
        text
    }

    #[track_caller]
    fn fails(&self, arguments: &str, cause: &str) {
        let text = self.run(1, arguments);
        assert!(text.contains(cause), "{arguments}: {text}");
    }

    fn flip_a_byte(&self, name: &str) {
        let mut bytes = self.read(name);
        let at = bytes.len() - 6;
        bytes[at] ^= 1;
        fs::write(self.path(name), bytes).unwrap();
    }
}
