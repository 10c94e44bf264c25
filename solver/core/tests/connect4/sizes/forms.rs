//! Random games in every form, alone and in files with other columns: the right position or a refusal, never
//! another.

use fourfold::Player;
use fourfold::connect4::reader::{Entry, Reader};
use fourfold::connect4::sized::{Arrangement, Form, Moves, Numbering, Position, Size};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plain::quiet_game;
use super::size;

/// The first player, the second and an empty cell.
const SYMBOLS: [[&str; 3]; 11] = [
    ["1", "2", "0"],
    ["1.0", "2.0", "0.0"],
    ["1", "-1", "0"],
    ["1.", "-1.", "0."],
    ["x", "o", "."],
    ["X", "O", "_"],
    ["R", "Y", "-"],
    ["B", "R", "O"],
    ["🔴", "🟡", "⚪"],
    ["'x'", "'o'", "' '"],
    ["'R'", "'Y'", "None"],
];

/// One way to write positions.
#[derive(Clone, Copy, Debug)]
enum Style {
    Moves(usize),
    Drawing([&'static str; 3], bool),
    List { symbols: [&'static str; 3], order: Arrangement, is_nested: bool },
    Planes { count: usize, are_first: bool, order: Arrangement },
}

/// The owners of the cells, in lines.
fn lines(position: Position, order: Arrangement) -> Vec<Vec<Option<Player>>> {
    let size = position.size();
    let mut rows: Vec<_> = (0..size.height()).collect();
    if matches!(order, Arrangement::RowsDown | Arrangement::ColumnsDown) {
        rows.reverse();
    }
    if matches!(order, Arrangement::RowsDown | Arrangement::RowsUp) {
        rows.iter().map(|&row| size.columns().map(|column| position.disc(column, row)).collect()).collect()
    } else {
        size.columns().map(|column| rows.iter().map(|&row| position.disc(column, row)).collect()).collect()
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn symbol(symbols: [&str; 3], disc: Option<Player>) -> String {
    symbols[disc.map_or(2, |player| player as usize)].to_owned()
}

impl Style {
    fn random(random: &mut impl Rng) -> Self {
        let (symbols, order) = (*SYMBOLS.choose(random).unwrap(), *Arrangement::ALL.choose(random).unwrap());
        match random.random_range(0..5) {
            0 | 1 => Self::Moves(random.random_range(0..7)),
            2 => Self::Drawing(*SYMBOLS[4..9].choose(random).unwrap(), random.random()),
            3 => Self::List { symbols, order, is_nested: random.random() },
            _ => Self::Planes { count: random.random_range(2..=3), are_first: random.random(), order },
        }
    }

    fn write(self, game: &Moves) -> String {
        let position = game.position();
        let squares = game.columns().iter().enumerate().map(|(ply, &column)| {
            format!("{}{}", column.letter(), game.prefix(ply + 1).position().height(column))
        });
        let numbered = |words: Vec<String>, step: usize| {
            let turns =
                (1..).zip(words.chunks(step)).map(|(number, turn)| format!("{number}. {}", turn.join(" ")));
            turns.collect::<Vec<_>>().join(" ")
        };
        match self {
            Self::Moves(0 | 1) => game.to_text(Numbering::FromOne),
            Self::Moves(2) => game.columns().iter().map(|column| column.letter()).collect(),
            Self::Moves(3) => squares.collect::<Vec<_>>().join(" "),
            Self::Moves(4) => numbered(squares.collect(), 2),
            Self::Moves(5) => numbered(game.columns().iter().map(ToString::to_string).collect(), 1),
            Self::Moves(_) => format!("https://example.org/?pos={game}"),
            Self::Drawing(symbols, is_whole) => {
                let rows = lines(position, Arrangement::RowsDown)
                    .into_iter()
                    .filter(|row| is_whole || row.iter().any(Option::is_some));
                rows.map(|row| row.iter().map(|&disc| symbol(symbols, disc)).collect::<String>() + "/")
                    .collect()
            }
            Self::List { symbols, order, is_nested } => {
                let lines = lines(position, order);
                let lines = if is_nested { lines } else { vec![lines.concat()] };
                let lines = lines.iter().map(|line| list(line.iter().map(|&disc| symbol(symbols, disc))));
                if is_nested { list(lines) } else { lines.collect() }
            }
            Self::Planes { count, are_first, order } => {
                let (lines, mover) = (lines(position, order), position.to_move());
                let owners = &[Some(mover), Some(!mover), None][..count];
                let bit = |disc, owner| u8::from(disc == owner).to_string();
                let each_cell = |cell: &dyn Fn(Option<Player>) -> String| {
                    list(lines.iter().map(|line| list(line.iter().map(|&disc| cell(disc)))))
                };
                if are_first {
                    list(owners.iter().map(|&owner| each_cell(&|disc| bit(disc, owner))))
                } else {
                    each_cell(&|disc| list(owners.iter().map(|&owner| bit(disc, owner))))
                }
            }
        }
    }

    /// A list of `0 1 2` is Kaggle's wherever it can be, so it is wrong to write another that reads as one.
    fn reads_as_kaggle(self, game: &Moves) -> bool {
        let mut kaggle = Form::new(game.size());
        kaggle.arrangement = Some(Arrangement::RowsDown);
        let Self::List { symbols: [_, "2" | "2.0", _], order, .. } = self else { return false };
        order != Arrangement::RowsDown && kaggle.read(&self.write(game)).is_ok()
    }
}

fn random_game(size: Size, random: &mut ChaCha8Rng) -> Moves {
    let longest = *[4, 12, size.cells()].choose(random).unwrap();
    quiet_game(size.into(), size.cells() - random.random_range(1..=longest), random)
}

#[test]
fn a_position_in_any_form_is_read_or_said_to_be_ambiguous() {
    let (mut random, mut refused) = (ChaCha8Rng::seed_from_u64(14), 0);
    for size in ["7x6", "7x6", "4x4", "7x7", "6x7", "12x5"].map(size).repeat(2000) {
        let (game, style) = (random_game(size, &mut random), Style::random(&mut random));
        let text = style.write(&game);
        match Form::new(size).read(&text) {
            _ if style.reads_as_kaggle(&game) => {}
            Ok(given) => assert_eq!(given.moves.position(), game.position(), "{game:?} as {text}"),
            Err(error) => {
                let (Style::List { order, .. } | Style::Planes { order, .. }) = style else {
                    panic!("{size} {text}: {error}")
                };
                let mut told = Form::new(size);
                told.arrangement = Some(order);
                let given = told.read(&text).map(|given| given.moves.position());
                assert!(given == Ok(game.position()) || size.cells() == 16, "{size} {text}: {given:?}");
                refused += 1;
            }
        }
    }
    assert!((1..600).contains(&refused), "{refused}");
}

/// A column beside the positions: its name, and its value in a row.
fn other_column(random: &mut ChaCha8Rng, games: &[Moves]) -> (&'static str, Vec<String>) {
    let (kind, first_id) = (random.random_range(0..6), *[0, 1, 111, 4451, 123_456].choose(random).unwrap());
    let names = [
        ["id", "game", ""],
        ["elo", "rating", "white"],
        ["plies", "num_moves", "turn"],
        ["name", "player", "who"],
        ["score", "value", "result"],
        ["user", "key", "points"],
    ];
    let name = *names[kind].choose(random).unwrap();
    let value = |(index, game): (usize, &Moves)| match kind {
        0 => (first_id + index).to_string(),
        1 => random.random_range(1100..1800).to_string(),
        2 => game.columns().len().to_string(),
        3 => (*["ann", "Bob Ray", "#7", "ada", "cafe", "O'Neil, \"J\""].choose(random).unwrap()).to_owned(),
        4 => random.random_range(-5..=5).to_string(),
        _ => random.random_range(1..8000).to_string(),
    };
    (name, games.iter().enumerate().map(value).collect())
}

fn file(columns: &[(&str, Vec<String>)], has_header: bool, random: &mut ChaCha8Rng) -> String {
    let rows =
        (0..columns[0].1.len()).map(|row| columns.iter().map(move |(name, values)| (*name, &*values[row])));
    let Some(mark) = *[Some(","), Some(";"), Some("\t"), if has_header { None } else { Some(",") }]
        .choose(random)
        .unwrap()
    else {
        let pair = |(name, value): (&str, &str)| format!("{name:?}: {}", serde_json::json!(value));
        return rows
            .map(|row| format!("{{{}}}", row.map(pair).collect::<Vec<_>>().join(", ")))
            .collect::<Vec<_>>()
            .join("\n");
    };
    let quoted = |value: &str| {
        if value.contains([',', '"']) {
            format!("\"{}\"", value.replace('"', "\"\""))
        } else {
            value.to_owned()
        }
    };
    let header = has_header.then(|| columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(mark));
    let rows = rows.map(|row| row.map(|(_, value)| quoted(value)).collect::<Vec<_>>().join(mark));
    header.into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_file_with_any_other_columns_gives_its_positions_or_is_refused() {
    let (mut random, mut read, mut named) = (ChaCha8Rng::seed_from_u64(41), 0, 0);
    for _ in 0..3000 {
        let style = Style::random(&mut random);
        let mut games: Vec<_> =
            (0..random.random_range(0..8)).map(|_| random_game(Size::STANDARD, &mut random)).collect();
        // `7 2` has to be a position and its score, so a file of nothing longer could be either.
        games.push(quiet_game(Size::STANDARD.into(), random.random_range(4..38), &mut random));
        games.retain(|game| !style.reads_as_kaggle(game));
        games.shuffle(&mut random);
        let name =
            *["moves", "Board", "position", "sequence", "opening", "data"].choose(&mut random).unwrap();
        let mut columns = vec![(name, games.iter().map(|game| style.write(game)).collect())];
        columns.extend((0..random.random_range(0..4)).map(|_| other_column(&mut random, &games)));
        columns.shuffle(&mut random);
        let has_header = random.random_ratio(3, 4);
        let file = file(&columns, has_header, &mut random);

        let entries: Result<Vec<_>, _> = Reader::new(file.as_bytes()).collect();
        let rows = entries
            .iter()
            .flatten()
            .filter_map(|entry| if let Entry::Row(row) = entry { Some(row) } else { None });
        let found: Vec<_> =
            rows.map(|row| row.parse_sized().moves.ok().map(|moves| moves.position())).collect();
        assert!(entries.is_err() || found.len() == games.len(), "{} rows in\n{file}", found.len());
        assert!(
            found.iter().zip(&games).all(|(found, game)| found.is_none_or(|found| found == game.position())),
            "{found:?} in\n{file}"
        );
        if has_header && !["opening", "data"].contains(&name) {
            named += 1;
            read += usize::from(found.iter().flatten().count() == games.len());
        }
    }
    assert!(100 * read > 98 * named, "only {read} of {named} with a usual name were read");
}
