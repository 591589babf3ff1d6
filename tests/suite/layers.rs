//! The shape of `src/`: who imports whom, and how large a folder is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The most files in one folder, other than `cli/` with its file for each command.
const MOST_FILES: usize = 16;

/// A module or an item, by its names from the crate's root.
type Names = Vec<String>;

/// The code of each module, without comments and tests.
fn modules() -> BTreeMap<Names, String> {
    fn walk(folder: &Path, names: &[String], found: &mut BTreeMap<Names, String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let own = match stem {
                "tests" | "main" => continue,
                "mod" | "lib" => names.to_vec(),
                _ => [names, &[stem.into()]].concat(),
            };
            if path.is_dir() {
                walk(&path, &own, found);
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            found.insert(own, Vec::from_iter(code).join("\n"));
        }
    }
    let mut found = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut found);
    found
}

/// The paths in `tree`, which is what follows `use`: `a::{b, c::d}` has `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let (mut prefixes, mut paths) = (vec![String::new()], Vec::new());
    for text in tree.split_inclusive(['{', ',', '}']) {
        let name = text.trim_end_matches(['{', ',', '}']).split_whitespace().next();
        let path = format!("{}{}", prefixes.last().unwrap(), name.unwrap_or_default());
        if text.ends_with('{') {
            prefixes.push(path);
            continue;
        }
        paths.extend(name.map(|_| path));
        prefixes.pop_if(|_| text.ends_with('}'));
    }
    paths
}

struct Source {
    code: BTreeMap<Names, String>,
}

impl Source {
    /// What `module` names of this crate: in `use` items, and in paths within its code.
    fn imports(&self, module: &Names) -> Vec<Names> {
        let mut paths = Vec::new();
        for statement in self.code[module].split(';') {
            let is_use = |at: usize| !statement[..at].ends_with(char::is_alphanumeric);
            match statement.match_indices("use ").find(|&(at, _)| is_use(at)) {
                Some((at, _)) if !statement[at..].contains(['"', '(']) => {
                    paths.extend(expand(&statement[at + 4..]))
                }
                _ => {
                    let words =
                        statement.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
                    paths.extend(words.filter(|word| word.contains("::")).map(String::from));
                }
            }
        }
        paths.iter().filter_map(|path| self.absolute(module, path)).collect()
    }

    /// `path` from the root, unless it leads to another crate or starts with an imported name.
    fn absolute(&self, module: &Names, path: &str) -> Option<Names> {
        let (mut names, first) = (module.clone(), path.split("::").next()?);
        let is_child = self.code.contains_key(&[&module[..], &[first.into()]].concat());
        for name in path.split("::") {
            match name {
                "crate" => names.clear(),
                "super" => drop(names.pop()),
                "self" => {}
                _ => names.push(name.into()),
            }
        }
        (is_child || ["crate", "super", "self"].contains(&first)).then_some(names)
    }

    /// The module that defines the item at `path`, behind any re-exports.
    fn home(&self, path: &[String]) -> Names {
        let known =
            (0..=path.len()).rfind(|&depth| self.code.contains_key(&path[..depth])).unwrap();
        let (module, rest) = (path[..known].to_vec(), &path[known..]);
        let Some(name) = rest.first() else { return module };
        let is_origin =
            |import: &Names| import.last() == Some(name) && import[..] != path[..=known];
        match self.imports(&module).into_iter().find(is_origin) {
            Some(origin) => self.home(&[&origin, &rest[1..]].concat()),
            None => module,
        }
    }
}

/// The folders of `src/`, in the order of the table in the manual.
fn layers() -> Vec<String> {
    let page = crate::support::read("docs/architecture.md");
    let table = page.split_once("| Path in `src/` |").unwrap().1.lines().skip(2);
    table.map_while(|row| Some(row.strip_prefix("| `")?.split_once("/`")?.0.into())).collect()
}

impl Source {
    /// Each import that the manual forbids: one that points up its table, or from a model to a board.
    fn imports_against(&self, layers: &[String]) -> Vec<String> {
        let rank = |module: &Names| layers.iter().position(|layer| module.first() == Some(layer));
        let mut found = Vec::new();
        for module in self.code.keys().filter(|module| !module.is_empty() && module[0] != "fuzzing")
        {
            let own = rank(module).unwrap_or_else(|| panic!("{module:?} is in no layer"));
            for import in self.imports(module) {
                let home = self.home(&import);
                // What `lib.rs` defines, and `fuzzing/`, are above all layers.
                if rank(&home).is_none_or(|theirs| theirs < own)
                    || module[0] == "model" && home[0] == "grid"
                {
                    found.push(format!("{} uses {}", module.join("/"), import.join("::")));
                }
            }
        }
        found
    }
}

