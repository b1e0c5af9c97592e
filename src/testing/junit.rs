//! The XML that CI services read.

use batchlab_base::error::{Error, Result};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{Broken, Case, Outcome, TestFile};

/// A suite for each file. One that could not be read has a single case, which is an error.
pub fn junit(results: &[(Case, Outcome)], broken: &[Broken]) -> Result<String> {
    let mut report = Report::new("batchlab");
    report.set_time(results.iter().map(|(_, outcome)| outcome.time).sum());
    for results in results.chunk_by(|a, b| a.0.file.path == b.0.file.path) {
        let cases = results.iter().map(|(it, outcome)| case(&it.file, &it.name, NonSuccessKind::Failure, outcome));
        report.add_test_suite(suite(&results[0].0.file, cases.collect()));
    }
    for (file, error) in broken {
        let outcome = Outcome { failure: Some(error.clone()), ..Outcome::default() };
        report.add_test_suite(suite(file, vec![case(file, "the file", NonSuccessKind::Error, &outcome)]));
    }
    report.to_string().map_err(Error::new)
}

fn suite(file: &TestFile, cases: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(legal(&file.name));
    suite.set_time(cases.iter().filter_map(|case| case.time).sum()).add_test_cases(cases);
    suite
}

fn case(file: &TestFile, name: &str, fault: NonSuccessKind, outcome: &Outcome) -> TestCase {
    let mut case = TestCase::new(legal(name), TestCaseStatus::success());
    case.set_classname(legal(&file.name)).set_time(outcome.time);
    case.extra.insert("file".into(), legal(&file.name).into());
    if let Some(error) = &outcome.failure {
        case.status = TestCaseStatus::non_success(fault);
        case.status.set_message(legal(error.message.lines().next().unwrap_or_default()));
        case.status.set_description(legal(&error.to_string()));
        case.system_out = (!outcome.output.is_empty()).then(|| legal(&outcome.output.join("\n")).into());
    }
    case
}

/// Spells out the characters that XML 1.0 cannot hold. quick-junit would drop some of them, and keep others.
fn legal(text: &str) -> String {
    let spell = |letter: char| match letter {
        // quick-junit drops tabs with the escape codes.
        '\t' => " ".into(),
        '\n' | ' '..='\u{fffd}' | '\u{10000}'.. => letter.to_string(),
        _ => letter.escape_unicode().to_string(),
    };
    text.chars().map(spell).collect()
}
