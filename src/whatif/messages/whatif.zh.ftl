# The comments above the Lua that an edit is copied as.

after-title = 放在 { $line } 之后，按钮设置好标题的地方：
once-built = 放在 `scene` 构建完成之后、首次绘制之前：
on-this-node = 对这个节点：
once-added = ，节点加入父节点之后
after-line = 放在 { $line } 之后{ $when }：
after-unnamed = 放在 { $line } 之后{ $when }（`node` 指该行创建的节点）：
bare-above = 这个全局 Z 没有限定范围：它会画在之后出现的对话框和淡入淡出之上。
bare-below = 这个全局 Z 没有限定范围：它会画在任何背景之下，在对话框或场景过渡中也一样。
confine-in-new-grid = 要限定范围，请把这些节点和相邻节点放进一个 cc.NodeGrid:create()。
leaves-clip = 它会使节点脱离 { $clip } 的裁剪。
listens = { $node } 在监听触摸，它收到触摸的顺序会与对话框预期的不同。请改为调整不监听触摸的节点。
confine-in-grid = 要限定范围，请改用 cc.NodeGrid:create() 创建 { $holder }。
confine-in-list = 要限定范围，请对 { $list } 调用 getInnerContainer():setClippingEnabled(true)。
confine-in-scope = 在 { $engine } 中 NodeGrid 不能限定它的范围。batchlab optimize 会生成能做到的作用域。
