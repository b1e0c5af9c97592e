//! Notes for the errors of a script that was written for another Lua, or for another engine.

use batchlab_base::error::Error;
use batchlab_scene::World;

/// What Lua 5.3 and 5.4 have and LuaJIT lacks, each with what does the same in both.
const LATER_SYNTAX: [(&str, &str); 3] =
    [("<const>", "a plain local"), ("<close>", "a call that closes it"), ("//", "math.floor(a / b)")];

/// For an error that a file gave as it was compiled.
pub fn with_later_syntax(error: Error) -> Error {
    let line = error.trace.first().map(|line| line.text().split("--").next().unwrap_or_default()).unwrap_or_default();
    // Every other piece is inside quotes.
    let code = line.split(['"', '\'']).step_by(2).collect::<String>();
    match LATER_SYNTAX.iter().find(|(syntax, _)| code.contains(syntax)) {
        Some((syntax, instead)) => error.with_note(format_args!(
            "`{syntax}` is Lua 5.4 syntax that LuaJIT lacks, and batchlab runs LuaJIT; use {instead}"
        )),
        None => error,
    }
}

/// In a game that was written for it, what an engine no longer has is `nil`.
pub fn with_removed_name(error: Error, world: &World) -> Error {
    let Some(profile) = world.home_engine.map(|engine| engine.profile()) else { return error };
    let word = error.message.strip_suffix("' (a nil value)").and_then(|start| start.rsplit('\'').next());
    let is_named = |name: &&str| name.rsplit(['.', ':']).next() == word || name.strip_suffix(".*") == word;
    let Some(name) = profile.removed_names().find(|name| word.is_some() && is_named(name)) else { return error };
    match profile.replacement_of(name).unwrap_or_default().as_str() {
        "" => error.with_note(format_args!("{} has no {name}", profile.title)),
        replacement => error.with_note(format_args!("{} has no {name}; use {replacement}", profile.title)),
    }
}
