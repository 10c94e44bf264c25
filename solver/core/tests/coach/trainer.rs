//! The courses, their drills, and the log of what a player knows.

use fourfold::connect4::sized::strategy::{Answer, Strategy};
use fourfold::connect4::sized::{Book, Column, Moves, Search, Solver, Wording};
use fourfold::learn::{Course, Drill, Lesson, LogError, Response, StudyLog};
use fourfold::play::Dice;
use fourfold::{Limits, Outcome, Player};

const NOW: u64 = 1_800_000_000;
const DAY: u64 = 86_400;

fn solver() -> Solver {
    Solver::builder().books([Book::from_static(fourfold_tables::CONNECT4).unwrap()]).build().unwrap()
}

fn first() -> &'static Course {
    Course::of(Player::First)
}

fn both() -> impl Iterator<Item = Lesson> {
    first().lessons().chain(Course::of(Player::Second).lessons())
}

fn lesson(number: usize) -> Lesson {
    first().lesson(number).unwrap()
}

fn right_move(drill: &Drill) -> Column {
    match &drill.teaching().plan {
        Some(plan) => plan.choose(drill.game().position()).unwrap(),
        None => Lesson::at(drill.game()).unwrap().column().unwrap(),
    }
}

fn play(drill: &mut Drill, column: Column, search: &mut Search<'_>, dice: &mut Dice) -> Response {
    drill.play(column, Wording::default(), search, dice).unwrap().unwrap()
}

#[test]
fn the_first_course_is_the_shipped_strategy() {
    let strategy = Strategy::from_bytes(fourfold_tables::CONNECT4_STRATEGY).unwrap();
    assert_eq!(first().lessons().len(), strategy.entries().len());
    for entry in strategy.entries() {
        let taught = Lesson::at(&entry.moves).unwrap().column();
        assert_eq!(taught, if let Answer::Move(column) = entry.answer { Some(column) } else { None });
    }
    assert!((first().coverage(|_| true) - 1.0).abs() < 1e-9);
    assert!(first().coverage(|lesson| lesson.number() > 1) < 1e-12, "every game starts with the first");
}

#[test]
fn every_plan_wins_in_both_images_and_the_second_course_keeps_each_outcome() {
    let solver = solver();
    let mut search = solver.search(Limits::none());
    for lesson in both() {
        for image in [*lesson.moves(), lesson.moves().mirrored()] {
            let (lesson, position) = (Lesson::at(&image).unwrap(), image.position());
            assert_eq!(lesson.teach(&mut search).unwrap().plan.is_some(), lesson.column().is_none());
            if let Some(column) = lesson.column().filter(|_| position.to_move() == Player::Second) {
                let kept = -solver.outcome(position.try_play(column).unwrap()).unwrap();
                assert_eq!([kept, solver.outcome(position).unwrap()], [lesson.outcome(); 2], "{image}");
            }
        }
    }
}

#[test]
fn likely_lessons_come_first_and_each_is_reached_through_earlier_ones() {
    let mut dice = Dice::new(1);
    for course in [first(), Course::of(Player::Second)] {
        let share = |count| course.coverage(|lesson| lesson.number() <= count);
        assert!([20, 50, 100, course.lessons().len()].map(share).is_sorted_by(|a, b| a < b));
        assert!(course.lessons().skip(100).all(|late| late.chance() < course.lesson(10).unwrap().chance()));
        for lesson in course.lessons() {
            let route = *lesson.for_drill(false, &mut dice).moves();
            assert_eq!(Lesson::at(&route).unwrap().number(), lesson.number());
            for plies in (course.side() as usize..route.columns().len()).step_by(2) {
                assert!(Lesson::at(&route.prefix(plies)).unwrap().number() < lesson.number(), "{route}");
            }
        }
    }
}

#[test]
fn right_moves_finish_a_drill_against_a_defence_that_varies() {
    let solver = solver();
    let mut search = solver.search(Limits::none());
    for lesson in both().skip(5).step_by(17) {
        let mut games = Vec::new();
        for seed in 0..8 {
            let mut dice = Dice::new(seed);
            let mut drill = Drill::new(lesson.for_drill(false, &mut dice), &mut search).unwrap();
            while !drill.is_over() {
                let column = right_move(&drill);
                assert_eq!(play(&mut drill, column, &mut search, &mut dice), Response::Right);
                let start = Drill::new(*drill.lesson(), &mut search).unwrap();
                assert_eq!(start.resumed_at(drill.game()).as_ref(), Some(&drill));
            }
            let winner = lesson.column().is_none().then(|| lesson.course().side());
            assert_eq!(drill.game().position().winner(), winner);
            games.push(*drill.game());
        }
        assert!(lesson.column().is_some() || games.iter().any(|game| *game != games[0]), "{games:?}");
    }
}

