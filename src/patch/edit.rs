//! Edits of a script's bytes. All else stays as it was: encoding, line endings, indentation and comments.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use batchlab_base::literal::quote;

use crate::parse::BOM;
use crate::script::Script;

/// Offsets are those of the script as it was read. Equal edits are made once.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Replace {
        start: usize,
        end: usize,
        text: String,
    },
    /// If two wrap the same range, the one whose `before` sorts first goes outside.
    Wrap {
        start: usize,
        end: usize,
        before: String,
        after: String,
    },
    /// Inserts lines before the statement that starts at `at`.
    Before {
        at: usize,
        text: String,
    },
    /// Inserts a statement after the one that ends at `at`, indented like the line at `like`.
    After {
        at: usize,
        like: usize,
        text: String,
    },
}

impl Edit {
    pub fn replace(range: &Range<usize>, text: impl Into<String>) -> Self {
        Self::Replace { start: range.start, end: range.end, text: text.into() }
    }

    pub fn wrap(range: &Range<usize>, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self::Wrap { start: range.start, end: range.end, before: before.into(), after: after.into() }
    }

    /// The text that it inserts. For a wrap, that is `before`.
    pub fn text(&self) -> &str {
        match self {
            Self::Replace { text, .. } | Self::Before { text, .. } | Self::After { text, .. } => text,
            Self::Wrap { before, .. } => before,
        }
    }
}

/// The order of several edits at the same offset.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Close(Reverse<(usize, usize)>),
    After,
    Before,
    Open(Reverse<usize>, usize),
    Replace,
}

/// Replacements must not overlap.
pub fn apply<'a>(script: &Script, edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let (bytes, ending) = (&script.bytes[..], script.line_ending());
    let mut splices = Vec::new();
    for (number, edit) in BTreeSet::from_iter(edits).into_iter().enumerate() {
        match *edit {
            Edit::Replace { start, end, ref text } => splices.push((start, Rank::Replace, end, text.clone())),
            Edit::Wrap { start, end, ref before, ref after } => {
                splices.push((start, Rank::Open(Reverse(end), number), start, before.clone()));
                splices.push((end, Rank::Close(Reverse((start, number))), end, after.clone()));
            }
            Edit::Before { at, ref text } => {
                let next_line = format!("{ending}{}", script.indent_at(at));
                splices.push((at, Rank::Before, at, format!("{text}\n").replace('\n', &next_line)));
            }
            Edit::After { at, like, ref text } => {
                let end = bytes[at..].iter().position(is_line_end).map_or(bytes.len(), |length| at + length);
                let rest = script.text(&(at..end));
                let rest = rest.trim_start_matches([' ', '\t', ';']);
                splices.push(match rest.is_empty() || rest.starts_with("--") && !rest.starts_with("--[") {
                    true => (end, Rank::After, end, format!("{ending}{}{text}", script.indent_at(like))),
                    false => (at, Rank::After, at, format!(" {}", text.split(" --").next().unwrap_or(text))),
                });
            }
        }
    }
    splices.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
    let (mut edited, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for (start, _, end, text) in splices {
        edited.extend(bytes.get(copied..start).unwrap_or_default());
        edited.extend(text.bytes());
        copied = copied.max(end);
    }
    edited.extend(&bytes[copied..]);
    edited
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl Script {
    /// The line ending of the script's first line.
    pub fn line_ending(&self) -> &'static str {
        match self.bytes.iter().position(is_line_end).map(|at| &self.bytes[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    /// Makes a string literal, with the quotes that the script uses most.
    pub fn quote(&self, text: &str) -> String {
        let single = self.strings.iter().filter(|(_, at)| self.bytes[*at] == b'\'').count();
        let is_single = single * 2 > self.strings.len() && !text.contains(['"', '\'']);
        if is_single { quote(text).replace('"', "'") } else { quote(text) }
    }

    /// Loads a module into a local variable: after the `require`s that the script starts with, or else before its first
    /// statement.
    pub fn require(&self, module: &str) -> Edit {
        let is_require = |statement: &&Range<usize>| {
            let mut calls = self.calls.iter().filter(|call| statement.contains(&call.range.start));
            calls.next().is_some_and(|call| matches!(&*call.callee, "require" | "import")) && calls.next().is_none()
        };
        let first = self.calls.iter().find(|call| call.callee == "require");
        let text = match first.is_none_or(|call| call.has_brackets) {
            true => format!("local {module} = require({})", self.quote(module)),
            false => format!("local {module} = require {}", self.quote(module)),
        };
        match self.statements.iter().take_while(is_require).last() {
            Some(last) => Edit::After { at: last.end, like: last.start, text },
            None => Edit::Before { at: self.statements.first().map_or(0, |first| first.start), text },
        }
    }

    /// The spaces and tabs that start the line at an offset.
    fn indent_at(&self, offset: usize) -> String {
        let first = if self.bytes.starts_with(BOM) { BOM.len() } else { 0 };
        let start = self.bytes[..offset].iter().rposition(is_line_end).map_or(first, |end| end + 1);
        let indent = self.bytes[start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
        indent.map(|&byte| char::from(byte)).collect()
    }
}
