# Parts of every page.

script-frame = draw calls on frame { $frame }: { $count }
script-was = , was { $was }
not-drawn = not drawn
script-draw = Draw { $number }
script-in-draws = in draw calls: { $list }
script-in-no-draw = nothing of it is drawn
unchanged = unchanged
was = was { $before }
more = { $count } more
only-in-json = The last { $count } are only in the JSON.
wipe-before = ‹ Before
wipe-after = After ›
wipe = How much of the picture shows before the change
before-and-after = Before and after
difference = Difference
picture-after = The frame after the change
picture-before = The frame before the change
picture-difference = The pixels that changed, in magenta
pictures = Pictures
by-frame = Draw calls by frame
shown-frame = The frame on this page
before = before
after = after

# One frame.

view-normal = Normal
view-batches = Batches
view-picture = The frame: { $name }
draws-unit = { $count ->
        [one] draw
       *[other] draws
    }
no-gl = There was no GL to paint the picture with, so nodes are outlines.
strip = Draw calls, in order
hint = Point at the picture, the strip or a card. A click or a tap keeps it lit.
previous-draw = The draw call before
next-draw = The next draw call
no-breaks = No batch breaks in this frame.
findings = Findings
view = View
causes = Causes
causes-note = why each draw call after the first began
textures = Textures
overdraw = Overdraw
frames-unit = frames
used = { $share } used
texture-memory = { $bytes } in { $count } { $count ->
        [one] texture
       *[other] textures
    }
overdraw-note = the area drawn is { $times } times the frame
first-lines = the first { $shown } of { $all }

# Markdown.

failed = Failed
left-out = More was left out to fit a comment. `--html` has it.
peak-of = peak { $peak }
table-causes = draws: | why | where | code
table-textures = texture | size | format | bytes: | used: | loaded at
table-overdraw = times the frame: | nodes: | the largest | where

# explain

explain-heading = { $calls } in { $scene }
costs = Textures { $memory }, overdraw { $overdraw }, vertices { $vertices }.
ties = Ties in global Z make it { $best } at best and { $worst } at worst.
span = Frames { $first }-{ $last }: { $summary }.
draw-calls = Draw calls
vertices = Vertices
times-the-frame = times the frame
engine-counted = the engine counted { $calls }
tie-range = { $best } to { $worst }, by ties in global Z
from-causes = from { $count } { $count ->
        [one] cause
       *[other] causes
    }
in-textures = in { $count }

# diff

on-frames = at most, on { $changed } of { $all } frames
table-costs = | before: | after:
table-lines = change: | draws: | where | why | code
table-regions = pixels: | by up to: | where | near
pixels-on-frame = Pixels that changed on frame { $frame }
same-lines = Every line costs what it did.
pixels-changed = Pixels changed
picture = Picture
each-side = Each side
side = Side
by-line = By script line
by-line-note = the draw calls that each begins
findings-after = Findings after the change
causes-after = Causes after the change
textures-after = Textures after the change
peak = Peak
mean = Mean
pixels-unit = pixels
regions = Where pixels changed
regions-note = from the bottom left
cause-was = was: { $cause }
by-up-to = by up to { $largest } of 255
more-like-it = , and { $count } more like it

# optimize

hunk-savings = A hunk's saving is what would be lost without it. So the hunks' savings need not add up to that of their advice.
file-count = { $count } { $count ->
        [one] file
       *[other] files
    }
memory = Textures { $before }.
memory-change = Textures { $before } → { $after }, { $picture }.
table-left = draws: | what | where | why
new-file = { $name } (new)
frame-of-span = frame { $frame } of { $first }-{ $last }
pixels-changed-by = { $pixels } { $pixels ->
        [one] pixel
       *[other] pixels
    } changed by up to { $largest } of 255
new = new
rest-of-patch = The rest is in changes.patch, which -o DIR writes.
advice = Advice
advice-note = each on top of those before it
new-sheets = New sheets
left = What is left
left-note = and why
dropped = Tried and dropped
dropped-note = each changed the game
notes = Notes
patch = The patch
files = Files
same-picture = same picture
lower-bound = Lower bound
lower-bound-note = by order alone
more-lines = { $count } { $count ->
        [one] more line
       *[other] more lines
    }
from-files = From { $count } { $count ->
        [one] file
       *[other] files
    }
whole-patch = All { $lines } { $lines ->
        [one] line
       *[other] lines
    } of the patch

# audit

cut-short = The time ran out before the search was done, so there may be more screens.
table-screens = draws: | screen | textures: | overdraw: | main cause
table-layouts = draws: | layout | main cause
table-unreached = node | where | why
with-replay = , replay { $file }
screen-on-frame = { $name }, on frame { $frame }.
causes-on-screen = Causes on screen { $number }
screens-headline = { $count } { $count ->
        [one] screen
       *[other] screens
    }, with up to { $calls }
layouts-headline = { $count } { $count ->
        [one] layout
       *[other] layouts
    }, with up to { $calls }
no-screen = No screen was reached
on-arrival = { $calls } on arrival
start = start
error-stops = it stops the game on frame { $frame }
error-passes = the game goes on after frame { $frame }
on-screens = On { $names }
layouts = Layouts
other-layouts = Other layouts
screens = Screens
errors = Errors
unreached = Listeners never reached
results = Results
layouts-alone = Layouts, each loaded alone
error-at-start = the game does not start
removed-calls = Calls that the new engine no longer has
table-ports = draws: | screen or layout | picture | greatest change
