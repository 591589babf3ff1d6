//! Edits a list of tables within a TOML file, and leaves the rest of its text as it is, comments and all.
//!
//! The list is written inline, as `[{ … }, { … }]`, or with a `[[header]]` for each table. The crate `toml_edit` does
//! this too, but the page is close to its limit of size.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::error::{Error, Result};

pub(super) struct Tables<'a> {
    source: &'a str,
    path: [&'a str; 2],
    /// Where the closing bracket of an inline list stands.
    closing: Option<usize>,
    tables: Vec<Spanned<DeValue<'a>>>,
    /// Parts of the source, which do not overlap, and what takes their places.
    edits: Vec<(Range<usize>, String)>,
    /// Whether the last table of an inline list has no comma after it.
    lacks_comma: bool,
}

impl<'a> Tables<'a> {
    /// The list that has the second key of `path`, in the table that has the first.
    pub(super) fn new(source: &'a str, path: [&'a str; 2]) -> Result<Self> {
        let root = DeTable::parse(source).map_err(|error| Error::input(error.message()))?;
        let list = root.get_ref().get(path[0]).and_then(|table| table.get_ref().get(path[1]));
        let list = list.ok_or_else(|| Error::input(format!("the rules have no `{}`", path[1])))?;
        let tables = Vec::from_iter(list.get_ref().as_array().into_iter().flatten().cloned());
        let last = tables.last().map_or(0..0, Spanned::span);
        let closing = source[last.start..].starts_with('{').then(|| list.span().end - 1);
        let lacks_comma = closing.is_some() && !source[last.end..].trim_start().starts_with(',');
        Ok(Self { source, path, closing, tables, edits: Vec::new(), lacks_comma })
    }

    pub(super) fn get(&self, index: usize, key: &str) -> Option<&DeValue<'a>> {
        Some(self.tables[index].get_ref().get(key)?.get_ref())
    }

    /// The keys of a table in the order of the text, each with the place of its whole entry, and the start of its value.
    fn entries(&self, index: usize) -> Vec<(String, Range<usize>, usize)> {
        let entries = self.tables[index].get_ref().as_table().into_iter().flatten();
        let mut entries = Vec::from_iter(entries.map(|(key, value)| {
            (key.get_ref().to_string(), key.span().start..value.span().end, value.span().start)
        }));
        entries.sort_by_key(|entry| entry.2);
        entries
    }

    /// Gives each key its value, or takes it out if it has none. At least one entry must stay.
    pub(super) fn change(
        &mut self,
        index: usize,
        changes: impl Iterator<Item = (&'a str, Option<String>)>,
    ) {
        let (entries, changes) = (self.entries(index), Vec::from_iter(changes));
        let is_gone = |key: &str| changes.contains(&(key, None));
        let Some(last_kept) = entries.iter().rposition(|entry| !is_gone(&entry.0)) else { return };
        for (key, value) in &changes {
            match (entries.iter().position(|entry| entry.0 == *key), value) {
                (Some(at), Some(value)) => {
                    let value =
                        value.replacen('[', &format!("[{}", self.comments_within(index, key)), 1);
                    self.edits.push((entries[at].2..entries[at].1.end, value));
                }
                (Some(at), None) if at > last_kept && self.closing.is_some() => {
                    self.edits.push((entries[at - 1].1.end..entries[at].1.end, String::new()));
                }
                (Some(at), None) => self.cut(entries[at].1.clone()),
                (None, Some(value)) => {
                    let start = entries[last_kept].1.start;
                    let separator = if self.closing.is_some() { ", " } else { "\n" };
                    self.edits.push((start..start, format!("{key} = {value}{separator}")));
                }
                (None, None) => {}
            }
        }
    }

    /// The comments between the items of a list, each with its line break.
    fn comments_within(&self, index: usize, key: &str) -> String {
        let Some(list) = self.tables[index].get_ref().get(key) else { return String::new() };
        let items =
            Vec::from_iter(list.get_ref().as_array().into_iter().flatten().map(Spanned::span));
        let starts = [list.span().start].into_iter().chain(items.iter().map(|item| item.end));
        let ends = items.iter().map(|item| item.start).chain(items.last().map(|_| list.span().end));
        let lines = starts.zip(ends).flat_map(|(start, end)| self.source[start..end].lines());
        lines.filter_map(|line| Some(format!(" #{}\n", line.split_once('#')?.1))).collect()
    }

    /// Takes out `part` and a comma after it, and its line if that has nothing else.
    fn cut(&mut self, part: Range<usize>) {
        let (before, after) =
            (self.source[..part.start].trim_end_matches([' ', '\t']), &self.source[part.end..]);
        let after = after
            .trim_start()
            .strip_prefix(',')
            .unwrap_or(after)
            .trim_start_matches([' ', '\t', '\r']);
        let end = self.source.len() - after.len();
        let is_alone = before.ends_with('\n') && after.starts_with('\n');
        self.edits
            .push((if is_alone { before.len()..end + 1 } else { part.start..end }, String::new()));
    }

    pub(super) fn remove(&mut self, index: usize) {
        let whole = self.tables[index].span();
        if self.closing.is_some() {
            self.lacks_comma &= index + 1 < self.tables.len();
            return self.cut(whole);
        }
        let header = self.source[whole.start..].find("]]").map_or(0, |brackets| brackets + 2);
        self.cut(whole.start..whole.start + header);
        self.entries(index).into_iter().for_each(|entry| self.cut(entry.1));
    }

    /// Adds a table at the end. This comes after all removals.
    pub(super) fn push(&mut self, entries: impl Iterator<Item = (&'a str, String)>) {
        let (entries, end) = (
            Vec::from_iter(entries.map(|(key, value)| format!("{key} = {value}"))),
            self.source.len(),
        );
        let Some(closing) = self.closing else {
            return self.edits.push((
                end..end,
                format!("\n[[{}]]\n{}\n", self.path.join("."), entries.join("\n")),
            ));
        };
        if let Some(last) = self.tables.last().filter(|_| std::mem::take(&mut self.lacks_comma)) {
            self.edits.push((last.span().end..last.span().end, ",".into()));
        }
        let has_own_line = self.source[..closing].ends_with('\n')
            || self.edits.last().is_some_and(|edit| edit.1.ends_with("},\n"));
        let line_break = if has_own_line { "" } else { "\n" };
        self.edits
            .push((closing..closing, format!("{line_break}  {{ {} }},\n", entries.join(", "))));
    }

    pub(super) fn text(mut self) -> String {
        let (mut text, mut done) = (String::new(), 0);
        self.edits.sort_by_key(|(part, _)| (part.start, part.end));
        for (part, new) in &self.edits {
            text.extend([&self.source[done..part.start], new]);
            done = part.end;
        }
        text + &self.source[done..]
    }
}
