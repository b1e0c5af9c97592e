//! Plain Lua in batchlab beside the `luajit` on the path: `cargo bench --bench lua [NAME]`. It fails if a workload of
//! `benches/lua/` prints anything else, or takes over 1.5 times the processor time. Starting up is not counted.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

const MOST: f64 = 1.5;
const RUNS: usize = 5;

/// The processor time of the child processes that have ended.
#[cfg(unix)]
fn children_seconds() -> f64 {
    // SAFETY: zeroes are valid in the structure, which the call fills.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
}

#[cfg(not(unix))]
fn children_seconds() -> f64 {
    panic!("this benchmark needs Unix")
}

fn run(command: &mut Command) -> (f64, String) {
    let before = children_seconds();
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (children_seconds() - before, String::from_utf8(output.stdout).unwrap())
}

/// The least seconds that LuaJIT and batchlab take, in turns, and whether they print the same.
fn measure(folder: &Path, code: &str) -> ([f64; 2], bool) {
    fs::write(folder.join("work.lua"), code).unwrap();
    let scene = "loadfile('work.lua')(cc.FileUtils:getInstance():getWritablePath()) return cc.Scene:create()";
    fs::write(folder.join("scene.lua"), scene).unwrap();
    let (mut luajit, mut batchlab) = (Command::new("luajit"), Command::new(env!("CARGO_BIN_EXE_batchlab")));
    luajit.current_dir(folder).args(["work.lua", "./"]);
    batchlab.current_dir(folder).args(["explain", "scene.lua", "--json", "--time-limit", "60"]);

    let (mut least, mut is_same) = ([f64::MAX; 2], true);
    for _ in 0..RUNS {
        let ((theirs, printed), (ours, report)) = (run(&mut luajit), run(&mut batchlab));
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        is_same &= report["output"] == serde_json::json!(printed.lines().collect::<Vec<_>>());
        least = [least[0].min(theirs), least[1].min(ours)];
    }
    (least, is_same)
}

fn main() -> ExitCode {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let workloads = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/lua")).unwrap();
    let mut workloads: Vec<_> = workloads.map(|entry| entry.unwrap().path()).collect();
    workloads.retain(|path| path.file_stem().unwrap().to_string_lossy().contains(&filter));
    workloads.sort();
    assert!(!workloads.is_empty(), "no workload is called {filter}");

    let folder = tempfile::tempdir().unwrap();
    let (start, mut passed) = (measure(folder.path(), "").0, true);
    println!("| workload | LuaJIT, ms | batchlab, ms | ratio | output |\n| --- | --- | --- | --- | --- |");
    for path in workloads {
        let (seconds, is_same) = measure(folder.path(), &fs::read_to_string(&path).unwrap());
        let [theirs, ours] = [0, 1].map(|side| (seconds[side] - start[side]) * 1e3);
        let (name, output) = (path.file_stem().unwrap().display(), if is_same { "same" } else { "DIFFERS" });
        println!("| {name} | {theirs:.0} | {ours:.0} | {:.2} | {output} |", ours / theirs);
        passed &= is_same && ours <= theirs * MOST;
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
