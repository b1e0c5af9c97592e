chapter-order = Draw order
    .rule = Neighbours in draw order share a draw call if they share a texture. Local Z sorts siblings only.
chapter-layers = Global Z and materials
    .rule = Global Z sorts the whole tree, one node at a time. Blend functions, timers and TrueType labels break batches too.
chapter-queues = Queues and engines
    .rule = There are three queues: below, at and above global Z 0. Measure under the engine that you ship.
chapter-clips = Clips and touches
    .rule = No batch crosses the edge of a clip. Global Z escapes clips, and changes who hears a touch.
chapter-script = Changing the script
    .rule = Where the order cannot change, pack a sheet, use a plain sprite or flatten the tree.
chapter-screens = Whole screens
    .rule = Only overlap fixes an order. Give each texture a layer, and confine the layers to their panel.
chapter-hidden = Where did it go?
    .rule = When a node does not show, ask what covers it, what clips it and what its ancestors pass on.
chapter-beyond = Cameras, Spine and Axmol
    .rule = Each camera draws a pass of its own, each atlas page is a texture, and each engine has its own rules.

move-local-z = local Z
move-global-z = global Z
move-reparent = reparenting
move-sheets = sheets
move-camera-mask = camera masks
move-shader-state = shader states
move-node-kind = another node kind

task-fix = Par is { $par } { $par ->
        [one] draw call
       *[other] draw calls
    }, with the same picture. Allowed: { $moves }.
task-find = Make "{ $node }" show, and leave the rest of the picture as it should be.
copy-predict = below, write a line for each draw call, with its nodes in draw order.
copy-names = Keep the nodes' names. To start again, delete this file.
copy-kit = kit.add, sprite, text and title take (parent, name, what, x, y, localZ), and return the node.
progress-damaged = the progress file was damaged ({ $cause }), and is kept as { $file }

node-missing = { $node } is missing
node-added = { $node } was added
node-order = { $is } now comes before its sibling { $was }
node-hidden = { $node } is hidden
node-moved = { $node } has been moved, turned or scaled
node-undrawn = { $node } is no longer drawn
node-blend = { $node } has another blend function
node-kind = { $node } is another kind of node
node-stencil = { $node } has another stencil
node-parent = { $node } has another parent
node-texture = { $node } has another texture
node-local-z = { $node } has another local Z
node-global-z = { $node } has another global Z
node-camera-mask = { $node } has another camera mask
node-look = { $node } looks different

fault-move = { $fault }, and this level allows only { $moves }
fault-locked = { $fault }, and this level allows no change to "{ $lock }"
fault-on-frame = { $fault }, on frame { $frame }
fault-more = { $more } more nodes have faults too
fault-unseen = the picture is not yet the one in which "{ $node }" shows
fault-picture = the picture differs in { $pixels } { $pixels ->
        [one] pixel
       *[other] pixels
    }
fault-ties = nodes of equal global Z overlap, and { $engine } may draw them in either order
fault-engine = the level runs on engine { $old }, and this on { $new }
fault-size = the frame has another size
fault-brightness = the brightness has been changed
fault-touch = a touch at { $x }, { $y } now goes to { $is }, and not to { $was }
    .listener = a listener
    .nobody = nobody

guess-lacks = the answer lacks { $left } { $left ->
        [one] node
       *[other] nodes
    }
guess-unknown = there is no node "{ $name }"
guess-undrawn = "{ $name }" is not drawn at all
guess-twice = "{ $name }" is drawn only once
guess-not-first = "{ $name }" is not drawn first
guess-not-next = "{ $name }" is not the next after "{ $before }"
guess-shares = "{ $name }" shares a draw call with "{ $before }"
guess-cannot-share = "{ $name }" cannot share a draw call with "{ $before }"

table-head = node                 local Z global Z   (engine { $engine })
fact-plain = draws nothing
fact-stencil = the stencil
fact-blend = blends { $blend }
fact-flag = flag { $flag }
fact-mask = camera mask { $mask }
fact-hidden = hidden
fact-clear = opacity 0
fact-partly-off = partly off screen
fact-off = off screen
