# Each kind of fix: what it changes, how, and what it needs of the game.

fix-sheet = 把一起绘制的美术资源放进同一张图集
    .explanation = plist 和字体的名字保持不变。脚本需要时，散图会改回使用原来的文件。
fix-scissor = 用 Scissor 代替这个模板裁剪
    .explanation = Scissor 不占 Draw Call。模板不是单个正放的矩形时，仍然使用模板。
condition-scissor = 裁剪节点不旋转、不翻转，也不在另一个 Scissor 之内
fix-layer = 用精灵绘制 LayerColor
    .explanation = 取图集中的一块白色区域，着色并拉伸。
fix-shapes = 用精灵绘制实心矩形
    .explanation = 其他图形仍由 DrawNode 绘制。
fix-bar = 用裁切的精灵绘制条形进度
    .explanation = ProgressTimer 会隐藏并保留，继续保存百分比；一旦不再是普通条形，就恢复由它绘制。
fix-additive = 用常规混合函数绘制叠加混合的精灵
    .explanation = 颜色的 Alpha 为 0 时，常规混合就等于叠加。精灵淡入淡出或播放动画时，会恢复原来的混合函数。
fix-text = 用烘焙的位图字体显示 TTF 文本
    .explanation = 遇到没有烘焙过的字符、字号或颜色时，Label 会改回 TTF 字体。
fix-system-text = 用烘焙的位图字体显示系统字体文本
    .explanation = 所有设备都将显示 batchlab 的字体。含有未烘焙字符的文本仍用设备的字体。
fix-reorder = 在限定范围内用全局 Z 让同类节点连续绘制
    .explanation = 该范围只对自己的节点排序，所以对话框仍能盖住它们，裁剪也依然有效。
condition-reorder = 调换了顺序的节点互不重叠，且不超出该范围
fix-layered = 在限定范围内用全局 Z 把所有条目按部件分层绘制
    .explanation = 条目重叠处，下面条目的上层部件会透到上面来。对话框和裁剪不受影响。

# Why something is left.

between-changes = 。
between-conditions = ，并且
missing-art = { $missing }，因此没有统计它本应绘制的内容
scissor-lacks = 源码可能对它调用 { $name }，而 Scissor 没有这个方法
stencil-kept = 脚本持有它的模板，可能会修改
other-maker = 它由 { $maker } 创建，后者做的事可能比 { $callee } 更多
swap-lacks = 源码可能对它使用 { $name }，而替换后的节点不会响应
needs-alpha = 源码用到了 { $name }，它需要精灵的 Alpha
nested-progress = 嵌在其他动作里的 ProgressTo
no-helper = 辅助模块无法在 { $engine } 中运行
needs-looks = 它的外观会改变，需要 --allow looks
on-no-sheet = { $name } 没有放进图集：{ $reason }
left-dropped = 针对它的修改已被放弃
left-stencil = 模板要占两个 Draw Call，进出时还都会打断合批
left-scissor = 进出 Scissor 时都会打断合批
left-scope = 在范围的边界以及全局 Z 跨过 0 的地方，合批都会被打断
left-order = 没有哪个范围能安全地调整它的顺序；--allow assets 可以做更多修改
left-texture = 无法安全地把它和相邻节点放进同一张图集，或这样做收益太小
left-alone = 它无法替换成精灵，或在这里替换了也没有收益
left-differs = 它与相邻节点的差异会体现在画面上
art-sampling = 它的纹理使用了重复、mipmap 或最近邻采样
art-format = 它是压缩纹理或位深低于图集，放进图集会占用更多内存
art-straight-alpha = 它没有预乘 Alpha，而图集会预乘
art-nine-patch = 点九图的拉伸区域保存在它自己的纹理中
cascades-opacity = 它的父节点会向下传递不透明度
stencil-shape = 它的模板不是普通矩形
stencil-turns = Scissor 不能旋转或翻转
stencil-nested = 它在另一个裁剪节点之内，而 Scissor 不能嵌套
art-too-large = 它太大，放进图集得不偿失
art-whole = 它无法切分成小块
art-elsewhere = 它与图集不在同一个文件夹，引擎会把图集加载两次
art-named = 它的图片可能会传给批处理节点或骨骼动画
art-compiled-script = 有无法编辑的脚本在加载 plist
art-namesake = 有另一个同名的 plist

# How a patched game differed, and in which play.

differs-start = 无法启动：{ $error }
differs-stop = 运行中止：{ $error }
under-a-dialog = 被对话框盖住时，{ $what }
differs-output = 输出由 { $was } 变成了 { $is }
differs-error = 出现错误：{ $error }
differs-count = 由 { $was } 个增至 { $calls }
differs-picture = 画面有 { $changed } 个像素不同
nothing = 空
differs-no-error = 原有的一个错误不再出现
differs-touch = 触摸到达了别的监听器
move-on-frame = 第 { $at } 帧{ $what }
after-moves = ，此前的操作：{ $moves }
frame-of-play = （{ $play }的第 { $frame } 帧{ $after }）
play-resized = { $width }x{ $height } 下试玩
play-given = 指定试玩
play-wait = 长时间等待
play-random = 随机试玩

# What the search is doing.

task-invent = 正在设计其他试玩路径
task-count = 正在统计
task-watch = 正在观察游戏
task-choose = 正在选择哪些资源共用图集
task-order = 正在寻找更好的顺序
task-credit = 正在核算各项收益
task-pack = 正在打包图集
task-measure = 正在测量每项修改
task-trial = 正在给补丁找毛病
task-read = 正在读取源码
left-pass = 每台摄像机单独绘制一遍，合批不会跨越
