# Why an expectation or a budget failed.

at-most = at most { $calls }
count-throughout = expected at most { $expected } throughout, found { $found } on frame { $frame }
not-shown = expected "{ $landmark }" to be shown, and no visible node has that name or file
in-draw = { $name } in draw { $draw }
in-draws = { $name } in draws { $first } to { $last }
not-batched = expected { $names } to share a draw call, found { $found }
pair = { $one } and { $other }
not-split = expected a break between { $pair }, found none: they meet in draw { $draw }
split-otherwise = expected { $pair } to be split by "{ $reason }", found "{ $found }"
wrong-order = expected the order { $expected }, found { $found }
z-orders = { $line }: { $name } has local Z { $local } and global Z { $global }
findings = expected no findings, found { $found }
snapshot-differs = the batches differ from the snapshot "{ $name }": expected { $expected }, found { $found }
snapshot-unusable = the snapshot { $path } cannot be used: { $error }
wrong-count = expected { $expected }, found { $found } on frame { $frame }
breaks-since = breaks new since frame { $then }:
accept = if the change is meant, run with --update
more-lines = and { $more } { $more ->
        [one] more line
       *[other] more lines
    }
breaks-then = breaks in that frame:
breaks-now = breaks in this frame:
breaks-between = breaks between them:
breaks-new = breaks new:
not-shown-why = if the game has changed, its replay may lead to another screen
no-file = there is no such file
write-snapshot = to write it, run with --update
picture-size = expected a picture of { $expected }, found { $found }
picture-pixels = expected at most { $allowed } { $allowed ->
        [one] pixel
       *[other] pixels
    } off by more than { $levels }, found { $pixels }, off by up to { $largest }
picture-snapshot = the snapshot "{ $name }"
picture-of = that of { $name }
picture-earlier = the earlier one
picture-differs = the picture differs from { $other }: { $fault }
amount-textures = { $size } of textures ({ $value } bytes)
amount-overdraw = an overdraw of { $value }
amount-vertices = { $value } vertices
excess = { $amount } on frame { $frame }, and the budget is { $most }
over-budget = over budget: { $excess }
overdraw-part = { $overdraw } in { $nodes }, the largest { $largest }
tap-misses = the tap does not reach { $name }: { $cause }
miss-inside-hidden = it is in { $hidden }, which is hidden
miss-swallowed = { $other } swallowed it
tap-a-place = t:tap(x, y) taps a place, whatever is there
miss-not-in-scene = it is not in the scene
miss-hidden = it is hidden
miss-touches-off = its touches are off
miss-declined = it is disabled, or its middle is clipped away
miss-fixed-priority = a listener of fixed priority swallowed it
miss-no-listener = nothing is listening to touches on it
lacks-art = the scene lacks { $count } { $count ->
        [one] file
       *[other] files
    } that it should draw from
allow-missing = if that is meant, pass --allow-missing NAME or, in a test, the option allowMissing
harmful-global-z = global Z puts { $upper } over { $lower }, which is visited later
fault-on-frame = on frame { $frame }, { $fault }
scissor-turned = is turned or flipped, and its scissor is not
scissor-nested = is inside another scissor, which it switches off
