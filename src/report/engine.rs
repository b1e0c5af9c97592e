//! What a report says about its engine: why it was chosen, and which calls it no longer has.

use batchlab_lang::{list, tr};
use batchlab_profile::{Change, Engine, Release};
use batchlab_snapshot::Snapshot;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct RemovedCall {
    pub name: String,
    pub source: String,
    /// Lua, or empty if the engine has nothing in its place.
    pub replacement: String,
}

impl RemovedCall {
    pub fn text(&self) -> String {
        tr!("removed-call", source = self.source, name = self.name, advice = self.advice())
    }

    pub fn advice(&self) -> String {
        match self.replacement.as_str() {
            "" => tr!("no-replacement").into(),
            replacement => tr!("replacement", replacement),
        }
    }
}

/// By file and line.
pub(crate) fn removed_calls(snapshot: &Snapshot) -> Vec<RemovedCall> {
    let call = |(file, line, name): &(String, u32, String)| RemovedCall {
        replacement: snapshot.engine.profile().replacement_of(name).unwrap_or_default(),
        source: format!("{file}:{line}"),
        name: name.clone(),
    };
    snapshot.log.removed_calls.iter().map(call).collect()
}

/// The engine that a report names, as people write it.
pub fn engine_title(version: &str) -> &str {
    version.parse::<Engine>().map_or(version, |engine| engine.profile().title)
}

/// Empty if batchlab has the rules of exactly the release that was asked for, and the game's files name no other.
pub(crate) fn engine_notes(snapshot: &Snapshot) -> Vec<String> {
    let (log, rules) = (&snapshot.log, snapshot.engine.profile().title);
    let mut notes =
        Vec::from_iter(log.found_release.map(|(release, file)| match release.nearest() == snapshot.engine {
            true => tr!("engine-found", rules, file, release = release.title()),
            false => tr!("engine-overridden", rules, file, release = release.title()),
        }));
    let release = log.asked_release.or(log.found_release.map(|found| found.0));
    if let Some(release @ Release::Between(_)) = release.filter(|release| release.nearest() == snapshot.engine) {
        notes.push(tr!("engine-nearest", rules, release = release.title()));
        let lacks = Vec::from_iter(release.lacks().map(|(since, change)| tr!("since", change = words(change), since)));
        notes.extend((!lacks.is_empty()).then(|| tr!("engine-lacks", release, changes = list(lacks))));
    }
    notes
}

fn words(change: Change) -> &'static str {
    match change {
        Change::BitmapLabelsBatch => tr!("change-bitmap-labels"),
        Change::SheetsChooseFormat => tr!("change-sheet-format"),
        Change::Etc1Alpha => tr!("change-etc1-alpha"),
        Change::CustomUniformsBatch => tr!("change-custom-uniforms"),
        Change::StableTies => tr!("change-stable-ties"),
        Change::BeforeDrawEvent => tr!("change-before-draw"),
    }
}
