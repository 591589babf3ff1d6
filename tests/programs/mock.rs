//! A stand-in for a SAT solver or a contestant's program. Its first argument says how it behaves.

use std::io::Write;
use std::process::{Command, exit};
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
#[expect(clippy::zombie_processes, reason = "leaving children behind is the misbehavior")]
fn breed(log: &str) {
    let mut child = Command::new(std::env::current_exe().unwrap());
    let near = child.arg("hang").spawn().unwrap();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    let far = child.spawn().unwrap();
    let mut log = std::fs::File::options().create(true).append(true).open(log).unwrap();
    log.write_all(format!("{} {} {}\n", std::process::id(), near.id(), far.id()).as_bytes())
        .unwrap();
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
        ["say", text, ..] => print!("{text}"),
        ["crash", ..] => {
            println!("s UNSATISFIABLE");
            eprintln!("out of luck");
            std::process::abort();
        }
        ["flood", ..] => flood(std::io::stdout()),
        ["flood-errors", ..] => flood(std::io::stderr()),
        ["flood-file", result, ..] => flood(std::fs::File::create(result).unwrap()),
        ["breed-and-hang", log, ..] => {
            breed(log);
            linger();
        }
        ["breed-and-exit", log, ..] => breed(log),
        _ => linger(),
    }
}
