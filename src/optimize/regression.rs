//! The regression script that checks the conditions under which a patch holds.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use batchlab_base::error::Result;
use batchlab_base::literal::quote;
use batchlab_base::path::relative_path;
use batchlab_lang::Lang;
use batchlab_patch::{Change, Patch};
use batchlab_report::advice::Kind;
use batchlab_session::{Config, Replay};

use crate::game::Game;
use crate::search::Search;

const HEADING: &str =
    "-- Checks what the draw-call patch counts on. Copy a test for each play-through that you record.\n";

/// Where the patched game is.
pub struct Location<'a> {
    pub root: &'a Path,
    pub scene: &'a Path,
    pub assets: &'a [PathBuf],
}

/// A test for each fix that has a condition, on the play in which it saves most, and the replays of those plays.
pub fn files(search: &Search, at: &Location) -> Result<Vec<Change>> {
    let (game, stem) = (&search.game, free_stem(&search.game));
    let folder = at.root.join(&stem).parent().unwrap_or(at.root).to_owned();
    let name_of = |path: &Path| quote(&relative_path(&folder, path));
    let (mut text, mut files) = (String::new(), BTreeMap::new());
    for (fix, saving) in search.fixes.iter().zip(&search.savings) {
        let (Some(condition), Some(place)) = (&fix.remedy.condition, &fix.place) else { continue };
        let (config, last) = (&search.plays[saving.play].config, search.after.0[saving.play].last);
        let played = search.plays[saving.play].run_to(&Patch::default(), last)?;
        let from_script = |path: &Path| relative_path(&folder, &std::path::absolute(path).unwrap_or_default());
        let mut options = Config { assets: at.assets.to_vec(), ..config.clone() }
            .load_options(played.world.log.missing_files(), from_script);
        options.extend(config.keep_going.then(|| "keepGoing = true".into()));
        if !config.inputs.0.is_empty() {
            let name = format!("{stem}-{}.json", saving.play + 1);
            options.push(format!("replay = {}", name_of(&at.root.join(&name))));
            files.insert(name, Replay { inputs: config.inputs.clone(), ..Replay::default() }.to_json()?);
        }
        let script = |path: &PathBuf| {
            if *path == game.entry && !game.is_folder {
                at.scene.file_name().unwrap_or_default().display().to_string()
            } else {
                game.name_of(path)
            }
        };
        let scripts = BTreeSet::from_iter(
            fix.edits.iter().filter(|_| fix.remedy.kind == Kind::Order).map(|(path, _)| quote(&script(path))),
        );
        let options = if options.is_empty() { String::new() } else { format!(", {{ {} }}", options.join(", ")) };
        _ = writeln!(
            text,
            "\nlab.test({}, function(t)",
            quote(&format!("{}: {}", game.describe(place), Lang::En.scope(|| condition.text.text())))
        );
        _ = writeln!(text, "    t:load({}{options})", name_of(at.scene));
        _ = writeln!(text, "    t:step({})", last.saturating_sub(config.inputs.last_frame()).max(1));
        _ = writeln!(text, "    t:{}({})\nend)", condition.expectation, Vec::from_iter(scripts).join(", "));
    }
    files.extend((!text.is_empty()).then(|| (format!("{stem}_test.lua"), format!("{HEADING}{text}"))));
    let new = |(name, text): (String, String)| Change {
        path: game.root.join(&name),
        name,
        old: None,
        new: text.into_bytes().into(),
    };
    Ok(files.into_iter().map(new).collect())
}

/// The stem of the test's files, relative to the scene's folder. It avoids the name of an earlier patch's test.
fn free_stem(game: &Game) -> String {
    let scene = game.entry.file_stem().unwrap_or_default().display();
    let start =
        if game.is_folder { format!("tests/{}", game.helper.name) } else { format!("{scene}_{}", game.helper.name) };
    let mut stems = (1u32..).map(|number| if number == 1 { start.clone() } else { format!("{start}_{number}") });
    stems.find(|stem| !game.root.join(format!("{stem}_test.lua")).exists()).expect("some name is free")
}
