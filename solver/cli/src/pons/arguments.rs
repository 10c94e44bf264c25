//! Arguments as `c4solver` reads them: the letter after a dash counts, and all else is ignored.

use std::ffi::OsString;

use clap::Command;
use fourfold_terminal::{note, printable};

/// `words` as the flags of `command`. What it would refuse is read as in `c4solver`, or left out with a note.
pub(super) fn rewrite(words: &[OsString], command: &Command) -> Vec<OsString> {
    let (mut words, mut flags) = (words.iter().peekable(), Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let long = text.strip_prefix("--").and_then(|flag| {
            let name = flag.split('=').next();
            command.get_arguments().find(|known| known.get_long() == name)
        });
        let letters = text.strip_prefix('-').unwrap_or_default();
        let after_switches = letters.trim_start_matches(['w', 'a']);
        // Our own spellings, such as `-wa` and `-bFILE`, keep their meaning.
        let file_follows = words.peek().is_some_and(|next| !next.as_encoded_bytes().starts_with(b"-"));
        let is_cluster = match after_switches.strip_prefix('b') {
            Some("") => words.peek().is_some() && (file_follows || letters == "b"),
            Some(_) => !file_follows,
            None => after_switches.is_empty() && !letters.is_empty(),
        };
        let wants_value = match (long, letters.chars().next()) {
            (Some(flag), _) => {
                flags.push(word.clone());
                flag.get_action().takes_values() && !text.contains('=')
            }
            _ if is_cluster || text == "-h" || text == "--help" => {
                flags.push(word.clone());
                after_switches == "b"
            }
            (None, Some(letter @ ('w' | 'a' | 'b'))) if letter != 'b' || file_follows => {
                flags.push(format!("-{letter}").into());
                letter == 'b'
            }
            _ => {
                note(format_args!("ignoring the argument {}, as c4solver does", printable(&text)));
                false
            }
        };
        flags.extend(words.next_if(|_| wants_value).cloned());
    }
    flags
}
