//! An outcome in words, and as the terminal shows it.

use std::fmt::{self, Display, Formatter};

use batchlab_report::count;
use batchlab_report::terminal::{FAINT, GOOD, PLACE, STRONG, WARNING, plain, quote};

use crate::outcome::{Advice, Grade, Kind, Outcome};

impl Outcome {
    pub fn headline(&self) -> String {
        let (after, approximate) =
            (count(self.after, "draw call"), if self.approximate { " (approximate)" } else { "" });
        match self.before == self.after {
            true => format!("{after}{approximate}, and no fix found"),
            false => format!("{} → {after}{approximate}", self.before),
        }
    }

    /// Tells whether to look further.
    pub fn bound(&self) -> String {
        match self.after == self.lower_bound {
            true => "No order has fewer.".into(),
            false => format!("No order has fewer than {}.", self.lower_bound),
        }
    }

    /// The advice by line, and then the rest, each under a title.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, Vec<&Advice>)> {
        let (by_line, rest) = self.advice.iter().partition(|advice| advice.kind == Kind::Line);
        let sections: [(_, Vec<_>); 2] = [("Advice by line, in this order", by_line), ("In the complete fix", rest)];
        sections.into_iter().filter(|(_, advice)| !advice.is_empty())
    }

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

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (Self { scene, engine, frame, before, after, .. }, headline) = (self, self.headline());
        let style = if after < before { GOOD } else { STRONG };
        writeln!(
            f,
            "{style}{headline}{style:#}{FAINT}  {}, frame {frame}, cocos2d-x {engine}{FAINT:#}",
            plain(scene, 60)
        )?;
        writeln!(f, "{}", self.bound())?;
        for (title, advice) in self.sections() {
            writeln!(f, "\n{STRONG}{title}{STRONG:#}")?;
            advice.into_iter().try_for_each(|advice| write_advice(f, advice))?;
        }
        if after < before {
            writeln!(f, "\n{}", self.proof())?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "\n{WARNING}note{WARNING:#}: {}", plain(note, 2000)))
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
