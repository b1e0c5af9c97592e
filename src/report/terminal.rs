//! Reports and errors as text. Styles are written as escape codes, which `anstream` drops where they are not wanted.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use batchlab_base::error::Error;
use batchlab_lang::{colon, full_stop, list, sentences, tr};
use batchlab_snapshot::Span;

use crate::cost::{OverdrawReport, TextureReport};
use crate::model::{CauseReport, DrawReport, FindingReport, Report};
use crate::words::{approximate, bytes, columns, draw_calls, more, pad, percent, texture_label};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const PLACE: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// How much of each list fits on one screen.
const CAUSES: usize = 5;
const DRAWS: usize = 10;
const NOTES: usize = 3;
const TRACE: usize = 8;
const LINE_WIDTH: usize = 110;
const GRAPH_WIDTH: u32 = 72;

/// A user's text, made safe for a terminal: control characters are spelled out, and it is cut to `width`.
pub fn plain(text: &str, width: usize) -> String {
    let mut shown = String::new();
    for (place, letter) in text.chars().enumerate() {
        match letter {
            _ if place == width => return shown + "…",
            '\t' => shown.push(' '),
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// Quotes a script line under its `file:line`.
pub fn quote(f: &mut Formatter, source: &str, code: &str) -> fmt::Result {
    let Some((_, number)) = source.rsplit_once(':') else { return Ok(()) };
    // A place in a Cocos Studio file is a path of names.
    let number = if number.parse::<u32>().is_ok() { number } else { "" };
    writeln!(f, "{PLACE}   --> {}{PLACE:#}", plain(source, usize::MAX))?;
    writeln!(f, "{PLACE}{number:>4} |{PLACE:#} {}", plain(code.trim(), LINE_WIDTH))
}

/// With `all`, nothing is left out to fit the screen.
pub fn explanation(report: &Report, all: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let limit = |usual| if all { usize::MAX } else { usual };
        write_headline(f, report)?;
        report.waiting().iter().try_for_each(|warning| writeln!(f, "{WARNING}{}{WARNING:#}", plain(warning, 600)))?;
        write_list(f, &report.causes, limit(CAUSES), |f, _, cause| write_cause(f, cause))?;
        write_list(f, &report.findings, limit(NOTES), |f, _, finding| write_finding(f, finding))?;
        if !report.draws.is_empty() {
            writeln!(f, "\n{STRONG}{}{STRONG:#}", tr!("draws"))?;
            write_list(f, &report.draws, limit(DRAWS), |f, index, draw| write_draw(f, index, draw, limit(3)))?;
        }
        write_costs(f, report, all)?;
        write_notes(f, report, limit(NOTES))
    })
}

/// A bar graph on one line, scaled to `top`. Each bar is the worst of its frames. A dot marks frames with no count.
pub fn graph(span: &Span, top: u32) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bar = |count: u32| BARS[(u64::from(count) * 8).div_ceil(top.max(1).into()).min(8) as usize];
    span.peaks(GRAPH_WIDTH).into_iter().map(|(_, count)| count.map_or('·', bar)).collect()
}

pub fn error(error: &Error) -> impl Display {
    fmt::from_fn(move |f| {
        let place = error.trace.first().map(|line| format!("{line}: ")).unwrap_or_default();
        let message: Vec<_> = format!("{place}{}", error.message).lines().map(|line| plain(line, 2000)).collect();
        writeln!(f, "{BAD}error{BAD:#}{STRONG}: {}{STRONG:#}", message.join("\n      "))?;
        if let Some(line) = error.trace.first() {
            let number = if line.file.is_layout() { String::new() } else { line.number.to_string() };
            writeln!(f, "{PLACE}{number:>4} |{PLACE:#} {}", plain(line.text().trim(), LINE_WIDTH))?;
        }
        for caller in error.trace.iter().skip(1).take(TRACE) {
            writeln!(f, "{PLACE}     ={PLACE:#} called from {}", plain(&caller.to_string(), usize::MAX))?;
        }
        error.notes.iter().try_for_each(|note| writeln!(f, "{PLACE}     ={PLACE:#} {}", plain(note, 2000)))
    })
}

fn write_headline(f: &mut Formatter, report: &Report) -> fmt::Result {
    let Report { scene, frame, engine, renderer, size: [width, height], .. } = report;
    write!(f, "{STRONG}{}{STRONG:#}", draw_calls(report.draw_calls))?;
    if report.approximate {
        write!(f, "{WARNING}{}{WARNING:#}", approximate(true))?;
    }
    if let Some(calls) = report.engine_draw_calls {
        write!(f, "{STRONG}{}{STRONG:#}", tr!("engine-counted", calls))?;
    }
    let (version, size) = (crate::engine_title(engine).to_owned(), format!("{width}x{height}"));
    writeln!(f, "{FAINT}  {}{FAINT:#}", list([&plain(scene, 60), &tr!("frame", frame), &version, renderer, &size]))?;
    report.tie_range.iter().try_for_each(|range| {
        let range = tr!("tie-range", best = range.best, worst = range.worst);
        writeln!(f, "{WARNING}{range}{WARNING:#}{}{}", colon(), tr!("tie-range.why", engine))
    })
}

