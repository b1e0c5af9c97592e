# The panels

saved-input = 已保存操作记录。要在 CI 中测试这段操作，请给 batchlab explain 加上：--replay { $path } --frames 1-{ $frames } --budget { $peak }
is-layout = { $name } 是布局文件，请用制作它的编辑器打开。
tab-causes = 原因
tab-tree = 节点树
tab-changes = 变化
tab-puzzle = 谜题
tab-advice = 优化建议
tab-details = 详情
tab-textures = 纹理
tab-findings = 问题
tab-draw-calls = Draw Call
tab-pipeline = 渲染流程
tab-renderers = 渲染器

# Advice

advice-wrote = 已写入修改。
advice-wrote-with-backup = 已写入修改，被替换的文件保存在 { $backup }。
advice-memory = 第 { $frame } 帧。纹理内存 { $memory }。
advice-new-file = { $name }（新增）
allow-order = 顺序
allow-assets = 资源
allow-looks = 外观
advice-search = 重新搜索
advice-search-hint = 针对当前显示的帧
undo = 撤销
advice-try = 试用
advice-try-hint = 在这里运行打过补丁的游戏，不改动任何文件
advice-apply = 应用
advice-apply-hint = 修改你的文件，并备份被替换的内容
advice-copy = 复制 diff
advice-copied = 已复制 diff，其中不含图集的图片。
advice-only = 只用这条
advice-all = 显示全部建议
advice-files = 文件
advice-dropped = 因改变了游戏行为而放弃
advice-left = 剩余的开销

# Breaks

draw-call = Draw Call { $number }
first-draw = 本帧的第一次绘制

# Causes

now-under = { $lost } 现在被 { $took } 盖住了
raise-line = 把 { $line } 的所有节点调到它上面
cause-card = { $calls }：{ $title }，位于 { $place }
draws-unit = { $cost ->
       *[other] 次
    }
open-place = 打开 { $place }
no-breaks = 本帧没有合批被打断。

# Changes

baseline = 基准
go-to-baseline = 跳到第 { $frame } 帧进行比较
what-if = 试改
last-reload = 上次重新加载
no-changes = 保存脚本或试改某个节点后，这里会显示哪些批次合并了、哪些被打断了。
since-baseline = 与基准相比
copy-lua = 复制 Lua
drop-edit = 放弃这项修改
drop-edits = 全部放弃

# Console

inert-call = { $name } 在这里不起作用
busy = 脚本已运行 { $seconds } 秒，仍未完成一帧。
replaying = 正在回放：第 { $reached }/{ $goal } 帧
last-good-frame = 这是最后一个正常的帧。
save-to-retry = 保存文件即可重试。
tab-console = 控制台
console-letter-case = 大小写
console-inert = 无效果
console-missing = 缺失
console-remark = 备注
console-caveat = 注意
console-print = 输出
console-empty = 脚本的输出、错误、缺失的文件和备注都会显示在这里。
stop-script = 停止
stop-replay = 停在这里
called-from = 调用自

# Context

copied-lua = 已复制 Lua 代码。
link-hint = 在此处打开脚本

# Findings

no-findings = 本帧没有发现问题。这里列出的是几乎肯定不合你本意的情况，例如节点因全局 Z 而脱离裁剪。
select-first = 选中 { $count } 个节点中的第一个
select-it = 选中它

# Materials

no-texture = 无纹理

# Node

one-of = 第 { $number } 个，共 { $all } 个
whole-line = 第 { $number } 行全部
raise = 调高{ $name }
lower = 调低{ $name }
welcome = 使用方法
welcome-strip = 下方的色带就是这一帧。
welcome-strip-text = 每一块是一个 Draw Call。把鼠标移上去，可以看到它画了什么。
welcome-cause = 点击左侧的一个原因。
welcome-cause-text = 可以看到对应的规则、断点两侧的节点和它们的代码行。
welcome-edit = 在这里修改 Z 序。
welcome-edit-text = 批次会立即合并，画面是否变化也一目了然。
why-draw-call = 为何产生此 Draw Call？
select-parent = 选中父节点
in-the-frame = 在本帧中
fact-visit = 遍历顺序
fact-draw-call = Draw Call
fact-texture = 纹理
fact-blend = 混合
fact-hidden = 无：已隐藏
fact-undrawn = 无：没有内容或在屏幕外
callers = 调用栈上的其他位置
this-node = 此节点
visible = 可见
local-z = 局部 Z
local-z-reach = 兄弟节点间
global-z = 全局 Z
global-z-reach = 整个场景

# Pipeline

pipeline-node = { $label }：局部 Z { $local }，全局 Z { $global }，Draw Call { $draw }
queue = 全局 Z { $relation } 0
inner-queue = 裁剪内：全局 Z { $relation } 0
lane-visit = 1  遍历
lane-visit-rule = 按局部 Z 遍历节点树
lane-queue = 2  排队
lane-queue-rule = 按全局 Z 排序
lane-batch = 3  合批
lane-batch-rule = 材质相同的相邻项合并

# Renderers

