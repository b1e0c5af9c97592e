//! The recorded screens, against the best that was known for each.

use batchlab_optimize::{Grade, Kind, Request};
use batchlab_session::{Config, Session};
use batchlab_whatif::WhatIf;

use super::Fixed;
use crate::support::{assets, repository};

/// Each with its draw calls as written, and after a beam search over whole quads.
const SCREENS: [(&str, usize, usize); 8] = [
    ("battlefield", 361, 17),
    ("card-table", 168, 8),
    ("crossing-paths", 32, 4),
    ("inventory", 224, 9),
    ("labelled-icons", 40, 2),
    ("leaderboard", 69, 7),
    ("shop", 108, 63),
    ("town-map", 214, 32),
];

fn request(screen: &str) -> Request {
    let scene = repository().join(format!("tests/recordings/screens/{screen}.lua"));
    let frames = (screen == "crossing-paths").then_some(1..=122);
    Request { frames, ..Request::new(Config { assets: vec![assets()], ..Config::new(scene) }) }
}

#[test]
fn order_alone_is_no_worse_than_a_beam_search() {
    for (screen, written, beam) in SCREENS {
        let fixed = Fixed::new(&request(screen));
        assert_eq!(fixed.outcome.before, written, "{screen}");
        assert!(fixed.outcome.after <= beam, "{}", fixed.outcome);
        assert!(!fixed.lua().contains("lab."), "{screen}");
    }
}

#[test]
fn assets_bring_the_total_to_forty_or_less() {
    let mut total = 0;
    for (screen, ..) in SCREENS {
        let outcome = Fixed::new(&Request { assets: true, ..request(screen) }).outcome;
        assert!(screen == "shop" || outcome.largest_difference <= 2, "{outcome}");
        total += outcome.after;
    }
    assert!(total <= 40, "{total}");
}

#[test]
fn a_fix_holds_as_paths_cross() {
    Fixed::new(&request("crossing-paths")).check(1..=122);
}

#[test]
fn reparenting_is_graded_unsafe_and_counted_apart() {
    let outcome = Fixed::new(&request("leaderboard")).outcome;
    let advice = outcome.advice.iter().find(|advice| advice.kind == Kind::Reparent).unwrap();
    assert_eq!((advice.grade, advice.saves), (Grade::Unsafe, outcome.after_safe - outcome.after));
}

#[test]
fn five_pieces_of_advice_give_nine_tenths_of_the_saving() {
    for screen in ["labelled-icons", "inventory"] {
        let Fixed { outcome, original, .. } = Fixed::new(&request(screen));
        let by_line: Vec<_> = outcome.advice.iter().take(5).filter(|advice| advice.kind == Kind::Line).collect();
        let saved: usize = by_line.iter().map(|advice| advice.saves).sum();
        assert!(saved * 10 >= (outcome.before - outcome.after) * 9, "{outcome}");
        for advice in by_line {
            let mut session = Session::load(original.clone()).unwrap();
            WhatIf::new(advice.edits.clone()).advance(&mut session).unwrap();
            assert_eq!(session.draw().unwrap().batches.len(), advice.after);
        }
    }
}
