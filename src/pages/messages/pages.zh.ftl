# Parts of every page.

script-frame = 第 { $frame } 帧的 Draw Call：{ $count }
script-was = ，原为 { $was }
not-drawn = 未绘制
script-draw = 绘制 { $number }
script-in-draws = 所在的 Draw Call：{ $list }
script-in-no-draw = 没有被绘制
unchanged = 不变
was = 原为 { $before }
more = 另外 { $count } 项
only-in-json = 最后 { $count } 项只在 JSON 中。
wipe-before = ‹ 修改前
wipe-after = 修改后 ›
wipe = 画面中显示修改前内容的比例
before-and-after = 前后对比
difference = 差异
picture-after = 修改后的画面
picture-before = 修改前的画面
picture-difference = 有变化的像素，以品红色标出
pictures = 画面
by-frame = 各帧的 Draw Call
shown-frame = 本页显示的帧
before = 修改前
after = 修改后

# One frame.

view-normal = 正常
view-batches = 批次
view-picture = 画面：{ $name }
draws-unit = { $count ->
       *[other] 次绘制
    }
no-gl = 没有可用的 GL，因此节点只以轮廓显示。
strip = 按顺序排列的 Draw Call
hint = 指向画面、色带或卡片即可高亮，点击可保持高亮。
previous-draw = 上一个 Draw Call
next-draw = 下一个 Draw Call
no-breaks = 本帧没有合批被打断。
findings = 问题
view = 视图
causes = 原因
causes-note = 第一个之后的每个 Draw Call 因何产生
textures = 纹理
overdraw = 过度绘制
frames-unit = 倍画面
used = 使用率 { $share }
texture-memory = { $count } 张，共 { $bytes }
overdraw-note = 绘制面积是画面的 { $times } 倍
first-lines = 共 { $all } 行，显示前 { $shown } 行

# Markdown.

failed = 未通过
left-out = 为适应评论长度省略了部分内容，完整内容请用 `--html`。
peak-of = 峰值 { $peak }
table-causes = Draw Call: | 原因 | 位置 | 代码
table-textures = 纹理 | 尺寸 | 格式 | 内存: | 使用率: | 加载位置
table-overdraw = 画面倍数: | 节点数: | 最大的节点 | 位置

# explain

explain-heading = { $scene }：{ $calls }
costs = 纹理 { $memory }，过度绘制 { $overdraw }，顶点 { $vertices }。
ties = 全局 Z 相同的节点顺序不定，最少 { $best }，最多 { $worst }。
span = 第 { $first }-{ $last } 帧：{ $summary }。
draw-calls = Draw Call
vertices = 顶点
times-the-frame = 倍画面
engine-counted = 引擎统计为 { $calls }
tie-range = { $best } 至 { $worst }，取决于相同全局 Z 的顺序
from-causes = 来自 { $count } 个原因
in-textures = 共 { $count } 张

# diff

on-frames = 为最大值；{ $all } 帧中有 { $changed } 帧变化
table-costs = | 修改前: | 修改后:
table-lines = 变化: | Draw Call: | 位置 | 原因 | 代码
table-regions = 像素: | 最大差值: | 位置 | 附近节点
pixels-on-frame = 第 { $frame } 帧中变化的像素
same-lines = 每一行的开销都没有变化。
pixels-changed = 变化的像素
picture = 画面
each-side = 分别查看
side = 版本
by-line = 按脚本行
by-line-note = 每一行产生的 Draw Call
findings-after = 修改后的问题
causes-after = 修改后的原因
textures-after = 修改后的纹理
peak = 峰值
mean = 平均
pixels-unit = 像素
regions = 像素变化的位置
regions-note = 以左下角为原点
cause-was = 原为：{ $cause }
by-up-to = 最大差值 { $largest }/255
more-like-it = ，另有 { $count } 处类似

# optimize

hunk-savings = 每处修改的收益指去掉它会损失多少，所以同一条建议的各处收益之和不一定等于总数。
file-count = { $count } 个文件
memory = 纹理 { $before }。
memory-change = 纹理 { $before } → { $after }，{ $picture }。
table-left = Draw Call: | 内容 | 位置 | 原因
new-file = { $name }（新增）
frame-of-span = 第 { $first }-{ $last } 帧中的第 { $frame } 帧
pixels-changed-by = { $pixels } 个像素有变化，最大差值 { $largest }/255
new = 新增
rest-of-patch = 其余内容在 -o DIR 写出的 changes.patch 中。
advice = 优化建议
advice-note = 每条都以前面各条为基础
new-sheets = 新图集
left = 剩余的开销
left-note = 及其原因
dropped = 尝试后放弃
dropped-note = 都改变了游戏行为
notes = 提示
patch = 补丁
files = 文件
same-picture = 画面相同
lower-bound = 下限
lower-bound-note = 仅靠调整顺序
more-lines = 另外 { $count } 行
from-files = 由 { $count } 个文件合成
whole-patch = 完整补丁，共 { $lines } 行

# audit

cut-short = 搜索尚未完成时间就已用完，可能还有其他界面。
table-screens = Draw Call: | 界面 | 纹理: | 过度绘制: | 主要原因
table-layouts = Draw Call: | 布局 | 主要原因
table-unreached = 节点 | 位置 | 原因
with-replay = ，回放 { $file }
screen-on-frame = { $name }，第 { $frame } 帧。
causes-on-screen = 界面 { $number } 的原因
screens-headline = { $count } 个界面，最多 { $calls }
layouts-headline = { $count } 个布局，最多 { $calls }
no-screen = 没有到达任何界面
on-arrival = 刚进入时 { $calls }
start = 开始
error-stops = 游戏在第 { $frame } 帧因此停止
error-passes = 第 { $frame } 帧之后游戏仍继续运行
on-screens = 出现于 { $names }
layouts = 布局
other-layouts = 其他布局
screens = 界面
errors = 错误
unreached = 从未触发的监听器
results = 结果
layouts-alone = 布局（逐个单独加载）
error-at-start = 游戏无法启动
removed-calls = 新引擎已没有的调用
table-ports = Draw Call: | 界面或布局 | 画面 | 最大的变化
