use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::connect4::Moves;

/// Each row as its moves and other fields joined by `|`, or as `!LINE: cause`; a blank line as nothing.
fn summary<R: Read>(reader: Reader<R>) -> Vec<String> {
    let describe = |entry| match entry {
        Ok(Entry::Row(row)) => {
            let record = row.parse();
            Some(match &record.moves {
                Ok(moves) => record.rest().fold(moves.to_string(), |all, field| all + "|" + field),
                Err(error) => format!("!{}: {error}", row.line()),
            })
        }
        Ok(Entry::Blank) => Some(String::new()),
        Ok(Entry::Note(_)) => None,
        Err(error) => Some(format!("!! {error}")),
    };
    reader.filter_map(describe).collect()
}

fn rows(file: impl AsRef<[u8]>) -> Vec<String> {
    summary(Reader::new(file.as_ref()))
}

fn rows_in(column: &str, file: &str) -> Vec<String> {
    summary(Reader::new(file.as_bytes()).column(Some(column)))
}

#[track_caller]
fn assert_starts(found: &[String], wanted: &[&str]) {
    let agree =
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(row, start)| row.starts_with(start));
    assert!(agree, "{found:#?}");
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Stands for a pipe on which nothing more arrives.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("waited"))
    }
}

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    let files = [
        "4453 -2\n7 2\n",
        "4453 -2\r\n7 2",
        "4453 -2\r7 2\r",
        "\u{feff}4453\t-2\n\u{feff}7\t2\n\u{1a}",
        "  4453   -2 \n\t7\u{a0}2\n",
        "# my set\n4453 -2\n  # more\n7 2\n",
        "```\n4453 -2\n7 2\n```\n",
        "Opening moves\n=====\n\nmoves score\n4453 -2\n7 2\n",
        "4453,-2\n7,2\n",
        "\"4 4 5 3\";-2\n\"7\";2\n",
        "moves,score\n4453,-2\nmoves,score\n7,2\n",
        "sep=;\nScore ; Moves ;\n-2 ; 4 4 5 3 ;\n2;'7;\n",
        "Résumé, 2024\nExported,2024-05-01\n,\n\"score\", \"position\"\n\"-2\", \"4,4,5,3\"\n2,=\"7\"\n",
        "#\tmoves\n-2\t4453\n2\t7\n",
        "score moves\n-2 4453\n2 7\n",
        "opening,value\n4453,-2\n7,2\n",
        "{\"moves\":\"4453\",\"score\":-2}\n{\"score\":2,\"moves\":[7]},\n",
    ];
    for file in files {
        let marked = format!("\u{feff}{file}");
        let encodings = [
            file.into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(file, u16::to_le_bytes),
        ];
        for bytes in encodings {
            let mut found = rows(&bytes);
            assert_eq!(summary(Reader::new(Trickle(&bytes))), found, "{file:?}");
            found.pop_if(|last| last.is_empty());
            assert_eq!(found, ["4453|-2", "7|2"], "{file:?}");
        }
    }
}

#[test]
fn a_mistyped_position_is_never_taken_for_a_title() {
    let grid = "......./......./......./......./...o.../..ozx..";
    for slip in [
        "44x3",
        "x4453",
        "4453x",
        "44xx",
        "4abc",
        "48",
        "x",
        "abz",
        "4.45E+17",
        "O O O R O O O",
        grid,
        "#N/A",
    ] {
        assert_starts(&rows(format!("{slip}\n4453\n")), &["!1: ", "4453"]);
        assert_starts(&rows(format!("id,moves\n1,{slip}\n2,4453\n")), &["!2: ", "4453"]);
    }
    assert_starts(&rows("ann,4453\n"), &["!1: a later field"]);
    assert_starts(&rows("name,moves,kind\nann,44,board\n"), &["44|ann|board"]);
}

#[test]
fn an_ambiguous_line_is_an_error() {
    for line in ["4 4 5 3", "4,4,5,3", "4 4 5 # opening"] {
        assert_starts(&rows(line), &["!1: a line of lone columns"]);
    }
    assert_eq!(rows("\"4453\"\n\"4 4 5 3\"\n"), ["4453", "4453"]);
    assert_eq!(rows("moves\n4 4 5 3\n4 4\n4453 -2\n"), ["4453", "44", "4453|-2"]);
    assert_starts(
        &rows("1,4453\n112,233\n4,45E+17;3\n"),
        &["!1: a later", "!2: a later", "!3: a spreadsheet"],
    );
    assert_starts(
        &rows("id,moves\n1,4,4,5\n2,\n3,-\n"),
        &["!2: the row has 4", "!3: the position is missing", "|3"],
    );
    assert_starts(&rows("id,opening\n123,4453\n"), &["!! line 2: the header \"id,opening\" does not tell"]);
    assert_starts(&rows("Dear Sir\n"), &["!! no line holds a position"]);
}

