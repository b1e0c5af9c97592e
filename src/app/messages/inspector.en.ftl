# The panels

saved-input = Saved the input. To test this play in CI, give batchlab explain these flags: --replay { $path } --frames 1-{ $frames } --budget { $peak }
is-layout = { $name } is a layout. Open it in the editor that made it.
tab-causes = Causes
tab-tree = Tree
tab-changes = Changes
tab-puzzle = Puzzle
tab-advice = Advice
tab-details = Details
tab-textures = Textures
tab-findings = Findings
tab-draw-calls = Draw calls
tab-pipeline = Pipeline
tab-renderers = Renderers

# Advice

advice-wrote = Wrote the changes.
advice-wrote-with-backup = Wrote the changes. What they replace is in { $backup }.
advice-memory = Frame { $frame }. Texture memory { $memory }.
advice-new-file = { $name } (new)
allow-order = Order
allow-assets = Assets
allow-looks = Looks
advice-search = Search again
advice-search-hint = For the frame on show
undo = Undo
advice-try = Try
advice-try-hint = Runs the patched game here. No file changes
advice-apply = Apply
advice-apply-hint = Changes your files, and keeps what it replaces
advice-copy = Copy diff
advice-copied = Copied the diff. It does not hold the sheets' images.
advice-only = Only this
advice-all = Show all advice
advice-files = Files
advice-dropped = Dropped, since the game changed
advice-left = What is left

# Breaks

draw-call = Draw call { $number }
first-draw = The frame's first draw

# Causes

now-under = { $lost } is now under { $took }
raise-line = Raise all of { $line } above it
cause-card = { $calls }: { $title } at { $place }
draws-unit = { $cost ->
        [one] draw
       *[other] draws
    }
open-place = Open { $place }
no-breaks = No batch breaks in this frame.

# Changes

baseline = Baseline
go-to-baseline = Go to frame { $frame } to compare
what-if = What if
last-reload = Last reload
no-changes = Save the script, or try an edit of a node. Here you will see which batches joined and which broke.
since-baseline = Since the baseline
copy-lua = Copy Lua
drop-edit = Drop this edit
drop-edits = Drop all

# Console

inert-call = { $name } does nothing here
busy = The script has run for { $seconds } s without finishing a frame.
replaying = Replaying: frame { $reached } of { $goal }
last-good-frame = This is the last good frame.
save-to-retry = Save the file to try again.
tab-console = Console
console-letter-case = letter case
console-inert = inert
console-missing = missing
console-remark = remark
console-caveat = caveat
console-print = print
console-empty = What the script prints appears here, with errors, missing files and remarks.
stop-script = Stop it
stop-replay = Stop here
called-from = called from

# Context

copied-lua = Copied the Lua.
link-hint = Open the script here

# Findings

no-findings = None in this frame. A finding is something that you almost surely did not mean, such as a node that global Z takes out of its clip.
select-first = Select the first of { $count } nodes
select-it = Select it

# Materials

no-texture = no texture

# Node

one-of = { $number } of { $all }
whole-line = All of line { $number }
raise = Raise { $name }
lower = Lower { $name }
welcome = How to read this
welcome-strip = The strip below is the frame.
welcome-strip-text = Each block is a draw call. Hover over one to see what it draws.
welcome-cause = Click a cause on the left.
welcome-cause-text = You get the rule, the two nodes at the break, and their lines.
welcome-edit = Change a Z order here.
welcome-edit-text = The batches join at once, and you see if the picture changed.
why-draw-call = Why this draw call?
select-parent = Select its parent
in-the-frame = In the frame
fact-visit = Visit position
fact-draw-call = Draw call
fact-texture = Texture
fact-blend = Blend
fact-hidden = none: it is hidden
fact-undrawn = none: it is empty, or off screen
callers = Also on its stack
this-node = This node
visible = Visible
local-z = Local Z
local-z-reach = among siblings
global-z = Global Z
global-z-reach = in the scene

# Pipeline

pipeline-node = { $label }: local Z { $local }, global Z { $global }, draw call { $draw }
queue = global Z { $relation } 0
inner-queue = in a clip: global Z { $relation } 0
lane-visit = 1  Visit
lane-visit-rule = the tree, by local Z
lane-queue = 2  Queue
lane-queue-rule = by global Z
lane-batch = 3  Batch
lane-batch-rule = alike neighbours join

# Renderers

