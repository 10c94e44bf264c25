//! The commands that every game in the terminal understands.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Common {
    /// How many steps, at least 1. `undo all` is `usize::MAX`.
    Undo(usize),
    Redo(usize),
    Restart,
    Help,
    Quit,
}

impl Common {
    /// `None` if the line is none of these commands, and a sentence for the user if it is one with a bad
    /// count. Letter case and spacing do not matter.
    pub(crate) fn parse(line: &str) -> Option<Result<Self, String>> {
        let line = line.split_whitespace().collect::<String>().to_lowercase();
        let counted = |word: &str, command: fn(usize) -> Self| {
            let count = steps(line.strip_prefix(word)?);
            Some(count.map(command).ok_or_else(|| format!("Write {word}, {word} 3 or {word} all.")))
        };
        match line.as_str() {
            "restart" | "new" => Some(Ok(Self::Restart)),
            "help" | "h" | "?" => Some(Ok(Self::Help)),
            "quit" | "q" | "exit" => Some(Ok(Self::Quit)),
            _ => counted("undo", Self::Undo).or_else(|| counted("redo", Self::Redo)),
        }
    }
}

/// What to say to a `line` that means nothing. `instructions` tell how to type a move.
pub(crate) fn not_a_move(line: &str, instructions: &str) -> String {
    format!("\"{line}\" is not a move or a command. Type {instructions}, or help.")
}

fn steps(text: &str) -> Option<usize> {
    match text {
        "" => Some(1),
        "all" => Some(usize::MAX),
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(text.parse().unwrap_or(usize::MAX)).filter(|&count| count > 0)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(Common::parse(" UnDo "), Some(Ok(Common::Undo(1))));
        assert_eq!(Common::parse("redo12"), Some(Ok(Common::Redo(12))));
        assert_eq!(Common::parse("undo 99999999999999999999999"), Some(Ok(Common::Undo(usize::MAX))));
        assert_eq!(Common::parse("Q"), Some(Ok(Common::Quit)));
    }

    #[test]
    fn a_bad_count_is_explained_and_a_move_is_left_alone() {
        for line in ["undo 0", "undo -1", "redo x"] {
            assert!(matches!(Common::parse(line), Some(Err(_))), "{line}");
        }
        for line in ["", "4", "u 2", "red 3r"] {
            assert_eq!(Common::parse(line), None, "{line}");
        }
    }
}
