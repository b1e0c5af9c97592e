//! The optimizer as a player of the puzzles.

use batchlab_optimize::Request;
use batchlab_puzzle::{Kind, Level, Move};
use batchlab_session::Session;

use super::Fixed;

#[test]
fn it_reaches_par_wherever_only_z_may_change() {
    let mut played = 0;
    for level in Level::built_in() {
        let Kind::Fix(fix) = &level.kind else { continue };
        if !fix.is_only_z() {
            continue;
        }
        let fixed = Fixed::new(&Request { frames: Some(1..=fix.frames), ..Request::new(level.config()) });
        let mut session = Session::load(fixed.config.clone()).unwrap();
        let mut step = || session.step().map(|frame| frame.tie_range().map_or(frame.batches.len(), |ties| ties.worst));
        // A level counts its costliest frame, and does not allow what reparenting saves.
        let reached = (0..fix.frames).map(|_| step().unwrap()).fold(fixed.outcome.after_safe, usize::max);
        assert!(reached <= fix.par, "{}: {reached}, and par is {}\n{}", level.id, fix.par, fixed.outcome);
        assert!(reached == fix.par || !fix.moves.contains(&Move::GlobalZ), "{}: lower the par to {reached}", level.id);
        played += 1;
    }
    assert!(played > 0);
}
