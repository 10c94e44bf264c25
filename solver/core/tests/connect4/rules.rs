use fourfold::connect4::book::Draft;
use fourfold::connect4::{Column, HEIGHT, Moves, MovesError, Numbering, Position, Score};
use fourfold::{Player, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Plays whichever of `columns` are legal.
fn game(columns: &[usize]) -> Moves {
    let mut moves = Moves::new();
    for &index in columns {
        let _ = moves.try_push(Column::ALL[index]);
    }
    moves
}

/// The cells that are part of a four, found on a plain grid.
fn cells_in_fours(moves: &Moves) -> Vec<(Column, usize)> {
    let mut stacks: [Vec<usize>; 7] = Default::default();
    for (ply, column) in moves.columns().iter().enumerate() {
        stacks[column.index()].push(ply % 2);
    }
    let at = |&(x, y): &(i32, i32)| stacks.get(usize::try_from(x).ok()?)?.get(usize::try_from(y).ok()?);
    let mut cells = Vec::new();
    for (x, y) in (0..7).flat_map(|x| (0..6).map(move |y| (x, y))) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let line = [0, 1, 2, 3].map(|step| (x + step * dx, y + step * dy));
            if line.iter().all(|cell| at(cell).is_some() && at(cell) == at(&line[0])) {
                cells.extend(line.map(|(x, y)| (Column::ALL[x as usize], y as usize)));
            }
        }
    }
    cells.sort();
    cells.dedup();
    cells
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn bitboards_agree_with_a_plain_grid(columns in prop::collection::vec(0..7usize, 0..70)) {
        let moves = game(&columns);
        let position = moves.position();
        prop_assert_eq!(position.winning_cells(), cells_in_fours(&moves));
        prop_assert_eq!(position.status() == Status::Won, !cells_in_fours(&moves).is_empty());
        for column in Column::ALL {
            let plies = moves.columns().iter().enumerate().filter(|&(_, &played)| played == column);
            let stack: Vec<_> = plies.map(|(ply, _)| [Player::First, Player::Second][ply % 2]).collect();
            let discs: Vec<_> = (0..=HEIGHT).map_while(|row| position.disc(column, row)).collect();
            prop_assert_eq!(discs, stack);
        }
        let mirrored: Vec<_> = columns.iter().map(|index| 6 - index).collect();
        prop_assert_eq!(game(&mirrored).position(), position.mirrored());
    }

    #[test]
    fn moves_survive_being_written_and_read(columns in prop::collection::vec(0..7usize, 0..70)) {
        let moves = game(&columns);
        for numbering in [Numbering::FromOne, Numbering::FromZero] {
            prop_assert_eq!(Moves::parse(&moves.to_text(numbering), numbering), Ok(moves));
        }
    }

    #[test]
    fn text_is_read_whole_or_refused(text in "[0-9]{0,50}|.{2,8}") {
        if let Ok(moves) = text.parse::<Moves>() {
            prop_assert_eq!(moves.to_string(), text);
        }
    }
}

/// The counts are from Markus Böck's strong solution of the game.
#[test]
fn the_number_of_positions_at_each_ply_is_the_published_one() {
    let mut counts = [0; 9];
    for position in Draft::new(Moves::new(), 8).games().map(|moves| moves.position()) {
        counts[position.ply()] += if position == position.mirrored() { 1 } else { 2 };
    }
    assert_eq!(counts, [1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275]);
}

#[test]
fn a_four_made_with_the_last_disc_is_a_win() {
    let full: Position = "211131416572345677654327654322345677654321".parse().unwrap();
    assert_eq!((full.status(), Score::of_finished(full)), (Status::Won, Score::new(-1)));
}

#[test]
fn errors_name_the_move() {
    let error = |text: &str| text.parse::<Moves>().unwrap_err();
    assert!(matches!(error("4444444"), MovesError::ColumnFull { at: 7, .. }));
    assert!(matches!(error("44x3"), MovesError::NotAColumn { at: 3, found: 'x', .. }));
    assert_eq!(error("12121212"), MovesError::GameOver { at: 8 });
}
