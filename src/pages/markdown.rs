//! Markdown as GitHub reads it, short enough for a comment.

use std::fmt::Write;

use batchlab_assets::save::Kind;
use batchlab_lang::{colon, full_stop, sentences, tr};
use batchlab_report::terminal::{graph, plain};
use batchlab_report::{FindingReport, Report, bytes, columns, nodes, pad, percent, texture_label};
use batchlab_snapshot::Span;

/// GitHub takes 65,536 characters. This leaves room for a few lines of the user's own.
const MOST_BYTES: usize = 60_000;
const MOST_ROWS: usize = 15;
const MOST_LETTERS: usize = 120;

/// Escapes a user's text as inline code, so that GitHub finds no markup, mention or link in it. It is safe in a table.
pub fn text(text: &str) -> String {
    let text = plain(text.trim(), MOST_LETTERS);
    match text.contains(['`', '|', '<']) {
        _ if text.is_empty() => text,
        false => format!("`{text}`"),
        // Renderers disagree on a `|` in a code span, but not on entities.
        true => {
            let escaped = |it: char| if it.is_ascii_punctuation() { format!("&#{};", it as u32) } else { it.into() };
            format!("<code>{}</code>", text.chars().map(escaped).collect::<String>())
        }
    }
}

/// Lines of a user's text, behind a fence that none of them can close.
pub fn code_block(language: &str, code: &str) -> String {
    let ticks = code.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(ticks.max(2) + 1);
    let lines: String = code.lines().map(|line| plain(line, 4 * MOST_LETTERS) + "\n").collect();
    format!("{fence}{language}\n{lines}{fence}\n")
}

/// Add blocks from the most important down. A block that does not fit is left out whole. Nothing is escaped here.
pub struct Document {
    text: String,
    is_cut: bool,
}

impl Document {
    pub fn new(heading: &str) -> Self {
        Self { text: format!("{}\n### {heading}\n", Kind::REPORT_MARK), is_cut: false }
    }

    pub fn block(&mut self, block: &str) {
        if self.text.len() + block.len() > MOST_BYTES {
            self.is_cut = true;
        } else if !block.is_empty() {
            _ = writeln!(self.text, "\n{}", block.trim_end());
        }
    }

    /// What failed, such as a budget.
    pub fn alerts(&mut self, alerts: &[String]) {
        alerts.iter().for_each(|alert| self.block(&format!("> **{}:** {}", tr!("failed"), text(alert))));
    }

    /// Nothing if the body is empty.
    pub fn section(&mut self, title: &str, body: &str) {
        if !body.is_empty() {
            self.block(&format!("#### {title}\n\n{body}"));
        }
    }

    /// A section that starts out closed.
    pub fn folded(&mut self, title: &str, body: &str) {
        if !body.is_empty() {
            self.block(&format!("<details><summary>{title}</summary>\n\n{body}\n</details>"));
        }
    }

    pub fn finish(self) -> String {
        if self.is_cut { format!("{}\n{}\n", self.text, tr!("left-out")) } else { self.text }
    }
}

/// A table of the first rows, or nothing if there are none. `headings` are separated by `|`. One that ends in `:` is
/// right-aligned.
pub fn table<T, const N: usize>(headings: &str, items: &[T], row: impl Fn(&T) -> [String; N]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let mut headings = headings.split('|').map(str::trim);
    let headings: [&str; N] = std::array::from_fn(|_| headings.next().unwrap_or_default());
    let rules = headings.map(|heading| if heading.ends_with(':') { "---:" } else { "---" }.to_owned());
    let head = [headings.map(|heading| heading.trim_end_matches(':').to_owned()), rules];
    let rows = head.into_iter().chain(items.iter().take(MOST_ROWS).map(row));
    rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect::<String>() + &more(items.len())
}

pub fn list<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    items.iter().take(MOST_ROWS).map(|it| format!("- {}\n", item(it))).collect::<String>() + &more(items.len())
}

fn more(items: usize) -> String {
    if items > MOST_ROWS { format!("\n… {}\n", batchlab_report::more(items - MOST_ROWS)) } else { String::new() }
}

/// The graphs of some spans on one scale, each after its name. One frame gives nothing.
pub fn graphs(spans: &[(&str, &Span)]) -> String {
    let top = spans.iter().map(|(_, span)| span.peak).max().unwrap_or_default();
    let width = spans.iter().map(|(name, _)| columns(name)).max().unwrap_or_default();
    let line = |(name, span): &(&str, &Span)| {
        format!("{} {} {}\n", pad(name, width), graph(span, top), tr!("peak-of", peak = span.peak))
    };
    let lines: String = spans.iter().filter(|(_, span)| span.first < span.last).map(line).collect();
    if lines.is_empty() { lines } else { code_block("text", &lines) }
}

pub fn causes(report: &Report) -> String {
    table(tr!("table-causes"), &report.causes, |cause| {
        let why = [words(&cause.title), text(&cause.example)].join(colon());
        [cause.cost.to_string(), why, text(&cause.source), text(&cause.code)]
    })
}

pub fn findings(report: &Report) -> String {
    list(&report.findings, finding)
}

pub fn finding(finding: &FindingReport) -> String {
    let nodes = if finding.nodes > 1 { format!(" ({})", nodes(finding.nodes)) } else { String::new() };
    let (rule, fix) = (words(&finding.rule), words(&finding.fix));
    let words = sentences([full_stop(text(&finding.message)), fix]);
    format!("**{rule}** {}{nodes}{}{words}", text(&finding.source), colon())
}

pub fn textures(report: &Report) -> String {
    table(tr!("table-textures"), &report.textures, |texture| {
        let (size, format) = (format!("{}×{}", texture.width, texture.height), words(&texture.format));
        [
            text(&texture_label(&texture.name)),
            size,
            format,
            bytes(texture.bytes),
            percent(texture.used),
            text(&texture.source),
        ]
    })
}

pub fn overdraw(report: &Report) -> String {
    table(tr!("table-overdraw"), &report.overdraw_causes, |cause| {
        [format!("{:.2}", cause.overdraw), cause.nodes.to_string(), text(&cause.largest), text(&cause.source)]
    })
}

/// Prose that may quote a user's text. Each word that could be markup, a mention or a link becomes code.
pub fn words(words: &str) -> String {
    let is_safe = |word: &str| {
        let is_link = word.contains("://") || word.to_lowercase().contains("www.");
        !is_link && word.chars().all(|it| !it.is_ascii_punctuation() || ".,;:'\"()+-/%=?!".contains(it))
    };
    let words = plain(words, 3 * MOST_LETTERS);
    Vec::from_iter(words.split(' ').map(|word| if is_safe(word) { word.into() } else { text(word) })).join(" ")
}
