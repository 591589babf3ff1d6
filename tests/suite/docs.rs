//! The README and `docs/` say what the binary does.
//!
//! In a `console` block, each line that starts with `$ ` is run by `sh` and must print the lines
//! below it, where a line `...` stands for any lines. A `console outside` block needs an outside
//! program. A block marked `toml NAME` is saved as that file. The commands of one page share a scratch folder, which has the samples. Each SVG that they
//! write there is a picture of `docs/pictures/`.

use std::path::PathBuf;
use std::process::Command;

use crate::support::programs::direct_solver;
use crate::support::{BINARY, Run, Scratch, feed, read, root};

/// The README, and then the pages of `docs/`.
fn pages() -> Vec<PathBuf> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    [root().join("README.md")]
        .into_iter()
        .chain(docs.filter(|path| path.extension().is_some_and(|end| end == "md")))
        .collect()
}

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => {
            found.first().is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &found[1..])
        }
    }
}

/// Runs the examples of a page, and returns the folder that they ran in and how many there were.
fn run_examples(page: &PathBuf, fences: &[&str]) -> (Scratch, usize) {
    let (scratch, text, mut count) = (Scratch::new(), read(page), 0);
    std::fs::create_dir_all(scratch.path("tests")).unwrap();
    std::os::unix::fs::symlink(root().join("tests/samples"), scratch.path("tests/samples"))
        .unwrap();
    if text.contains("./first-fit") {
        let first_fit =
            direct_solver("abcd", &[("classes[color] &= !(1 << tile);", "return false;")]);
        std::os::unix::fs::symlink(first_fit, scratch.path("first-fit")).unwrap();
    }
    let path = format!(
        "{}:{}",
        PathBuf::from(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    for (fence, block) in blocks.clone() {
        fence.strip_prefix("toml ").map(|name| scratch.file(name, block));
    }
    for (_, block) in blocks.filter(|(fence, _)| fences.contains(fence)) {
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let lines: Vec<&str> = example.trim_end_matches('\n').lines().collect();
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {}", lines[0])])
                .env("PATH", &path)
                .env_remove("CLICOLOR_FORCE");
            let output = feed(shell.current_dir(scratch.path("")), "").out;
            assert!(
                matches(&lines[1..], &output.trim_end().lines().collect::<Vec<_>>()),
                "{page:?}: `{}` prints\n{output}",
                lines[0]
            );
            count += 1;
        }
    }
    (scratch, count)
}

#[test]
fn the_examples_print_what_the_pages_show_and_draw_their_pictures() {
    let (mut examples, mut pictures) = (0, 0);
    for page in pages() {
        let (scratch, count) = run_examples(&page, &["console"]);
        examples += count;
        for name in scratch.list("").into_iter().filter(|name| name.ends_with(".svg")) {
            let (drawn, name) = (scratch.path(&name), format!("docs/pictures/{name}"));
            if std::env::var_os("RENEW_PICTURES").is_some() {
                std::fs::copy(&drawn, root().join(&name)).unwrap();
            }
            assert!(read(&drawn) == read(&name), "{name} is out of date; {page:?} has its command");
            pictures += 1;
        }
    }
    assert!(examples > 20, "{examples}");
    assert_eq!(pictures, root().join("docs/pictures").read_dir().unwrap().count());
}

#[test]
#[ignore = "needs cadical and the DRAT checker rate"]
fn the_walk_through_works_with_real_tools() {
    let page = root().join("docs/sat.md");
    assert!(
        run_examples(&page, &["console", "console outside"]).1
            > run_examples(&page, &["console"]).1
    );
}

#[test]
fn the_readmes_first_command_solves_a_sample() {
    let readme = read("README.md");
    let command =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let run = feed(Command::new(BINARY).args(command.split_whitespace()).current_dir(root()), "");
    assert_eq!(run.ok(), crate::support::sample("abcd.out"));
}

/// The names by which links reach the headings of a page.
fn anchors(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter(|line| line.starts_with('#')).map(|line| {
        let words = line.replace(|one: char| !one.is_alphanumeric() && !" -".contains(one), "");
        words.trim().to_lowercase().replace(' ', "-")
    })
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page() {
    let readme = read("README.md");
    for page in pages() {
        let prose = String::from_iter(read(&page).split("```").step_by(2));
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?} links to {link}");
            assert!(
                anchor.is_empty() || anchors(&read(target)).any(|one| one == anchor),
                "{page:?} links to {link}"
            );
        }
        assert!(
            page.ends_with("README.md")
                || readme.contains(&format!("(docs/{})", page.file_name().unwrap().display())),
            "{page:?}"
        );
    }
}

/// Runs the recipe for a Kattis package, up to `verifyproblem`, with `folder` first on the path.
fn kattis_package(scratch: &Scratch, folder: &str) -> Run {
    let page = read("docs/data.md");
    let recipe = page.split("```sh\n").nth(1).unwrap().split("verifyproblem").next().unwrap();
    scratch.file("rules.toml", read("encodings/triviador.toml"));
    scratch.file("solution.cpp", "");
    scratch.file("problem.en.tex", "");
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    feed(
        Command::new("sh").args(["-c", recipe]).env("PATH", path).current_dir(scratch.path("")),
        "",
    )
}

#[test]
fn the_kattis_recipe_works_or_fails_at_once() {
    let scratch = Scratch::new();
    kattis_package(&scratch, PathBuf::from(BINARY).parent().unwrap().to_str().unwrap()).ok();
    let validator = scratch.path("walls/input_validators/strict/run");
    let codes = ["1\n1\nX\n", "1\n2\nX\n"]
        .map(|input| feed(Command::new("sh").arg(&validator).env_clear(), input).code);
    assert_eq!(codes, [42, 43]);

    // What pip installs is a script, which works only where it was installed.
    let scratch = Scratch::new();
    let launcher = scratch.file("gridsolve", format!("#!/bin/sh\nexec '{BINARY}' \"$@\"\n"));
    std::fs::set_permissions(launcher, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    kattis_package(&scratch, &scratch.path("")).ends(1, &["cargo install"]);
    assert!(!scratch.list("").contains(&"walls".into()));
}
