//! Edits of Lua source.

use batchlab_patch::{Change, Edit, ResultUse, Script, apply};
use proptest::prelude::*;

use crate::support::seeded;

const STATEMENTS: [&str; 9] = [
    "local a = f(x[1], 'é')",
    "t.b[2] = cc.Node:create():addTo(s); -- note",
    "g{ 1, h'x' }",
    "if a then local c = f(f()) end",
    "for i = 1, 2 do\n\tlocal d = f(\n\t\t[[a\nb]])\nend",
    "--[[ f() ]] local e = (f)().k",
    "local function n(...) return f(...), 0x1ULL end",
    "::l:: do goto l end",
    "",
];

proptest! {
    #![proptest_config(seeded!(60))]

    #[test]
    fn edits_leave_a_script_that_parses_with_its_calls_on_their_lines(
        lines in prop::collection::vec(prop::sample::select(&STATEMENTS[..]), 1..8),
        ending in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        start in prop::sample::select(&["", "\u{FEFF}"][..]),
    ) {
        let text = format!("{start}f()\n{}", lines.join(";\n").replace("\n;", "\n").replace("note;", "note").trim_start_matches(';')).replace('\n', ending);
        let script = Script::parse(text.clone().into()).unwrap();
        let mut edits = vec![script.require("m")];
        for call in &script.calls {
            edits.push(Edit::wrap(&call.range, "m.w(", ")"));
            if let ResultUse::Local(name, end) | ResultUse::Assigned(name, end) = &call.result_use {
                edits.push(Edit::After { at: *end, like: call.range.start, text: format!("{name}:z() -- why") });
            }
        }
        let new = apply(&script, &edits);
        let edited = Script::parse(new.clone()).map_err(|error| format!("{error}\n{}", String::from_utf8_lossy(&new))).unwrap();
        prop_assert_eq!(edited.calls.iter().filter(|call| call.callee == "m.w").count(), script.calls.len());
        prop_assert!(new.starts_with(start.as_bytes()) && edited.line_ending() == ending);

        let only_wraps = apply(&script, edits.iter().filter(|edit| !matches!(edit, Edit::After { .. })));
        let old_lines = Change { path: "".into(), name: String::new(), old: Some(text.as_bytes().into()), new: only_wraps.clone().into() }.old_lines();
        let lines = |script: &Script, map: &dyn Fn(u32) -> u32| {
            let mut lines = Vec::from_iter(script.calls.iter().filter(|call| call.name == "f").map(|call| map(call.line)));
            lines.sort_unstable();
            lines
        };
        prop_assert_eq!(lines(&Script::parse(only_wraps).unwrap(), &|line| old_lines[line as usize]), lines(&script, &|line| line));
    }
}
