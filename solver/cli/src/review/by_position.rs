//! `solver review --by-position`: the positions in which a player goes wrong.

use std::io::Write;
use std::iter;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use fourfold::connect4::reader::Entry;
use fourfold::connect4::sized::{Form, Games, GamesError, Notation, Numbering, PositionReview, Rules};
use fourfold_terminal::flags::rules_flags;
use fourfold_terminal::input::advised;
use fourfold_terminal::{RowWriter, note, with_remedy};

use crate::batch::{BadRows, InputFile};
use crate::board::Board;
use crate::options::with_flags;
use crate::style::BOLD;

/// The text draws the boards of so many. Each of the others gets one line.
const MOST_BOARDS: usize = 10;

impl super::Review {
    pub(super) fn run_by_position(&self, path: &Path) -> anyhow::Result<ExitCode> {
        let form = self.form.get()?;
        let solver = self.search.solver(form.rules())?;
        let games = self.read_games(path, form)?;
        let review = self.time.search(&solver, form.rules()).review_by_position(&games)?;
        let mut text = Vec::new();
        if self.json {
            for leak in &review.leaks {
                serde_json::to_writer(&mut text, &leak.numbered(form.numbering))?;
                text.push(b'\n');
            }
            RowWriter::to_stdout().write(&text)?;
        } else {
            describe(&mut anstream::stdout().lock(), &review, form.numbering)?;
        }
        if review.unjudged > 0 {
            let goal = format!("{} of the {} positions were judged", review.unjudged, review.positions);
            note(self.time.ran_out_before(form.rules(), &goal));
        }
        let bad_rows = BadRows::default();
        for (line, cause) in games.bad_rows() {
            bad_rows.count(*line, &with_remedy(cause));
        }
        bad_rows.verdict("game")
    }

    fn read_games(&self, path: &Path, form: Form) -> anyhow::Result<Games> {
        let InputFile { name, bytes, .. } = InputFile::open(Some(path))?;
        let mut reader = self.layout.reader(bytes, form).games();
        let entries = iter::from_fn(|| {
            reader.next().inspect(|entry| {
                if let Ok(Entry::Note(text)) = entry {
                    note(advised(text, &reader));
                }
            })
        });
        let mut games = Games::default();
        match games.read(entries, self.player.as_deref()) {
            // By itself, so that its remedy is found.
            Err(GamesError::Read(cause)) => Err(cause).context(name),
            read => read.map(|()| games).map_err(|cause| anyhow!("{name}: {cause}")),
        }
    }
}

fn describe(out: &mut impl Write, review: &PositionReview, numbering: Numbering) -> anyhow::Result<()> {
    writeln!(out, "{}", review.summary())?;
    for (number, leak) in (1..).zip(&review.leaks) {
        let board = Board::of(&leak.moves, numbering);
        let (moves, text) = (leak.moves.write(Notation::Moves, numbering)?, leak.text(board.wording()));
        let title = if leak.moves.columns().is_empty() {
            "At the start".to_owned()
        } else {
            format!("After {moves}")
        };
        if number <= MOST_BOARDS {
            writeln!(out, "\n{BOLD}{number}. {title}{BOLD:#}\n{board}\n{}", text.join("\n"))?;
            writeln!(out, "To drill it: {}", drill_command(&moves, leak.moves.rules(), numbering))?;
        } else {
            let gap = if number == MOST_BOARDS + 1 { "\n" } else { "" };
            writeln!(out, "{gap}{BOLD}{number}. {title}{BOLD:#}  {}", text.join(" "))?;
        }
    }
    Ok(())
}

fn drill_command(moves: &str, rules: Rules, numbering: Numbering) -> String {
    let from_zero = (numbering == Numbering::FromZero).then(|| "--zero-based".to_owned());
    let command = format!("solver puzzle --position {moves}");
    with_flags(&command, rules_flags(rules).chain(from_zero))
}
