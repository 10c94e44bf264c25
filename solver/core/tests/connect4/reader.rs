use std::io::{self, Read};

use fourfold::connect4::reader::{Entry, MAX_ROW, Reader, RowError};
use fourfold::connect4::{Moves, Notation, Numbering, Remedy};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
        Ok(other) => panic!("an unknown kind of entry: {other:?}"),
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
struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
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
        let encodings = [file.into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
        for bytes in encodings {
            let mut found = rows(&bytes);
            assert_eq!(summary(Reader::new(ByteByByte(&bytes))), found, "{file:?}");
            found.pop_if(|last| last.is_empty());
            assert_eq!(found, ["4453|-2", "7|2"], "{file:?}");
        }
    }
}

#[test]
fn a_mistyped_position_is_never_taken_for_a_title() {
    let grid = "......./......./......./......./...o.../..ozx..";
    for typo in
        ["44x3", "x4453", "4453x", "44xx", "4abc", "48", "x", "abz", "4.45E+17", "O O O R O O", grid, "#N/A"]
    {
        assert_starts(&rows(format!("{typo}\n4453\n")), &["!1: ", "4453"]);
        assert_starts(&rows(format!("id,moves\n1,{typo}\n2,4453\n")), &["!2: ", "4453"]);
    }
    assert_starts(&rows("ann,4453\n"), &["!! line 1: there is no header"]);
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
        &rows("44\n45\n46\n1,4453\n112,233\n4,45E+17;3\n"),
        &["44", "45", "46", "!4: a later", "!5: a later", "!6: a spreadsheet"],
    );
    assert_starts(
        &rows("id,moves\n1,4,4,5\n2,\n3,-\n"),
        &["!2: the row has 4", "!3: the position is missing", "|3"],
    );
    assert_starts(&rows("key,opening\n123,4453\n"), &["!! line 2: both \"key\" and \"opening\""]);
    assert_starts(&rows("Dear Sir\n"), &["!! no line holds a position"]);
}

