//! An audit as a regression script, with today's counts as its budgets.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use batchlab_assets::save::Kind;
use batchlab_base::literal::quote;
use batchlab_batch::Options;
use batchlab_report::Report;
use batchlab_report::audit::Audit;
use batchlab_session::{Config, Replay};

/// The audit's paths must be relative to the script's folder. `from_here` converts any other path.
pub fn script(audit: &Audit, replays: &[Replay], config: &Config, from_here: impl Fn(&Path) -> String) -> String {
    let (mut text, shared) = (format!("{}\n", Kind::AUDIT_MARK), shared_options(config, from_here));
    let mut add = |name: &str, scene: &str, own: Vec<String>, report: &Report, calls: Vec<String>| {
        let options = [own, shared.clone(), missing_art(report).into_iter().collect()].concat();
        let options = if options.is_empty() { String::new() } else { format!(", {{ {} }}", options.join(", ")) };
        _ = writeln!(text, "\nlab.test({}, function(t)\n    t:load({}{options})", quote(name), quote(scene));
        calls.iter().for_each(|call| _ = writeln!(text, "    t:{call}"));
        _ = writeln!(text, "    t:expectBudget({})\nend)", report.draw_calls);
    };
    for (screen, replay) in audit.screens.iter().zip(replays) {
        let file = screen.route.replay.iter().map(|file| format!("replay = {}", quote(file)));
        let options = file.chain(replay.keep_going.then(|| "keepGoing = true".into())).collect();
        let steps = Some(screen.route.frame - replay.inputs.last_frame()).filter(|&steps| steps > 0);
        // After a change to the game, the replay may end on a cheaper screen.
        let shown = screen.landmarks.iter().map(|landmark| format!("expectShown({})", quote(landmark)));
        let calls = steps.map(|steps| format!("step({steps})")).into_iter().chain(shown).collect();
        add(&screen.name, &audit.game, options, &screen.report, calls);
    }
    for layout in audit.layouts.iter().filter(|layout| layout.peak > 0) {
        let file = format!("{}/{}", audit.game, layout.file);
        layout.report.iter().for_each(|report| add(&layout.file, &file, Vec::new(), report, Vec::new()));
    }
    text
}

/// The flags of the audit, as options of `t:load`.
fn shared_options(config: &Config, from_here: impl Fn(&Path) -> String) -> Vec<String> {
    let folders = |key, paths: &[PathBuf]| list(key, paths.iter().map(|path| from_here(path)));
    let (Options { renderer, palette_size, .. }, usual) = (config.options, Options::default());
    let options = [
        config.setup.engine.map(|engine| format!("engine = \"{engine}\"")),
        config.setup.size.map(|size| format!("size = {{ {}, {} }}", size.x, size.y)),
        (renderer != usual.renderer).then(|| format!("renderer = \"{renderer}\"")),
        (palette_size != usual.palette_size).then(|| format!("paletteSize = {palette_size}")),
        folders("assets", &config.assets),
        folders("stubs", &config.stubs),
        config.placeholders.then(|| "placeholders = true".into()),
    ];
    options.into_iter().flatten().chain(config.start_options()).collect()
}

/// What is missing today is allowed by name, so a file that goes missing later still fails the test.
fn missing_art(report: &Report) -> Option<String> {
    let missing = report.missing_files.iter().filter(|file| !file.is_data && !file.name.is_empty());
    list("allowMissing", missing.map(|file| file.name.clone()))
}

fn list(key: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.map(|item| quote(&item)).collect();
    (!items.is_empty()).then(|| format!("{key} = {{ {} }}", items.join(", ")))
}
