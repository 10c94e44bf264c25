//! How a player does who knows the first lessons of a course, and otherwise plays as level 5.
//!
//! `cargo run --release --example learning_curve -- GAMES [second]`

use std::env;
use std::error::Error;

use fourfold::connect4::sized::{Book, Column, Plan, Position, Rules, Solver};
use fourfold::learn::{Course, Lesson};
use fourfold::play::{Arena, Contestant, Engine, Fault, History, Opponent, Seat, SizedOracle};
use fourfold::{Limits, Outcome, Player};

const LESSONS: [usize; 6] = [0, 20, 50, 100, 500, usize::MAX];
const OPPONENTS: [&str; 2] = ["level:8", "level:10"];
/// The courses were ordered with other seeds.
const SEED: u64 = 2027;

struct Pupil<'a> {
    lessons: usize,
    solver: &'a Solver,
    /// Once a lesson has given one, it is followed to the end.
    plan: Option<Plan>,
    untaught: Opponent<SizedOracle<'a>>,
}

impl Contestant<Position> for Pupil<'_> {
    fn new_game(&mut self, seed: u64) {
        self.plan = None;
        self.untaught.new_game(seed);
    }

    fn choose(&mut self, game: &History<Position>) -> Result<Column, Fault> {
        let lesson = game.to_moves().and_then(|moves| Lesson::at(&moves));
        let known = lesson.filter(|lesson| self.plan.is_none() && lesson.number() <= self.lessons);
        if let Some(lesson) = known {
            let teaching = lesson.teach(&mut self.solver.search(Limits::none()));
            self.plan = teaching.map_err(|error| Fault::Fatal(error.into()))?.plan;
        }
        let by_plan = self.plan.as_ref().and_then(|plan| plan.choose(game.position()));
        let taught = by_plan.or(known.and_then(|lesson| lesson.column()));
        taught.map_or_else(|| Contestant::choose(&mut self.untaught, game), Ok)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = env::args().nth(1).ok_or("give the number of games")?.parse()?;
    let side = if env::args().nth(2).is_some() { Player::Second } else { Player::First };
    let books: Result<Vec<_>, _> =
        fourfold_tables::BOOKS.iter().map(|bytes| Book::from_static(bytes)).collect();
    let solver = Solver::builder().books(books?).build()?;
    let mut arena = Arena::new(History::new(Position::start(Rules::STANDARD)));
    (arena.games, arena.seed, arena.threads) = (games, SEED, solver.threads());
    let engine = |engine| Opponent::new(engine, SizedOracle::new(&solver).single_threaded(), 0);
    let (course, own_level) = (Course::of(side), "level:5".parse::<Engine>()?);

    for lessons in LESSONS.map(|lessons| lessons.min(course.lessons().len())) {
        let coverage = course.coverage(|lesson| lesson.number() <= lessons);
        print!("{lessons:>4} lessons cover {:>5.1}%", 100.0 * coverage);
        for name in OPPONENTS {
            let opponent = name.parse()?;
            let seated = |seat: Seat| -> Box<dyn Contestant<Position>> {
                if seat as usize == side as usize {
                    Box::new(Pupil { lessons, solver: &solver, plan: None, untaught: engine(own_level) })
                } else {
                    Box::new(engine(opponent))
                }
            };
            let report = arena.run(seated, |_| Ok(None), |_| {})?;
            let own = |outcome: Outcome| report.count(if side == Player::First { outcome } else { -outcome });
            let [wins, draws, losses] = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(own);
            print!("  |  {name}: won {wins:>4}, drew {draws:>4}, lost {losses:>4}");
        }
        println!();
    }
    Ok(())
}
