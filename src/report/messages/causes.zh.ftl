changes-to = { $title }为 { $name }
and-others = { $name } 等
none = 无
no-texture = 无纹理

# Why one draw call began.

detail-first = 本帧的第一次绘制
detail-camera = { $culprit } 的摄像机把所有内容再画一遍
detail-same-name = 另一张同样名为 { $name } 的纹理
detail-change = 从 { $old } 换成 { $new }
detail-blend = 混合从 { $old } 换成 { $new }
detail-program-state = 另一个 GLProgramState 对象
detail-draws-alone = 这个 { $class } 单独绘制
detail-after-alone = 紧跟在单独绘制的 { $culprit } 之后
detail-before-clip = 全局 Z 使 { $node } 在裁剪节点 { $culprit } 生效之前绘制
detail-clear-stencil = { $culprit } 清除模板
detail-group = 跨越 { $culprit } 的边界
detail-stencil = { $culprit } 绘制裁剪形状
detail-enter-clip = 进入裁剪节点 { $culprit }
detail-leave-clip = 离开裁剪节点 { $culprit }
detail-enter-target = 绘制到 { $culprit }
detail-leave-target = 紧跟在对 { $culprit } 的绘制之后
detail-notification-node = { $culprit } 是通知节点
detail-global-z = 全局 Z 从 { $old } 变为 { $new }
detail-buffer-full = 引擎的 { $quads } 个四边形已用完
detail-palette-full = palette 的 { $slots } 个槽位已用完

program-default = 默认着色器
program-alpha-test = Alpha 测试着色器
program-gray = 置灰着色器
program-draw-node = DrawNode 着色器
program-custom = 自定义着色器
detail-own-camera = 摄像机 { $culprit } 开始绘制
detail-billboards = 进入或离开 BillBoard { $culprit } 的队列
detail-slot-page = 插槽“{ $slot }”在图集页 { $new } 上，而前一个插槽“{ $previous }”在 { $old } 上
detail-slot-blend = 插槽“{ $slot }”的混合方式是 { $new }，而前一个插槽“{ $previous }”是 { $old }
detail-after-two-color = { $culprit } 结束了双色着色的合批
program-two-color = 双色着色
