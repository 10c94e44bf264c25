//! `solver review --file`: a line for each game, and the sums.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use fourfold::Player;
use fourfold::connect4::reader::{Field, PlayerFinder, Row};
use fourfold::connect4::sized::{Accuracy, BookError, Notation, Numbering, Review, ReviewedMove, Search};
use fourfold_terminal::{RowWriter, note, with_remedy};
use serde::Serialize;
use serde_json::{Map, Value};

use super::report::Accuracies;
use crate::batch::{BadRows, InputFile, RowSource};

/// What a row gave.
struct ReviewedRow {
    line: u64,
    /// Its other fields.
    input: Map<String, Value>,
    /// The side of the player that was asked for, unless they had both.
    player: Option<Player>,
    review: Result<Review, String>,
}

#[derive(Serialize)]
struct Json<'a, R> {
    line: u64,
    #[serde(skip_serializing_if = "Map::is_empty")]
    input: &'a Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Player>,
    #[serde(flatten)]
    review: Option<R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl super::Review {
    pub(super) fn run_file(&self, path: &Path) -> anyhow::Result<ExitCode> {
        let form = self.form.get()?;
        let solver = self.search.solver(form.rules())?;
        let rows = RowSource::start(
            InputFile::open(Some(path))?,
            |bytes| self.layout.reader(bytes, form).games(),
            false,
        )?;
        let finder = self.player.as_deref().map(|name| Mutex::new(PlayerFinder::new(name)));
        let (mut out, bad_rows) = (RowWriter::to_stdout(), BadRows::default());
        let (mut sums, mut games, mut unfinished) = ([Accuracy::default(); 2], 0, 0);
        let answer = |search: &mut Search<'_>, row: Option<&Row>, answers: &mut Vec<_>| {
            answers.extend(row.map(|row| self.answer(search, row, finder.as_ref())).transpose()?.flatten());
            Ok(())
        };
        let has_time_limit = self.time.for_board(form.rules()).is_some();
        rows.answer(&solver, has_time_limit, answer, io::stdout().is_terminal(), |answers| {
            let mut text = Vec::new();
            for ReviewedRow { line, input, player, review } in answers {
                let error = review.as_ref().err().map(|cause| bad_rows.count(line, cause));
                if let Ok(review) = &review {
                    for side in [Player::First, Player::Second] {
                        if player.is_none_or(|player| player == side) {
                            sums[side as usize] += review.accuracy(side);
                        }
                    }
                    games += 1;
                    unfinished += u64::from(!review.is_exact());
                }
                if self.json {
                    let review = review.ok().map(|review| review.numbered(form.numbering));
                    serde_json::to_writer(&mut text, &Json { line, input: &input, player, review, error })?;
                    text.push(b'\n');
                } else if let Ok(review) = review {
                    writeln!(text, "{}", one_line(&review, player, form.numbering)?)?;
                } else {
                    writeln!(text, "! {}", error.unwrap_or_default())?;
                }
            }
            Ok(out.write(&text)?)
        })?;
        if let Some(finder) = finder {
            finder.into_inner().unwrap_or_else(PoisonError::into_inner).finish()?;
        }
        if !self.json && games > 0 {
            write!(anstream::stdout(), "\nGames: {games}\n{}", Accuracies(sums))?;
        }
        if unfinished > 0 {
            let cause = self.time.ran_out_before(form.rules(), "every move was graded");
            note(format_args!("in {unfinished} of the games, {cause}"));
        }
        bad_rows.verdict("review")
    }

    /// `None` for a game of other players'.
    fn answer(
        &self,
        search: &mut Search<'_>,
        row: &Row,
        finder: Option<&Mutex<PlayerFinder>>,
    ) -> Result<Option<ReviewedRow>, BookError> {
        let record = row.parse_sized();
        let sides = finder.map(|finder| finder.lock().unwrap_or_else(PoisonError::into_inner).sides(&record));
        let player = if let Some(&[side]) = sides.as_deref() { Some(side) } else { None };
        let review = match &record.game() {
            Err(error) => Err(with_remedy(error)),
            Ok(_) if sides.is_some_and(|sides| sides.is_empty()) => return Ok(None),
            Ok(game) => {
                let review =
                    |search: &mut Search<'_>| match search.review_after(game, record.opening_plies())? {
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
        Ok(Some(ReviewedRow { line: row.line(), input, player, review }))
    }
}

/// The moves, the result, and each move that changed the outcome, of `player` alone if there is one.
fn one_line(review: &Review, player: Option<Player>, numbering: Numbering) -> anyhow::Result<String> {
    let position = review.game.position();
    let result = position
        .final_score()
        .map_or_else(|| "unfinished".to_owned(), |score| position.verdict(score).to_lowercase());
    let turn = |reviewed: &ReviewedMove| Some(format!("{} at move {}", reviewed.grade()?, reviewed.ply));
    let turns: Vec<_> =
        review.mistakes().filter(|it| player.is_none_or(|side| side == it.player)).filter_map(turn).collect();
    let turns = if turns.is_empty() { "no turning point".to_owned() } else { turns.join(", ") };
    let graded = if review.is_exact() { "" } else { "; not all graded" };
    let side = player.map(|side| format!("as {side} player: ")).unwrap_or_default();
    Ok(format!("{}  {result}; {side}{turns}{graded}", review.game.write(Notation::Moves, numbering)?))
}
