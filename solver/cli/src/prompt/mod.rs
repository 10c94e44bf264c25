//! Reading commands from a person, with line editing, or from a pipe.

mod common;
mod pipe;

use std::collections::VecDeque;
use std::env;
use std::io::{self, IsTerminal, Write};

use anyhow::Context;
use fourfold::Cancel;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

pub(crate) use self::common::{Common, not_a_move};
use self::pipe::Pipe;
pub(crate) use self::pipe::read_line_within;

pub(crate) const GAME_OVER: &str = "The game is over. Type undo, restart or quit.";

/// The longest line, in bytes.
const MAX_LINE: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A line, trimmed and perhaps empty. It has no control characters, so it is safe to print.
    Line(String),
    /// Ctrl-C, at the prompt or at any time before.
    Interrupted,
    /// The end of input, or Ctrl-D.
    End,
}

enum Source {
    /// With the lines of a paste that are still to be read.
    Terminal(Box<DefaultEditor>, VecDeque<String>),
    Pipe(Pipe),
}

/// The program's one reader of stdin. While it exists, Ctrl-C no longer ends the program.
pub(crate) struct Prompt {
    source: Source,
    interrupt: Cancel,
}

impl Prompt {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let can_edit = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && !env::var("TERM").is_ok_and(|name| ["dumb", "emacs", "cons25"].contains(&name.as_str()));
        let interrupt = Cancel::new();
        let (source, waker) = if can_edit {
            let editor = DefaultEditor::new().context("cannot set up the terminal")?;
            (Source::Terminal(Box::new(editor), VecDeque::new()), None)
        } else {
            let (pipe, waker) = Pipe::open().context("cannot read the input")?;
            (Source::Pipe(pipe), Some(waker))
        };
        let flag = interrupt.clone();
        let on_ctrl_c = move || {
            flag.cancel();
            if let Some(waker) = &waker {
                waker.wake();
            }
        };
        ctrlc::set_handler(on_ctrl_c).context("cannot watch for Ctrl-C")?;
        Ok(Self { source, interrupt })
    }

    /// The flag that Ctrl-C sets: give it to the searches between prompts.
    pub(crate) fn interrupt(&self) -> Cancel {
        self.interrupt.clone()
    }

    /// Shows `prompt`, which is plain text, and waits. After a line that is too long, it asks again.
    pub(crate) fn read(&mut self, prompt: &str) -> anyhow::Result<Input> {
        while !self.interrupt.is_cancelled() {
            io::stdout().flush()?;
            let input = match &mut self.source {
                Source::Terminal(editor, pasted) => edit(editor, pasted, prompt)?,
                Source::Pipe(pipe) => pipe.read(prompt, &self.interrupt)?,
            };
            match input {
                Input::Line(line) if line.len() > MAX_LINE => {
                    writeln!(io::stdout(), "That line is over {MAX_LINE} bytes long, so it was ignored.")?;
                }
                Input::Line(line) => return Ok(Input::Line(printable(&line))),
                other => return Ok(other),
            }
        }
        Ok(Input::Interrupted)
    }
}

fn edit(editor: &mut DefaultEditor, pasted: &mut VecDeque<String>, prompt: &str) -> anyhow::Result<Input> {
    if let Some(line) = pasted.pop_front() {
        return Ok(Input::Line(line));
    }
    match editor.readline(prompt) {
        Ok(text) => {
            editor.add_history_entry(&text)?;
            pasted.extend(text.lines().map(str::to_owned));
            Ok(Input::Line(pasted.pop_front().unwrap_or_default()))
        }
        Err(ReadlineError::Interrupted) => Ok(Input::Interrupted),
        Err(ReadlineError::Eof) => Ok(Input::End),
        // A terminal that does not speak UTF-8 sent an accented letter: a typo like any other.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Input::Line(char::REPLACEMENT_CHARACTER.to_string()))
        }
        Err(error) => Err(error).context("cannot read from the terminal"),
    }
}

fn printable(line: &str) -> String {
    let line = line.trim_start_matches('\u{feff}').trim();
    let tame = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    line.chars().map(tame).collect()
}
