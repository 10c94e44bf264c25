//! The library knows no front end, and each of its folders uses only those before it.

#![expect(clippy::disallowed_methods, reason = "only the library is bound")]

use std::fs;
use std::path::Path;

/// The folders of `connect4`, each with the name of its module.
const FOLDERS: [(&str, &str); 9] = [
    ("rules", "rules"),
    ("notation", "notation"),
    ("reader", "reader"),
    ("book", "opening_book"),
    ("evaluation", "evaluation"),
    ("search", "search"),
    ("solver", "solver"),
    ("coach", "coach"),
    ("standard", "standard"),
];

/// Each line of code under `path` that `is_wrong`, with its place. Comments are left out.
fn lines_where(path: &Path, is_wrong: &dyn Fn(&str) -> bool) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path);
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| lines_where(&entry.unwrap().path(), is_wrong)).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(&path).unwrap();
    let code = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"));
    code.filter(|(_, line)| is_wrong(line))
        .map(|(number, line)| format!("{}:{number}: {line}", path.display()))
        .collect()
}

#[test]
fn no_string_names_a_flag_or_a_program() {
    let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
    let names_one = |line: &str| line.split("--").skip(1).any(is_flag) || line.contains("tablegen ");
    assert_eq!(lines_where(Path::new(""), &names_one), [""; 0]);
}

/// It also rules out imports through the public re-exports, which would hide a circle.
#[test]
fn each_folder_uses_only_those_before_it() {
    for (place, (folder, _)) in FOLDERS.into_iter().enumerate() {
        let is_allowed = |path: &str| FOLDERS[..=place].iter().any(|(_, module)| path.starts_with(module));
        let looks_ahead = |line: &str| {
            // A released type of the reader's has the standard board's moves as its default.
            !line.starts_with("pub struct Record<")
                && (line.contains("crate::play") || !line.split("crate::connect4::").skip(1).all(is_allowed))
        };
        assert_eq!(lines_where(&Path::new("connect4").join(folder), &looks_ahead), [""; 0]);
    }
}
