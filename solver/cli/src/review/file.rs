//! `solver review --file`: a line for each game, and the sums.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use fourfold::Player;
use fourfold::connect4::reader::{Field, Row};
use fourfold::connect4::sized::{Accuracy, BookError, Notation, Numbering, Review, ReviewedMove, Search};
use fourfold_terminal::{RowWriter, note, with_remedy};
use serde::Serialize;
use serde_json::{Map, Value};

use super::NO_ORDER;
use super::report::Accuracies;
use crate::batch::{BadRows, InputFile, RowSource};

/// What a row gave.
struct ReviewedRow {
    line: u64,
    /// Its other fields.
    input: Map<String, Value>,
    review: Result<Review, String>,
}

#[derive(Serialize)]
struct Json<'a, R> {
    line: u64,
    #[serde(skip_serializing_if = "Map::is_empty")]
    input: &'a Map<String, Value>,
    #[serde(flatten)]
    review: Option<R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl super::Review {
    pub(super) fn run_file(&self, path: &Path) -> anyhow::Result<ExitCode> {
        let form = self.form.get()?;
        let solver = self.search.solver(form.rules())?;
        let rows = RowSource::start(InputFile::open(Some(path))?, &self.layout, form, false)?;
        let (mut out, bad_rows) = (RowWriter::to_stdout(), BadRows::default());
        let (mut sums, mut games, mut unfinished) = ([Accuracy::default(); 2], 0, 0);
        let answer = |search: &mut Search<'_>, row: Option<&Row>, answers: &mut Vec<_>| {
            answers.extend(row.map(|row| self.answer(search, row)).transpose()?);
            Ok(())
        };
        let has_time_limit = self.time.for_board(form.rules()).is_some();
        rows.answer(&solver, has_time_limit, answer, io::stdout().is_terminal(), |answers| {
            let mut text = Vec::new();
            for ReviewedRow { line, input, review } in answers {
                let error = review.as_ref().err().map(|cause| bad_rows.count(line, cause));
                if let Ok(review) = &review {
                    sums[0] += review.accuracy(Player::First);
                    sums[1] += review.accuracy(Player::Second);
                    games += 1;
                    unfinished += u64::from(!review.is_exact());
                }
                if self.json {
                    let review = review.ok().map(|review| review.numbered(form.numbering));
                    serde_json::to_writer(&mut text, &Json { line, input: &input, review, error })?;
                    text.push(b'\n');
                } else if let Ok(review) = review {
                    writeln!(text, "{}", one_line(&review, form.numbering)?)?;
                } else {
                    writeln!(text, "! {}", error.unwrap_or_default())?;
                }
            }
            Ok(out.write(&text)?)
        })?;
        if !self.json && games > 0 {
            write!(anstream::stdout(), "\nGames: {games}\n{}", Accuracies(sums))?;
        }
        if unfinished > 0 {
            let cause = self.time.ran_out_before(form.rules(), "every move was graded");
            note(format_args!("in {unfinished} of the games, {cause}"));
        }
        bad_rows.verdict("review")
    }

    fn answer(&self, search: &mut Search<'_>, row: &Row) -> Result<ReviewedRow, BookError> {
        let record = row.parse_sized();
        let review = match &record.moves {
            Err(error) => Err(with_remedy(error)),
            Ok(_) if !record.keeps_order => Err(format!("a board {NO_ORDER}")),
            Ok(game) => {
                let review = |search: &mut Search<'_>| match search.review(game)? {
                    review if self.explain => search.explain_mistakes(review),
                    review => Ok(review),
                };
                Ok(match self.time.for_board(game.rules()) {
                    Some(time) => search.within(time, review)?,
                    None => review(search)?,
                })
            }
        };
        let entry = |field: &Field<'_>| {
            let value = field.json.and_then(|json| serde_json::from_str(json).ok());
            Some((field.name.as_deref()?.to_owned(), value.unwrap_or_else(|| Value::from(&*field.value))))
        };
        let input = record.fields.iter().filter(|field| !field.is_position).filter_map(entry).collect();
        Ok(ReviewedRow { line: row.line(), input, review })
    }
}

/// The moves, the result, and each move that changed the outcome.
fn one_line(review: &Review, numbering: Numbering) -> anyhow::Result<String> {
    let position = review.game.position();
    let result = position
        .final_score()
        .map_or_else(|| "unfinished".to_owned(), |score| position.verdict(score).to_lowercase());
    let turn = |reviewed: &ReviewedMove| Some(format!("{} at move {}", reviewed.grade()?, reviewed.ply));
    let turns: Vec<_> = review.mistakes().filter_map(turn).collect();
    let turns = if turns.is_empty() { "no turning point".to_owned() } else { turns.join(", ") };
    let graded = if review.is_exact() { "" } else { "; not all graded" };
    Ok(format!("{}  {result}; {turns}{graded}", review.game.write(Notation::Moves, numbering)?))
}
