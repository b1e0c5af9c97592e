//! An outcome as text.

use std::fmt::{self, Display, Formatter};

use super::{Advice, Grade, Kind, Outcome};
use crate::report::count;
use crate::report::terminal::{FAINT, GOOD, PLACE, STRONG, WARNING, plain, quote};

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { scene, engine, frame, before, after, lower_bound, .. } = self;
        match before == after {
            true => write!(f, "{STRONG}{}, and no fix found{STRONG:#}", count(*before, "draw call"))?,
            false => write!(f, "{GOOD}{before} → {}{GOOD:#}", count(*after, "draw call"))?,
        }
        if self.approximate {
            write!(f, " {WARNING}(approximate){WARNING:#}")?;
        }
        writeln!(f, "{FAINT}  {}, frame {frame}, cocos2d-x {engine}{FAINT:#}", plain(scene, 60))?;
        match after == lower_bound {
            true => writeln!(f, "No order has fewer.")?,
            false => writeln!(f, "No order has fewer than {lower_bound}.")?,
        }
        for (title, by_line) in [("Advice by line, each on top of those above", true), ("In the complete fix", false)] {
            let mut advice = self.advice.iter().filter(|advice| (advice.kind == Kind::Line) == by_line).peekable();
            if advice.peek().is_some() {
                writeln!(f, "\n{STRONG}{title}{STRONG:#}")?;
            }
            advice.try_for_each(|advice| write_advice(f, advice))?;
        }
        if before != after {
            writeln!(f, "\n{STRONG}Proof{STRONG:#}\n  {}", self.proof())?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "\n{WARNING}note{WARNING:#}: {}", plain(note, 2000)))
    }
}

impl Outcome {
    /// Which frames were checked, and what changed in them.
    pub fn proof(&self) -> String {
        let [first, last] = self.frames;
        let frames = if first == last { format!("frame {first}") } else { format!("frames {first}-{last}") };
        let drawn = if first == last { String::new() } else { format!(" in the {} drawn", self.frames_drawn.len()) };
        let pixels = match self.pixels_changed {
            0 => format!("no pixel changed{drawn}"),
            pixels => {
                format!("{} changed{drawn}, by at most {} of 255", count(pixels, "pixel"), self.largest_difference)
            }
        };
        format!("The fixed scene was run over {frames}: overlaps and touches keep their order, and {pixels}.")
    }
}

fn write_advice(f: &mut Formatter, advice: &Advice) -> fmt::Result {
    let Advice { saves, before, after, .. } = advice;
    write!(f, "\n{GOOD}saves {saves}{GOOD:#}{STRONG}: {}{STRONG:#}: {before} → {after}", plain(&advice.change, 2000))?;
    match advice.grade {
        Grade::Identical => writeln!(f)?,
        Grade::Near => writeln!(f, " {WARNING}(near){WARNING:#}")?,
        Grade::Unsafe => writeln!(f, " {WARNING}(unsafe){WARNING:#}")?,
    }
    quote(f, &advice.source, &advice.code)?;
    if !advice.explanation.is_empty() {
        writeln!(f, "{PLACE}     ={PLACE:#} {FAINT}{}{FAINT:#}", advice.explanation)?;
    }
    Ok(())
}