#[test]
fn the_user_can_name_the_column() {
    assert_eq!(rows_in("Start", "moves,start\n12,44\n"), ["44|12"]);
    assert_eq!(rows_in("start", "id  start\n1   44\n"), ["44|1"]);
    assert_eq!(rows_in("1", "moves\n44 53 21\n"), ["445321"]);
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
    assert_starts(&rows(b"\x1f\x9d\x90b"), &["!! this is a compressed file"]);
    assert_starts(&rows(b"PK\x03\x04"), &["!! this is a compressed file, a workbook"]);
    assert_starts(&rows("[\n {\"moves\": 44}\n]"), &["!! this is one JSON array"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn after_the_first_row_each_line_gives_one_entry(
        start in prop::sample::select(&["44", "moves\n44", "id;moves\n1;44", "moves,id\n44,1"][..]),
        lines in prop::collection::vec(r"[0-7x,; \t'{}\[\]Eé.+=-]{0,12}", 0..8),
    ) {
        // The first row comes by itself, and proves that the columns count from 1.
        let start = start.replace("44", "47") + "\n";
        let rest = lines.iter().fold(String::new(), |all, line| all + line + "\n");
        prop_assert_eq!(summary(Reader::new(start.as_bytes().chain(rest.as_bytes()))).len(), 1 + lines.len());
    }

    #[test]
    fn after_the_first_row_how_the_bytes_arrive_makes_no_difference(
        start in prop::sample::select(&["44\n", "id;moves\n1;44\n"][..]),
        rest in r#"(moves|Title|44|[1x,; \t"\n\r#{é]){0,24}"#,
    ) {
        let (start, rest) = (start.as_bytes(), rest.as_bytes());
        let byte_by_byte = summary(Reader::new(start.chain(ByteByByte(rest))));
        prop_assert_eq!(byte_by_byte, summary(Reader::new(start.chain(rest))));
    }
}

#[test]
fn a_row_that_starts_with_a_hash_is_no_comment() {
    assert_eq!(rows("name,moves\n#1 game,4453\n# old,445\n#note\nb,44"), ["4453|#1 game", "44|b"]);
}

#[test]
fn a_row_number_is_not_taken_for_a_short_position() {
    assert_eq!(rows("id moves\n1 44\n2 4453"), ["44|1", "4453|2"]);
    assert_starts(&rows("1,44\n7,2"), &["!! line 1: there is no header"]);
}

#[test]
fn another_encoding_is_named_and_never_guessed() {
    let file = b"moves,name\n44,Zo\xeb\n";
    assert_eq!(summary(Reader::new(&file[..]).encoding(encoding_rs::WINDOWS_1252)), ["44|Zoë"]);
    let mut reader = Reader::new(&file[..]);
    assert!(matches!(reader.nth(1), Some(Ok(Entry::Note(note))) if note.starts_with("line 2: some letters")));
    assert_eq!(
        (reader.remedy(), summary(reader)),
        (Some(Remedy::NameEncoding), vec!["44|Zo\u{fffd}".into()])
    );
    let bare = utf16("4453\n", u16::to_le_bytes);
    assert_starts(&rows(&bare), &["!! this is a compressed file"]);
    assert_eq!(summary(Reader::new(&bare[..]).encoding(encoding_rs::UTF_16LE)), ["4453"]);
}

#[test]
fn ordinary_numbers_are_never_taken_for_moves() {
    for file in [
        "1 4453\n2 445\n",
        "111,anna\n112,bob\n",
        "22,anna\n17,bob\n",
        "1,3302\n2,3300\n",
        "111,ddec\n",
        "ann,44\nbob,4453563\n",
        "elo\n1534\n1612\n",
        "elo name\n1534 bob\n",
        "name,elo\nann,1534\nbob,1612\n",
        "game,winner\n111,ann\n112,bob\n",
        "game,moves,winner\na,22,x\nb,17,y\n",
        "position,name\n1,ann\n2,bob\n",
        "moves,history\n4,4453\n",
        "{\"moves\":22,\"won\":1}\n{\"moves\":17,\"won\":0}\n",
    ] {
        assert_starts(&rows(file), &["!! line"]);
    }
    assert_starts(&rows("111 d1 d2 e1"), &["!1: a later field"]);
    assert_starts(&rows("{\"moves\":7,\"sequence\":\"4453563\"}"), &["4453563|7"]);
    assert_starts(&rows("id,opening,elo\n1,4,1534\n2,4453,1612\n"), &["4|", "4453|"]);
}

#[test]
fn the_output_of_solvers_is_read() {
    assert_eq!(rows("1 2\n2 1\n3 0\n"), ["1|2", "2|1", "3|0"]);
    assert_eq!(rows("1 2 0 13\n2 1 0 45\n44 1 4453 12\n"), ["1|2|0|13", "2|1|0|45", "44|1|4453|12"]);
    assert_eq!(rows("444444 -1 0 1 -1000 1 0 -1\n"), ["444444|-1|0|1|-1000|1|0|-1"]);
    assert_eq!(rows("moves,score\n11,1\n12,2\n"), ["11|1", "12|2"]);
}

#[test]
fn moves_with_spaces_in_them_end_where_their_score_starts() {
    let file = "d1 d2 e1 c1 -2\n1. d1 d2 2. e1 c1\t-2\nd d e c -2\n1.4 2.4 3.5 4.3 -2\n\
                d1 d2 e1 c1,-2\nx?pos=4453 -2";
    assert_eq!(rows(file), ["4453|-2"; 6]);
    assert_starts(&rows("4453\n445\nd1 d2 e c1\n44 53 21\n"), &["4453", "445", "!3", "!4"]);
}

#[test]
fn a_zero_speaks_for_the_whole_file_unless_more_rows_speak_against_it() {
    assert_starts(&rows("3342\n3300"), &["!! line 2: move 3: '0'"]);
    assert_starts(&rows("4457\n3300\n77\n"), &["4457", "!2: move 3", "77"]);
    let late = summary(Reader::new(b"3342\n".chain(&b"33\n3300\n"[..])));
    assert!(late.len() == 2 && late[1].ends_with("the rows above were misread"), "{late:?}");
}

#[test]
fn a_drawing_is_not_read_as_a_list_of_its_rows() {
    assert_starts(&rows(".......\n...o...\n..oxx..\n"), &["!1", "!2", "!3: this is one row"]);
    assert_eq!(rows("...o.../..oxx..\n..oxx../\n").len(), 2);
    assert!(rows("...o.../..oxx..\n..oxx../\n").iter().all(|row| !row.starts_with('!')));
}

#[test]
fn all_boards_of_a_file_have_one_arrangement() {
    let by_columns = |cells: &[usize]| {
        let cell = |at| cells.iter().position(|&cell| cell == at).map_or(0, |turn| turn % 2 + 1);
        format!("{:?}\n", (0..42).map(cell).collect::<Vec<_>>())
    };
    // By itself the first is Kaggle's list for a disc in column 2.
    let (edge, centre) = (by_columns(&[36]), by_columns(&[18, 19]));
    assert_eq!(rows(&edge), ["2"]);
    assert_eq!(rows(edge + &centre), ["7", "44"]);
}

#[test]
fn cells_in_columns_are_found_by_their_names_or_by_the_users() {
    let table = |name: fn(usize) -> String, order: &[usize]| {
        let cells =
            order.iter().map(|&at| ["0", "1", "2"][usize::from(at == 36) + 2 * usize::from(at == 29)]);
        let names = order.iter().map(|&at| name(at));
        format!(
            "id,{},won\n1,{},1\n",
            names.collect::<Vec<_>>().join(","),
            cells.collect::<Vec<_>>().join(",")
        )
    };
    let (forwards, backwards) = ((0..42).collect::<Vec<_>>(), (0..42).rev().collect::<Vec<_>>());
    let names: [fn(usize) -> String; 3] =
        [|at| format!("pos_{at}"), |at| at.to_string(), |at| format!("r{}c{}", at / 7, at % 7)];
    for name in names {
        assert_eq!([rows(table(name, &forwards)), rows(table(name, &backwards))], [["22|1|1"]; 2]);
    }
    let odd = table(|at| "z".repeat(at + 2), &forwards);
    assert_starts(&rows(&odd), &["!2: the row seems"]);
    assert_eq!(rows_in(&format!("zz..{}", "z".repeat(43)), &odd), ["22|1|1"]);
    let bare = odd.lines().nth(1).unwrap();
    assert_starts(&rows(bare), &["!1: the row seems to have a board's cells"]);
    assert_eq!([rows_in("2..43", &odd), rows_in("2..43", bare)], [["22|1|1"]; 2]);
}

#[test]
fn a_row_of_dashes_is_not_the_empty_board() {
    assert_starts(&rows("id,moves,elo\n,-,-\n1,-,1500\n"), &["!2: the row has only dashes", "|1|1500"]);
}

#[test]
fn an_object_may_be_as_python_prints_it() {
    assert_eq!(
        rows(r#"{'moves': '44', 'who': 'O\'Neil "None"', 'won': True, 'eval': nan}"#),
        ["44|O'Neil \"None\"|true|"]
    );
}
