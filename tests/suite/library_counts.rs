//! The library's counts and lists of tilings: their options, their progress, and stopping them.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use gridsolve::{CountOptions, Error, ErrorKind, Options, Rules, Strategy};

use crate::support::boards::mutilated;
use crate::support::gridsolve;

#[test]
fn the_options_of_a_count_go_together() -> Result<(), Error> {
    let rules = Rules::builtin("tetrominoes")?;
    let (board, distinct) = (rules.board(&["...."; 4])?, CountOptions::default().distinct(true));
    for (strategy, threads) in [(Strategy::Tuned, 1), (Strategy::Tuned, 3), (Strategy::Textbook, 0)]
    {
        let options = &Options::default().strategy(strategy).threads(threads);
        let count = |which: &CountOptions| {
            rules.count_with(&board, which, options).map(|count| count.parse::<usize>().unwrap())
        };
        for (which, expected) in [
            (CountOptions::default(), 117),
            (distinct.clone(), 37),
            (distinct.clone().at_most(0), 0),
            (distinct.clone().at_most(5), 5),
            (distinct.clone().at_most(50), 37),
        ] {
            let listed = rules.tilings(&board, &which, options)?.collect::<Result<Vec<_>, _>>()?;
            assert_eq!((count(&which)?, listed.len()), (expected, expected), "{which:?}");
        }
        let part = |part| distinct.clone().part(part, 3);
        assert_eq!(count(&part(1))? + count(&part(2))? + count(&part(3))?, 37);
        assert_eq!(count(&part(4)).unwrap_err().kind(), ErrorKind::Input);
        assert_eq!(rules.tilings(&board, &part(1), options).unwrap_err().kind(), ErrorKind::Input);
    }
    Ok(())
}

#[test]
fn a_callback_sees_progress_and_stops_only_its_own_call() -> Result<(), Error> {
    let threads = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&threads);
    let options = Options::default().threads(1).on_progress(move |progress| {
        seen.lock().unwrap().push(thread::current().id());
        progress.fraction().map_or(ControlFlow::Continue(()), |fraction| {
            assert!(0.0 < fraction && fraction <= 1.0);
            ControlFlow::Break(())
        })
    });
    let rules = Rules::builtin("tetrominoes")?;
    let stopped = rules.count(&rules.board(&["............"; 12])?, &options);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(threads.lock().unwrap().iter().all(|&id| id == thread::current().id()));
    assert_eq!(rules.count(&rules.board(&["...."])?, &options)?, "1");
    Ok(())
}

#[test]
fn dropping_the_tilings_ends_their_thread() -> Result<(), Error> {
    let rules = Rules::builtin("dominoes")?;
    // One search waits for its tilings to be taken, and the other would never find one.
    for (rows, strategy, taken) in
        [(vec![".".repeat(8); 8], Strategy::Tuned, 3), (mutilated(30), Strategy::Textbook, 0)]
    {
        let calls = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&calls);
        let options = Options::default().strategy(strategy).on_progress(move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        let mut tilings =
            rules.tilings(&rules.board(&rows)?, &CountOptions::default(), &options)?;
        drop(options);
        while calls.load(Ordering::Relaxed) == 0 {
            thread::yield_now();
        }
        let first = thread::spawn(move || tilings.by_ref().take(taken).flatten().count());
        // The search's thread holds the callback for as long as it runs.
        assert_eq!((first.join().unwrap(), Arc::strong_count(&calls)), (taken, 1));
    }
    Ok(())
}

#[test]
fn the_thread_that_waits_for_a_tiling_can_stop_the_search() -> Result<(), Error> {
    let (rules, caller) = (Rules::builtin("dominoes")?, thread::current().id());
    let options = Options::default().strategy(Strategy::Textbook).on_progress(move |_| {
        if thread::current().id() == caller {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    let tilings =
        rules.tilings(&rules.board(&mutilated(30))?, &CountOptions::default(), &options)?;
    let kinds = Vec::from_iter(tilings.map(|tiling| tiling.unwrap_err().kind()));
    assert_eq!(kinds, [ErrorKind::Cancelled]);
    Ok(())
}

#[test]
fn each_command_on_tilings_reports_its_statistics_on_request() {
    for command in ["solve", "count", "enumerate", "explain"] {
        let words = [command, "tetrominoes", "--size=2x4", "--stats"];
        let (plain, with_stats) = (gridsolve(&words[..3], ""), gridsolve(&words, ""));
        assert!(with_stats.err.starts_with("cases: 1\ncells: 8\n"), "{}", with_stats.err);
        assert_eq!((plain.out, plain.err), (with_stats.out, String::new()));
    }
}
