# Each kind of fix: what it changes, how, and what it needs of the game.

fix-sheet = Put art that is drawn together on one sheet
    .explanation = Plists and fonts keep their names. A sprite goes back to its own file if the script needs its texture.
fix-scissor = Clip with a scissor in place of this stencil
    .explanation = A scissor takes no draw call. A stencil that is not one upright rectangle stays a stencil.
condition-scissor = the clip does not turn or flip, and is not inside another scissor
fix-layer = Draw LayerColors as sprites
    .explanation = Each is a white part of the sheet, tinted and stretched.
fix-shapes = Draw filled rectangles as sprites
    .explanation = Any other shape is still drawn by the DrawNode.
fix-bar = Draw bar timers as cropped sprites
    .explanation = The timer stays, hidden. It keeps the percentage, and draws again if it stops being a plain bar.
fix-additive = Draw additive sprites with the usual blend function
    .explanation = With alpha 0, the usual blend function adds too. The sprite gets its own function back if it fades or animates.
fix-text = Show TrueType text in baked fonts
    .explanation = A label goes back to its TrueType font whenever it has a letter, size or colour that was not baked.
fix-system-text = Show system-font text in baked fonts
    .explanation = Every device then shows batchlab's font. Text with a letter that was not baked keeps the device's.
fix-reorder = Draw nodes that can batch together, by global Z inside a scope
    .explanation = The scope sorts its own nodes, so dialogs still cover them and clips still cut them.
condition-reorder = the nodes that change places do not overlap, and stay inside the scope
fix-layered = Draw each part of all items above the parts below it, by global Z inside a scope
    .explanation = Where items overlap, one's upper parts now show through the next. Dialogs and clips still cover them.

# Why something is left.

between-changes = { ". " }
between-conditions = , and{ " " }
missing-art = { $missing }, so what it would draw is not counted
scissor-lacks = the source may use { $name } on it, which a scissor lacks
stencil-kept = the script keeps its stencil, and may change it
other-maker = it is made by { $maker }, which may do more than { $callee }
swap-lacks = the source may use { $name } on it, which a swapped node would not obey
needs-alpha = the source uses { $name }, which needs the sprite's alpha
nested-progress = a ProgressTo inside another action
no-helper = the helper module does not run in { $engine }
needs-looks = its look would change, which needs --allow looks
on-no-sheet = { $name } is on no sheet, since { $reason }
left-dropped = the edit for it was dropped
left-stencil = a stencil takes two draw calls, and ends a batch at each edge
left-scissor = a scissor ends a batch at each edge
left-scope = a batch ends at the edge of a scope, and where global Z passes zero
left-order = no scope can safely give it another place; --allow assets can change more
left-texture = no safe edit puts it on a sheet with its neighbour, or that would save too little
left-alone = it cannot be swapped for a sprite, or that would save nothing here
left-differs = making it like its neighbours would change the picture
art-sampling = its texture repeats, has mipmaps or takes the nearest texel
art-format = it is compressed or has fewer bits than a sheet, which would take more memory
art-straight-alpha = it is not premultiplied, and a sheet would be
art-nine-patch = a nine-patch keeps its insets in its own texture
cascades-opacity = its parent cascades its opacity
stencil-shape = its stencil is not a plain rectangle
stencil-turns = a scissor cannot turn or flip
stencil-nested = it is inside another clip, and scissors do not nest
art-too-large = it is too large for what a place on a sheet would save
art-whole = it cannot be cut into parts
art-elsewhere = it is in another folder than the sheet, and the engine would load that twice
art-named = a batch node or an armature may be given its image
art-compiled-script = a script that cannot be edited loads plists
art-namesake = another plist has the same name

# How a patched game differed, and in which play.

differs-start = it does not start: { $error }
differs-stop = it stops: { $error }
under-a-dialog = under a dialog, { $what }
differs-output = it prints { $is } in place of { $was }
differs-error = it has an error: { $error }
differs-count = it takes { $calls } in place of { $was }
differs-picture = the picture differs in { $changed } { $changed ->
        [one] pixel
       *[other] pixels
    }
nothing = nothing
differs-no-error = it no longer has one of its errors
differs-touch = a touch reaches other listeners
move-on-frame = { $what } on frame { $at }
after-moves = , after { $moves }
frame-of-play = on frame { $frame } of { $play }{ $after }
play-resized = a play at { $width }x{ $height }
play-given = the given play
play-wait = a long wait
play-random = a random play

# What the search is doing.

task-invent = generating other plays
task-count = counting
task-watch = watching the game
task-choose = choosing what shares a sheet
task-order = looking for a better order
task-credit = measuring each piece of advice
task-pack = packing sheets
task-measure = measuring each edit
task-trial = playing the patch beside the original
task-read = reading the source
left-pass = each camera draws in a pass of its own, and no batch crosses passes
