//! A difference as text for a terminal.

use std::fmt::{self, Display, Formatter};

use batchlab_lang::{colon, list, tr};

use super::{Costs, Diff, LineChange, PictureChanges, PixelChange, Regrouping, by_source};
use crate::terminal::{BAD, FAINT, GOOD, PLACE, STRONG, WARNING, graph, plain, quote, write_list};
use crate::words::bytes;

/// How many changes of each kind fit on one screen.
const CHANGES: usize = 5;

impl Diff {
    /// With `all`, nothing is left out to fit the screen.
    pub fn text(&self, all: bool) -> impl Display {
        fmt::from_fn(move |f| {
            let style = match self.after.cmp(&self.before) {
                std::cmp::Ordering::Less => GOOD,
                std::cmp::Ordering::Equal => STRONG,
                std::cmp::Ordering::Greater => BAD,
            };
            self.engine_change().map_or(Ok(()), |change| writeln!(f, "{FAINT}{change}{FAINT:#}"))?;
            writeln!(f, "{}", list([format!("{style}{}{style:#}", self.headline()), self.verdict()]))?;
            self.write_costs(f)?;
            let limit = if all { usize::MAX } else { CHANGES };
            write_section(f, tr!("by-line"), &self.lines, limit, write_line)?;
            self.write_pixels(f, limit)?;
            self.sections().try_for_each(|(title, changes)| {
                write_section(f, title, &by_source(changes), limit, |f, group| write_regroupings(f, group, all))
            })?;
            write_section(f, tr!("removed-calls"), &self.removed_calls, limit, |f, call| {
                writeln!(f, "  {}", plain(&call.text(), 200))
            })
        })
    }

    fn write_costs(&self, f: &mut Formatter) -> fmt::Result {
        let shown = |it: Costs| [bytes(it.texture_bytes), format!("{:.2}", it.overdraw), it.vertices.to_string()];
        let Some([old, new]) = self.costs.map(|costs| costs.map(shown)) else { return Ok(()) };
        let changed = [tr!("textures"), tr!("overdraw"), tr!("vertices")]
            .map(str::to_lowercase)
            .into_iter()
            .zip(old.iter().zip(&new))
            .filter(|(_, (old, new))| old != new);
        let changed: Vec<_> = changed.map(|(name, (old, new))| format!("{name} {old} → {new}")).collect();
        if changed.is_empty() { Ok(()) } else { writeln!(f, "{}", list(changed)) }
    }

    fn write_pixels(&self, f: &mut Formatter, limit: usize) -> fmt::Result {
        if let Some((first, PictureChanges { span, .. })) =
            self.pictures.as_ref().and_then(|it| Some((it.first_changed()?, it)))
            && span.first < span.last
        {
            let frames = tr!("pixels-by-frame.frames", first, most = span.peak_frame);
            writeln!(f, "\n{STRONG}{}{STRONG:#}{}{frames}", tr!("pixels-by-frame"), colon())?;
            writeln!(f, "{WARNING}{}{WARNING:#}", graph(span, span.peak))?;
        }
        let Some(PixelChange { frame, pixels, largest, regions }) = self.pixel_change() else { return Ok(()) };
        let title = tr!("pixels-on-frame", frame, pixels, largest);
        write_section(f, &title, regions, limit, |f, region| {
            let change = tr!("region.change", pixels = region.pixels, largest = region.largest);
            let (place, source) = (region.place_and_node(|node| plain(node, 40)), plain(&region.source, 60));
            writeln!(f, "  {place}{}{change} {PLACE}{source}{PLACE:#}", colon())
        })
    }
}

fn write_section<T>(
    f: &mut Formatter,
    title: &str,
    items: &[T],
    limit: usize,
    write: impl Fn(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "\n{STRONG}{title}{STRONG:#}")?;
    }
    write_list(f, items, limit, |f, _, item| write(f, item))
}

fn write_line(f: &mut Formatter, line: &LineChange) -> fmt::Result {
    let (LineChange { before, after, .. }, style) = (line, if line.change() < 0 { GOOD } else { BAD });
    let (title, example) = (plain(&line.title, 60), plain(&line.example, 80));
    writeln!(f, "{style}{:+}{style:#} ({before} → {after}): {title}; {FAINT}{example}{FAINT:#}", line.change())?;
    quote(f, &line.source, &line.code)
}

/// Writes the changes of one script line. Without `all`, only the first is shown.
fn write_regroupings(f: &mut Formatter, group: &[&Regrouping], all: bool) -> fmt::Result {
    let shown = if all { group.len() } else { 1 };
    let more = if shown < group.len() { tr!("more-like-it", count = group.len() - shown) } else { String::new() };
    for change in &group[..shown] {
        writeln!(f, "  {}{}{}{FAINT}{more}{FAINT:#}", change.summary(), colon(), plain(&change.nodes, 80))?;
    }
    let (source, cause) = (plain(&group[0].source, 60), plain(&group[0].cause(), 100));
    writeln!(f, "      {PLACE}{source}{PLACE:#} {FAINT}{cause}{FAINT:#}")
}
