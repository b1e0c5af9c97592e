//! The optimizer's report as text.

use std::fmt::{self, Display, Formatter};

use batchlab_lang::{colon, list, tr};

use super::{Advice, Hunk, Left, Optimization, saving};
use crate::terminal::{BAD, FAINT, GOOD, PLACE, STRONG, WARNING, plain};
use crate::{bytes, draw_calls, more, pad};

/// How many of the remaining breaks are listed.
const MOST_LEFT: usize = 8;
const WIDTH: usize = 200;

impl Display for Optimization {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let style = if self.advice.is_empty() { STRONG } else { GOOD };
        let facts = [plain(&self.scene, WIDTH), crate::engine_title(&self.engine).into()];
        let facts = list(facts.into_iter().chain(self.approximate.then(|| tr!("is-approximate").into())));
        writeln!(f, "{style}{}{style:#} {FAINT}({facts}){FAINT:#}", self.headline())?;
        if let [first, last] = self.frames
            && first != last
        {
            let [before, after] = [self.span.mean, self.span_after.mean].map(|mean| format!("{mean:.1}"));
            writeln!(f, "{}", tr!("optimized-span", first, last, frame = self.frame, before, after))?;
        }
        self.advice.iter().try_for_each(|advice| write!(f, "\n{advice}"))?;
        if !self.advice.is_empty() {
            self.write_files(f)?;
        }
        write_left(f, tr!("dropped"), &self.dropped)?;
        write_left(f, tr!("left"), &self.left)?;
        writeln!(f, "\n{FAINT}{}{FAINT:#}", tr!("lower-bound", calls = draw_calls(self.lower_bound)))?;
        let label = format!("{WARNING}{}{WARNING:#}{}", tr!("note"), colon());
        self.notes.iter().try_for_each(|note| writeln!(f, "{label}{}", plain(note, 600)))
    }
}

impl Optimization {
    fn write_files(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\n{STRONG}{}{STRONG:#}", tr!("files"))?;
        for file in &self.files {
            let state = if file.is_new { tr!("files.new") } else { tr!("files.changed") };
            write!(f, "  {} {}", pad(state, 7), plain(&file.name, WIDTH))?;
            if let Some(sheet) = self.sheets.iter().find(|sheet| sheet.name == file.name) {
                write!(f, " {FAINT}{}{FAINT:#}", sheet.summary())?;
            }
            writeln!(f)?;
        }
        if !self.sheets.is_empty() {
            writeln!(f, "  {FAINT}{}{FAINT:#}", tr!("sheet.members"))?;
        }
        let (before, after) = (bytes(self.texture_bytes_before), bytes(self.texture_bytes_after));
        writeln!(f, "\n{}", tr!("memory-change", frame = self.frame, before, after))?;
        match self.pixels_changed {
            0 => writeln!(f, "{}", tr!("no-pixel-changes"))?,
            pixels => writeln!(f, "{}", tr!("pixels-change", pixels, largest = self.largest_difference))?,
        }
        writeln!(f, "{}", self.proof())
    }
}

impl Display for Advice {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (saving, change) = (saving(self.saves, self.saves_on_average), plain(&self.change, 600));
        let result = list([format!("{GOOD}{saving}{GOOD:#}"), format!("{} → {}", self.before, self.after)]);
        writeln!(f, "{STRONG}{}. {change}{STRONG:#}{}{result}", self.number, colon())?;
        let style = if self.condition.is_some() { WARNING } else { FAINT };
        writeln!(f, "   {FAINT}{}{FAINT:#}\n   {style}{}{style:#}", self.explanation, plain(&self.holds(), 600))?;
        self.hunks.iter().try_for_each(|hunk| write!(f, "{hunk}"))
    }
}

impl Display for Hunk {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let saving = saving(self.saves, self.saves_on_average);
        writeln!(f, "   {PLACE}@@ {} @@{PLACE:#} {saving}", plain(&self.source, WIDTH))?;
        let mut file = self.source.rsplit_once(':').map_or("", |(file, _)| file);
        for line in &self.lines {
            if std::mem::replace(&mut file, &line.file) != line.file {
                writeln!(f, "   {FAINT}{}{FAINT:#}", tr!("in-file", file = plain(&line.file, WIDTH)))?;
            }
            let (style, number) = (if line.sign == '+' { GOOD } else { BAD }, line.number.map(|it| it.to_string()));
            let (number, text) = (number.unwrap_or_default(), plain(&line.text.replace('\t', "    "), WIDTH));
            writeln!(f, "   {FAINT}{number:>5}{FAINT:#} {style}{}{style:#} {text}", line.sign)?;
        }
        Ok(())
    }
}

fn write_left(f: &mut Formatter, title: &str, all: &[Left]) -> fmt::Result {
    if !all.is_empty() {
        writeln!(f, "\n{STRONG}{title}{STRONG:#}")?;
    }
    for Left { source, what, reason, draw_calls } in all.iter().take(MOST_LEFT) {
        let cost = if *draw_calls == 0 { String::new() } else { draw_calls.to_string() };
        let source = source.as_ref().map(|source| format!("{PLACE}{}{PLACE:#} ", plain(source, WIDTH)));
        writeln!(f, "{cost:>4} {}{}{}{}", source.unwrap_or_default(), plain(what, WIDTH), colon(), plain(reason, 600))?;
    }
    match all.len().saturating_sub(MOST_LEFT) {
        0 => Ok(()),
        rest => writeln!(f, "     {FAINT}{}{FAINT:#}", tr!("json-lists-them", more = more(rest))),
    }
}
