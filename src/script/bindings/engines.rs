//! What `scripts/engines` needs of the profiles.

use crate::prelude::*;
use crate::raw::Call;

pub(super) fn bind(api: &mut Api, host: &'static Class) {
    bind!(api, host, plain |call| {
        engineLibraries() => {
            let mut names = Vec::from_iter(call.world.profiles().flat_map(|profile| profile.libraries).copied());
            let mut seen = Vec::new();
            names.retain(|name| !seen.contains(name) && { seen.push(*name); true });
            names
        };
        // Those that the game's own engine lacks, and those that the engine whose rules hold does.
        removedNames() => (
            Vec::from_iter(call.world.home_engine.into_iter().flat_map(|engine| engine.profile().absent_names())),
            Vec::from_iter(call.world.engine.profile().removed_names()),
        );
        homeEngine() => call.world.home_engine.map(|engine| engine.profile().version);
        isRemoved(name: Text) => call.world.engine.profile().replacement_of(&name).is_some();
        noteRemoved(name: String) => note_removed(call, name);
    });
}

/// A ported game gets the new engine's framework, so calls that the old framework makes while loading are ignored.
fn note_removed(call: &mut Call, name: String) {
    if call.world.engine.profile().replacement_of(&name).is_some()
        && !call.is_loading_framework()
        && let Some(line) = call.trace().into_iter().find(|line| !line.file.is_framework())
    {
        call.world.log.removed_calls.insert((line.file.name.clone(), line.number, name));
    }
}