draw-with = 渲染器
per-frame = 每帧
stats-draws = 绘制次数
stats-bytes = 上传字节数
stats-slots = 绘制的槽位
stats-holes = 其中的空洞
palette-size = 每次绘制的槽位
slots-about = palette 的槽位，每次绘制占一行。空心框是空洞，即已释放并缩放为 0 的槽位。
slots-none = 不是四边形，按 stream 方式绘制

# Shortcuts

key-reload = 重新加载
key-help = 显示或隐藏本帮助
key-mode = 切换“选取”和“操作”
restart = 从第 1 帧重新开始
key-pause = 暂停或播放
key-worst = 跳到最差的一帧
key-undo = 撤销上一次修改
previous-frame = 上一帧
next-frame = 下一帧
key-baseline = 固定或取消基准
key-fewer = 少画一个 Draw Call
key-more = 多画一个 Draw Call
key-escape = 全部画出并取消选择
key-normal = 正常视图
key-batches = 按批次着色
key-overdraw = 过度绘制
key-stencil = 模板缓冲
key-fit = 让场景适应窗口
key-tree = 节点树或原因
key-pipeline = 渲染流程或色带
key-source = 源码或详情
help = 帮助
mouse-click = 单击
mouse-click-does = 选取节点，再点则选下一层
mouse-drag = 拖动
mouse-drag-does = 平移（操作模式下用中键）
mouse-wheel = 滚轮
mouse-wheel-does = 缩放（操作模式下按住 Ctrl）
mouse-drop = 拖放
mouse-drop-does = 打开场景文件或游戏文件夹
help-title = 按键和鼠标
help-modes = “选取”模式用于检查场景。“操作”模式用于试玩：鼠标和按键会传给脚本，并被记录下来。
help-always = 随时可用
help-scene = 在场景上
help-pick = 选取模式下

# Source

saved-by-another = 其他程序保存过这个文件，那个版本已存为 { $path }
line-notes = 第 { $number } 行：{ $notes }
tab-source-edited = 源码 •
tab-source = 源码
open-in-editor = 用你的编辑器打开
revert = 还原
save = 保存
source-file = 文件
source-text = 脚本

# Stacking

is-under = 在 { $node } 下面
is-over = 在 { $node } 上面
why-here = 为什么画在这一层？
no-neighbours = 它的上下都没有其他内容。

# Stage

in-draw-call = Draw Call { $number }
stage = 场景
mode-pick = 选取
mode-interact = 操作
view-normal = 正常
view-batches = 批次
view-overdraw = 过度绘制
view-stencil = 模板
zoom-fit = 适应
zoom-hint = 在适应窗口和 100% 之间切换
changed-pixels = ■ 变化的像素
changed-pixels-hint = 显示或隐藏变化的像素
times-shaded = { " " }着色次数

# Strip

painted = 已画 { $limit }/{ $draws }
paint-all = 全部
paint-all-hint = 画出全部 Draw Call
next-draw-call = 下一个 Draw Call
draw-calls-painted = 已画出的 Draw Call
previous-draw-call = 上一个 Draw Call
step-through = 逐步绘制

# Textures

texture-memory = { $count } 张纹理，共 { $bytes }
texture-memory-undrawn = 其中 { $bytes } 本帧未绘制
texture-used-in = 使用率 { $share }，用于 { $calls }
texture-user = 来自 { $place } 的 { $number }
texture-used = 使用率 { $share }
no-textures = 没有加载任何纹理。
texture-loaded-at = 加载位置
texture-drawn-by = 使用者
texture-undrawn = 未绘制

# Timeline

frame = 第 { $frame } 帧
in-baseline = ，基准为 { $draws }
peak = 峰值 { $peak }（第 { $frame } 帧）
play = 播放
pause = 暂停
state-stopped = 已停止
state-paused = 已暂停
state-still = 静止
worst-frame = 最差的帧
worst-frame-hint = 跳到目前 Draw Call 最多的一帧（F7）
unpin = 取消基准
pin = 固定为基准
pin-hint = 保留这一帧和曲线，之后无论保存多少次都可与之比较
save-input = 保存操作
save-input-hint = 把这次试玩存为文件，供 --replay 使用
graph = 各帧的 Draw Call

# Toolbar

by-renderer = { $name } 渲染器
finding-count = { $findings } 个问题
ties-hint = { $engine } 绘制全局 Z 相同的节点时顺序不固定。点击可随机打乱。
ties = 同 Z 顺序不定：{ $best }～{ $worst }
approximate = 近似值
copy-out-hint = 把这个场景存到当前文件夹并打开副本，副本保存后会自动重新加载
copy-out = 复制出来编辑
edit = 编辑
edit-hint = 用你的编辑器打开，保存后场景会重新加载
reloaded = 已重新加载
outcome-hint = 查看哪些批次合并了、哪些被打断了
unshuffle-ties = 全局 Z 相同时按遍历顺序绘制
shuffle-ties = 打乱顺序

# Tree

column-local = 局部
column-global = 全局
column-visit = 遍历
column-draw = 绘制
search-hint = 搜索名称、类、图片和代码行
search = 搜索
