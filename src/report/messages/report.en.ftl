draw-calls = { $count } { $count ->
        [one] draw call
       *[other] draw calls
    }
nodes = { $count } { $count ->
        [one] node
       *[other] nodes
    }
frame = frame { $frame }
approximate = { " " }(approximate)
under-one-percent = under 1%
more = and { $count } more
more-nodes = { " " }(and { $count } { $count ->
        [one] more node
       *[other] more nodes
    })
all-shows-them = { $more } (--all shows them)
engine-counted = ; the engine counted { $calls }
tie-range = { $best } at best, { $worst } at worst
    .why = { $engine } draws nodes of equal global Z in no fixed order
draws = Draws
textures = Textures
texture-memory = { $bytes } in { $count }
used = { $used } used
overdraw = Overdraw
    .amount = { $times } times the frame
vertices = Vertices
largest = ; the largest is

missing-files = Missing files
not-found = "{ $name }" was not found in { $folders }
unreadable = "{ $name }" did not load: { $cause }
letter-case = Letter case
miscased = "{ $name }" is "{ $real }" on disk, which fails on Android
inert-calls = Calls that do nothing here
remarks = Remarks
printed = Printed
caveats = Caveats
no-placeholder = counts are approximate: placeholders are allowed, but none was made
placeholders = counts are approximate: placeholders stand in for { $classes }
not-captured = not captured: { $what }
not-recorded = { $usual }'s rules are used for what was not recorded from { $engine }: { $kinds }
custom-shaders = custom shaders
shadowed-labels = shadowed labels
lines-and-points = lines and points
system-font-labels = system-font labels
label-effects = label effects
span-summary = peak { $peak } on frame { $frame }, mean { $mean }
plays = { $count } { $count ->
        [one] play
       *[other] plays
    }
moves = { $count } { $count ->
        [one] move
       *[other] moves
    }
frames = { $count } { $count ->
        [one] frame
       *[other] frames
    }
passes = Passes
pass = { $name }: { $calls }
pass-of-camera = camera of { $camera }, flag { $flag }
pass-of-director = notification node
engine-notes = Engine
engine-found = { $rules }'s rules were chosen, since { $file } says that the game is for { $release }
engine-overridden = { $rules }'s rules were asked for; { $file } says that the game is for { $release }
engine-nearest = { $release } was not recorded, and { $rules } has the nearest rules
engine-lacks = by the engine's change log, { $release } lacks: { $changes }
since = { $change } ({ $since })
change-bitmap-labels = bitmap labels that batch
change-sheet-format = a sheet's pixelFormat
change-etc1-alpha = ETC1 alpha files
change-custom-uniforms = shaders with uniforms that batch
change-stable-ties = a fixed order for equal global Z
change-before-draw = director_before_draw
removed-calls = Calls that this engine no longer has
removed-call = { $source }: { $name }; { $advice }
replacement = use { $replacement }
no-replacement = nothing takes its place
port-title = Under { $engine }
port-stops = stops: { $error }
port-unchanged = { $count } of { $all } screens and layouts keep their count, and their picture where it was compared
texture-of-text = the system-font text { $text }
texture-of-font = { $font } at size { $size }
texture-blank = (no texture)
texture-rendered = (render texture)
texture-grid = (grid)
texture-scroll-bar = (scroll bar)
texture-scroll-bar-end = (scroll bar end)
unanswered = This may be the wrong screen: no callback ever comes from { $calls }. A stub (--stubs) can answer instead.
