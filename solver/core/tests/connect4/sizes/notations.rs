use fourfold::connect4::reader::{Entry, Reader};
use fourfold::connect4::sized::{Moves, Notation, Numbering, Remedy, Size};
use fourfold::{Player, Status};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plain::{Plain, quiet_game};
use super::{game, size};

#[test]
fn a_size_is_within_its_limits_or_says_which_it_breaks() {
    for good in ["4x4", "12x9", "4x31", "8x15", "8X7", "8×7", " 8 x 7 "] {
        assert!(good.parse::<Size>().is_ok(), "{good}");
    }
    let bad = [
        ("3x6", "4 to 12 columns"),
        ("13x4", "not 13"),
        ("7x3", "4 to 17 rows"),
        ("12x10", "4 to 9 rows"),
        ("260x6", "not 260"),
        ("7", "such as"),
        ("7x6x5", "such as"),
        ("-7x6", "such as"),
    ];
    for (text, cause) in bad {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn the_rules_agree_with_plain_ones_on_every_size() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for size in Size::all().flat_map(|size| [size; 10]) {
        let mut moves = Moves::new(size);
        let mut plain = Plain::after(&moves);
        while moves.position().status() == Status::Playing {
            assert!(moves.position().legal_columns().map(fourfold::connect4::Column::index).eq(plain.open()));
            let column = *plain.open().choose(&mut random).unwrap();
            moves.try_push(size.column(column).unwrap()).unwrap();
            assert_eq!(moves.position().status() == Status::Won, plain.play(column), "{moves:?}");
        }
        let rebuilt = Moves::from_cells(size, |from_top, column| {
            moves.position().disc(column, size.height() - 1 - from_top)
        });
        assert_eq!(rebuilt.map(|moves| moves.position()), Ok(moves.position()));
        for (column, image) in size.columns().zip(size.columns().rev()) {
            for row in 0..size.height() {
                let disc = plain.columns[column.index()]
                    .get(row)
                    .map(|&first| if first { Player::First } else { Player::Second });
                assert_eq!(
                    [moves.position().disc(column, row), moves.position().mirrored().disc(image, row)],
                    [disc; 2]
                );
            }
        }
    }
}

#[test]
fn what_is_written_is_read_back_on_every_size() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for size in Size::all().flat_map(|size| [size; 4]) {
        let moves = quiet_game(size.into(), random.random_range(2..=size.cells()), &mut random);
        let numbering = *[Numbering::FromOne, Numbering::FromZero].choose(&mut random).unwrap();
        for &notation in Notation::ALL {
            let Ok(text) = moves.write(notation, numbering) else {
                assert!(notation == Notation::U128 && size.cells() > 64);
                continue;
            };
            let read = Moves::read(&text, size, (notation == Notation::U128).then_some(notation), numbering);
            assert_eq!(read.map(|moves| moves.position()), Ok(moves.position()), "{size} {text}");
        }
    }
}

#[test]
fn a_wide_board_takes_letters_or_separated_numbers() {
    let read =
        |text| Moves::read(text, size("12x4"), None, Numbering::FromOne).map(|moves| moves.to_string());
    for text in ["lajk", "LAJK", "12 1 10 11", "12,1,10,11", "l a j k"] {
        assert_eq!(read(text).as_deref(), Ok("lajk"), "{text}");
    }
    assert_eq!(read("12").as_deref(), Ok("l"));
    for (text, cause) in [("121", "letters"), ("12 13", "move 2 is \"13\""), ("lm", "a to l")] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}: {:?}", read(text));
    }
}

#[test]
fn a_position_of_another_size_is_refused_and_never_guessed() {
    let grid = game("8x7", "48").write(Notation::Grid, Numbering::FromOne).unwrap();
    let kaggle = game("8x7", "48").write(Notation::Kaggle, Numbering::FromOne).unwrap();
    for (text, told) in
        [("48", None), ("dh", None), ("4444444", None), (&grid, Some(size("8x7"))), (&kaggle, None)]
    {
        let error = Moves::read(text, Size::STANDARD, None, Numbering::FromOne).unwrap_err();
        assert_eq!(error.remedy(), Some(Remedy::OtherSize(told)), "{text}: {error}");
    }
    let Some(Ok(Entry::Row(row))) = Reader::new(&br#"{"size":"8x7","moves":"44"}"#[..]).next() else {
        panic!()
    };
    assert_eq!(row.parse().moves.unwrap_err().remedy(), Some(Remedy::OtherSize(Some(size("8x7")))));
}
