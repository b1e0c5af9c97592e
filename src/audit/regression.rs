//! An audit as a regression script, with today's counts as its budgets.

use std::fmt::Write;
use std::path::Path;

use batchlab_assets::save::Kind;
use batchlab_base::literal::quote;
use batchlab_report::Report;
use batchlab_report::audit::Audit;
use batchlab_session::{Config, Replay};

/// The audit's paths must be relative to the script's folder. `from_here` converts any other path.
pub fn script(audit: &Audit, replays: &[Replay], config: &Config, from_here: impl Fn(&Path) -> String) -> String {
    let mut text = format!("{}\n", Kind::AUDIT_MARK);
    let mut add = |name: &str, scene: &str, own: Vec<String>, report: &Report, calls: Vec<String>| {
        let options = [own, config.load_options(&report.missing_files, &from_here)].concat();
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