#[test]
fn imports_point_down_the_table_of_layers() {
    assert_eq!(Source { code: modules() }.imports_against(&layers()), [""; 0]);
}

#[test]
fn every_import_against_the_order_would_be_found() {
    let layers = layers();
    let empty =
        BTreeMap::from_iter(layers.iter().map(|layer| (vec![layer.clone()], String::new())));
    for (low, high) in
        (0..layers.len()).flat_map(|low| (0..layers.len()).map(move |high| (low, high)))
    {
        let (own, other) = (&layers[low], &layers[high]);
        for code in [
            format!("use crate::{other}::Item;"),
            format!("pub(crate) use super::{{{other}::{{Item as Other}}}};"),
            format!("fn call() {{ crate::{other}::item(); }}"),
            format!(
                "/// Its use is none.\nconst TEXT: &str = \"in use (\"; type Alias = crate::{other}::Item;"
            ),
            "use crate::Public;".into(),
        ] {
            let mut source = Source { code: empty.clone() };
            source.code.insert(Vec::new(), format!("pub use {other}::Public;"));
            source.code.insert(vec![own.clone()], code);
            let is_forbidden = high < low || (own == "model" && other == "grid");
            let is_found = own != other && !source.imports_against(&layers).is_empty();
            assert_eq!(is_found, is_forbidden, "{own}: {}", source.code[&vec![own.clone()]]);
        }
    }
    assert_eq!(layers.len(), 10);
}

/// Python and the page have neither, so only `cli/` may name them.
#[test]
fn no_message_of_the_library_names_a_flag_or_a_command() {
    let help = crate::support::gridsolve(&["--help"], "").ok();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(commands.contains(&"explain"));
    for (module, code) in
        modules().into_iter().filter(|(module, _)| !module.starts_with(&["cli".into()]))
    {
        let names_flag =
            |(at, _)| code[at + 3..].starts_with(|next: char| next.is_ascii_lowercase());
        let names_command = |command: &&str| {
            // `count` is a key of the rule file too.
            let is_quoted = *command != "count" && code.contains(&format!("`{command}`"));
            is_quoted || code.contains(&format!("`gridsolve {command}"))
        };
        let has_flag =
            [" --", "`--", "\"--"].iter().any(|start| code.match_indices(start).any(names_flag));
        assert!(!has_flag && !commands.iter().any(names_command), "{module:?}");
    }
}

/// Siblings are the files and folders of one folder. What that folder's `mod.rs` defines is no
/// sibling: it may use them all, and they may use it.
#[test]
fn no_siblings_import_each_other_in_a_cycle() {
    let source = Source { code: modules() };
    let mut edges = BTreeMap::new();
    for module in source.code.keys() {
        for import in source.imports(module) {
            let home = source.home(&import);
            if let Some(fork) = module.iter().zip(&home).position(|(one, other)| one != other) {
                let edge = (module[..=fork].join("/"), home[..=fork].join("/"));
                edges.insert(edge, format!("{} uses {}", module.join("/"), import.join("::")));
            }
        }
    }
    assert!(edges.contains_key(&("judge/output".into(), "judge/template".into())));
    let leads = |from: &String, to: &String| {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![from]);
        while let Some(node) = stack.pop() {
            let next = edges.keys().filter(|edge| edge.0 == *node).map(|edge| &edge.1);
            stack.extend(next.filter(|&next| seen.insert(next)));
        }
        seen.contains(to)
    };
    let cyclic = edges.iter().filter(|((from, to), _)| leads(to, from));
    let cyclic = Vec::from_iter(cyclic.map(|((from, to), why)| format!("{from} -> {to}: {why}")));
    assert!(cyclic.is_empty(), "these imports are in cycles:\n{}", cyclic.join("\n"));
}

#[test]
fn no_folder_has_many_files() {
    let (modules, mut files) = (modules(), BTreeMap::new());
    let is_folder = |module: &Names| {
        modules.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    };
    for module in modules.keys() {
        let folder = &module[..module.len() - usize::from(!is_folder(module))];
        *files.entry(folder.join("/")).or_insert(0) += 1;
    }
    files.retain(|folder, files| folder != "cli" && *files > MOST_FILES);
    assert!(files.is_empty(), "these folders have too many files: {files:?}");
}
