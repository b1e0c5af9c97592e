# Why a node is drawn where it is.

outside = 它完全位于画面或裁剪区域之外。
invisible = 它被设为不可见。
inside-invisible = 它位于不可见的 { $ancestor } 之内。
is-stencil = 它是模板，不会写入颜色。
not-running = 它不在当前运行的场景中。
undrawn = 它自身不绘制、位于屏幕之外，或没有摄像机能看到它。
clipped-by = 它被 { $clip } 裁剪。
out-of-clip = 全局 Z 使它脱离了 { $clip } 的裁剪。
own-queue = { $group } 有自己的渲染队列，所以它的全局 Z（{ $z }）只在其中有效。
in-render-texture = 它被绘制到 RenderTexture 中。
drawn-by = 它由{ $camera }绘制。
later-camera = { $over } 由{ $later }绘制，排在{ $earlier }的全部内容之后。
by-global-z = { $over } 的全局 Z 为 { $high_z }，{ $under } 为 { $low_z }。
by-tie = 两者的全局 Z 都是 { $z }，此版本引擎对相同值的绘制顺序不固定。
confined = { $name } 的全局 Z 只在 { $group } 内有效。
after-parent = { $child } 的局部 Z 为 { $z }，所以在父节点 { $parent } 之后绘制。
before-parent = { $child } 的局部 Z 为 { $z }，小于 0，所以在父节点 { $parent } 之前绘制。
by-visit = { $over } 在 { $under } 之后被遍历。
by-part = 控件的内部节点紧随控件自身绘制，所以 { $over } 排在 { $under } 之后。
by-arrival = 两者的局部 Z 都是 { $z }，{ $over } 比 { $under } 后添加。
by-local-z = { $over } 的局部 Z 为 { $high_z }，{ $under } 为 { $low_z }。

# How those sentences name a node or a camera.

this-node = 这个 { $class }
node-of-line = { $line } 的 { $class }
which-holds = { $ancestor }（包含 { $holds }）
the-other = 对方
camera-of = 摄像机 { $number }（属于 { $holder }）
the-director = 导演 Director（作为通知节点的一部分）
no-camera = 它的摄像机掩码是 { $mask }，没有可见的摄像机带这个标志。
