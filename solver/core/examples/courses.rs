//! Writes the trainer's two courses from the shipped strategy. docs/internals/strategy.md has the method.
//!
//! `cargo run --release --example courses`, in about five minutes on two cores.

#![expect(clippy::disallowed_methods, reason = "only the library is bound")]

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;

use fourfold::connect4::sized::strategy::{Answer, Strategy};
use fourfold::connect4::sized::{
    Book, Column, Goal, Moves, Notation, Numbering, Plan, Position, Search, Solver, Ties,
};
use fourfold::play::{Engine, History, Level, Opponent, SizedOracle};
use fourfold::{Limits, Outcome};

type Failure = Box<dyn Error + Send + Sync>;
/// How often opponents played each column.
type Counts = [u32; 7];

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
const WEAKEST_OPPONENT: u8 = 3;
const MOVES_PER_LEVEL: usize = 100;
/// The second player's course ends once the board has so many discs.
const HORIZON: usize = 10;
/// It leaves out the positions that a smaller share of games reach.
const LEAST_CHANCE: f64 = 0.001;

struct Lesson {
    moves: Moves,
    outcome: Outcome,
    /// What follows the moves and the outcome on its line.
    answer: String,
    /// The game after its move and each reply, with the chance of that reply.
    next_turns: Vec<(Moves, f64)>,
}

fn main() -> Result<(), Failure> {
    let table = |name| format!("{FOLDER}/../../tables/connect4-7x6{name}");
    let books = [Book::open(table(".book"))?, Book::open(table("-hard.book"))?];
    let solver = Solver::builder().books(books).memory(1 << 30).build()?;
    let strategy = Strategy::from_bytes(&fs::read(table(".strategy"))?)?;
    let start = *strategy.root();

    let first = grow(&solver, vec![(start, 1.0)], |search, moves, _| {
        follow(&strategy, &solver, search, moves).map(Some)
    })?;
    write("first", "", &first)?;

    let openings = replies(&solver, &start)?;
    let second = grow(&solver, turns(&start, openings), |search, moves, chance| {
        let is_wanted = chance >= LEAST_CHANCE && moves.columns().len() < HORIZON;
        is_wanted.then(|| defend(&solver, search, moves)).transpose()
    })?;
    write("second", &format!("horizon {HORIZON}\nopenings {}\n", spaced(openings)), &second)
}

/// The lessons that games reach from the player's first `turns`, each with the share of games that do.
fn grow(
    solver: &Solver,
    mut turns: Vec<(Moves, f64)>,
    teach: impl Fn(&mut Search<'_>, &Moves, f64) -> Result<Option<Lesson>, Failure> + Sync,
) -> Result<Vec<(Lesson, f64)>, Failure> {
    let mut lessons = Vec::new();
    while !turns.is_empty() {
        let (layer, mut taught) = (merged(turns), Vec::new());
        eprintln!("{} positions of {} discs", layer.len(), layer[0].0.columns().len());
        let ask = |search: &mut Search<'_>, (moves, chance): &(Moves, f64)| {
            Ok::<_, Failure>(teach(search, moves, *chance)?.map(|lesson| (lesson, *chance)))
        };
        solver.search(Limits::none()).ask_each(&layer, ask, |lesson| taught.extend(lesson))?;
        turns = Vec::new();
        for (lesson, chance) in &taught {
            turns.extend(lesson.next_turns.iter().map(|&(moves, share)| (moves, chance * share)));
        }
        lessons.extend(taught);
    }
    Ok(lessons)
}

/// Each position once with its mirror image, by the likeliest game that reaches it.
fn merged(mut turns: Vec<(Moves, f64)>) -> Vec<(Moves, f64)> {
    turns.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut merged: Vec<(Moves, f64)> = Vec::new();
    for (moves, chance) in turns {
        match merged.iter_mut().find(|(earlier, _)| is_image(earlier.position(), moves.position())) {
            Some((_, sum)) => *sum += chance,
            None => merged.push((moves, chance)),
        }
    }
    merged
}

fn is_image(one: Position, other: Position) -> bool {
    one == other || one == other.mirrored()
}

/// The strategy's move, or the simplest plan that is found where it has one.
fn follow(
    strategy: &Strategy,
    solver: &Solver,
    search: &mut Search<'_>,
    moves: &Moves,
) -> Result<Lesson, Failure> {
    let entry = strategy.entry(moves.position()).ok_or("the strategy has a gap")?;
    let moves = if entry.moves.position() == moves.position() { *moves } else { moves.mirrored() };
    if let Answer::Move(column) = entry.answer {
        return Ok(of_move(&moves, Outcome::Win, column, 0, replies(solver, &after(&moves, column))?));
    }
    let shared = search.plan_of(strategy, entry)?.ok_or("a plan of the strategy fails")?;
    let (shared, own) = (search.simplify_plan(&shared)?, search.plan(&moves)?);
    let own = own.plan().filter(|own| own.marks().len() < shared.marks().len());
    Ok(of_plan(&moves, own.unwrap_or(&shared)))
}

