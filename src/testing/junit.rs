//! The XML that CI services read.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Broken, Case, Outcome, TestFile};

type Xml = Writer<Vec<u8>>;

/// A suite for each file. One that could not be read has a single case, which is an error.
pub fn junit(results: &[(Case, Outcome)], broken: &[Broken]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    write_suite(&mut xml, "testsuites", "batchlab", results, broken.len(), |xml| {
        for results in results.chunk_by(|a, b| a.0.file.path == b.0.file.path) {
            write_suite(xml, "testsuite", &results[0].0.file.name, results, 0, |xml| {
                results
                    .iter()
                    .try_for_each(|(case, outcome)| write_case(xml, &case.file, &case.name, "failure", outcome))
            })?;
        }
        broken.iter().try_for_each(|(file, error)| {
            let outcome = Outcome { failure: Some(error.clone()), ..Outcome::default() };
            write_suite(xml, "testsuite", &file.name, &[], 1, |xml| {
                write_case(xml, file, "the file", "error", &outcome)
            })
        })
    })?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

fn write_suite(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    results: &[(Case, Outcome)],
    errors: usize,
    inside: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let outcomes = || results.iter().map(|(_, outcome)| outcome);
    let attributes = [
        ("name", legal(name)),
        ("tests", (results.len() + errors).to_string()),
        ("failures", outcomes().filter(|outcome| outcome.failure.is_some()).count().to_string()),
        ("errors", errors.to_string()),
        ("time", format!("{:.3}", outcomes().fold(0.0, |sum, outcome| sum + outcome.time.as_secs_f64()))),
    ];
    let attributes = attributes.iter().map(|(key, value)| (*key, value.as_str()));
    xml.create_element(tag).with_attributes(attributes).write_inner_content(inside).map(drop)
}

fn write_case(xml: &mut Xml, file: &TestFile, name: &str, fault: &str, outcome: &Outcome) -> io::Result<()> {
    let (file, name, time) = (legal(&file.name), legal(name), format!("{:.3}", outcome.time.as_secs_f64()));
    let attributes = [("name", &*name), ("classname", &file), ("file", &file), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let Some(error) = &outcome.failure else { return element.write_empty().map(drop) };
    let inside = |xml: &mut Xml| {
        let message = legal(error.message.lines().next().unwrap_or_default());
        let failure = xml.create_element(fault).with_attribute(("message", &*message));
        failure.write_text_content(BytesText::new(&legal(&error.to_string())))?;
        if !outcome.output.is_empty() {
            xml.create_element("system-out").write_text_content(BytesText::new(&legal(&outcome.output.join("\n"))))?;
        }
        Ok(())
    };
    element.write_inner_content(inside).map(drop)
}

/// Spells out the characters that XML 1.0 cannot hold, even escaped.
fn legal(text: &str) -> String {
    let mut legal = String::new();
    for letter in text.chars() {
        match letter {
            '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'.. => legal.push(letter),
            _ => legal.extend(letter.escape_unicode()),
        }
    }
    legal
}
