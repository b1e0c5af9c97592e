# The comments above the Lua that an edit is copied as.

after-title = After { $line }, once the button has its title:
once-built = Once `scene` is built, before it is first drawn:
on-this-node = On this node:
once-added = , once the node has its parent
after-line = After { $line }{ $when }:
after-unnamed = After { $line }{ $when }, where `node` is what that line makes:
bare-above = Nothing confines this global Z: it draws over dialogs and fades that come later.
bare-below = This global Z is bare: it draws under any background, in a dialog or a transition too.
confine-in-new-grid = To confine it, add these nodes and their neighbours to a cc.NodeGrid:create().
leaves-clip = It takes the node out of the clip { $clip }.
listens = { $node } listens, and would get touches in another order than dialogs expect. Move what does not listen.
confine-in-grid = To confine it, make { $holder } with cc.NodeGrid:create().
confine-in-list = To confine it, call getInnerContainer():setClippingEnabled(true) on { $list }.
confine-in-scope = A NodeGrid does not confine it in { $engine }. batchlab optimize writes a scope that does.