draw-with = Draw with
per-frame = Per frame
stats-draws = Draws
stats-bytes = Bytes uploaded
stats-slots = Slots drawn
stats-holes = Holes among them
palette-size = Slots to a draw
slots-about = The palette's slots, a row for each draw. An outline is a hole: a freed slot, scaled to zero.
slots-none = not quads, so the stream renderer draws it

# Shortcuts

key-reload = Reload
key-help = Show or hide this help
key-mode = Switch between Pick and Interact
restart = Restart from frame 1
key-pause = Pause or play
key-worst = Go to the worst frame
key-undo = Undo the last edit
previous-frame = Previous frame
next-frame = Next frame
key-baseline = Pin or unpin the baseline
key-fewer = Paint one draw call fewer
key-more = Paint one draw call more
key-escape = Paint all, and select nothing
key-normal = Normal view
key-batches = Tint by batch
key-overdraw = Overdraw
key-stencil = Stencil
key-fit = Fit the scene to the window
key-tree = Tree or causes
key-pipeline = Pipeline or strip
key-source = Source or details
help = Help
mouse-click = Click
mouse-click-does = Pick a node; again, the one below
mouse-drag = Drag
mouse-drag-does = Pan (middle button in Interact)
mouse-wheel = Wheel
mouse-wheel-does = Zoom (with Ctrl in Interact)
mouse-drop = Drop
mouse-drop-does = Open a scene file or a game's folder
help-title = Keys and mouse
help-modes = Pick inspects the scene. Interact plays it: the mouse and the keys go to the script, and are recorded.
help-always = Always
help-scene = On the scene
help-pick = In Pick

# Source

saved-by-another = Another program had saved this file. That version is { $path }
line-notes = Line { $number }: { $notes }
tab-source-edited = Source •
tab-source = Source
open-in-editor = Open in your editor
revert = Revert
save = Save
source-file = File
source-text = The script

# Stacking

is-under = Under { $node }
is-over = Over { $node }
why-here = Why is it drawn here?
no-neighbours = Nothing is over it or under it.

# Stage

in-draw-call = draw call { $number }
stage = The scene
mode-pick = Pick
mode-interact = Interact
view-normal = Normal
view-batches = Batches
view-overdraw = Overdraw
view-stencil = Stencil
zoom-fit = Fit
zoom-hint = Switch between fitting the window and 100%
changed-pixels = ■ Changed pixels
changed-pixels-hint = Show or hide them
times-shaded = { " " }Times shaded

# Strip

painted = { $limit } of { $draws } painted
paint-all = All
paint-all-hint = Paint every draw call
next-draw-call = Next draw call
draw-calls-painted = Draw calls painted
previous-draw-call = Previous draw call
step-through = Step through

# Textures

texture-memory = { $bytes } in { $count } { $count ->
        [one] texture
       *[other] textures
    }
texture-memory-undrawn = { $bytes } is not drawn in this frame
texture-used-in = { $share } used, in { $calls }
texture-user = { $number } from { $place }
texture-used = { $share } used
no-textures = No texture is loaded.
texture-loaded-at = Loaded at
texture-drawn-by = Drawn by
texture-undrawn = not drawn

# Timeline

frame = Frame { $frame }
in-baseline = , { $draws } in the baseline
peak = peak { $peak } on frame { $frame }
play = Play
pause = Pause
state-stopped = stopped
state-paused = paused
state-still = still
worst-frame = Worst frame
worst-frame-hint = Go to the frame with the most draw calls so far (F7)
unpin = Unpin
pin = Pin baseline
pin-hint = Keep this frame and the graph, to compare with after any number of saves
save-input = Save input
save-input-hint = Keep this play-through in a file, for --replay
graph = Draw calls by frame

# Toolbar

by-renderer = by the { $name } renderer
finding-count = { $findings } { $findings ->
        [one] finding
       *[other] findings
    }
ties-hint = { $engine } draws nodes of equal global Z in no fixed order. Click to shuffle them.
ties = { $best } to { $worst } by ties
approximate = approximate
copy-out-hint = Saves this scene in the current folder and opens the copy, which reloads when you save it
copy-out = Copy out to edit
edit = Edit
edit-hint = Open in your editor. The scene reloads when you save
reloaded = Reloaded
outcome-hint = Show which batches joined and which broke
unshuffle-ties = Draw ties in visit order
shuffle-ties = Shuffle ties

# Tree

column-local = local
column-global = global
column-visit = visit
column-draw = draw
search-hint = Search names, classes, images and lines
search = Search
