//! Mapped books and tables that are overwritten, cut short or deleted while they are busy.

mod harm;
#[path = "../serve/serving.rs"]
mod serving;

use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use fourfold::Limits;
use fourfold::connect4::sized::{Book, BookError};
use fourfold::crab::{Board, Solver, Table};

use self::harm::{Harm, Victim};
use self::serving::{Serving, solver};

const BOOK: &str = "connect4-7x6.book";
const HARD_BOOK: &str = "connect4-7x6-hard.book";
const CRAB_TABLE: &str = "crab/opening.table";

/// Keeps two threads asking questions numbered below `count`, from before `harm` is done until well after.
fn while_asking(count: usize, ask: impl Fn(usize) + Sync, harm: impl FnOnce()) {
    let (asked, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        let askers = [(); 2].map(|()| {
            scope.spawn(|| {
                while !is_over.load(SeqCst) {
                    ask(asked.fetch_add(1, SeqCst) % count);
                }
            })
        });
        let await_questions = |more: usize| {
            let goal = asked.load(SeqCst) + more + askers.len();
            while asked.load(SeqCst) < goal && !askers.iter().any(thread::ScopedJoinHandle::is_finished) {
                thread::sleep(Duration::from_millis(1));
            }
        };
        // So that some blocks have passed their checksums, and others have not.
        await_questions(count / 2);
        harm();
        await_questions(count);
        is_over.store(true, SeqCst);
    });
}

#[test]
fn a_busy_batch_gives_the_right_scores() {
    let sampled = solver("sample --count 2000 --plies 4..11 --seed 1").output().unwrap().stdout;
    let rows = String::from_utf8(sampled).unwrap();
    let batch = |flags: &str| {
        let mut command = solver(format!("batch --all {flags}").trim_end());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut plain = batch("");
    plain.stdin.take().unwrap().write_all(rows.as_bytes()).unwrap();
    let expected = String::from_utf8(plain.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(expected.lines().count(), 2000);

    for harm in Harm::each(8) {
        let book = Victim::copy_of(BOOK);
        let mut running = batch(&format!("--book {}", book.path.display()));
        let (mut input, output) = (running.stdin.take().unwrap(), running.stdout.take().unwrap());
        let (rows, (started, has_started)) = (rows.as_bytes(), mpsc::channel());
        thread::scope(|scope| {
            let harming = scope.spawn({
                let book = &book;
                move || has_started.recv().map(|()| book.suffer(harm))
            });
            scope.spawn(move || {
                while !harming.is_finished() {
                    input.write_all(rows).unwrap();
                }
                input.write_all(rows).unwrap();
            });
            let started = started;
            for (line, expected) in BufReader::new(output).lines().zip(expected.lines().cycle()) {
                assert_eq!(line.unwrap(), expected, "{harm:?}");
                let _ = started.send(());
            }
        });
        let ended = running.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(0), "{harm:?}");
        book.assert_noted(harm, &String::from_utf8(ended.stderr).unwrap());
    }
}

#[test]
fn a_busy_server_gives_the_right_answers() {
    let games = (1..=7).flat_map(|column| [format!("{column}4453261"), format!("{column}765432176")]);
    let mut routes: Vec<_> = games.map(|moves| format!("/api/connect4/analyze?moves={moves}")).collect();
    routes.insert(0, "/api/crab/analyze?moves=1L2R4L2L2D&all=true&time_limit=1h".to_owned());
    let plain = Serving::start("");
    let expected: Vec<_> = routes.iter().map(|route| plain.body(route)).collect();
    assert!(expected.iter().all(|body| !body.contains("error")), "{expected:?}");

    for harm in Harm::each(3) {
        let [book, table] = [BOOK, CRAB_TABLE].map(Victim::copy_of);
        let mut server =
            Serving::start(&format!(" --book {} --crab-table {}", book.path.display(), table.path.display()));
        let ask = |number: usize| assert_eq!(server.body(&routes[number]), expected[number], "{harm:?}");
        while_asking(routes.len(), ask, || [&book, &table].into_iter().for_each(|file| file.suffer(harm)));
        server.process.kill().unwrap();
        let notes = io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
        book.assert_noted(harm, &notes);
        table.assert_noted(harm, &notes);
    }
}

#[test]
fn each_kind_of_section_gives_its_old_score_or_an_error() {
    // The complete book has both sorted and dense sections, and the hard one a sparse one.
    for (name, bytes, plies) in
        [(BOOK, fourfold_tables::BOOKS[0], 0..8), (HARD_BOOK, fourfold_tables::BOOKS[1], 13..14)]
    {
        let built_in = Book::from_static(bytes).unwrap();
        let entries: Vec<_> =
            plies.flat_map(|ply| built_in.entries(ply).unwrap().step_by(101).take(2000)).collect();
        for harm in Harm::each(8) {
            let victim = Victim::copy_of(name);
            let (book, refused) = (Book::map(&victim.path).unwrap(), AtomicBool::new(false));
            let ask = |number: usize| match book.score(entries[number].0) {
                Err(BookError::Overwritten { .. }) => refused.store(true, SeqCst),
                found => assert_eq!(found.unwrap(), Some(entries[number].1), "{harm:?}"),
            };
            while_asking(entries.len(), ask, || victim.suffer(harm));
            assert!(harm.times_noticed().contains(&refused.into_inner().into()), "{harm:?}");
        }
    }
}

#[test]
fn a_batch_of_crab_positions_gets_the_right_verdicts() {
    let boards = ["1L2R4L2L2D", "1D4R"].map(|moves| Board::start().replay(moves).unwrap().board);
    let built_in = || Table::from_static(fourfold_tables::CRAB).unwrap();
    let verdicts = |solver: &Solver, board| {
        solver.search(Limits::none()).every_move().try_analyze(board).unwrap().verdicts
    };
    let new_solver =
        |tables: Vec<Table>| Solver::builder().threads(1).build().unwrap().with_tables(tables).unwrap();
    let plain = new_solver(vec![built_in()]);
    let expected = boards.each_ref().map(|board| verdicts(&plain, board));

    for harm in Harm::each(3) {
        let (victim, (report, reports)) = (Victim::copy_of(CRAB_TABLE), mpsc::channel());
        let table = Table::map(&victim.path).unwrap();
        let table = table.set_aside_if_overwritten(move |error| report.send(error.to_string()).unwrap());
        let solver = new_solver(vec![table, built_in()]);
        let ask =
            |number: usize| assert_eq!(verdicts(&solver, &boards[number]), expected[number], "{harm:?}");
        while_asking(boards.len(), ask, || victim.suffer(harm));
        victim.assert_noted(harm, &reports.try_iter().collect::<String>());
    }
}
