//! How long a scene past each limit takes to be refused, as a whole process: `cargo bench --bench limits`.

#[path = "../tests/suite/limits/cases.rs"]
mod cases;

use std::time::Instant;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    cases::furnish(folder.path());
    println!("| limit | ms |\n| --- | --- |");
    for &(limit, code, message) in cases::CASES {
        let time = |_| {
            let start = Instant::now();
            let error = String::from_utf8(cases::explain(folder.path(), code).stderr).unwrap();
            assert!(error.contains(message), "{limit}: {error}");
            start.elapsed()
        };
        println!("| {limit} | {} |", (0..3).map(time).min().unwrap().as_millis());
    }
}