#[test]
fn the_user_can_name_the_column() {
    assert_eq!(rows_in("Start", "moves,start\n12,44\n"), ["44|12"]);
    assert_eq!(rows_in("start", "id  start\n1   44\n"), ["44|1"]);
    assert_eq!(rows_in("2", "ann;44\nbob;53\n"), ["44|ann", "53|bob"]);
    assert_eq!(rows_in("2", "who;what\nbob;53\n"), ["53|bob"]);
    assert_eq!(rows_in("start", "{\"moves\":1,\"start\":4453}"), ["4453|1"]);
    assert_starts(&rows_in("start", "id,moves\n1,44\n"), &["!! line 2: there is no column \"start\""]);
    assert_starts(&rows_in("3", "1,44\n"), &["!! line 1: there is no column 3"]);
}

#[test]
fn a_line_may_hold_a_board() {
    let moves: Moves = "44".parse().unwrap();
    let written = |notation: Notation| notation.write(&moves, Numbering::FromOne);
    let (uci, kaggle) = (written(Notation::Uci), written(Notation::Kaggle).replace(',', ", "));
    let file =
        format!("a1,a2,class\n{uci},win\n{kaggle} 1\n{} 1\n{{\"board\":{kaggle}}}", written(Notation::Grid));
    assert_eq!(rows(file), ["44|win", "44|1", "44|1", "44"]);
}

#[test]
fn quotes_may_span_lines_but_a_stray_one_costs_only_its_row() {
    assert_eq!(rows("moves,note\n44,\"a\r\n\r\n\"\"b\"\"\"\n53,c"), ["44|a\n\n\"b\"", "53|c"]);
    assert_starts(&rows("moves,note\n44,\"a\n53,b\n"), &["!2: a quote", "53|b"]);
    assert_starts(&rows("moves,note\n44,\"a\n53,\"b\"\n"), &["!2: a quote", "53|b"]);
}

#[test]
fn a_long_line_is_refused_and_the_next_is_read() {
    let line = |length: usize| format!("44 {}\n", "x".repeat(length - 3));
    let file = [line(MAX_ROW), line(MAX_ROW + 1), line(5 * MAX_ROW), "8".to_owned()].concat();
    assert_starts(&rows(file), &["44|x", "!2: the line is longer than 64 KiB", "!3: the line", "!4: move 1"]);
    let endless = Reader::new(io::repeat(b'4')).next();
    assert!(matches!(endless, Some(Ok(Entry::Row(row))) if row.parse().moves == Err(RowError::TooLong)));
}

#[test]
fn a_row_is_given_without_waiting_for_the_next() {
    for (sent, wanted) in [("4\n", "4"), ("\n", ""), ("4\r", "4"), ("id,moves\n1,44\r\n", "44|1")] {
        assert_eq!(summary(Reader::new(sent.as_bytes().chain(Silent))), [wanted, "!! waited"]);
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_eq!(rows(b"moves,name\n44,Zo\xeb\n"), ["44|Zoë"]);
    assert_starts(&rows(b"\x1f\x9d\x90b"), &["!! this is a compressed file"]);
    assert_starts(&rows(b"PK\x03\x04"), &["!! this is a workbook"]);
    assert_starts(&rows("[\n {\"moves\": 44}\n]"), &["!! this is one JSON array"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn after_the_first_row_each_line_gives_one_entry(
        start in prop::sample::select(&["44", "moves\n44", "id;moves\n1;44", "moves,id\n44,1"][..]),
        lines in prop::collection::vec(r"[0-7x,; \t'{}\[\]Eé.+=-]{0,12}", 0..8),
    ) {
        prop_assert_eq!(rows(format!("{start}\n{}", lines.iter().fold(String::new(), |all, line| all + line + "\n"))).len(), 1 + lines.len());
    }

    #[test]
    fn how_the_bytes_arrive_makes_no_difference(file in r#"(moves|Title|44|[1x,; \t"\n\r#{é]){0,24}"#) {
        prop_assert_eq!(summary(Reader::new(Trickle(file.as_bytes()))), rows(&file));
    }
}

#[test]
fn a_row_that_starts_with_a_hash_is_no_comment() {
    assert_eq!(rows("name,moves\n#1 game,4453\n# old,445\n#note\nb,44"), ["4453|#1 game", "44|b"]);
}

#[test]
fn a_row_number_is_not_taken_for_a_short_position() {
    assert_eq!(rows("id moves\n1 44\n2 4453"), ["44|1", "4453|2"]);
    assert_starts(&rows("1,44\n7,2"), &["!1: a later field", "7|2"]);
}