fn write_cause(f: &mut Formatter, cause: &CauseReport) -> fmt::Result {
    let (cost, title) = (draw_calls(cause.cost), plain(&cause.title, LINE_WIDTH));
    writeln!(f, "\n{WARNING}{cost}{WARNING:#}{STRONG}{}{title}{STRONG:#}", colon())?;
    quote(f, &cause.source, &cause.code)?;
    write_remedy(f, &full_stop(plain(&cause.example, 80)), &cause.remedy)
}

fn write_finding(f: &mut Formatter, finding: &FindingReport) -> fmt::Result {
    write!(f, "\n{WARNING}{}{WARNING:#}{STRONG}: {}{STRONG:#}", finding.rule, plain(&finding.message, LINE_WIDTH))?;
    if finding.nodes > 1 {
        write!(f, "{FAINT}{}{FAINT:#}", tr!("more-nodes", count = finding.nodes - 1))?;
    }
    writeln!(f)?;
    quote(f, &finding.source, &finding.code)?;
    write_remedy(f, &finding.explanation, &finding.fix)
}

fn write_remedy(f: &mut Formatter, why: &str, remedy: &str) -> fmt::Result {
    writeln!(f, "{PLACE}     ={PLACE:#} {}", sentences([why, &format!("{FAINT}{remedy}{FAINT:#}")]))
}

fn write_draw(f: &mut Formatter, index: usize, draw: &DrawReport, most_names: usize) -> fmt::Result {
    let mut names: Vec<_> = draw.nodes.iter().take(most_names).map(|node| plain(node.label(), 24)).collect();
    if draw.nodes.len() > most_names {
        names.push(format!("+{}", draw.nodes.len() - most_names));
    }
    let (source, detail) = (plain(&draw.culprit.source, 60), plain(&draw.detail, 80));
    let (names, source) = (pad(&names.join(" "), 28), pad(&source, 20));
    writeln!(f, "{:>4}  {names} {PLACE}{source}{PLACE:#} {FAINT}{detail}{FAINT:#}", index + 1)
}

/// Without `all`, a line for each, which names the largest part.
fn write_costs(f: &mut Formatter, report: &Report, all: bool) -> fmt::Result {
    let texture = |TextureReport { name, width, height, format, used, source, bytes: size, .. }: &TextureReport| {
        let (name, size, used, source) =
            (plain(&texture_label(name), 60), bytes(*size), percent(*used), plain(source, 60));
        let facts = list([format!("{width}x{height} {format}"), tr!("used", used)]);
        format!("{size} {name} {FAINT}{facts}{FAINT:#} {PLACE}{source}{PLACE:#}")
    };
    let cause = |OverdrawReport { overdraw, source, nodes, largest, .. }: &OverdrawReport| {
        let others = if *nodes > 1 { format!(" +{}", nodes - 1) } else { String::new() };
        format!("{overdraw:.2} {}{others} {PLACE}{}{PLACE:#}", plain(largest, 24), plain(source, 60))
    };
    let memory = tr!("texture-memory", bytes = bytes(report.texture_bytes), count = report.textures.len());
    let costs: [(_, _, Vec<String>); 3] = [
        (tr!("textures"), memory, report.textures.iter().map(texture).collect()),
        (
            tr!("overdraw"),
            tr!("overdraw.amount", times = format!("{:.2}", report.overdraw)),
            report.overdraw_causes.iter().map(cause).collect(),
        ),
        (tr!("vertices"), report.vertices.to_string(), Vec::new()),
    ];
    writeln!(f)?;
    let width = costs.iter().map(|(title, ..)| columns(title)).max().unwrap_or_default();
    for (title, figure, parts) in costs {
        write!(f, "{STRONG}{}{STRONG:#}  {figure}", pad(title, width))?;
        match parts.first() {
            Some(_) if all => parts.iter().try_for_each(|part| write!(f, "\n  {part}"))?,
            Some(largest) => write!(f, "{FAINT}{}{FAINT:#} {largest}", tr!("largest"))?,
            None => {}
        }
        writeln!(f)?;
    }
    Ok(())
}

fn write_notes(f: &mut Formatter, report: &Report, limit: usize) -> fmt::Result {
    for (title, lines) in &report.notes() {
        writeln!(f, "\n{STRONG}{title}{STRONG:#}")?;
        write_list(f, lines, limit, |f, _, line| writeln!(f, "  {}", plain(line, limit.saturating_mul(LINE_WIDTH))))?;
    }
    Ok(())
}

/// The first items, and how many more `--all` would show.
pub fn write_list<T>(
    f: &mut Formatter,
    items: &[T],
    limit: usize,

    write: impl Fn(&mut Formatter, usize, &T) -> fmt::Result,
) -> fmt::Result {
    items.iter().take(limit).enumerate().try_for_each(|(index, item)| write(f, index, item))?;
    if items.len() > limit {
        writeln!(f, "{FAINT}   … {}{FAINT:#}", tr!("all-shows-them", more = more(items.len() - limit)))?;
    }
    Ok(())
}