#[test]
fn another_move_is_a_miss_unless_it_keeps_the_outcome_too() {
    let (solver, mut dice, mut counts) = (solver(), Dice::new(1), [0; 2]);
    let mut search = solver.search(Limits::none());
    for lesson in both().step_by(23) {
        let start = Drill::new(lesson, &mut search).unwrap();
        let (position, right) = (start.game().position(), right_move(&start));
        let outcome = solver.outcome(position).unwrap();
        for (column, next) in position.children().filter(|&(it, _)| it != right && it != right.mirrored()) {
            let (mut drill, is_kept) = (start.clone(), -solver.outcome(next).unwrap() == outcome);
            let (is_good, text) = match play(&mut drill, column, &mut search, &mut dice) {
                Response::AlsoGood(text) => (true, text),
                Response::Missed { text, .. } => (false, text),
                right => panic!("{right:?}"),
            };
            assert_eq!(is_good, is_kept && outcome != Outcome::Loss, "{text:?}");
            assert_eq!(text[0].ends_with("also wins."), is_kept && outcome == Outcome::Win);
            assert!(drill == start && text[1].contains(&format!("column {right}")), "{text:?}");
            counts[usize::from(is_good)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn on_a_symmetric_board_either_half_is_right() {
    let (solver, mut dice) = (solver(), Dice::new(1));
    let mut search = solver.search(Limits::none());
    let mut tried = 0;
    for lesson in both().filter(|lesson| lesson.column().is_some()) {
        let mut drill = Drill::new(lesson, &mut search).unwrap();
        let (position, right) = (drill.game().position(), right_move(&drill));
        if position == position.mirrored() && right != right.mirrored() {
            assert_eq!(play(&mut drill, right.mirrored(), &mut search, &mut dice), Response::Right);
            let again = Drill::new(*drill.lesson(), &mut search).unwrap().resumed_at(drill.game());
            assert_eq!((again.as_ref(), drill.lesson().number()), (Some(&drill), lesson.number()));
            tried += 1;
        }
    }
    assert!(tried > 0);
    let elsewhere: Moves = "41".parse().unwrap();
    assert_eq!(Drill::new(lesson(2), &mut search).unwrap().resumed_at(&elsewhere), None);
}

#[test]
fn a_lesson_comes_back_at_growing_intervals_and_soon_after_a_miss() {
    let (mut log, mut now) = (StudyLog::default(), NOW);
    for days in [1, 3, 7, 16, 35, 90, 90] {
        log.pass(&lesson(1), now);
        // To drill it early changes nothing.
        log.pass(&lesson(1), now + DAY / 2);
        assert_eq!(log.standing(first(), now + days * DAY - DAY / 2).next, Some(lesson(2)));
        now += days * DAY;
        assert_eq!(
            (log.standing(first(), now).next, log.standing(first(), now).due),
            (Some(lesson(1)), vec![1])
        );
    }
    log.miss(&lesson(1), now);
    let standing = log.standing(first(), now);
    assert_eq!((standing.known, standing.due, standing.next), (vec![], vec![1], Some(lesson(2))));
    log.pass(&lesson(2), now);
    assert_eq!(log.standing(first(), now).next, Some(lesson(1)));
}

#[test]
fn logs_are_read_back_and_merged_with_nothing_lost() {
    let (mut dice, all) = (Dice::new(1), both().collect::<Vec<_>>());
    let (mut whole, mut halves) = (StudyLog::default(), [StudyLog::default(), StudyLog::default()]);
    for time in NOW..NOW + 300 {
        let (lesson, half) = (dice.pick(&all[..100]).unwrap(), dice.below(2));
        whole.miss(&lesson, time);
        halves[half].miss(&lesson, time);
    }
    assert_eq!(StudyLog::from_text(&(halves[0].to_text() + &halves[1].to_text())).as_ref(), Ok(&whole));
    for lesson in &all {
        whole.pass(lesson, NOW + DAY);
    }
    assert!(whole.to_text().len() < StudyLog::MAX_BYTES / 10);

    let unknown =
        r#"{"format":"fourfold-learn","version":1,"lessons":[{"moves":"1111","passes":3,"time":5}]}"#;
    assert_eq!(StudyLog::from_text(&format!("\u{feff}{unknown}\r\n")).unwrap().to_text().trim(), unknown);
    for end in 1..unknown.len() {
        assert!(StudyLog::from_text(&unknown[..end]).is_err(), "{end}");
    }
    for later in [unknown.replace(":1,", ":2,"), r#"{"format":"fourfold-learn","version":2}"#.to_owned()] {
        assert_eq!(StudyLog::from_text(&later), Err(LogError::LaterVersion));
    }
    assert!(matches!(StudyLog::from_text(&unknown.replace("1111", "1118")), Err(LogError::Damaged(_))));
    assert_eq!(StudyLog::from_text("my notes"), Err(LogError::Foreign));
}
