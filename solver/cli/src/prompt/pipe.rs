//! Lines without editing. A thread of its own waits for them, so that Ctrl-C can end the wait.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use anyhow::Context;
use fourfold::Cancel;

use super::{Input, MAX_LINE, printable};

pub(super) struct Pipe {
    inputs: Receiver<io::Result<Input>>,
    ended: bool,
}

/// Ends a wait in [`Pipe::read`].
pub(super) struct Waker(SyncSender<io::Result<Input>>);

impl Waker {
    pub(super) fn wake(&self) {
        // If the channel is full, nobody is kept waiting.
        let _ = self.0.try_send(Ok(Input::Interrupted));
    }
}

impl Pipe {
    pub(super) fn open() -> io::Result<(Self, Waker)> {
        let (sender, inputs) = mpsc::sync_channel(1);
        let waker = Waker(sender.clone());
        thread::Builder::new().spawn(move || {
            loop {
                let input = read_line(&mut io::stdin().lock());
                let is_last = !matches!(input, Ok(Input::Line(_)));
                if sender.send(input).is_err() || is_last {
                    return;
                }
            }
        })?;
        Ok((Self { inputs, ended: false }, waker))
    }

    pub(super) fn read(&mut self, prompt: &str, interrupt: &Cancel) -> anyhow::Result<Input> {
        if self.ended {
            return Ok(Input::End);
        }
        let mut out = io::stdout().lock();
        write!(out, "{prompt}")?;
        out.flush()?;
        let input = self.inputs.recv().unwrap_or(Ok(Input::End));
        self.ended = !matches!(input, Ok(Input::Line(_)));
        let input = if interrupt.is_cancelled() {
            Input::Interrupted
        } else {
            input.context("cannot read the input")?
        };
        match &input {
            Input::Line(_) if io::stdin().is_terminal() => {}
            // Nobody typed it, so show it: the output then reads as the conversation it was.
            Input::Line(line) if line.len() <= MAX_LINE => writeln!(out, "{}", printable(line))?,
            _ => writeln!(out)?,
        }
        Ok(input)
    }
}

/// Keeps only enough of a long line to show that it is too long.
fn read_line(reader: &mut impl BufRead) -> io::Result<Input> {
    let line = read_line_within(reader, MAX_LINE + 1)?;
    Ok(line.map_or(Input::End, |bytes| Input::Line(String::from_utf8_lossy(&bytes).into_owned())))
}

/// The next line without its newline, cut to `most` bytes. `None` at the end of the input.
pub(crate) fn read_line_within(input: &mut impl BufRead, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.take(most as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|byte| *byte == b'\n').is_none() && line.len() == most {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let text = format!("{}\n{}\nlast", "a".repeat(MAX_LINE), "b".repeat(50 * MAX_LINE));
        let mut reader = text.as_bytes();
        let lines = ["a".repeat(MAX_LINE), "b".repeat(MAX_LINE + 1), "last".to_owned()];
        for line in lines {
            assert_eq!(read_line(&mut reader).unwrap(), Input::Line(line));
        }
        assert_eq!(read_line(&mut reader).unwrap(), Input::End);
    }
}
