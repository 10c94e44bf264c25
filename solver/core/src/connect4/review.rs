//! Every move of a game, graded against perfect play.

use serde::{Serialize, Serializer};

use super::{Accuracy, BookError, Column, Grade, Moves, Numbering, Position, Score, Search, SolveError};
use crate::{Outcome, Player, Status};

/// A game with its moves graded. It serializes as the JSON that docs/play.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The whole game.
    pub game: Moves,
    /// The moves under review, in order.
    pub moves: Vec<ReviewedMove>,
}

/// One move of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number in the game, from 1.
    pub ply: usize,
    /// Who played it.
    pub player: Player,
    /// Where.
    pub column: Column,
    /// What it was worth; `None` if a limit ended the search first.
    pub assessment: Option<Assessment>,
}

/// A move beside the best ones. Scores are exact, and for the side that played it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// The score of the column played.
    pub score: Score,
    /// The score of the best columns.
    pub best_score: Score,
    /// The best columns, from left to right.
    pub best: Vec<Column>,
    /// How the two scores compare.
    pub grade: Grade,
}

impl Search<'_> {
    /// Grades every move of `game`. If the limits are reached, the moves not graded by then are marked so.
    ///
    /// ```
    /// use fourfold::{Limits, Player};
    /// use fourfold::connect4::{Book, Grade, Solver};
    ///
    /// let solver = Solver::builder().book(Book::open("../../tables/connect4-7x6.book")?).build()?;
    /// let review = solver.search(Limits::none()).review(&"4455673".parse()?)?;
    /// assert_eq!(review.moves[0].grade(), Some(Grade::Best));
    /// assert_eq!(review.accuracy(Player::Second).moves(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, game: &Moves) -> Result<Review, BookError> {
        self.review_after(game, 0)
    }

    /// As [`review`](Self::review), leaving out the first `skipped` moves.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::{Grade, Solver};
    ///
    /// let solver = Solver::builder().build()?;
    /// let game = "554665544224426233".parse()?;
    /// let review = solver.search(Limits::none()).review_after(&game, 17)?;
    /// assert_eq!(review.moves[0].grade(), Some(Grade::Mistake));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review_after(&mut self, game: &Moves, skipped: usize) -> Result<Review, BookError> {
        let mut moves = Vec::new();
        let mut score_after = None;
        // Backwards: late positions are the quickest, and each gives a floor for the one before it.
        for (index, &column) in game.columns().iter().enumerate().skip(skipped).rev() {
            let position = game.prefix(index).position();
            let assessment = match self.assess(position, column, score_after) {
                Err(SolveError::Book(damage)) => return Err(damage),
                assessment => assessment.ok(),
            };
            score_after = assessment.as_ref().map(|assessment| assessment.best_score);
            moves.push(ReviewedMove { ply: index + 1, player: position.to_move(), column, assessment });
        }
        moves.reverse();
        Ok(Review { game: *game, moves })
    }

    fn assess(
        &mut self,
        position: Position,
        played: Column,
        score_after: Option<Score>,
    ) -> Result<Assessment, SolveError> {
        let score = -score_after.map_or_else(|| self.score(position.play_unchecked(played)), Ok)?;
        let best_score = self.score_from(position, score)?;
        let mut best = Vec::new();
        for (column, next) in position.children() {
            let is_best =
                if column == played { score == best_score } else { self.move_reaches(next, best_score)? };
            if is_best {
                best.push(column);
            }
        }
        Ok(Assessment { score, best_score, best, grade: Grade::of(score, best_score) })
    }
}

impl ReviewedMove {
    /// Its grade, if it has one.
    pub fn grade(&self) -> Option<Grade> {
        self.assessment.as_ref().map(|assessment| assessment.grade)
    }

    /// The score after it for the first player, whoever played it: what a chart of the game shows.
    pub fn score_for_first(&self) -> Option<Score> {
        let score = self.assessment.as_ref()?.score;
        Some(if self.player == Player::First { score } else { -score })
    }

    /// A sentence on how it changed the outcome, if it did.
    pub fn turning_point(&self, numbering: Numbering) -> Option<String> {
        let Assessment { score, best_score, best, .. } =
            self.assessment.as_ref().filter(|assessment| !assessment.grade.keeps_outcome())?;
        let (had, left) = (best_score.outcome(), score.outcome());
        let mut better = best.iter().map(|&column| numbering.label(column).to_string()).collect::<Vec<_>>();
        let last = better.pop()?;
        let better = if better.is_empty() { last } else { format!("{} or {last}", better.join(", ")) };
        let would = if had == Outcome::Win { "won" } else { "held the draw" };
        let (ply, player, column) = (self.ply, self.player, numbering.label(self.column));
        Some(format!(
            "Move {ply}: the {player} player turned a {had} into a {left} with column {column}; \
             column {better} would have {would}."
        ))
    }
}

impl Review {
    /// Whether every move under review has its grade.
    pub fn is_exact(&self) -> bool {
        self.moves.iter().all(|reviewed| reviewed.assessment.is_some())
    }

    /// The grades of `player`'s moves, counted.
    pub fn accuracy(&self, player: Player) -> Accuracy {
        let mut accuracy = Accuracy::default();
        let own = self.moves.iter().filter(|reviewed| reviewed.player == player);
        own.filter_map(ReviewedMove::grade).for_each(|grade| accuracy.add(grade));
        accuracy
    }

    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        let moves = self.moves.iter().map(|reviewed| {
            let assessment = reviewed.assessment.as_ref();
            MoveJson {
                ply: reviewed.ply,
                player: reviewed.player,
                column: numbering.label(reviewed.column),
                score: assessment.map(|a| a.score),
                best: assessment.map(|a| a.best.iter().map(|&column| numbering.label(column)).collect()),
                best_score: assessment.map(|a| a.best_score),
                grade: reviewed.grade(),
            }
        });
        let turning_points = self.moves.iter().filter_map(|reviewed| {
            Some(TurningPointJson { ply: reviewed.ply, text: reviewed.turning_point(numbering)? })
        });
        Json {
            game: self.game.to_text(numbering),
            status: self.game.position().status(),
            winner: self.game.position().winner(),
            exact: self.is_exact(),
            moves: moves.collect(),
            turning_points: turning_points.collect(),
            accuracy: AccuracyJson {
                first: self.accuracy(Player::First),
                second: self.accuracy(Player::Second),
            },
        }
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.numbered(Numbering::FromOne).serialize(serializer)
    }
}

#[derive(Serialize)]
struct Json {
    game: String,
    status: Status,
    winner: Option<Player>,
    exact: bool,
    moves: Vec<MoveJson>,
    turning_points: Vec<TurningPointJson>,
    accuracy: AccuracyJson,
}

#[derive(Serialize)]
struct MoveJson {
    ply: usize,
    player: Player,
    column: usize,
    score: Option<Score>,
    best: Option<Vec<usize>>,
    best_score: Option<Score>,
    grade: Option<Grade>,
}

#[derive(Serialize)]
struct TurningPointJson {
    ply: usize,
    text: String,
}

#[derive(Serialize)]
struct AccuracyJson {
    first: Accuracy,
    second: Accuracy,
}
