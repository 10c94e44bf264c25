//! A program and its arguments, from one text.

use std::fmt;
use std::str::FromStr;

use crate::printable;

/// Stands for a backslash that is no escape while the text is split. No argument of a program can hold it.
const PLAIN_BACKSLASH: char = '\0';

/// A program and its arguments, split as a shell would split them, but with the backslashes of a Windows
/// path kept. It displays as it was written.
#[derive(Clone, Debug)]
pub struct CommandLine {
    text: String,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
}

impl CommandLine {
    /// Its first word.
    pub fn program(&self) -> &str {
        &self.program
    }
}

impl FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = split(text, cfg!(windows)).ok_or("a quote in the command is not closed")?.into_iter();
        let program = words.next().ok_or("name a program")?;
        Ok(Self { text: printable(text), program, arguments: words.collect() })
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// On Windows no backslash is an escape. Elsewhere one is, unless it stands before what needs none.
fn split(text: &str, is_windows: bool) -> Option<Vec<String>> {
    let needs_no_escape = |c: &char| c.is_alphanumeric() || matches!(c, '.' | '_');
    let (mut chars, mut marked) = (text.chars().peekable(), String::new());
    while let Some(c) = chars.next() {
        match c {
            '\\' if is_windows || chars.peek().is_some_and(needs_no_escape) => marked.push(PLAIN_BACKSLASH),
            '\\' => marked.extend([c].into_iter().chain(chars.next())),
            _ => marked.push(c),
        }
    }
    Some(shlex::split(&marked)?.iter().map(|word| word.replace(PLAIN_BACKSLASH, r"\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for is_windows in [false, true] {
            let words = split(r#""C:\Program Files\python.exe" ..\agents\4.py 'a\b'"#, is_windows);
            assert_eq!(words.unwrap(), [r"C:\Program Files\python.exe", r"..\agents\4.py", r"a\b"]);
        }
        assert_eq!(split(r#"\\host\a "C:\b\""#, true).unwrap(), [r"\\host\a", r"C:\b\"]);
    }

    #[test]
    fn elsewhere_a_backslash_still_escapes() {
        assert_eq!(split(r"my\ agent \'a \\b \$c", false).unwrap(), ["my agent", "'a", r"\b", "$c"]);
    }
}
