//! An audit as text.

use std::fmt::{self, Display, Formatter};

use batchlab_lang::{colon, list, tr};
use batchlab_report::audit::{Audit, Layout, PlayError, Port, Route, Screen, Unreached};
use batchlab_report::terminal::{BAD, FAINT, PLACE, STRONG, WARNING, plain, write_list};
use batchlab_report::{Report, approximate};

/// How much of each list is shown without `all`.
const SCREENS: usize = 8;
const PARTS: usize = 2;
const LINES: usize = 5;
const MOVES: usize = 3;

pub fn summary(audit: &Audit, all: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let Audit { game, screens, errors, unreached, layouts, search, .. } = audit;
        let limit = |usual| if all { usize::MAX } else { usual };
        write!(f, "{STRONG}{}{STRONG:#}", tr!("screens", count = screens.len()))?;
        if screens.iter().any(|screen| screen.report.approximate) {
            write!(f, "{WARNING}{}{WARNING:#}", approximate(true))?;
        }
        let [plays, moves, _] = search.facts();
        writeln!(f, "{FAINT}  {}{FAINT:#}", list([plain(game, 80), plays, moves]))?;
        write_list(f, screens, limit(SCREENS), |f, _, screen| write_screen(f, screen, limit))?;
        write_title(f, tr!("errors"), errors.len())?;
        write_list(f, errors, limit(LINES), |f, _, error| write_error(f, error, limit(MOVES)))?;
        write_title(f, tr!("unreached"), unreached.len())?;
        write_list(f, unreached, limit(LINES), |f, _, Unreached { source, name, reason }| {
            writeln!(f, "      {} {PLACE}{}{PLACE:#} {FAINT}{reason}{FAINT:#}", plain(name, 40), plain(source, 80))
        })?;
        write_title(f, tr!("layouts"), layouts.len())?;
        write_list(f, layouts, limit(LINES), |f, _, layout| write_layout(f, layout))?;
        if let Some((title, changed, rest)) = audit.changed_ports() {
            write_title(f, &title, 1)?;
            write_list(f, &changed, limit(SCREENS), |f, _, port| write_port(f, port, limit(PARTS)))?;
            writeln!(f, "      {FAINT}{rest}{FAINT:#}")?;
        }
        write_title(f, tr!("removed-calls"), audit.removed_calls.len())?;
        write_list(f, &audit.removed_calls, limit(LINES), |f, _, call| {
            writeln!(f, "      {}", plain(&call.text(), 200))
        })?;
        if search.hit_deadline {
            writeln!(f, "\n{WARNING}{}{WARNING:#}", tr!("out-of-time"))?;
        }
        Ok(())
    })
}

fn write_title(f: &mut Formatter, title: &str, items: usize) -> fmt::Result {
    if items == 0 { Ok(()) } else { writeln!(f, "\n{STRONG}{title}{STRONG:#}") }
}

fn write_screen(f: &mut Formatter, screen: &Screen, limit: impl Fn(usize) -> usize) -> fmt::Result {
    let Screen { name, peak, on_arrival, route, report, .. } = screen;
    let (name, way) = (plain(name, 60), way(route, limit(MOVES)));
    let arrival = if on_arrival < peak { tr!("on-arrival", on_arrival) } else { String::new() };
    writeln!(f, "\n{WARNING}{peak:>4}{WARNING:#}  {STRONG}{name}{STRONG:#}{arrival}  {FAINT}{way}{FAINT:#}")?;
    for cause in report.causes.iter().take(limit(PARTS)) {
        let (title, source) = (plain(&cause.title, 110), plain(&cause.source, 80));
        writeln!(f, "      {}{}{title} {PLACE}{source}{PLACE:#}", cause.cost, colon())?;
    }
    for finding in report.findings.iter().take(limit(PARTS)) {
        let (message, source) = (plain(&finding.message, 70), plain(&finding.source, 80));
        writeln!(f, "      {WARNING}{}{WARNING:#}: {message} {PLACE}{source}{PLACE:#}", finding.rule)?;
    }
    Ok(())
}

fn write_port(f: &mut Formatter, port: &Port, lines: usize) -> fmt::Result {
    let (counts, name, outcome) = (port.counts(), plain(port.name, 60), plain(&port.outcome(), 200));
    writeln!(f, "      {WARNING}{counts}{WARNING:#}  {STRONG}{name}{STRONG:#}  {outcome}")?;
    port.ported.lines.iter().take(lines).try_for_each(|line| {
        let (title, source) = (plain(&line.title, 110), plain(&line.source, 80));
        writeln!(f, "        {:+}{}{title} {PLACE}{source}{PLACE:#}", line.change(), colon())
    })
}

fn write_error(f: &mut Formatter, PlayError { message, is_fatal, route }: &PlayError, moves: usize) -> fmt::Result {
    let message = plain(message.lines().next().unwrap_or_default(), 200);
    let outcome = match (is_fatal, route.frame) {
        (_, 0) => tr!("does-not-start").into(),
        (true, _) => tr!("ends-the-play", way = way(route, moves)),
        (false, _) => way(route, moves),
    };
    writeln!(f, "      {BAD}{message}{BAD:#}\n        {FAINT}{outcome}{FAINT:#}")
}

fn write_layout(f: &mut Formatter, Layout { file, peak, report, error, .. }: &Layout) -> fmt::Result {
    let file = plain(file, 80);
    let Some(Report { missing_files, .. }) = report else {
        let error = plain(error.iter().flat_map(|error| error.lines()).next().unwrap_or_default(), 160);
        return writeln!(f, "   -  {file}  {FAINT}{error}{FAINT:#}");
    };
    write!(f, "{WARNING}{peak:>4}{WARNING:#}  {file}")?;
    if !missing_files.is_empty() {
        write!(f, "  {FAINT}{}{FAINT:#}", tr!("lacks-files", count = missing_files.len()))?;
    }
    writeln!(f)
}

/// "frame 90, after tap 480,320; tap 40,600 and 2 more moves".
fn way(Route { frame, moves, .. }: &Route, most: usize) -> String {
    let named = moves[..moves.len().min(most)].join("; ");
    match moves.len().saturating_sub(most) {
        _ if moves.is_empty() => batchlab_report::frame(*frame),
        0 => tr!("way", frame, named),
        more => tr!("long-way", frame, named, more),
    }
}
