//! A stand-in for a SAT solver or a contestant's program. Its first argument says how it behaves.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio, exit};
use std::time::Duration;

use crate::direct::dpll::Formula;

/// Ends by itself, so that a failed test leaves nothing running for long.
fn linger() -> ! {
    std::thread::sleep(Duration::from_secs(120));
    exit(0)
}

fn flood(mut target: impl Write) {
    while target.write_all(&[b'c'; 1 << 16]).is_ok() {}
}

fn solve(formula: &str) -> Option<String> {
    let formula = Formula::parse(&std::fs::read_to_string(formula).unwrap());
    let model = formula.solve(vec![0; formula.variables + 1])?;
    Some(
        (1..model.len())
            .filter(|&variable| model[variable] > 0)
            .map(|variable| format!("{variable} "))
            .collect(),
    )
}

/// Starts two lingering children, one outside this process group, and logs all three processes.
/// The children hold a lock on `LOG.lock` for as long as they live.
fn breed(log: &str) {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let mut near = child.args(["hold", log]).stdout(Stdio::piped()).spawn().unwrap();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    let mut far = child.spawn().unwrap();
    for child in [&mut near, &mut far] {
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    }
    let mut log = File::options().create(true).append(true).open(log).unwrap();
    log.write_all(format!("{} {} {}\n", std::process::id(), near.id(), far.id()).as_bytes())
        .unwrap();
}

/// Becomes the program of `words`, with a signal ignored.
#[cfg(unix)]
#[expect(unsafe_code, reason = "not every shell passes an ignored SIGCHLD on")]
fn ignore(number: i32, words: &[String]) {
    unsafe extern "C" {
        fn signal(number: i32, handler: usize) -> usize;
    }
    const IGNORE: usize = 1;
    // SAFETY: No handler is involved.
    unsafe { signal(number, IGNORE) };
    panic!(
        "{}",
        std::os::unix::process::CommandExt::exec(Command::new(&words[0]).args(&words[1..]))
    );
}

/// Runs the program of `words` on `input`, and passes its output on.
fn delegate(words: &[String], input: &str) {
    let mut child =
        Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    if !child.wait().unwrap().success() {
        exit(1);
    }
}

fn input() -> String {
    std::io::read_to_string(std::io::stdin()).unwrap()
}

pub fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["honest", formula] => {
            match solve(formula) {
                Some(model) => println!("a banner\nv {model}\nv 0\ns SATISFIABLE"),
                None => println!("s UNSATISFIABLE"),
            }
            exit(30);
        }
        ["to-file", formula, result] => {
            let text = solve(formula).map_or("UNSAT\n".into(), |model| format!("SAT\n{model}0\n"));
            std::fs::write(result.strip_prefix("--out=").unwrap(), text).unwrap();
        }
        ["to-file-bare", formula, result] => {
            let text = solve(formula).map_or("UNSAT\n".into(), |model| format!("{model}0\n"));
            std::fs::write(result, text).unwrap();
        }
        ["say", text, ..] => print!("{text}"),
        ["crash", ..] => {
            println!("s UNSATISFIABLE");
            eprintln!("out of luck");
            std::process::abort();
        }
        ["exit", code, ..] => {
            println!("s UNSATISFIABLE");
            exit(code.parse().unwrap());
        }
        #[cfg(unix)]
        ["ignore", number, ..] => ignore(number.parse().unwrap(), &arguments[2..]),
        ["say-and-hang", text, ..] => {
            print!("{text}");
            linger();
        }
        ["once", marker, fault, ..] => match (File::create_new(marker).is_ok(), fault) {
            (true, "lie") => println!("nobody"),
            (true, _) => linger(),
            (false, _) => delegate(&arguments[3..], &input()),
        },
        ["then-sleep", seconds, ..] => {
            delegate(&arguments[2..], &input());
            std::thread::sleep(Duration::from_secs_f64(seconds.parse().unwrap()));
        }
        ["crash-on", text, ..] => match input() {
            input if input.contains(text) => exit(1),
            input => delegate(&arguments[2..], &input),
        },
        ["log", log, ..] => {
            let (input, log) = (input(), File::options().create(true).append(true).open(log));
            log.unwrap().write_all(format!("{input}\0").as_bytes()).unwrap();
            delegate(&arguments[2..], &input);
        }
        ["hold", log] => {
            let mut options = File::options();
            let lock = options.create(true).append(true).read(true).open(format!("{log}.lock"));
            lock.as_ref().unwrap().lock_shared().unwrap();
            println!();
            linger();
        }
        ["flood", ..] => flood(std::io::stdout()),
        ["flood-errors", ..] => flood(std::io::stderr()),
        ["flood-file", result, ..] => flood(File::create(result).unwrap()),
        ["breed-and-hang", log, ..] => {
            breed(log);
            linger();
        }
        ["breed-and-exit", log, ..] => breed(log),
        _ => linger(),
    }
}
