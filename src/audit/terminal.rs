//! An audit as text.

use std::fmt::{self, Display, Formatter};

use batchlab_report::audit::{Audit, Layout, PlayError, Route, Screen, Unreached};
use batchlab_report::terminal::{BAD, FAINT, PLACE, STRONG, WARNING, plain, write_list};
use batchlab_report::{Report, count};

/// How much of each list is shown without `all`.
const SCREENS: usize = 8;
const PARTS: usize = 2;
const LINES: usize = 5;
const MOVES: usize = 3;

pub fn summary(audit: &Audit, all: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let Audit { game, screens, errors, unreached, layouts, search, .. } = audit;
        let limit = |usual| if all { usize::MAX } else { usual };
        write!(f, "{STRONG}{}{STRONG:#}", count(screens.len(), "screen"))?;
        if screens.iter().any(|screen| screen.report.approximate) {
            write!(f, " {WARNING}(approximate){WARNING:#}")?;
        }
        let (plays, moves) = (count(search.plays as usize, "play"), count(search.moves as usize, "move"));
        writeln!(f, "{FAINT}  {}, {plays}, {moves}{FAINT:#}", plain(game, 80))?;
        write_list(f, screens, limit(SCREENS), |f, _, screen| write_screen(f, screen, limit))?;
        write_title(f, "Errors", errors.len())?;
        write_list(f, errors, limit(LINES), |f, _, error| write_error(f, error, limit(MOVES)))?;
        write_title(f, "Listeners never reached", unreached.len())?;
        write_list(f, unreached, limit(LINES), |f, _, Unreached { source, name, reason }| {
            writeln!(f, "      {} {PLACE}{}{PLACE:#} {FAINT}{reason}{FAINT:#}", plain(name, 40), plain(source, 80))
        })?;
        write_title(f, "Layouts, each loaded alone", layouts.len())?;
        write_list(f, layouts, limit(LINES), |f, _, layout| write_layout(f, layout))?;
        if search.hit_deadline {
            writeln!(f, "\n{WARNING}The time ran out{WARNING:#}, so another run may differ. --seconds allows more.")?;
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
    let arrival = if on_arrival < peak { format!(", {on_arrival} on arrival") } else { String::new() };
    writeln!(f, "\n{WARNING}{peak:>4}{WARNING:#}  {STRONG}{name}{STRONG:#}{arrival}  {FAINT}{way}{FAINT:#}")?;
    for cause in report.causes.iter().take(limit(PARTS)) {
        writeln!(f, "      {}: {} {PLACE}{}{PLACE:#}", cause.cost, cause.title, plain(&cause.source, 80))?;
    }
    for finding in report.findings.iter().take(limit(PARTS)) {
        let (message, source) = (plain(&finding.message, 70), plain(&finding.source, 80));
        writeln!(f, "      {WARNING}{}{WARNING:#}: {message} {PLACE}{source}{PLACE:#}", finding.rule)?;
    }
    Ok(())
}

fn write_error(f: &mut Formatter, PlayError { message, is_fatal, route }: &PlayError, moves: usize) -> fmt::Result {
    let message = plain(message.lines().next().unwrap_or_default(), 200);
    let outcome = match (is_fatal, route.frame) {
        (_, 0) => "the game does not start".into(),
        (true, _) => format!("ends the play on {}", way(route, moves)),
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
        write!(f, "  {FAINT}lacks {}{FAINT:#}", count(missing_files.len(), "file"))?;
    }
    writeln!(f)
}

/// "frame 90, after tap 480,320; tap 40,600 and 2 more moves".
fn way(Route { frame, moves, .. }: &Route, most: usize) -> String {
    let named = moves[..moves.len().min(most)].join("; ");
    match moves.len().saturating_sub(most) {
        _ if moves.is_empty() => format!("frame {frame}"),
        0 => format!("frame {frame}, after {named}"),
        more => format!("frame {frame}, after {named} and {}", count(more, "more move")),
    }
}
