//! The one module that a patch adds. It gets only the functions that the game calls.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batchlab_assets::Files;
use batchlab_base::literal::quote;
use batchlab_patch::Script;

const SOURCE: &str = include_str!("../../scripts/fixes/batching.lua");
const NAME: &str = "batching";
const SHEETS: &str = "local SHEETS = {";
/// Pairs of a helper function and another that it calls.
const NEEDS: [(&str, &str); 6] = [
    ("sprite", "frame"),
    ("addFrame", "frame"),
    ("layer", "pack"),
    ("shapes", "pack"),
    ("bar", "pack"),
    ("additive", "pack"),
];

pub struct Helper {
    /// The name of the module, and of the variable that holds it.
    pub name: String,
    pub path: PathBuf,
    /// What an earlier patch wrote there.
    pub old: Option<Arc<[u8]>>,
}

impl Helper {
    /// The module goes beside the entry script. It gets a numbered name if the game has its own file of that name.
    pub fn beside(entry: &Path, files: &Files) -> Self {
        let named = |number| {
            let name = if number == 1 { NAME.into() } else { format!("{NAME}{number}") };
            let path = entry.with_file_name(format!("{name}.lua"));
            Self { old: files.peek(&path).ok().map(Arc::from), name, path }
        };
        let heading = SOURCE.lines().next().unwrap_or_default().trim_end_matches('.');
        let is_ours =
            |helper: &Self| helper.old.as_ref().is_none_or(|old| String::from_utf8_lossy(old).contains(heading));
        (1u32..).map(named).find(is_ours).expect("some name is free")
    }

    /// The start of a call, such as `batching.pack(`.
    pub fn call(&self, function: &str) -> String {
        format!("{}.{function}(", self.name)
    }

    /// The helper's functions that a text calls.
    pub fn calls_in<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let starts: Vec<_> =
            text.match_indices(&format!("{}.", self.name)).map(|(at, found)| at + found.len()).collect();
        let called = |at: usize| text[at..].split(|letter: char| !letter.is_alphanumeric()).next();
        starts.into_iter().filter_map(called).filter(|name| SOURCE.contains(&format!("function {NAME}.{name}(")))
    }

    /// The sheets of earlier patches.
    pub fn old_sheets(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(self.old.as_deref().unwrap_or_default());
        let list = text.lines().find(|line| line.starts_with(SHEETS)).and_then(|line| Script::parse(line.into()).ok());
        list.into_iter().flat_map(|list| list.strings).map(|(name, _)| name).collect()
    }

    pub fn text(
        &self,
        mut functions: BTreeSet<&str>,
        new_sheets: impl Iterator<Item = String>,
        ending: &str,
    ) -> Vec<u8> {
        functions.extend(Vec::from_iter(NEEDS.iter().filter(|need| functions.contains(need.0)).map(|need| need.1)));
        let sheets: Vec<_> = self.old_sheets().into_iter().chain(new_sheets).map(|sheet| quote(&sheet)).collect();
        let (mut lines, mut is_needed) = (Vec::<String>::new(), true);
        for line in SOURCE.lines() {
            if let Some(users) = line.strip_prefix("--#region ") {
                is_needed = users.split(' ').any(|user| functions.contains(user));
            } else if line == "--#endregion" {
                is_needed = true;
            } else if is_needed && line.starts_with(SHEETS) {
                lines.push(format!("{SHEETS} {} }}", sheets.join(", ")));
            } else if is_needed
                && !line.starts_with("---@")
                && !(line.is_empty() && lines.last().is_some_and(String::is_empty))
            {
                lines.push(line.replace(" --[[@as any]]", "").replace(" ---@type any[]", ""));
            }
        }
        (lines.join(ending) + ending).into_bytes()
    }
}
