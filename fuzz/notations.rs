//! Any text is refused, or is a legal game that every notation writes and reads back.

#![no_main]

use fourfold::connect4::sized::{Arrangement, Form, Notation, Numbering, Rules, Side, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[size, connect, notation, turn, order], text)) = bytes.split_first_chunk() else { return };
    // Most values of a byte leave its setting alone.
    let size = Size::all().nth(usize::from(size ^ 0x80)).unwrap_or_default();
    let rules = match connect {
        0 => Rules::FIVE_IN_A_ROW,
        _ => Rules::new(size, connect.into()).unwrap_or(size.into()),
    };
    let plain = Form::default().with_rules(rules);
    let mut form = plain;
    form.notation = Notation::ALL.get(usize::from(notation)).copied();
    form.numbering = if notation == u8::MAX { Numbering::FromZero } else { Numbering::FromOne };
    form.turn = [Side::O, Side::Red, Side::Yellow, Side::Two, Side::MinusOne].get(usize::from(turn)).copied();
    form.arrangement = Arrangement::ALL.get(usize::from(order)).copied();
    match form.read(&String::from_utf8_lossy(text)) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(given) => {
            for &notation in Notation::ALL.iter().filter(|each| each.keeps_order() || !form.size.is_large()) {
                let written = given.moves.write(notation, Numbering::FromOne).unwrap();
                let mut named = plain;
                named.notation = Some(notation).filter(|&each| each == Notation::U128);
                let again = named.read(&written);
                assert_eq!(
                    again.map(|again| again.moves.position()),
                    Ok(given.moves.position()),
                    "{written}"
                );
            }
        }
    }
});
