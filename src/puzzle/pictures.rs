//! Compares an attempt with the level's start by drawing both.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_batch::{Command, DisplayList, Frame, Options};
use batchlab_gl::{Camera, PaintOptions};
use batchlab_lang::tr;
use batchlab_report::compare::Difference;

/// How far a channel may be off. Filtering rounds a little differently on another texture.
const TOLERANCE: u8 = 2;
/// How many orders of ties the picture is tried in, where the engine leaves their order open.
const SHUFFLES: u64 = 16;

pub struct PictureFault {
    pub message: String,
    pub pixels: usize,
    /// As [`Difference::marked`] gives it.
    pub marked: Image,
}

/// Whether the commands of two frames look the same with nothing else on the screen.
pub fn look_alike_alone(camera: &mut Camera, sides: [(&Frame, &[Command]); 2]) -> Result<bool> {
    let [old, new] = sides.map(|(frame, commands)| {
        let commands = commands.iter().map(|&command| Command { global_z: 0.0, ..command }).collect();
        // On grey, both lighter and darker pixels show.
        let list = DisplayList { commands, clear_color: [0.5, 0.5, 0.5, 1.0], ..frame.list.clone() };
        capture(camera, &Frame::new(list, frame.options))
    });
    Ok(pixels_changed(&old?, &new?).is_none())
}

pub fn picture_fault(camera: &mut Camera, start: &Frame, attempt: &Frame) -> Result<Option<PictureFault>> {
    let (goal, engine) = (capture(camera, start)?, attempt.options.engine);
    let mut compare = |frame: &Frame, message: &dyn Fn(usize) -> String| -> Result<_> {
        let found = capture(camera, frame)?;
        let fault =
            |pixels| PictureFault { message: message(pixels), pixels, marked: Difference::marked(&goal, &found, 0) };
        Ok(pixels_changed(&goal, &found).map(fault))
    };
    let mut fault = compare(attempt, &|pixels| tr!("fault-picture", pixels))?;
    let may_shuffle = !engine.profile().stable_ties && attempt.list.has_global_z;
    for seed in 0..SHUFFLES {
        if fault.is_some() || !may_shuffle {
            break;
        }
        let shuffled = Frame::new(attempt.list.clone(), Options { tie_seed: Some(seed), ..attempt.options });
        fault = compare(&shuffled, &|_| tr!("fault-ties", engine))?;
    }
    Ok(fault)
}

fn capture(camera: &mut Camera, frame: &Frame) -> Result<Image> {
    Ok(camera.capture(frame, &PaintOptions::default())?)
}

/// `None` if no pixel is off by more than the tolerance.
fn pixels_changed(goal: &Image, found: &Image) -> Option<usize> {
    let difference = (goal != found).then(|| Difference::between(goal, found, 0))??;
    (difference.largest > TOLERANCE).then_some(difference.pixels)
}
