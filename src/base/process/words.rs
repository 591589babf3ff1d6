//! Command lines as people type them: for a POSIX shell, or on Windows for `cmd.exe`.

/// The words of `text`, or `None` if a quote is not closed.
pub(crate) fn split(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(text) } else { shlex::split(text) }
}

/// `word` as it must be typed to stay one word, with nothing in it expanded.
pub(crate) fn quote(word: &std::ffi::OsStr) -> String {
    let word = word.to_string_lossy();
    match cfg!(windows) {
        true => quote_for_windows(&word),
        // Only a NUL cannot be quoted, and no argument holds one.
        false => shlex::try_quote(&word).map(String::from).unwrap_or_default(),
    }
}

/// A backslash is part of a path. An apostrophe quotes only at the start of a word, since a folder
/// may be called `O'Brien`.
fn split_for_windows(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut open) = (Vec::new(), None::<String>, None);
    for character in text.chars() {
        match (open, character) {
            (Some(mark), _) if character == mark => open = None,
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            (None, '"' | '\'') if character == '"' || word.is_none() => {
                open = Some(character);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    open.is_none().then_some(words)
}

fn quote_for_windows(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"\/.:-_+~".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // Backslashes are special only before a quote, and then count half.
    let doubled = |text: &str| format!("{text}{}", &text[text.trim_end_matches('\\').len()..]);
    let quoted =
        |text: &str| format!("\"{}\"", Vec::from_iter(text.split('"').map(doubled)).join("\"\""));
    // `cmd.exe` expands `%NAME%` even within quotes, and a caret works only outside them.
    Vec::from_iter(word.split('%').map(quoted)).join("^%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        for (text, words) in [
            (r".\a.exe -q", &[r".\a.exe", "-q"][..]),
            (r#" "C:\My Tools\" --out="a b" "#, &[r"C:\My Tools\", "--out=a b"]),
            (r"C:\O'Brien\a.exe '' 'a \ b'", &[r"C:\O'Brien\a.exe", "", r"a \ b"]),
            (r"\\host\a.exe", &[r"\\host\a.exe"]),
        ] {
            assert_eq!(split_for_windows(text).unwrap(), words);
        }
        assert_eq!(split_for_windows("a \"b"), None);
    }

    #[test]
    fn words_are_quoted_for_cmd() {
        for (word, typed) in [
            (r".\a.exe", r".\a.exe"),
            ("", r#""""#),
            ("a&b", r#""a&b""#),
            (r"C:\My Tools\", r#""C:\My Tools\\""#),
            (r#"a\"b"#, r#""a\\""b""#),
            ("a%PATH%b", r#""a"^%"PATH"^%"b""#),
        ] {
            assert_eq!(quote_for_windows(word), typed);
        }
    }
}