/// In a won position, a plan or else the quickest win. Elsewhere, of the moves that keep the outcome, the one
/// after which opponents most often make theirs worse.
fn defend(solver: &Solver, search: &mut Search<'_>, moves: &Moves) -> Result<Lesson, Failure> {
    let (position, mut choices) = (moves.position(), Vec::new());
    let outcome = search.outcome(position)?;
    if outcome == Outcome::Win {
        if let Some(plan) = search.plan(moves)?.plan().filter(|plan| plan.goal() == Goal::Win) {
            return Ok(of_plan(moves, plan));
        }
        let column = search.best_move(position)?;
        return Ok(of_move(moves, outcome, column, 0, replies(solver, &after(moves, column))?));
    }
    for (column, next) in position.children() {
        let score = -search.score(next)?;
        if score.outcome() == outcome && !can_win_at_once(next) {
            let (counts, mut errors) = (replies(solver, &after(moves, column))?, 0);
            for (reply, answered) in next.children() {
                errors += if search.outcome(answered)? > outcome { counts[reply.index()] } else { 0 };
            }
            choices.push((100 * errors / counts.iter().sum::<u32>(), score, column, counts));
        }
    }
    let best = choices.into_iter().max_by_key(|&(error_percent, score, ..)| (error_percent, score));
    let (error_percent, _, column, counts) = best.ok_or("every move loses at once")?;
    Ok(of_move(moves, outcome, column, error_percent, counts))
}

/// How often the levels answer `game` with each column. Any that does not lose at once counts once more.
fn replies(solver: &Solver, game: &Moves) -> Result<Counts, Failure> {
    let (history, mut counts) = (History::from(*game), Counts::default());
    for (column, next) in game.position().children() {
        counts[column.index()] = u32::from(!can_win_at_once(next));
    }
    for level in Level::all().filter(|level| level.get() >= WEAKEST_OPPONENT) {
        let oracle = SizedOracle::new(solver).single_threaded();
        let mut opponent = Opponent::new(Engine::Level(level), oracle, level.get().into());
        for _ in 0..MOVES_PER_LEVEL {
            counts[opponent.choose(&history, &Limits::none())?.index()] += 1;
        }
    }
    Ok(counts)
}

fn can_win_at_once(position: Position) -> bool {
    position.children().any(|(_, next)| next.winner().is_some())
}

fn after(game: &Moves, column: Column) -> Moves {
    let mut longer = *game;
    longer.try_push(column).expect("the column is open");
    longer
}

/// The replies to `game` that need a lesson, with their chances.
fn turns(game: &Moves, counts: Counts) -> Vec<(Moves, f64)> {
    let total = f64::from(counts.iter().sum::<u32>());
    let open = game.position().children().filter(|&(_, next)| !can_win_at_once(next));
    open.map(|(reply, _)| (after(game, reply), f64::from(counts[reply.index()]) / total)).collect()
}

fn of_move(moves: &Moves, outcome: Outcome, column: Column, error_percent: u32, counts: Counts) -> Lesson {
    let answer = format!("{column} {error_percent} {}", spaced(counts));
    Lesson { moves: *moves, outcome, answer, next_turns: turns(&after(moves, column), counts) }
}

fn of_plan(moves: &Moves, plan: &Plan) -> Lesson {
    let ties = if plan.ties() == Ties::Left { "left" } else { "right" };
    let marks =
        plan.marks().into_iter().map(|mark| format!(" {}{}{}", mark.column, mark.row + 1, mark.rank as u8));
    let answer = marks.fold(ties.to_owned(), |answer, mark| answer + &mark);
    Lesson { moves: *moves, outcome: Outcome::Win, answer, next_turns: Vec::new() }
}

fn spaced(counts: Counts) -> String {
    counts.map(|count| count.to_string()).join(" ")
}

/// Writes the likeliest lesson next, of those that the earlier ones lead to.
fn write(name: &str, head: &str, lessons: &[(Lesson, f64)]) -> Result<(), Failure> {
    let mut text = format!("# The {name} player's course. examples/courses.rs writes it.\n{head}");
    let mut unreached: HashMap<_, _> = lessons.iter().map(|each| (each.0.moves.position(), each)).collect();
    let mut reached: Vec<_> = lessons.iter().filter(|(lesson, _)| lesson.moves.columns().len() < 2).collect();
    while let Some((Lesson { moves, outcome, answer, next_turns }, _)) = take_likeliest(&mut reached) {
        writeln!(text, "{} {outcome} {answer}", moves.write(Notation::Moves, Numbering::FromOne)?)?;
        let images = next_turns.iter().flat_map(|(next, _)| [next.position(), next.position().mirrored()]);
        reached.extend(images.filter_map(|image| unreached.remove(&image)));
    }
    Ok(fs::write(format!("{FOLDER}/src/learn/{name}.course"), text)?)
}

fn take_likeliest<'a>(lessons: &mut Vec<&'a (Lesson, f64)>) -> Option<&'a (Lesson, f64)> {
    lessons.sort_by(|one, other| one.1.total_cmp(&other.1));
    lessons.pop()
}
