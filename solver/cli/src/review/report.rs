//! A review in the terminal.

use std::fmt;

use anstyle::{AnsiColor, Style};
use fourfold::Player;
use fourfold::connect4::sized::{Accuracy, Grade, Numbering, Review, ReviewedMove, Wording};

use super::chart::Chart;
use crate::analyze::ESTIMATE_IN_WORDS;
use crate::board::Disc;
use crate::style::BOLD;

/// The table of moves, the turning points, the oversights, each player's accuracy and the chart.
pub(crate) struct Report<'a> {
    pub review: &'a Review,
    pub numbering: Numbering,
}

/// A share with one decimal, which never rounds to 100% unless it is all, nor to 0% unless it is none.
pub(crate) fn percent(share: f64) -> String {
    let shown = if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}%", 100.0 * shown)
}

impl Report<'_> {
    fn row(&self, f: &mut fmt::Formatter<'_>, reviewed: &ReviewedMove) -> fmt::Result {
        let column = self.numbering.label(reviewed.column);
        write!(f, "{:>4}  {}     {column:>6}  ", reviewed.ply, Disc(reviewed.player))?;
        let Some(found) = &reviewed.assessment else {
            return writeln!(f, "{:>5}  not graded{}", "?", self.opinion(reviewed).unwrap_or_default());
        };
        let oversight = if reviewed.oversight.is_some() { "  <- oversight" } else { "" };
        let style = match found.grade {
            Grade::Best => return writeln!(f, "{:>5}  {}{oversight}", found.score, found.grade),
            Grade::Good => Style::new(),
            Grade::Mistake => AnsiColor::Yellow.on_default().bold(),
            Grade::Blunder => AnsiColor::Red.on_default().bold(),
        };
        let better: Vec<_> = found.best.iter().map(|&best| self.numbering.label(best).to_string()).collect();
        let (score, grade, better) = (found.score, found.grade, better.join(", "));
        writeln!(f, "{score:>5}  {style}{grade:7}{style:#}  {better} (score {}){oversight}", found.best_score)
    }

    /// What stands in for the grade of a move that has none.
    fn opinion(&self, reviewed: &ReviewedMove) -> Option<String> {
        let better = reviewed.better_guess().map(|guess| {
            format!("; column {} looks better, at {}%", self.numbering.label(guess.column), guess.estimate)
        });
        Some(format!(", estimate {}%{}", reviewed.estimate()?, better.unwrap_or_default()))
    }

    fn turning_points(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{BOLD}Turning points{BOLD:#}")?;
        let mut turns = self.review.mistakes().filter_map(|mistake| self.explained(mistake)).peekable();
        if turns.peek().is_none() {
            let graded = if self.review.is_exact() { "" } else { "graded " };
            writeln!(f, "None: no {graded}move changed the outcome.")?;
        }
        let lost = self.review.lost_from_the_start(self.numbering).map(|(sentences, _)| sentences);
        turns.chain(lost).try_for_each(|sentence| writeln!(f, "{sentence}"))
    }

    fn oversights(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut oversights = self.review.oversights().filter_map(|fault| self.explained(fault)).peekable();
        if oversights.peek().is_some() {
            writeln!(f, "\n{BOLD}Oversights{BOLD:#}")?;
        }
        oversights.try_for_each(|sentences| writeln!(f, "{sentences}"))
    }

    /// What `fault` did, and under that why.
    fn explained(&self, fault: &ReviewedMove) -> Option<String> {
        let wording = Wording { numbering: self.numbering, sides: ["X", "O"] };
        let mut lines = vec![fault.fault(self.numbering)?];
        lines.extend(self.review.lesson(fault.ply).into_iter().flat_map(|lesson| lesson.text(wording)));
        Some(lines.join("\n  "))
    }
}

/// The table of the first player's accuracy and the second's.
pub(super) struct Accuracies(pub [Accuracy; 2]);

impl fmt::Display for Accuracies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "\n{BOLD}Accuracy     Best moves  Outcome kept  Mistakes  Blunders  Critical  \
             Kept in those{BOLD:#}"
        )?;
        for (player, accuracy) in [Player::First, Player::Second].into_iter().zip(self.0) {
            let shares = [accuracy.best_share(), accuracy.kept_share(), accuracy.critical_kept_share()];
            let [best, kept, saved] = shares.map(|share| share.map_or("-".into(), percent));
            let [mistakes, blunders] = [Grade::Mistake, Grade::Blunder].map(|grade| accuracy.count(grade));
            let (disc, critical) = (Disc(player), accuracy.critical());
            writeln!(
                f,
                "{disc} {player:9}  {best:>10}  {kept:>12}  {mistakes:>8}  {blunders:>8}  {critical:>8}  \
                 {saved:>13}"
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.review.moves.is_empty() {
            return writeln!(f, "There are no moves to review.");
        }
        writeln!(f, "{BOLD}Move  Side  Column  Score  Grade    Better{BOLD:#}")?;
        self.review.moves.iter().try_for_each(|reviewed| self.row(f, reviewed))?;
        if self.review.moves.iter().any(|reviewed| reviewed.guess.is_some()) {
            writeln!(f, "\n{ESTIMATE_IN_WORDS}")?;
        }
        self.turning_points(f)?;
        self.oversights(f)?;
        Accuracies([Player::First, Player::Second].map(|player| self.review.accuracy(player))).fmt(f)?;
        write!(f, "\n{BOLD}Who wins with best play, after each move{BOLD:#}\n{}", Chart(self.review))
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn only_all_is_shown_as_all() {
        assert_eq!(
            [0.0, 0.0001, 0.625, 0.9999, 1.0].map(percent),
            ["0.0%", "0.1%", "62.5%", "99.9%", "100.0%"]
        );
    }
}
