gallery-01-inventory =
    .title = 背包与局部 Z
    .text = 节点按顺序绘制，相邻节点只有纹理相同才能合批。这里每个数量标签都夹在两个格子之间，共 32 个 Draw Call。调高局部 Z 可把数量排到所有兄弟节点之后；设为 -1 则会排到最底层，画面也随之改变。
    .try = 试一试：把 `COUNT_Z = 0` 改成 `COUNT_Z = 1`，会变成 4 个 Draw Call，画面不变。
gallery-02-sprite-sheet =
    .title = 图集与散图
    .text = 每个图片文件是一张纹理，而一个 Draw Call 只能用一张纹理。每种棋子各用一个文件时，种类一变合批就被打断，共 39 个 Draw Call。同一图集里的精灵帧无论什么顺序都能合批。
    .try = 试一试：把 `FROM_SHEET = false` 改成 `FROM_SHEET = true`，会变成 3 个 Draw Call，画面不变。
gallery-03-negative-local-z =
    .title = 负的局部 Z
    .text = 局部 Z 小于 0 的子节点在父节点之前绘制，但局部 Z 只在兄弟节点之间排序。每个影子都排在自己的英雄之前、上一个英雄之后，共 18 个 Draw Call。全局 Z 则能跨整棵树排序。
    .try = 试一试：把 `SHADOW_GLOBAL_Z = 0` 改成 `SHADOW_GLOBAL_Z = -1`，会变成 4 个 Draw Call，画面不变。
gallery-04-global-z-captions =
    .title = 用全局 Z 提起标题
    .text = 每个标题都是各自建筑的子节点，局部 Z 无法把它们排到一起，共 15 个 Draw Call。大于 0 的全局 Z 会让节点脱离节点树的顺序，留到最后绘制。子节点不会继承它。
    .try = 试一试：把 `CAPTION_Z = 0` 改成 `CAPTION_Z = 1`，会变成 3 个 Draw Call，画面不变。
gallery-05-global-z-ties =
    .title = 相同的全局 Z
    .text = 全局 Z 相同并不会让节点按纹理归拢。这里英雄和宝石都是 1，按节点树的顺序共 12 个 Draw Call。3.2 版引擎连这个顺序也不保证，所以报告还会给出最好和最坏的结果。
    .try = 试一试：把 `GEM_Z = 1` 改成 `GEM_Z = 2`，会变成 4 个 Draw Call，画面不变。
gallery-06-progress-timer =
    .title = 夹在精灵之间的 ProgressTimer
    .text = ProgressTimer 总是单独绘制，即使纹理都相同，也会打断前后精灵的合批。五个冷却图标共 11 个 Draw Call。放到精灵之后绘制，计时器仍各占一个，但不再打断合批。
    .try = 试一试：把 `TIMER_Z = 0` 改成 `TIMER_Z = 1`，会变成 7 个 Draw Call，画面不变。
gallery-07-labels =
    .title = 各版本引擎中的 Label
    .text = 在 3.17 中，使用同一位图字体的相邻 Label 可以合批，所以这块面板只需 3 个 Draw Call。在 3.2 中每个 Label 都单独绘制；TTF Label 在两个版本中都是如此。
    .try = 试一试：把 `engine = "3.17"` 改成 `engine = "3.2"`，会变成 18 个 Draw Call，画面不变。
gallery-08-clipping =
    .title = 裁剪
    .text = ClippingNode 清除模板缓冲要一个 Draw Call，绘制模板还要更多，而且里外不能合批。每个头像各用一个裁剪节点，共 16 个 Draw Call；其实一个模板就能容纳全部四个圆。
    .try = 试一试：把 `ONE_CLIP = false` 改成 `ONE_CLIP = true`，会变成 7 个 Draw Call，画面不变。
gallery-09-blend-functions =
    .title = 混合函数
    .text = 一个 Draw Call 只有一种混合函数。光晕用叠加混合，宝物用普通混合，所以即使都来自同一图集，也要 16 个 Draw Call。让光晕彼此相邻，它们就能合批。
    .try = 试一试：把 `GLOW_Z = 1` 改成 `GLOW_Z = 0`，会变成 4 个 Draw Call，画面不变。
gallery-10-culling =
    .title = 屏幕外剔除
    .text = 完全在屏幕外的精灵会被剔除，也不会打断合批。这条路由 60 个精灵组成，每个都换一次纹理，却只有 14 个 Draw Call。数量随视野变化，所以要在视野最大时测量。
    .try = 试一试：把 `ZOOM = 1` 改成 `ZOOM = 0.5`，会变成 23 个 Draw Call。
gallery-11-moving =
    .title = 会动的场景
    .text = 位置越靠下的越晚绘制，所以哥布林经过树木时顺序会变，数量也跟着变。第一帧是 12 个 Draw Call。点击草地可添加哥布林。放进同一张图集后，任何顺序都不会打断合批。
    .try = 试一试：把 `{ "{" } "world", "heroes" { "}" }` 改成 `{ "{" } "all" { "}" }`，会变成 2 个 Draw Call，画面不变。
gallery-12-widgets =
    .title = UI 控件
    .text = 控件其实就是精灵和 Label，所以这个商店的每一行都在图集和字体之间来回切换。还有两行虽被裁掉，但位于屏幕范围内，照样会绘制。加上列表的模板，共 19 个 Draw Call。
    .try = 试一试：把 `SCISSOR = false` 改成 `SCISSOR = true`，会变成 17 个 Draw Call，画面不变。
gallery-13-skinned-mesh =
    .title = 蒙皮网格
    .text = 每条锦鲤都是绑在一串骨骼上的 lab.SkinnedMesh，骨骼是由动作驱动的普通节点。网格与同纹理的精灵一样可以合批，包括它的影子和鱼苗。只有夹在中间的反光会打断合批，共 8 个 Draw Call。
    .try = 试一试：把 `GLINT_Z = 0` 改成 `GLINT_Z = 1`，会变成 4 个 Draw Call。
gallery-14-small-game =
    .title = 一个可供审查的小游戏
    .text = 五个界面，各有常见的错误，但这个只有 7 个 Draw Call 的界面上一个也看不到。你可以自己玩，也可以交给 `batchlab audit`：它会找出所有界面，以及战斗中最差的那一刻。
    .try = 试一试：把 `TITLE_Z = 0` 改成 `TITLE_Z = 1`，会变成 4 个 Draw Call，画面不变。
