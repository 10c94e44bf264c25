//! Any bytes are refused or give rows in order, each of a line of its own.

#![no_main]

use fourfold::connect4::reader::{Entry, Reader};
use fourfold::connect4::sized::{Form, Rules, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[game, column], file)) = bytes.split_first_chunk() else { return };
    let rules = |columns, rows, connect| Rules::new(Size::new(columns, rows).unwrap(), connect).unwrap();
    let games = [rules(4, 4, 4), rules(12, 4, 4), rules(4, 4, 3), rules(7, 6, 5), Rules::FIVE_IN_A_ROW];
    let form = Form::default().with_rules(games.get(usize::from(game)).copied().unwrap_or_default());
    let column = ["1", "2", "a", "a..b", "2..17", "17..2", "1..42"].get(usize::from(column)).copied();
    let mut reader = Reader::new(file).form(form).column(column);
    let mut last = 0;
    while let Some(Ok(entry)) = reader.next() {
        if let Entry::Row(row) = entry {
            assert!(std::mem::replace(&mut last, row.line()) < row.line());
            assert!(row.parse_sized().moves.into_iter().all(|moves| moves.rules() == form.rules()));
            assert!(
                reader.position_column().is_none_or(|name| reader.columns().iter().any(|each| each == name))
            );
        }
    }
});
