//! The optimizer's report as text.

use std::fmt::{self, Display, Formatter};

use super::{Advice, Hunk, Left, Optimization, saving};
use crate::terminal::{BAD, FAINT, GOOD, PLACE, STRONG, WARNING, plain};
use crate::{bytes, count};

/// How many of the reasons that are left are listed.
const MOST_LEFT: usize = 8;
const WIDTH: usize = 200;

impl Display for Optimization {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let style = if self.advice.is_empty() { STRONG } else { GOOD };
        let about = if self.approximate { ", approximate" } else { "" };
        writeln!(
            f,
            "{style}{}{style:#} {FAINT}({}, cocos2d-x {}{about}){FAINT:#}",
            self.headline(),
            plain(&self.scene, WIDTH),
            self.engine
        )?;
        if let [first, last] = self.frames
            && first != last
        {
            let (before, after) = (self.span.mean, self.span_after.mean);
            writeln!(f, "Frames {first}-{last}: the worst was frame {}. Mean {before:.1} → {after:.1}.", self.frame)?;
        }
        self.advice.iter().try_for_each(|advice| write!(f, "\n{advice}"))?;
        if !self.advice.is_empty() {
            self.write_files(f)?;
        }
        write_left(f, "Dropped, since the game changed", &self.dropped)?;
        write_left(f, "What is left", &self.left)?;
        let bound = count(self.lower_bound as usize, "draw call");
        writeln!(f, "\n{FAINT}No order of these draws that keeps their overlaps takes fewer than {bound}.{FAINT:#}")?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{WARNING}note{WARNING:#}: {}", plain(note, 600)))
    }
}

impl Optimization {
    fn write_files(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\n{STRONG}Files{STRONG:#}")?;
        for file in &self.files {
            write!(f, "  {} {}", if file.is_new { "new    " } else { "changed" }, plain(&file.name, WIDTH))?;
            match self.sheets.iter().find(|sheet| sheet.name == file.name) {
                Some(sheet) => writeln!(
                    f,
                    " {FAINT}{}x{}, from {}{FAINT:#}",
                    sheet.width,
                    sheet.height,
                    count(sheet.members.len(), "file")
                )?,
                None => writeln!(f)?,
            }
        }
        if !self.sheets.is_empty() {
            writeln!(f, "  {FAINT}--json and --html list each sheet's files, for TexturePacker.{FAINT:#}")?;
        }
        let (before, after) = (bytes(self.texture_bytes_before), bytes(self.texture_bytes_after));
        writeln!(f, "\nTexture memory on frame {}: {before} → {after}.", self.frame)?;
        match self.pixels_changed {
            0 => writeln!(f, "No pixel of that frame changes.")?,
            pixels => writeln!(
                f,
                "{} of that frame change, by at most {} of 255. --html shows both pictures.",
                count(pixels, "pixel"),
                self.largest_difference
            )?,
        }
        writeln!(f, "{}", self.proof())
    }
}

impl Display for Advice {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (saving, change) = (saving(self.saves, self.saves_on_average), plain(&self.change, 600));
        writeln!(
            f,
            "{STRONG}{}. {change}{STRONG:#}: {GOOD}{saving}{GOOD:#}, {} → {}",
            self.number, self.before, self.after
        )?;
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
                writeln!(f, "   {FAINT}in {}{FAINT:#}", plain(&line.file, WIDTH))?;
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
        writeln!(f, "{cost:>4} {}{}: {}", source.unwrap_or_default(), plain(what, WIDTH), plain(reason, 600))?;
    }
    match all.len().saturating_sub(MOST_LEFT) {
        0 => Ok(()),
        more => writeln!(f, "     {FAINT}and {more} more, which --json lists{FAINT:#}"),
    }
}
