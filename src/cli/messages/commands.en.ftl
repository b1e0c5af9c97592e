audit-hint = With -o DIR it writes a page with pictures, the replays and a regression script.
audit-playing = { $plays } { $plays ->
        [one] play
       *[other] plays
    }, { $screens } { $screens ->
        [one] screen
       *[other] screens
    }, peak { $peak }
audit-layouts = layout { $done } of { $all }
audit-wrote = Wrote { $page }. Next:
bench-time = { $ms } ms a frame, the median of { $frames }
bench-counts = { $nodes }, { $calls }, { $bytes } bytes uploaded a frame, { $ms } ms to load
rise = from { $from } to { $to } on frame { $frame }
check-rose = the draw calls rose { $rise }
check-side = this is in { $name }
old-frame = the old side is frame { $old_frame }
rose-most = rose most { $rise }
no-rise = no frame rose
peak-and-mean = peak { $peak }, mean { $mean }
no-gl-diff = no picture can be painted
no-gl-page = the page has no pictures
over-budget = over budget: { $calls }, and the budget is { $most }
over-budget-on-frame = over budget: { $calls } on frame { $frame }, and the budget is { $most }
see-that-frame = to see that frame, add --frame { $frame }
new-wrote = wrote
new-kept = { " " }kept
new-next = Next:
optimize-wrote-with-backup = Wrote the changes. What they replace is in { $backup }.
optimize-wrote = Wrote the changes.
optimize-hint = --write makes these changes, -o DIR writes them to another folder, and --only N takes one piece of advice.
optimize-wrote-files = Wrote the new and changed files to { $folder }. Copy them over the game to use them.
optimize-wrote-scene = Wrote { $folder }. To see it, with the same flags as here:
earlier-recording = if you record, the earlier recording is kept as { $copy }
skipped-error = skipped an error: { $error }
span = Frames { $first }-{ $last }: { $summary }.
span-shown = This is frame { $shown }.
span-before = before
span-after = after
test-failed = FAIL
test-passed = { "  " }ok
test-printed = printed: { $line }
test-totals = { $passed } passed, { $failed } failed
test-written = , { $written } { $written ->
        [one] snapshot
       *[other] snapshots
    } written
test-time = { " " }in { $seconds } s
heading-usage = Usage:
heading-commands = Commands
heading-arguments = Arguments
heading-options = Options
heading-scene = Scene
engine-help = Whose batching rules: { $all }, or the nearest to another 3.x [default: what the scene or the game's files ask for, or { $usual }]
